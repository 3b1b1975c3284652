import { lineStartOf } from "../../text/lines.ts";
import { expressionAt } from "./javascript.ts";
import type { Revision } from "./revision.ts";
import { covers, matchAt, type Span } from "./spans.ts";

const TAG_START = /(?<![\\{])<\/?([a-zA-Z][\w.-]*)(?=\s|\/\*)/g;
const SPACES = /[ \t]*/y;
const QUOTE_MARKS = /[ \t>]*/y;
const QUOTE_MARK = /[ \t]*>/y;
const CLOSER = /\/?>/y;
const COMMENT = /\/\*(?:(?!\*\/)[\s\S]){0,5000}\*\/|\/\/(?!>).*/y;
const PROP = /([\w:@.-]+)(?: ?= ?(?:"[^"]*"|'[^']*'|(?=\{)|[^\s"'<>]+))?|(?=\{)/y;

/** An attribute whose value is JavaScript. A spread has no name. */
export interface ExpressionProp extends Span {
  readonly name: string;
  /** Without its braces. */
  readonly code: string;
}

/** A tag of HTML or JSX as it was typed, whatever markdown makes of its lines. */
export interface TypedTag extends Span {
  readonly name: string;
  readonly comments: Span[];
  readonly expressions: ExpressionProp[];
  /** Each line break between its parts, with the spaces and quote marks around it. */
  readonly breaks: Span[];
}

function after(pattern: RegExp, text: string, at: number): number {
  return at + (matchAt(pattern, text, at)?.[0].length ?? 0);
}

function quoteDepthAt(text: string, offset: number): number {
  const marks = matchAt(QUOTE_MARKS, text, lineStartOf(text, offset))?.[0] ?? "";
  return marks.split(">").length - 1;
}

/** Passes the line break at `at`, and the marks of the quotes that the tag stands in. */
function afterBreak(text: string, at: number, quoteDepth: number): number {
  let cursor = at + 1;
  for (let depth = 0; depth < quoteDepth; depth++) cursor = after(QUOTE_MARK, text, cursor);
  return after(SPACES, text, cursor);
}

/** Reads on from the tag's name. For what is no tag, gives the offset at which that became clear. */
function readTag(text: string, name: string, { start, end: nameEnd }: Span): TypedTag | number {
  const parts: Omit<TypedTag, keyof Span> = { name, comments: [], expressions: [], breaks: [] };
  let quoteDepth: number | undefined;
  let cursor = nameEnd;
  for (;;) {
    const at = after(SPACES, text, cursor);
    if (text[at] === "\n") {
      quoteDepth ??= quoteDepthAt(text, start);
      const end = afterBreak(text, at, quoteDepth);
      // A blank line ends a tag of HTML, though not a component's.
      if (text[end] === "\n" && !/^[A-Z]/.test(name)) return end;
      parts.breaks.push({ start: cursor, end });
      cursor = end;
      continue;
    }
    if (matchAt(CLOSER, text, at)) return { ...parts, start, end: CLOSER.lastIndex };
    if (matchAt(COMMENT, text, at)) {
      cursor = COMMENT.lastIndex;
      parts.comments.push({ start: at, end: cursor });
      continue;
    }
    const prop = matchAt(PROP, text, at);
    if (!prop) return at;
    cursor = at + prop[0].length;
    if (text[cursor] !== "{") continue;
    const { end, isClosed, comments } = expressionAt(text, cursor);
    if (!isClosed) return end;
    for (const comment of comments) parts.comments.push(comment);
    parts.expressions.push({ start: at, end, name: prop[1] ?? "", code: text.slice(cursor + 1, end - 1) });
    cursor = end;
  }
}

/** The tags that have more than a name, outside code and formulas. */
export function typedTagsIn({ markdown, survey }: Revision): TypedTag[] {
  const tags: TypedTag[] = [];
  let match = matchAt(TAG_START, markdown, 0);
  const others = match ? survey.placed("math", "module") : [];
  while (match) {
    const { 0: typed, 1: name = "", index: start } = match;
    const end = start + typed.length;
    const isText = covers(survey.verbatim(), start) || covers(others, start);
    const read = isText ? end : readTag(markdown, name, { start, end });
    if (typeof read !== "number") tags.push(read);
    match = matchAt(TAG_START, markdown, typeof read === "number" ? read : read.end);
  }
  return tags;
}
