import { attempt } from "es-toolkit";
import {
  attribute,
  codeOf,
  descendants,
  type Element,
  every,
  htmlOf,
  isBlank,
  isElement,
  isOnly,
  type Node,
  parse,
  pictureOf,
  sole,
  splitBlocks,
  textOf,
  withoutFalseMarkers,
} from "../site/html.ts";
import { fragmentsIn, heading } from "./headings.ts";
import { HTML_CARD, type LexicalNode, parent, WHOLE_CARD } from "./lexical.ts";
import { proseCard } from "./prose-cards.ts";
import { BREAK, line, list } from "./text.ts";

const CARD: RegExp = new RegExp(
  `${HTML_CARD[0]}\\n?([^]*?)\\n?${HTML_CARD[1]}|${WHOLE_CARD}(\\{[^>]*\\})-->`,
  "g",
);
const MARKER = /<!--kg-card/;
const LOOKALIKE = /<!--(?=\s*\/?kg-card)/g;

/**
 * HTML as Ghost's own paragraphs and cards, and as an HTML card where those would lose something.
 * What is marked as a card already stays as it is. Ghost's own importer drops what it does not know.
 */
export function toNodes(typed: string): LexicalNode[] {
  const html = withoutFalseMarkers(typed, MARKER, LOOKALIKE);
  const fragments = fragmentsIn(html);
  const convert = (text: string): LexicalNode[] =>
    splitBlocks(parse(text)).flatMap((run) => {
      const node = sole(run);
      const card = isElement(node) ? proseCard(node) : undefined;
      if (card) return card;
      // Themes style only a quote that has no class.
      for (const each of descendants(node?.nodeName === "blockquote" ? run : []))
        if (isElement(each))
          each.attrs = each.attrs.filter(({ name, value }) => name !== "class" || !/^callout/.test(value));
      // Ghost has no fold.
      if (node && "data" in node && node.data.trim() === "more") return [];
      return (
        (node && nativeNode(node, fragments)) ??
        htmlCard(withoutFalseMarkers(htmlOf(run).trim(), MARKER, LOOKALIKE))
      );
    });
  const nodes: LexicalNode[] = [];
  let start = 0;
  for (const { 0: all, 1: inner, 2: json, index } of html.matchAll(CARD)) {
    const [, card] = attempt(
      (): LexicalNode => (inner === undefined ? JSON.parse(json ?? "") : htmlCard(inner)),
    );
    if (typeof card?.type !== "string") continue;
    nodes.push(...convert(html.slice(start, index)), card);
    start = index + all.length;
  }
  return [...nodes, ...convert(html.slice(start))];
}

/** The cards of this HTML that stand whole in a comment, where no preview shows them. */
export function wholeCards(html: string): string[] {
  return [...html.matchAll(CARD)].flatMap(([, , json]) => json ?? []);
}

function htmlCard(html: string): LexicalNode {
  return { type: "html", version: 1, html };
}

function nativeNode(node: Node, fragments: ReadonlySet<string>): LexicalNode | undefined {
  if ("data" in node)
    return node.data.trim() === "members-only" ? { type: "paywall", version: 1 } : undefined;
  if (!isElement(node)) return undefined;
  const { tagName: name, childNodes } = node;
  if (name === "ul" || name === "ol") return list(node, 0);
  if (/^h\d$/.test(name)) return heading(node, fragments);
  if (name === "img") return image([node], undefined);
  if (isOnly(node, "figure", "class")) return image(childNodes, attribute(node, "class"));
  const sample = codeOf(node);
  if (sample) {
    const code = textOf([sample.code]).replace(/\n$/, "");
    return { type: "codeblock", version: 1, code, language: sample.language, caption: "" };
  }
  if (node.attrs.length > 0) return undefined;
  if (name === "hr") return { type: "horizontalrule", version: 1 };
  if (name === "blockquote") return quote(node);
  if (name !== "p") return undefined;
  const text = line(childNodes);
  return text ? parent("paragraph", text) : image(childNodes, undefined);
}

function quote({ childNodes }: Element): LexicalNode | undefined {
  const paragraphs = every(
    childNodes.filter((node) => !isBlank(node)),
    (node) => (isOnly(node, "p") ? line(node.childNodes) : undefined),
  );
  return (
    paragraphs &&
    parent(
      "extended-quote",
      paragraphs.flatMap((text, index) => (index > 0 ? [BREAK, BREAK, ...text] : text)),
    )
  );
}

function image(nodes: readonly Node[], className: string | undefined): LexicalNode | undefined {
  const picture = pictureOf(nodes);
  const [isKnown, cardWidth = "regular"] = /^$|^kg-width-(wide|full)$/.exec(className ?? "") ?? [];
  if (
    !picture ||
    isKnown === undefined ||
    [...descendants(picture.caption)].some(({ nodeName }) => nodeName === "img")
  )
    return undefined;
  const { src, alt, title = "", width = null, height = null, href = "" } = picture;
  // A card's size is the file's own, so it cannot show an image smaller.
  if ((width && !height) || src.startsWith("data:")) return undefined;
  return {
    type: "image",
    version: 1,
    src,
    width,
    height,
    title,
    alt,
    caption: htmlOf(picture.caption).trim(),
    cardWidth,
    href,
  };
}
