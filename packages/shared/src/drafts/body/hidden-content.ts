import type { Revision } from "../markdown/revision.ts";
import { covers, matchesOf, type Span } from "../markdown/spans.ts";
import { TagArguments } from "../markdown/syntax/tag-arguments.ts";
import { excerpt, type Report } from "./findings.ts";

/** The attributes of a div, a span or a code block, or a div's bare class. */
const ATTRIBUTES = /\{([^{}\n]{1,1000})\}|:::[ \t]{0,9}(content-hidden)\b/g;
const CONDITIONAL = /(?:^|\s)\.?content-(hidden|visible)(?:\s|$)/;
const WEB_FORMAT = /^html[45]?(?::js)?$/;
const PRINT_FORMAT = /^(?:pdf|latex|beamer|typst|docx|odt|pptx|epub)$/;

/** Whether the conditions hold for a web page. Undefined if that depends on the project's profile or settings. */
function holdsOnWeb(attributes: string): boolean | undefined {
  const args = new TagArguments(attributes);
  const results: boolean[] = [];
  for (const key of ["when-format", "unless-format"]) {
    const isWeb = args.takeMatching(key, WEB_FORMAT) !== undefined;
    if (isWeb || args.takeMatching(key, PRINT_FORMAT)) results.push(isWeb === (key === "when-format"));
  }
  if (args.unused().some((typed) => /^(?:when|unless)-/.test(typed))) return undefined;
  return results.every(Boolean);
}

/** Code, but for a fence's first line, which holds its attributes. */
function samplesIn({ markdown, survey }: Revision): Span[] {
  const fences = new Set(survey.placed("fence").map(({ start }) => start));
  return survey
    .verbatim()
    .map(({ start, end }) => ({ start: fences.has(start) ? markdown.indexOf("\n", start) : start, end }));
}

/** What Quarto would or might keep off the web page blocks the post, since no blog would hide it. */
export function reportHiddenContent(revision: Revision, report: Report): void {
  if (!/content-(?:hidden|visible)/.test(revision.markdown)) return;
  const samples = samplesIn(revision);
  for (const { 0: typed, 1: braced, 2: bare, index } of matchesOf(ATTRIBUTES, revision.markdown)) {
    const attributes = braced ?? bare ?? "";
    const kind = CONDITIONAL.exec(attributes)?.[1];
    if (!kind || covers(samples, index)) continue;
    const isShown = holdsOnWeb(attributes) === (kind === "visible");
    if (!isShown) report("restrictedBlock", excerpt(typed), index);
  }
}
