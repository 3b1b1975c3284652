import { decodeHTML } from "entities/decode";
import { escapeUTF8 as escapeHtml } from "entities/escape";
import type { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { moduleAt } from "../javascript.ts";
import { matchAt } from "../spans.ts";
import { noteUnused } from "../unused.ts";
import { ENDS_PARAGRAPH, enclosed, type InlineRule, opening, pushBlock } from "./rules.ts";
import { TagArguments } from "./tag-arguments.ts";
import { type Inline, templateHtml } from "./template-html.ts";
import { readTemplateTag, TEMPLATE_TAG } from "./template-tags.ts";

const TAG = new RegExp(TEMPLATE_TAG, "sy");
const DESTINATION = new RegExp(
  String.raw`<[^<>\s{]*(?:(?:${TEMPLATE_TAG})[^<>\s{]*){1,9}>|[^\s()<{]*(?:(?:${TEMPLATE_TAG})[^\s(){]*){1,9}`,
  "sy",
);
const CODE_OPENING = /^(?:\{\{[<%] *(highlight)|\{%-? *(highlight|codeblock|code(?!-)))\b[^{}]*?[>%]\}\}?/;
const FENCE_FIRST = /^\s*(?:```|~~~)/;
const FOLD = /\{\/\* ?(?:more|truncate) ?\*\/\}/iy;
const RAW_MARK = /\{%-? *(end)?raw *-?%\}/g;
/** How Hugo's writers show a shortcode without running it. */
const ESCAPED_SHORTCODE = /\{\{([<%])\/\*(.{0,2000}?)\*\/([>%])\}\}/gs;
/** kramdown's `{: .wide}`, Hugo's `{.wide}` below a block and, after an image or a link, Pandoc's `{width=50%}`. */
const ATTRIBUTE_LIST =
  /(?:\{:|(?<=[)\n]|^)\{(?!#))(?: ?(?:[.#][\w-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[\w%.]+))){1,20} ?\}/y;
const MODULE = /^(?:import (?:["'{*]|[\w$]+(?:,| from ))|export (?:const|let|function|default) )/;
/** A line that brings in a package's code, and so holds nothing of the writer's. `@/` and `~/` are the site's. */
const PACKAGE_IMPORT = /^import (?:[\w$\s{},*]{1,2000} from )?["'](?!\.|[@~]?\/|@site\/)[^"'\n]+["'];?$/gm;
const STATEMENT_START = /^(?=(?:im|ex)port\b)/m;
const PIXELS_OR_PERCENT = /^\d+(?:%|px)?$/;
/** WordPress's own shortcodes, anything in brackets with an attribute, and an address between two. */
export const SHORTCODE: RegExp =
  /\[(?<!\]\[)(?=([a-z][\w-]{0,40}))(?:\1(?: [^[\]<>]{0,2000})?\]https?:[^\s[\]<>]+\[\/\1\]|(?:gallery|caption|embed|playlist|audio|video)\]|\1 (?=[^[\]<>]{0,2000}?(?:\w=|https?:))[^[\]<>]{1,2000}\])(?![(:])/y;

/** Opens a code sample for WordPress's highlighting plugins. The group is its name. */
export const CODE_SHORTCODE: RegExp =
  /^\[(code|sourcecode|source|cc|crayon|bash|shell|c|cpp|csharp|css|html|xml|java|javascript|js|php|python|ruby|sql|text|plain)(?: [^[\]\n]*)?\](?![(:[])/;

export const templateTag: InlineRule = (text, at) => {
  const fold = matchAt(FOLD, text, at)?.[0];
  if (fold) return { type: "fold", length: fold.length, content: "" };
  const content = matchAt(TAG, text, at)?.[0];
  if (content) return { type: "template", length: content.length, content, meta: {} };
  const list = matchAt(ATTRIBUTE_LIST, text, at)?.[0];
  return list ? { type: "attributes", length: list.length, content: list } : undefined;
};

export const shortcode: InlineRule = (text, at, { references }) => {
  const [content, name = ""] = matchAt(SHORTCODE, text, at) ?? [];
  if (!content || references?.[content.slice(1, -1).toUpperCase()]) return undefined;
  const isLabel = /^\[[^\]]*\]$/.test(content) && !content.includes("=") && text[at + content.length] === "[";
  return isLabel ? undefined : { type: "shortcode", length: content.length, content, meta: { name } };
};

function codeBlock(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const [mark, hugo, liquid] = opening(state, line, "{", CODE_OPENING) ?? [];
  if (!mark) return false;
  const closer = hugo ? /\{\{[<%] *\/ *highlight *[>%]\}\}/ : new RegExp(`\\{%-? *end${liquid} *-?%\\}`);
  const found = enclosed(state, [line, endLine], { skip: mark.length, closer, allowsBlankLines: true });
  if (!found) return false;
  // Hexo's `code` holds the code itself. GitBook's holds a fence.
  if (liquid === "code" && FENCE_FIRST.test(found.content)) return false;
  if (silent) return true;
  const code = `${found.content.replace(/^[ \t]*\n/, "").trimEnd()}\n`;
  const { args } = readTemplateTag(mark);
  const position = liquid?.startsWith("code")
    ? args.unnamed.findIndex((each) => each.startsWith("lang:"))
    : 0;
  const info = args.take(position)?.replace(/^lang:/, "") ?? "";
  const fence = pushBlock(state, "fence", [line, found.nextLine], code);
  Object.assign(fence, { info, markup: mark });
  noteUnused(fence, args.unused().join(" "));
  return true;
}

/** The site makes the code block, so this stays as typed, with its lines and its two shortcodes. */
function codeShortcode(state: StateBlock, line: number, endLine: number): boolean {
  const [mark, name] = (state.env.dialect?.runsShortcodes && opening(state, line, "[", CODE_SHORTCODE)) || [];
  if (!mark) return false;
  const closer = new RegExp(`\\[/${name}\\]`);
  const found = enclosed(state, [line, endLine], { skip: mark.length, closer, allowsBlankLines: true });
  if (!found) return false;
  const fence = pushBlock(state, "fence", [line, found.nextLine], `${mark}${found.content}[/${name}]`);
  Object.assign(fence, { markup: mark, meta: { isShortcode: true } });
  return true;
}

/** MDX's `import` and `export`, which show nothing. Docusaurus takes them in `.md` files too. */
function moduleBlock(state: StateBlock, line: number, endLine: number): boolean {
  const match = state.level === 0 ? opening(state, line, "ie", MODULE) : null;
  if (!match || !(state.env.dialect?.isMdx || / from ["']@(?:theme|site|docusaurus)\//.test(match.input)))
    return false;
  let end = line + 1;
  const script = moduleAt(state.src, state.bMarks[line] ?? 0);
  while (end < endLine && (state.bMarks[end] ?? 0) < script.end) end++;
  const token = pushBlock(state, "module", [line, end], "");
  token.hidden = true;
  for (const statement of state.getLines(line, end, 0, false).split(STATEMENT_START))
    noteUnused(token, statement.replace(PACKAGE_IMPORT, ""));
  return true;
}

/** Only an image's size is used. Classes and the like are for a theme that the blog does not have. */
function applyAttributes(list: Token, target: Token | undefined): void {
  const args = new TagArguments(list.content.replace(/^\{:?|\}$/g, ""));
  for (const name of ["width", "height"]) {
    const size = target?.type === "image" && args.takeMatching(name, PIXELS_OR_PERCENT);
    if (size) target.attrSet(name, size.replace("px", ""));
  }
  noteUnused(list, args.unused().join(" "));
}

function inlineRenderer(md: MarkdownIt): Inline {
  // A formula stays TeX, and is typeset once the tag has been written out.
  const typeset = (tex: string): string => `$${escapeHtml(tex)}$`;
  return {
    html: (markdown) => md.renderInline(markdown, { typeset }),
    words: (markdown) => decodeHTML(md.renderInline(markdown).replace(/<[^>]*>/g, "")),
  };
}

/** Takes out `{% raw %}` and marks what it encloses. A tag that gives a block loses its paragraph. */
function settleTemplates({ tokens, src, env, md }: StateCore): void {
  if (!/\{(?:[{%:.]|\/\*|[\w-]+=)/.test(src)) return;
  let isRaw = false;
  const settle = (token: Token, index: number, siblings: readonly Token[]): void => {
    if (token.type === "attributes") applyAttributes(token, siblings[index - 1]);
    else if (/^(?:fence|code_|template)/.test(token.type) && token.content.includes("{")) {
      const shown = token.content.replace(ESCAPED_SHORTCODE, "{{$1$2$3}}");
      if (token.type === "template") {
        const tag = readTemplateTag(token.content);
        const isLiteral = (isRaw && tag.name !== "endraw") || shown !== token.content;
        const html = isLiteral ? undefined : templateHtml(tag, inlineRenderer(md));
        token.meta = { isLiteral, html };
        if (html !== undefined) noteUnused(token, ...tag.args.unused());
        if (!isLiteral && /^(?:end)?raw$/.test(tag.name)) isRaw = tag.name === "raw";
      }
      const dropsMarks =
        token.type !== "template" && !isRaw && (env.dialect?.isLiquid || token.markup.startsWith("{%"));
      token.content = dropsMarks ? withoutRawMarks(shown) : shown;
    }
  };
  tokens.forEach((token, index) => {
    settle(token, index, tokens);
    const children = token.children ?? [];
    children.forEach(settle);
    const isBlocks = children.every(
      ({ type, meta }) =>
        /^(?:softbreak|attributes|fold)$/.test(type) ||
        (typeof meta?.html === "string" && !meta.html.startsWith("<a")),
    );
    const [open, close] = [tokens[index - 1], tokens[index + 1]];
    if (isBlocks && open?.type === "paragraph_open" && close) open.hidden = close.hidden = true;
  });
}

function withoutRawMarks(code: string): string {
  if (!/\{%-? *endraw/.test(code)) return code;
  return code.replace(new RegExp(`^${RAW_MARK.source}\\n|${RAW_MARK.source}`, "gm"), "");
}

/** The everyday tags of Hugo, Jekyll, Hexo and MDX, and WordPress's shortcodes. */
export function templates(md: MarkdownIt): void {
  md.block.ruler.before("table", "template_code", codeBlock, ENDS_PARAGRAPH);
  md.block.ruler.before("table", "code_shortcode", codeShortcode);
  md.block.ruler.before("table", "module", moduleBlock);
  md.core.ruler.after("inline", "templates", settleTemplates);
  const { parseLinkDestination } = md.helpers;
  md.helpers = {
    ...md.helpers,
    parseLinkDestination: (text, start, max) => {
      const plain = parseLinkDestination(text, start, max);
      const typed = !plain.ok || plain.str.includes("{") ? matchAt(DESTINATION, text, start)?.[0] : undefined;
      if (!typed || start + typed.length > max) return plain;
      return { ok: true, pos: start + typed.length, str: typed.replace(/^<(.*)>$/, "$1") };
    },
  };
  const { rules } = md.renderer;
  const { fence } = rules;
  rules.fence = (tokens, index, ...rest) => {
    const { content = "", meta } = tokens[index] ?? {};
    if (!meta?.isShortcode) return fence?.(tokens, index, ...rest) ?? "";
    // Without the plugin, a tag in the sample would be live.
    return `${content.replace(/&(?!#?\w+;)|[<>]/g, escapeHtml)}\n`;
  };
  // Docusaurus's fold.
  rules.fold = () => "<!--truncate-->";
  rules.attributes = () => "";
  rules.template = (tokens, index) =>
    String(tokens[index]?.meta?.html ?? escapeHtml(tokens[index]?.content ?? ""));
  rules.shortcode = (tokens, index) => (tokens[index]?.content ?? "").replace(/&(?!#?\w+;)/g, "&amp;");
}
