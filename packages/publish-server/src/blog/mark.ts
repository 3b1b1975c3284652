// What a post says of itself to any machine: which draft made it, and how it stood then. It is made of short hashes,
// so it gives away no path and no text. Posts keep it for good, so every later release has to read this form.
import { digest } from "@draftwire/shared/text/digest";
import { memoize } from "es-toolkit";

export interface Mark {
  /** Stands for the draft's path in its folder. */
  readonly source: string;
  /** In milliseconds. Each write to a post has a later time than the last, whatever the machines' clocks say. */
  readonly writtenAt: number;
  /** The start of each hash, by a code for its name. */
  readonly hashes: Readonly<Record<string, string>>;
}

/** Stands before a mark wherever one is kept, so that a search finds all marked posts. */
export const MARK_KEY = "draftwire";

const SOURCE_LENGTH = 12;
const CODE_LENGTH = 4;
const HASH_LENGTH = 8;
const SPELLING = /^1_([\da-f]+)_([\da-z]+)_([\da-f.]*)$/;

const codeOf: (name: string) => string = memoize((name: string): string => digest(name, CODE_LENGTH));

/** Some file systems store accents apart from their letters. */
export function sourceOf(draftPath: string): string {
  return digest(draftPath.normalize(), SOURCE_LENGTH);
}

/** The start of the hash that the mark has under this name, if it has any. */
export function hashIn({ hashes }: Mark, name: string): string | undefined {
  return hashes[codeOf(name)];
}

/** `hashes` are by name. */
export function withHashes(mark: Mark, hashes: Readonly<Record<string, string>>): Mark {
  const coded = Object.entries(hashes).map(([name, hash]) => [codeOf(name), hash.slice(0, HASH_LENGTH)]);
  return { ...mark, hashes: { ...mark.hashes, ...Object.fromEntries(coded) } };
}

/** The start of a mark's spelling, which tells one write from any other. */
export function writeIdOf({ source, writtenAt }: Mark): string {
  return `1_${source}_${writtenAt.toString(36)}`;
}

/** It has no sign that HTML, JSON, YAML or a search would take for its own. */
export function spellMark(mark: Mark): string {
  const hashes = Object.entries(mark.hashes).map(([code, hash]) => code + hash);
  return `${writeIdOf(mark)}_${hashes.sort().join(".")}`;
}

/** Undefined for anything else, such as a mark that someone has damaged. */
export function parseMark(text: string | undefined): Mark | undefined {
  const [, source, time, list] = SPELLING.exec(text ?? "") ?? [];
  if (!source || !time || !list) return undefined;
  const items = list.split(".");
  if (items.some(({ length }) => length !== CODE_LENGTH && length !== CODE_LENGTH + HASH_LENGTH))
    return undefined;
  return {
    source,
    writtenAt: Number.parseInt(time, 36),
    hashes: Object.fromEntries(items.map((item) => [item.slice(0, CODE_LENGTH), item.slice(CODE_LENGTH)])),
  };
}
