// Markdown that is near enough to the draft's to find an edit's place by. Only its changed words reach the draft.
import { attempt } from "es-toolkit";
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import type { BodyFormat } from "../blog/body-format.ts";
import { NOTE_MARK } from "../blog/footnotes.ts";
import { tag } from "../blogs/site/html.ts";
import { withoutNoteNumbers } from "../comparing/notes.ts";
import { BLOCK_ELEMENT, elementsIn, listIn, type Tree, textIn, writableTreeOf } from "../comparing/tree.ts";
import { essenceOf } from "../pulling/essence.ts";
import { AS_TYPED, type MarkdownStyle, spelt } from "../pulling/to-markdown.ts";
import type { Said, Spelling } from "./parts.ts";

interface SketchRequest {
  readonly format: BodyFormat;
  readonly style: number;
  readonly said: Said;
  readonly spelling: Spelling;
}

/** Past the last of these, a sketch is HTML, for a block that was typed so. */
const STYLES: readonly MarkdownStyle[] = [
  { escaping: 0, prefersHtml: false },
  { escaping: 1, prefersHtml: false },
  { escaping: 2, prefersHtml: false },
  { escaping: 1, prefersHtml: true },
];

export const SKETCH_STYLES: readonly (readonly number[])[] = [
  [0, 1, 2],
  [3, 4],
];

export function sketchOf(html: string, { format, style, said, spelling }: SketchRequest): string {
  const withMarks = html.replace(NOTE_MARK, (mark, number: string) => {
    const typed = spelling.notes.get(Number(number));
    return typed === undefined ? mark : `${tag(AS_TYPED, { value: typed })}</${AS_TYPED}>`;
  });
  const tree = essenceOf(
    writableTreeOf(withoutNoteNumbers(withMarks, false), format),
    format.annotations,
    said,
  );
  for (const { properties } of elementsIn(tree)) {
    for (const name of ["src", "href"]) {
      const typed = spelling.addresses.get(String(properties[name]));
      if (typed !== undefined) properties[name] = typed;
    }
  }
  const markdownStyle = STYLES[style];
  if (!markdownStyle) return htmlLines(tree).trim();
  // The converter gives up on some trees, such as one nested thousands deep.
  return attempt(() => spelt(tree.map(inDraftSyntax), markdownStyle))[1] ?? "";
}

/** Spells formulas and the sizes of images as a draft does. */
function inDraftSyntax(node: ElementContent): ElementContent {
  if (node.type !== "element") return node;
  const formula = formulaIn(node);
  if (formula) return { ...node, tagName: AS_TYPED, properties: { value: formula }, children: [] };
  const { width, height, ...others } = node.properties;
  if (node.tagName === "img" && typeof width === "number") {
    const alt = `${others.alt ?? ""}|${width}${height === undefined ? "" : `x${height}`}`;
    return { ...node, properties: { ...others, alt } };
  }
  return { ...node, children: node.children.map(inDraftSyntax) };
}

function formulaIn(element: Element): string | undefined {
  if (element.tagName === "span" && listIn(element.properties.className).includes("math"))
    return textIn(element);
  if (element.tagName !== "math") return undefined;
  const tex = [...elementsIn(element.children)].find(({ tagName }) => tagName === "annotation");
  const mark = element.properties.display === "block" ? "$$" : "$";
  return tex && `${mark}${textIn(tex).trim()}${mark}`;
}

/** With a line for each block. */
function htmlLines(nodes: Tree): string {
  const parts = nodes.map((node) => {
    if (node.type === "text") return toHtml(node).replace(/\s+/g, " ");
    if (node.type !== "element" || node.tagName === "pre") return toHtml(node);
    if (node.tagName === AS_TYPED) return String(node.properties.value);
    const [open = "", close = ""] = toHtml({ ...node, children: [] }).split(/(?=<\/[\w-]+>$)/);
    const html = `${open}${htmlLines(node.children)}${close}`;
    return BLOCK_ELEMENT.test(node.tagName) && !/^t[dh]$/.test(node.tagName) ? `\n${html}\n` : html;
  });
  return parts.join("").replace(/ ?\n[ \n]*(?=<)/g, "\n");
}
