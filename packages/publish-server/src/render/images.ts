import { statSync } from "node:fs";
import { type Objection, readMediaFile } from "@draftwire/shared/drafts/links/media-file";
import { attempt } from "es-toolkit";
import type { ImageSize } from "../blog/media-store.ts";
import type { MediaFile } from "./article.ts";
import { mediaName, publicBytes } from "./media.ts";

const SCALABLE = /^(?:jpe?g|png|gif|webp)$/;
/** From this EXIF orientation on, a photo is stored on its side. */
const FIRST_TURNED_ORIENTATION = 5;

/** The name that a file gets in the media folder, or why it is not copied there. */
export type Inspection = Pick<MediaFile, "name" | "size"> | Objection;

export async function inspectImage(file: string, allowsScripts: boolean): Promise<Inspection> {
  const found = await readMediaFile(file, allowsScripts);
  if ("objection" in found) return found;
  const copy = await publicBytes(found.bytes, found.extension);
  if ("objection" in copy) return copy;
  const size = SCALABLE.test(found.extension) ? await sizeOf(copy) : undefined;
  return { name: mediaName(copy, found.extension), size };
}

async function sizeOf(bytes: Uint8Array): Promise<ImageSize | undefined> {
  const { imageMeta } = await import("image-meta");
  const [, meta] = attempt(() => imageMeta(bytes));
  if (!meta?.width || !meta.height) return undefined;
  const { width, height, orientation = 1 } = meta;
  return orientation >= FIRST_TURNED_ORIENTATION ? { width: height, height: width } : { width, height };
}

/** Far quicker than `inspectImage`, and gives a name that changes whenever that one's could. */
export async function stampImage(file: string): Promise<Inspection> {
  const stats = statSync(file, { throwIfNoEntry: false });
  return { name: `${stats?.size}-${stats?.mtimeMs}` };
}
