import type { Token } from "markdown-it";
import { lineStartOf } from "../../text/lines.ts";
import { codeCommentsIn, isUnclosed, mayHaveCodeComments } from "./code-comments.ts";
import type { Dialect } from "./dialect.ts";
import { type Doubt, doubtAbout, startsLine } from "./doubts.ts";
import { MarkContext } from "./mark-context.ts";
import { type Edit, Revision } from "./revision.ts";
import { covers, lastAtOrBefore, matchAt, merged, type Span } from "./spans.ts";
import { breaksAboveFences } from "./summary-fences.ts";
import { located } from "./survey.ts";
import { joinedTags } from "./tag-layout.ts";
import { commentsInTex } from "./tex-comments.ts";
import { wrappedTexIn } from "./tex-wrappers.ts";
import { type UnusedDefinition, unusedDefinitionsIn } from "./unused-definitions.ts";

/** Each dialect's opening and closing mark. */
const MARKS: readonly (readonly [opener: RegExp, closer: RegExp])[] = [
  [/%%/, /%%/g],
  [/<!--/, /--!?>|(?<=<!--)-?>/g],
  [/\{\{-? ?\/\*/, /\*\/ ?-?\}\}/g],
  [/\{\s{0,9}\/\*/, /\*\/\s*\}/g],
  [/\{%-? *comment\b/, /\{%-? *endcomment *-?%\}/g],
  [/\{%-?\s{0,20}#/, /%\}/g],
  [/\{\{[<%] *comment *[>%]\}\}/, /\{\{[<%] *\/ *comment *[>%]\}\}/g],
  [/\{::comment\}/, /\{:\/(?:comment)?\}/g],
  [/\{#-?(?=\s|[^{}\n]*#\})/, /#\}/g],
  [/\{>>/, /<<\}/g],
  [
    /\[(?<=(?:^|\n)[ \t>]{0,20}\[)(?:\/\/|comment)\]: *(?:#|<>|\/\/)(?: *\((?:.|\n(?!\n)){0,5000}?\)(?= *(?:\n|$)))?/,
    /(?=\n|$)/g,
  ],
];
const OPENER = new RegExp(MARKS.map(([opener]) => `(${opener.source})`).join("|"), "g");
/** Sites act on these: the fold, a page break, Ghost's paywall and cards, WordPress's blocks. An empty one parts two lists. */
export const MARKER: RegExp =
  /^<!-- *(?:more|truncate|nextpage|noteaser|members-only|kg-card-(?:begin|end): \w+|kg-card \{[^<>]*\}|\/?wp:[a-z][\w/-]*(?: \{[^<>]*\})? ?\/?)? *-->$|^\{\/\* ?(?:more|truncate) ?\*\/\}$/i;
const DIAGRAM_COMMENT = /(?<=[\s>;])%%(?!\{).*/y;
const MAX_ROUNDS = 20;
/** What ends a formula: `$`, `$$`, `` `$ ``, `\)`, `\]`, `\end{align}` or a fence. */
const FORMULA_END = /(?:`?\$\$?|\\\\?[)\]]|\\end\{\w+\*?\}|[`~]{3,20})$/;
const MAX_INFO_LENGTH = 1000;
const LABEL = /\[([^[\]]+)\]/g;

/** Some text, and its line in the draft's file. */
export interface Excerpt {
  readonly text: string;
  readonly line: number;
}

/** A removal that the writer may not have meant, and its lines in the draft's file. */
export interface DoubtfulRemoval extends Doubt {
  readonly line: number;
  readonly lastLine: number;
}

export interface Uncommented {
  readonly typed: Revision;
  readonly revision: Revision;
  /** Where all that was taken out stood in the text as it was typed. */
  readonly hidden: readonly Span[];
  readonly doubtful: readonly DoubtfulRemoval[];
  /** The footnotes and link definitions that nothing uses, apart from those that belong to a comment. */
  readonly unused: readonly Excerpt[];
  /** The line of a comment that has no end. All that follows it is left out. */
  readonly unclosed: number | undefined;
}

export interface Comment extends Span {
  readonly isClosed: boolean;
}

export function mayHaveComments(markdown: string): boolean {
  return markdown.search(OPENER) >= 0 || mayHaveCodeComments(markdown);
}

/** What Liquid is told to leave alone. */
export function rawSpans({ survey }: Revision): Span[] {
  const marks = survey.placed("template").filter(({ token }) => token.meta?.html === "");
  return marks.flatMap(({ token, start }, index) =>
    token.content.includes("endraw") ? { start: marks[index - 1]?.end ?? start, end: start } : [],
  );
}

/** Whether a comment lies wholly in the options of a code block, which are not part of the sample. */
function isInFenceInfo({ markdown, survey }: Revision, start: number, closer: RegExp, mark: string): boolean {
  const code = survey.code();
  const fence = code[lastAtOrBefore(code, start, (each) => each.start)];
  if (fence?.token.type !== "fence" || start >= fence.end) return false;
  const { markup } = fence.token;
  const firstLine = markdown.slice(fence.start, fence.start + MAX_INFO_LENGTH).split("\n", 1)[0] ?? "";
  const info = markup.startsWith("{")
    ? firstLine.slice(0, firstLine.indexOf(markup) + markup.length)
    : firstLine;
  return matchAt(closer, info, start - fence.start + mark.length) !== null;
}

/** Mermaid's comment runs to its line's end. `%%{…}%%` is a setting, and `100%%` a label. */
function commentInDiagram(markdown: string, start: number, diagram: Span): Comment | undefined {
  const line = matchAt(DIAGRAM_COMMENT, markdown, start)?.[0];
  if (line === undefined) return undefined;
  return { start, end: Math.min(start + line.length, diagram.end), isClosed: true };
}

/** Whether a mark opens a comment even if nothing closes it. */
function isSureOpener({ markdown, dialect }: Revision, start: number, mark: string): boolean {
  const isCertain = mark === "%%" ? dialect.isVault === true : /comment/.test(mark);
  return isCertain || (startsLine(markdown, start) && /^(?:%%|<!--|\{\s*\/\*)/.test(mark));
}

/** Stops after a comment that ends inside code, since what follows it was parsed amiss. */
function markedComments(revision: Revision, inCode: readonly Span[]): Comment[] {
  const { markdown, survey, dialect } = revision;
  const [formulas, raw] = [survey.placed("math"), rawSpans(revision)];
  const context = new MarkContext(revision);
  const comments: Comment[] = [];
  const endless = new Set<RegExp>();
  for (let match = matchAt(OPENER, markdown, 0); match; match = OPENER.exec(markdown)) {
    const { 0: mark, index: start } = match;
    const closer = MARKS[match.indexOf(mark, 1) - 1]?.[1];
    // The brace of `{ /* why */ a: 1 }` belongs to the code, and a mark inside its comment opens nothing.
    if (!closer || covers(inCode, start + mark.length - 1)) continue;
    const mayBeMermaid = mark === "%%" && !dialect.isVault && !context.isCode(start, mark);
    const diagram = mayBeMermaid ? context.diagramAt(start) : undefined;
    if (diagram) {
      const comment = commentInDiagram(markdown, start, diagram);
      if (comment) {
        comments.push(comment);
        OPENER.lastIndex = comment.end;
      }
      continue;
    }
    const isSample = context.isSample(start, mark);
    if (isSample && !isInFenceInfo(revision, start, closer, mark)) continue;
    if (mark.startsWith("{") && covers(raw, start)) continue;
    const closing = endless.has(closer) ? null : matchAt(closer, markdown, start + mark.length);
    if (!closing) endless.add(closer);
    const end = closing ? closing.index + closing[0].length : markdown.length;
    const formula =
      covers(formulas, start) && formulas[lastAtOrBefore(formulas, start, (each) => each.start)];
    const isTex = formula && (mark.startsWith("{#") || end > formula.end);
    if (isTex) continue;
    if (!isSureOpener(revision, start, mark)) {
      // In a sentence, `10%% or 20%%`, `\<!--` and a `%%` with no partner outside code are text. A stray backtick is no code.
      const hasPartnerInCode =
        mark === "%%" &&
        !isSample &&
        (context.isSample(end - 1, mark) || context.diagramAt(end - 1) !== undefined) &&
        !/^[^`]*`[^`\n]* %%$/.test(markdown.slice(start, end));
      const isEscaped = markdown[start - 1] === "\\";
      if (!closing || hasPartnerInCode || isEscaped) continue;
      const arePercentages = /^\d%%[\s.,)][\s\S]*\d%%$/.test(markdown.slice(start - 1, end));
      if (arePercentages) {
        OPENER.lastIndex = end;
        continue;
      }
    }
    OPENER.lastIndex = end;
    if (MARKER.test(markdown.slice(start, end))) continue;
    comments.push({ start, end, isClosed: closing !== null });
    const endsInCode = !isSample && context.isCode(end - 1, mark);
    if (endsInCode) break;
  }
  return comments;
}

/** The comments of every dialect, in order. More may come to light once these are out. */
export function commentsIn(revision: Revision): Comment[] {
  if (!mayHaveComments(revision.markdown)) return [];
  const inCode = codeCommentsIn(revision, rawSpans(revision));
  const marked = markedComments(revision, inCode);
  const others = inCode
    .filter(({ start }) => !covers(marked, start))
    .map((span) => ({ ...span, isClosed: !isUnclosed(span, revision.markdown) }));
  return [...marked, ...others].sort((a, b) => a.start - b.start);
}

/** Takes a span out, with its lines if it has them to itself. */
export function removal(markdown: string, { start, end }: Span): Edit {
  const rest = matchAt(/[ \t]*(\n|$)?/y, markdown, end);
  const after = end + (rest?.[0].length ?? 0);
  const endsLine = rest?.[1] !== undefined;
  const before = markdown.slice(Math.max(0, start - 60), start);
  if (!startsLine(markdown, start)) {
    // Two spaces left at a line's end would break it.
    const spaces = endsLine ? before.length - before.replace(/[ \t]+$/, "").length : 0;
    return { start: start - spaces, end: before.endsWith(" ") && !endsLine ? after : end, text: "" };
  }
  if (!endsLine) return { start, end: after, text: "" };
  // An HTML comment on a line of its own ends the paragraph above it.
  const isBreak =
    /[^\n]\n$/.test(before) &&
    markdown.startsWith("<!--", start) &&
    /^(?:\p{L}|---|===)/u.test(markdown.slice(after, after + 3));
  return { start: lineStartOf(markdown, start), end: after, text: isBreak ? "\n" : "" };
}

/** The formulas that have a `%`, also those in an image's description. */
function formulasWithPercent({ survey }: Revision): Span[] {
  const hasPercent = ({ type, content }: Token): boolean => type === "math" && content.includes("%");
  const spans: Span[] = survey.sited("math").some(({ token }) => hasPercent(token))
    ? survey.placed("math")
    : [];
  for (const { token, locate } of survey.sited("image")) {
    for (const { map } of token.children?.filter(hasPercent) ?? []) {
      if (map) spans.push(located({ start: map[0], end: map[1] }, locate));
    }
  }
  return spans;
}

function texComments(revision: Revision): Comment[] {
  const { markdown } = revision;
  const formulas = formulasWithPercent(revision).map(({ start, end }) => ({
    start,
    end: start + markdown.slice(start, end).trimEnd().replace(FORMULA_END, "").length,
  }));
  const comments = [...formulas, ...wrappedTexIn(revision)].flatMap(({ start, end }) =>
    commentsInTex(markdown.slice(start, end)).map((span) => ({
      start: start + span.start,
      end: start + span.end,
    })),
  );
  return merged(comments).map((span) => ({ ...span, isClosed: true }));
}

/** What the rounds of removal have found so far. */
class Removals {
  readonly hidden: Span[] = [];
  readonly doubtful: DoubtfulRemoval[] = [];
  unclosed: number | undefined;
  /** By where each stood in the draft, since one that stays is met in every round. */
  readonly unused: Map<number, Excerpt> = new Map();
  /** The labels that comments refer to, in upper case. Their definitions are private too. */
  private readonly privateLabels: Set<string> = new Set();

  addComments(revision: Revision, comments: readonly Comment[]): void {
    const context = new MarkContext(revision);
    for (const comment of comments) {
      const { start, end, isClosed } = comment;
      const line = revision.lineAt(start);
      this.addLabelsIn(revision.markdown.slice(start, end));
      if (!isClosed) this.unclosed = line;
      const doubt = isClosed ? doubtAbout(revision, context, comment) : undefined;
      if (doubt) this.doubtful.push({ ...doubt, line, lastLine: revision.lineAt(end - 1) });
    }
  }

  /** Gives true if it has to leave the stored markdown. A web address is harmless there. */
  addDefinition(revision: Revision, { start, end, label, kind }: UnusedDefinition): boolean {
    const text = revision.markdown.slice(start, end);
    if (kind === "remark" || this.privateLabels.has(label)) {
      this.addLabelsIn(text);
      return true;
    }
    if (kind === "repeated") return false;
    // Only the label, since an unused footnote may be a note to self.
    const named = text.slice(0, text.indexOf("]:") + 1);
    this.unused.set(revision.origin.offsetOf(start), { text: named, line: revision.lineAt(start) });
    return kind !== "idle";
  }

  private addLabelsIn(text: string): void {
    for (const [, label = ""] of text.matchAll(LABEL)) this.privateLabels.add(label.toUpperCase());
  }
}

/** Parses markdown, takes out the comments of every dialect and what only they refer to, and joins broken tags. */
export function withoutComments(markdown: string, dialect: Dialect = {}, firstLine: number = 1): Uncommented {
  return uncommented(Revision.of(markdown, dialect, firstLine));
}

/** One misread fence may hide the next, so this takes several rounds. */
function withFencesSetApart(typed: Revision): Revision {
  let revision = typed;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const breaks = breaksAboveFences(revision);
    if (breaks.length === 0) break;
    revision = revision.edited(breaks);
  }
  return revision;
}

/** As `withoutComments`, for markdown that is parsed already. */
export function uncommented(typed: Revision): Uncommented {
  let revision = withFencesSetApart(typed);
  const removals = new Removals();
  for (let round = 0; ; round++) {
    const text = revision.markdown;
    const marked = commentsIn(revision);
    // What a tag holds is parsed amiss until its lines are joined, and may have comments too.
    const joins = marked.length === 0 && round < MAX_ROUNDS ? joinedTags(revision) : [];
    if (joins.length > 0) {
      revision = revision.edited(joins);
      continue;
    }
    const comments = marked.length > 0 ? marked : texComments(revision);
    // Nothing private may stay, however tangled the rest is.
    if (round >= MAX_ROUNDS && comments[0])
      comments.splice(0, comments.length, { ...comments[0], end: text.length, isClosed: false });
    removals.addComments(revision, comments);
    const spans =
      comments.length > 0 || round > 2 * MAX_ROUNDS || typed.dialect.isOutline
        ? comments
        : unusedDefinitionsIn(revision).filter((each) => removals.addDefinition(revision, each));
    if (spans.length === 0) {
      const { doubtful, unclosed, unused } = removals;
      return {
        typed,
        revision,
        hidden: merged(removals.hidden),
        doubtful,
        unclosed,
        unused: [...unused.values()],
      };
    }
    for (const span of spans) removals.hidden.push(located(span, revision.origin.offsetOf));
    const parting = partingComments(revision);
    const edits = merged(spans).map((span) =>
      parting.has(span.start) && text.startsWith("<!--", span.start)
        ? { ...span, text: "<!-- -->" }
        : removal(text, span),
    );
    revision = revision.edited(disjoint(edits));
  }
}

/** Where HTML stands between a list and a list or code, which would join without it. */
function partingComments({ parsed: { blocks }, survey }: Revision): Set<number> {
  const between = blocks.filter(
    ({ type }, index) =>
      type === "html_block" &&
      blocks[index - 1]?.type.endsWith("list_close") &&
      /list_open|code_block/.test(blocks[index + 1]?.type ?? ""),
  );
  return new Set(between.map(({ map }) => survey.locator().lines(map ?? [0, 0]).start));
}

/** Two removals may both claim the space between them. */
function disjoint(edits: readonly Edit[]): Edit[] {
  return edits.map((edit, index) => ({ ...edit, start: Math.max(edit.start, edits[index - 1]?.end ?? 0) }));
}
