// Finds what became of each item of a list: the same, edited, moved, or both.
import { lastAtOrBefore } from "@draftwire/shared/drafts/markdown/spans";
import { maxBy, memoize, range } from "es-toolkit";
import { type Keyed, placesOf } from "./hunks.ts";

/** Items are known by their indexes. */
export interface Pairing {
  readonly afterOf: ReadonlyMap<number, number>;
  readonly beforeOf: ReadonlyMap<number, number>;
  /** Of the later list: the fewest whose moving explains the new order. */
  readonly moved: ReadonlySet<number>;
}

export interface Likeness<Item> {
  vocabularyOf(item: Item): ReadonlySet<string>;
  /** Whether one that stands just where another stood is its new version, though they share no word. */
  isReplacement(before: Item, after: Item): boolean;
  /** How alike two versions of one item are at least, from 0 to 1. */
  readonly least?: number;
}

/** The items that have no partner yet, between two pairs that are in order. */
interface Gap {
  readonly before: readonly number[];
  readonly after: readonly number[];
}

/** The share of the shorter item's words that the other has too, if one is a version of the other. */
const MIN_OVERLAP = 0.5;
/** Far from its old place, an item has to be this like its old self, and have this many words. */
const MIN_LIKENESS_AFAR = 0.6;
const MIN_WORDS_AFAR = 4;
/** An item with so long a key is no chance match, so its words need not be read. Most of a text is paired this way. */
const LONG_KEY = 120;
/** These two keep the time linear in a text that was rewritten throughout. */
const LOOK_AHEAD = 30;
const MAX_SOUGHT_AFAR = 300;

export function pairUp<Item extends Keyed>(
  before: readonly Item[],
  after: readonly Item[],
  likeness: Likeness<Item>,
): Pairing {
  const pairs = new Pairs(before, after, likeness);
  pairs.pairUnique();
  pairs.pairNeighbours((old, index) => pairs.isEqual(old, index));
  for (const gap of pairs.gaps()) pairs.pairEqualIn(gap);
  pairs.pairNeighbours((old, index) => pairs.score(old, index) >= MIN_LIKENESS_AFAR);
  for (const gap of pairs.gaps()) pairs.pairSimilarIn(gap);
  pairs.pairAfar();
  for (const gap of pairs.gaps()) pairs.pairReplacementIn(gap);
  const staying = new Set(pairs.inOrder());
  const moved = [...pairs.beforeOf.keys()].filter((index) => !staying.has(index));
  return { afterOf: pairs.afterOf, beforeOf: pairs.beforeOf, moved: new Set(moved) };
}

class Pairs<Item extends Keyed> {
  readonly afterOf: Map<number, number> = new Map();
  readonly beforeOf: Map<number, number> = new Map();
  private readonly before: readonly Item[];
  private readonly after: readonly Item[];
  private readonly likeness: Likeness<Item>;
  private readonly vocabulary: (item: Item | undefined) => ReadonlySet<string>;

  constructor(before: readonly Item[], after: readonly Item[], likeness: Likeness<Item>) {
    this.before = before;
    this.after = after;
    this.likeness = likeness;
    this.vocabulary = memoize((item: Item | undefined) => (item ? likeness.vocabularyOf(item) : new Set()));
  }

  isEqual(old: number, index: number): boolean {
    return this.before[old]?.key === this.after[index]?.key;
  }

  /** From 0, for two that are no versions of one, to 1. */
  score(old: number, index: number): number {
    if (this.isEqual(old, index)) return 1;
    const first = this.vocabulary(this.before[old]);
    const second = this.vocabulary(this.after[index]);
    const shared = [...first].filter((word) => second.has(word)).length;
    if (shared === 0 || shared < MIN_OVERLAP * Math.min(first.size, second.size)) return 0;
    const score = (2 * shared) / (first.size + second.size);
    return score < (this.likeness.least ?? 0) ? 0 : score;
  }

  /** Those that occur once on each side. One without words, such as a closing brace, proves nothing. */
  pairUnique(): void {
    const old = onlyIndexes(this.before);
    for (const [key, index] of onlyIndexes(this.after)) {
      const partner = old.get(key);
      if (partner === undefined) continue;
      if (key.length > LONG_KEY || this.vocabulary(this.after[index]).size > 0) this.pair(partner, index);
    }
  }

  /** Goes on from each pair, downwards and then upwards. */
  pairNeighbours(fit: (old: number, index: number) => boolean): void {
    for (const step of [1, -1]) {
      for (const [start, partner] of [...this.afterOf]) {
        for (let far = step; this.areFree(start + far, partner + far); far += step) {
          if (!fit(start + far, partner + far)) break;
          this.pair(start + far, partner + far);
        }
      }
    }
  }

  pairEqualIn({ before, after }: Gap): void {
    const keysIn = (indexes: readonly number[], items: readonly Item[]): string[] =>
      indexes.map((index) => items[index]?.key ?? "");
    const places = placesOf(keysIn(before, this.before), keysIn(after, this.after));
    for (const [at, old] of before.entries()) {
      const index = after[places[at] ?? -1];
      if (index !== undefined) this.pair(old, index);
    }
  }

  pairSimilarIn({ before, after }: Gap): void {
    let next = 0;
    for (const [at, old] of before.entries()) {
      const best = maxBy(after.slice(next, next + LOOK_AHEAD), (index) => this.score(old, index));
      const score = best === undefined ? 0 : this.score(old, best);
      if (best === undefined || score === 0) continue;
      const rivals = before.slice(at + 1, at + LOOK_AHEAD);
      if (rivals.some((rival) => this.score(rival, best) > score)) continue;
      this.pair(old, best);
      next = after.indexOf(best, next) + 1;
    }
  }

  pairAfar(): void {
    const olds = range(this.before.length).filter((old) => !this.afterOf.has(old));
    const news = range(this.after.length).filter((index) => !this.beforeOf.has(index));
    if (Math.max(olds.length, news.length) > MAX_SOUGHT_AFAR) return;
    for (const old of olds) {
      const free = news.filter((index) => !this.beforeOf.has(index));
      const best = maxBy(free, (index) => this.score(old, index));
      if (best === undefined) continue;
      const { size } = this.vocabulary(this.before[old]);
      const isLike = size >= MIN_WORDS_AFAR && this.score(old, best) >= MIN_LIKENESS_AFAR;
      if (isLike || (size > 0 && this.isEqual(old, best))) this.pair(old, best);
    }
  }

  pairReplacementIn({ before, after }: Gap): void {
    if (before.length !== after.length) return;
    for (const [at, old] of before.entries()) {
      const index = after[at] ?? -1;
      const [first, second] = [this.before[old], this.after[index]];
      if (first && second && this.likeness.isReplacement(first, second)) this.pair(old, index);
    }
  }

  /** The longest row of pairs that keep their order, by their indexes in the later list. */
  inOrder(): number[] {
    /** By length: the end of the row of that length which ends earliest. */
    const ends: number[] = [];
    const previous = new Map<number, number | undefined>();
    for (const old of range(this.before.length)) {
      const index = this.afterOf.get(old);
      if (index === undefined) continue;
      const length = lastAtOrBefore(ends, index, Number) + 1;
      previous.set(index, ends[length - 1]);
      ends[length] = index;
    }
    const row: number[] = [];
    for (let index = ends.at(-1); index !== undefined; index = previous.get(index)) row.push(index);
    return row.reverse();
  }

  gaps(): Gap[] {
    const gaps: Gap[] = [];
    let oldStart = 0;
    let start = 0;
    for (const end of [...this.inOrder(), this.after.length]) {
      const oldEnd = this.beforeOf.get(end) ?? this.before.length;
      const before = range(oldStart, oldEnd).filter((old) => !this.afterOf.has(old));
      const after = range(start, end).filter((index) => !this.beforeOf.has(index));
      if (before.length > 0 && after.length > 0) gaps.push({ before, after });
      oldStart = oldEnd + 1;
      start = end + 1;
    }
    return gaps;
  }

  private areFree(old: number, index: number): boolean {
    return old in this.before && index in this.after && !this.afterOf.has(old) && !this.beforeOf.has(index);
  }

  private pair(old: number, index: number): void {
    this.afterOf.set(old, index);
    this.beforeOf.set(index, old);
  }
}

/** By key: the index of each item that has its key to itself. */
function onlyIndexes(items: readonly Keyed[]): Map<string, number> {
  const indexes = new Map<string, number>();
  const repeated = new Set<string>();
  for (const [index, { key }] of items.entries()) {
    if (indexes.has(key)) repeated.add(key);
    indexes.set(key, index);
  }
  for (const key of repeated) indexes.delete(key);
  return indexes;
}
