// Ghost keeps a body as a tree of nodes. Here it is also HTML that turns back into the same tree.
import { dropRightWhile } from "es-toolkit";
import { commentJson, escaped, isEmbeddable, tag } from "../site/html.ts";

export interface LexicalNode {
  readonly type: string;
  readonly children?: readonly LexicalNode[];
  readonly text?: string;
  /** The bits of `FORMATS` on text; an alignment elsewhere. */
  readonly format?: number | string;
  readonly [property: string]: unknown;
}

export const FORMATS: Readonly<Record<string, number>> = {
  strong: 1,
  em: 2,
  s: 4,
  u: 8,
  sub: 32,
  sup: 64,
  mark: 128,
  code: 16,
};
export const HTML_CARD = ["<!--kg-card-begin: html-->", "<!--kg-card-end: html-->"] as const;
/** A card that HTML cannot spell goes into a comment, whole. */
export const WHOLE_CARD = "<!--kg-card ";

export function nodesOf(lexical: string): readonly LexicalNode[] {
  const { root }: { root?: LexicalNode } = JSON.parse(lexical);
  return root?.children ?? [];
}

export function parent(type: string, children: readonly LexicalNode[], more: object = {}): LexicalNode {
  return { children, direction: null, format: "", indent: 0, type, version: 1, ...more };
}

export function documentOf(nodes: readonly LexicalNode[]): string {
  return JSON.stringify({ root: parent("root", nodes.length > 0 ? nodes : [parent("paragraph", [])]) });
}

/** The editor ends a body with empty paragraphs, which readers never get. */
export function shownOf(nodes: readonly LexicalNode[]): LexicalNode[] {
  return dropRightWhile(nodes, ({ type, children }) => type === "paragraph" && !children?.length);
}

export function toHtml(nodes: readonly LexicalNode[]): string {
  return shownOf(nodes)
    .map((node) => `${block(node) ?? `${WHOLE_CARD}${commentJson(node)}-->`}\n`)
    .join("");
}

function block(node: LexicalNode): string | undefined {
  const text = (key: string): string => String(node[key] ?? "");
  switch (node.type) {
    case "paragraph":
      return `<p>${inside(node)}</p>`;
    case "heading":
    case "extended-heading":
      return `<${text("tag")}>${inside(node)}</${text("tag")}>`;
    case "quote":
    case "extended-quote":
      return `<blockquote><p>${inside(node)}</p></blockquote>`;
    case "list":
      return inline(node);
    case "horizontalrule":
      return "<hr>";
    case "paywall":
      return "<!--members-only-->";
    case "codeblock": {
      if (node.caption || /[^\w+#.-]/.test(text("language"))) return undefined;
      const code = tag("code", { class: node.language ? `language-${text("language")}` : undefined });
      return `<pre>${code}${escaped(text("code"))}\n</code></pre>`;
    }
    case "image": {
      const given = (key: string): string | undefined => (node[key] ? text(key) : undefined);
      // The size that a save has measured is no part of the draft, so the post reads back as it was planned.
      const isOwnSize = node.width && node.measured !== `${node.width}x${node.height}`;
      const size = isOwnSize ? { width: given("width"), height: given("height") } : {};
      const img = tag("img", { src: text("src"), alt: text("alt"), title: given("title"), ...size });
      const width = /^(wide|full)$/.test(text("cardWidth")) ? `kg-width-${text("cardWidth")}` : undefined;
      const caption = node.caption ? `<figcaption>${text("caption")}</figcaption>` : "";
      return `${tag("figure", { class: width })}${node.href ? `${tag("a", { href: text("href") })}${img}</a>` : img}${caption}</figure>`;
    }
    case "embed":
      if (node.caption || !isEmbeddable(text("url"))) return undefined;
      return `<p>${tag("a", { href: text("url") })}${escaped(text("url"))}</a></p>`;
    case "html":
      return isShownToAll(node) ? `${HTML_CARD[0]}\n${text("html")}\n${HTML_CARD[1]}` : undefined;
    default:
      return undefined;
  }
}

export function isShownToAll({ visibility }: LexicalNode): boolean {
  const values = JSON.stringify(visibility ?? {}).replaceAll('"status:free,status:-free"', "true");
  return !/:(false|")/.test(values);
}

function inside({ children = [] }: LexicalNode): string {
  return children.map(inline).join("");
}

function inline(node: LexicalNode): string {
  const { type, text, format, children = [] } = node;
  if (type === "linebreak") return "<br>";
  if (type === "link")
    return `${tag("a", { href: String(node.url), rel: node.rel ? String(node.rel) : undefined })}${inside(node)}</a>`;
  if (type === "list") {
    // A list under an item is an item of its own, after that one.
    const items = children.map((item, index) => {
      const isBelow = index > 0 && item.children?.[0]?.type === "list";
      return `${isBelow ? "" : `${index > 0 ? "</li>" : ""}<li>`}${inside(item)}`;
    });
    const start = node.tag === "ol" && node.start !== 1 ? Number(node.start) : undefined;
    return `${tag(String(node.tag), { start })}${items.join("")}</li></${node.tag}>`;
  }
  if (text === undefined) return inside(node);
  const names = Object.entries(FORMATS).filter(([, bit]) => Number(format) & bit);
  return names.reduceRight((html, [name]) => `<${name}>${html}</${name}>`, escaped(text));
}
