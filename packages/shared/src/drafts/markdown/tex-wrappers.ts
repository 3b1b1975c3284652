import type { Revision } from "./revision.ts";
import { covers, matchesOf, merged, type Span } from "./spans.ts";

const NAME = "(?:katex|math|mathjax|latex|tex|tikz|equation)";
/** Each has two groups: what makes it a closing mark, and its name. */
const MARKS: readonly string[] = [
  String.raw`\{\{[<%] *(/?) *(${NAME})\b[^{}]{0,200}?[>%]\}\}`,
  String.raw`\{%-? *(end|)(${NAME}(?:mm)?)\b[^{}]{0,200}?%\}`,
  String.raw`\\(?:begin|(end))\{(\w{1,40}\*?)\}`,
];
const BEGINS_BLOCK = /(?:^|[\n>}])[ \t]*$/;
const LONE_DOLLARS = /(?<=(?:^|>)[ \t]{0,40})\$\$(?=[ \t]*$)|(?<=^[ \t]{0,40})\$\$(?=[ \t]*<\/)/gm;

/** A mark that a sentence only mentions may find its partner paragraphs later. */
function isWrapped(markdown: string, opener: Span, end: number): boolean {
  if (BEGINS_BLOCK.test(markdown.slice(Math.max(0, opener.start - 60), opener.start))) return true;
  return end - opener.end < 5000 && !/\n[ \t]*\n/.test(markdown.slice(opener.end, end));
}

function between(marks: RegExp, { markdown, survey }: Revision): Span[] {
  const open = new Map<string, Span[]>();
  const spans: Span[] = [];
  for (const { 0: typed, 1: closes, 2: name = "", index } of matchesOf(marks, markdown)) {
    const openers = open.get(name) ?? [];
    open.set(name, openers);
    if (!closes) {
      if (!covers(survey.verbatim(), index)) openers.push({ start: index, end: index + typed.length });
      continue;
    }
    const opener = openers.pop();
    if (opener && isWrapped(markdown, opener, index)) spans.push({ start: opener.end, end: index });
  }
  return spans;
}

/** In HTML, a blank line or a `<` keeps the parser from pairing the two marks. */
function betweenDollarsInHtml({ markdown, survey }: Revision): Span[] {
  const spans: Span[] = [];
  let start: number | undefined;
  for (const { index } of matchesOf(LONE_DOLLARS, markdown)) {
    if (covers(survey.verbatim(), index)) continue;
    if (start !== undefined) {
      spans.push({ start, end: index });
      start = undefined;
    } else if (covers(survey.html(), index)) start = index + "$$".length;
  }
  return spans;
}

/** TeX that is not typeset here: in a generator's tag for formulas, in any environment, or broken up by HTML. */
export function wrappedTexIn(revision: Revision): Span[] {
  if (!revision.markdown.includes("%")) return [];
  const wrapped = MARKS.flatMap((source) => between(new RegExp(source, "g"), revision));
  const parsed = revision.survey.placed("math");
  const inHtml = betweenDollarsInHtml(revision).filter(({ start }) => !covers(parsed, start - 1));
  return merged([...wrapped, ...inHtml]);
}
