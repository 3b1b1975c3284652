import type { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { lastAtOrBefore, type Span } from "@draftwire/shared/drafts/markdown/spans";
import { lineStartOf } from "@draftwire/shared/text/lines";

/** The whole lines of the typed body that some lines of a revision came from, with the comments that reach into them. */
export function typedLines(body: string, revision: Revision, hidden: readonly Span[], lines: Span): Span {
  const length = revision.markdown.slice(lines.start, lines.end).trimEnd().length;
  const commentAt = (offset: number): Span | undefined => {
    const comment = hidden[lastAtOrBefore(hidden, offset, (each) => each.start)];
    return comment && comment.start < offset && offset < comment.end ? comment : undefined;
  };
  const lineEndOf = (offset: number): number => (body.indexOf("\n", offset) + 1 || body.length + 1) - 1;

  let start = lineStartOf(body, revision.origin.offsetOf(lines.start));
  for (let comment = commentAt(start); comment; comment = commentAt(start))
    start = lineStartOf(body, comment.start);
  let end = lineEndOf(revision.origin.offsetOf(lines.start + Math.max(length - 1, 0)));
  for (let comment = commentAt(end); comment; comment = commentAt(end)) end = lineEndOf(comment.end);
  return { start, end };
}

/** The first line of each outermost block and definition, in order. */
export function blockStarts({ parsed }: Revision): number[] {
  const starts: number[] = [];
  let depth = 0;
  let isLocated = false;
  for (const { nesting, map } of parsed.blocks) {
    if (depth === 0) isLocated = false;
    if (map && !isLocated && map[0] > (starts.at(-1) ?? -1)) starts.push(map[0]);
    isLocated ||= map !== null;
    depth += nesting;
  }
  return starts;
}
