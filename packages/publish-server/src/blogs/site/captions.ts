// Sites keep a cover's caption as HTML. In a header it is text, with links written as in markdown.
import { identity } from "es-toolkit";
import { attribute, escaped, isElement, type Node, parse, tag, textOf } from "./html.ts";

/** A link or an image as markdown has it, with or without a title. */
const MARKDOWN_LINK =
  /!?\[(?<words>[^[\]]+)\]\((?<target><[^<>]+>|(?:[^\s()]|\([^\s()]*\))+)(?:\s+"[^"]*")?\)/;
const WIKILINK = /!?\[\[(?<note>[^[\]|]+)(?:\|(?<alias>[^[\]]+))?\]\]/;
const LINK = new RegExp(`${MARKDOWN_LINK.source}|${WIKILINK.source}`, "g");
/** The addresses that mean the same wherever the caption is shown. */
const LINKABLE = /^(?:https?:\/\/|mailto:|\/)/i;

interface Link {
  readonly words: string;
  readonly target: string;
  readonly isLinkable: boolean;
}

function linkOf({ groups = {} }: RegExpExecArray): Link {
  const { words = "", target = "", note, alias } = groups;
  if (note !== undefined)
    return { words: alias ?? note.replace(/.*\//, ""), target: note, isLinkable: false };
  const address = target.replace(/^<|>$/g, "").replaceAll(" ", "%20");
  return { words, target: address, isLinkable: LINKABLE.test(address) };
}

/** Those of the links that keep only their words: to files and notes, which a caption does not bring along. */
export function unlinkableTargets(caption: string): string[] {
  return Array.from(caption.matchAll(LINK), linkOf).flatMap(({ target, isLinkable }) =>
    isLinkable ? [] : target,
  );
}

export function captionOf(html: string): string {
  return wordsIn(parse(html)).replace(/\s+/g, " ").trim();
}

/** `absolute` gives an address as the site stores it. */
export function captionHtml(caption: string, absolute: (url: string) => string = identity): string {
  let html = "";
  let end = 0;
  for (const match of caption.matchAll(LINK)) {
    const { words, target, isLinkable } = linkOf(match);
    html += escaped(caption.slice(end, match.index));
    html += isLinkable ? `${tag("a", { href: absolute(target) })}${escaped(words)}</a>` : escaped(words);
    end = match.index + match[0].length;
  }
  return html + escaped(caption.slice(end));
}

/** As a site would give it back. */
export function storedCaption(caption: string, absolute?: (url: string) => string): string {
  return captionOf(captionHtml(caption, absolute));
}

function wordsIn(nodes: readonly Node[]): string {
  return nodes
    .map((node) => {
      if (!isElement(node)) return textOf([node]);
      const words = wordsIn(node.childNodes);
      const href = node.tagName === "a" ? attribute(node, "href") : undefined;
      if (href && LINKABLE.test(href) && words.trim() !== "") return `[${words}](${href})`;
      return node.tagName === "br" || node.tagName === "p" ? ` ${words} ` : words;
    })
    .join("");
}
