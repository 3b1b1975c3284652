// A stored body without what the block editor writes into it by itself.

import { parseJson } from "@draftwire/shared/text/json";
import { isPlainObject, omit } from "es-toolkit";
import { commentJson } from "../site/html.ts";
import { withCodeBlocks } from "./code-shortcodes.ts";

/** The groups are the slash that closes a block, its name, and its attributes. */
const DELIMITER = /<!--\s+(\/)?wp:([a-z][\w/-]*)\s+(\{(?:[^>]|(?<!--)>)*?\})?\s*\/?-->/g;
/** WordPress shows these just as their HTML stands. Any other block may be made anew for each visitor. */
const STATIC_BLOCK =
  /^(?:paragraph|heading|list|list-item|quote|code|preformatted|image|table|separator|details|html|freeform|shortcode|embed|video|audio|more|nextpage)$/;
/** The attributes of those blocks that their HTML says too, or that only the editor reads. */
const REPEATED_ATTRIBUTES = [
  ...["align", "textAlign", "anchor", "className", "level", "ordered", "start", "hasFixedLayout", "opacity"],
  ...["id", "width", "height", "sizeSlug", "linkDestination", "aspectRatio", "scale"],
  ...["url", "type", "providerNameSlug", "responsive"],
  ...["style", "textColor", "backgroundColor", "fontSize", "dropCap", "showContent"],
];
/** The editor notes on a link what it led to when it was made. */
const LINK_NOTES = /(?<=<a [^<>]*) data-(?:type|id)="[^"]*"/g;

export function asShown(stored: string): string {
  return withCodeBlocks(stored).replace(LINK_NOTES, "").replace(DELIMITER, shownDelimiter);
}

function shownDelimiter(
  comment: string,
  closes: string | undefined,
  name: string,
  json: string = "{}",
): string {
  if (closes) return "";
  const attributes = parseJson(json);
  if (!STATIC_BLOCK.test(name) || !isPlainObject(attributes)) return comment;
  const others = Object.entries(omit(attributes, REPEATED_ATTRIBUTES)).sort();
  return others.length === 0 ? "" : `<!-- wp:${name} ${commentJson(Object.fromEntries(others))} -->`;
}
