import { decodedIfValid } from "@draftwire/shared/text/urls";
import { decodeHTMLStrict } from "entities/decode";
import * as z from "zod";
import type { Audience, StoredPost, Tag } from "../../blog/post.ts";
import { PUBLIC } from "../../blog/post.ts";
import { bySlug } from "../../blog/vocabulary.ts";
import type { Author } from "../site/site.ts";
import { withoutAnnotations } from "./annotations.ts";

/** Of a slug once it is percent-encoded, with room for a number. */
const LONGEST_SLUG = 195;

const raw = z.object({ raw: z.string() });
/** An embedded list that the key may not read is an error in its place. */
const embedded = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> => z.array(item).catch([]);
export const termSchema = z.object({
  id: z.number(),
  slug: z.string(),
  name: z.string(),
  taxonomy: z.string(),
});

export const postSchema = z.object({
  id: z.number(),
  guid: raw,
  slug: z.string(),
  link: z.string(),
  status: z.string(),
  password: z.string(),
  title: raw,
  content: raw.optional(),
  excerpt: raw.optional(),
  date_gmt: z.string().nullable(),
  date: z.string().nullable(),
  modified: z.string().nullable(),
  author: z.number().optional(),
  meta: z.record(z.string(), z.unknown()).catch({}),
  _embedded: z
    .object({
      "wp:term": embedded(embedded(termSchema)),
      "wp:featuredmedia": embedded(z.object({ source_url: z.string() })),
    })
    .optional(),
});
export type WordPressPost = z.infer<typeof postSchema>;

/** Terms and the cover come with each post, and nothing is rendered. */
export const SUMMARY = {
  context: "edit",
  _embed: "wp:term,wp:featuredmedia",
  _fields: "id,guid.raw,slug,link,status,password,title.raw,date_gmt,date,modified,_links,_embedded",
};
export const WHOLE: typeof SUMMARY = {
  ...SUMMARY,
  _fields: `${SUMMARY._fields},content.raw,excerpt.raw,author,meta`,
};

export function decodePost(post: WordPressPost, authors: readonly Author[]): StoredPost {
  const { status, date_gmt, _embedded } = post;
  const visibility = status === "publish" ? "live" : status === "future" ? "scheduled" : "draft";
  // A draft that was given no date shows the time of its last save.
  const isUndated = (status === "draft" || status === "pending") && post.date === post.modified;
  const terms = (name: string): Tag[] =>
    (_embedded?.["wp:term"].flat() ?? [])
      .filter(({ taxonomy }) => taxonomy === name)
      .map(decodeTerm)
      .sort(bySlug);
  return {
    id: String(post.id),
    slug: decodedIfValid(post.slug) || undefined,
    title: decodeHTMLStrict(post.title.raw),
    markdown: undefined,
    html: withoutAnnotations(post.content?.raw ?? ""),
    excerpt: decodeHTMLStrict(post.excerpt?.raw ?? "") || undefined,
    cover: _embedded?.["wp:featuredmedia"][0]?.source_url,
    status: visibility === "draft" ? "draft" : "published",
    audience: audienceOf(post),
    date: date_gmt && !isUndated ? `${date_gmt}.000Z` : undefined,
    tags: terms("post_tag"),
    categories: terms("category"),
    extra: {
      author: authors.find(({ id }) => id === String(post.author))?.slug ?? `user ${post.author}`,
      password: post.password,
    },
    visibility,
    url: post.link,
    // Without its host, which is replaced when a site moves.
    creationStamp: post.guid.raw.replace(/^\w+:\/\/[^/]*/, ""),
  };
}

/** PHP takes "0" for empty, so WordPress stores that password and never asks for it. */
export function protects(password: string): boolean {
  return password !== "" && password !== "0";
}

function audienceOf({ status, password }: WordPressPost): Audience {
  if (status === "private") return { kind: "private", tiers: [] };
  return protects(password) ? { kind: "password", tiers: [] } : PUBLIC;
}

export function decodeTerm({ slug, name }: Tag): Tag {
  return { slug: decodedIfValid(slug), name: decodeHTMLStrict(name) };
}

export function shortened(slug: string): string {
  let length = 0;
  return [...slug]
    .filter((letter) => {
      length += encodeURIComponent(letter).length;
      return length <= LONGEST_SLUG;
    })
    .join("")
    .replace(/-$/, "");
}
