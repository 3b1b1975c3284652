// Callouts, toggles and code with a title. Ghost keeps their text as HTML in the card's fields.
import { findKey } from "es-toolkit";
import {
  attribute,
  codeOf,
  descendants,
  type Element,
  escaped,
  every,
  isBlank,
  isElement,
  isOnly,
  type Node,
  parse,
  sole,
  splitBlocks,
  tag,
  textOf,
} from "../site/html.ts";
import { type LexicalNode, parent, toHtml } from "./lexical.ts";
import { line, list } from "./text.ts";

interface Look {
  readonly calloutEmoji: string;
  readonly backgroundColor: string;
  /** The other kinds of callout that get it. */
  readonly alsoFor?: RegExp;
}

const NOTE: Look = { calloutEmoji: "ℹ️", backgroundColor: "blue" };
/** By the kind of callout. Any other kind looks like a note. */
const LOOKS: Readonly<Record<string, Look>> = {
  note: NOTE,
  tip: { calloutEmoji: "💡", backgroundColor: "green", alsoFor: /^hint$/ },
  success: { calloutEmoji: "✅", backgroundColor: "green", alsoFor: /^(?:check|done)$/ },
  important: { calloutEmoji: "❗", backgroundColor: "purple" },
  question: { calloutEmoji: "❓", backgroundColor: "yellow", alsoFor: /^(?:help|faq)$/ },
  warning: { calloutEmoji: "⚠️", backgroundColor: "yellow", alsoFor: /^attention$/ },
  caution: { calloutEmoji: "🛑", backgroundColor: "red", alsoFor: /^(?:danger|error|failure|bug)$/ },
  quote: { calloutEmoji: "💬", backgroundColor: "grey", alsoFor: /^cite$/ },
};
const CALLOUT_CLASS = /^callout callout-(\S+)$/;
/** A card with any other field says more than its HTML would. */
const KNOWN_FIELD =
  /^(?:type|version|calloutText|calloutEmoji|backgroundColor|heading|content|code|language|caption)$/;
/** A card's text has no paragraphs, so an empty line parts them. */
const PARAGRAPH_BREAK = "<br><br>";
const TITLE_AND_TEXT = /^(<strong>(?:(?!<br>).)*<\/strong>)(?:<br>(.*))?$/s;
/** What the editor wraps around the words in a card. */
export const EDITORS_STYLE: RegExp =
  / style="white-space: pre-wrap;"| dir="ltr"| spellcheck="false"| class="(?:italic|underline|line-through)"|(?<=<li) value="\d+"/g;

const CARDS: ReadonlyMap<string, (node: Element) => LexicalNode | undefined> = new Map([
  ["blockquote", callout],
  ["details", toggle],
  ["figure", titledCode],
]);

/** Undefined where the card would lose something. */
export function proseCard(node: Element): LexicalNode | undefined {
  const cardOf = CARDS.get(node.tagName);
  return cardOf && ![...descendants([node])].some(isLostInEditor) ? cardOf(node) : undefined;
}

/** Inside a card, the editor drops a highlight with the spaces around it, and gives a nested list an item of its own. */
function isLostInEditor(node: Node): boolean {
  const isNestedList = /^[ou]l$/.test(node.nodeName) && node.parentNode?.nodeName === "li";
  return node.nodeName === "mark" || isNestedList;
}

function callout(node: Element): LexicalNode | undefined {
  const [, kind] = (isOnly(node, "blockquote", "class") && CALLOUT_CLASS.exec(classOf(node))) || [];
  const [first, ...others] = node.childNodes.filter((child) => !isBlank(child));
  if (kind === undefined || !isOnly(first, "p", "class") || classOf(first) !== "callout-title")
    return undefined;
  const title = lineHtml(first.childNodes);
  const paragraphs = every(others, (child) => (isOnly(child, "p") ? lineHtml(child.childNodes) : undefined));
  if (!title || !paragraphs) return undefined;
  const [, { calloutEmoji, backgroundColor }] = Object.entries(LOOKS).find(
    ([name, { alsoFor }]) => name === kind || alsoFor?.test(kind),
  ) ?? ["note", NOTE];
  const calloutText = [title, paragraphs.join(PARAGRAPH_BREAK)].filter(Boolean).join("<br>");
  return { type: "callout", version: 1, calloutText, calloutEmoji, backgroundColor };
}

/** A toggle always starts closed, and holds only paragraphs and lists. */
function toggle(node: Element): LexicalNode | undefined {
  const isCallout = isOnly(node, "details", "class") && CALLOUT_CLASS.test(classOf(node));
  const summary = node.childNodes.find((child) => !isBlank(child));
  if (!isCallout && node.attrs.length > 0) return undefined;
  if (!isOnly(summary, "summary", ...(isCallout ? ["class"] : []))) return undefined;
  // A toggle's heading is bold as it is.
  const bold = isCallout ? sole(summary.childNodes) : undefined;
  const heading = lineHtml(isOnly(bold, "strong") ? bold.childNodes : summary.childNodes);
  const content = toggleContent(node.childNodes.filter((child) => child !== summary));
  return heading && content ? { type: "toggle", version: 1, heading, content } : undefined;
}

function toggleContent(nodes: readonly Node[]): string | undefined {
  const blocks = every(splitBlocks(nodes), (run) => {
    const node = sole(run);
    if (node && /^[ou]l$/.test(node.nodeName)) return list(node, 0);
    const text = line(isOnly(node, "p") ? node.childNodes : run);
    return text && parent("paragraph", text);
  });
  return blocks && toHtml(blocks).replaceAll("\n", "");
}

function titledCode(node: Element): LexicalNode | undefined {
  const [pre, title, other] = node.childNodes.filter((child) => !isBlank(child));
  const sample = isOnly(node, "figure") && pre && !other ? codeOf(pre) : undefined;
  const caption = isOnly(title, "figcaption") ? lineHtml(title.childNodes) : undefined;
  const code = sample && textOf([sample.code]).replace(/\n$/, "");
  // Ghost shows nothing of a card without code.
  if (!sample || !caption || !code?.trim()) return undefined;
  return { type: "codeblock", version: 1, code, language: sample.language, caption };
}

/** The HTML that `proseCard` would make this card of, if there is any. */
export function htmlOfProseCard(card: Readonly<Record<string, unknown>>): string | undefined {
  if (!Object.keys(card).every((name) => KNOWN_FIELD.test(name))) return undefined;
  const field = (name: string): Node[] => withoutEditorsMarkup(String(card[name] ?? ""));
  if (card.type === "toggle") {
    const [heading, content] = [fieldLine(field("heading")), toggleContent(field("content"))];
    return heading && content ? `<details><summary>${heading}</summary>${content}</details>` : undefined;
  }
  if (card.type === "codeblock") {
    const caption = fieldLine(field("caption"));
    const code = tag("code", { class: card.language ? `language-${card.language}` : undefined });
    const sample = `<pre>${code}${escaped(String(card.code ?? ""))}\n</code></pre>`;
    return caption ? `<figure>${sample}<figcaption>${caption}</figcaption></figure>` : undefined;
  }
  if (card.type !== "callout") return undefined;
  const kind = findKey(
    LOOKS,
    (look) => look.calloutEmoji === card.calloutEmoji && look.backgroundColor === card.backgroundColor,
  );
  const [, title, text] = TITLE_AND_TEXT.exec(fieldLine(field("calloutText")) ?? "") ?? [];
  if (!kind || !title) return undefined;
  const paragraphs = (text?.split(PARAGRAPH_BREAK) ?? []).map((each) => `<p>${each}</p>`).join("");
  return `<blockquote class="callout callout-${kind}"><p class="callout-title">${title.replaceAll("</strong><strong>", "")}</p>${paragraphs}</blockquote>`;
}

function classOf(node: Element): string {
  return attribute(node, "class") ?? "";
}

/** As the editor would keep it. Undefined if it holds more than a line of text can. */
function lineHtml(nodes: readonly Node[]): string | undefined {
  const text = line(nodes);
  return text && toHtml([parent("paragraph", text)]).slice("<p>".length, -"</p>\n".length);
}

/** The editor puts a paragraph around some fields of one line. */
function fieldLine(nodes: readonly Node[]): string | undefined {
  const paragraph = sole(nodes);
  return lineHtml(isOnly(paragraph, "p") ? paragraph.childNodes : nodes);
}

/** The editor has each run of text in a `<span>`. */
function withoutEditorsMarkup(html: string): Node[] {
  const bared = (nodes: readonly Node[]): Node[] =>
    nodes.flatMap((node) => {
      if (!isElement(node)) return node;
      node.childNodes = bared(node.childNodes);
      return isOnly(node, "span") ? node.childNodes : node;
    });
  return bared(parse(html.replace(EDITORS_STYLE, "")));
}
