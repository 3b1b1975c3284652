import { readMarkup } from "@draftwire/shared/drafts/markdown/html/markup";
import { sum } from "es-toolkit";

const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/** How many tags lack their other half. A parser puts such HTML right in silence, so no tree shows them. */
export function strayTagsIn(html: string): number {
  const unclosed = new Map<string, number>();
  let unopened = 0;
  for (const tag of readMarkup(html)) {
    if (!("name" in tag) || VOID_ELEMENT.test(tag.name) || html.startsWith("/>", tag.end - 2)) continue;
    const open = unclosed.get(tag.name) ?? 0;
    if (tag.kind === "open") unclosed.set(tag.name, open + 1);
    else if (open > 0) unclosed.set(tag.name, open - 1);
    else unopened++;
  }
  return unopened + sum([...unclosed.values()]);
}
