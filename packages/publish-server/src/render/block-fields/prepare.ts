// A draft may hold blocks whose fields stand as JSON in an HTML comment. No preview shows those, and readers find
// them in the page's source, so they are dealt with before the draft is rendered.
import type { Finding } from "@draftwire/shared/drafts/body/findings";
import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Edit, Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers, matchesOf } from "@draftwire/shared/drafts/markdown/spans";
import { parseJson } from "@draftwire/shared/text/json";
import type { BodyFormat, DataComments, OwnMarkup } from "../../blog/body-format.ts";
import { withoutTypedComments } from "./typed-comments.ts";

/** A private comment, so that the renderer takes it out with its line, and keeps two lists apart. */
const LEFT_OUT = "<!-- left out -->";

export interface Destination {
  readonly format: BodyFormat;
  /** Every format that a draft may have been pulled from. */
  readonly knownFormats: readonly BodyFormat[];
  /** The body of the post that the draft was pulled from, if it is on this blog. Else empty. */
  readonly stored: string;
}

export interface PreparedBody {
  readonly body: string;
  readonly findings: readonly Finding[];
}

/** The body without the comments typed in its blocks' fields, with other editors' markup as plain HTML, and without the blocks that have none. */
export function prepareBody(typed: Revision, { format, knownFormats, stored }: Destination): PreparedBody {
  const findings: Finding[] = [];
  let revision = typed;
  for (const { dataComments, ownMarkup = [] } of knownFormats) {
    const hasFields = dataComments !== undefined && revision.markdown.search(dataComments.pattern) >= 0;
    if (hasFields) revision = revision.edited(commentRemovals(revision, dataComments, stored, findings));
    if (dataComments === format.dataComments) continue;
    for (const markup of ownMarkup)
      revision = revision.edited(portableEdits(revision, markup, stored, findings));
    if (hasFields) revision = revision.edited(foreignBlockRemovals(revision, dataComments, stored, findings));
  }
  return { body: revision.markdown, findings };
}

function portableEdits(revision: Revision, markup: OwnMarkup, stored: string, findings: Finding[]): Edit[] {
  const { pattern, isShortcode, unshown } = markup;
  // A post that was pulled from this blog has whatever markup this blog knows.
  if (stored.trim() !== "" || (isShortcode && revision.dialect.runsShortcodes)) return [];
  if (revision.markdown.search(pattern) < 0) return [];
  // Markup inside a private comment is not published anyway, and a private comment inside markup must not be.
  const { markdown, survey, origin } = withoutComments(revision.markdown, revision.dialect).revision;
  return matchesOf(pattern, markdown).flatMap((match) => {
    const { 0: typed, index } = match;
    if (covers(survey.code(), index)) return [];
    if (unshown)
      findings.push({ kind: "leftOut", subject: unshown, line: revision.lineAt(origin.offsetOf(index)) });
    const html = markup.portable(match);
    if (html === undefined) return [];
    const end = origin.offsetOf(index + typed.length - 1) + 1;
    return { start: origin.offsetOf(index), end, text: html === "" ? LEFT_OUT : onOneLine(html) };
  });
}

/** So that markdown leaves it alone, and takes none of its words for a comment or a template tag. */
export function onOneLine(html: string): string {
  return html.trim().replace(/\n|%(?=%)|\{(?=[{%#])/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function commentRemovals(
  revision: Revision,
  { pattern }: DataComments,
  stored: string,
  findings: Finding[],
): Edit[] {
  const { markdown, dialect } = revision;
  // Only once the comments are gone is it certain what is code: one may hold half a fence.
  const { survey, origin } = withoutComments(markdown, dialect).revision;
  const samples = survey.code().map(({ start, end }) => ({
    start: origin.offsetOf(start),
    end: origin.offsetOf(end - 1) + 1,
  }));
  return matchesOf(pattern, markdown).flatMap(({ 0: comment, 1: json, index }) => {
    if (json === undefined || covers(samples, index) || stored.includes(comment)) return [];
    const clean = withoutTypedComments(json, stored, dialect);
    findings.push(...clean.findings.map((finding) => ({ ...finding, line: revision.lineAt(index) })));
    const start = index + comment.indexOf(json);
    return clean.json === json ? [] : { start, end: start + json.length, text: clean.json };
  });
}

function foreignBlockRemovals(
  revision: Revision,
  { pattern, elsewhere }: DataComments,
  stored: string,
  findings: Finding[],
): Edit[] {
  // A block inside a private comment is not published anyway.
  const { markdown, survey, origin } = withoutComments(revision.markdown, revision.dialect).revision;
  return matchesOf(pattern, markdown).flatMap(({ 0: comment, 1: json = "{}", index }) => {
    const block = covers(survey.code(), index) ? undefined : elsewhere(comment, parseJson(json));
    if (!block || (!block.isRestricted && stored.includes(comment))) return [];
    const start = origin.offsetOf(index);
    const kind = block.isRestricted ? "restrictedBlock" : "foreignBlock";
    findings.push({ kind, subject: block.name, line: revision.lineAt(start) });
    return { start, end: origin.offsetOf(index + comment.length - 1) + 1, text: LEFT_OUT };
  });
}
