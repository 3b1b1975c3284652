// What two pieces of HTML have to share to count as the same, and what a draft need not show.

import type { Element, ElementContent, Properties } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { parseFragment } from "parse5";
import type { Annotations } from "../blog/body-format.ts";
import { SYNONYMS } from "../blogs/site/html.ts";
import { BLOCK_ELEMENT } from "./tokens.ts";

/** What highlighters put on code. Publishing keeps it, from the post, as it does an editor's boilerplate. */
const HIGHLIGHTER_CLASS = /^(?:highlight(?:er-rouge)?|hljs|chroma|language-.*)$/;
const BOILERPLATE_ATTRIBUTE =
  /^(?:data[A-Z].*|loading|decoding|srcSet|sizes|rel|target|tabIndex|(?:img):(?:width|height)|h\d:id|(?:t[hd]):(?:style|scope))$/;
/** A list starts with 1 anyway. */
const DEFAULT_NUMBERING = /^(?:start|type)=1$/;
const ALIGNMENT_STYLE = /text-align: ?(\w+)/;
/** Without attributes, they only part their content from its neighbours. */
const WRAPPER = /^(?:p|figure|div|tbody)$/;

/** The tree without its boilerplate. */
export function essenceOf(html: string, annotations: Annotations): ElementContent[] {
  const root = fromParse5(parseFragment(html));
  const nodes = root.type === "root" ? root.children : [];
  return nodes.flatMap((node) => (node.type === "doctype" ? [] : bared(node, annotations)));
}

function bared(node: ElementContent, annotations: Annotations): ElementContent[] {
  if (node.type === "comment") return annotations.boilerplateComment?.test(node.value) ? [] : [node];
  if (node.type !== "element") return [node];
  const tagName = SYNONYMS[node.tagName] ?? node.tagName;
  if (tagName === "pre") return [sample(node, annotations)];
  const element = {
    ...node,
    tagName,
    properties: propertiesOf(node, annotations),
    children: node.children.flatMap((child) => bared(child, annotations)),
  };
  if (tagName === "a" && element.properties.href) return withSpaceOutside(element);
  if (Object.keys(element.properties).length > 0) return [element];
  if (tagName === "span") return element.children;
  return /^(?:strong|em|s)$/.test(tagName) ? withSpaceOutside(element) : [element];
}

function propertiesOf({ tagName, properties }: Element, annotations: Annotations): Properties {
  const { boilerplateClass, boilerplateId, alignmentClass } = annotations;
  const isCell = /^t[hd]$/.test(tagName);
  const sideOf = (name: string): string | undefined => (isCell ? alignmentClass?.exec(name)?.[1] : undefined);
  const classes = [properties.className ?? []].flat().map(String);
  const className = classes.filter(
    (name) => !HIGHLIGHTER_CLASS.test(name) && !boilerplateClass?.test(name) && !sideOf(name),
  );
  const align =
    isCell && (classes.map(sideOf).find(Boolean) ?? ALIGNMENT_STYLE.exec(String(properties.style))?.[1]);
  const entries = Object.entries({ ...properties, className, ...(align && { align }) }).filter(
    ([name, value]) =>
      String(value) !== "" &&
      !DEFAULT_NUMBERING.test(`${name}=${value}`) &&
      !(name === "id" && boilerplateId?.test(String(value))) &&
      ![name, `${tagName}:${name}`].some((each) => BOILERPLATE_ATTRIBUTE.test(each)),
  );
  return Object.fromEntries(entries);
}

/** A code sample is its text and language, however it is coloured. */
function sample(pre: Element, { styleClass }: Annotations): Element {
  const classes: unknown[] = [];
  let isPlain = true;
  const textOf = (node: ElementContent): string => {
    if (node.type !== "element") return node.type === "text" ? node.value : "";
    classes.push(node.properties.className);
    if (!/^(?:pre|code|span|br)$/.test(node.tagName)) isPlain = false;
    return node.tagName === "br" ? "\n" : node.children.map(textOf).join("");
  };
  const value = textOf(pre).replace(/\n$/, "");
  if (!isPlain || styleClass?.test(String(pre.properties.className))) return pre;
  const className = classes.flat().filter((name) => /^language-./.test(String(name)));
  const properties = className.length > 0 ? { className: [String(className[0])] } : {};
  const code: Element = { type: "element", tagName: "code", properties, children: [{ type: "text", value }] };
  return { ...pre, properties: {}, children: [code] };
}

/** Markdown cannot spell emphasis or a link that starts or ends with a space. */
function withSpaceOutside(element: Element): ElementContent[] {
  const take = (at: number, space: RegExp): ElementContent[] => {
    const node = element.children.at(at);
    const value = node?.type === "text" && space.exec(node.value)?.[0];
    if (!value) return [];
    node.value = node.value.replace(space, "");
    return [{ type: "text", value }];
  };
  const [before, after] = [take(0, /^\s+/), take(-1, /(?<!\s)\s+$/)];
  const isEmpty = element.children.every((node) => node.type === "text" && node.value === "");
  return [...before, ...(isEmpty ? [] : [element]), ...after];
}

/** Equal for two trees that a reader could not tell apart. */
export function signatureOf(nodes: readonly ElementContent[]): string {
  return spelt(nodes)
    .replace(/ +/g, " ")
    .replace(/ ?\n[ \n]*/g, "\n")
    .replace(/^[ \n]|[ \n]$/g, "");
}

function spelt(nodes: readonly ElementContent[], isSample: boolean = false): string {
  const parts = nodes.map((node): string => {
    if (node.type === "comment") return `<!--${node.value}-->`;
    if (node.type !== "element")
      return isSample
        ? JSON.stringify(node.value).replaceAll(" ", "\\s")
        : node.value.replace(/[ \t\r\n]+/g, " ").replaceAll("<", "&lt;");
    const { tagName, properties } = node;
    const attributes = Object.entries(properties).map(([name, value]) =>
      // The parser percent-encodes an address.
      /^(?:href|src)$/.test(name)
        ? `${name}=${encodeURI(String(value)).replaceAll("%25", "%")}`
        : `${name}=${value}`,
    );
    const inner = spelt(node.children, isSample || tagName === "pre");
    if (WRAPPER.test(tagName) && attributes.length === 0) return `\n${inner}\n`;
    const gap = BLOCK_ELEMENT.test(tagName) || tagName === "br" ? "\n" : "";
    return [``, `<${tagName} ${attributes.sort()}>`, inner, `</${tagName}>`, ``].join(gap);
  });
  return parts.join("");
}
