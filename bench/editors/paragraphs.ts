// Counts paragraphs, and says why a block of HTML is none of the editor's own.
import {
  attribute,
  descendants,
  type Element,
  isElement,
  parse,
  textOf,
} from "../../packages/publish-server/src/blogs/site/html.ts";

const isList = ({ nodeName }: { nodeName: string }): boolean => /^[ou]l$/.test(nodeName);
const hasClass = (node: Element, name: RegExp): boolean => name.test(attribute(node, "class") ?? "");

/** The first that fits any element of the block counts. */
const CAUSES: readonly (readonly [string, (node: Element) => boolean])[] = [
  ["footnotes", (node) => hasClass(node, /^footnotes$/)],
  ["a table of contents", (node) => hasClass(node, /^toc$/)],
  ["text with a formula", (node) => node.tagName === "math" || hasClass(node, /\bmath\b/)],
  ["text with a footnote's mark", (node) => hasClass(node, /^footnote-ref$/)],
  ["task lists", (node) => node.tagName === "input"],
  ["details", (node) => node.tagName === "details"],
  ["lists with several blocks in an item", (node) => node.tagName === "li" && hasSeveralBlocks(node)],
  ["quotes with more than paragraphs", (node) => node.tagName === "blockquote"],
  ["text with an image in it", (node) => node.tagName === "img"],
  ["links with a title or target", (node) => node.tagName === "a" && node.attrs.length > 1],
];

function hasSeveralBlocks({ childNodes }: Element): boolean {
  const blocks = childNodes.filter(({ nodeName }) =>
    /^(?:p|pre|blockquote|table|figure|[ou]l)$/.test(nodeName),
  );
  const [first, ...others] = isList(blocks.at(-1) ?? { nodeName: "" }) ? blocks.slice(0, -1) : blocks;
  return others.length > 0 || (first !== undefined && first.nodeName !== "p");
}

function elementsOf(html: string): Element[] {
  return [...descendants(parse(html))].filter(isElement);
}

/** Each paragraph that has words, and each list item that has words outside a paragraph. */
export function paragraphsIn(html: string): number {
  return elementsOf(html).filter(({ tagName, childNodes }) => {
    const own = childNodes.filter((node) => !isList(node) && !/^(?:p|pre|blockquote)$/.test(node.nodeName));
    return /^(?:p|li)$/.test(tagName) && textOf(own).trim() !== "";
  }).length;
}

export function causeOf(html: string): string {
  const elements = elementsOf(html);
  return CAUSES.find(([, fits]) => elements.some(fits))?.[0] ?? "other HTML";
}
