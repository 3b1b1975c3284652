import { oneLine } from "@draftwire/shared/text/words";
import { changeLines, lostLines } from "../comparing/lines.ts";
import type { Reader } from "../remarks/entry.ts";
import { linesOf } from "../remarks/remark.ts";
import type { PostProposal } from "./proposal.ts";

const WHOLE = Number.MAX_SAFE_INTEGER;
/** An ordinary update's changes are the person's own edit, so only a few are worth their room. */
const MAX_CHANGES = 10;

/** The plan for a terminal or the model. What would be lost comes first, and whole. */
export async function proposalText(
  post: PostProposal,
  reader: Reader,
  showsChanges: boolean,
): Promise<string> {
  const { heading, losses, editsAtStake, facts, notices } = post;
  const comparison = editsAtStake || showsChanges ? await post.compare() : undefined;
  const changes = comparison && showsChanges ? changeLines(comparison, 200) : [];
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    heading,
    ...linesOf(losses, reader).map((line) => oneLine(line, 1000)),
    ...(editsAtStake && comparison ? indented(lostLines(comparison, WHOLE)) : []),
    ...facts.map(({ label, value }) => `${label}: ${value}`),
    ...linesOf(notices, reader).map((line) => `Notice: ${oneLine(line, 10_000)}`),
    ...(changes.length > 0 ? ["The draft's changes:", ...indented(changes.slice(0, MAX_CHANGES))] : []),
    ...(changes.length > MAX_CHANGES ? [`  and ${changes.length - MAX_CHANGES} more`] : []),
  ].join("\n");
}
