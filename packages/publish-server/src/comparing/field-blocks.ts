import type { BodyFormat } from "../blog/body-format.ts";
import { type FieldName, fieldNamed } from "../blog/fields.ts";
import type { PostFields } from "../blog/post.ts";
import { type Block, markdownBlocks, plainBlocks, valueBlocks } from "./blocks.ts";
import { htmlBlocks } from "./html-blocks.ts";
import { withoutNoteNumbers } from "./notes.ts";
import type { Reading } from "./reading.ts";
import { split } from "./slices.ts";
import { treeOf } from "./tree.ts";

export function blocksOfField(post: PostFields, name: FieldName, { format, textOf }: Reading): Block[] {
  // Each term is a block, and their order says nothing.
  if (name === "tags" || name === "categories")
    return post[name]
      .map((term) => term.name)
      .sort()
      .flatMap(valueBlocks);
  const text = textOf(post, name);
  const { form } = fieldNamed(name);
  if (form === "html") return blocksOfBody(text, format);
  if (form === "markdown") return markdownBlocks(text);
  return form === "value" ? valueBlocks(text) : plainBlocks(text);
}

export function blocksOfBody(html: string, format: BodyFormat): Block[] {
  const slices = format.hasBareParagraphs(html) ? split(html, format, true) : [{ shown: html }];
  const shown = slices.map((slice) => slice.shown).join("\n");
  return htmlBlocks(treeOf(withoutNoteNumbers(shown, true), format));
}
