// Some sites fail to build a post that has no description. Such a post gets its opening for one.
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { plainLine } from "@draftwire/shared/drafts/markdown/plain-text";
import { oneLine } from "@draftwire/shared/text/words";
import type { PostFields } from "../../../blog/post.ts";
import type { Site } from "../site/site.ts";

/** About what a search engine shows. */
const USUAL_LENGTH = 160;

/** Undefined where the site needs none. */
export function standInDescription(
  { markdown = "", title }: PostFields,
  { schema, keys }: Site,
): string | undefined {
  const rule = schema?.find(({ key, isRequired }) => key === keys.excerpt && isRequired);
  if (!rule) return undefined;
  const { blocks } = parseMarkdown(markdown);
  const paragraphs = blocks.filter(
    ({ content }, index) => blocks[index - 1]?.type === "paragraph_open" && !/^!\[|<math/.test(content),
  );
  const opening = paragraphs[0] && plainLine(paragraphs[0].content, {});
  return oneLine(opening || title, Math.min(USUAL_LENGTH, rule.maxLength) - 1);
}
