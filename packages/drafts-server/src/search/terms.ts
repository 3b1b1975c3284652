import { UserError } from "@draftwire/shared/errors";
import { fold } from "./fold.ts";
import { isAsciiWordByte, mayStartWord, startKey } from "./word-starts.ts";

const MAX_WORDS = 50;
/** Shorter words match only whole: `go` is not meant to find `good`. */
const SHORTEST_PREFIX = 3;
/** Scripts whose words are not set apart by spaces, or take particles as Korean's do. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;
/** What may stand between the words of a phrase: white space, a quote's `>`, and emphasis. */
const GAP_BYTES = new Set(Buffer.from(" \t\n>*_`"));
/** The commonest first. */
const COMMON_LETTERS = Buffer.from("etaoinsrlcdhumpgfbywvk");
/** For a longer needle Node builds a table on every call, which one draft is too short to repay. */
const ANCHOR_BYTES = 6;
const [PLUS, HASH] = Buffer.from("+#");

/** A word or a quoted phrase of a query, which finds itself in folded UTF-8. */
export class Term {
  /** Folded. */
  readonly words: readonly string[];
  private readonly first: Buffer;
  /** Part of `first`, from its rarest letter on, `lead` bytes in. A scan stops at each copy of a needle's first byte. */
  private readonly anchor: Buffer;
  private readonly lead: number;
  private readonly others: readonly Buffer[];
  private readonly key: number | undefined;
  private readonly startsWord: boolean;
  private readonly endsWord: boolean;
  /** `c` is not `c++` or `c#`. */
  private readonly isLetter: boolean;

  constructor(words: readonly string[], isQuoted: boolean) {
    const [first = "", ...others] = words;
    const characters = [...words.join(" ")];
    this.words = words;
    this.first = Buffer.from(first);
    const rarities = Array.from(this.first.subarray(0, -2), (byte) =>
      COMMON_LETTERS.includes(byte) ? COMMON_LETTERS.indexOf(byte) : COMMON_LETTERS.length,
    );
    this.lead = Math.max(0, rarities.lastIndexOf(Math.max(...rarities)));
    this.anchor = this.first.subarray(this.lead, this.lead + ANCHOR_BYTES);
    this.key = startKey(this.first);
    this.others = others.map((word) => Buffer.from(word));
    this.startsWord = isWordCharacter(characters[0] ?? "");
    this.endsWord =
      (isQuoted || characters.length < SHORTEST_PREFIX) && isWordCharacter(characters.at(-1) ?? "");
    this.isLetter = /^[a-z]$/.test(words.at(-1) ?? "");
  }

  /** False only if the text that `wordStarts` was made from has no match. */
  mayOccur(wordStarts: Uint8Array): boolean {
    return this.key === undefined || mayStartWord(wordStarts, this.key);
  }

  /** The offset of the first match at or after `from`, or -1. */
  find(text: Buffer, from: number): number {
    const { anchor, lead } = this;
    for (let found = text.indexOf(anchor, from + lead); found >= 0; found = text.indexOf(anchor, found + 1)) {
      const at = found - lead;
      if (!standsAt(text, at, this.first) || (this.startsWord && isWordAt(text, at - 1))) continue;
      const end = this.endOfPhrase(text, at + this.first.length);
      if (end < 0 || (this.endsWord && isWordAt(text, end))) continue;
      if (!this.isLetter || (text[end] !== PLUS && text[end] !== HASH)) return at;
    }
    return -1;
  }

  private endOfPhrase(text: Buffer, afterFirst: number): number {
    let end = afterFirst;
    for (const word of this.others) {
      const gapStart = end;
      while (GAP_BYTES.has(text[end] ?? 0) && (end === gapStart || !standsAt(text, end, word))) end++;
      if (end === gapStart || !standsAt(text, end, word)) return -1;
      end += word.length;
    }
    return end;
  }
}

export function parseTerms(query: string): Term[] {
  if (query.trim() === "*") return [];
  const parts = [...fold(query).matchAll(/"([^"]*)"|[^\s",、。]+/g)].map(([part, phrase]) => ({
    words: phrase?.match(/\S+/g) ?? (phrase === undefined ? [withoutPunctuation(part)] : []),
    isQuoted: phrase !== undefined,
  }));
  const count = parts.flatMap(({ words }) => words).length;
  if (count > MAX_WORDS) throw new UserError(`The query has ${count} words; use at most ${MAX_WORDS}.`);
  if (count === 0 && query.trim() !== "") {
    throw new UserError("The query holds no words. Leave it out to list every draft.");
  }
  return parts
    .filter(({ words }) => words.length > 0)
    .map(({ words, isQuoted }) => new Term(words, isQuoted));
}

/** A sentence's punctuation and a wildcard are no part of the word before them. */
function withoutPunctuation(word: string): string {
  return word.replace(/(?<=\p{L}{2})[.?;*]$/u, "");
}

function standsAt(text: Buffer, offset: number, word: Buffer): boolean {
  let index = 0;
  while (index < word.length && text[offset + index] === word[index]) index++;
  return index === word.length;
}

function isWordCharacter(character: string): boolean {
  return /[\p{L}\p{N}\p{M}]/u.test(character) && !UNSPACED.test(character);
}

/** Whether the character that holds this byte is part of a word. */
function isWordAt(text: Buffer, offset: number): boolean {
  const byte = text[offset] ?? 0;
  if (byte < 0x80) return isAsciiWordByte(byte);
  let start = offset;
  while (((text[start] ?? 0) & 0xc0) === 0x80) start--;
  const [character = ""] = text.toString("utf8", start, start + 4);
  return isWordCharacter(character);
}
