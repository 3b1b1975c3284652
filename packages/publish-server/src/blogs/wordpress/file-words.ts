// Whether someone has written on a file of the library. Deleting it would take their words along.
import path from "node:path";
import { decodeHTML } from "entities/decode";
import * as z from "zod";
import type { RecordedFields } from "../../blog/post.ts";
import { captionOf } from "../site/captions.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { attribute, descendants, isElement, parse } from "../site/html.ts";
import { uploadName } from "../site/upload-name.ts";

const rawText = z.object({ raw: z.string() }).transform(({ raw }) => raw);
const wordsSchema = z.object({
  source_url: z.string(),
  alt_text: z.string().catch(""),
  title: rawText,
  caption: rawText,
  description: rawText,
});

/** `name` is the file's content-based one, and `posts` are those that it was stored for. True also where it cannot be read. */
export async function hasOthersWords(
  client: Client,
  { id, name }: { id: number; name: string },
  posts: readonly RecordedFields[],
): Promise<boolean> {
  const query = { context: "edit", _fields: Object.keys(wordsSchema.shape).join() };
  const file = await client.data(wordsSchema, `media/${id}`, { query }).catch(ifRefused);
  if (!file) return true;
  const title = decodeHTML(file.title);
  const stemOfTitle = path.parse(uploadName(name, title + path.extname(name)).file).name;
  const isTitleOfName = file.source_url.includes(stemOfTitle) || title === path.parse(name).name;
  const words = [file.description, captionOf(file.caption), file.alt_text, isTitleOfName ? "" : title];
  const ours = new Set(["", ...posts.flatMap(wordsForFiles)].map(lettersOf));
  return words.some((text) => !ours.has(lettersOf(text)));
}

/** All that a write of this post may have put on its files. */
function wordsForFiles({ html = "", extra }: RecordedFields): string[] {
  const alts = [...descendants(parse(html))].filter(isElement).map((node) => attribute(node, "alt") ?? "");
  return [...alts, extra.cover_alt_text ?? "", extra.cover_caption_text ?? ""];
}

/** WordPress tidies the spaces and signs of what it stores. */
function lettersOf(text: string): string {
  return decodeHTML(text).replace(/[^\p{L}\p{N}]/gu, "");
}
