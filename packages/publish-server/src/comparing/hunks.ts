import { diffArrays } from "diff";

/** Past this many differing items, two lists are not versions of one, and comparing them would take long. */
const MAX_DIFFERENCES = 4000;

/** `first[start..end)` stands where the second list has `second[from..to)`. */
export interface Hunk {
  readonly start: number;
  end: number;
  readonly from: number;
  to: number;
}

export interface Keyed {
  readonly key: string;
}

export function keysOf(items: readonly Keyed[]): string[] {
  return items.map(({ key }) => key);
}

/** Where two lists differ. All of them, if they are too unlike to tell. */
export function hunksOf(first: string[], second: string[], most: number = MAX_DIFFERENCES): Hunk[] {
  const changes = diffArrays(first, second, { maxEditLength: most });
  if (!changes) return [{ start: 0, end: first.length, from: 0, to: second.length }];
  const hunks: Hunk[] = [];
  let at = 0;
  let other = 0;
  for (const { added, removed, count } of changes) {
    const last = hunks.at(-1);
    const hunk =
      last?.end === at && last.to === other ? last : { start: at, end: at, from: other, to: other };
    if (!added) at += count;
    if (!removed) other += count;
    if (!added && !removed) continue;
    hunk.end = at;
    hunk.to = other;
    if (hunk !== last) hunks.push(hunk);
  }
  return hunks;
}

/** For each item of the first list, its index in the second, if it is there. */
export function placesOf(first: string[], second: string[]): (number | undefined)[] {
  const places: (number | undefined)[] = [];
  let shift = 0;
  for (const { start, end, to } of hunksOf(first, second)) {
    while (places.length < start) places.push(places.length + shift);
    while (places.length < end) places.push(undefined);
    shift = to - end;
  }
  while (places.length < first.length) places.push(places.length + shift);
  return places;
}
