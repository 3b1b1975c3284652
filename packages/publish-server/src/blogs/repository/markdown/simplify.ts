// Leaves in a block's HTML only what markdown can spell. The rest stays HTML, or is named where the site drops that.
import type { FindingKind } from "@draftwire/shared/drafts/body/findings";
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import type { Abilities } from "../generators/generator.ts";
import { hasOddScheme, isSoundAddress } from "../templates/go-url.ts";
import { isKramdownCode } from "./plain.ts";
import { entityOf, type Slots, withoutTemplateMarks } from "./slots.ts";

export interface Simplifying {
  readonly abilities: Abilities;
  readonly slots: Slots;
  /** The ids that the site would not give by itself. */
  readonly ownIds: ReadonlySet<string>;
  /** Whether the block has a table in markdown's own syntax. */
  readonly hasTable: boolean;
  protect(code: string): string;
  /** Notes something that readers will not get as it was typed. */
  report(kind: FindingKind, subject: string): void;
}

/** By element: the attributes that markdown spells, or that say nothing to readers. */
const SPELLABLE: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(
    "p h1 h2 h3 h4 h5 h6 blockquote ul li".split(" ").map((name) => [name, ["id", "className"]]),
  ),
  ...Object.fromEntries("em strong s del br hr pre thead tbody tr".split(" ").map((name) => [name, []])),
  a: ["href", "title"],
  img: ["src", "alt", "title"],
  code: ["className"],
  ol: ["id", "className", "start"],
  table: ["id"],
  th: ["style"],
  td: ["style"],
  input: ["type", "className", "id", "checked", "disabled"],
};
/** Markdown goes on between their tags. */
const WRAPPERS = /^(?:a|abbr|b|big|cite|dfn|em|font|i|ins|mark|q|s|small|span|strong|sub|sup|time|u)$/;
const BLOCKS =
  /^(?:address|article|aside|blockquote|center|details|div|dl|figure|h\d|hr|nav|ol|p|pre|section|table|ul)$/;
/** As near as markdown comes, on a site without HTML. */
const STAND_INS: Readonly<Record<string, string>> = {
  mark: "strong",
  u: "em",
  summary: "p",
  figcaption: "p",
};
const MARKDOWN_SIGN = /[&<>\\`*_[\]|~$"'\n]/g;

/** kramdown shows these as text unless they start a block. */
const BLOCK_TAG =
  /<(?:iframe|address|article|aside|blockquote|div|dl|figcaption|h\d|hr|li|nav|ol|p|pre|section|summary|table|ul)\b/;
/** Where markdown has no room for a block. */
const ONE_LINE = /^(?:t[dh]|h\d)$/;

/** `around` has the names of the elements that the nodes are in. */
export function simplified(
  nodes: readonly ElementContent[],
  job: Simplifying,
  around: readonly string[] = [],
): ElementContent[] {
  return nodes.flatMap((node) => {
    if (node.type === "comment") return job.abilities.html ? held(`<!--${node.value}-->`, job) : [];
    return node.type === "element" ? simplifiedElement(node, job, around) : node;
  });
}

function simplifiedElement(element: Element, job: Simplifying, around: readonly string[]): ElementContent[] {
  const { tagName, properties } = element;
  const isInLine = around.some((name) => ONE_LINE.test(name));
  const formula = formulaIn(element, job);
  if (formula) return [formula];
  if (tagName === "pre" && isSpellable(element, job, isInLine)) return [element];
  const inner = (): ElementContent[] => simplified(element.children, job, [...around, tagName]);
  // Bold within bold looks no different, and its stars would pair up wrongly.
  if (/^(?:strong|s|del)$/.test(tagName) && around.includes(tagName) && isSpellable(element, job, isInLine))
    return inner();
  if (isInLine && tagName === "p" && job.abilities.html) return [held("<br>", job), ...inner()];
  if (isInLine && !job.abilities.html && (BLOCKS.test(tagName) || tagName === "li")) {
    job.report("simplified", `<${tagName}>`);
    return [text(" "), ...inner(), text(" ")];
  }
  if (!job.abilities.html && !isAddressSpellable(element, job)) {
    const address = addressOf(element);
    if (!isSoundAddress(address)) return withAddressAsText(element, inner(), job);
    job.report("unresolved", address);
  }
  if (isSpellable(element, job, isInLine)) {
    const align = /text-align:(\w+)/.exec(String(properties.style))?.[1];
    return [
      { ...element, properties: { ...properties, align }, children: withAnchor(element, inner(), job) },
    ];
  }
  if (!job.abilities.html) return withoutHtml(element, inner(), job);
  if (WRAPPERS.test(tagName)) {
    const opening = inlineHtml({ ...element, children: [] }, job).replace(/<\/\w+>$/, "");
    return [held(opening, job), ...inner(), held(`</${tagName}>`, job)];
  }
  const html = withoutTemplateMarks(inlineHtml(element, job));
  if (BLOCKS.test(tagName) && !isInLine)
    return [{ type: "element", tagName: "p", properties: {}, children: [held(html, job)] }];
  const guarded = !job.abilities.isCommonMark && BLOCK_TAG.test(html) ? `{::nomarkdown}${html}{:/}` : html;
  // At a line's start, many an element would open a block of HTML, in which markdown shows as typed.
  const needsSpan = !/^(?:br|code|kbd|samp|input)$/.test(tagName);
  return [text(job.slots.hold(needsSpan ? `<span>${guarded}</span>` : guarded))];
}

function isSpellable(element: Element, job: Simplifying, isInLine: boolean): boolean {
  const { abilities, hasTable } = job;
  const { tagName, properties } = element;
  const spellable = Object.hasOwn(SPELLABLE, tagName) ? SPELLABLE[tagName] : undefined;
  if (!spellable || Object.keys(properties).some((name) => !spellable.includes(name))) return false;
  if (isInLine && (tagName === "br" || BLOCKS.test(tagName))) return false;
  if (abilities.html && !isAddressSpellable(element, job)) return false;
  if (tagName === "input") return abilities.taskLists;
  if (tagName === "table") return hasTable;
  if (abilities.isCommonMark) return true;
  // kramdown numbers every list from 1.
  return !properties.start && (tagName !== "code" || isKramdownCode(textOf(element)));
}

function addressOf({ tagName, properties: { href, src } }: Element): string {
  return String((tagName === "a" ? href : src) ?? "");
}

/** An address in HTML reaches the page unread. */
function isAddressSpellable(element: Element, { abilities }: Simplifying): boolean {
  const address = addressOf(element);
  const isPasted = element.tagName === "img" && address.startsWith("data:");
  return !abilities.parsesAddresses || (isSoundAddress(address) && (isPasted || !hasOddScheme(address)));
}

/** As code, of which no generator makes a link. */
function withAddressAsText(element: Element, label: ElementContent[], job: Simplifying): ElementContent[] {
  const address = addressOf(element);
  job.report("refusedAddress", address);
  const code: Element = { type: "element", tagName: "code", properties: {}, children: [text(address)] };
  return [...label, text(`${element.properties.alt ?? ""} (`), code, text(")")];
}

function text(value: string): ElementContent {
  return { type: "text", value };
}

function withoutHtml(
  element: Element,
  children: ElementContent[],
  { report }: Simplifying,
): ElementContent[] {
  const { tagName, properties } = element;
  report("simplified", tagName === "img" ? "an image's size or style" : `<${tagName}>`);
  if (/^(?:iframe|video|audio)$/.test(tagName) && typeof properties.src === "string") {
    const label = { type: "text", value: String(properties.title ?? properties.src) } as const;
    return [{ type: "element", tagName: "a", properties: { href: properties.src }, children: [label] }];
  }
  return [{ ...element, tagName: STAND_INS[tagName] ?? tagName, children }];
}

/** Links to a heading's or a block's own id have to go on working. */
function withAnchor(
  { tagName, properties: { id } }: Element,
  children: ElementContent[],
  job: Simplifying,
): ElementContent[] {
  if (typeof id !== "string" || !job.ownIds.has(id)) return children;
  if (job.abilities.headingIds && /^h\d$/.test(tagName))
    return [...children, { type: "text", value: ` ${job.slots.hold(`{#${id}}`)}` }];
  if (job.abilities.html && /^(?:p|li|h\d)$/.test(tagName))
    return [
      ...children,
      held(toHtml({ type: "element", tagName: "span", properties: { id }, children: [] }), job),
    ];
  job.report("simplified", `the id ${id}`);
  return children;
}

/** A formula as TeX, for a site that sets that by itself or drops MathML. */
function formulaIn(element: Element, job: Simplifying): ElementContent | undefined {
  const { formulas, html } = job.abilities;
  const classes = [element.properties.className].flat();
  const isForScript = classes.includes("math");
  if ((element.tagName !== "math" && !isForScript) || (html && !formulas)) return undefined;
  const source = isForScript ? textOf(element).slice(2, -2) : annotationOf(element);
  if (source === undefined) return undefined;
  const tex = source.replace(/\s+/g, " ").trim();
  const isDisplay = element.properties.display === "block" || classes.includes("display");
  if (formulas) {
    // TeX ignores the spaces that keep a template or a browser from taking these signs for a tag.
    const [open, close] = formulas[isDisplay ? "display" : "inline"];
    return { type: "text", value: job.slots.hold(open + tex.replace(/\{(?=[{%#])|<(?=\S)/g, "$& ") + close) };
  }
  if (!isForScript) job.report("simplified", "formulas, shown as their TeX");
  const dollars = isDisplay ? "$$" : "$";
  return { type: "text", value: isForScript ? textOf(element) : dollars + tex + dollars };
}

function annotationOf(element: Element): string | undefined {
  if (element.tagName === "annotation") return textOf(element);
  return element.children
    .map((child) => (child.type === "element" ? annotationOf(child) : undefined))
    .find(Boolean);
}

function textOf(node: ElementContent): string {
  if (node.type === "element") return node.children.map(textOf).join("");
  return node.type === "text" ? node.value : "";
}

function held(html: string, { slots }: Simplifying): ElementContent {
  return { type: "text", value: slots.hold(withoutTemplateMarks(html)) };
}

/** On one line, with no sign in its text that markdown would read. */
function inlineHtml(element: Element, job: Simplifying): string {
  const spelt = (words: string, isCode: boolean): string =>
    (isCode ? words : words.replaceAll("\n", " ")).replace(MARKDOWN_SIGN, entityOf);
  return htmlOf([element], job, spelt).replace(/[|\n]/g, entityOf);
}

/** Whole blocks as HTML, with no blank line to end them early. */
export function blockHtml(nodes: readonly ElementContent[], job: Simplifying): string {
  const spelt = (words: string, isCode: boolean): string =>
    words.replace(isCode ? /[&<>\n]/g : /[&<>]/g, entityOf);
  return withoutTemplateMarks(htmlOf(nodes, job, spelt))
    .replace(/\n\s*\n/g, "\n")
    .trim();
}

function htmlOf(
  nodes: readonly ElementContent[],
  job: Simplifying,
  spelt: (text: string, isCode: boolean) => string,
): string {
  const prepared = (node: ElementContent, parent: string, isCode: boolean): ElementContent => {
    if (node.type === "element") {
      const children = node.children.map((child) =>
        prepared(child, node.tagName, isCode || node.tagName === "pre"),
      );
      return { ...node, children };
    }
    if (node.type !== "text") return node;
    // An entity means nothing in these two.
    const isVerbatim = parent === "script" || parent === "style";
    return {
      type: "text",
      value: job.slots.hold(
        isVerbatim ? job.protect(node.value) : withoutTemplateMarks(spelt(node.value, isCode)),
      ),
    };
  };
  return toHtml(nodes.map((node) => prepared(node, "", false)));
}
