// The blog never had a link to a post that is not published yet, so text that is made from the blog's lacks it.
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { escapeRegExp } from "es-toolkit";
import { tag } from "../blogs/site/html.ts";
import type { WaitingLink } from "../render/renderer.ts";
import type { View } from "./parts.ts";

/** The text with each link of the typed lines on its words again. Undefined where a link or file would be lost. */
export function withLeftOut(
  text: string,
  typed: string,
  { leftOut, waitingLinks }: Pick<View, "leftOut" | "waitingLinks">,
): string | undefined {
  const own = waitingLinks.filter((link) => typed.includes(link.typed));
  let linked: string | undefined = text;
  for (const link of own) {
    if (text.includes(destinationOf(link))) continue;
    linked = linked && withLink(linked, typed, link);
  }
  const others = leftOut.filter((subject) => !own.some((link) => link.subject === subject)).map(nameOf);
  return others.every((name) => !typed.includes(name) || text.includes(name)) ? linked : undefined;
}

/** The part of the typed link that stays when its words are edited. */
function destinationOf({ typed, label, subject }: WaitingLink): string {
  return /^!?\[\[/.test(typed) ? `[[${nameOf(subject)}` : typed.slice(typed.indexOf(label) + label.length);
}

function nameOf(subject: string): string {
  return subject.replace(/^!?\[\[|\]\]$|…$/g, "");
}

/** Where the label's words stand more than once, their order tells which are meant. */
function withLink(text: string, typed: string, link: WaitingLink): string | undefined {
  const isHtml = text.startsWith("<");
  const label = isHtml ? inlineHtml(link.label) : link.label;
  const [above = "", ...below] = typed.split(link.typed);
  const places = placesOf(label, text);
  const index = placesOf(link.label, above).length;
  const place = places[index];
  if (!place || below.length > 1 || places.length !== index + 1 + placesOf(link.label, below.join("")).length)
    return undefined;
  const spelt = isHtml ? `${tag("a", { href: link.href })}${place[0]}</a>` : link.typed;
  return text.slice(0, place.index) + spelt + text.slice(place.index + place[0].length);
}

function inlineHtml(markdown: string): string {
  return parseMarkdown(markdown)
    .toHtml()
    .replace(/^<p>|<\/p>\n$/g, "");
}

/** As whole words, outside tags. */
function placesOf(label: string, text: string): RegExpExecArray[] {
  const words = label.trim().split(/\s+/).map(escapeRegExp).join("\\s+");
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}]|<[^<>]*)${words}(?![\p{L}\p{N}])`, "gu");
  return words === "" ? [] : [...text.matchAll(pattern)];
}
