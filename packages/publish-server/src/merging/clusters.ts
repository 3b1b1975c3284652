// Finds blocks that either side has split or joined. Their edits can only be merged with all of those blocks in view.
import { range, sortBy } from "es-toolkit";
import { vocabularyOf } from "../comparing/blocks.ts";
import type { Pairing } from "../comparing/pairing.ts";
import type { Region } from "../comparing/regions.ts";
import { NOTHING_SAID, type Part } from "./parts.ts";

/** Neighbouring parts of the base, and what one side has made of them. By their indexes. */
interface Family {
  readonly before: number[];
  readonly after: number[];
}

/** The share of a piece's words that the whole has too. */
const MIN_SHARE_OF_PIECE = 0.7;

/** Each has more than one part in some version, was edited on the blog, and was moved by neither side. */
export function clustersOf(versions: Region<Part>, toOurs: Pairing, toTheirs: Pairing): Region<Part>[] {
  const { base, ours, theirs } = versions;
  const ourFamilies = familiesOf(base, ours, toOurs);
  const theirFamilies = familiesOf(base, theirs, toTheirs);
  const plural = [...ourFamilies, ...theirFamilies].filter(
    ({ before, after }) => before.length + after.length > 2,
  );

  return overlapping(plural.map(({ before }) => before)).flatMap((olds) => {
    const madeBy = (families: readonly Family[]): number[] =>
      families.flatMap(({ before, after }) => (before.some((old) => olds.includes(old)) ? after : []));
    const ourIndexes = madeBy(ourFamilies);
    const theirIndexes = madeBy(theirFamilies);
    if (!isInPlace(ourIndexes, toOurs) || !isInPlace(theirIndexes, toTheirs)) return [];
    const cluster = { base: at(olds, base), ours: at(ourIndexes, ours), theirs: at(theirIndexes, theirs) };
    const keysOf = (parts: readonly Part[]): string => parts.map(({ key }) => key).join("\n\n");
    return keysOf(cluster.base) === keysOf(cluster.theirs) ? [] : cluster;
  });
}

/** Each pair, with the neighbours that have no partner and are pieces of it. In the order of the base. */
function familiesOf(before: readonly Part[], after: readonly Part[], pairing: Pairing): Family[] {
  const takenBefore = new Set(pairing.afterOf.keys());
  const takenAfter = new Set(pairing.beforeOf.keys());
  return sortBy([...pairing.afterOf], [([old]) => old]).map(([old, index]) => ({
    before: withPieces(old, before, takenBefore, after[index]),
    after: withPieces(index, after, takenAfter, before[old]),
  }));
}

/** The index, with those on both sides of it whose words `whole` has as well. They count as taken afterwards. */
function withPieces(
  index: number,
  parts: readonly Part[],
  taken: Set<number>,
  whole: Part | undefined,
): number[] {
  const wordsOf = (part: Part | undefined): Set<string> => vocabularyOf(part?.words(NOTHING_SAID) ?? []);
  const take = (at: number): boolean => {
    if (taken.has(at) || !parts[at]) return false;
    const words = wordsOf(parts[at]);
    const wholeWords = wordsOf(whole);
    const partnersWords = wordsOf(parts[index]);
    const shared = [...words].filter((word) => wholeWords.has(word));
    const isPiece =
      shared.length >= MIN_SHARE_OF_PIECE * words.size && shared.some((word) => !partnersWords.has(word));
    if (isPiece) taken.add(at);
    return isPiece;
  };
  let first = index;
  let last = index;
  while (take(first - 1)) first--;
  while (take(last + 1)) last++;
  return range(first, last + 1);
}

/** Joins the rows of indexes that have one in common. */
function overlapping(rows: readonly number[][]): number[][] {
  const joined: number[][] = [];
  for (const row of sortBy(rows, [([first]) => first])) {
    const above = joined.at(-1);
    if (above?.some((index) => row.includes(index)))
      above.push(...row.filter((index) => !above.includes(index)));
    else joined.push([...row]);
  }
  return joined;
}

/** Whether there are some, each right after the other, and none was moved. */
function isInPlace(indexes: readonly number[], { moved }: Pairing): boolean {
  const [first] = indexes;
  return first !== undefined && indexes.every((index, at) => index === first + at && !moved.has(index));
}

function at(indexes: readonly number[], parts: readonly Part[]): Part[] {
  return indexes.flatMap((index) => parts[index] ?? []);
}
