import type { Edit, Revision } from "./revision.ts";
import { covers, matchesOf } from "./spans.ts";

/** The group is the fence's indentation and quote marks. */
const ABOVE_FENCE = /<\/summary>[ \t]*\n(?=([ \t>]*)(?:```|~~~))/gi;

/** Without a blank line above it, a fence under `<summary>` is read as HTML, and its last line may open another. */
export function breaksAboveFences({ markdown, survey }: Revision): Edit[] {
  return matchesOf(ABOVE_FENCE, markdown).flatMap(({ 0: typed, 1: prefix = "", index }) => {
    const start = index + typed.length;
    const isInHtml = covers(survey.html(), start) && !covers(survey.verbatim(), start);
    return isInHtml ? { start, end: start, text: `${prefix.trimEnd()}\n` } : [];
  });
}
