// Puts a draft together from its own lines and the new text of its edits.
import { groupBy, sortBy } from "es-toolkit";
import type { Attempt, Expected } from "./attempts.ts";
import type { Edit } from "./edits.ts";
import type { Unit } from "./parts.ts";

/** An edit, with the text that is being tried for it. */
export interface Trial {
  readonly edit: Edit;
  readonly attempt: Attempt;
}

/** A unit, and what stands in its place. */
interface Slot {
  readonly unit: Unit;
  readonly before: readonly Trial[];
  /** That of the unit's own edit. */
  readonly own: Trial | undefined;
  readonly after: readonly Trial[];
}

const LIST_MARK = /^(?:[-*+]|\d+[.)])(?= )/;

export class Layout {
  private readonly body: string;
  private readonly slots: readonly Slot[];

  constructor(body: string, units: readonly Unit[], trials: readonly Trial[]) {
    const end: Unit = { start: body.length, end: body.length, parts: [] };
    const own = new Map(trials.map((trial) => [trial.edit.unit, trial]));
    const placed = trials.filter(({ edit }) => edit.place);
    const beside = groupBy(placed, ({ edit: { place } }) => `${place?.side} ${(place?.unit ?? end).start}`);
    this.body = body;
    this.slots = sortBy([...units, end], ["start"]).map((unit) => ({
      unit,
      before: beside[`before ${unit.start}`] ?? [],
      own: own.get(unit),
      after: beside[`after ${unit.start}`] ?? [],
    }));
  }

  /** What the text has to make, in order. */
  expected(): Expected[] {
    const of = (trials: readonly Trial[]): Expected[] => trials.flatMap(({ attempt }) => attempt.expected);
    return this.slots.flatMap(({ unit, before, own, after }) => {
      const unchanged = unit.parts
        .filter(({ isDefinition }) => !isDefinition)
        .map(({ key }): Expected => ({ isDefinition: false, isMetBy: (part) => part.key === key }));
      const middle = own ? of(own.edit.place ? [] : [own]) : unchanged;
      return [...of(before), ...middle, ...of(after)];
    });
  }

  text(): string {
    const { body } = this;
    const textOf = ({ attempt }: Trial): string => attempt.text;
    /** A blank line parts each from the next. */
    const stretches: string[] = [];
    let stretch = "";
    let done = 0;
    for (const { unit, before, own, after } of this.slots) {
      if ((!own && before.length + after.length === 0) || unit.start < done) continue;
      stretch += body.slice(done, unit.start);
      done = unit.end;
      const stays = own && !own.edit.place ? textOf(own) : "";
      const middle = own ? stays : body.slice(unit.start, unit.end);
      const isApart = middle === "" || own?.attempt.isApart === true;
      if (before.length > 0 || isApart) {
        stretches.push(stretch, ...before.map(textOf));
        stretch = "";
      }
      stretch += middle;
      if (after.length > 0 || isApart) {
        stretches.push(stretch, ...after.map(textOf));
        stretch = "";
      }
    }
    stretches.push(stretch + body.slice(done));
    if (stretches.length === 1) return stretches.join("");
    const trimmed = stretches.map((each) =>
      each.replace(/^(?:[ \t]*\n)+/, "").replace(/(?<!\n)\n[ \t\n]*$/, ""),
    );
    return (
      keptApart(trimmed.filter((each) => each.trim() !== "")).join("\n\n") +
      (/(?<!\n)\n+$/.exec(body)?.[0] ?? "")
    );
  }
}

/** Puts an empty comment between two lists that have come to stand together, since they would become one. */
function keptApart(stretches: readonly string[]): string[] {
  const kindOf = (line: string | undefined): string | undefined =>
    LIST_MARK.exec(line ?? "")?.[0].replace(/\d/g, "");
  const shownLines = (text: string): string[] => text.split("\n").filter((line) => /^(?!%%)\S/.test(line));
  let above: string | undefined;
  return stretches.flatMap((stretch) => {
    const lines = shownLines(stretch);
    const wouldJoin = above !== undefined && above === kindOf(lines[0]);
    if (lines.length > 0) above = kindOf(lines.at(-1));
    return wouldJoin ? ["<!-- -->", stretch] : stretch;
  });
}
