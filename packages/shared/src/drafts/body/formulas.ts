import { escapeUTF8 as escapeHtml } from "entities/escape";
import type { Revision } from "../markdown/revision.ts";
import { withPercentSigns } from "../markdown/tex-comments.ts";
import { excerpt, type Report } from "./findings.ts";

/** `tex` is for a site that runs KaTeX or MathJax. */
export type MathFormat = "mathml" | "tex";

type Typeset = (tex: string, isDisplay: boolean) => string;

const DEFINES = /\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b/;
/** MathJax takes these, and writers rely on it. */
const MACROS = { "\\mbox": "\\text", "\\textup": "\\textrm", "\\textsc": "\\textrm", "\\emph": "\\textit" };
/** Temml leaves these to a stylesheet, which the site will not have. */
const STYLES: Readonly<Record<string, string>> = {
  "tml-left": "text-align:left;text-align:-webkit-left;",
  "tml-right": "text-align:right;text-align:-webkit-right;",
  "tml-overline": "padding-top:0.1em;border-top:0.065em solid;",
  "tml-underline": "padding-bottom:0.1em;border-bottom:0.065em solid;",
  "tml-display": "margin:0.8em 0;overflow:auto hidden;padding:0.2em 0;",
  "tml-fbox": "padding:3pt;border:1px solid;",
};

/** As Pandoc writes it, which KaTeX and MathJax both pick up. */
function asTex(tex: string, isDisplay: boolean): string {
  const [kind, open, close] = isDisplay ? ["display", "\\[", "\\]"] : ["inline", "\\(", "\\)"];
  return `<span class="math ${kind}">${open}${escapeHtml(withPercentSigns(tex))}${close}</span>`;
}

function styled(mathml: string): string {
  return mathml.replace(
    / class="(tml-[a-z]+)"(?: style="([^"]*)")?/g,
    (typed, name: string, own: string = "") => (STYLES[name] ? ` style="${STYLES[name]}${own}"` : typed),
  );
}

/** Gives each formula's HTML. The converter is loaded only for a draft that has one. */
export async function typesetter({ survey }: Revision, format: MathFormat, report: Report): Promise<Typeset> {
  if (format === "tex" || survey.sited("math").length === 0) return asTex;
  const { default: temml } = await import("temml");
  const macros: Record<string, unknown> = { ...MACROS };
  const converted = new Map<string, string | undefined>();
  const convert: Typeset = (typed, isDisplay) => {
    const tex = withPercentSigns(typed)
      .replace(/(\\(?:begin|end)\{)eqnarray\*?\}/g, "$1aligned}")
      .replace(/(?<=[_^])\\(?:vec|bar|hat|tilde) \w/g, "{$&}");
    // Some environments exist only on a line of their own.
    const displayMode = isDisplay || /\\begin\{(?:align|equation|gather)\*?\}|\\tag\b/.test(tex);
    const mathml = temml.renderToString(tex, {
      displayMode,
      macros: { ...macros },
      annotate: true,
      throwOnError: true,
    });
    if (DEFINES.test(tex)) Object.assign(macros, temml.definePreamble(tex, { macros: { ...macros } }));
    return styled(mathml);
  };
  for (const { token, start } of survey.placed("math")) {
    const isDisplay = token.meta?.isDisplay === true;
    const key = `${isDisplay} ${token.content}`;
    try {
      converted.set(key, converted.get(key) ?? convert(token.content, isDisplay));
    } catch {
      report("formula", excerpt(token.content), start);
    }
  }
  return (tex, isDisplay) => converted.get(`${isDisplay} ${tex}`) ?? `<code>${escapeHtml(tex)}</code>`;
}
