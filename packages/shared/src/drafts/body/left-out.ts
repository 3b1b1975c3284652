import type { Token } from "markdown-it";
import type { Revision } from "../markdown/revision.ts";
import type { Sited } from "../markdown/survey.ts";
import { hasWords, unusedOf } from "../markdown/unused.ts";
import { excerpt, type Report } from "./findings.ts";

/** How far from its token's start an unused text is looked for, so that it is named on its own line. */
const MAX_TAG_LENGTH = 2000;

/** Names the texts that were typed at or soon after `start`, and that the post will not have. */
export function reportUnused(
  texts: readonly string[],
  markdown: string,
  start: number,
  report: Report,
): void {
  const near = markdown.slice(start, start + MAX_TAG_LENGTH);
  for (const text of texts) report("leftOut", excerpt(text), start + Math.max(0, near.indexOf(text)));
}

function startOf({ token, block, locate }: Sited, { survey }: Revision): number {
  if (token !== block) return locate(token.map?.[0] ?? 0);
  return token.map ? survey.locator().lines(token.map).start : locate(0);
}

/** Where the last cell that a row shows ends in the source. `first` is the index of the row's opening token. */
function endOfCells(blocks: readonly Token[], first: number, line: string): number {
  let end = 0;
  for (let index = first; blocks[index]?.type !== "tr_close" && index < blocks.length; index++) {
    const typed = (blocks[index]?.content ?? "").replaceAll("|", "\\|");
    const at = line.indexOf(typed, end);
    if (at < 0) return line.length;
    end = at + typed.length;
  }
  return end;
}

/** A table shows only as many cells as its head has. An unescaped `|` in a code span is the usual cause of more. */
function reportExtraCells({ markdown, parsed: { blocks }, survey }: Revision, report: Report): void {
  blocks.forEach(({ type, map }, index) => {
    if (type !== "tr_open" || !map) return;
    const { start, end } = survey.locator().lines(map);
    const line = markdown.slice(start, end);
    const rest = line.slice(endOfCells(blocks, index, line)).trim();
    if (hasWords(rest)) report("leftOut", excerpt(`extra table cells ${rest}`), start);
  });
}

/** Names what the parser read and made no use of. */
export function reportLeftOut(revision: Revision, report: Report): void {
  for (const sited of revision.survey.partlyUnused)
    reportUnused(unusedOf(sited.token), revision.markdown, startOf(sited, revision), report);
  reportExtraCells(revision, report);
}
