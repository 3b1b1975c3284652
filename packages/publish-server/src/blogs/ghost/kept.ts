// A post's nodes hold more than their HTML says, such as a paragraph's alignment. A write keeps that.
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { parseJson } from "@draftwire/shared/text/json";
import { isEqual, isPlainObject, pickBy } from "es-toolkit";
import * as z from "zod";
import { addsScripts } from "../../render/sanitiser/scripts.ts";
import { toNodes, wholeCards } from "./cards.ts";
import { type LexicalNode, shownOf, toHtml } from "./lexical.ts";

/** The fields of a card that hold what a person wrote, as text, HTML or markdown. */
const PROSE =
  /^(?:markdown|html|text|caption|code|calloutText|heading|content|(?:sub)?header|buttonText|alt|product(?:Title|Description|Button))$/;

/** An HTML card stands whole in a comment only for its limit on readers. */
const limitedHtmlSchema = z.strictObject({
  type: z.literal("html"),
  version: z.number(),
  html: z.string(),
  visibility: z.unknown(),
});

/** The nodes of this HTML: the present one for each that reads the same, and its settings for each that was edited. */
export function nodesKeeping(html: string, present: readonly LexicalNode[]): LexicalNode[] {
  const reread = present.map((node) => toNodes(toHtml([node, { type: "paywall" }]))[0]);
  const spelt = (node: LexicalNode | undefined): string => JSON.stringify(node);
  const fresh = toNodes(html);
  const [keys, wanted] = [reread.map(spelt), new Set(fresh.map(spelt))];
  let next = 0;
  const kept = fresh.map((node) => {
    const same = [keys.indexOf(spelt(node), next), keys.indexOf(spelt(node))].find((index) => index >= 0);
    const at = same ?? next;
    const [old, before] = [present[at], reread[at]];
    const isEdit = before?.type === node.type && !wanted.has(spelt(before));
    if (!old || !before || (same === undefined && !isEdit)) return node;
    next = at + 1;
    if (same !== undefined) return old;
    // An embed reads as a paragraph, and another image has another size.
    if (!node.type.endsWith(old.type) || node.src !== before.src) return node;
    const changed = pickBy({ ...before, ...node }, (_value, key) => !isEqual(node[key], before[key]));
    return withLinksOf(old, toHtml([old]).startsWith("<!--kg-card {") ? node : { ...old, ...changed });
  });
  // HTML leaves out the empty paragraphs at the end.
  return [...kept, ...present.slice(shownOf(present).length)];
}

function withLinksOf(old: LexicalNode, edited: LexicalNode): LexicalNode {
  const linksIn = (node: LexicalNode): LexicalNode[] =>
    node.type === "link" ? [node] : (node.children ?? []).flatMap(linksIn);
  const links = linksIn(old);
  const visit = (node: LexicalNode): LexicalNode => {
    const link = node.type === "link" && links.find(({ url }) => url === node.url);
    return node.children ? { ...node, ...link, children: node.children.map(visit) } : node;
  };
  return visit(edited);
}

/** Whether the HTML has a whole card that could bring a script which the post lacks. */
export function addsCard(html: string, present: string): boolean {
  const cardsIn = (body: string): unknown[] => wholeCards(body).map((card) => parseJson(card) ?? card);
  const had = cardsIn(present);
  const isPlainHtml = (card: unknown): boolean => {
    const limited = limitedHtmlSchema.safeParse(card).data;
    return limited !== undefined && !addsScripts(limited.html, present);
  };
  return !cardsIn(html).every((card) => isPlainHtml(card) || had.some((each) => isReworded(card, each)));
}

/** Whether a card differs from one that the post has only in its prose, which gains no script. */
function isReworded(card: unknown, held: unknown, field: string = ""): boolean {
  if (isEqual(card, held)) return true;
  if (typeof card === "string" && typeof held === "string") {
    const shown = (text: string): string => (field === "markdown" ? parseMarkdown(text).toHtml() : text);
    return PROSE.test(field) && (/^(?:text|code)$/.test(field) || !addsScripts(shown(card), shown(held)));
  }
  if (Array.isArray(card) && Array.isArray(held))
    return card.length === held.length && card.every((item, index) => isReworded(item, held[index]));
  if (!isPlainObject(card) || !isPlainObject(held)) return false;
  return Object.keys({ ...card, ...held }).every((key) => isReworded(card[key], held[key], key));
}
