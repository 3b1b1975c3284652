// The blocks that a draft has a syntax of its own for: captions, titles of code, callouts and details.
import { upperFirst } from "es-toolkit";
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { defaultHandlers, type Handle, type State } from "hast-util-to-mdast";
import type { Html } from "mdast";
import { elementsIn, listIn, textIn } from "../comparing/tree.ts";

const CALLOUT_KIND = /^callout-(.+)$/;

/** The name keeps the library from taking it for a block. */
export function verbatim(value: string): Html {
  return { type: "html", value, data: { hName: "span" } };
}

function withoutSpace(nodes: readonly ElementContent[]): ElementContent[] {
  return nodes.filter((node) => node.type !== "text" || node.value.trim() !== "");
}

function isNamed(node: ElementContent | undefined, name: string): node is Element {
  return node?.type === "element" && node.tagName === name;
}

function holding(children: ElementContent[]): Element {
  return { type: "element", tagName: "div", properties: {}, children };
}

const figure: Handle = (state, node) => {
  const [content, caption, other] = withoutSpace(node.children);
  if (content?.type !== "element" || !isNamed(caption, "figcaption") || other)
    return defaultHandlers.figure(state, node);
  const title = textIn(caption)
    .replace(/\s*\n\s*/g, " ")
    .trim();
  if (content.tagName === "pre") return { ...defaultHandlers.pre(state, content), meta: `title="${title}"` };
  const image = [...elementsIn([content])].find(({ tagName }) => tagName === "img");
  // A caption in markdown is plain text.
  if (!image || caption.children.some(({ type }) => type !== "text"))
    return defaultHandlers.figure(state, node);
  image.properties = { ...image.properties, title };
  return state.toFlow(state.all(holding([content])));
};

/** `> [!note] Title`. Undefined for any other element. */
function callout(state: State, node: Element): ReturnType<Handle> {
  const kind = listIn(node.properties.className).flatMap((name) => CALLOUT_KIND.exec(name)?.[1] ?? [])[0];
  const [first, ...others] = withoutSpace(node.children);
  const [bold, more] = first?.type === "element" ? withoutSpace(first.children) : [];
  if (!kind || !isNamed(bold, "strong") || more) return undefined;
  const fold = node.tagName === "blockquote" ? "" : node.properties.open ? "+" : "-";
  const title = textIn(bold) === upperFirst(kind) ? [] : [verbatim(" "), ...state.all(bold)];
  const body = state.toFlow(state.all(holding(others)));
  // The text starts on the next line, unless it starts with a tag, which the library would move up.
  const [text] = body;
  const isJoined = text?.type === "paragraph" && text.children[0]?.type !== "html";
  const nextLine = isJoined ? [{ type: "text", value: "\n" } as const, ...text.children] : [];
  const opening = state.toFlow([verbatim(`[!${kind}]${fold}`), ...title, ...nextLine]);
  return { type: "blockquote", children: [...opening, ...body.slice(isJoined ? 1 : 0)] };
}

/** Its tags on lines of their own, and markdown between them. */
const details: Handle = (state, node) => {
  const [summary] = withoutSpace(node.children);
  if (!isNamed(summary, "summary")) return state.toFlow(state.all(node));
  const opening = toHtml({ ...node, children: [{ type: "text", value: "\n" }, summary] });
  return [
    { type: "html", value: opening.replace(/<\/details>$/, "") },
    ...state.toFlow(state.all(holding(node.children.slice(node.children.indexOf(summary) + 1)))),
    { type: "html", value: "</details>" },
  ];
};

export const BLOCK_HANDLERS: Readonly<Record<string, Handle>> = {
  figure,
  blockquote: (state, node) => callout(state, node) ?? defaultHandlers.blockquote(state, node),
  details: (state, node, parent) => callout(state, node) ?? details(state, node, parent),
};
