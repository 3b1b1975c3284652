import { uniq } from "es-toolkit";
import type { Remark } from "../../remarks/remark.ts";
import { attribute, descendants, htmlOf, isElement, type Node, parse, textOf } from "../site/html.ts";
import { toNodes } from "./cards.ts";

const CALLOUT_CLASS = /^callout callout-(\S+)$/;
/** These say no more than that it is a callout. */
const PLAIN_KINDS = ["note", "info"];
const PLAIN_EMOJI = "ℹ️";

/** Names the kinds of callout of which the stored post shows nothing: no look of a card, no class and no title. */
export function calloutKindRemarks(html: string): Remark[] {
  const kinds = html.includes("callout-") ? uniq(parse(html).flatMap(lostKindsIn)) : [];
  return kinds.length > 0 ? [{ code: "calloutKindsLost", kinds }] : [];
}

function lostKindsIn(block: Node): string[] {
  const kinds = [...descendants([block])].flatMap((node) => untitledKindOf(node) ?? []);
  if (kinds.length === 0) return [];
  const cards = toNodes(htmlOf([block]));
  if (cards.some((card) => card.type === "callout" && card.calloutEmoji !== PLAIN_EMOJI)) return [];
  const stored = JSON.stringify(cards);
  return kinds.filter((kind) => !stored.includes(`callout-${kind}`));
}

/** A callout's kind, unless its title says that too. */
function untitledKindOf(node: Node): string | undefined {
  if (!isElement(node)) return undefined;
  const kind = CALLOUT_CLASS.exec(attribute(node, "class") ?? "")?.[1];
  if (kind === undefined || PLAIN_KINDS.includes(kind)) return undefined;
  const title = textOf(node.childNodes.filter(isElement).slice(0, 1));
  return title.toLowerCase().includes(kind) ? undefined : kind;
}
