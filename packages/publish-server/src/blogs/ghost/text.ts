// Text and lists as Ghost's nodes.
import { attribute, every, isElement, isOnly, itemsOf, type Node, SYNONYMS } from "../site/html.ts";
import { FORMATS, type LexicalNode, parent } from "./lexical.ts";

export const BREAK: LexicalNode = { type: "linebreak", version: 1 };

export function list(node: Node, indent: number): LexicalNode | undefined {
  if (!isElement(node)) return undefined;
  const start = Number.parseInt(attribute(node, "start") ?? "1", 10) || 0;
  const items = every(itemsOf(node) ?? [], (item) => {
    const [text, below] = [line(item.line), item.below && list(item.below, indent + 1)];
    return text && (!item.below || below) ? [text, ...(below ? [[below]] : [])] : undefined;
  });
  if (!items?.length) return undefined;
  const children = items.flatMap((parts, index) =>
    parts.map((part) => parent("listitem", part, { indent, value: start + index })),
  );
  return parent("list", children, {
    listType: node.tagName === "ol" ? "number" : "bullet",
    start,
    tag: node.tagName,
  });
}

/** Undefined if it holds anything but text, its formats, line breaks and plain links. */
export function line(
  nodes: readonly Node[],
  format: number = 0,
  isWhole: boolean = true,
): LexicalNode[] | undefined {
  const parts = every(nodes, (node): LexicalNode[] | undefined => {
    if ("value" in node)
      return [
        { detail: 0, format, mode: "normal", style: "", text: node.value, type: "extended-text", version: 1 },
      ];
    if (isOnly(node, "br")) return [BREAK];
    if (isOnly(node, "a", "href", "rel")) {
      const [url, text] = [attribute(node, "href"), line(node.childNodes, format, false)];
      const rel = attribute(node, "rel") ?? null;
      return url && text ? [parent("link", text, { rel, target: null, title: null, url })] : undefined;
    }
    const bit = FORMATS[SYNONYMS[node.nodeName] ?? node.nodeName];
    return typeof bit === "number" && isOnly(node, node.nodeName)
      ? line(node.childNodes, format | bit, false)
      : undefined;
  })?.flat();
  return parts?.flatMap((node, index) => {
    let { text } = node;
    if (text === undefined) return [node];
    if (parts[index - 1] === BREAK || (isWhole && index === 0)) text = text.replace(/^\n+/, "");
    if (isWhole && index === parts.length - 1) text = text.replace(/(?<!\n)\n+$/, "");
    return text ? [{ ...node, text: text.replaceAll("\n", " ") }] : [];
  });
}
