import { counted, oneLine } from "@draftwire/shared/text/words";
import { sortBy } from "es-toolkit";
import type { Comparison, Section } from "../../comparing/compare.ts";
import { changeLines } from "../../comparing/lines.ts";
import { isWhole, row } from "./row.ts";

const SHORTEST = 20;
/** How many characters a quotation may take: the first that lets the line fit its row. */
const QUOTATIONS = [60, 40, 26, SHORTEST];
const SLUG_ROOM = 24;

/** One row that says what an update changes: the words, if one field does, and else every field. */
export function changeSummary(comparison: Comparison, newSlug: string | undefined): string | undefined {
  const { changes } = comparison;
  // The row above says whether readers see it.
  const sections = changes.filter(({ name }) => name !== "status");
  const [first, ...others] = sections;
  if (!first) return undefined;
  const linesIn = (section: Section, room: number): string[] =>
    changeLines({ ...comparison, changes: [section] }, room);

  if (others.length === 0) {
    const rest = linesIn(first, SHORTEST).length - 1;
    const more = rest > 0 ? `, and ${rest} more` : "";
    const versions = QUOTATIONS.flatMap((room) => linesIn(first, room)[0] ?? []);
    const line = versions.find((each) => isWhole(each + more)) ?? versions.at(-1);
    if (line) return row("", line, more);
  }
  const parts = sortBy(sections, [({ name }) => name !== "slug", ({ isBody }) => !isBody]).map((section) => {
    if (section.isBody) return `the text in ${counted(linesIn(section, SHORTEST).length, "place")}`;
    return section.name === "slug" && newSlug
      ? `the slug to “${oneLine(newSlug, SLUG_ROOM)}”`
      : section.label.toLowerCase();
  });
  return row("Changes ", parts.join(", "), ".");
}
