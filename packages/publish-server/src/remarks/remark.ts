// A notice, blocker or failure is a value until a reader is known. Nothing may depend on its words.
import { BLOG_REMARKS } from "./blogs.ts";
import { DRAFT_REMARKS } from "./drafts.ts";
import type { Entry, Reader, Weight } from "./entry.ts";
import { OUTCOME_REMARKS } from "./outcomes.ts";
import { SITE_REMARKS } from "./sites.ts";
import { SOURCE_REMARKS } from "./sources.ts";

const ENTRIES = { ...DRAFT_REMARKS, ...BLOG_REMARKS, ...SITE_REMARKS, ...OUTCOME_REMARKS, ...SOURCE_REMARKS };

type Code = keyof typeof ENTRIES;
type Facts = { [Each in Code]: Parameters<(typeof ENTRIES)[Each]["says"]>[0] };

/** A code of the table, with the facts that its entry words. */
export type Remark<Some extends Code = Code> = {
  [Each in Some]: { readonly code: Each } & Facts[Each];
}[Some];

const TABLE: { [Each in Code]: Entry<Facts[Each]> } = ENTRIES;

export function weightOf({ code }: Remark): Weight {
  return TABLE[code].weight;
}

/** Empty where the remark is only a next step, which this reader cannot take. */
export function wordsOf<Some extends Code>(
  remark: Remark<Some>,
  reader: Reader,
  isBrief: boolean = false,
): string {
  const entry = TABLE[remark.code];
  const says = entry.says(remark, isBrief);
  const remedy = entry.remedy?.(remark)[reader];
  if (!remedy) return says.trimEnd();
  return says === "" || says.endsWith("\n") ? says + remedy : `${says} ${remedy}`;
}

/** One for each remark that has words for this reader. */
export function linesOf(remarks: readonly Remark[], reader: Reader): string[] {
  return remarks.map((remark) => wordsOf(remark, reader)).filter((line) => line !== "");
}

export function headlineOfRemark<Some extends Code>(remark: Remark<Some>): string {
  const entry = TABLE[remark.code];
  return entry.headline?.(remark) ?? entry.says(remark, true);
}

export function recapOf<Some extends Code>(remark: Remark<Some>): string {
  return TABLE[remark.code].recap?.(remark) ?? wordsOf(remark, "model", true);
}

const UNHEEDED: readonly Code[] = [
  "unusedKeys",
  "notOnPages",
  "staysPrivate",
  "unknownPerson",
  "onePersonOnly",
  "oneTermOnly",
  "coverNotInLibrary",
  "typeStays",
  "noPages",
  "settingTooLong",
  "settingRefused",
  "privateTextKeptBack",
  "notesOutsidePassword",
];

/** Whether it names something that the draft asks for, and that the post does not get. */
export function isUnheeded({ code }: Remark): boolean {
  return UNHEEDED.includes(code);
}

/** Equal for remarks that a batch tells once. */
export function kindOf<Some extends Code>(remark: Remark<Some>): string {
  return `${remark.code} ${TABLE[remark.code].variant?.(remark) ?? ""}`;
}

export interface Weighed {
  readonly notices: readonly Remark[];
  /** What is destroyed, or shown to more readers. */
  readonly losses: readonly Remark[];
  readonly blockers: readonly Remark[];
}

export function byWeight(remarks: readonly Remark[]): Weighed {
  const weighing = (...weights: Weight[]): Remark[] =>
    remarks.filter((remark) => weights.includes(weightOf(remark)));
  return {
    notices: weighing("notice", "disclosure", "omission"),
    losses: weighing("loss", "exposure"),
    blockers: weighing("blocker", "failure"),
  };
}
