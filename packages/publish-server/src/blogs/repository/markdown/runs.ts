import { readMarkup } from "@draftwire/shared/drafts/markdown/html/markup";
import type { Revision } from "@draftwire/shared/drafts/markdown/revision";
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import type { Tokens } from "../../../blog/markdown-writer.ts";

/** Lines that can be rewritten by themselves: one outermost block, or all that one HTML element encloses. */
export interface Run extends Span {
  readonly tokens: Tokens;
  /** With the blank lines that follow it. */
  readonly text: string;
}

const VOID_ELEMENT = /^(?:area|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;

/** In order. Together they are the whole body, but for blank lines at its start. */
export function runsOf({ markdown, parsed, survey }: Revision): Run[] {
  const groups: { line: number; tokens: Tokens[number][] }[] = [];
  const openElements: string[] = [];
  let endLine = 0;
  for (const block of outermostBlocks(parsed.blocks)) {
    const lines = block.flatMap(({ map }) => map ?? []);
    const [line] = lines;
    const last = groups.at(-1);
    if (last && (line === undefined || line < endLine || openElements.length > 0)) last.tokens.push(...block);
    else groups.push({ line: line ?? 0, tokens: [...block] });
    endLine = lines.reduce((a, b) => Math.max(a, b), endLine);
    if (block[0]?.type === "html_block") followElements(block[0].content, openElements);
  }
  return groups.map(({ line, tokens }, index) => {
    const span = survey.locator().lines([line, groups[index + 1]?.line ?? Number.MAX_SAFE_INTEGER]);
    return { ...span, tokens, text: markdown.slice(span.start, span.end) };
  });
}

function outermostBlocks(tokens: Tokens): Tokens[] {
  const blocks: Tokens[] = [];
  let start = 0;
  let depth = 0;
  for (const [index, { nesting }] of tokens.entries()) {
    depth += nesting;
    if (depth > 0) continue;
    blocks.push(tokens.slice(start, index + 1));
    start = index + 1;
  }
  return blocks;
}

/** Brings the list of open elements up to date. */
function followElements(html: string, open: string[]): void {
  for (const tag of readMarkup(html)) {
    if (tag.kind === "open" && !VOID_ELEMENT.test(tag.name) && html[tag.end - 2] !== "/") open.push(tag.name);
    if (tag.kind === "close" && open.includes(tag.name)) open.length = open.lastIndexOf(tag.name);
  }
}

/** The tokens, each followed by those inside it. */
export function flattened(tokens: Tokens): Tokens {
  return tokens.flatMap((token) => [token, ...flattened(token.children ?? [])]);
}
