import { oneLine } from "@draftwire/shared/text/words";
import type { Proposal } from "./proposal.ts";

export function proposalText({ heading, facts, notices }: Proposal): string {
  return [
    heading,
    ...facts.map(({ label, value }) => `${label}: ${value}`),
    ...notices.map((notice) => `Notice: ${oneLine(notice, 1000)}`),
  ].join("\n");
}

/** The changed lines, for a form or terminal. Says how many it has no room for. */
export function changedLines(proposal: Proposal, maxLines: number): string {
  const changed = (proposal.diff() ?? "").split("\n").filter((line) => /^[-+]\s*\S/.test(line));
  if (changed.length === 0) return "";
  // What goes matters more than what comes, which the person wrote.
  const kept =
    changed.length > maxLines
      ? changed.toSorted((a, b) => Number(b[0] === "-") - Number(a[0] === "-"))
      : changed;
  const shown = kept.slice(0, maxLines);
  return [
    "\nLines that go (-) and come (+):",
    ...shown.map((line) => `${line[0]} ${oneLine(line.slice(1), 500)}`),
    ...(shown.length < changed.length ? [`and ${changed.length - shown.length} more lines`] : []),
  ].join("\n");
}
