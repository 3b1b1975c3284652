// What readers see of Ghost's cards, as HTML for any other blog.
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { compact, isPlainObject } from "es-toolkit";
import * as z from "zod";
import { escaped, tag } from "../site/html.ts";
import { figureHtml, galleryHtml, linkHtml, playerHtml } from "../site/portable.ts";
import { type LexicalNode, parent, toHtml } from "./lexical.ts";
import { EDITORS_STYLE } from "./prose-cards.ts";

const text = z.string().catch("");
const imagesSchema = z.array(z.object({ src: z.string(), alt: text, caption: text, href: text })).catch([]);
const nodeSchema: z.ZodType<LexicalNode> = z.looseObject({
  type: z.string(),
  children: z.lazy(() => z.array(nodeSchema)).optional(),
});

/** Reads a card's fields. One that is missing is empty. */
class Card {
  readonly fields: Readonly<Record<string, unknown>>;

  constructor(fields: Readonly<Record<string, unknown>>) {
    this.fields = fields;
  }

  text(name: string): string {
    return text.parse(this.fields[name]);
  }

  /** Of a field that holds text. */
  words(name: string): string {
    return escaped(this.text(name));
  }

  /** Of a field that holds HTML. */
  html(name: string): string {
    return this.text(name).replace(EDITORS_STYLE, "");
  }

  image(name: string): string {
    return this.text(name) && figureHtml(tag("img", { src: this.text(name), alt: "" }), undefined);
  }

  button(address: string, label: string): string {
    return this.text(address) && `<p>${linkHtml(this.text(address), this.words(label) || undefined)}</p>`;
  }
}

const PORTABLE: ReadonlyMap<string, (card: Card) => string> = new Map([
  ["gallery", (card) => galleryHtml(imagesSchema.parse(card.fields.images), card.html("caption"))],
  ["codeblock", codeSample],
  ["bookmark", bookmark],
  ["embed", embed],
  ["callout", callout],
  [
    "toggle",
    (card) => `<details><summary>${card.html("heading")}</summary>${card.html("content")}</details>`,
  ],
  ["button", (card) => card.button("buttonUrl", "buttonText")],
  ["file", (card) => figureHtml(card.button("src", "fileTitle"), card.words("fileCaption"))],
  ["audio", (card) => figureHtml(playerHtml(card.text("src")), card.words("title"))],
  ["video", (card) => figureHtml(playerHtml(card.text("src")), card.html("caption"))],
  ["header", header],
  ["product", product],
  ["call-to-action", callToAction],
  ["aside", aside],
  ["markdown", (card) => parseMarkdown(card.text("markdown")).toHtml()],
  ["html", (card) => card.text("html")],
]);

/** Undefined for a card that needs Ghost, such as a form to sign up. */
export function portableCard(fields: unknown): string | undefined {
  return isPlainObject(fields) ? PORTABLE.get(fields.type)?.(new Card(fields)) : undefined;
}

function wrapped(name: string, html: string): string {
  return html && `<${name}>${html}</${name}>`;
}

function codeSample(card: Card): string {
  const code = tag("code", {
    class: card.text("language") ? `language-${card.text("language")}` : undefined,
  });
  return figureHtml(`<pre>${code}${card.words("code")}\n</code></pre>`, card.html("caption"));
}

function bookmark(card: Card): string {
  const about = new Card(isPlainObject(card.fields.metadata) ? card.fields.metadata : card.fields);
  const title = linkHtml(card.text("url"), about.words("title") || undefined);
  const source = compact([about.words("publisher"), about.words("author")]).join(", ");
  const lines = compact([wrapped("strong", title), about.words("description"), source]);
  return figureHtml(wrapped("p", lines.join("<br>")) + about.image("thumbnail"), card.html("caption"));
}

/** Its own code may be a script, which no draft can bring along. */
function embed(card: Card): string {
  const isFrame = /^\s*<iframe\b[^<>]*><\/iframe>\s*$/.test(card.text("html"));
  return figureHtml(isFrame ? card.text("html") : playerHtml(card.text("url")), card.html("caption"));
}

function callout(card: Card): string {
  const words = card.html("calloutText").replace(/^<p>|<\/p>$/g, "");
  return `<blockquote class="callout"><p>${compact([card.words("calloutEmoji"), words]).join(" ")}</p></blockquote>`;
}

function header(card: Card): string {
  const button = card.fields.buttonEnabled ? card.button("buttonUrl", "buttonText") : "";
  const headings = wrapped("h2", card.html("header")) + wrapped("p", card.html("subheader"));
  return wrapped("div", card.image("backgroundImageSrc") + headings + button);
}

function product(card: Card): string {
  const { productRatingEnabled, productStarRating, productButtonEnabled } = card.fields;
  const stars = productRatingEnabled
    ? "★".repeat(z.int().min(0).max(5).catch(0).parse(productStarRating))
    : "";
  const parts = [
    card.image("productImageSrc"),
    wrapped("h4", card.html("productTitle")),
    wrapped("p", stars),
    card.html("productDescription"),
    productButtonEnabled ? card.button("productUrl", "productButton") : "",
  ];
  return wrapped("div", parts.join(""));
}

function callToAction(card: Card): string {
  const parts = [
    card.fields.hasSponsorLabel ? card.html("sponsorLabel") : "",
    card.image("imageUrl"),
    card.html("textValue"),
    card.fields.showButton ? card.button("buttonUrl", "buttonText") : "",
  ];
  return wrapped("div", parts.join(""));
}

function aside(card: Card): string {
  return toHtml([parent("quote", nodeSchema.safeParse(card.fields).data?.children ?? [])]).trim();
}
