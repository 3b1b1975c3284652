import { groupBy } from "es-toolkit";
import { oneLine } from "../../text/words.ts";

/** In the order in which they are shown. */
const NOTICES = {
  foreignBlock: "Blocks that only another kind of blog can show, left out",
  removed: "Removed for safety",
  escaped: "Shown as text, not as HTML",
  comment: "Taken for private comments, and left out",
  leftOut: "Not shown to readers",
  siteFile: "Not in the drafts folder, so the site must already serve",
  unlinked: "Links to notes or files that have no public address, shown as their text",
  embeddedNote: "Embedded notes, whose text is not copied",
  unresolved: "Links that may lead nowhere, left as typed",
  raw: "Readers will see this syntax as typed",
  cutTable:
    "A marker ends a table, so the rows below it show as typed; repeat the table's head there, or move the marker",
  formula: "Formulas that cannot be read, shown as typed",
  shortcode: "Shortcodes that the site will run",
  unknownTag: "Components or other tags that are not HTML, of which only the content is shown",
  extension: "The blog stores only markdown, so these show as typed unless the site's renderer knows them",
  simplified: "The site takes no HTML, so it gets only the words, links and images of",
  refusedAddress: "Addresses that the site's build may refuse, shown as text",
  endsSummary: "The site takes this for the end of the summary even in code, so the summary ends above",
  renderedAnew: "Rendered anew, and so perhaps not as the site's own renderer would",
  reminder: "Leftover reminders",
} as const;

const BLOCKERS = {
  restrictedBlock: "Blocks that are not for every reader, which this blog cannot hide; delete them",
  noMedia: "Local images would break: set `media` (folder and url) in draftwire.json, or use web addresses",
  missingFile: "No such image file inside the drafts folder; move it there or fix the path",
  ambiguous: "Several files have this name; write the one you mean with its folder",
  badFile: "Files that cannot be published",
  unclosed: "A comment is never closed, so all that follows would be left out; close it",
  ambiguousComment:
    "A %% in a sentence has its partner in another paragraph, so all between may be a comment or text; put each %% in backticks if it is text, or start a line with the comment",
  mistypedComment:
    "A comment opens with the wrong dashes, so readers would see it; retype its marks as <!-- and -->, or put it in backticks to show it",
  strayHeader:
    "Header keys in the text hide nothing, and readers would see them; move them into the header at the top, or put them in a code block to show them",
  tangled: "The body cannot be rendered safely",
  privateFile:
    "Private files are never copied; move the file if anyone may see it, or take it out of the draft",
} as const;

const HEADINGS: Readonly<Record<FindingKind, string>> = { ...NOTICES, ...BLOCKERS };

export type FindingKind = keyof typeof NOTICES | keyof typeof BLOCKERS;

/** Something that a person should know about a draft's body before it is published. */
export interface Finding {
  readonly kind: FindingKind;
  readonly subject: string;
  /** In the draft's file. */
  readonly line?: number | "cover";
  /** Of a removal that takes several lines. */
  readonly lastLine?: number;
}

/** Records a finding at an offset of the markdown being read. */
export type Report = (kind: FindingKind, subject: string, offset: number) => void;

const MAX_SUBJECT_LENGTH = 60;
/** Shared by the lines of a list, since a publish result has to stay short. `check_drafts` names them all. */
const MAX_SUBJECTS = 4;
const MAX_LINES = 5;
/** These have short names, and matter most. */
const OWN_ROOM: Partial<Record<FindingKind, number>> = {
  removed: 6,
  comment: 6,
  leftOut: 6,
  raw: 12,
  extension: 10,
  unknownTag: 8,
};

/** These say that the post lacks some of what was typed. */
const OMISSIONS: readonly FindingKind[] = [
  "foreignBlock",
  "removed",
  "comment",
  "leftOut",
  "embeddedNote",
  "simplified",
];

export function isOmission({ kind }: Pick<Finding, "kind">): boolean {
  return OMISSIONS.includes(kind);
}

export function isBlocker({ kind }: Pick<Finding, "kind">): boolean {
  return kind in BLOCKERS;
}

function placeOf({ line, lastLine }: Finding): string | undefined {
  if (typeof line !== "number") return line;
  return lastLine === undefined ? `line ${line}` : `lines ${line}-${lastLine}`;
}

export function sentenceOf(finding: Finding): string {
  const { kind, subject, lastLine } = finding;
  const range = lastLine === undefined ? "" : ` (${placeOf(finding)})`;
  return `${HEADINGS[kind]}: ${oneLine(subject, MAX_SUBJECT_LENGTH * 3)}${range}.`;
}

/** The findings of one kind, in the order of their lines. */
export interface FindingGroup {
  readonly kind: FindingKind;
  readonly findings: readonly Finding[];
  /** How many subjects a short list names. */
  readonly room: number;
}

/** In the order in which they are shown. */
export function byKind(findings: readonly Finding[]): FindingGroup[] {
  if (findings.length === 0) return [];
  const all: Partial<Record<string, Finding[]>> = groupBy(findings, ({ kind }) => kind);
  const share = Math.max(1, Math.floor(MAX_SUBJECTS / Object.keys(all).length));
  return Object.keys(HEADINGS).flatMap((name) => {
    const own = all[name]?.toSorted((a, b) => (Number(a.line) || 0) - (Number(b.line) || 0)) ?? [];
    const kind = own[0]?.kind;
    return kind ? { kind, findings: own, room: OWN_ROOM[kind] ?? share } : [];
  });
}

/** One line that names at most `room` subjects. */
export function summaryOf({ kind, findings, room }: FindingGroup): string {
  const subjects = Object.values(groupBy(findings, ({ subject }) => `:${subject}`));
  const rest = subjects.length > room ? ` and ${subjects.length - room} more` : "";
  return `${HEADINGS[kind]}: ${subjects.slice(0, room).map(described).join(", ")}${rest}.`;
}

function described(same: readonly Finding[]): string {
  const places = [...new Set(same.flatMap((finding) => placeOf(finding) ?? []))];
  const shown = places.slice(0, MAX_LINES);
  const rest = places.length > MAX_LINES ? ` and ${places.length - MAX_LINES} more` : "";
  const where = shown.length > 0 ? ` (${shown.join(", ")}${rest})` : "";
  return oneLine(same[0]?.subject ?? "", MAX_SUBJECT_LENGTH * 3) + where;
}

/** Someone's text, cut to what identifies it in a notice. */
export function excerpt(text: string): string {
  return oneLine(text, MAX_SUBJECT_LENGTH);
}
