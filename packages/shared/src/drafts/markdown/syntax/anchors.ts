import { escapeUTF8 as escapeHtml } from "entities/escape";
import GithubSlugger from "github-slugger";
import type { MarkdownIt, StateCore, Token } from "markdown-it";
import { noteUnused } from "../unused.ts";
import { textOf } from "./text.ts";

const HEADING_ID = /(?<=^|[^ \\]) *\\?\{:? ?#([\p{L}\w:.-]+)( [^{}]*)?\}$/u;
const BLOCK_ID = /(?:^|\s|(?<=\]\]))\^([a-zA-Z\d][a-zA-Z\d-]*)$/;
const CONTENTS = /^(?:\[toc\]|\[\[_?toc_?\]\]|\{\{[<%] *toc *\/?[>%]\}\}|<TOCInline\b[^<>]*\/>)\s*$/i;
/** kramdown puts the contents in place of a list that is marked so. */
const LIST_FOR_CONTENTS = /\n\{: ?toc ?\}$/;
/** What writers put in that list, and the prop that every `<TOCInline>` has. */
const CONTENTS_FILLER = /^(?:toc|(?:table of )?contents)$|^<TOCInline(?: toc=\{toc\})?|\/>\s*$/gi;
const MAX_CONTENTS = 5;

/** `start` is a paragraph's index. Alone in it, an id names the block above. */
function takeBlockId(tokens: readonly Token[], start: number, isVault: boolean): void {
  const [open, inline, close] = tokens.slice(start, start + 3);
  const [typed, id = ""] = BLOCK_ID.exec(inline?.content ?? "") ?? [];
  // Elsewhere, `x ^2` is a power and `^C` a key.
  if (!open || !inline || !close || !typed || !(isVault || /^(?=.*[a-z]).{4}/.test(id))) return;
  inline.content = inline.content.slice(0, -typed.length).trimEnd();
  inline.meta = { extension: "ids" };
  let named = open.hidden ? start - 1 : start;
  if (inline.content === "" && tokens[start - 1]?.nesting === -1) {
    open.hidden = close.hidden = true;
    named = start - 2;
    while (named > 0 && !(tokens[named]?.nesting === 1 && tokens[named]?.level === open.level)) named--;
  }
  const token = tokens[named];
  if (token && !token.attrGet("id")) token.attrSet("id", id);
  else noteUnused(inline, `^${id}`);
}

/** Runs before the inline rules, which would take these marks for text. */
function takeMarks({ tokens, env }: StateCore): void {
  let contents = 0;
  const makeContents = (start: number, count: number, replaced: string): void => {
    if (++contents > MAX_CONTENTS) return;
    for (const token of tokens.slice(start, start + count))
      Object.assign(token, { type: "hidden", hidden: true, nesting: 0, content: "" });
    const first = tokens[start];
    if (!first) return;
    first.type = "contents";
    noteUnused(first, replaced.replace(CONTENTS_FILLER, ""));
  };
  tokens.forEach((token, index) => {
    const inline = tokens[index + 1];
    if (token.type === "heading_open" && inline?.content.endsWith("}")) {
      const [typed, id, otherAttributes] = HEADING_ID.exec(inline.content) ?? [];
      if (!typed || !id) return;
      token.attrSet("id", id);
      inline.content = inline.content.slice(0, -typed.length);
      inline.meta = { extension: "ids" };
      noteUnused(inline, otherAttributes);
    } else if (token.type === "paragraph_open" && inline) {
      const { content } = inline;
      const isOnlyItem = tokens[index - 2]?.type.endsWith("list_open") && tokens[index + 4]?.nesting === -1;
      if (CONTENTS.test(content) && !env.references?.TOC)
        makeContents(index, 3, content.startsWith("<") ? content : "");
      else if (isOnlyItem && LIST_FOR_CONTENTS.test(content))
        makeContents(index - 2, 7, content.replace(LIST_FOR_CONTENTS, ""));
      else if (content.includes("^")) takeBlockId(tokens, index, env.dialect?.isVault === true);
    } else if (token.type === "html_block" && CONTENTS.test(token.content))
      makeContents(index, 1, token.content);
  });
}

function addHeadingIds({ tokens }: StateCore): void {
  const slugger = new GithubSlugger();
  tokens.forEach((token, index) => {
    if (token.type !== "heading_open" || token.attrGet("id")) return;
    const words = (tokens[index + 1]?.children ?? []).map(({ type, content, meta }) =>
      type === "emoji" ? meta?.name : /^(?:text|code_inline|math)$/.test(type) ? content : "",
    );
    const id = slugger.slug(words.join(""));
    if (id) token.attrSet("id", id);
  });
}

function contentsOf(tokens: readonly Token[]): string {
  const levels: string[] = [];
  let html = "";
  tokens.forEach((token, index) => {
    if (token.type !== "heading_open") return;
    for (; token.tag <= (levels.at(-2) ?? ""); levels.pop()) html += "</li></ul>";
    const isDeeper = token.tag > (levels.at(-1) ?? "");
    html += isDeeper ? "<ul>\n" : "</li>\n";
    levels.splice(isDeeper ? levels.length : -1, 1, token.tag);
    const text = escapeHtml(textOf(tokens[index + 1]?.children ?? []));
    html += `<li><a href="#${escapeHtml(String(token.attrGet("id") ?? ""))}">${text}</a>`;
  });
  return html && `<nav class="toc">${html}${"</li></ul>".repeat(levels.length)}</nav>\n`;
}

/** Ids of headings and blocks, and the table of contents. */
export function anchors(md: MarkdownIt): void {
  md.core.ruler.before("inline", "anchor_marks", takeMarks);
  md.core.ruler.push("heading_ids", addHeadingIds);
  md.renderer.rules.contents = contentsOf;
}
