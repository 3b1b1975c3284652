import type { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { readMarkup } from "../html/markup.ts";
import type { Span } from "../spans.ts";
import { bracketMath, dollarMath } from "./math.ts";
import { indentOf, lineOf, opening, pushBlock } from "./rules.ts";
import { templateTag } from "./templates.ts";

const VERBATIM = /^(?:code|pre|kbd|samp|tt|script|style|textarea|svg|math)$/;
const LONE_TAG = /^<([A-Z][\w.]*|div|section|aside|details|center|figure)(\s(?:[^<>]|=>)*)?(?<!\/)>\s*$/;

/** The running text of some HTML: what is neither a tag nor code. */
export function proseOf(html: string): Span[] {
  const spans: Span[] = [];
  let [cursor, depth] = [0, 0];
  for (const markup of readMarkup(html)) {
    if (depth === 0) spans.push({ start: cursor, end: markup.start });
    cursor = markup.end;
    if ("name" in markup && VERBATIM.test(markup.name))
      depth = Math.max(0, depth + (markup.kind === "open" ? 1 : -1));
  }
  return depth === 0 ? [...spans, { start: cursor, end: html.length }] : spans;
}

/** MathJax and site generators act inside HTML too, as in a figure's caption. What they would find becomes children. */
function findInHtml({ tokens, env, md, Token }: StateCore): void {
  for (const block of tokens) {
    if (block.type !== "html_block" || !/\$|\\[([b]|\{[{%]/.test(block.content)) continue;
    const children: Token[] = [];
    for (const { start, end } of proseOf(block.content)) {
      const text = block.content.slice(start, end);
      const marks = /\\\$|[$\\]|\{(?=[{%])/g;
      for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
        const rule = mark[0] === "$" ? dollarMath : mark[0] === "{" ? templateTag : bracketMath;
        const { type, length, content = "", meta } = rule(text, mark.index, env) ?? {};
        if (!type || !length) continue;
        marks.lastIndex = mark.index + length;
        const decoded = content.replace(/&#?\w+;/g, md.utils.unescapeAll);
        const map = [start + mark.index, start + marks.lastIndex];
        children.push(Object.assign(new Token(type, "", 0), { content: decoded, meta, map }));
      }
    }
    block.children = children;
  }
}

/** In MDX, and under kramdown's `markdown="1"`, an element holds markdown, however it is indented. */
function markdownElement(state: StateBlock, line: number, endLine: number): boolean {
  const [typed, name, attributes = ""] = opening(state, line, "<", LONE_TAG) ?? [];
  const holdsMarkdown =
    state.env.dialect?.isMdx ||
    /^(?:Tabs|TabItem)$/.test(name ?? "") ||
    /\bmarkdown=["']?(?:1|block)/.test(attributes);
  if (!typed || !holdsMarkdown || state.env.unclosed?.has(`</${name}>`)) return false;
  let [end, depth, indent] = [line + 1, 1, Number.POSITIVE_INFINITY];
  for (; end < endLine; end++) {
    const text = lineOf(state, end);
    if (text.trimEnd() === `</${name}>`) depth--;
    else if (LONE_TAG.exec(text)?.[1] === name) depth++;
    if (depth === 0) break;
    if (text !== "") indent = Math.min(indent, indentOf(state, end));
  }
  if (depth > 0 || indent < 0) {
    state.env.unclosed = (state.env.unclosed ?? new Map<string, number>()).set(`</${name}>`, end);
    return false;
  }
  const openingTag = pushBlock(state, "html_block", [line, line + 1], `${typed}\n`);
  // Tabs are shown one below the other, each under its label.
  const label =
    name === "TabItem" && (/\blabel="([^"]*)"/.exec(attributes) ?? /\bvalue="([^"]*)"/.exec(attributes))?.[1];
  if (label) {
    openingTag.meta = { isLabelledTab: true };
    pushBlock(state, "tab_label", [line, line + 1], label);
  }
  const { lineMax, blkIndent, level } = state;
  Object.assign(state, {
    lineMax: end,
    blkIndent: blkIndent + (Number.isFinite(indent) ? indent : 0),
    level: level + 1,
  });
  state.md.block.tokenize(state, line + 1, end);
  Object.assign(state, { lineMax, blkIndent, level });
  pushBlock(state, "html_block", [end, end + 1], `</${name}>\n`);
  return true;
}

/** Sites cut a post at `<!-- more -->`, so one that is typed inside a paragraph parts it. */
function partAtFold({ tokens, src, Token }: StateCore): void {
  if (!src.includes("<!--")) return;
  const isFold = ({ type, level, content }: Token): boolean =>
    type === "html_inline" && level === 0 && /^<!-- ?more ?-->$/.test(content);
  const index = tokens.findIndex(
    ({ level, children }, at) => level === 1 && tokens[at - 1]?.tag === "p" && children?.some(isFold),
  );
  const [open, inline, close] = index < 0 ? [] : tokens.slice(index - 1, index + 2);
  if (!open || !inline?.children || !close) return;
  const { children } = inline;
  const at = children.findIndex(isFold);
  const paragraph = (part: Token[]): Token[] =>
    part.length > 0 ? [open, Object.assign(new Token("inline", "", 0), { children: part }), close] : [];
  const fold = Object.assign(new Token("html_block", "", 0), { content: `${children[at]?.content}\n` });
  tokens.splice(
    index - 1,
    3,
    ...paragraph(children.slice(0, at)),
    fold,
    ...paragraph(children.slice(at + 1)),
  );
}

export function htmlBlocks(md: MarkdownIt): void {
  md.block.ruler.before("html_block", "markdown_element", markdownElement);
  md.core.ruler.before("inline", "find_in_html", findInHtml);
  md.core.ruler.push("part_at_fold", partAtFold);
  const { rules } = md.renderer;
  rules.tab_label = (tokens, index) =>
    `<p><strong>${md.utils.escapeHtml(tokens[index]?.content ?? "")}</strong></p>\n`;
  rules.html_block = (tokens, index, options, env, renderer) => {
    const { content = "", children } = tokens[index] ?? {};
    let [html, cursor] = ["", 0];
    for (const child of children ?? []) {
      const [start, end] = child.map ?? [0, 0];
      html += content.slice(cursor, start) + renderer.renderInline([child], options, env);
      cursor = end;
    }
    return html + content.slice(cursor);
  };
}
