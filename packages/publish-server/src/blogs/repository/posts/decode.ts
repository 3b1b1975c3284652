import { instantIn } from "@draftwire/shared/drafts/dates";
import { tagSlug } from "@draftwire/shared/drafts/slug";
import { difference, uniqBy } from "es-toolkit";
import { ownFieldName } from "../../../blog/fields.ts";
import { PUBLIC, type StoredPost, type Tag, visibilityOf } from "../../../blog/post.ts";
import { locate, termsIn, urlAt } from "../site/addresses.ts";
import { dateOf, type PostText, textIn, undatedNameOf, valueIn } from "../site/post-text.ts";
import type { Site } from "../site/site.ts";
import { markIn } from "./marks.ts";
import { readCover } from "./media-names.ts";

/** A body as a file holds it: the blank lines around it say nothing. */
export function tidyBody(body: string): string {
  const text = body.replace(/^\s*\n/, "").trimEnd();
  return text === "" ? "" : `${text}\n`;
}

/** The value of one of the site's own keys, as a field holds it. */
export function fieldText(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(fieldText).join(", ");
  return typeof value === "object" ? "" : String(value ?? "").trim();
}

/** `isRemoved` where hiding has taken the file out of the site. Its path is its id. */
export function decodePost(post: PostText, site: Site, isRemoved: boolean = false): StoredPost {
  const { keys, setup, generator } = site;
  const { slug, path } = locate(post, site);
  const [markKey, hidingValue] = setup.hidingMark ?? [];
  const isMarked = markKey !== undefined && textIn(post, markKey) === String(hidingValue);
  const status = isRemoved || isMarked ? "draft" : "published";
  const typedDate = dateOf(post, keys.date);
  const date = typedDate && instantIn(typedDate, setup.zone ?? "UTC").toISOString();
  const cover = textIn(post, keys.cover);
  return {
    id: post.path,
    creationStamp: post.path,
    mark: markIn(post),
    url: urlAt(site, path),
    slug,
    title: textIn(post, "title") ?? undatedNameOf(post.path),
    markdown: tidyBody(post.text.slice(post.bodyStart)),
    html: undefined,
    excerpt: textIn(post, keys.excerpt),
    cover: cover && readCover(site, post.path, cover),
    status,
    visibility: visibilityOf({ status, date }, generator.hidesFuture),
    date,
    audience: PUBLIC,
    tags: termsOf(difference(termsIn(post, keys.tags, site), keys.listTags)),
    categories: termsOf(termsIn(post, keys.categories, site)),
    extra: Object.fromEntries(keys.own.map(({ key }) => [ownFieldName(key), fieldText(valueIn(post, key))])),
  };
}

function termsOf(names: readonly string[]): Tag[] {
  return uniqBy(
    names.map((name) => ({ name, slug: tagSlug(name) })),
    ({ slug }) => slug,
  );
}
