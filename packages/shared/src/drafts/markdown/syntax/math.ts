import { escapeRegExp } from "es-toolkit";
import type { MarkdownIt, RendererRule, StateBlock } from "markdown-it";
import { matchAt } from "../spans.ts";
import { commentsInTex } from "../tex-comments.ts";
import { ENDS_PARAGRAPH, enclosed, type Found, type InlineRule, opening, pushBlock } from "./rules.ts";

const DOLLARS =
  /\$\$((?:[^$\\`]|\\.|\$(?!\$)){1,10000}?)\$\$|\$`([^`]{1,5000})`\$|\$((?:[^$\\`]|\\.){1,5000})\$/sy;
/** Doubled backslashes are how writers get `\(` past Hugo's and Jekyll's markdown. */
const BRACKETS = /(\\\\?)(?:\(((?:(?!\\\().){1,5000}?)\1\)|\[((?:(?!(?<!\\)\\\[).){1,5000}?)\1\])/sy;
const ENVIRONMENT =
  /^\\begin\{((?:equation|align|alignat|aligned|gather|multline|eqnarray|cases|array|split|[pbvBV]?matrix)\*?)\}/;
const BLOCK_OPENING = new RegExp(String.raw`^\$\$|^\\\\?\[(?=\s*$)|${ENVIRONMENT.source}`);
const LINE_END = /[ \t]*(?:\n|$)/y;
const TEX_SIGN = /\\[a-zA-Z{|]|[\^=]|_[{\d]|\b[a-zA-Z]_/;
const WORD = /\p{L}{3}|[^\P{L}\p{sc=Latin}\p{sc=Greek}]|\b(?:or|to|in|is|of|at|vs|as|by)\b/u;

/** Its words say nothing about whether the rest is a formula. */
const REMARK = /(?<![\d\\]|\d )%.*/g;

function formula(tex: string, length: number, isDisplay: boolean): Found {
  // `$latex x$` is WordPress.com's.
  return {
    type: "math",
    length,
    content: tex.replace(/^latex\s|(?:&(?:fg|bg|s)=[\w-]+)+$/g, "").trim(),
    meta: { isDisplay },
  };
}

/** Outside Obsidian, writers escape what their generator's markdown would spoil: `x\_{1}`, `\\{a\\}`. */
function unescaped(tex: string): string {
  // Outside an environment, `\\` has no row to end.
  const braced =
    /\\begin|\\substack/.test(tex) && !tex.includes("\\\\}")
      ? tex
      : tex.replace(/(?<!\\)\\\\([{}|,;!#%])/g, "\\$1");
  return braced.replace(/(?<!\\)\\(\*|[[\]]|_(?=[{\\]|\w(?![a-zA-Z])))/g, "$1");
}

/** As in `$20/month (15% less) or 200$`, where TeX would take the rest of the sentence for a comment. */
function isProseWithPercentage(tex: string): boolean {
  const percentage = tex.search(/\d\s?%/);
  if (percentage < 0) return false;
  const before = tex.slice(0, percentage);
  if (/[\\^_={%]|^latex\s/.test(before)) return false;
  const isBetweenPrices = /^\d/.test(before) && /\d\s?$/.test(tex);
  return isBetweenPrices || WORD.test(before);
}

/** A TeX comment is in words, however plain the formula before it. */
function beforeComment(tex: string): string {
  const formula = tex.slice(0, commentsInTex(tex)[0]?.start);
  return /\p{L}/u.test(formula) ? formula : tex;
}

/** Tells a formula from two prices or two shell variables. */
function isFormula(before: string, tex: string, after: string): boolean {
  if (/^\d/.test(after) || /^\s*$|\n$|%%|^\d[\d,. ]* $/.test(tex)) return false;
  if (isProseWithPercentage(tex)) return false;
  if (/^[\w{(]/.test(after) && /(?:[\s/:,;=.+_(-]|^\{.*\}|^[A-Z_]{3,})$/.test(tex)) return false;
  if (/\\[a-zA-Z]{2}/.test(tex) && !/^\d[\d,.]* \p{L}{3}/u.test(tex)) return true;
  if (/\d ?$|[A-Z]$/.test(before) && /^[\s\d,./)]/.test(tex)) return false;
  const shown = beforeComment(tex);
  if (/(?:^|\s)\p{Ll}{2,}(?:,?\s\p{L}{2,}){3}/u.test(shown) && !TEX_SIGN.test(tex)) return false;
  if (/^\d[\d,.]*[kKMB]?[,.]? \p{L}{2,} |^\d[\d,.]*[^\p{ASCII}\p{sc=Greek}\p{Sm}]/u.test(tex)) return false;
  return !/^\s|\s$/.test(tex) || /[\^_]\{/.test(tex) || !WORD.test(shown.replace(/^latex\s/, ""));
}

export const dollarMath: InlineRule = (text, at, { dialect }) => {
  const [typed, display, quoted, tex = ""] = matchAt(DOLLARS, text, at) ?? [];
  if (typed === undefined) return undefined;
  const end = at + typed.length;
  if (quoted !== undefined) return formula(quoted, typed.length, false);
  if (display === undefined) {
    const isMath = isFormula(text.slice(Math.max(0, at - 2), at), tex, text.slice(end, end + 1));
    return isMath ? formula(tex, typed.length, false) : undefined;
  }
  // `$$` is also a shell's process id, and `$$$` a restaurant's price.
  const isSetApart =
    /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, at - 60), at)) && matchAt(LINE_END, text, end);
  const isProse =
    !isSetApart && !TEX_SIGN.test(display) && /^[\s,.)].*\p{L}{3}/su.test(display.replace(REMARK, ""));
  if (isProse || /^\$|^\s*$/.test(display)) return undefined;
  // Inside a sentence, Jekyll sets `$$x$$` in the line and Obsidian on a line of its own.
  const isAlone = (text[at - 1] ?? "\n") === "\n" && (text[end] ?? "\n") === "\n";
  return formula(display, typed.length, isAlone || dialect?.isVault === true);
};

/** `\[1\]` and `file\(s\)` are CommonMark's escapes. */
export const bracketMath: InlineRule = (text, at) => {
  const [typed, slashes, inline, display = ""] = matchAt(BRACKETS, text, at) ?? [];
  if (typed === undefined) {
    const name = text.startsWith("\\begin", at) ? ENVIRONMENT.exec(text.slice(at, at + 30))?.[1] : undefined;
    const length = name ? text.slice(at, at + 5000).indexOf(`\\end{${name}}`) : -1;
    const whole = length < 0 ? "" : `${text.slice(at, at + length)}\\end{${name}}`;
    return whole ? formula(whole, whole.length, true) : undefined;
  }
  const tex = inline ?? display;
  const isShort = inline !== undefined && !WORD.test(tex) && !/[a-z]/i.test(text[at - 1] ?? "");
  const isBlock = display.startsWith("\n");
  if (!isShort && !isBlock && (!TEX_SIGN.test(tex) || /^\^\w+$|:\/\/|`/.test(tex))) return undefined;
  return formula(
    slashes === "\\" ? tex : tex.replace(/\\([\\_*])/g, "$1"),
    typed.length,
    inline === undefined,
  );
};

/** Keeps a formula's lines that start with `-` or `=` from becoming lists and headings. */
function mathBlock(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const match = opening(state, startLine, "$\\", BLOCK_OPENING);
  if (!match) return false;
  const [mark, environment] = match;
  const closing = environment ? `\\end{${environment}}` : mark.replace("[", "]");
  const found = enclosed(state, [startLine, endLine], {
    skip: mark.length,
    closer: new RegExp(escapeRegExp(closing)),
    allowsBlankLines: match.input.trim() === mark && !silent,
  });
  // An environment on a line below `$$` belongs to that formula.
  if (!found?.content.trim() || (silent && environment)) return false;
  if (silent) return true;
  const tex = environment ? mark + found.content + closing : found.content.trim();
  pushBlock(state, "math", [startLine, found.nextLine], tex).meta = { isDisplay: true };
  return true;
}

export function math(md: MarkdownIt): void {
  md.block.ruler.before("table", "math", mathBlock, ENDS_PARAGRAPH);
  md.core.ruler.after("block", "math_fences", ({ tokens }) => {
    for (const token of tokens) {
      if (token.type !== "fence" || token.info.trim() !== "math") continue;
      Object.assign(token, { type: "math", content: token.content.trim(), meta: { isDisplay: true } });
    }
  });
  md.core.ruler.push("math_escapes", ({ tokens, src, env }) => {
    if (env.dialect?.isVault || !/\\[_*[\]\\]/.test(src)) return;
    for (const token of tokens.flatMap((block) => block.children ?? block)) {
      if (token.type === "math") token.content = unescaped(token.content);
    }
  });
  const render: RendererRule = (tokens, index, _options, env) => {
    const { content = "", meta, block } = tokens[index] ?? {};
    return (env?.typeset?.(content, meta?.isDisplay === true) ?? "") + (block ? "\n" : "");
  };
  md.renderer.rules.math = render;
}
