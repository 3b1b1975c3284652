// A stored body without what Ghost's editor writes into it by itself.
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { parseJson } from "@draftwire/shared/text/json";
import { isPlainObject, omit, pickBy } from "es-toolkit";
import { description } from "../../blog/body-format.ts";
import { escaped, tag } from "../site/html.ts";
import { HTML_CARD, WHOLE_CARD } from "./lexical.ts";
import { EDITORS_STYLE, htmlOfProseCard } from "./prose-cards.ts";

type Card = Record<string, unknown>;

/** An HTML card, whose content is the group, or any other node, which has a line to itself. */
const NODE = new RegExp(`${HTML_CARD[0]}([^]*?)${HTML_CARD[1]}|.+`, "g");
const MARKDOWN_CARD_MARK = /<!--kg-card-(?:begin|end): markdown-->/g;
/** An image card's size is its file's, which the editor measures. */
const MEASURED_SIZE = /(?<=^<figure.*<img [^<>]*) width="\d+" height="\d+"/;
/** The fields of a card that hold HTML which a person wrote. */
const PROSE_FIELD =
  /^(?:caption|calloutText|heading|content|(?:sub)?header|html|product(?:Title|Description))$/;

/** A card that HTML cannot spell stays the comment that it is. */
export function asShown(stored: string): string {
  return withCards(stored, htmlOfCard);
}

export function asDescribed(stored: string): string {
  return withCards(stored, (card) => htmlOfCard(card) ?? descriptionOf(card));
}

function withCards(stored: string, spell: (card: Card) => string | undefined): string {
  return stored.replace(MARKDOWN_CARD_MARK, "").replace(NODE, (node, html: string | undefined) => {
    if (html !== undefined) return html;
    const card = cardIn(node);
    if (card) return spell(card) ?? node;
    return node.replace(MEASURED_SIZE, "").replace(EDITORS_STYLE, "");
  });
}

/** An image without the editor's markup in its caption, or a card that a draft has a syntax for. */
export function asRendered(node: string): string | undefined {
  if (node.startsWith("<figure")) return node.replace(EDITORS_STYLE, "");
  const card = cardIn(node);
  return card && htmlOfProseCard(card);
}

/** Undefined for anything but a card that stands whole in a comment. */
function cardIn(node: string): Card | undefined {
  const card = node.startsWith(WHOLE_CARD)
    ? parseJson(node.slice(WHOLE_CARD.length, -"-->".length))
    : undefined;
  return isPlainObject(card) ? card : undefined;
}

function htmlOfCard(card: Card): string | undefined {
  return card.type === "markdown" ? parseMarkdown(String(card.markdown)).toHtml() : htmlOfProseCard(card);
}

function descriptionOf(card: Card): string {
  const texts = pickBy(card, (value, name) => typeof value === "string" && PROSE_FIELD.test(String(name)));
  const code = typeof card.code === "string" ? `<pre>${escaped(card.code)}</pre>` : "";
  const settings = Object.entries(omit(card, ["type", "version", "code", ...Object.keys(texts)]))
    .filter(([, value]) => value !== "" && value !== null)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const fields = Object.entries(texts).map(([name, html]) =>
    html ? `${tag("div", { class: name })}${String(html).replace(EDITORS_STYLE, "")}</div>` : "",
  );
  const about = `<p>${escaped(`${card.type} card`)}${settings.length > 0 ? escaped(` (${settings.sort().join(", ")})`) : ""}</p>`;
  return description(about + code + fields.sort().join(""));
}
