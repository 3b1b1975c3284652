// Sets two sides' changes to one text beside each other. A merge takes them together, and a loss is what it would add.
import { range, sortBy } from "es-toolkit";
import { type Hunk, hunksOf, type Keyed, keysOf, placesOf } from "./hunks.ts";

/** A stretch of the common ancestor, and what each side has in its place. */
export interface Region<Item> {
  readonly base: readonly Item[];
  readonly ours: readonly Item[];
  readonly theirs: readonly Item[];
}

export type Side = "ours" | "theirs";

interface Change extends Hunk {
  readonly side: Side;
}

interface Group {
  readonly start: number;
  end: number;
  readonly changes: Change[];
}

export function isSame(first: readonly Keyed[], second: readonly Keyed[]): boolean {
  return first.length === second.length && first.every(({ key }, index) => key === second[index]?.key);
}

/** Cuts three versions into regions. Changes that only touch stay apart, unless both add at one place. */
export function regionsOf<Item extends Keyed>(whole: Region<Item>): Region<Item>[] {
  const changesOf = (side: Side): Change[] =>
    hunksOf(keysOf(whole.base), keysOf(whole[side])).map((hunk) => ({ ...hunk, side }));
  const groups: Group[] = [];
  for (const change of sortBy([...changesOf("ours"), ...changesOf("theirs")], ["start", "end"])) {
    const last = groups.at(-1);
    if (last && change.start <= last.end && last.changes.some((other) => collide(other, change, whole))) {
      last.changes.push(change);
      last.end = Math.max(last.end, change.end);
    } else groups.push({ start: change.start, end: change.end, changes: [change] });
  }

  const regions: Region<Item>[] = [];
  let done = 0;
  for (const group of groups) {
    regions.push(regionOf({ start: done, end: group.start, changes: [] }, whole), regionOf(group, whole));
    done = group.end;
  }
  return [...regions, regionOf({ start: done, end: whole.base.length, changes: [] }, whole)];
}

/** Of two that at least touch. What both sides add there must not be added twice. */
function collide<Item extends Keyed>(first: Change, second: Change, whole: Region<Item>): boolean {
  if (second.start < first.end || (first.start === second.start && first.end === second.end)) return true;
  const added = ({ side, from, to }: Change): string[] =>
    keysOf(whole[side].slice(from, to)).filter((key) => key.trim() !== "");
  const addedFirst = new Set(added(first));
  return added(second).some((key) => addedFirst.has(key));
}

function regionOf<Item>({ start, end, changes }: Group, whole: Region<Item>): Region<Item> {
  const versionOf = (side: Side): Item[] => {
    const parts: Item[][] = [];
    let done = start;
    for (const change of changes.filter((each) => each.side === side)) {
      parts.push(whole.base.slice(done, change.start), whole[side].slice(change.from, change.to));
      done = change.end;
    }
    return [...parts.flat(), ...whole.base.slice(done, end)];
  };
  return { base: whole.base.slice(start, end), ours: versionOf("ours"), theirs: versionOf("theirs") };
}

/** Whether our side has all that theirs added here, and nothing that it removed. */
export function isKept({ base, ours, theirs }: Region<Keyed>): boolean {
  if (isSame(base, theirs) || isSame(ours, theirs)) return true;
  const hunks = hunksOf(keysOf(base), keysOf(theirs));
  const isWord = ({ key }: Keyed): boolean => key.trim() !== "";
  const places = placesOf(keysOf(theirs), keysOf(ours));
  const added = hunks
    .flatMap(({ from, to }) => range(from, to))
    .filter((index) => theirs[index] && isWord(theirs[index]));
  const written = new Set(keysOf(theirs));
  const removed = new Set(keysOf(base.filter(isWord)).filter((key) => !written.has(key)));
  const hasAdded = added.length > 0 && added.every((index) => places[index] !== undefined);
  return hasAdded && !isSame(base, ours) && !ours.some(({ key }) => removed.has(key));
}

/** Both sides' changes together. Where they disagree, the `winner`'s stands. */
export function merged<Item extends Keyed>(
  whole: Region<Item>,
  winner: Side,
): { items: Item[]; isDisputed: boolean } {
  const regions = regionsOf(whole);
  const isDisputed = (region: Region<Item>): boolean => !isKept(region) && !isSame(region.base, region.ours);
  const sideOf = (region: Region<Item>): Side => {
    if (isDisputed(region)) return winner;
    return isKept(region) ? "ours" : "theirs";
  };
  return { items: regions.flatMap((region) => region[sideOf(region)]), isDisputed: regions.some(isDisputed) };
}
