import { expressionAt, moduleAt } from "./javascript.ts";
import type { Revision } from "./revision.ts";
import { covers, matchAt, matchesOf, merged, type Span } from "./spans.ts";
import { typedTagsIn } from "./typed-tags.ts";

// The comments of the languages that a draft's own code is in: MDX's JavaScript, and Liquid. A code sample keeps its own.

/** Something that may hold such code, and later what may start a comment in it. An address has no space before `//`. */
const CODE_START = /[{<]|(?:im|ex)port /;
const COMMENT_START = /\/\*|\/\/\s|(?<!\w:)\/\//;
const LIQUID_START = /\{%-?\s{0,20}liquid\b/;
/** The other braces open a template's tag, an id, or a comment that has marks of its own. */
const EXPRESSION_START = /(?<![\\{])\{(?![{%#:>]|\s{0,9}\/\*(?:(?!\*\/)[\s\S]){0,5000}\*\/\s*\})/g;
const LIQUID_BLOCK = new RegExp(String.raw`(${LIQUID_START.source})((?:(?!\{%)[\s\S])*?)-?%\}`, "g");
const LIQUID_COMMENT = /(?<=^[ \t>]{0,60})(?:#.*|comment\b[\s\S]*?(?:\bendcomment\b|(?![\s\S])))/gm;

export function mayHaveCodeComments(markdown: string): boolean {
  return (COMMENT_START.test(markdown) && CODE_START.test(markdown)) || LIQUID_START.test(markdown);
}

/** Whether there is nothing else in `inside` but spaces and the marks of a quote. */
function fill(comments: readonly Span[], inside: Span, markdown: string): boolean {
  const starts = [inside.start, ...comments.map(({ end }) => end)];
  const gaps = starts.map((start, index) => markdown.slice(start, comments[index]?.start ?? inside.end));
  return comments.length > 0 && gaps.every((gap) => /^[\s>]*$/.test(gap));
}

/** Outside MDX, braces count only if they open a paragraph's line and hold nothing but comments. */
function inExpressions({ markdown, survey, dialect }: Revision, otherCode: readonly Span[]): Span[] {
  const found: (readonly Span[])[] = [];
  let match = matchAt(EXPRESSION_START, markdown, 0);
  while (match) {
    const start = match.index;
    const isCandidate = dialect.isMdx || (markdown[start - 1] ?? "\n") === "\n";
    let next = start + 1;
    if (isCandidate && !covers(survey.verbatim(), start) && !covers(otherCode, start)) {
      const { end, isClosed, comments } = expressionAt(markdown, start);
      if (isClosed && fill(comments, { start: start + 1, end: end - 1 }, markdown))
        found.push([{ start, end }]);
      else if (isClosed && dialect.isMdx) found.push(comments);
      next = end;
    }
    match = matchAt(EXPRESSION_START, markdown, next);
  }
  return found.flat();
}

function inJavaScript(revision: Revision): Span[] {
  const { markdown, survey } = revision;
  if (!COMMENT_START.test(markdown)) return [];
  const tags = typedTagsIn(revision);
  const modules = survey.placed("module");
  return [
    ...tags.flatMap(({ comments }) => comments),
    ...modules.flatMap(({ start }) => moduleAt(markdown, start).comments),
    ...inExpressions(revision, merged([...tags, ...modules, ...survey.placed("math")])),
  ];
}

function inLiquid({ markdown, survey }: Revision, raw: readonly Span[]): Span[] {
  return matchesOf(LIQUID_BLOCK, markdown).flatMap(({ 0: typed, 1: opener = "", 2: code = "", index }) => {
    if (covers(survey.verbatim(), index) || covers(raw, index)) return [];
    const start = index + opener.length;
    const comments = matchesOf(LIQUID_COMMENT, code).map((match) => ({
      start: start + match.index,
      end: start + match.index + match[0].length,
    }));
    const isAllComment = fill(comments, { start, end: start + code.length }, markdown);
    return isAllComment ? { start: index, end: index + typed.length } : comments;
  });
}

/** A `/*` with no partner runs to the draft's end. */
export function isUnclosed({ start, end }: Span, markdown: string): boolean {
  return markdown.startsWith("/*", start) && !markdown.endsWith("*/", end);
}

/** In order. `raw` is what Liquid is told to leave alone. */
export function codeCommentsIn(revision: Revision, raw: readonly Span[]): Span[] {
  if (!mayHaveCodeComments(revision.markdown)) return [];
  return merged([...inJavaScript(revision), ...inLiquid(revision, raw)]);
}
