import { parseFragment } from "parse5";
import type { BodyFormat } from "../blog/body-format.ts";
import { BLOCK_ELEMENT } from "./tree.ts";

/** One block of a body. */
export interface Slice {
  readonly source: string;
  /** With the paragraph and the line breaks that the site makes, where it does. */
  readonly shown: string;
  /** The white space that stood before it. */
  readonly before: string;
}

/** Cuts a body at its top level: into the editor's blocks, else block elements, else the text between them. */
export function split(html: string, format: BodyFormat, hasBareParagraphs: boolean = false): Slice[] {
  const cuts = [0];
  const cutFreeform = (end: number): void => {
    const start = cuts.at(-1) ?? 0;
    for (const cut of freeformCuts(html.slice(start, end), hasBareParagraphs)) cuts.push(start + cut);
    cuts.push(end);
  };
  const markedStarts = new Set<number>();
  for (const { start, end } of format.markedBlocks(html)) {
    markedStarts.add(start);
    cutFreeform(start);
    cuts.push(end);
  }
  cutFreeform(html.length);

  const slices: Slice[] = [];
  let cursor = 0;
  for (const [index, end] of cuts.entries()) {
    const start = cuts[index - 1] ?? 0;
    const [source, lead] = trimmed(html.slice(start, end));
    if (source === "") continue;
    slices.push({
      source,
      shown: hasBareParagraphs && !markedStarts.has(start) ? asParagraph(source) : source,
      before: html.slice(cursor, start + lead),
    });
    cursor = start + lead + source.length;
  }
  return slices;
}

function asParagraph(source: string): string {
  const [, name = ""] = /^<(\w+)/.exec(source) ?? [];
  if ((name !== "p" && BLOCK_ELEMENT.test(name)) || name === "script" || source.startsWith("<!--"))
    return source;
  const broken = source.replace(/(?:<br ?\/?>)?[ \t\r]*\n/g, "<br>");
  return name === "p" ? broken : `<p>${broken}</p>`;
}

/** A no-break space is text. Gives the text and where it starts. */
function trimmed(text: string): [string, number] {
  const lead = text.search(/[^ \t\r\n]|$/);
  return [text.slice(lead).replace(/(?<![ \t\r\n])[ \t\r\n]+$/, ""), lead];
}

function freeformCuts(html: string, hasBareParagraphs: boolean): number[] {
  if (html.trim() === "") return [];
  const cuts: number[] = [];
  const add = (cut: number): void => void (cut > (cuts.at(-1) ?? 0) && cuts.push(cut));
  let isAfterBlock = true;
  for (const node of parseFragment(html, { sourceCodeLocationInfo: true }).childNodes) {
    if (!node.sourceCodeLocation) continue;
    const { startOffset: start, endOffset: end } = node.sourceCodeLocation;
    const isText = node.nodeName === "#text";
    const standsAlone: boolean = isAfterBlock && /^(?:#comment|script)$/.test(node.nodeName);
    const isBlock: boolean = BLOCK_ELEMENT.test(node.nodeName) || standsAlone;
    if (isBlock || isAfterBlock) add(start);
    const text = isText ? html.slice(start, end) : "";
    if (hasBareParagraphs) for (const { index } of text.matchAll(/\n[ \t\r]*\n/g)) add(start + index);
    isAfterBlock = isBlock || (isAfterBlock && isText && text.trim() === "");
  }
  return cuts;
}
