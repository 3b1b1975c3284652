// What a draft need not show of a post's HTML, because publishing keeps it from the post.

import { omit } from "es-toolkit";
import type { Element, ElementContent, Properties } from "hast";
import type { Annotations } from "../blog/body-format.ts";
import { SYNONYMS } from "../blogs/site/html.ts";
import type { Block } from "../comparing/blocks.ts";
import { htmlBlocks } from "../comparing/html-blocks.ts";
import { keysOf } from "../comparing/hunks.ts";
import { elementsIn, listIn, type Tree } from "../comparing/tree.ts";

/** What highlighters put on code. Publishing keeps it, from the post, as it does an editor's boilerplate. */
const HIGHLIGHTER_CLASS = /^(?:highlight(?:er-rouge)?|hljs|chroma|language-.*)$/;
/** By their names, or as `element:name`. */
const OPTIONAL_ATTRIBUTE =
  /^(?:data[A-Z].*|loading|decoding|srcSet|sizes|rel|target|tabIndex|(?:img):(?:width|height)|h\d:id|(?:t[hd]):(?:style|scope))$/;
/** A list starts with 1 anyway. */
const DEFAULT_NUMBERING = /^(?:start|type)=1$/;
const ALIGNMENT_STYLE = /text-align: ?(\w+)/;
/** Without attributes, they only part their content from its neighbours. */
const WRAPPER = /^(?:p|figure|div|tbody)$/;

const CELL = /^t[hd]$/;
const HEADING = /^h\d$/;

/** A copy of the tree without its boilerplate. `said` are the optional attributes that stay, such as `img:width`. */
export function essenceOf(
  tree: Tree,
  annotations: Annotations,
  said: ReadonlySet<string> = new Set(),
): ElementContent[] {
  return tree.flatMap((node) => bared(node, annotations, said));
}

/** The optional attributes that a tree has, such as `img:width=240`. */
export function optionsIn(tree: Tree): string[] {
  // A cell's alignment is said in any case, however it is spelt.
  const elements = [...elementsIn(tree)].filter(({ tagName }) => !CELL.test(tagName));
  return elements.flatMap(({ tagName, properties }) =>
    Object.entries(properties).flatMap(([name, value]) =>
      isOptional(tagName, name) ? `${tagName}:${name}=${value}` : [],
    ),
  );
}

/** A draft's headings get their ids from their words, and a post's keep theirs so that links to them hold. */
export function withoutHeadingIds(tree: Tree): Tree {
  return tree.map((node) => {
    if (node.type !== "element") return node;
    const properties = HEADING.test(node.tagName) ? omit(node.properties, ["id"]) : node.properties;
    return { ...node, properties, children: [...withoutHeadingIds(node.children)] };
  });
}

export function essentialBlocks(essence: Tree): Block[] {
  return htmlBlocks(
    essence,
    ({ tagName, properties }) => WRAPPER.test(tagName) && Object.keys(properties).length === 0,
  );
}

/** Equal for two essences that a reader could not tell apart. */
export function signatureOf(essence: Tree): string {
  return keysOf(essentialBlocks(essence)).join("\n");
}

function isOptional(tagName: string, name: string): boolean {
  return OPTIONAL_ATTRIBUTE.test(name) || OPTIONAL_ATTRIBUTE.test(`${tagName}:${name}`);
}

function bared(node: ElementContent, annotations: Annotations, said: ReadonlySet<string>): ElementContent[] {
  if (node.type === "comment") return annotations.boilerplateComment?.test(node.value) ? [] : [node];
  if (node.type !== "element") return [{ ...node }];
  const tagName = SYNONYMS[node.tagName] ?? node.tagName;
  if (tagName === "pre") return [sample(node, annotations)];
  const element = {
    ...node,
    tagName,
    properties: propertiesOf(node, annotations, said),
    children: essenceOf(node.children, annotations, said),
  };
  if (tagName === "a" && element.properties.href) return withSpaceOutside(element);
  if (Object.keys(element.properties).length > 0) return [element];
  if (tagName === "span") return element.children;
  return /^(?:strong|em|s)$/.test(tagName) ? withSpaceOutside(element) : [element];
}

function propertiesOf(
  { tagName, properties }: Element,
  annotations: Annotations,
  said: ReadonlySet<string>,
): Properties {
  const { boilerplateClass, boilerplateId, alignmentClass } = annotations;
  const isCell = CELL.test(tagName);
  const sideOf = (name: string): string | undefined => (isCell ? alignmentClass?.exec(name)?.[1] : undefined);
  const classes = listIn(properties.className);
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
      (!isOptional(tagName, name) || said.has(`${tagName}:${name}`)),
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
