import { unescape as percentDecode } from "node:querystring";
import { digest } from "../text/digest.ts";
import { quoted } from "../text/words.ts";
import { parseDate } from "./dates.ts";
import type { DraftDate, KeyPath } from "./draft.ts";
import type { Header } from "./header/header.ts";
import { slugify } from "./slug.ts";

/** Zola allows a time after the day. */
const DATED_NAME = /^(\d{4}-\d\d?-\d\d?(?:T\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d))?)(?:[-_ ]+|$)/;
/** Docusaurus lets the date start in the folders: `2024/01-31-name.md`. */
const SPLIT_DATE = /(?<=^|\/)(\d{4})\/(0[1-9]|1[0-2])-(?=(?:[0-2]\d|3[01])-[^/]+(?:\/index\.\w+)?$)/;
const DATED_FOLDERS = /(?:^|\/)(\d{4}\/\d\d?\/\d\d?)\//;
const URL_SAFE = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]*$/u;
/** `:title`, `{{ page.slug }}` and `https:` are a generator's business. */
const NOT_A_PLAIN_PATH = /[:{]/;

/** The file's name without its extension; for a bundle, the folder's. */
export function nameOf(path: string): string {
  const [file = "", folder] = path.split("/").reverse();
  const stem = file.slice(0, file.lastIndexOf("."));
  const bundle = /^_?index(\.[a-z]{2}(?:-\w+)?)?$/i.exec(stem);
  return bundle && folder !== undefined ? folder + (bundle[1] ?? "") : stem;
}

function datedNameOf(path: string): string {
  return nameOf(path.replace(SPLIT_DATE, "$1-$2-"));
}

/** The address that the header gives the post, as Zola's `path` and Jekyll's `permalink` do. */
function ownAddress(header: Header): { address: string; path: KeyPath } | undefined {
  return header
    .fields(["path", "permalink", "url"])
    .map(({ value, path }) => ({ address: typeof value === "string" ? value : "", path }))
    .find(({ address }) => address !== "" && !NOT_A_PLAIN_PATH.test(address));
}

export function slugOf(path: string, header: Header): { slug: string; hasOwnSlug: boolean } {
  for (const field of header.fields(["slug"])) {
    const typed = header.textOf(field);
    if (typed === "") continue;
    const plain = typed.normalize("NFC").toLowerCase();
    const slug = URL_SAFE.test(plain) ? plain : slugOfAddress(typed);
    if (slug && !typed.includes("{{")) {
      header.use("slug", field.path);
      return { slug, hasOwnSlug: true };
    }
    header.report(
      "error",
      "badSlug",
      field,
      `The slug ${quoted(typed)} is not usable. Write words joined by hyphens.`,
    );
  }
  const own = ownAddress(header);
  const addressed = own && slugOfAddress(own.address);
  if (addressed) {
    header.use("slug", own.path);
    return { slug: addressed, hasOwnSlug: true };
  }
  const name = datedNameOf(path);
  const slug = slugify(name.replace(DATED_NAME, "") || name) || `post-${digest(name.normalize("NFC"), 8)}`;
  return { slug, hasOwnSlug: false };
}

/** The last part, after the date if there is one: blogs with dated addresses reuse the same last part. */
function slugOfAddress(address: string): string {
  const parts = percentDecode(address)
    .replace(/(?:\/index)?\.html?$/, "")
    .split("/");
  const last = parts.findLast((part) => part !== "") ?? "";
  return slugify(`${DATED_FOLDERS.exec(address)?.[1] ?? ""} ${last}`);
}

/** The date that starts the file's name, as typed. */
export function dateInName(path: string): string | undefined {
  return DATED_NAME.exec(datedNameOf(path))?.[1];
}

/** The date in the file's name, in the header's address, or in the folders above the file. */
export function dateInAddress(path: string, header: Header): DraftDate | undefined {
  const text =
    dateInName(path) ??
    (DATED_FOLDERS.exec(ownAddress(header)?.address ?? "") ?? DATED_FOLDERS.exec(path))?.[1];
  const date = text === undefined ? undefined : parseDate(text);
  if (typeof date !== "string") return date;
  header.problems.push({
    severity: "error",
    kind: "badDate",
    message: `The date in the path, "${text}", ${date}.`,
    line: 1,
  });
  return undefined;
}
