import { upperFirst } from "es-toolkit";
import type { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { noteUnused } from "../unused.ts";
import { ENDS_PARAGRAPH, indentOf, lineOf, opening, pushBlock } from "./rules.ts";
import { TagArguments } from "./tag-arguments.ts";

const KINDS =
  "note|tip|info|hint|important|warning|caution|danger|attention|error|success|question|example|quote|abstract|summary|todo|bug|failure|details|secondary";
const KIND = new RegExp(`^(?:${KINDS})$`, "i");
/** GitHub and Obsidian: `> [!note|options]- Title`. */
const QUOTED = /^\[!([\p{L}\w-]{1,40})(?:\|([^\]\n]*))?\]([+-]?)(?![([])[ \t]*(.*)\n?/u;
/** Docusaurus and VitePress: `:::tip[Title]{options}`, `::: tip Title`. */
const FENCED = /^:{3,} *([a-z][\w-]*)(?:\[(.*?)\])?(?:\{([^{}]*)\})?(?: (.*))?$/i;
/** Pandoc and Quarto: `::: {.lead}`, `::: {.callout-tip title="Title"}`. */
const FENCED_BY_CLASS = /^:{3,} *\{ ?\.([\w-]{1,60})(.*)\} *$/;
const FENCE_MARKS = /^:{3,}(?:( *$)|.)/;
/** MkDocs: `!!! note inline "Title"`, and `???` for one that folds. */
const INDENTED = /^(!!!|\?\?\?\+?) +([\w-]+)( inline(?: end)?)?(?: +"(.*)")? *$/;
/** Hexo's themes: `{% note info options %}`. */
const TAGGED = /^\{% *note\b *([\w-]{0,40})((?:[^%]|%(?!\})){0,2000})%\} *$/;
const TAG_MARKS = /^\{% *(end)note *%\} *$|^\{% *note\b[^%]*%\} *$/;
/** Obsidian's Admonition plugin: a fence named `ad-note`, whose first lines may be options. It holds prose. */
const ADMONITION = /^(`{3,}|~{3,}) *ad-([\w-]+)([^`]*)$/;
const ADMONITION_OPTION = /^(title|collapse|icon|color):(.*)/;

interface Callout {
  readonly kind: string;
  readonly title: string | undefined;
  /** `-` for one that starts folded, `+` for one that can be. */
  readonly fold: string;
  readonly line: number;
  /** Whatever else its first line has. These are for a theme that the blog does not have. */
  readonly options: string | undefined;
}

/** Makes `open` and `close` a quote with a bold first line, which needs no stylesheet. Gives the title's tokens. */
function dress({ Token }: StateCore | StateBlock, open: Token, close: Token, callout: Callout): Token[] {
  const { title, fold, line } = callout;
  const kind = callout.kind.toLowerCase();
  open.tag = close.tag = fold ? "details" : "blockquote";
  open.attrSet("class", `callout callout-${kind}`);
  if (fold === "+") open.attrSet("open", "");
  const tag = fold ? "summary" : "p";
  const content = title?.trim() || upperFirst(kind);
  const inline = Object.assign(new Token("inline", "", 0), {
    content,
    map: [line, line + 1],
    children: [],
    meta: { extension: "callouts" },
  });
  noteUnused(inline, callout.options);
  return [
    Object.assign(new Token("callout_title_open", tag, 1), { attrs: [["class", "callout-title"]] }),
    new Token("strong_open", "strong", 1),
    inline,
    new Token("strong_close", "strong", -1),
    Object.assign(new Token("callout_title_close", tag, -1), { block: true }),
  ];
}

function quotedCallouts(state: StateCore): void {
  if (!state.src.includes("[!")) return;
  const { tokens } = state;
  const result: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const [open, paragraph, inline] = tokens.slice(index, index + 3);
    if (!open) break;
    result.push(open);
    const isQuote = open.type === "blockquote_open" && paragraph?.type === "paragraph_open";
    const [typed, kind = "", options, fold = "", title] =
      (isQuote && QUOTED.exec(inline?.content ?? "")) || [];
    if (typed === undefined || !inline?.map) continue;
    let end = index + 1;
    while (tokens[end]?.type !== "blockquote_close" || tokens[end]?.level !== open.level) end++;
    result.push(
      ...dress(state, open, tokens[end] ?? open, { kind, title, fold, options, line: inline.map[0] }),
    );
    inline.content = inline.content.slice(typed.length).trimStart();
    inline.map = [inline.map[0] + 1, inline.map[1]];
    if (inline.content === "") index += 3;
  }
  state.tokens = result;
}

/** Parses the lines below `line`, up to `bodyEnd`. */
function pushBody(state: StateBlock, line: number, bodyEnd: number, indent: number): void {
  const { lineMax, blkIndent } = state;
  Object.assign(state, { lineMax: bodyEnd, blkIndent: blkIndent + indent, line: line + 1 });
  state.md.block.tokenize(state, line + 1, bodyEnd);
  Object.assign(state, { lineMax, blkIndent });
}

/** Gives the tag to close it with. */
function openCallout(state: StateBlock, callout: Callout): string {
  const open = state.push("callout_open", "", 1);
  state.tokens.push(...dress(state, open, open, callout));
  return open.tag;
}

/** The line of the mark that closes a fenced callout, or where its parent ends. */
function closingLine(state: StateBlock, startLine: number, endLine: number, marks: RegExp): number {
  let depth = 1;
  let fence: string | undefined;
  let line = startLine + 1;
  for (; line < endLine && (state.isEmpty(line) || indentOf(state, line) >= 0); line++) {
    const text = lineOf(state, line);
    const run = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(text)?.[0];
    if (run)
      fence = fence === undefined ? run : text.trim() === run && run.startsWith(fence) ? undefined : fence;
    const mark = fence === undefined ? marks.exec(text) : null;
    if (mark) depth += mark[1] === undefined ? 1 : -1;
    if (depth === 0) break;
  }
  return line;
}

function isClosedAt(state: StateBlock, line: number, endLine: number): boolean {
  return line < endLine && indentOf(state, line) >= 0;
}

/** What a line that starts with `:::` opens. Its kind may be no callout's. */
function fencedOpening(state: StateBlock, line: number): Callout | undefined {
  const [, kind, bracketed, braced, spaced] = opening(state, line, ":", FENCED) ?? [];
  if (kind) {
    const options = bracketed === undefined ? braced : `${braced ?? ""} ${spaced ?? ""}`;
    return { kind, title: bracketed ?? spaced, fold: kind === "details" ? "-" : "", line, options };
  }
  const [, className, rest = ""] = opening(state, line, ":", FENCED_BY_CLASS) ?? [];
  if (!className) return undefined;
  const args = new TagArguments(rest);
  const title = args.take("title");
  const collapse = className.startsWith("callout-") && args.takeMatching("collapse", /^(?:true|false)$/);
  const fold = collapse ? (collapse === "true" ? "-" : "+") : "";
  return { kind: className, title, fold, line, options: args.unused().join(" ") };
}

/** `::: lead` is a `<div class="lead">`. One that is never closed stays as typed. */
function container(state: StateBlock, opened: Callout, endLine: number, silent: boolean): boolean {
  const { kind, title, options, line } = opened;
  const key = `::: ${state.level}`;
  state.env.unclosed ??= new Map();
  if (line < (state.env.unclosed.get(key) ?? 0)) return false;
  const end = closingLine(state, line, endLine, FENCE_MARKS);
  if (!isClosedAt(state, end, endLine)) {
    state.env.unclosed.set(key, end);
    return false;
  }
  if (silent) return true;
  state.push("container_open", "div", 1).attrSet("class", kind);
  const mark = pushBlock(state, "container_mark", [line, line + 1], `::: ${kind}`);
  noteUnused(mark, title, options);
  pushBody(state, line, end, 0);
  state.push("container_close", "div", -1);
  state.line = end + 1;
  return true;
}

function fencedCallout(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const opened = fencedOpening(state, line);
  if (!opened) return false;
  const kind = opened.kind.replace(/^callout-/, "");
  if (kind === opened.kind && !KIND.test(kind)) return container(state, opened, endLine, silent);
  if (silent) return true;
  const end = closingLine(state, line, endLine, FENCE_MARKS);
  const tag = openCallout(state, { ...opened, kind });
  pushBody(state, line, end, 0);
  state.push("callout_close", tag, -1);
  state.line = isClosedAt(state, end, endLine) ? end + 1 : end;
  return true;
}

/** Its two tags become `callout_mark` tokens, so that they are not listed as left over. */
function taggedCallout(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const [typed, kind, options] = opening(state, line, "{", TAGGED) ?? [];
  if (!typed || silent) return typed !== undefined;
  const end = closingLine(state, line, endLine, TAG_MARKS);
  const tag = openCallout(state, { kind: kind || "note", title: undefined, fold: "", line, options });
  pushBlock(state, "callout_mark", [line, line + 1], "");
  pushBody(state, line, end, 0);
  state.line = end;
  if (isClosedAt(state, end, endLine)) pushBlock(state, "callout_mark", [end, end + 1], "");
  state.push("callout_close", tag, -1);
  return true;
}

function indentedCallout(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const [, mark, kind = "", options, title] = opening(state, line, "!?", INDENTED) ?? [];
  const first = mark === undefined ? endLine : state.skipEmptyLines(line + 1);
  const indent = Math.min(indentOf(state, first), 4);
  if (first >= endLine || indent < 2) return false;
  if (silent) return true;
  let end = first;
  while (end < endLine && (state.isEmpty(end) || indentOf(state, end) >= indent)) end++;
  const fold = mark === "!!!" ? "" : mark === "???" ? "-" : "+";
  const tag = openCallout(state, { kind, title, fold, line, options });
  pushBody(state, line, end, indent);
  state.push("callout_close", tag, -1);
  state.line = end;
  return true;
}

function admonition(state: StateBlock, line: number, endLine: number): boolean {
  const [, fence, kind = "", rest = ""] = opening(state, line, "`~", ADMONITION) ?? [];
  if (!fence) return false;
  const closer = new RegExp(`^${fence}+\\s*$`);
  const isInside = (at: number): boolean =>
    at < endLine && (state.isEmpty(at) || indentOf(state, at) >= 0) && !closer.test(lineOf(state, at));
  let end = line + 1;
  while (isInside(end)) end++;
  let callout: Callout = { kind, title: undefined, fold: "", line, options: rest };
  let lastOption = line;
  for (; lastOption + 1 < end; lastOption++) {
    const [typed, key, value = ""] = ADMONITION_OPTION.exec(lineOf(state, lastOption + 1)) ?? [];
    if (!typed) break;
    if (key === "title" && callout.title === undefined)
      callout = { ...callout, title: value, line: lastOption + 1 };
    else if (key === "collapse" && /^ *(?:open|closed?|true) *$/.test(value))
      callout = { ...callout, fold: value.includes("open") ? "+" : "-" };
    else callout = { ...callout, options: `${callout.options} ${typed}` };
  }
  const tag = openCallout(state, callout);
  pushBody(state, lastOption, end, 0);
  state.push("callout_close", tag, -1);
  state.line = isClosedAt(state, end, endLine) ? end + 1 : end;
  return true;
}

export function callouts(md: MarkdownIt): void {
  md.block.ruler.before("table", "fenced_callout", fencedCallout, ENDS_PARAGRAPH);
  md.block.ruler.before("table", "tagged_callout", taggedCallout, ENDS_PARAGRAPH);
  md.block.ruler.before("table", "indented_callout", indentedCallout, ENDS_PARAGRAPH);
  md.block.ruler.before("table", "admonition", admonition);
  md.core.ruler.after("block", "quoted_callouts", quotedCallouts);
  md.renderer.rules.callout_mark = () => "";
  md.renderer.rules.container_mark = () => "";
}
