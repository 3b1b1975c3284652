import { uniqBy } from "es-toolkit";
import { pathOfUrl } from "../../text/urls.ts";
import { quoted } from "../../text/words.ts";
import { parseDate } from "../dates.ts";
import type { DraftDate, KeyPath } from "../draft.ts";
import { IMAGE } from "../file-kinds.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { leadingSigns, tagSlug } from "../slug.ts";
import { lossesOf } from "./beside-words.ts";
import type { Header } from "./header.ts";
import type { HeaderField } from "./values.ts";

import { isTable } from "./values.ts";

/** Hugo's `publishDate` decides when a post goes live, so it comes before `date`. */
const DATE_KEYS = [
  "publishdate",
  "date",
  "pubdate",
  "pubdatetime",
  "publishedat",
  "publisheddate",
  "datepublished",
];
const COVER_KEYS = [
  "cover",
  "coverimage",
  "image",
  "heroimage",
  "featuredimage",
  "featureimage",
  "banner",
  "thumbnail",

  "images",
  "headerimg",
  "headerimage",
  "coverimg",
  "coverphoto",
  "featureimg",
  "featuredimg",
  "bannerimage",
  "bannerimg",
  "indeximg",
  "topimg",
  "hero",
  "header",

  "thumbnailimg",
  "thumbnailimage",
];
const EXCERPT_KEYS = [
  "description",
  "summary",
  "excerpt",
  "subtitle",
  "spoiler",
  "customexcerpt",
  "abstract",
  "teaser",
  "blurb",
  "lead",
];
/** Where themes keep a cover's address, when its key holds a table. */
const ADDRESS_KEYS = ["image", "src", "url", "path", "overlay_image", "teaser"];
const PLACEHOLDER = /^(?:\{\{.*\}\}|<%.*%>)$/;
export const TAG_KEYS: readonly string[] = ["tags", "tag"];
const CATEGORY_KEYS = ["categories", "category"];
export const TERM_SEPARATOR: RegExp = /[,;，、；]|\s(?=#\S)/;
const HASH_WORD = /(?<=^|\s)#\S/;

export function titleOf(header: Header): string | undefined {
  if (header.isBroken)
    return (
      header
        .typed("title")
        ?.rest.trim()
        .replace(/^(["'])(.*)\1,?$/, "$2") || undefined
    );
  for (const field of header.fields(["title"])) {
    header.warnOfComment(field, /(?<=^|\s)#/);
    const title = header.textOf(field);
    if (PLACEHOLDER.test(title)) {
      header.report(
        "warning",
        "placeholder",
        field,
        `The title ${quoted(title)} is a template's placeholder. Fill it in.`,
      );
    }
    if (title) {
      header.use("title", field.path);
      return title;
    }
    if (typeof field.value === "object" && field.value !== null) {
      header.report(
        "error",
        "unquotedTitle",
        field,
        "The title is read as a list or a table. Put it in quotes.",
      );
    }
  }
  return undefined;
}

export function summaryOf(header: Header, dialect: Dialect): string | undefined {
  for (const field of header.fields(EXCERPT_KEYS)) {
    header.warnOfComment(field, HASH_WORD);
    if (typeof field.value === "boolean" || header.textOf(field) === "") continue;
    header.use("excerpt", field.path);
    const losses = lossesOf(field.key, header.textOf(field), dialect);
    if (losses) header.report("warning", "plainExcerpt", field, losses);
    return header.textOf(field);
  }
  return undefined;
}

interface DateField {
  readonly field: HeaderField;
  readonly date: DraftDate;
}

export function dateOf(header: Header, dayInName: () => string | undefined): DraftDate | undefined {
  const found = findDate(header, dayInName);
  if (found) header.use("date", found.field.path);
  return found?.date;
}

function findDate(header: Header, dayInName: () => string | undefined): DateField | undefined {
  for (const field of header.fields(DATE_KEYS)) {
    if (field.value === null || field.value === "") continue;
    const text = header.textOf(field) || (header.typed(field.key)?.rest ?? "");
    const date = parseDate(text, dayInName);
    if (typeof date === "string") {
      header.report("error", "badDate", field, `${field.key} ${quoted(text)} ${date}.`);
      return undefined;
    }
    return (field.key.toLowerCase() === "date" && laterPublishing(date, header)) || { field, date };
  }
  // Elsewhere these keys hold a flag or free text, so only a value that is a date counts.
  return datesIn(header, ["published", "publish", "created"])[0];
}

/** Hugo has two more names for `publishDate`, and shows no page before it. */
function laterPublishing({ instant }: DraftDate, header: Header): DateField | undefined {
  return datesIn(header, ["pubdate", "published"]).find(({ date }) => date.instant > instant);
}

function datesIn(header: Header, identities: readonly string[]): DateField[] {
  return header.fields(identities).flatMap((field) => {
    const date = parseDate(header.textOf(field));
    return typeof date === "string" ? [] : { field, date };
  });
}

/** The tags or the categories, each once. */
export function termsOf(header: Header, taxonomy: "tags" | "categories"): string[] {
  const fields = header.fields(taxonomy === "tags" ? TAG_KEYS : CATEGORY_KEYS);
  for (const { value, path } of fields) for (const used of namePaths(value, path)) header.use(taxonomy, used);
  const names = fields
    .flatMap((field) => namesIn(header, field))
    .map(termIn)
    .filter((name) => name !== "");
  return names.length < 2 ? names : uniqBy(names, (name) => leadingSigns(name) + tagSlug(name));
}

/** Where the names stand. A tag's table may say more, which is not stored. */
function namePaths(value: unknown, path: KeyPath): KeyPath[] {
  if (isTable(value)) return termIn(value) === "" ? [] : [[...path, value.label ? "label" : "name"]];
  if (!Array.isArray(value) || !value.some((item) => typeof item === "object")) return [path];
  return value.flatMap((item, index) => namePaths(item, [...path, String(index)]));
}

/** The name that one item of a list gives. Empty for none. */
export function termIn(item: unknown): string {
  // Docusaurus and Ghost's exports give a tag as a table that holds its name.
  const name = isTable(item) ? (item.label ?? item.name) : item;
  return String(isTable(name) ? "" : (name ?? ""))
    .replace(/^\s*[“‘](.*)[”’]$/, "$1")
    .replace(/^\s*#(?=[^\s#])/, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC");
}

function namesIn(header: Header, field: HeaderField): unknown[] {
  header.warnOfComment(field, HASH_WORD);
  const { key, value } = field;
  if (typeof value === "object" && value !== null) {
    const items: unknown[] = [value].flat(3);
    if (items.some((item) => isTable(item) && termIn(item) === "")) {
      header.report(
        "warning",
        "tableOfTerms",
        field,
        `${key} holds a table, which is left out. Write a list of names, in quotes.`,
      );
    }
    return items;
  }
  const text = value === false ? "" : header.textOf(field);
  const names = text.split(TERM_SEPARATOR);
  // Jekyll splits a plural key's text at spaces, and other generators do not.
  if (names.length === 1 && text.includes(" ") && /s$/i.test(key)) {
    header.report(
      "warning",
      "spacedTerms",
      field,
      `${key} ${quoted(text)} is read as one name. To be clear, write a list: [a, b].`,
    );
  }
  return names;
}

export function coverOf(header: Header): string | undefined {
  for (const field of header.fields(COVER_KEYS)) {
    const { key, value: address, path } = addressIn(field);
    // These two may also hold a line of text.
    if (/^(?:hero|header)$/i.test(key) && !IMAGE.test(pathOfUrl(String(address)))) continue;
    if (typeof address !== "string" || !/[./]/.test(address)) continue;
    header.use("cover", path);
    return address.trim();
  }
  return undefined;
}

/** Of a list, its first item; of a table, the key that holds the address. */
function addressIn(field: HeaderField): HeaderField {
  const { key, value, path } = field;
  if (Array.isArray(value)) return addressIn({ key, value: value[0], path: [...path, "0"] });
  if (!isTable(value)) return field;
  const inner = ADDRESS_KEYS.find((name) => value[name] !== undefined && value[name] !== null);
  return inner === undefined ? field : { key, value: value[inner], path: [...path, inner] };
}
