import { matchAt, matchesOf, type Span } from "./spans.ts";

/** A `%`, and what may hold one that is no comment: an address, Liquid's `raw`, and an escape such as `\%`. */
const SIGN_OR_ESCAPE = /\\(?:url|href)\{[^{}\n]{0,2000}\}|\{%-? *(?:end)?raw *-?%\}|\\.|%/gs;
const REST_OF_LINE = /.*/y;
/** The digit of `50%`, or of `50\\%`, which is how writers get `\%` past their generator's markdown. */
const AFTER_NUMBER = /(?<=\d(?:\\\\)?)%/y;
/** `\text{in %}`, `(%)`, and a `%` that ends its line: there is nothing that it could be meant to hide. */
const HIDES_NOTHING = /%(?:[)}]|[ \t]*(?:\n|$))/y;
/** As in `\text{50% of all}`, where a comment would take the closing brace. */
const ENDS_IN_GROUP = /%[^{}\n%]{0,200}\}/y;
const NEXT_TERM = /%[^\n%]{0,200}/y;
const COMMAND = /\\(?:text\w*|math\w+|operatorname)\{[^{}]*\}|\\[a-zA-Z]+/g;
const WORD = /\p{L}{3}|[^\P{L}\p{sc=Latin}\p{sc=Greek}]/u;

/** TeX would take the `%` of `50%` for a comment too, but no writer means it so, unless a remark follows. */
function isPercentSign(tex: string, at: number): boolean {
  if (matchAt(HIDES_NOTHING, tex, at)) return true;
  if (!matchAt(AFTER_NUMBER, tex, at)) return false;
  if (matchAt(ENDS_IN_GROUP, tex, at)) return true;
  const following = matchAt(NEXT_TERM, tex, at)?.[0] ?? "";
  return !WORD.test(following.replace(COMMAND, " "));
}

/** Each runs from the spaces before its `%` to the end of its line. */
export function commentsInTex(tex: string): Span[] {
  const comments: Span[] = [];
  for (const { 0: mark, index } of matchesOf(SIGN_OR_ESCAPE, tex)) {
    const isInComment = index < (comments.at(-1)?.end ?? 0);
    if (mark !== "%" || isInComment || isPercentSign(tex, index)) continue;
    let start = index;
    while (tex[start - 1] === " " || tex[start - 1] === "\t") start--;
    comments.push({ start, end: index + (matchAt(REST_OF_LINE, tex, index)?.[0].length ?? 0) });
  }
  return comments;
}

/** Spells each percent sign `\%`, so that no typesetter drops what follows. For TeX whose comments are gone. */
export function withPercentSigns(tex: string): string {
  return tex.replace(SIGN_OR_ESCAPE, (mark: string, at: number) => {
    // At a line's end, TeX's writers use it to join two lines.
    const joinsLines = tex[at + 1] === "\n" && !/\d/.test(tex.charAt(at - 1));
    return mark === "%" && !joinsLines ? "\\%" : mark;
  });
}
