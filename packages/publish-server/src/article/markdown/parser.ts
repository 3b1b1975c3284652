import { footnote } from "@mdit/plugin-footnote";
import { tasklist } from "@mdit/plugin-tasklist";
import GithubSlugger from "github-slugger";
import MarkdownIt, { type Env, type StateCore, type StateInline, type Token } from "markdown-it";

export interface ParsedMarkdown {
  /** Block tokens in the order of the source, with link definitions and footnotes where they were typed. */
  readonly blocks: readonly Token[];
  /** True when the parser gave up on deeply nested quotes or lists, and left their text out. */
  readonly isTooDeep: boolean;
  toHtml(): string;
}

/** Inline tokens have no position of their own. This one notes, in `map`, where the parser stood. */
class LocatingState extends MarkdownIt.StateInline {
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const token = super.push(type, tag, nesting);
    token.map = [this.pos, this.posMax];
    return token;
  }
}

const FOOTNOTE_MARK = /\[\^[^\] \n]{0,100}[\] \n]/y;

/** The footnote rule would scan to the paragraph's end from each `[^` of a long run of them. */
function skipOverlongFootnoteMark(state: StateInline, silent: boolean): boolean {
  if (!state.src.startsWith("[^", state.pos)) return false;
  FOOTNOTE_MARK.lastIndex = state.pos;
  if (FOOTNOTE_MARK.test(state.src)) return false;
  if (!silent) state.pending += "[";
  state.pos++;
  return true;
}

function addHeadingIds({ tokens }: StateCore): void {
  const slugger = new GithubSlugger();
  tokens.forEach((token, index) => {
    if (token.type !== "heading_open") return;
    const words = (tokens[index + 1]?.children ?? [])
      .filter(({ type }) => type === "text" || type === "code_inline")
      .map(({ content }) => content);
    const id = slugger.slug(words.join(""));
    if (id) token.attrSet("id", id);
  });
}

const blocksOfParse = new WeakMap<Env, readonly Token[]>();

const markdownIt = new MarkdownIt({ html: true }).use(footnote).use(tasklist, { label: false });
// GitHub has no `^[inline]` footnotes, and `x^[2]` is more often maths.
markdownIt.disable("footnoteInline");
markdownIt.inline.State = LocatingState;
markdownIt.inline.ruler.before("footnote_ref", "overlong_footnote_mark", skipOverlongFootnoteMark);
markdownIt.core.ruler.after("block", "keep_blocks", ({ env, tokens }) => {
  blocksOfParse.set(env, tokens.slice());
});
markdownIt.core.ruler.push("heading_ids", addHeadingIds);
// A script URL has to parse as a link, so that the sanitiser finds it and takes it out of the markdown too.
markdownIt.validateLink = (): boolean => true;

export const { parseLinkDestination } = markdownIt.helpers;

/** CommonMark with GitHub's extensions. The HTML is not sanitised. */
export function parseMarkdown(source: string): ParsedMarkdown {
  const env: Env = {};
  const tokens = markdownIt.parse(source, env);
  const blocks = blocksOfParse.get(env) ?? [];
  return {
    blocks,
    isTooDeep: blocks.some(({ level }) => level >= markdownIt.options.maxNesting - 1),
    toHtml: () => markdownIt.renderer.render(tokens, markdownIt.options, env),
  };
}
