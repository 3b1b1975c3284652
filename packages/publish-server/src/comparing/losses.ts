// Which of the blog's edits a new version of the post lacks.
import { type Block, sharesWords, wordsOf } from "./blocks.ts";
import { hunksOf, keysOf } from "./hunks.ts";
import type { Pairing } from "./pairing.ts";
import { isChange, type Passage, pairBlocks, passagesOf } from "./passages.ts";
import { isKept, isSame, type Region, regionsOf } from "./regions.ts";

/** `undone` where the new version is as it was before the edit, and `overruled` where it has something else there. */
export type Fate = "kept" | "undone" | "overruled";

/** Each edit that turned `base` into `theirs`, with what becomes of it in `ours`. */
export function fatesOf(versions: Region<Block>): { passage: Passage; fate: Fate }[] {
  const edits = passagesOf(versions.base, versions.theirs).filter(isChange);
  if (edits.length === 0) return [];
  const judge = new Judge(versions, edits);
  return edits.map((passage) => {
    const fate = judge.fateOfWords(passage);
    return { passage, fate: fate === "kept" && passage.isMoved ? judge.fateOfMove(passage) : fate };
  });
}

class Judge {
  private readonly versions: Region<Block>;
  private readonly fromBase: Pairing;
  private readonly fromTheirs: Pairing;
  /** By the index of each block of theirs: that of ours, also where only their common ancestor links the two. */
  private readonly ownOf: Map<number, number>;

  constructor(versions: Region<Block>, edits: readonly Passage[]) {
    this.versions = versions;
    this.fromBase = pairBlocks(versions.base, versions.ours);
    this.fromTheirs = pairBlocks(versions.theirs, versions.ours);
    this.ownOf = new Map(this.fromTheirs.afterOf);
    for (const { before = -1, after } of edits) {
      const own = this.fromBase.afterOf.get(before);
      if (after !== undefined && own !== undefined && !this.ownOf.has(after)) this.ownOf.set(after, own);
    }
  }

  fateOfWords({ change, before = -1, after = -1 }: Passage): Fate {
    const { base, ours, theirs } = this.versions;
    const old = base[before];
    const edited = theirs[after];
    const ownIndex = edited ? this.fromTheirs.afterOf.get(after) : undefined;
    const own = ours[ownIndex ?? this.fromBase.afterOf.get(before) ?? -1];
    if (change === "same") return "kept";
    if (!old) return own && edited ? fateOfAddition(edited, own) : "undone";
    if (!edited) return own ? this.fateOfRemoval(old, own, before) : "kept";
    if (!own) return "overruled";
    const lost = regionsOf({ base: wordsOf(old), ours: wordsOf(own), theirs: wordsOf(edited) }).filter(
      (region) => !isKept(region),
    );
    if (lost.length === 0) return "kept";
    return lost.some((region) => isSame(region.base, region.ours)) ? "undone" : "overruled";
  }

  /** A move is kept if the block follows the same block as on the blog. One that the writer deleted needs no place. */
  fateOfMove({ before = -1, after = -1 }: Passage): Fate {
    const { afterOf, beforeOf } = this.fromTheirs;
    const own = this.ownOf.get(after);
    if (own === undefined) return "kept";
    let theirNeighbour = after - 1;
    while (theirNeighbour >= 0 && !afterOf.has(theirNeighbour)) theirNeighbour--;
    let ourNeighbour = own - 1;
    while (ourNeighbour >= 0 && !beforeOf.has(ourNeighbour)) ourNeighbour--;
    if ((beforeOf.get(ourNeighbour) ?? -1) === theirNeighbour && !this.fromTheirs.moved.has(own))
      return "kept";
    return this.fromBase.moved.has(this.fromBase.afterOf.get(before) ?? -1) ? "overruled" : "undone";
  }

  /** What looks like the removed block may be another that the blog has too. */
  private fateOfRemoval(old: Block, own: Block, before: number): Fate {
    const twin = this.fromTheirs.beforeOf.get(this.fromBase.afterOf.get(before) ?? -1);
    if (this.versions.theirs[twin ?? -1]?.key === own.key) return "kept";
    if (own.key === old.key) return "undone";
    return sharesWords(wordsOf(old), wordsOf(own)) ? "overruled" : "kept";
  }
}

function fateOfAddition(added: Block, own: Block): Fate {
  const hunks = hunksOf(keysOf(wordsOf(added)), keysOf(wordsOf(own)));
  return hunks.every(({ start, end }) => start === end) ? "kept" : "overruled";
}
