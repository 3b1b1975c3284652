// What is lost or becomes public. It heads a form, since some hosts show only three rows.
import { uniq } from "es-toolkit";
import type { Weight } from "../../remarks/entry.ts";
import { headlineOfRemark, type Remark, weightOf } from "../../remarks/remark.ts";
import { isWhole, row, wholeRow } from "./row.ts";

export interface Warning {
  /** With no full stop. */
  readonly text: string;
  /** For a row that has to name several. */
  readonly brief: string;
  /** Of its post, in a batch. */
  readonly title?: string | undefined;
}

const BRIEF: Partial<Record<Weight, string>> = { exposure: "More readers", loss: "Blog text lost" };

/** `title` tells which post of a batch is meant. */
export function warningOf(loss: Remark, title?: string): Warning {
  const words = headlineOfRemark(loss);
  return {
    text: title === undefined ? words : `“${title}”: ${words}`,
    title,
    brief: BRIEF[weightOf(loss)] ?? words,
  };
}

/** The first row names each kind. If it cannot hold them whole, each follows, however long that makes the form. */
export function warningRows(warnings: readonly Warning[]): { lead: string; overflow: string[] } {
  const texts = warnings.map(({ text }) => text);
  const all = texts.join(". ");
  if (isWhole(`${all}.`)) return { lead: row("", all, "."), overflow: [] };
  const overflow = texts.map(wholeRow);
  if (warnings.length === 1) return { lead: row("", all, ""), overflow };
  const briefs = uniq(warnings.map(({ brief }) => brief)).join(". ");
  const titles = uniq(warnings.flatMap(({ title }) => (title === undefined ? [] : `“${title}”`)));
  const places = titles.length > 0 ? `. In ${titles.join(", ")}` : "";
  return { lead: row("", briefs + places, ` (${warnings.length} warnings)`), overflow };
}
