import { compact } from "es-toolkit";
import { vocabularyOf } from "../comparing/blocks.ts";
import { type Pairing, pairUp } from "../comparing/pairing.ts";
import type { Region } from "../comparing/regions.ts";
import { clustersOf } from "./clusters.ts";
import { NOTHING_SAID, type Part } from "./parts.ts";

/** Two new blocks that are less alike are both wanted. */
const MIN_LIKENESS_OF_COPY = 0.7;

/** Three versions of a row of parts, and which part of one is which of another. */
export class Sides {
  readonly theirs: readonly Part[];
  readonly baseOfOurs: Map<Part, Part>;
  readonly baseOfTheirs: Map<Part, Part>;
  readonly theirsOfBase: Map<Part, Part>;
  readonly oursOfTheirs: Map<Part, Part>;
  readonly movedByBlog: ReadonlySet<Part | undefined>;
  readonly movedByWriter: ReadonlySet<Part | undefined>;
  readonly clusters: readonly Region<Part>[];

  constructor(base: readonly Part[], ours: readonly Part[], theirs: readonly Part[]) {
    const toOurs = pairParts(base, ours);
    const toTheirs = pairParts(base, theirs);
    this.theirs = theirs;
    this.baseOfOurs = partners(toOurs.beforeOf, ours, base);
    this.baseOfTheirs = partners(toTheirs.beforeOf, theirs, base);
    this.theirsOfBase = partners(toTheirs.afterOf, base, theirs);
    this.movedByBlog = new Set([...toTheirs.moved].map((index) => theirs[index]));
    this.movedByWriter = new Set([...toOurs.moved].map((index) => ours[index]));
    this.clusters = clustersOf({ base, ours, theirs }, toOurs, toTheirs);

    // The writer may have copied a new block of the blog's by hand.
    const clustered = new Set(this.clusters.flatMap((cluster) => [...cluster.ours, ...cluster.theirs]));
    const theirNew = theirs.filter((part) => !this.baseOfTheirs.has(part) && !clustered.has(part));
    const ourNew = ours.filter((part) => !this.baseOfOurs.has(part) && !clustered.has(part));
    const copies = pairUp(theirNew, ourNew, {
      vocabularyOf: (part) => vocabularyOf(part.words(NOTHING_SAID)),
      isReplacement: () => false,
      least: MIN_LIKENESS_OF_COPY,
    });
    this.oursOfTheirs = partners(copies.afterOf, theirNew, ourNew);
    for (const [part, old] of this.baseOfOurs) {
      const edited = this.theirsOfBase.get(old);
      if (edited) this.oursOfTheirs.set(edited, part);
    }
    for (const {
      ours: [first],
      theirs: pieces,
    } of this.clusters)
      for (const piece of pieces) if (first) this.oursOfTheirs.set(piece, first);
  }

  /** What a part of ours was made from. The first of a cluster stands for all of it. */
  basesOf(part: Part): readonly Part[] {
    const cluster = this.clusters.find(({ ours }) => ours.includes(part));
    if (cluster) return cluster.ours[0] === part ? cluster.base : [];
    return compact([this.baseOfOurs.get(part)]);
  }
}

function partners(
  indexes: ReadonlyMap<number, number>,
  from: readonly Part[],
  to: readonly Part[],
): Map<Part, Part> {
  const pairs = [...indexes].flatMap(([index, other]) => {
    const [part, partner] = [from[index], to[other]];
    return part && partner ? [[part, partner] as const] : [];
  });
  return new Map(pairs);
}

function pairParts(before: readonly Part[], after: readonly Part[]): Pairing {
  const frameOf = (part: Part): string | undefined => part.words(NOTHING_SAID)[0]?.key;
  return pairUp(before, after, {
    vocabularyOf: (part) => vocabularyOf(part.words(NOTHING_SAID)),
    isReplacement: (old, part) => frameOf(old) === frameOf(part) && old.isDefinition === part.isDefinition,
  });
}
