import { uniqBy } from "es-toolkit";
import { lineCounter, withLineFeeds } from "../../text/lines.ts";
import type { Draft } from "../draft.ts";
import { type Mention, mentionsIn, uncopiedFilesIn } from "../links/mentions.ts";
import { type Uncommented, uncommented, withoutComments } from "../markdown/comments.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { Revision } from "../markdown/revision.ts";
import { covers, matchesOf, merged, type Span } from "../markdown/spans.ts";
import { reportCutTables } from "./cut-tables.ts";
import { expansions } from "./expansions.ts";
import { excerpt, type Finding, type Report } from "./findings.ts";
import { reportHiddenChunks } from "./hidden-chunks.ts";
import { reportHiddenContent } from "./hidden-content.ts";
import { writtenOutProps } from "./jsx-props.ts";
import { breaksAfterHtml } from "./kramdown.ts";
import { reportLeftOut } from "./left-out.ts";
import { reportMistypedComments } from "./mistyped-comments.ts";
import { reportRawSyntax } from "./raw-syntax.ts";
import { reportStrayHeaders } from "./stray-headers.ts";

/** All that a draft's own text says about what would be published. The plan and `check_drafts` both start from it. */
export interface Body {
  readonly typed: Revision;
  /** Without comments. */
  readonly revision: Revision;
  /** Where the comments, and the definitions that nothing uses, stand in the typed text. */
  readonly hidden: readonly Span[];
  readonly mentions: readonly Mention[];
  readonly findings: readonly Finding[];
}

type Text = Pick<Draft, "text" | "body" | "bodyLine" | "header">;

/** A "TODO app" is a subject, and `docs/TODO` or `TODO.md` a name. */
const REMINDER =
  /\b(?<!\w\/)(TODO\b(?![ -](?:[Aa]pp(?:lication)?|[Ll]ist)s?\b|\.\w)|FIXME\b|TKTK\b|[Tt]odo(?=:)).*/g;
const REMINDER_HINTS = ["TODO", "FIXME", "TKTK", "odo:"];

export function reporter(revision: Revision, findings: Finding[]): Report {
  return (kind, subject, offset) => findings.push({ kind, subject, line: revision.lineAt(offset) });
}

/** What was taken out with the comments. A definition that stays in the markdown is found by each pass. */
function removalFindings(passes: readonly Uncommented[]): Finding[] {
  const findings: Finding[] = [];
  for (const { doubtful, unclosed } of passes) {
    for (const { subject, isAmbiguous, line, lastLine } of doubtful) {
      const kind = isAmbiguous ? "ambiguousComment" : "comment";
      findings.push(lastLine > line ? { kind, subject, line, lastLine } : { kind, subject, line });
    }
    if (unclosed !== undefined)
      findings.push({ kind: "unclosed", subject: "its opening mark", line: unclosed });
  }
  const unused = passes.flatMap((pass) => pass.unused);
  for (const { text, line } of uniqBy(unused, (each) => each.line))
    findings.push({ kind: "leftOut", subject: excerpt(`unused ${text}`), line });
  return findings;
}

export function readBody(draft: Text, dialect: Dialect): Body {
  const first = withoutComments(draft.body, dialect, draft.bodyLine);
  const { typed } = first;
  const findings: Finding[] = [];
  const expanded = first.revision.edited([
    ...expansions(first.revision, draft.header, reporter(first.revision, findings)),
    ...writtenOutProps(first.revision, reporter(first.revision, findings)),
    ...breaksAfterHtml(first.revision),
  ]);
  // A value from the header, or a formula in a caption, may bring a comment of its own.
  const second = expanded === first.revision ? undefined : uncommented(expanded);
  const revision = second?.revision ?? expanded;
  for (const finding of removalFindings(second ? [first, second] : [first])) findings.push(finding);
  const hidden = merged([...first.hidden, ...(second?.hidden ?? [])]);
  const { failure } = revision.parsed;
  if (failure)
    return {
      typed,
      revision: Revision.of(""),
      hidden,
      mentions: [],
      findings: [{ kind: "tangled", subject: failure }],
    };
  const report = reporter(revision, findings);
  reportRawSyntax(revision, report);
  reportLeftOut(revision, report);
  reportCutTables(revision, report);
  reportHiddenContent(revision, report);
  reportStrayHeaders(revision, report);
  reportMistypedComments(revision, report);
  reportHiddenChunks(revision, draft.header, report);
  const mentions = mentionsIn(revision);
  for (const { embeddedNote, unused, start } of mentions) {
    if (embeddedNote) report("embeddedNote", excerpt(embeddedNote), start);
    if (unused) report("leftOut", excerpt(unused), start);
  }
  for (const { address, start } of uncopiedFilesIn(revision)) report("unresolved", excerpt(address), start);
  return { typed, revision, hidden, mentions, findings: [...findings, ...reminders(draft, typed, hidden)] };
}

/** One in the header or in a comment counts, as it may mark work undone. Its words there are private. */
function reminders({ text, bodyLine }: Text, typed: Revision, hidden: readonly Span[]): Finding[] {
  if (!REMINDER_HINTS.some((hint) => text.includes(hint))) return [];
  const above = withLineFeeds(text)
    .split("\n", bodyLine - 1)
    .join("\n");
  const lineInHeader = lineCounter(above);
  const inHeader = matchesOf(REMINDER, above).map(({ 1: word = "", index }): Finding => {
    return { kind: "reminder", subject: word, line: lineInHeader(index) };
  });
  const inBody = matchesOf(REMINDER, typed.markdown)
    .filter(({ index }) => !covers(typed.survey.verbatim(), index))
    .map(({ 0: rest, 1: word = "", index }): Finding => {
      const comment = hidden.find(({ end }) => end > index);
      const shown = comment ? rest.slice(0, Math.max(0, comment.start - index)) : rest;
      return { kind: "reminder", subject: excerpt(shown || word), line: typed.lineAt(index) };
    });
  return [...inHeader, ...inBody];
}
