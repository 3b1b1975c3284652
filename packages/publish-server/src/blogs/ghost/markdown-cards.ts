// Ghost's markdown card holds its own source, which a draft has between two marks.
import { parseJson } from "@draftwire/shared/text/json";
import * as z from "zod";
import type { MarkdownCards } from "../../blog/body-format.ts";
import { commentJson } from "../site/html.ts";
import { WHOLE_CARD } from "./lexical.ts";

const BEGIN = "<!--kg-card-begin: markdown-->";
const END = "<!--kg-card-end: markdown-->";

const cardSchema = z.looseObject({ type: z.literal("markdown"), markdown: z.string() });

export const MARKDOWN_CARDS: MarkdownCards = {
  markdownOf: (block) => cardOf(block)?.markdown,
  withMarkdown: (block, markdown) => `${WHOLE_CARD}${commentJson({ ...cardOf(block), markdown })}-->`,
  fenced: (markdown) => `${BEGIN}\n\n${markdown.replace(/^\n+/, "").trimEnd()}\n\n${END}`,
  fencedPattern: new RegExp(`${BEGIN}\\n+([^]*?)\\n+${END}(?=\\n|$)`, "y"),
};

function cardOf(block: string): z.infer<typeof cardSchema> | undefined {
  if (!block.startsWith(WHOLE_CARD)) return undefined;
  const json = block.slice(WHOLE_CARD.length, -"-->".length);
  return cardSchema.safeParse(parseJson(json)).data;
}
