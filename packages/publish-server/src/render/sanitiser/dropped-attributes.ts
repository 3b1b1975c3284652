import { excerpt, type Report } from "@draftwire/shared/drafts/body/findings";
import { type HtmlTag, typedNameOf } from "@draftwire/shared/drafts/markdown/html/markup";
import { isAllowedAttribute, isComponent } from "@draftwire/shared/drafts/markdown/html/policy";
import type { Revision } from "@draftwire/shared/drafts/markdown/revision";
import type { RawHtml } from "@draftwire/shared/drafts/markdown/survey";
import { hasWords } from "@draftwire/shared/drafts/markdown/unused";

/** A tab's label is shown above it, and its value is only an id. */
const TAB_PROPS = /^(?:label|value)$/;

function reportTag(tag: HtmlTag, { text, locate, block }: RawHtml, report: Report): void {
  const isKept = !isComponent(typedNameOf(tag, text));
  const seen = new Set<string>();
  for (const { name, value = "", start, end } of tag.attributes) {
    // Of two with one name, a browser reads the first.
    const isRepeated = seen.has(name);
    // sanitize-html has no option to keep this one.
    const isEmptyClass = name === "class" && value === "";
    const stays = isKept && !isRepeated && !isEmptyClass && isAllowedAttribute(tag.name, name, value);
    seen.add(name);
    if (stays || (block.meta?.isLabelledTab && TAB_PROPS.test(name))) continue;
    const typed = text.slice(start, end).trimStart();
    if (hasWords(typed)) report("leftOut", excerpt(typed), locate(end - typed.length));
  }
}

/** Names the attributes that stay in the markdown but not in the HTML: a component's props, and those of no standard. */
export function reportDroppedAttributes({ survey }: Revision, report: Report): void {
  for (const html of survey.html()) {
    for (const tag of html.markup) if (tag.kind === "open") reportTag(tag, html, report);
  }
}
