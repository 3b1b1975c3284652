// A post's fields as a file. Of an existing file, only what the fields change is touched.
import { posix } from "node:path";
import { wallClock, zonedClock } from "@draftwire/shared/drafts/dates";
import { slugify } from "@draftwire/shared/drafts/slug";
import { fitBytes } from "@draftwire/shared/text/paging";
import { isEqual, sortBy } from "es-toolkit";
import { ownFieldName } from "../../../blog/fields.ts";
import { type PostFields, TAXONOMIES } from "../../../blog/post.ts";
import type { KeyRule } from "../generators/generator.ts";
import { filled, locate } from "../site/addresses.ts";
import { type PostText, postTextOf } from "../site/post-text.ts";
import type { Site } from "../site/site.ts";
import { decodePost } from "./decode.ts";
import { HeaderWriter } from "./header-writer.ts";
import { spellCover } from "./media-names.ts";

/** A slug also names a folder of the built site, and file systems take 255 bytes. */
const MAX_SLUG_BYTES = 180;

/** Letters, digits and hyphens, which every generator leaves as they are. */
export function spellSlug(slug: string): string {
  return slugify(fitBytes(slugify(slug), MAX_SLUG_BYTES)) || "post";
}

function dayOf({ date }: Pick<PostFields, "date">, zone: string): string {
  return wallClock(date === undefined ? new Date() : new Date(date), zone).slice(0, 10);
}

/** Where a new post's file goes. A post whose slug has changed keeps its file, so that name may be taken. */
export function newPath(
  fields: Pick<PostFields, "slug" | "date">,
  site: Site,
  isTaken: (path: string) => boolean,
): string {
  for (let number = 1; ; number++) {
    const slug = number === 1 ? `${fields.slug}` : `${fields.slug}-${number}`;
    const path = posix.join(
      site.folder,
      filled(site.filePattern, { slug, day: dayOf(fields, site.zone) }) ?? "",
    );
    if (!isTaken(path)) return path;
  }
}

export function encodePost(
  fields: PostFields,
  site: Site,
  path: string,
  existing: PostText | undefined,
): PostText {
  const { keys, setup } = site;
  const before = existing && decodePost(existing, site);
  const header = new HeaderWriter(existing, site.format);
  const differs = (name: "title" | "date" | "excerpt" | "cover" | "slug" | "markdown"): boolean =>
    !before || before[name] !== fields[name];

  if (differs("title")) header.set("title", fields.title);
  if (differs("date") && fields.date)
    setDate(header, keys.date, spellDate(fields.date, site), keys.isDateQuoted);
  if (differs("excerpt")) header.set(keys.excerpt, fields.excerpt);
  if (differs("cover")) header.set(keys.cover, fields.cover && spellCover(site, path, fields.cover));
  for (const taxonomy of TAXONOMIES) {
    const slugsOf = (post: PostFields): string[] => sortBy(post[taxonomy], ["slug"]).map(({ slug }) => slug);
    if (!before || !isEqual(slugsOf(before), slugsOf(fields)))
      header.set(keys[taxonomy], termsValue(fields, taxonomy, site));
  }
  if (!existing) for (const [key, value] of Object.entries(keys.constants)) header.set(key, value);
  for (const rule of keys.own) {
    const [text, was] = [fields, before].map((post) => post?.extra[ownFieldName(rule.key)]);
    if (text !== undefined && text !== was) setOwn(header, rule, text);
  }
  if (before?.status === "draft" && fields.status === "published")
    header.set(setup.hidingMark?.[0], !setup.hidingMark?.[1]);

  const body =
    existing && !differs("markdown") ? existing.text.slice(existing.bodyStart) : `\n${fields.markdown ?? ""}`;
  const file = (): PostText => postTextOf(path, header.text + body);
  if (!before || locate(file(), site).slug !== fields.slug) setSlug(header, fields, site, file);
  return file();
}

/** By the weakest means that the generator heeds: the file's name, then `slug`, then the whole address. */
function setSlug(header: HeaderWriter, fields: PostFields, site: Site, file: () => PostText): void {
  const { generator, address, newAddress, keys } = site;
  const slug = fields.slug ?? "";
  const isRight = (): boolean => locate(file(), site).slug === slug;
  // A slug that comes from the title would move when that is edited.
  const needsKey = !isRight() || address.slugFrom.includes("title");
  if (keys.namesSlug || (needsKey && address.slugFrom.includes("key"))) header.set("slug", slug);
  if (isRight() && newAddress === address.pattern) return;
  const categories = fields.categories.map(({ name }) => name);
  const own = newAddress && filled(newAddress, { slug, day: dayOf(fields, site.zone), categories });
  if (own) header.set(generator.addressKey, own);
}

/** With its offset, unless it is the start of a day both for the writer and for the site. */
function spellDate(date: string, { zone, setup }: Site): string {
  const instant = new Date(date);
  const wall = wallClock(instant, zone).replace(" ", "T");
  const isSitesClock = wall === wallClock(instant, setup.zone ?? "UTC").replace(" ", "T");
  if (isSitesClock && wall.endsWith("T00:00:00")) return wall.slice(0, 10);
  return zonedClock(instant, zone);
}

function setDate(header: HeaderWriter, key: string | undefined, date: string, isQuoted: boolean): void {
  if (isQuoted) header.set(key, date);
  else header.setDate(key, date);
}

function termsValue(
  fields: PostFields,
  taxonomy: "tags" | "categories",
  site: Site,
): string | string[] | undefined {
  const names = [
    ...(taxonomy === "tags" ? site.keys.listTags : []),
    ...fields[taxonomy].map(({ name }) => name),
  ];
  if (holdsOneTerm(site, taxonomy)) return names[0];
  const isRequired = site.schema?.some(({ key, isRequired }) => key === site.keys[taxonomy] && isRequired);
  return names.length > 0 || isRequired ? names : undefined;
}

/** `category: Travel`, as against `categories: [Travel]`. */
export function holdsOneTerm({ keys, schema }: Site, taxonomy: "tags" | "categories"): boolean {
  const rule = schema?.find(({ key }) => key === keys[taxonomy]);
  return rule?.type !== "list" && /^(?:category|tag)$/i.test(keys[taxonomy] ?? "");
}

function setOwn(header: HeaderWriter, { key, type }: KeyRule, text: string): void {
  if (text === "") header.set(key, undefined);
  else if (type === "date") header.setDate(key, text);
  else if (type === "flag") header.set(key, text === "true");
  else if (type === "number") header.set(key, Number(text));
  else header.set(key, type === "list" ? text.split(", ") : text);
}
