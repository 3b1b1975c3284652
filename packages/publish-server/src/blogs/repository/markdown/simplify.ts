// Leaves in a block's HTML only what markdown can spell. The rest stays HTML, or is named where the site drops that.
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import type { Abilities } from "../generators/generator.ts";
import { entityOf, type Slots, withoutTemplateMarks } from "./slots.ts";

export interface Simplifying {
  readonly abilities: Abilities;
  readonly slots: Slots;
  /** The ids that the writer gave, and not the parser. */
  readonly ownIds: ReadonlySet<string>;
  /** Whether the block has a table in markdown's own syntax. */
  readonly hasTable: boolean;
  protect(code: string): string;
  /** Notes something that readers will not get. */
  lose(what: string): void;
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

export function simplified(
  nodes: readonly ElementContent[],
  job: Simplifying,
  isInCell: boolean = false,
): ElementContent[] {
  return nodes.flatMap((node) => {
    if (node.type === "comment") return job.abilities.html ? held(`<!--${node.value}-->`, job) : [];
    return node.type === "element" ? simplifiedElement(node, job, isInCell) : node;
  });
}

function simplifiedElement(element: Element, job: Simplifying, isInCell: boolean): ElementContent[] {
  const { tagName, properties } = element;
  const formula = formulaIn(element, job);
  if (formula) return [formula];
  if (tagName === "pre" && isSpellable(element, job, isInCell)) return [element];
  const inner = (): ElementContent[] =>
    simplified(element.children, job, isInCell || /^t[dh]$/.test(tagName));
  if (isSpellable(element, job, isInCell)) {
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
  const html = inlineHtml(element, job);
  if (BLOCKS.test(tagName))
    return [{ type: "element", tagName: "p", properties: {}, children: [held(html, job)] }];
  // At a line's start, many an element would open a block of HTML, in which markdown shows as typed.
  const needsSpan = !/^(?:br|code|kbd|samp|input)$/.test(tagName);
  return [held(needsSpan ? `<span>${html}</span>` : html, job)];
}

function isSpellable(element: Element, { abilities, hasTable }: Simplifying, isInCell: boolean): boolean {
  const { tagName, properties } = element;
  const spellable = Object.hasOwn(SPELLABLE, tagName) ? SPELLABLE[tagName] : undefined;
  if (!spellable || Object.keys(properties).some((name) => !spellable.includes(name))) return false;
  if (tagName === "input") return abilities.taskLists;
  if (tagName === "table") return hasTable;
  if (tagName === "br") return !isInCell;
  if (abilities.isCommonMark) return true;
  // kramdown numbers every list from 1, and shows the backslash before a bar in code.
  return !properties.start && !(tagName === "code" && textOf(element).includes("|"));
}

function withoutHtml(element: Element, children: ElementContent[], { lose }: Simplifying): ElementContent[] {
  const { tagName, properties } = element;
  lose(tagName === "img" ? "an image's size or style" : `<${tagName}>`);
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
  job.lose(`the id ${id}`);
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
  if (!isForScript) job.lose("formulas, shown as their TeX");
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
  const spelt = (text: string, isCode: boolean): string =>
    (isCode ? text : text.replaceAll("\n", " ")).replace(MARKDOWN_SIGN, entityOf);
  return htmlOf([element], job, spelt).replace(/[|\n]/g, entityOf);
}

/** Whole blocks as HTML, with no blank line to end them early. */
export function blockHtml(nodes: readonly ElementContent[], job: Simplifying): string {
  const spelt = (text: string, isCode: boolean): string =>
    text.replace(isCode ? /[&<>\n]/g : /[&<>]/g, entityOf);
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
