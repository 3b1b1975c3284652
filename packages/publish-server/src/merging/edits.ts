// Works out which lines of the draft each of the blog's edits concerns, and where new and moved blocks go.
import type { Region } from "../comparing/regions.ts";
import type { Part, Unit, View } from "./parts.ts";
import { Sides } from "./sides.ts";

/** Beside which lines a block goes. Without a unit, at the draft's end. */
export interface Place {
  readonly unit: Unit | undefined;
  readonly side: "before" | "after";
}

/** What the blog did to one unit of the draft, or a block of the blog's that the draft lacks. */
export interface Edit {
  readonly unit: Unit | undefined;
  readonly base: Part[];
  readonly theirs: Part[];
  /** Undefined where the unit stays where it is. */
  place: Place | undefined;
}

export interface Alignment {
  /** The view's, with those joined that have to be merged as one. */
  readonly units: readonly Unit[];
  readonly edits: readonly Edit[];
  /** By the number of each footnote of the post, as it was left and as it is: its mark in the draft. */
  readonly baseMarks: ReadonlyMap<number, string>;
  readonly theirMarks: ReadonlyMap<number, string>;
}

const isNote = ({ noteNumber }: Part): boolean => noteNumber !== undefined;

export function align(
  { units: typedUnits, spelling }: View,
  draft: string,
  base: readonly Part[],
  theirs: readonly Part[],
): Alignment {
  const ours = typedUnits.flatMap(({ parts }) => parts);
  const among = (test: (part: Part) => boolean): Sides =>
    new Sides(base.filter(test), ours.filter(test), theirs.filter(test));
  const text = among((part) => !isNote(part));
  const notes = among(isNote);
  const units = text.clusters.reduce(withOneUnitFor, typedUnits);
  const unitOf = new Map(units.flatMap((unit) => unit.parts.map((part) => [part, unit] as const)));

  const own = new Map<Unit, Edit>();
  for (const unit of units) {
    const base = unit.parts.flatMap((part) => (isNote(part) ? notes : text).basesOf(part));
    own.set(unit, { unit, base, theirs: [], place: undefined });
  }
  const editOf = (part: Part | undefined): Edit | undefined => {
    const unit = part && unitOf.get(part);
    return unit && own.get(unit);
  };
  const placed = placeText(text, editOf);

  // A footnote that the blog took out goes by itself once nothing refers to it.
  const markOf = ({ noteNumber = 0 }: Part): string => spelling.notes.get(noteNumber) ?? "";
  const baseMarks = new Map<number, string>();
  for (const [part, old] of notes.baseOfOurs) {
    editOf(part)?.theirs.push(notes.theirsOfBase.get(old) ?? old);
    baseMarks.set(old.noteNumber ?? 0, markOf(part));
  }
  const theirMarks = new Map<number, string>();
  const freeMarks = marksNotIn(draft);
  for (const part of notes.theirs) {
    const known = notes.oursOfTheirs.get(part);
    const mark = known ? markOf(known) : freeMarks.next().value;
    // One that the writer has deleted stays deleted.
    if (!known && notes.baseOfTheirs.has(part)) continue;
    theirMarks.set(part.noteNumber ?? 0, mark);
    if (!known) placed.push(newDefinition(part, mark));
  }
  const keys = (parts: readonly Part[]): string => parts.map(({ key }) => key).join("\n\n");
  const inPlace = [...own.values()].filter((edit) => !edit.place && keys(edit.base) !== keys(edit.theirs));
  return { units, edits: [...inPlace, ...placed], baseMarks, theirMarks };
}

function withOneUnitFor(units: readonly Unit[], { ours }: Region<Part>): readonly Unit[] {
  const isInCluster = ({ parts }: Unit): boolean => parts.some((part) => ours.includes(part));
  const members = units.filter(isInCluster);
  const [first] = members;
  if (!first) return units;
  const joined = {
    ...first,
    end: members.at(-1)?.end ?? first.end,
    parts: members.flatMap(({ parts }) => parts),
  };
  return units.flatMap((unit) => (unit === first ? joined : isInCluster(unit) ? [] : unit));
}

function* marksNotIn(draft: string): Generator<string, never> {
  for (let label = 1; ; label++) if (!draft.includes(`[^${label}]`)) yield `[^${label}]`;
}

/** For a footnote that was added on the blog. It goes to the draft's end. */
function newDefinition(note: Part, mark: string): Edit {
  const labelled: Part = { ...note, sketch: (...request) => `${mark}: ${note.sketch(...request)}` };
  return { unit: undefined, base: [], theirs: [labelled], place: { unit: undefined, side: "after" } };
}

/** Hands each of the blog's blocks to its unit. Gives the edits that need a new place, in the blog's order. */
function placeText(sides: Sides, editOf: (part: Part | undefined) => Edit | undefined): Edit[] {
  const placed: Edit[] = [];
  let waiting: Edit[] = [];
  let above: Unit | undefined;
  for (const part of sides.theirs) {
    const old = sides.baseOfTheirs.get(part);
    const ours = sides.oursOfTheirs.get(part);
    const edit = editOf(ours);
    const isMoved = sides.movedByBlog.has(part) && !(ours && sides.movedByWriter.has(ours));
    if (edit && !isMoved) {
      // Where the blog has put new blocks between two of one unit's, they are part of that unit's edit.
      const between = edit.theirs.length > 0 && edit.unit === above ? waiting.splice(0) : [];
      edit.theirs.push(...between.flatMap((each) => each.theirs), part);
      for (const each of waiting)
        each.place = above ? { unit: above, side: "after" } : { unit: edit.unit, side: "before" };
      placed.push(...waiting);
      waiting = [];
      above = edit.unit;
    } else if (edit?.unit?.parts.length === 1) {
      edit.theirs.push(part);
      waiting.push(edit);
    } else if (edit || old?.key !== part.key) {
      // A block that the writer deleted comes back only if the blog edited it, and then as a conflict.
      waiting.push({ unit: undefined, base: old && !edit ? [old] : [], theirs: [part], place: undefined });
    }
  }
  for (const each of waiting) each.place = { unit: above, side: "after" };
  return [...placed, ...waiting];
}
