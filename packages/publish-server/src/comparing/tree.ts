// HTML as a tree, without the few things that say nothing to readers. All that is not listed here counts.
import { omit } from "es-toolkit";
import type { Element, ElementContent, Properties } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { parseFragment } from "parse5";
import { type BodyFormat, DESCRIPTION_ID } from "../blog/body-format.ts";
import { SYNONYMS } from "../blogs/site/html.ts";

export type Tree = readonly ElementContent[];

export const BLOCK_ELEMENT: RegExp =
  /^(?:p|h[1-6r]|[oud]l|li|d[td]|pre|blockquote|figure|figcaption|t(?:able|head|body|foot|[rhd])|div|section|article|header|footer|details|summary|aside|nav|address|form|fieldset|center|style)$/;

/** The element around a description. HTML cannot make it, since a parser gives names in lower case. */
export const CARD = "Card";

/** Hints for the browser, which sites add as they please. */
const HINTS = ["loading", "decoding", "xmlns"];
/** Browsers assume it wherever it would matter. */
const IMPLIED_RELATION = "noopener";
/** They only keep an image inside its column. */
const FITTING_STYLE = /^(?:max-width: ?100%|height: ?auto|)$/;
const SIZE_STYLE = /^(width|height): ?(\d+)px$/;

/** A person leaves one to make room. The parser makes empty paragraphs too, of stray tags, and those do not count. */
const BLANK_PARAGRAPH = /<p>\s*<\/p>/g;

/** As a browser reads it, with nothing left out. */
export function parsed(html: string): ElementContent[] {
  const root = fromParse5(parseFragment(html));
  return root.type === "root" ? root.children.filter((node) => node.type !== "doctype") : [];
}

/** Of a body, or some of its blocks, as the blog stores them. It has words of ours, so no text is made of it. */
export function treeOf(html: string, format: BodyFormat): Tree {
  const tree = plainTree(format.asDescribed?.(html) ?? format.asShown(html), format);
  for (const element of elementsIn(tree)) {
    const { id, rel, ...others } = element.properties;
    if (id === DESCRIPTION_ID) {
      element.tagName = CARD;
      element.properties = others;
    } else if (rel !== undefined) {
      const relations = listIn(rel).filter((name) => name !== IMPLIED_RELATION);
      element.properties.rel = relations;
      if (relations.length === 0) delete element.properties.rel;
    }
  }
  return tree;
}

/** The same with only what the post has, to write into a draft. */
export function writableTreeOf(html: string, format: BodyFormat): Tree {
  return plainTree(format.asShown(html), format);
}

function plainTree(shown: string, format: BodyFormat): Tree {
  return plainNodes(parsed(shown.replace(BLANK_PARAGRAPH, "<p><br></p>")), format);
}

function plainNodes(nodes: Tree, format: BodyFormat): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === "comment") return node.value.trim() === "" ? [] : [node];
    if (node.type !== "element") return [node];
    const tagName = SYNONYMS[node.tagName] ?? node.tagName;
    const properties = plainProperties(node, format);
    const children = plainNodes(node.children, format);
    const saysNothing = tagName === "span" && Object.keys(properties).length === 0;
    return saysNothing ? children : [{ ...node, tagName, properties, children }];
  });
}

function plainProperties({ tagName, properties }: Element, { annotations }: BodyFormat): Properties {
  const plain: Properties = {
    ...omit(properties, HINTS),
    className: listIn(properties.className).filter((name) => !annotations.ownClass?.test(name)),
    rel: listIn(properties.rel).filter((name) => !annotations.ownRelation?.test(name)),
    ...(tagName === "img" && sizeAsAttributes(String(properties.style ?? ""))),
  };
  const said = Object.entries(plain).filter(([name, value]) => {
    const mayBeEmpty = name === "className" || name === "rel" || name === "style" || name === "alt";
    return !(mayBeEmpty && String(value) === "");
  });
  return Object.fromEntries(said);
}

export function listIn(value: Properties[string]): string[] {
  return [value ?? []].flat().map(String);
}

/** An image's size is the same whether its style or its attributes give it. */
function sizeAsAttributes(style: string): Properties {
  const sizes: Properties = {};
  const others: string[] = [];
  for (const declaration of style.split(";").map((each) => each.trim())) {
    const [, side, pixels] = SIZE_STYLE.exec(declaration) ?? [];
    if (side) sizes[side] = Number(pixels);
    else if (!FITTING_STYLE.test(declaration)) others.push(declaration);
  }
  return { ...sizes, style: others.join(";") };
}

export function textIn(node: ElementContent): string {
  if (node.type === "element") return node.children.map(textIn).join("");
  return node.type === "text" ? node.value : "";
}

export function* elementsIn(nodes: Tree): Generator<Element> {
  for (const node of nodes) {
    if (node.type !== "element") continue;
    yield node;
    yield* elementsIn(node.children);
  }
}
