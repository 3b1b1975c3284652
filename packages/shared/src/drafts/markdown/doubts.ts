import type { Dialect } from "./dialect.ts";
import type { MarkContext } from "./mark-context.ts";
import type { Revision } from "./revision.ts";
import { matchAt, type Span } from "./spans.ts";

/** Why a removal is named. The subject never has the comment's words. */
export interface Doubt {
  readonly subject: string;
  /** It is as likely to be prose, so the writer has to decide. */
  readonly isAmbiguous: boolean;
}

interface DialectMark {
  readonly opener: RegExp;
  readonly outline: string;
  readonly isKnownIn: (dialect: Dialect) => boolean | undefined;
}

/** A dialect does not tell a Hugo site from plain markdown, nor Hexo from Jekyll. */
const never = (): boolean => false;

const DIALECT_MARKS: readonly DialectMark[] = [
  { opener: /^\{\s*\/\*/, outline: "{/*…*/}", isKnownIn: ({ isMdx }) => isMdx },
  { opener: /^\{%-? *comment/, outline: "{% comment %}", isKnownIn: ({ isLiquid }) => isLiquid },
  { opener: /^\{%-?\s*#/, outline: "{% #… %}", isKnownIn: ({ isLiquid }) => isLiquid },
  { opener: /^\{::comment/, outline: "{::comment}", isKnownIn: ({ isLiquid }) => isLiquid },
  { opener: /^\{#/, outline: "{#…#}", isKnownIn: never },
  { opener: /^\{\{-? ?\/\*/, outline: "{{/*…*/}}", isKnownIn: never },
  { opener: /^\{\{[<%]/, outline: "{{< comment >}}", isKnownIn: never },
  { opener: /^\{>>/, outline: "{>>…<<}", isKnownIn: never },
];
/** A blank line, or the start of a list item, a heading or a table's row. */
const NEW_PARAGRAPH = /\n[ \t>]*(?:\n|[-*+] |\d+[.)] |#{1,6} |\|)/;
const LINE_END = /[ \t]*(?:\n|$)/y;

export function startsLine(markdown: string, offset: number): boolean {
  return /(?:^|\n)[ \t>]*$/.test(markdown.slice(Math.max(0, offset - 60), offset));
}

function foreignMarkInSentence({ markdown, dialect }: Revision, { start, end }: Span): string | undefined {
  if (startsLine(markdown, start) && matchAt(LINE_END, markdown, end)) return undefined;
  const text = markdown.slice(start, end);
  const mark = DIALECT_MARKS.find(({ opener }) => opener.test(text));
  return mark && !mark.isKnownIn(dialect) ? `${mark.outline} in a sentence` : undefined;
}

function subjectOf(revision: Revision, context: MarkContext, comment: Span): string | undefined {
  const { markdown, dialect } = revision;
  const { start, end } = comment;
  const text = markdown.slice(start, end);
  const hasPercentMarks = text.startsWith("%%");
  if (!hasPercentMarks && text.trimStart().startsWith("%")) return "% in a formula";
  if (hasPercentMarks && context.diagramAt(start)) return "%% in a diagram";
  if (hasPercentMarks && !dialect.isVault) return "%%…%%";
  const mark = text.startsWith("<!--") ? "<!--" : text.slice(0, 2);
  if (context.isLayout(start, mark)) return "a comment in an indented block";
  if (context.isInUnrenderedTag(start)) return "a comment between template tags";
  if (context.isFencedInHtml(start)) return "a comment in a code fence inside HTML";
  return foreignMarkInSentence(revision, comment);
}

/** Undefined for what is surely a private comment. */
export function doubtAbout(revision: Revision, context: MarkContext, comment: Span): Doubt | undefined {
  const subject = subjectOf(revision, context, comment);
  if (subject === undefined) return undefined;
  const { markdown, dialect } = revision;
  const text = markdown.slice(comment.start, comment.end);
  const opensInSentence = text.startsWith("%%") && !startsLine(markdown, comment.start);
  return { subject, isAmbiguous: opensInSentence && !dialect.isVault && NEW_PARAGRAPH.test(text) };
}
