// Sites keep a cover's caption as HTML. In a header it is text, with links written as in markdown.
import { attribute, escaped, isElement, type Node, parse, tag, textOf } from "./html.ts";

const LINK = /\[([^[\]]+)\]\((https?:\/\/(?:[^\s()]|\([^\s()]*\))+)\)/g;

export function captionOf(html: string): string {
  return wordsIn(parse(html)).replace(/\s+/g, " ").trim();
}

export function captionHtml(caption: string): string {
  let html = "";
  let end = 0;
  for (const { 0: link, 1: words = "", 2: href, index } of caption.matchAll(LINK)) {
    html += `${escaped(caption.slice(end, index))}${tag("a", { href })}${escaped(words)}</a>`;
    end = index + link.length;
  }
  return html + escaped(caption.slice(end));
}

/** As a site would give it back. */
export function storedCaption(caption: string): string {
  return captionOf(captionHtml(caption));
}

function wordsIn(nodes: readonly Node[]): string {
  return nodes
    .map((node) => {
      if (!isElement(node)) return textOf([node]);
      const words = wordsIn(node.childNodes);
      const href = node.tagName === "a" ? attribute(node, "href") : undefined;
      if (href && /^https?:/.test(href) && words.trim() !== "") return `[${words}](${href})`;
      return node.tagName === "br" || node.tagName === "p" ? ` ${words} ` : words;
    })
    .join("");
}
