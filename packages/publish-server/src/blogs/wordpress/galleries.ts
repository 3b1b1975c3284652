import * as z from "zod";
import { captionHtml, captionOf } from "../site/captions.ts";
import type { Client } from "../site/client.ts";
import { galleryHtml } from "../site/portable.ts";
import { readAll } from "./api.ts";

const imageSchema = z.object({
  source_url: z.string(),
  alt_text: z.string(),
  caption: z.object({ rendered: z.string() }),
});

/** A `[gallery]` shows the images that it lists, or else all that were uploaded to its post. */
export async function readGallery(
  client: Client,
  postId: string,
  shortcode: string,
): Promise<string | undefined> {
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
      alt: alt_text,
      caption: captionHtml(captionOf(caption.rendered)),
    }),
  );
  return images.length > 0 ? galleryHtml(images) : undefined;
}
