import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import { type DefaultTreeAdapterTypes, parseFragment, serializeOuter } from "parse5";

export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Element = DefaultTreeAdapterTypes.Element;

const BLOCK = /^(#comment|p|h[1-6r]|[oud]l|pre|blockquote|figure|table|div|section|details|aside|nav)$/;
export const SYNONYMS: Readonly<Record<string, string>> = { b: "strong", i: "em", del: "s", strike: "s" };
/** Both sites add their own. */
const LOADING_HINTS = ["loading", "decoding"];
/** What both sites can embed. Any other address on a line of its own stays a link. */
const EMBEDDABLE =
  /^https?:\/\/(?:www\.|m\.)?(youtube\.com\/(?:watch\?|shorts\/|playlist\?)|youtu\.be\/.|vimeo\.com\/\d|twitter\.com\/\w+\/status\/|open\.spotify\.com\/.|soundcloud\.com\/.+\/.|tiktok\.com\/.+\/video\/|ted\.com\/talks\/.|dailymotion\.com\/video\/|speakerdeck\.com\/.+\/.|flickr\.com\/photos\/.+\/.)/;

/** As a browser reads it, so that an editor which reads it again finds the same. */
export function parse(html: string): Node[] {
  return parseFragment(html).childNodes;
}

/**
 * Escapes whatever only looks like the comment of a block or card, as in an attribute. Split there, text that was
 * checked as harmless would become markup. `marker` matches a true one, and `lookalike` the `<!--` of all that might
 * be taken for one.
 */
export function withoutFalseMarkers(html: string, marker: RegExp, lookalike: RegExp): string {
  if (!html.includes("<!--")) return html;
  const nodes = descendants(parseFragment(html, { sourceCodeLocationInfo: true }).childNodes);
  const real = new Set(
    [...nodes].map(
      (node) =>
        "data" in node && `<!--${node.data}-->`.search(marker) === 0 && node.sourceCodeLocation?.startOffset,
    ),
  );
  return html.replace(lookalike, (all, index: number) => (real.has(index) ? all : "&lt;!--"));
}

/** The outermost blocks between an editor's comments. In `delimiter`, the groups `closes` and `isVoid` tell their kinds. */
export function* delimitedBlocks(html: string, delimiter: RegExp): Generator<Span> {
  let [start, depth] = [0, 0];
  for (const { 0: text, index, groups: { closes, isVoid } = {} } of html.matchAll(delimiter)) {
    if (depth === 0 && closes) continue;
    if (depth === 0) start = index;
    if (!isVoid) depth += closes ? -1 : 1;
    if (depth === 0) yield { start, end: index + text.length };
  }
}

export function htmlOf(nodes: readonly Node[]): string {
  return nodes.map((node) => serializeOuter(node)).join("");
}

/** Each block element and comment alone, and each run of text and inline elements together. */
export function splitBlocks(nodes: readonly Node[]): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) {
    if (BLOCK.test(node.nodeName)) runs.push([node], []);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => !run.every(isBlank));
}

export function isBlank(node: Node): boolean {
  return "value" in node && /^[ \t\n]*$/.test(node.value);
}

export function isElement(node: Node | undefined): node is Element {
  return node !== undefined && "tagName" in node;
}

/** Whether it is this element, with no attributes but these: a block that keeps those loses nothing. */
export function isOnly(
  node: Node | undefined,
  name: string,
  ...attributes: string[]
): node is Element & Plain {
  const isKept = ({ name }: { name: string }): boolean =>
    attributes.includes(name) || LOADING_HINTS.includes(name);
  return isElement(node) && node.tagName === name && node.attrs.every(isKept);
}

/** Keeps a failed `isOnly` from ruling out every element. */
interface Plain {
  readonly isPlain?: true;
  readonly tagName: Lowercase<string>;
}

export function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((each) => each.name === name)?.value;
}

/** The one node among these that is not white space. */
export function sole(nodes: readonly Node[]): Node | undefined {
  const [first, second] = nodes.filter((node) => !isBlank(node));
  return second ? undefined : first;
}

export function* descendants(nodes: readonly Node[]): Generator<Node> {
  for (const node of nodes) {
    yield node;
    if (isElement(node)) yield* descendants(node.childNodes);
  }
}

export function textOf(nodes: readonly Node[]): string {
  return [...descendants(nodes)].map((node) => ("value" in node ? node.value : "")).join("");
}

export interface Picture {
  readonly src: string;
  readonly alt: string;
  readonly title: string | undefined;
  readonly width: number | undefined;
  readonly height: number | undefined;
  readonly href: string | undefined;
  readonly caption: readonly Node[];
}

/** The content of a paragraph or figure, if it is one image, perhaps linked and with a caption. */
export function pictureOf(nodes: readonly Node[]): Picture | undefined {
  const caption = nodes.find((node) => isOnly(node, "figcaption"));
  const outer = sole(nodes.filter((node) => node !== caption));
  const link = isOnly(outer, "a", "href") ? outer : undefined;
  const image = link ? sole(link.childNodes) : outer;
  if (!isOnly(image, "img", "src", "alt", "title", "width", "height")) return undefined;
  const [src, alt = "", title, ...sizes] = ["src", "alt", "title", "width", "height"].map((name) =>
    attribute(image, name),
  );
  const [width, height] = sizes.map((size) => (size === undefined ? undefined : Number(size)));
  if (!src || !(width === undefined ? height === undefined : width > 0)) return undefined;
  const href = link && attribute(link, "href");
  return {
    src,
    alt,
    title,
    width,
    height: height || undefined,
    href,
    caption: isElement(caption) ? caption.childNodes : [],
  };
}

/** A sample that is plain text, with at most a language. */
export function codeOf(node: Node): { readonly code: Element; readonly language: string } | undefined {
  const code = isOnly(node, "pre") ? sole(node.childNodes) : undefined;
  if (!isOnly(code, "code", "class") || !code.childNodes.every((child) => "value" in child)) return undefined;
  const language = /^(?:language-([\w+#.-]+))?$/.exec(attribute(code, "class") ?? "");
  return language ? { code, language: language[1] ?? "" } : undefined;
}

/** The items of a list in which each is one line of text, and at most one list under it. */
export function itemsOf(
  list: Node,
): { readonly line: readonly Node[]; readonly below: Node | undefined }[] | undefined {
  if (!isOnly(list, "ul") && !isOnly(list, "ol", "start")) return undefined;
  return every(
    list.childNodes.filter((node) => !isBlank(node)),
    (item) => {
      if (!isOnly(item, "li")) return undefined;
      const last = item.childNodes.findLast((node) => !isBlank(node));
      const below = last && /^[ou]l$/.test(last.nodeName) ? last : undefined;
      const rest = item.childNodes.slice(0, below && item.childNodes.indexOf(below));
      const paragraph = sole(rest);
      return { line: isOnly(paragraph, "p") ? paragraph.childNodes : rest, below };
    },
  );
}

/** The address in a paragraph that is nothing but the address of something to embed. */
export function embedOf(node: Node): string | undefined {
  const link = isOnly(node, "p") ? sole(node.childNodes) : undefined;
  if (!isOnly(link, "a", "href")) return undefined;
  const url = textOf([link]);
  return url === attribute(link, "href") && isEmbeddable(url) ? url : undefined;
}

export function isEmbeddable(url: string): boolean {
  return EMBEDDABLE.test(url);
}

/** Undefined as soon as one item cannot be converted. */
export function every<From, To>(
  items: readonly From[],
  convert: (item: From) => To | undefined,
): To[] | undefined {
  const results: To[] = [];
  for (const item of items) {
    const result = convert(item);
    if (result === undefined) return undefined;
    results.push(result);
  }
  return results;
}

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** An opening tag. Attributes without a value are left out. */
export function tag(name: string, attributes: Record<string, string | number | null | undefined>): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined || value === null
      ? ""
      : ` ${key}="${escaped(String(value)).replaceAll('"', "&quot;")}"`,
  );
  return `<${name}${written.join("")}>`;
}

/** JSON that cannot end the comment that it stands in. */
export function commentJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[<>&]|-(?=-)|(?<=-)-/g,
    (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
  );
}
