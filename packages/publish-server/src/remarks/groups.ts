import { oneLine } from "@draftwire/shared/text/words";
import { groupBy, orderBy, uniq } from "es-toolkit";
import type { Reader } from "./entry.ts";
import { kindOf, type Remark, recapOf, wordsOf } from "./remark.ts";

/** Remarks of one kind, as their first case. */
export interface RemarkGroup {
  readonly remark: Remark;
  /** The drafts or posts that have it. Empty where there is only one to speak of. */
  readonly subjects: readonly string[];
}

/** The commonest first. */
export function grouped(all: readonly { subject: string; remarks: readonly Remark[] }[]): RemarkGroup[] {
  const cases = all.flatMap(({ subject, remarks }) => remarks.map((remark) => ({ subject, remark })));
  const groups = Object.values(groupBy(cases, ({ remark }) => kindOf(remark))).flatMap((alike) =>
    alike[0] ? { remark: alike[0].remark, subjects: uniq(alike.map(({ subject }) => subject)) } : [],
  );
  return orderBy(groups, [({ subjects }) => subjects.length], ["desc"]);
}

export function ungrouped(remarks: readonly Remark[]): RemarkGroup[] {
  return remarks.map((remark) => ({ remark, subjects: [] }));
}

export function groupLines(
  groups: readonly RemarkGroup[],
  reader: Reader,
  isBrief: boolean = false,
): string[] {
  return linesFrom(groups, (remark) => oneLine(wordsOf(remark, reader, isBrief), isBrief ? 1000 : 10_000));
}

/** For the model, of notices that the person has said yes to. */
export function recapLines(groups: readonly RemarkGroup[]): string[] {
  return linesFrom(groups, (remark) => oneLine(recapOf(remark), 1000));
}

function linesFrom(groups: readonly RemarkGroup[], wordsFor: (remark: Remark) => string): string[] {
  return groups.flatMap(({ remark, subjects: [first, ...others] }) => {
    const words = wordsFor(remark);
    if (words === "") return [];
    if (first === undefined) return words;
    return `${first}${others.length > 0 ? `, and ${others.length} more like it` : ""}: ${words}`;
  });
}
