// What a file is called on a site, where people look for it among others.

import path from "node:path";
import { transliterate } from "transliteration";
import { shortHashOf } from "../../blog/media-store.ts";

const LONGEST_WORDS = 60;
/** Cameras and screenshots put the date and time into a name: `20240131_101112`, `2024-01-31 at 10.11.12 AM`. */
const TIMESTAMP = /(?<!\d)(?:19|20)\d\d([-_.]?)[01]\d\1[0-3]\d(?:(?:\sat)?[\s_.:T-]?\d+)*(?:\s[AP]M)?/g;

export interface UploadName {
  /** Such as `sales-chart-0123456789ab.png`. */
  readonly file: string;
  /** Such as `Sales chart`. */
  readonly title: string;
}

/** `name` is the content-based one, and `ownName` the one on the writer's machine, without its folder. */
export function uploadName(name: string, ownName: string = ""): UploadName {
  const stem = path.parse(ownName).name.normalize().replace(TIMESTAMP, " ");
  const title = stem.match(/[\p{L}\p{N}\p{M}]+/gu)?.join(" ") ?? "File";
  const plainWords = transliterate(title)
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["file"];
  const words = plainWords.join("-").slice(0, LONGEST_WORDS).replace(/-$/, "");
  return { file: `${words}-${shortHashOf(name)}${path.extname(name)}`, title };
}
