import { type HtmlTag, readMarkup } from "@draftwire/shared/drafts/markdown/html/markup";
import { decodeHTML } from "entities/decode";
import { SYNONYMS } from "../blogs/site/html.ts";

/** A word, a sign, a run of white space, a tag, a comment, or a whole script. */
export interface Token {
  readonly kind: "text" | "space" | "tag" | "comment" | "script";
  /** As it is spelt. */
  readonly text: string;
  /** Equal for what two renderers would make of the same markdown. A tag's is its name alone. */
  readonly key: string;
  readonly tag?: HtmlTag;
}

const CHARACTER = /&#?\w{1,32};|[\s\S]/gu;
const WORD = /[\p{L}\p{N}\p{M}]+|[ \t\r\n]+|[\s\S]/gu;
const LETTER = /^[\p{L}\p{N}\p{M}]/u;

/** The tokens' texts add up to the HTML. */
export function tokensOf(html: string): Token[] {
  const tokens: Token[] = [];
  let [cursor, preDepth, isInScript] = [0, 0, false];
  const addText = (end: number): void => {
    for (const text of wordsOf(html.slice(cursor, end))) {
      const shown = text.includes("&") ? decodeHTML(text) : text;
      if (/^[ \t\r\n]+$/.test(shown))
        tokens.push({ kind: "space", text, key: preDepth > 0 ? shown.replaceAll("\r", "") : " " });
      else tokens.push({ kind: "text", text, key: shown.replace(/[‘’]/, "'").replace(/[“”]/, '"') });
    }
    cursor = end;
  };
  const add = (kind: Token["kind"], end: number, tag?: HtmlTag): void => {
    const text = html.slice(cursor, end);
    const key = tag ? `<${tag.kind === "close" ? "/" : ""}${SYNONYMS[tag.name] ?? tag.name}` : text;
    tokens.push({ kind, text, key, tag });
    cursor = end;
  };
  for (const markup of readMarkup(html)) {
    const tag = "name" in markup ? markup : undefined;
    if (!isInScript) addText(markup.start);
    if (tag?.name === "script" && (isInScript || tag.kind === "open")) {
      isInScript = tag.kind === "open";
      if (!isInScript) add("script", tag.end);
    } else if (!isInScript) add(tag ? "tag" : "comment", markup.end, tag);
    if (tag?.name === "pre") preDepth = Math.max(0, preDepth + (tag.kind === "open" ? 1 : -1));
  }
  if (isInScript) add("script", html.length);
  addText(html.length);
  return tokens;
}

/** `caf&eacute;` is one word. */
function wordsOf(text: string): string[] {
  if (!text.includes("&")) return text.match(WORD) ?? [];
  const words: string[] = [];
  let last = "";
  for (const character of text.match(CHARACTER) ?? []) {
    const shown = character.length > 2 ? decodeHTML(character) : character;
    const kind = LETTER.test(shown) ? "word" : /^[ \t\r\n]/.test(shown) ? "space" : "";
    words.push(kind !== "" && kind === last ? words.pop() + character : character);
    last = kind;
  }
  return words;
}

/** From 0, for texts that share no token, to 1. */
export function likeness(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  let shared = 0;
  for (const key of first) if (second.has(key)) shared++;
  return (2 * shared) / (first.size + second.size);
}

export function tokenKeysOf(html: string): Set<string> {
  return new Set(tokensOf(html).flatMap(({ kind, key }) => (kind === "space" ? [] : key)));
}
