import { MARKER } from "../markdown/comments.ts";
import type { Revision } from "../markdown/revision.ts";
import { excerpt, type Report } from "./findings.ts";

/** A marker such as `<!--members-only-->` ends a table, and the rows below it become a paragraph full of bars. */
export function reportCutTables({ parsed: { blocks }, survey }: Revision, report: Report): void {
  for (const [index, { type, content, map }] of blocks.entries()) {
    if (type !== "html_block" || !map || !MARKER.test(content.trim())) continue;
    const isBelowTable = blocks[index - 1]?.type === "table_close";
    const isAboveRow =
      blocks[index + 1]?.type === "paragraph_open" && /^.*\|/.test(blocks[index + 2]?.content ?? "");
    if (isBelowTable && isAboveRow) report("cutTable", excerpt(content), survey.locator().lines(map).start);
  }
}
