import { oneLine } from "@draftwire/shared/text/words";
import type { Proposal } from "./proposal.ts";

export function proposalText({ heading, facts, notices }: Proposal): string {
  return [
    heading,
    ...facts.map(({ label, value }) => `${label}: ${value}`),
    ...notices.map((notice) => `Notice: ${oneLine(notice, 1000)}`),
  ].join("\n");
}

/** The lines that would be lost, for a form or terminal with little room. Says how many it leaves out. */
export function lossText(proposal: Proposal, maxLines: number): string {
  const lost = (proposal.diff() ?? "")
    .split("\n")
    .filter((line) => line.startsWith("-") && line.trim() !== "-");
  if (lost.length === 0) return "";
  const rest = lost.length - maxLines;
  return [
    "\nOn the blog now, and gone afterwards:",
    ...lost.slice(0, maxLines).map((line) => `- ${oneLine(line.slice(1), 500)}`),
    ...(rest > 0 ? [`and ${rest} more lines`] : []),
  ].join("\n");
}
