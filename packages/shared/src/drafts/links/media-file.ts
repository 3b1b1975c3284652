import { open } from "node:fs/promises";
import { codeOf } from "../../errors.ts";
import { IMAGE, IMAGE_TYPES, MEDIA_TYPES } from "../file-kinds.ts";
import { isActiveSvg } from "../markdown/html/svg.ts";

const MAX_MB = 100;
export const MAX_MEDIA_BYTES: number = MAX_MB * 2 ** 20;

export interface Objection {
  /** Follows the file's name in a sentence. */
  readonly objection: string;
}

/** Judges a file by its bytes, whatever it is called. An SVG is read whole, whatever `maxBytes` says. */
export async function readMediaFile(
  file: string,
  allowsScripts: boolean,
  maxBytes: number = Number.POSITIVE_INFINITY,
): Promise<{ readonly bytes: Buffer; readonly extension: string } | Objection> {
  const isSvg = /\.svg$/i.test(file);
  let bytes: Buffer;
  try {
    const handle = await open(file);
    try {
      const { size } = await handle.stat();
      if (size > MAX_MEDIA_BYTES) return { objection: `is over ${MAX_MB} MB` };
      bytes =
        isSvg || size <= maxBytes
          ? await handle.readFile()
          : (await handle.read({ buffer: Buffer.alloc(maxBytes) })).buffer;
    } finally {
      await handle.close();
    }
  } catch (error) {
    return { objection: `cannot be read (${codeOf(error)})` };
  }
  if (bytes.toString("latin1", 0, 23) === "version https://git-lfs") {
    return { objection: "is not an image but a Git LFS pointer; run git lfs pull" };
  }
  if (isSvg) {
    const text = bytes.toString();
    if (!/^\s*</.test(text) || !/<(?:\w+:)?svg[\s>]/.test(text))
      return { objection: "is not an SVG image in UTF-8" };
    if (!allowsScripts && isActiveSvg(text))
      return { objection: "can run scripts; export it as plain SVG or PNG" };
    return { bytes, extension: "svg" };
  }
  const { fileTypeFromBuffer } = await import("file-type/core");
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  const isImage = IMAGE.test(file);
  if (type && (isImage ? IMAGE_TYPES : MEDIA_TYPES).has(type.ext)) return { bytes, extension: type.ext };
  // A song's tags can be longer than what was read.
  if (bytes.length === maxBytes) return readMediaFile(file, allowsScripts);
  if (type?.mime.startsWith("image/")) return { objection: `is ${type.ext}, which browsers do not show` };
  return { objection: isImage ? "is not an image" : "is not a video, sound or PDF that browsers show" };
}
