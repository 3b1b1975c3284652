import { once } from "es-toolkit";
import { type Enclosure, elementsIn, tagPairsIn } from "./enclosures.ts";
import type { Revision } from "./revision.ts";
import { covers, lastAtOrBefore, matchAt, matchesOf, merged, type Span } from "./spans.ts";

/** The paired tags whose content is shown as markdown. The parser makes code of `highlight` and its like. */
const RENDERED_PAIR = /^(?:raw|details|note)$/;
/** The line above the indented content of a MkDocs tab or block. */
const OPENS_INDENTED = /^[ \t]*(?:===[!+]{0,2} +["']|!!! |\?\?\?\+? |\/{3} )/m;
const CONTAINER = /^(?:callout|container)_(?:open|close)$/;
const FENCE_LINE = /^[ \t>]*(`{3,}(?=[^`\n]*$)|~{3,})(.*)/gm;
const CODE_SPAN = /(?<!`)(`{1,2})[^`\n]+\1(?!`)/g;

/** One of Jupyter's commands for a whole cell, with no later `%%` that could close a comment. */
const CELL_MAGIC =
  /^%%(?:time|timeit|bash|sh|script|capture|writefile|html|javascript|js|latex|markdown|sql|prun|cython|python\d?|R)\b(?![\s\S]*%%(?!\w))/;
const LIST_ITEM = /^list_item_(?:open|close)$/;

/** Fences that the parser passed over, since they stand in HTML or are indented. */
function fencesIn(markdown: string, block: Span): Span[] {
  const fences: Span[] = [];
  let open: { readonly start: number; readonly mark: string } | undefined;
  const lines = matchesOf(FENCE_LINE, markdown.slice(block.start, block.end));
  for (const { 0: line, 1: mark = "", 2: info = "", index } of lines) {
    const at = block.start + index;
    if (!open) open = { start: at + line.length, mark };
    else if (mark.startsWith(open.mark) && info.trim() === "") {
      fences.push({ start: open.start, end: at });
      open = undefined;
    }
  }
  return fences;
}

function codeSpansIn(markdown: string, block: Span): Span[] {
  return matchesOf(CODE_SPAN, markdown.slice(block.start, block.end)).map(({ 0: typed, index }) => ({
    start: block.start + index,
    end: block.start + index + typed.length,
  }));
}

/** The indented blocks that a callout, a container or a tab holds. */
function containedBlocks({ parsed: { blocks }, survey }: Revision): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const [index, { type, nesting, map }] of blocks.entries()) {
    if (CONTAINER.test(type)) depth += nesting;
    if (type !== "code_block" || !map) continue;
    const above = blocks[index - 1]?.type === "paragraph_close" ? blocks[index - 2]?.content : undefined;
    if (depth > 0 || OPENS_INDENTED.test(above ?? "")) spans.push(survey.locator().lines(map));
  }
  return spans;
}

/**
 * The indented blocks of lists that are code to CommonMark alone. Python-Markdown and the first markdown ask for four
 * spaces a level and four more, and hide an HTML comment that has fewer.
 */
function shallowBlocksInLists({ markdown, parsed: { blocks }, survey }: Revision): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { type, nesting, map } of blocks) {
    if (LIST_ITEM.test(type)) depth += nesting;
    if (type !== "code_block" || !map || depth === 0) continue;
    const block = survey.locator().lines(map);
    const indent = matchAt(/[ \t]*/y, markdown, block.start)?.[0] ?? "";
    if (indent.replaceAll("\t", "    ").length < 4 * (depth + 1)) spans.push(block);
  }
  return spans;
}

/** What a comment's mark stands in, which decides whether it is one. Each list is made when first needed. */
export class MarkContext {
  private readonly revision: Revision;
  private readonly tagPairs: () => Enclosure[] = once(() => tagPairsIn(this.revision));
  private readonly elements: () => Enclosure[] = once(() => elementsIn(this.revision));
  private readonly indented: () => Span[] = once(() => this.revision.survey.placed("code_block"));

  private readonly codeInIndented: () => Span[] = once(() => {
    const { markdown } = this.revision;
    return merged(
      this.indented().flatMap((block) => [...fencesIn(markdown, block), ...codeSpansIn(markdown, block)]),
    );
  });

  private readonly nested: () => Span[] = once(() => {
    const tagPairs = this.tagPairs().filter(({ name }) => name !== "raw");
    return merged([...tagPairs, ...this.elements(), ...containedBlocks(this.revision)]);
  });

  private readonly shallowInLists: () => Span[] = once(() => shallowBlocksInLists(this.revision));

  private readonly diagrams: () => Span[] = once(() =>
    this.revision.markdown.includes("mermaid")
      ? merged([...this.tagPairs(), ...this.elements()].filter(({ isDiagram }) => isDiagram))
      : [],
  );

  private readonly unrendered: () => Span[] = once(() =>
    merged(this.tagPairs().filter(({ name }) => !RENDERED_PAIR.test(name))),
  );

  /** A blank line ends the HTML, so such a fence may have no end in it. */
  private readonly fencedInHtml: () => Span[] = once(() => {
    const { markdown, survey } = this.revision;
    return survey.placed("html_block").flatMap(({ start, end }) => {
      const first = markdown.slice(start, end).search(FENCE_LINE);
      return first < 0 ? [] : { start: start + first, end };
    });
  });

  constructor(revision: Revision) {
    this.revision = revision;
  }

  /** Whether the parser sees code here only because of an indentation that may be mere layout. */
  isLayout(offset: number, mark: string): boolean {
    if (!covers(this.indented(), offset) || covers(this.codeInIndented(), offset)) return false;
    const isVaultComment = mark === "%%" && this.revision.dialect.isVault === true;
    if (isVaultComment || (mark === "<!--" && covers(this.shallowInLists(), offset))) return true;
    return covers(this.nested(), offset) && !this.isCellMagic(offset);
  }

  /** For an offset in an indented block. */
  private isCellMagic(offset: number): boolean {
    const blocks = this.indented();
    const block = blocks[lastAtOrBefore(blocks, offset, ({ start }) => start)];
    return CELL_MAGIC.test(this.revision.markdown.slice(offset, block?.end));
  }

  /** Whether markdown's own code has the mark, and is surely meant as code. */
  isCode(offset: number, mark: string): boolean {
    return covers(this.revision.survey.code(), offset) && !this.isLayout(offset, mark);
  }

  /** As `isCode`, but `<code>` and its like count too. They hide an HTML comment as any element does. */
  isSample(offset: number, mark: string): boolean {
    if (mark === "<!--") return this.isCode(offset, mark);
    return covers(this.revision.survey.verbatim(), offset) && !this.isLayout(offset, mark);
  }

  /** The Mermaid diagram that a tag or an element holds here. */
  diagramAt(offset: number): Span | undefined {
    const diagrams = this.diagrams();
    return covers(diagrams, offset)
      ? diagrams[lastAtOrBefore(diagrams, offset, ({ start }) => start)]
      : undefined;
  }

  isInUnrenderedTag(offset: number): boolean {
    return covers(this.unrendered(), offset);
  }

  isFencedInHtml(offset: number): boolean {
    return covers(this.fencedInHtml(), offset);
  }
}
