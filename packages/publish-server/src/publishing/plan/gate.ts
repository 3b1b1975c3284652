// Drafts that ask for a gate, and would not get the one that they mean.
import type { Draft } from "@draftwire/shared/drafts/draft";
import { commentsIn } from "@draftwire/shared/drafts/markdown/comments";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers, type Span } from "@draftwire/shared/drafts/markdown/spans";
import { isMistyped } from "@draftwire/shared/text/nearest";
import { oneLine } from "@draftwire/shared/text/words";
import { uniqBy } from "es-toolkit";
import { GATE } from "../../blog/audience.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Article } from "../../render/article.ts";

const GATE_NAME =
  /(?:(?:paid|paying|premium)[\W_]{0,3})?(?:members?|subscribers?|paid|premium)[\W_]{0,3}(?:only|content|section)|pay[\W_]?wall(?!ed)|kg-gated/
    .source;
const AUDIENCE_NAME = /members|subscribers|paid|premium|gated/.source;
const SECRET_NAME = /private|confidential|restricted|secret/.source;
/** Alone these may be a remark or a style. Around some text, they ask to hide it. */
const UNSHOWN_NAME = `${SECRET_NAME}|hidden|draft`;
/** What Ghost's editor calls the gate. */
const CARD_NAME = "public preview";
/** The marks and words with which a comment of some dialect opens or closes. */
const FRAME = /(?:[\W_]|(?:end)?comment|begin|start|end){0,40}/.source;

/** Other tools' ways to hide content. No match holds an argument, such as a password. */
const GATE_TAGS: readonly string[] = [
  // A component.
  String.raw`<(?:${GATE_NAME}|SignedIn|Protect(?:ed)?)\b`,
  // An element that Substack, Memberstack or a theme acts on.
  String.raw`(?:class|role)=["'](?:paywall(?:-jump|ed)?|members-only)(?![\w-])|data-ms-content=`,
  // A shortcode or a container.
  String.raw`(?:\{\{[<%]|\{%-?|:::) {0,9}(?:\{\.)?(?:${GATE_NAME}|${AUDIENCE_NAME}|${UNSHOWN_NAME}|[\w-]{0,20}encrypt(?:or|ed)?|protect(?:ed|or)?)(?![\w.-])`,
  // A template's condition that asks who is reading, or that never holds.
  String.raw`(?:\{%-?|\{\{#) {0,9}if {1,9}(?:subscriber|@member|access|user\.is_authenticated|false)\b`,
  // A part that Jekyll leaves out of the real site.
  String.raw`\{%-? {0,9}(?:if {1,9}jekyll\.environment {0,9}(?:== {0,9}["'](?!production)|!= {0,9}["']production)|unless {1,9}jekyll\.environment {0,9}== {0,9}["']production)`,
  // An element of the writer's own, by its end: `<secret>` alone is often a placeholder.
  `</(?:${UNSHOWN_NAME})>`,
  // A callout.
  String.raw`\[!(?:private|secret|confidential)[\]|]`,
  // Dataview's inline field, which is no part of the header.
  String.raw`\b(?:publish|share):: {0,9}false\b|\bprivate:: {1,9}true\b`,
];
const GATE_TAG = new RegExp(GATE_TAGS.join("|"), "gi");

/** The end of a shortcode with which one of WordPress's plugins hides its content. Only WordPress may run it. */
const GATE_SHORTCODE = new RegExp(
  String.raw`\[/(?:${GATE_NAME}|${AUDIENCE_NAME}|${SECRET_NAME}|(?:groups_|pmpro_)?member(?:ship)?|(?:wcm_|pms-)?restrict|(?:um_|wpmem_)?logged_?in|(?:swpm_)?protected|ppwp|passster|mepr-[\w-]{1,20}|_{0,3}s2If|content_control|ihc-hide-content)\]`,
  "gi",
);

/** The second of two comments that are meant to hide what stands between them: `<!-- /private -->`. */
const SECRET_END = `(?:/|end[ :_-]?)(?:${UNSHOWN_NAME})|(?:${UNSHOWN_NAME})[ :_-]?end`;

/** A draft without this needs no parsing. */
const HINT = new RegExp(
  `${GATE_NAME}|(?:${AUDIENCE_NAME}|${CARD_NAME}|${SECRET_END}) *[-%*#{}<)]|${GATE_TAG.source}|${GATE_SHORTCODE.source}`,
  "i",
);
/** A comment that opens with a gate's name, names only an audience, or has swallowed a gate. */
const GATE_COMMENT = new RegExp(
  `^${FRAME}(?:${GATE_NAME}|(?:${AUDIENCE_NAME}|${CARD_NAME}|${SECRET_END})${FRAME}$)|${GATE.source}`,
  "i",
);
/** Another tool's tag, or a gate whose marks were mistyped, on a line of its own. */
const GATE_LINE = new RegExp(`^[ \\t]*(?:[<‹{[]|---)[^\\w\\n]{0,9}(?:${GATE_NAME})[^\\w\\n]{1,9}$`, "gim");

/** A comment of a few words, which may be a gate's name with a slip in it. */
const SHORT_COMMENT = /(?:<!--|%%|\{\/\*)([\p{L} _-]{6,24}?)(?:-->|%%|\*\/\})/gu;
/** Each with the number of slips that leave no doubt about it. */
const GATE_SPELLINGS = { membersonly: 2, subscribersonly: 2, paywall: 1 };

const FOOTNOTES = /<section class="footnotes">[\s\S]*<\/section>/;
const CONTENTS = /<nav class="toc">[\s\S]*?<\/nav>/g;

export function gateBlockers(
  draft: Draft,
  { html, isReused }: Pick<Article, "html" | "isReused">,
  runsShortcodes: boolean,
): Remark[] {
  const mayHaveGate = HINT.test(draft.body) || mistypedGatesIn(draft.body).length > 0;
  const typed = mayHaveGate ? Revision.of(draft.body, {}, draft.bodyLine) : undefined;
  const misspelt = typed ? misspeltGates(typed, runsShortcodes) : [];
  // A post's own body has passed once, and its blog may have done without a gate that opens it.
  if (misspelt.length > 0 || isReused) return misspelt;
  const gate = html.search(GATE);
  if (gate < 0) return typed && hasGate(typed) ? [{ code: "misplacedGate" }] : [];
  // Footnotes move to the end, and take a gate along.
  if (GATE.test(FOOTNOTES.exec(html)?.[0] ?? "")) return [{ code: "misplacedGate" }];
  return listsHeadingsOf(html.slice(0, gate), html.slice(gate)) ? [{ code: "contentsAboveGate" }] : [];
}

export function gateNotices(html: string): Remark[] {
  const [opening = "", ...gated] = html.split(GATE);
  if (gated.length === 0) return [];
  if (gated.join("").trim() === "") return [{ code: "nothingBehindGate" }];
  return opening.includes('class="footnote-ref"') ? [{ code: "footnotesBehindGate" }] : [];
}

/** One in code, or after a backslash, is text. */
function hasGate({ markdown, survey }: Revision): boolean {
  return [...markdown.matchAll(new RegExp(GATE, "gi"))].some(
    ({ index }) => markdown[index - 1] !== "\\" && !covers(survey.code(), index),
  );
}

function mistypedGatesIn(body: string): RegExpExecArray[] {
  return [...body.matchAll(SHORT_COMMENT)].filter(([, words = ""]) => {
    const letters = words.toLowerCase().replace(/[ _-]/g, "");
    return Object.entries(GATE_SPELLINGS).some(([name, slips]) => isMistyped(letters, name, slips));
  });
}

function misspeltGates(revision: Revision, runsShortcodes: boolean): Remark[] {
  const body = revision.markdown;
  const typedAt = ({ start, end }: Span): string => body.slice(start, end).trim();
  const comments = commentsIn(revision).filter((span) => GATE_COMMENT.test(typedAt(span)));
  const patterns = [GATE_LINE, GATE_TAG, ...(runsShortcodes ? [] : [GATE_SHORTCODE])];
  const matches = patterns.flatMap((pattern) => [...body.matchAll(pattern)]);
  const tags = [...matches, ...mistypedGatesIn(body)]
    .map(({ 0: typed, index }) => ({
      start: index,
      end: index + typed.length,
    }))
    .filter((span) => !GATE.test(typedAt(span)) && !covers(revision.survey.code(), span.end - 1));
  const found = [...comments, ...tags].map((span) => ({
    line: revision.lineAt(span.start),
    typed: typedAt(span),
  }));
  return uniqBy(found, ({ line }) => line).map(({ line, typed }) =>
    GATE.test(typed)
      ? { code: "gateInComment", line }
      : { code: "misspeltGate", line, typed: oneLine(typed, 60) },
  );
}

/** Whether a table of contents in the free part links to a heading in the gated one. */
function listsHeadingsOf(free: string, gated: string): boolean {
  const contents = (free.match(CONTENTS) ?? []).join("");
  const listed = new Set(Array.from(contents.matchAll(/href="#([^"]*)"/g), ([, id]) => id));
  return [...gated.matchAll(/<h\d[^>]*? id="([^"]*)"/g)].some(([, id]) => listed.has(id));
}
