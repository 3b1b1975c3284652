// Finds the lines and words of a sketch in the text that the writer typed.
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import { lineStartOf } from "@draftwire/shared/text/lines";
import { decodeHTML } from "entities/decode";
import { hasLetters, WORD } from "../comparing/blocks.ts";
import { placesOf } from "../comparing/hunks.ts";
import type { Typed } from "./comments.ts";

export interface Token {
  readonly text: string;
  /** Where the typed text has it, if it does. */
  place?: Span | undefined;
}

export interface Line {
  /** Its indentation, and the marks of the quotes and list items that it is in. */
  readonly prefix: string;
  readonly tokens: readonly Token[];
  /** A list's numbers do not count. */
  readonly key: string;
  /** The typed lines that it stands for, without the last line break. */
  place?: Span | undefined;
}

export const PREFIX: RegExp = /^(?:[ \t]*(?:>|(?:[-*+]|\d+[.)])(?=[ \t]|$)))*[ \t]*/;
/** An edit never reaches into one of these, since it names something. */
const NAMES = [
  /!?\[\[[^\]|\n]*(?:\||\]\])/,
  /\[\^[^\]\s]+\]/,
  /(?<=\])\[[^\]\n]*\]/,
  /(?<=\]\()[^\s)]+/,
  /https?:\/\/[^\s<>()[\]"]+/,
];
const ESCAPE = /\\u[\da-f]{4}|\\[^\p{L}\p{N}\s]|&#?\w+;/u;
/** With the marks of a quote that goes on. */
const SPACE = /(?:\n[ \t>]*|[ \t])+/;
const TOKEN = new RegExp([...NAMES, ESCAPE, SPACE, WORD].map(({ source }) => source).join("|"), "gsu");

export function tokensIn(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function isSpace({ text }: Pick<Token, "text">): boolean {
  return /^[ \t\n]/.test(text);
}

export function shapeOf(prefix: string): string {
  return prefix.replace(/\d+/g, "1").replace(/(?<=\S)[ \t]+$/, "");
}

export function linesOf(sketch: string): Line[] {
  return sketch.split("\n").map((line) => {
    const prefix = PREFIX.exec(line)?.[0] ?? "";
    const rest = line.slice(prefix.length);
    return { prefix, tokens: tokensIn(rest).map((text) => ({ text })), key: `${shapeOf(prefix)} ${rest}` };
  });
}

/** The sketch's lines, with the place of each line and token that the typed text has. */
export function locatedLines(sketch: string, typed: Typed): Line[] {
  const lines = linesOf(sketch);
  const own = typedTokens(typed);
  const typedWords = own.filter((token) => !isSpace(token));
  const words = lines.flatMap(({ tokens }) => tokens).filter((token) => !isSpace(token));
  const places = placesOf(words.map(meaningOf), typedWords.map(meaningOf));
  for (const [index, word] of words.entries()) word.place = typedWords[places[index] ?? -1];

  const spaces = own.filter(isSpace);
  const spaceAfter = new Map(spaces.map((space) => [space.start, space]));
  const spaceBefore = new Map(spaces.map((space) => [space.end, space]));
  for (const [index, line] of lines.entries()) {
    let taken: Span | undefined;
    for (const [at, token] of line.tokens.entries()) {
      if (!isSpace(token)) continue;
      const [left, right] = [line.tokens[at - 1]?.place, line.tokens[at + 1]?.place];
      const space = spaceAfter.get(left?.end ?? -1) ?? spaceBefore.get(right?.start ?? -1);
      if (space !== taken) token.place = space;
      taken = space ?? taken;
    }
    line.place = line.tokens.length > 0 ? linesAround(line, typed) : blankLineAfter(lines[index - 1], typed);
  }
  return lines;
}

function typedTokens({ text, hidden }: Typed): (Span & Token)[] {
  const tokens: (Span & Token)[] = [];
  let offset = 0;
  for (const { start, end } of [...hidden, { start: text.length, end: text.length }]) {
    for (const token of tokensIn(text.slice(offset, start))) {
      tokens.push({ text: token, start: offset, end: offset + token.length });
      offset += token.length;
    }
    offset = end;
  }
  return tokens;
}

/** The same for a sign and its escapes, and for a quotation mark that a site has curled. */
function meaningOf({ text }: Token): string {
  const plain = text.startsWith("&") ? decodeHTML(text) : text.replace(/^\\(?=.$)/u, "");
  return plain.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** A sign at a line's end may have been matched with one on the next line, so words decide where there are any. */
function linesAround({ tokens }: Line, { text, hidden }: Typed): Span | undefined {
  const placed = tokens.filter((token) => token.place && !isSpace(token));
  const sure = placed.some(hasLetters) ? placed.filter(hasLetters) : placed;
  const [first, last] = [sure[0]?.place, sure.at(-1)?.place];
  if (!first || !last) return undefined;
  const lineEndOf = (offset: number): number => `${text}\n`.indexOf("\n", offset);
  let [start, end] = [lineStartOf(text, first.start), lineEndOf(last.end)];
  for (const comment of hidden) {
    if (comment.start < start && comment.end > start) start = lineStartOf(text, comment.start);
    if (comment.start < end && comment.end > end) end = lineEndOf(comment.end);
  }
  return { start, end };
}

function blankLineAfter(above: Line | undefined, { text }: Typed): Span | undefined {
  if (!above?.place) return undefined;
  const start = above.place.end + 1;
  const blank = /^[ \t>]*(?=\n)/.exec(text.slice(start, start + 200))?.[0];
  return blank === undefined ? undefined : { start, end: start + blank.length };
}
