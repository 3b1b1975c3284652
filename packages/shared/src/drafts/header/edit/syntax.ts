import { groupBy } from "es-toolkit";
import type { Splice } from "../../../text/editable-text.ts";
import { canonicalJson } from "../../../text/json.ts";
import { lineStartOf, nextLineStart } from "../../../text/lines.ts";
import { parseDate } from "../../dates.ts";
import type { KeyPath } from "../../draft.ts";

/** Where one key and its value stand in a header's source. */
export interface KeySpan {
  readonly path: KeyPath;
  readonly keyStart: number;
  readonly valueStart: number;
  readonly valueEnd: number;
}

/** How one header format is spliced. It is made for one source, which it never rewrites. */
export interface HeaderSyntax {
  /** The keys that can be changed on their own. A key inside an inline table changes with that table. */
  readonly spans: readonly KeySpan[];
  replace(span: KeySpan, value: unknown, previous: unknown): Splice;
  remove(span: KeySpan): Splice;
  add(path: KeyPath, value: unknown): Splice;
}

export function startsWithPath(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

export function childrenOf(spans: readonly KeySpan[], parent: KeyPath): KeySpan[] {
  return spans.filter(({ path }) => path.length === parent.length + 1 && startsWithPath(path, parent));
}

/** For a new key: the last one in the deepest table that it belongs in, and its path from there. */
export function placeFor(
  spans: readonly KeySpan[],
  path: KeyPath,
): { last: KeySpan | undefined; missing: KeyPath } {
  const keysAt = (depth: number): KeySpan[] => childrenOf(spans, path.slice(0, depth));
  const depth = path.findLastIndex((_key, index) => index === 0 || keysAt(index).length > 0);
  return { last: keysAt(depth).at(-1), missing: path.slice(depth) };
}

export function nested(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** Gives, for an item of a new list, what was typed for an equal item of the previous one; each at most once. */
export function keeperOf<Typed>(
  previous: readonly unknown[],
  typed: readonly Typed[],
): (item: unknown) => Typed | undefined {
  const byValue = groupBy([...typed.entries()], ([index]) => `=${canonicalJson(previous[index])}`);
  return (item) => byValue[`=${canonicalJson(item)}`]?.shift()?.[1];
}

/** Takes out the lines that a key and its value stand on. */
export function withoutLines(source: string, { keyStart, valueEnd }: KeySpan): Splice {
  return { start: lineStartOf(source, keyStart), end: nextLineStart(source, valueEnd), text: "" };
}

/** The quote that opens a value, or the first item of a list. */
export function firstQuoteIn(typed: string): string | undefined {
  return /^(?:[\s[-]|#.*\n)*(["'])/.exec(typed)?.[1];
}

/** Valid in all three formats, which differ on what may stand unescaped. */
export function doubleQuoted(text: string): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

/** Generators want dates without quotes. */
export function isIsoDate(text: string): boolean {
  const form = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)?$/;
  return form.test(text) && typeof parseDate(text) !== "string";
}
