// What every comparison works on: a text as a row of blocks, and each block as a row of words.

/** Text that looks the same throughout. */
export interface Span {
  readonly text: string;
  /** How the page shows it, such as `strong link`. */
  readonly style: string;
  /** The opening tags of the inline elements around it, sorted. */
  readonly markup: readonly string[];
  /** Present for what is compared whole, such as an image or an address: all that it has besides its text. */
  readonly source?: string | undefined;
}

/** A paragraph, heading, list item or table row, or one line of code. How it was wrapped is forgotten. */
export interface Block {
  readonly kind: "text" | "heading" | "item" | "quote" | "code";
  /** The opening tags of the block elements around it, the outermost first. */
  readonly frame: readonly string[];
  readonly spans: readonly Span[];
  /** Equal only for blocks that are the same in everything. */
  readonly key: string;
}

export interface Word extends Span {
  readonly key: string;
}

/** Scripts without spaces are compared by character. */
export const WORD: RegExp =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}'’\u200c])+|[ \t\r\n]+|.[\p{M}\p{EMod}]*(?:\u200d.\p{M}*)*/gsu;
const LETTERS = /[\p{L}\p{N}]/u;
const SOFT_LINE_BREAK = /(?<! {2}|\\)[ \t]?\n(?: *>)* */g;
const FENCED_CODE = /^( *(?:```|~~~).*\n[\s\S]*?^ *(?:```|~~~)+$)/m;
/** Before a blank line, a list item, a table row, a heading or indented code, also in a quote. */
const BLOCK_BREAK = /\n(?=[ >]*(?:\n|[-*+] |\d+[.)] |\||#+ )| {4}|\t)/;

function keyOf({ text, markup, source }: Span): string {
  return markup.length === 0 && source === undefined
    ? text
    : `\0${markup.join("")}${source ?? ""}\0${text}\0`;
}

export function blockOf(kind: Block["kind"], spans: readonly Span[], frame: readonly string[] = []): Block {
  return { kind, frame, spans, key: `${frame.join("")}\0${spans.map(keyOf).join("")}` };
}

const knownWords: WeakMap<Block, Word[]> = new WeakMap();

/** The first is the block's frame, which has no text. */
export function wordsOf(block: Block): readonly Word[] {
  const known = knownWords.get(block);
  if (known) return known;
  const words = [wordOf({ text: "", style: "", markup: block.frame, source: "" })];
  for (const span of block.spans) {
    const { style, markup } = span;
    if (span.source !== undefined) words.push(wordOf(span));
    else for (const text of span.text.match(WORD) ?? []) words.push(wordOf({ text, style, markup }));
  }
  knownWords.set(block, words);
  return words;
}

function wordOf(span: Span): Word {
  const { text, style, markup, source } = span;
  return { text, style, markup, source, key: keyOf(span) };
}

export function hasLetters({ text }: { readonly text: string }): boolean {
  return LETTERS.test(text);
}

/** What two versions of a block have in common, whatever their formatting. */
export function vocabularyOf(words: readonly Word[]): Set<string> {
  return new Set(words.filter(hasLetters).map(({ text }) => text.toLowerCase()));
}

export function sharesWords(first: readonly Word[], second: readonly Word[]): boolean {
  const vocabulary = vocabularyOf(first);
  return [...vocabularyOf(second)].some((word) => vocabulary.has(word));
}

function plainSpan(text: string): Span {
  return { text, style: "", markup: [] };
}

export function plainBlocks(text: string): Block[] {
  const lines = text.split("\n").map((line) => line.replace(/[ \t\r]+/g, " ").trim());
  return lines.filter(Boolean).map((line) => blockOf("text", [plainSpan(line)]));
}

export function valueBlocks(text: string): Block[] {
  return text === "" ? [] : [blockOf("text", [{ text, style: "value", markup: [], source: "" }])];
}

export function codeBlocks(text: string): Block[] {
  const lines = text.trimEnd().split(/\r?\n/);
  return lines.map((line) => blockOf("code", [plainSpan(line)], ["<pre>"]));
}

/** The source as it was typed. All of it counts, since the site's own renderer may read it otherwise than ours. */
export function markdownBlocks(markdown: string): Block[] {
  const parts = markdown.replaceAll("\r\n", "\n").split(FENCED_CODE);
  return parts.flatMap((part, index) => {
    const isCode = index % 2 === 1;
    if (isCode) return codeBlocks(part);
    return part.split(BLOCK_BREAK).flatMap((typed) => {
      const text = typed.replace(/^\n+/, "").trimEnd().replace(SOFT_LINE_BREAK, " ");
      return text === "" ? [] : blockOf(/^ *#+ /.test(text) ? "heading" : "text", [plainSpan(text)]);
    });
  });
}
