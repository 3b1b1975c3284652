// Cuts a tree into blocks, and loses nothing of it on the way but its wrapping.
import { isEqual, uniq } from "es-toolkit";
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { GATE } from "../blog/audience.ts";
import { type Block, blockOf, type Span } from "./blocks.ts";
import { BLOCK_ELEMENT, CARD, elementsIn, type Tree, textIn } from "./tree.ts";

const KINDS: ReadonlyMap<string, Block["kind"]> = new Map([
  ...["pre", "script", "style", "textarea"].map((name) => [name, "code"] as const),
  ...["h1", "h2", "h3", "h4", "h5", "h6"].map((name) => [name, "heading"] as const),
  ["li", "item"],
  ["blockquote", "quote"],
  ...["ul", "ol", "tr", "caption", CARD].map((name) => [name, "text"] as const),
]);
/** Each of these usually holds one block. Any other block element usually holds all its neighbours too. */
const HOLDS_ONE = /^(?:p|h[1-6r]|li|d[td]|tr|summary|caption|figure|figcaption|script|style)$/;
const STYLES: ReadonlyMap<string, string> = new Map([
  ["a", "link"],
  ["mark", "highlighted"],
  ...["strong", "em", "code", "s", "u", "sup", "sub"].map((name) => [name, name] as const),
]);
/** These are compared whole, with all that is in them. */
const OBJECTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    img: "Image",
    video: "Video",
    audio: "Audio",
    iframe: "Embed",
    svg: "Drawing",
    math: "Formula",
    template: "Template",
  }),
);
const SPACE = /[ \t\r\n]+/g;
/** Chinese and Japanese have no spaces, so a line break between their characters is none. */
const BREAK_IN_CJK =
  /(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])\r?\n(?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])/g;
const KEEPS_LINES = /white-space: ?(?:pre|break-spaces)/;
/** A space looks the same with and without these. */
const UNSEEN_ON_SPACE = /^<(?:strong|em|sup|sub)>$/;
/** Markdown cannot start or end these with a space, so one at their edge counts as outside. */
const TRIMMED = /^<(?:a[ >]|s>)/;
const LINE_BREAK = "↵";

/** What is around a node. */
interface Context {
  readonly kind: Block["kind"];
  readonly boxes: readonly Box[];
  readonly markup: readonly string[];
  readonly style: string;
}

/** One block element. Two with the same tag are still two. */
interface Box {
  readonly name: string;
  readonly tag: string;
}

/** `isUnframed` tells the elements that only part their content from its neighbours. */
export function htmlBlocks(tree: Tree, isUnframed: (element: Element) => boolean = () => false): Block[] {
  const reader = new BlockReader(isUnframed);
  const outermost: Context = { kind: "text", boxes: [], markup: [], style: "" };
  reader.read(tree, outermost);
  reader.endBlock(outermost);
  return reader.blocks;
}

/** With its attributes sorted, and without those that are named. */
function openingTag({ tagName, properties }: Element, ...without: string[]): string {
  const names = Object.keys(properties).filter((name) => !without.includes(name));
  if (names.length === 0) return `<${tagName}>`;
  const sorted = names.sort().map((name) => {
    const value = properties[name];
    return [name, Array.isArray(value) ? value.toSorted() : value];
  });
  const html = toHtml({ type: "element", tagName, properties: Object.fromEntries(sorted), children: [] });
  return html.replace(/<\/[^<>]+>$/, "");
}

function wholeSource(node: ElementContent, ...without: string[]): string {
  if (node.type === "comment") return `<!--${node.value}-->`;
  if (node.type !== "element") return node.value.replace(SPACE, " ").trim();
  const children = node.content?.children.filter((child) => child.type !== "doctype") ?? node.children;
  const inner = children.map((child) => wholeSource(child)).join("");
  return openingTag(node, ...without) + (inner && `${inner}</${node.tagName}>`);
}

function labelOf(element: Element): string {
  const { tagName, properties } = element;
  if (tagName === "br") return LINE_BREAK;
  if (tagName === "input" && properties.type === "checkbox") return properties.checked ? "☑" : "☐";
  // A formula's TeX says more than its symbols in a row.
  const tex = [...elementsIn(element.children)].find((each) => each.tagName === "annotation");
  if (tex) return textIn(tex);
  const name = OBJECTS.get(tagName) ?? (tagName === "hr" ? "Rule" : `Empty ${tagName}`);
  const description = properties.alt || properties.title;
  return description ? `${name}: ${description}` : name;
}

/** A space has the formatting that it was typed in, as far as a reader can see that. */
function spaceBetween(left: Span, right: Span, typedIn: Context): Span {
  const markup = uniq([...typedIn.markup, ...right.markup]).filter((tag) => {
    const isOnBothSides = left.markup.includes(tag) && right.markup.includes(tag);
    if (UNSEEN_ON_SPACE.test(tag)) return isOnBothSides;
    return typedIn.markup.includes(tag) && (isOnBothSides || !TRIMMED.test(tag));
  });
  const styles = markup.flatMap((tag) => STYLES.get(/\w+/.exec(tag)?.[0] ?? "") ?? []);
  return { text: " ", style: styles.sort().join(" "), markup: markup.sort() };
}

class BlockReader {
  readonly blocks: Block[] = [];
  private readonly isUnframed: (element: Element) => boolean;
  private spans: Span[] = [];
  /** What is around the space that waits for the next word. */
  private space: Context | undefined;
  /** Those of the last block. */
  private lastBoxes: readonly Box[] = [];
  /** Grows with whatever is read, so that an empty element is noticed. */
  private count = 0;

  constructor(isUnframed: (element: Element) => boolean) {
    this.isUnframed = isUnframed;
  }

  read(nodes: Tree, context: Context): void {
    for (const node of nodes) {
      if (node.type === "element") this.readElement(node, context);
      else if (node.type === "text") this.readText(node.value, context);
      else {
        const source = wholeSource(node);
        this.addObject(GATE.test(source) ? "Paywall" : source, "", context);
      }
    }
  }

  /** A line of code is a block even if it is empty. */
  endBlock({ kind, boxes }: Context, evenIfEmpty: boolean = false): void {
    if (this.spans.at(-1)?.text === LINE_BREAK && this.spans.length > 1) this.spans.pop();
    if (this.spans.length > 0 || evenIfEmpty) {
      this.blocks.push(blockOf(kind, this.spans, this.frameOf(boxes)));
      this.lastBoxes = boxes;
      this.count++;
    }
    this.spans = [];
    this.space = undefined;
  }

  /** The tags, with a word on each box that is shared with the last block, or not, where the opposite is usual. */
  private frameOf(boxes: readonly Box[]): string[] {
    return boxes.map((box, depth) => {
      const last = this.lastBoxes[depth];
      if (HOLDS_ONE.test(box.name)) return box === last ? `${box.tag} continued` : box.tag;
      const isBesideItsLike =
        box !== last && box.tag === last?.tag && boxes[depth - 1] === this.lastBoxes[depth - 1];
      // Editors join two lists with bullets, which look like one anyway.
      return isBesideItsLike && box.name !== "ul" ? `${box.tag} anew` : box.tag;
    });
  }

  private readElement(element: Element, context: Context): void {
    const { tagName } = element;
    if (tagName === "td" || tagName === "th") this.readCell(element, context);
    else if (BLOCK_ELEMENT.test(tagName) || KINDS.has(tagName)) this.readBox(element, context);
    else if (tagName === "br" && context.kind === "code") this.endBlock(context, true);
    else if (OBJECTS.has(tagName) || element.children.length === 0) this.readObject(element, context);
    else this.readInline(element, context);
  }

  private readBox(element: Element, outer: Context): void {
    const { tagName: name } = element;
    const tag = openingTag(element);
    const isUnframed = this.isUnframed(element);
    const keepsLines = outer.kind === "code" || KEEPS_LINES.test(String(element.properties.style));
    const kind = keepsLines ? "code" : (KINDS.get(name) ?? outer.kind);
    const inner = { ...outer, kind, boxes: isUnframed ? outer.boxes : [...outer.boxes, { name, tag }] };
    this.endBlock(outer);
    const countBefore = this.count;
    this.read(element.children, inner);
    // The parser makes an empty paragraph of a stray tag.
    if (this.count === countBefore && tag !== "<p>" && !isUnframed)
      this.addObject(labelOf(element), "", inner);
    this.endBlock(inner);
  }

  private readCell(cell: Element, context: Context): void {
    this.space = undefined;
    const text = this.spans.length > 0 ? " | " : "";
    this.add({ text, style: "cell", markup: [openingTag(cell)], source: "" });
    this.read(cell.children, context);
  }

  private readObject(element: Element, context: Context): void {
    // Empty emphasis shows nothing.
    if (STYLES.has(element.tagName) && Object.keys(element.properties).length === 0) return;
    if (element.tagName === "br") this.space = undefined;
    this.addObject(labelOf(element), wholeSource(element, "src"), context);
    this.addAddress(element.properties.src, element.tagName === "img" ? "address picture" : "address");
  }

  private readInline(element: Element, outer: Context): void {
    const { tagName, properties, children } = element;
    const markup = uniq([...outer.markup, openingTag(element, "href")]).sort();
    const style = uniq([...outer.style.split(" "), STYLES.get(tagName) ?? ""]).sort();
    this.read(children, { ...outer, markup, style: style.join(" ").trim() });
    this.addAddress(properties.href, "address");
  }

  private readText(text: string, context: Context): void {
    const { markup, style } = context;
    if (context.kind === "code") {
      for (const [index, line] of text.split(/\r?\n/).entries()) {
        if (index > 0) this.endBlock(context, true);
        if (line !== "") this.add({ text: line, style, markup });
      }
      return;
    }
    const flat = text.replace(BREAK_IN_CJK, "").replace(SPACE, " ");
    const words = flat.replace(/^ | $/g, "");
    if (flat.startsWith(" ")) this.space ??= context;
    if (words !== "") this.addAfterSpace({ text: words, style, markup });
    if (flat.endsWith(" ")) this.space ??= context;
  }

  private addObject(text: string, source: string, { markup }: Context): void {
    this.addAfterSpace({ text, style: "object", markup, source });
  }

  private addAddress(address: unknown, style: string): void {
    if (address === undefined) return;
    // Some renderers percent-encode an address, and others leave that to the browser.
    const text = String(address).replace(/[^!#-;=?-Z_a-z~\p{Cs}]+/gu, encodeURI);
    this.add({ text, style, markup: [], source: "" });
  }

  private addAfterSpace(span: Span): void {
    const last = this.spans.at(-1);
    if (this.space && last && last.text !== LINE_BREAK && last.style !== "cell")
      this.add(spaceBetween(last, span, this.space));
    this.space = undefined;
    this.add(span);
  }

  private add(span: Span): void {
    const last = this.spans.at(-1);
    const isText = last?.source === undefined && span.source === undefined;
    if (last && isText && isEqual(last.markup, span.markup))
      this.spans[this.spans.length - 1] = { ...last, text: last.text + span.text };
    else this.spans.push(span);
    this.count++;
  }
}
