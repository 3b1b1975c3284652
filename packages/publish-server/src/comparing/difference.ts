import type { FieldName } from "../blog/fields.ts";
import { fieldNamed } from "../blog/fields.ts";
import type { Block } from "./blocks.ts";
import { blocksOf, passagesBetween } from "./compare.ts";
import { passageLines } from "./lines.ts";

export interface Difference {
  /** One for each passage that differs. Empty where only white space does. */
  readonly lines: readonly string[];
  /** Whether words are gone with none in their place. */
  readonly losesWords: boolean;
}

const QUOTATION = 80;
const WORD = /[\p{L}\p{N}]/u;

/** How the second text of a field differs from the first. */
export function differenceIn(name: FieldName, first: string, second: string): Difference {
  const passages = passagesBetween(name, first, second);
  const isRead = fieldNamed(name).form === "html" || fieldNamed(name).form === "markdown";
  const words = (text: string): string[] => (isRead ? blocksOf(name, text) : []).flatMap(wordsIn);
  return { lines: passageLines(passages, QUOTATION), losesWords: words(second).length < words(first).length };
}

function wordsIn({ spans }: Block): string[] {
  const text = spans
    .flatMap(({ style, text }) => (style === "address" || style === "object" ? [] : text))
    .join("");
  return text.split(/\s+|(?=\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana})/u).filter((word) => WORD.test(word));
}
