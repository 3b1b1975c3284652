import { cleanBmp, cleanIco } from "./bitmap.ts";
import { Uncleanable } from "./bytes.ts";
import { cleanFlac } from "./flac.ts";
import { cleanGif } from "./gif.ts";
import { cleanIsoMedia } from "./iso-media.ts";
import { cleanJpeg } from "./jpeg.ts";
import { cleanMp3 } from "./mp3.ts";
import { cleanOgg } from "./ogg.ts";
import { cleanPng } from "./png.ts";
import { cleanWav } from "./wav.ts";
import { cleanWebm } from "./webm.ts";
import { cleanWebp } from "./webp.ts";

type Cleaner = (bytes: Buffer) => Buffer;

/** By the extension of what the bytes are. Each keeps only what it knows to be needed, and never recompresses. */
const CLEANERS: ReadonlyMap<string, Cleaner> = new Map([
  ["jpg", cleanJpeg],
  ["png", cleanPng],
  ["apng", cleanPng],
  ["gif", cleanGif],
  ["webp", cleanWebp],
  ["webm", cleanWebm],
  ["svg", cleanSvg],
  ["pdf", cleanPdf],
  ...["avif", "mp4", "m4v", "m4a", "mov"].map((type): [string, Cleaner] => [type, cleanIsoMedia]),
  ["bmp", cleanBmp],
  ["ico", cleanIco],
  ["mp3", cleanMp3],
  ["wav", cleanWav],
  ["flac", cleanFlac],
  ...["ogg", "oga", "opus"].map((type): [string, Cleaner] => [type, cleanOgg]),
]);

/** Between quotes, drawing programs break the data into lines, some with character references. */
const EMBEDDED_FILE = /(["']data:\w+\/[\w.+-]+;base64,)([^"'()<>]+)|(data:\w+\/[\w.+-]+;base64,)([\w+/=]+)/g;
const CDATA_OR_COMMENT = /<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)/gs;
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^\xff\xd8\xff/, "jpg"],
  [/^\x89PNG/, "png"],
  [/^GIF8/, "gif"],
  [/^RIFF.{4}WEBP/s, "webp"],
  [/^.{4}ftyp/s, "avif"],
  [/^BM/, "bmp"],
  [/^\0\0[^\0]\0/, "ico"],
  [/^.E\xdf\xa3/s, "webm"],
  [/^%PDF/, "pdf"],
  [/^ID3|^\xff[\xe0-\xff]/, "mp3"],
  [/^RIFF.{4}WAVE/s, "wav"],
  [/^fLaC/, "flac"],
  [/^OggS/, "ogg"],
];

/**
 * The file as readers may have it: with no location, camera serial or thumbnail, and with the same pixels and sound.
 * Posts link to a hash of the result, so a file with nothing to remove must come back as it is.
 */
export function withoutMetadata(bytes: Buffer, extension: string): Buffer | { readonly objection: string } {
  try {
    const clean = CLEANERS.get(extension);
    if (!clean) throw new Uncleanable(`is ${extension}`);
    return clean(bytes);
  } catch (error) {
    // Buffer throws a RangeError for a read past its end.
    if (!(error instanceof Uncleanable || error instanceof RangeError)) throw error;
    const cause = error instanceof Uncleanable ? error.message : "is damaged or cut short";
    return { objection: `${cause}, so its location and camera details cannot be removed; export it again` };
  }
}

function cleanSvg(bytes: Buffer): Buffer {
  return Buffer.from(withCleanEmbeds(withoutXmlComments(bytes.toString("latin1"))), "latin1");
}

/** In a CDATA section the same marks are text. A comment without an end stays, as the file is broken anyway. */
function withoutXmlComments(xml: string): string {
  return xml.replace(CDATA_OR_COMMENT, (part) =>
    part.startsWith("<!--") && part.endsWith("-->") ? "" : part,
  );
}

/** Cleans the files in `data:` addresses. One that is not whole stays, as it may be a shortened example. */
export function withCleanEmbeds(text: string): string {
  return text.replace(EMBEDDED_FILE, (typed, ...groups: (string | undefined)[]) => {
    const [lead, data = ""] = groups.slice(groups[0] ? 0 : 2);
    const file = Buffer.from(data.replace(/&#\w+;|%0[AD]/gi, ""), "base64");
    const extension = SIGNATURES.find(([start]) => start.test(file.toString("latin1", 0, 12)))?.[1];
    const clean = extension && withoutMetadata(file, extension);
    return Buffer.isBuffer(clean) && !clean.equals(file) ? lead + clean.toString("base64") : typed;
  });
}

/** A PDF holds a photo as the camera's own file. Each keeps its length, since the PDF's index counts bytes. */
function cleanPdf(bytes: Buffer): Buffer {
  const result = Buffer.from(bytes);
  const mark = Buffer.from("\n\xff\xd8\xff", "latin1");
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) {
    if (!/stream\r?$/.test(bytes.toString("latin1", Math.max(0, at - 7), at))) continue;
    const end = bytes.indexOf("endstream", at);
    if (end < 0) throw new RangeError();
    const lineBreak = /\r?\n?$/.exec(bytes.toString("latin1", end - 2, end))?.[0] ?? "";
    const photo = bytes.subarray(at + 1, end - lineBreak.length);
    cleanJpeg(photo).copy(result.fill(0, at + 1, at + 1 + photo.length), at + 1);
    at = end;
  }
  return result;
}
