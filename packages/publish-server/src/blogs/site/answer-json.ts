// Plugins print warnings before an API's answer, and caches sign it with a comment. The answer is good all the same.
import { parseJson } from "@draftwire/shared/text/json";

/** How an object, a list of objects or an empty list starts. */
const JSON_START = /\{"|\[\{"|\[\]/g;
/** A whole string, so that the brackets in it do not count, or else a bracket. */
const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g;
const WEB_PAGE = /<(?:!doctype|html)\b/i;
/** Bounds the work on a long text that has no answer in it. */
const MOST_TRIES = 50;

/** The JSON in an answer's body, without what was printed around it. Undefined where it has none, or is a web page. */
export function jsonIn(body: string): unknown {
  const whole = parseJson(body);
  if (whole !== undefined) return whole ?? undefined;
  let longest: { value: unknown; length: number } | undefined;
  let done = 0;
  let tries = 0;
  for (const { index: start } of body.matchAll(JSON_START)) {
    if (start < done) continue;
    if (++tries > MOST_TRIES || WEB_PAGE.test(body.slice(done, start))) return undefined;
    const text = bracketed(body.slice(start));
    // An answer that was cut short must not pass for one of the values inside it.
    if (text === undefined) return undefined;
    const value = parseJson(text);
    // A warning may quote a `[]` of its own.
    if (value !== undefined && text.length > (longest?.length ?? 0)) longest = { value, length: text.length };
    done = start + text.length;
  }
  return longest?.value;
}

/** The text up to the bracket that closes its first one. */
function bracketed(text: string): string | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (depth === 0) return text.slice(0, index + 1);
  }
  return undefined;
}
