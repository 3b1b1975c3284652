import type { Edit, Revision } from "./revision.ts";
import { covers, lastAtOrBefore, matchesOf } from "./spans.ts";
import { TEMPLATE_TAGS } from "./syntax/template-tags.ts";
import { type TypedTag, typedTagsIn } from "./typed-tags.ts";

const LINE_STARTS_WITH_CLOSER = /\n[ \t]*>/;
const SHORTCODE_CLOSER = ">}}";

/** In `a <b` with a quote on the next line, the `>` is no tag's end. */
function endsOnOwnLine({ start, end, breaks }: TypedTag, markdown: string): boolean {
  if (breaks.at(-1)?.end !== end - 1) return false;
  return markdown.slice(start, end).includes("=") || !/^ +\S/.test(markdown.slice(end, end + 9));
}

function isParsedWhole({ start, end }: TypedTag, { survey }: Revision): boolean {
  const pieces = survey.html();
  return end <= (pieces[lastAtOrBefore(pieces, start, (piece) => piece.start)]?.end ?? 0);
}

function joinedHtml(revision: Revision): Edit[] {
  const { markdown, dialect } = revision;
  // Only a tag that has one line to itself is seen to hold markdown.
  const mayHoldMarkdown = ({ start, end }: TypedTag): boolean =>
    dialect.isMdx === true || /\smarkdown=/.test(markdown.slice(start, end));
  return typedTagsIn(revision)
    .filter((tag) => mayHoldMarkdown(tag) || (endsOnOwnLine(tag, markdown) && !isParsedWhole(tag, revision)))
    .flatMap(({ breaks, end }) => breaks.map((gap) => ({ ...gap, text: gap.end === end - 1 ? "" : " " })));
}

function joinedShortcodes({ markdown, survey }: Revision): Edit[] {
  if (!markdown.includes(SHORTCODE_CLOSER)) return [];
  return matchesOf(TEMPLATE_TAGS, markdown).flatMap(({ 0: typed, index }) => {
    if (!typed.endsWith(SHORTCODE_CLOSER) || covers(survey.verbatim(), index)) return [];
    const closer = typed.length - SHORTCODE_CLOSER.length;
    const lineBreak = typed.lastIndexOf("\n");
    if (lineBreak < 0 || !/^[\s>]+$/.test(typed.slice(lineBreak, closer))) return [];
    return { start: index + typed.slice(0, lineBreak).trimEnd().length, end: index + closer, text: " " };
  });
}

/**
 * Formatters put a long tag's `>` on a line of its own, where markdown takes it for a quote. These edits join the
 * lines, so that the tag is one to every parser.
 */
export function joinedTags(revision: Revision): Edit[] {
  if (!revision.dialect.isMdx && !LINE_STARTS_WITH_CLOSER.test(revision.markdown)) return [];
  return [...joinedHtml(revision), ...joinedShortcodes(revision)];
}
