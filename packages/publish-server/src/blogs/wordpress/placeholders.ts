// What WordPress fills in from elsewhere as it shows a post: a gallery's images, and a synced pattern's blocks.
import * as z from "zod";
import { captionHtml, captionOf } from "../site/captions.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { galleryHtml } from "../site/portable.ts";
import { readAll } from "./api.ts";

const imageSchema = z.object({
  source_url: z.string(),
  alt_text: z.string(),
  caption: z.object({ rendered: z.string() }),
});

const patternSchema = z.object({
  status: z.literal("publish"),
  content: z.object({ raw: z.string(), protected: z.literal(false) }),
});

/** Undefined where readers get nothing for it. */
export async function readPlaceholder(
  client: Client,
  postId: string,
  placeholder: string,
): Promise<string | undefined> {
  const [, patternId] = /"ref":(\d+)/.exec(placeholder) ?? [];
  if (patternId === undefined) return readGallery(client, postId, placeholder);
  const pattern = await client
    .data(z.unknown(), `blocks/${patternId}`, { query: { context: "edit" } })
    .catch(ifRefused);
  return patternSchema.safeParse(pattern).data?.content.raw;
}

/** A `[gallery]` shows the images that it lists, or else all that were uploaded to its post. */
async function readGallery(client: Client, postId: string, shortcode: string): Promise<string | undefined> {
  const idsIn = (names: string): string | undefined =>
    new RegExp(`\\s(?:${names})=["']?([\\d, ]*\\d)`).exec(shortcode)?.[1]?.replaceAll(" ", "");
  const include = idsIn("ids|include");
  const chosen = include
    ? { include, orderby: "include" }
    : { parent: idsIn("id") ?? postId, exclude: idsIn("exclude"), orderby: "id", order: "asc" };
  const query = { ...chosen, media_type: "image", _fields: "source_url,alt_text,caption" };
  const images = (await readAll(client, imageSchema, "media", query)).map(
    ({ source_url, alt_text, caption }) => ({
      src: source_url,
      href: /\slink=["']?none/.test(shortcode) ? undefined : source_url,
      alt: alt_text,
      caption: captionHtml(captionOf(caption.rendered)),
    }),
  );
  return images.length > 0 ? galleryHtml(images) : undefined;
}
