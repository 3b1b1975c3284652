/// <reference path="./untyped.d.ts" />
import { footnote } from "@mdit/plugin-footnote";
import { tasklist } from "@mdit/plugin-tasklist";
import { once } from "es-toolkit";
import MarkdownIt, { type Env, type MarkdownIt as Parser, type StateInline, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import mark from "markdown-it-mark";
import type { Dialect } from "./dialect.ts";
import { matchAt } from "./spans.ts";
import { abbreviations } from "./syntax/abbreviations.ts";
import { addresses } from "./syntax/addresses.ts";
import { anchors } from "./syntax/anchors.ts";
import { callouts } from "./syntax/callouts.ts";
import { captions } from "./syntax/captions.ts";
import { definitionLists } from "./syntax/definition-lists.ts";
import { embeds } from "./syntax/embeds.ts";
import { fences } from "./syntax/fences.ts";
import { htmlBlocks } from "./syntax/html-blocks.ts";
import { bracketMath, dollarMath, math } from "./syntax/math.ts";
import type { InlineRule } from "./syntax/rules.ts";
import { shortcode, templates, templateTag } from "./syntax/templates.ts";
import { angledWord, emoji, wikilink } from "./syntax/words.ts";

export interface ParsedMarkdown {
  /** Block tokens in the order of the source, with link definitions and footnotes where they were typed. */
  readonly blocks: readonly Token[];
  /** As they are rendered, with the footnotes at the end. */
  readonly tokens: readonly Token[];
  readonly footnotes: Env["footnotes"];
  /** Why the parser left text out, if it did. */
  readonly failure: string | undefined;
  /** Not sanitised. `some` are the tokens of whole blocks, where not all are wanted. */
  toHtml(typeset?: Env["typeset"], some?: Token[]): string;
}

/** Each can become several tokens. Ordinary posts have fewer in 10 MB; nothing but markup would exhaust memory. */
const MAX_MARKUP_CHARACTERS = 600_000;
/** What links by reference may add to a post. markdown-it's own limit is passed by one inlined image used twice. */
const REFERENCE_BUDGET = 30_000_000;
const TOO_DEEP = "a quote, list or footnote is too deep or too long";

const CODE_TAG = /<(\/?)(code|kbd|samp|tt|pre)[\s>]/iy;
/** The footnote rule would scan to the paragraph's end from each `[^` of a long run of them. */
const OVERLONG_FOOTNOTE_MARK = /\[\^[^\] \n]{101}/y;
/** `x^[2]` and `^[a-z]+` are no footnotes. */
const NOT_AN_INLINE_NOTE = /\^\[(?!\p{L}{3,}\.?\]|[^\]]{0,200}(?:\S \S|\P{ASCII})|\[)/uy;

/** Whether such a mark stands in code decides which headings a comment hides. */
const MAY_MARK_COMMENT = /%%|<!--|--!?>|[{}]/;

function textIf(pattern: RegExp): InlineRule {
  return (text, at) =>
    matchAt(pattern, text, at) ? { type: "text", length: 1, content: text.charAt(at) } : undefined;
}

/** The dialect's rules that could start here. */
function rulesAt(text: string, at: number, { dialect }: Env): readonly InlineRule[] | undefined {
  const first = text[at];
  if (first !== "[") return INLINE_RULES.get(first);
  if (text[at + 1] === "[") return [wikilink];
  if (text[at + 1] === "^") return [textIf(OVERLONG_FOOTNOTE_MARK)];
  return dialect?.runsShortcodes ? [shortcode] : undefined;
}

const INLINE_RULES: ReadonlyMap<string | undefined, readonly InlineRule[]> = new Map([
  ["$", [dollarMath]],
  ["\\", [bracketMath]],
  ["!", [wikilink]],
  ["{", [templateTag]],
  [":", [emoji]],
  ["<", [angledWord]],
  ["^", [textIf(NOT_AN_INLINE_NOTE)]],
]);

/** Paragraphs in which the parser stands inside `<code>`, where only CommonMark applies. */
const inCode: WeakSet<StateInline> = new WeakSet();

function dialectRule(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax, env } = state;
  const rules = rulesAt(src, pos, env);
  if (!rules || inCode.has(state)) return false;
  for (const rule of rules) {
    const found = rule(src, pos, env);
    // While a link's end is sought, a token in brackets would pass for a link inside it.
    if (!found || pos + found.length > posMax || (silent && src[pos] === "[" && found.type !== "text"))
      continue;
    state.pos += found.length;
    if (silent) return true;
    const { type, content, meta = null } = found;
    Object.assign(state.push(type, "", 0), { content, meta, map: [pos, state.pos] });
    return true;
  }
  return false;
}

/** Up to a place where some rule could start. The stock rule also stops at each `-`, `:` and eight more. */
const PLAIN_TEXT = /(?:[^\n!&*<[\\\]_`~${^:=]+|:(?![/\w+-])|=(?!=)){1,1000}/y;

function plainText(state: StateInline, silent: boolean): boolean {
  PLAIN_TEXT.lastIndex = state.pos;
  if (!PLAIN_TEXT.test(state.src)) return false;
  const end = Math.min(PLAIN_TEXT.lastIndex, state.posMax);
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

function inlineState(md: Parser): void {
  md.inline.State = class extends md.inline.State {
    /** Inline tokens have no position of their own. This notes, in `map`, where the parser stood. */
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      const token = super.push(type, tag, nesting);
      if (nesting < 0 || type === "text" || type === "softbreak") return token;
      token.map = [this.pos, this.posMax];
      if (type !== "html_inline") return token;
      const [, slash, name] = matchAt(CODE_TAG, this.src, this.pos) ?? [];
      if (name && (slash ? inCode.delete(this) : !inCode.has(this) && inCode.add(this))) {
        this.linkLevel += slash ? -1 : 1;
      }
      return token;
    }

    /** `a==b || c==d` and `===` highlight nothing. */
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline["scanDelims"]> {
      const run = super.scanDelims(start, canSplitWord);
      if (this.src[start] !== "=") return run;
      const isMark = run.length === 2 && !inCode.has(this);
      const isOperator = /[\w)\]"']/.test(this.src[start - 1] ?? "") || this.src[start + 2] === ">";
      return {
        length: run.length,
        can_open: isMark && !isOperator && run.can_open,
        can_close: isMark && run.can_close,
      };
    }
  };
  md.inline.ruler.at("text", plainText);
  md.inline.ruler.before("escape", "dialect", dialectRule);
}

const PLUGINS: readonly ((md: Parser) => void)[] = [
  inlineState,
  addresses,
  math,
  fences,
  callouts,
  definitionLists,
  anchors,
  abbreviations,
  embeds,
  captions,
  templates,
  htmlBlocks,
];

/** Built on first use, since listing a folder seldom needs it. */
export const parser: () => Parser = once(() => {
  const md = new MarkdownIt({ html: true, linkify: true });
  md.use(footnote).use(tasklist, { label: false }).use(cjkFriendly).use(mark);
  for (const plugin of PLUGINS) plugin(md);
  md.core.ruler.before("inline", "outline", ({ env, tokens }) => {
    for (const [index, token] of env.dialect?.isOutline ? tokens.entries() : [])
      if (
        token.type === "inline" &&
        tokens[index - 1]?.type !== "heading_open" &&
        !MAY_MARK_COMMENT.test(token.content)
      )
        token.content = "";
  });
  md.core.ruler.before("strip_references", "keep_blocks", ({ env, tokens }) => {
    env.blocks = tokens.slice();
  });
  // The plugin drops the space after the box, which only its own style sheet makes up for.
  md.renderer.rules.checkbox_input = (tokens, index, options, _env, self) =>
    `${self.renderToken(tokens, index, options)} `;
  const asText = md.renderer.rules.text;
  if (asText) Object.assign(md.renderer.rules, { emoji: asText, wikilink: asText });
  return md;
});

/** CommonMark with the syntax of GitHub, Obsidian and the common site generators. Takes LF line ends. */
export function parseMarkdown(source: string, dialect: Dialect = {}): ParsedMarkdown {
  const failed = (failure: string): ParsedMarkdown => ({
    blocks: [],
    tokens: [],
    footnotes: {},
    failure,
    toHtml: () => "",
  });
  const isLong = source.length > MAX_MARKUP_CHARACTERS;
  if (isLong && source.replace(/[^\n[<>*_`|~&\\$]+/g, "").length > MAX_MARKUP_CHARACTERS) {
    return failed("it has over 600,000 lines and markup characters; split it");
  }
  const md = parser();
  const env: Env = new ParseEnv(source, dialect);
  let tokens: Token[];
  try {
    tokens = md.parse(source, env);
  } catch (error) {
    // The footnote plugin overflows the stack on a note of some 40,000 paragraphs.
    if (error instanceof RangeError) return failed(TOO_DEEP);
    throw error;
  }
  const { blocks = [], footnotes, references = {}, referenceBudget = 0 } = env;
  if (blocks.some(({ level }) => level >= md.options.maxNesting - 1)) return failed(TOO_DEEP);
  if (
    Object.values(references).some(({ href, title = "" }) => href.length + title.length > referenceBudget)
  ) {
    return failed("its links by reference come to over 30 MB; save the inlined images as files");
  }
  const options = dialect.breaksLines ? { ...md.options, breaks: true } : md.options;
  const toHtml: ParsedMarkdown["toHtml"] = (typeset, some = tokens) =>
    md.renderer.render(some, options, { dialect, typeset });
  return { blocks, tokens, footnotes, failure: undefined, toHtml };
}

class ParseEnv implements Env {
  [key: string | symbol]: unknown;
  readonly dialect: Dialect;
  private readonly source: string;
  private closed: ReadonlySet<string> | undefined;
  private budget: number | undefined;

  constructor(source: string, dialect: Dialect) {
    this.source = source;
    this.dialect = dialect;
  }

  get referenceBudget(): number {
    return this.budget ?? REFERENCE_BUDGET;
  }

  /** The first value set is markdown-it's own limit. */
  set referenceBudget(left: number) {
    this.budget = this.budget === undefined ? REFERENCE_BUDGET : left;
  }

  hasClosingTag(name: string): boolean {
    this.closed ??= new Set(Array.from(this.source.matchAll(/<\/(\w+)/g), ([, each = ""]) => each));
    return this.closed.has(name);
  }
}
