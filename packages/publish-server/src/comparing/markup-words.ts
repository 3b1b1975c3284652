import { compact, uniq } from "es-toolkit";
import type { Passage } from "./passages.ts";
import { CARD } from "./tree.ts";

const NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "<strong>": "bold",
    "<em>": "italic",
    "<s>": "struck out",
    "<u>": "underlined",
    "<mark>": "highlighted",
    "<code>": "code",
    "<sup>": "raised",
    "<sub>": "lowered",
    "<a>": "a link",
    "<p>": "a paragraph",
    "<pre>": "a code block",
    "<blockquote>": "in a quote",
    "<blockquote> nested": "in a quote in a quote",
    "<ul> nested": "indented",
    "<ol> nested": "indented",
    "<li> nested": "indented",
    [`<${CARD}>`]: "in a card",
    "<li>": "a list item",
    "<li> continued": "part of the item above",
    "<ul>": "in a list with bullets",
    "<ol>": "in a numbered list",
    "<ol> anew": "the start of a new list",
  }),
);
const HEADING = /^<h(\d)(?: id="[^"]*")?>$/;

/** `was bold, now italic`. A tag that has no name is given as it is. Empty where only words changed. */
export function markupChange({ markup: { gone, come } }: Passage): string {
  const [was, now] = [namesOf(gone), namesOf(come)];
  // Two tags with one name differ in an attribute.
  const [before, after] = was === now ? [gone.join(" "), come.join(" ")] : [was, now];
  return compact([before && `was ${before}`, after && `now ${after}`]).join(", ");
}

function namesOf(tags: readonly string[]): string {
  return uniq(tags.map((tag) => NAMES.get(tag) ?? tag.replace(HEADING, "heading $1"))).join(" and ");
}
