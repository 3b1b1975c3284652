// An editor keeps a block's fields as JSON in an HTML comment, which the renderer passes on whole. So a private
// comment that the writer types into such a field has to be taken out first.
import type { Finding } from "@draftwire/shared/drafts/body/findings";
import { type Comment, commentsIn, mayHaveComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { parseJson } from "@draftwire/shared/text/json";
import type { BodyFormat } from "../../blog/body-format.ts";

/** The first sign of each mark that opens a comment. Editors escape the `<` of an HTML comment themselves. */
const OPENING_SIGN = /%(?=%)|(?<=%)%|\{(?=[{%#>:]|\s*\/\*)|\[(?=(?:\/\/|comment)\]:)/g;
/** Either ends the HTML comment, or makes the renderer take all of it for a private one. */
const ANGLE_BRACKET = /[<>]/g;

/** A field that holds a code sample, in which nothing is a comment. */
const CODE_FIELD = /"code":"(?:[^"\\]|\\.)*"/g;
/** An escaped backslash or quote, which ends no field. */
const ESCAPED_SIGN = /\\[\\"]/g;
/** What stands before or after a field's text, an escaped line break, and indentation. */
const LINE_BREAK = /":"|"(?=,"|\})|\\n| {4,}/g;
/** A field is no markdown, so these open no code or formula that could shelter a comment. */
const VERBATIM_SIGN = /[`~$\t]/g;
/** After these, a space that stood before a comment is not needed. */
const NO_WORD = /^[ ".,;:!?)\\<]/;

/** The block, with whatever looks like a comment in its fields escaped. Then any mark there is the writer's. */
export function withEscapedMarks(block: string, { dataComments }: BodyFormat): string {
  if (!dataComments) return block;
  return block.replace(dataComments.pattern, (comment, json: string | undefined) =>
    json && mayHaveComments(json)
      ? comment.replace(json, () => json.replace(OPENING_SIGN, escaped))
      : comment,
  );
}

export interface CleanFields {
  readonly json: string;
  readonly findings: readonly Finding[];
}

/** A block's fields without the writer's comments. One that the `stored` post has is the blog's own text. */
export function withoutTypedComments(typed: string, stored: string, dialect: Dialect): CleanFields {
  const findings: Finding[] = [];
  let json = typed;
  for (;;) {
    const comments = commentsIn(Revision.of(asProse(json), dialect));
    const comment = comments.find(({ start, end }) => !stored.includes(json.slice(start, end)));
    if (!comment) break;
    if (!comment.isClosed)
      return { json: "{}", findings: [{ kind: "unclosed", subject: "its opening mark" }] };
    if (!dialect.isVault && json.startsWith("%%", comment.start))
      findings.push({ kind: "comment", subject: "%%…%%" });
    json = without(json, comment);
  }
  if (json !== typed && parseJson(json) === undefined)
    findings.push({ kind: "tangled", subject: "a comment reaches beyond its field in a block" });
  return { json: json.replace(ANGLE_BRACKET, escaped), findings };
}

/** The JSON as lines of text, in which every sign keeps its offset. */
function asProse(json: string): string {
  const blank = (signs: string): string => "x".repeat(signs.length);
  const prose = json
    .replace(CODE_FIELD, blank)
    .replace(ESCAPED_SIGN, blank)
    .replace(VERBATIM_SIGN, blank)
    .replace(LINE_BREAK, (signs) => "\n".repeat(signs.length));
  // The writer may copy the editor's spelling of the brackets. The editor's own comments have escaped hyphens too.
  return prose.replaceAll("\\u003c!--", "<!--xxxxx").replaceAll("--\\u003e", "xxxxx-->");
}

function without(json: string, { start, end }: Comment): string {
  const before = json.slice(0, start);
  const after = json.slice(end);
  if (before.endsWith('":"')) return before + after.replace(/^ /, "");
  return (NO_WORD.test(after) ? before.replace(/ $/, "") : before) + after;
}

function escaped(sign: string): string {
  return `\\u00${sign.charCodeAt(0).toString(16)}`;
}
