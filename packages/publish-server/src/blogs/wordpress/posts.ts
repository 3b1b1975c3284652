import { slugify } from "@draftwire/shared/drafts/slug";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { decodeHTMLStrict } from "entities/decode";
import { deburr } from "es-toolkit";
import * as z from "zod";
import type { Audience, StoredPost, Tag } from "../../blog/post.ts";
import { PUBLIC } from "../../blog/post.ts";
import { bySlug } from "../../blog/vocabulary.ts";
import { captionOf } from "../site/captions.ts";
import { parse, textOf } from "../site/html.ts";
import type { Author } from "../site/site.ts";
import { withoutAnnotations } from "./annotations.ts";
import { bodyOf, hasOwnNotes, withNotesInside } from "./footnotes.ts";
import { markIn } from "./marks.ts";
import { searchFieldsIn } from "./search-fields.ts";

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

/** Only one that stands under another has the link `up`. */
const postTermSchema = termSchema.extend({
  _links: z.object({ up: z.unknown().optional() }).optional().catch(undefined),
});
const coverSchema = z.object({
  id: z.number(),
  source_url: z.string(),
  alt_text: z.string().catch(""),
  caption: z.object({ rendered: z.string() }).catch({ rendered: "" }),
});

export const postSchema = z.object({
  id: z.number(),
  type: z.string(),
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
  parent: z.number().optional(),
  sticky: z.boolean().optional(),
  comment_status: z.string().optional(),
  meta: z.record(z.string(), z.unknown()).catch({}),
  _embedded: z
    .object({
      "wp:term": embedded(embedded(postTermSchema)),
      "wp:featuredmedia": embedded(coverSchema),
    })
    .optional(),
});
export type WordPressPost = z.infer<typeof postSchema>;

/** Terms and the cover come with each post, and nothing is rendered. */
export const SUMMARY = {
  context: "edit",
  _embed: "wp:term,wp:featuredmedia",
  _fields: "id,type,guid.raw,slug,link,status,password,title.raw,date_gmt,date,modified,_links,_embedded",
};
export const WHOLE: typeof SUMMARY = {
  ...SUMMARY,
  _fields: `${SUMMARY._fields},content.raw,excerpt.raw,author,parent,sticky,comment_status,meta`,
};

/** What a post only points to. A summary does without all but the authors. */
export interface Surroundings {
  readonly authors: readonly Author[];
  /** By id. */
  readonly categoryPaths?: ReadonlyMap<number, string>;
  pathOfPage?(id: number): string;
  /** By a cover's id: its caption as it was typed. */
  readonly captions?: ReadonlyMap<number, string>;
}

export function termsOf({ _embedded }: WordPressPost): z.infer<typeof postTermSchema>[] {
  return _embedded?.["wp:term"].flat() ?? [];
}

export function coverOf({ _embedded }: WordPressPost): z.infer<typeof coverSchema> | undefined {
  return _embedded?.["wp:featuredmedia"][0];
}

export function decodePost(post: WordPressPost, surroundings: Surroundings): StoredPost {
  const { authors, categoryPaths } = surroundings;
  const { status, date_gmt } = post;
  const visibility = status === "publish" ? "live" : status === "future" ? "scheduled" : "draft";
  // A draft that was given no date shows the time of its last save.
  const isUndated = (status === "draft" || status === "pending") && post.date === post.modified;
  const terms = (name: string): Tag[] =>
    termsOf(post)
      .filter(({ taxonomy }) => taxonomy === name)
      .map((term) => {
        const { slug, name: ownName } = decodeTerm(term);
        return { slug, name: categoryPaths?.get(term.id) ?? ownName };
      })
      .sort(bySlug);
  const content = withoutAnnotations(post.content?.raw ?? "");
  const body = bodyOf(content, post.meta);
  return {
    id: String(post.id),
    ...(post.type === "page" && { type: post.type }),
    slug: decodedIfValid(post.slug) || undefined,
    title: decodeHTMLStrict(post.title.raw),
    ...(post.title.raw.includes("</") && { titleAsShown: textOf(parse(post.title.raw)) }),
    markdown: undefined,
    html: withNotesInside(body),
    ...(hasOwnNotes(body) && { formerHtml: content }),
    excerpt: decodeHTMLStrict(post.excerpt?.raw ?? "") || undefined,
    cover: coverOf(post)?.source_url,
    status: visibility === "draft" ? "draft" : "published",
    audience: audienceOf(post),
    date: date_gmt && !isUndated ? `${date_gmt}.000Z` : undefined,
    tags: terms("post_tag"),
    categories: terms("category"),
    extra: {
      author: authors.find(({ id }) => id === String(post.author))?.slug ?? `user ${post.author}`,
      password: post.password,
      ...settingsOf(post, surroundings),
    },
    visibility,
    url: post.link,
    mark: markIn(post.content?.raw ?? ""),
    // Without its host, which is replaced when a site moves.
    creationStamp: post.guid.raw.replace(/^\w+:\/\/[^/]*/, ""),
  };
}

function settingsOf(post: WordPressPost, { pathOfPage, captions }: Surroundings): Record<string, string> {
  const { type, parent, sticky, comment_status, meta } = post;
  const cover = coverOf(post);
  return {
    ...(type === "page"
      ? { parent_page: (parent && pathOfPage?.(parent)) || "" }
      : { featuring: String(sticky === true) }),
    commenting: String(comment_status === "open"),
    cover_alt_text: cover?.alt_text ?? "",
    cover_caption_text: cover ? captionOf(captions?.get(cover.id) ?? cover.caption.rendered) : "",
    ...searchFieldsIn(meta),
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

export function slugOf(text: string): string {
  return shortened(deburr(text.split("_").map(slugify).join("_")));
}

function shortened(slug: string): string {
  let length = 0;
  return [...slug]
    .filter((letter) => {
      length += encodeURIComponent(letter).length;
      return length <= LONGEST_SLUG;
    })
    .join("")
    .replace(/-$/, "");
}
