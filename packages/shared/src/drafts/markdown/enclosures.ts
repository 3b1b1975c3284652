import { attributeOf } from "./html/markup.ts";
import type { Revision } from "./revision.ts";
import { covers, matchesOf, type Span } from "./spans.ts";
import { readTemplateTag, TEMPLATE_TAGS } from "./syntax/template-tags.ts";

/** What lies between an opening tag and its closing one. */
export interface Enclosure extends Span {
  readonly name: string;
  readonly isDiagram: boolean;
}

type Opener = Omit<Enclosure, "end">;

/** Hugo's `/name`, Liquid's `endname`, and Zola's plain `end`. */
const CLOSING_TAG = /^(?:\/|end_?)(.*)/;
const ZOLA_OPENING = /^\{%-?\s*\w+\(/;
const HUGO_TAG = /^\{\{[<%]/;
const DIAGRAM_CLASS = /(?:^|\s)mermaid(?:\s|$)/;
/** Without a closing tag, these hold nothing beyond their own block. */
const NEEDS_NO_CLOSING =
  /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr|p|li|dt|dd|tr|td|th|option)$/;

/** Pairs each closing tag with the latest open one of its key. */
class Pairing {
  readonly pairs: Enclosure[] = [];
  private readonly waiting: Map<string, Opener[]> = new Map();

  open(key: string, opener: Opener): void {
    const openers = this.waiting.get(key) ?? [];
    openers.push(opener);
    this.waiting.set(key, openers);
  }

  close(key: string, end: number): void {
    const opener = this.waiting.get(key)?.pop();
    if (opener) this.pairs.push({ ...opener, end });
  }

  unclosed(): Opener[] {
    return [...this.waiting.values()].flat();
  }
}

/** The pairs of template tags, in no order. Hugo and Liquid act on an indented tag too. */
export function tagPairsIn({ markdown, survey, dialect }: Revision): Enclosure[] {
  const samples = survey.placed("fence", "code_inline");
  const indented = survey.placed("code_block");
  const pairing = new Pairing();
  for (const { 0: typed, index } of matchesOf(TEMPLATE_TAGS, markdown)) {
    const runsIndented = dialect.isLiquid || HUGO_TAG.test(typed);
    if (covers(samples, index) || (!runsIndented && covers(indented, index))) continue;
    const { name } = readTemplateTag(typed);
    const closed = CLOSING_TAG.exec(name)?.[1];
    if (closed !== undefined) pairing.close(closed, index);
    else {
      const opener = { name, start: index + typed.length, isDiagram: name === "mermaid" };
      pairing.open(ZOLA_OPENING.test(typed) ? "" : name, opener);
    }
  }
  return pairing.pairs;
}

/** The HTML elements, in no order. One that opens in an HTML block and is never closed runs to the draft's end. */
export function elementsIn({ markdown, survey }: Revision): Enclosure[] {
  const pairing = new Pairing();
  for (const { markup, text, locate } of survey.html()) {
    for (const tag of markup) {
      if (tag.kind === "close") pairing.close(tag.name, locate(tag.start));
      if (tag.kind !== "open" || text.endsWith("/>", tag.end)) continue;
      const isDiagram = DIAGRAM_CLASS.test(attributeOf(tag, "class")?.value ?? "");
      pairing.open(tag.name, { name: tag.name, start: locate(tag.end - 1) + 1, isDiagram });
    }
  }
  const blocks = survey.placed("html_block");
  const endless = pairing
    .unclosed()
    .filter(({ name, start }) => !NEEDS_NO_CLOSING.test(name) && covers(blocks, start - 1))
    .map((opener) => ({ ...opener, end: markdown.length, isDiagram: false }));
  return [...pairing.pairs, ...endless];
}
