import * as z from "zod";
import type { Audience, EntryType, Tag } from "../../blog/post.ts";
import { isFuture, type PostFields, type StoredPost } from "../../blog/post.ts";
import { bySlug } from "../../blog/vocabulary.ts";
import type { Remark } from "../../remarks/remark.ts";
import { captionOf } from "../site/captions.ts";
import { type LexicalNode, nodesOf, toHtml } from "./lexical.ts";
import { markIn } from "./marks.ts";
import { nodesBeyondHtml } from "./mobiledoc.ts";

const text = z.string().nullish();
export const tagSchema = z.object({ id: z.string(), slug: z.string(), name: z.string() });

export const postSchema = z.looseObject({
  id: z.string(),
  uuid: z.string(),
  slug: z.string(),
  url: z.string(),
  title: z.string(),
  status: z.string(),
  visibility: z.string(),
  tiers: z.array(tagSchema).catch([]),
  lexical: text,
  mobiledoc: text,
  html: text,
  custom_excerpt: text,
  feature_image: text,
  feature_image_alt: text,
  feature_image_caption: text,
  featured: z.boolean().nullish(),
  meta_title: text,
  meta_description: text,
  og_image: text,
  canonical_url: text,
  codeinjection_foot: text,
  published_at: text,
  updated_at: z.string(),
  tags: z.array(tagSchema),
  authors: z.array(z.object({ slug: z.string() })),
  email_only: z.boolean().nullish(),
  newsletter: z.object({ name: z.string() }).nullish(),
  email: z.object({ status: z.string() }).nullish(),
});
export type GhostPost = z.infer<typeof postSchema>;

export const WHOLE = { formats: "lexical,mobiledoc,html", include: "tags,authors,tiers,newsletter,email" };

/** Themes and routes are steered by these, so they are a field apart from the tags that readers see. */
export function isInternal({ name }: { readonly name: string }): boolean {
  return name.startsWith("#");
}

/** As the field `internal_tags` holds them. */
export function internalNames(tags: readonly { readonly name: string }[]): string {
  return tags
    .filter(isInternal)
    .map(({ name }) => name)
    .sort()
    .join(", ");
}

/** Undefined for an old post, whose HTML says all. */
export function nodesOfPost({ lexical, mobiledoc }: GhostPost): readonly LexicalNode[] | undefined {
  if (lexical) return nodesOf(lexical);
  return mobiledoc ? nodesBeyondHtml(mobiledoc) : undefined;
}

export function decodePost(type: EntryType, post: GhostPost): StoredPost {
  const visibility =
    post.status === "published" ? "live" : post.status === "scheduled" ? "scheduled" : "draft";
  const tags = post.tags.filter((tag) => !isInternal(tag)).map(({ slug, name }) => ({ slug, name }));
  const nodes = nodesOfPost(post);
  return {
    id: post.id,
    ...(type === "page" && { type }),
    slug: post.slug,
    title: post.title,
    markdown: undefined,
    html: nodes ? toHtml(nodes) : (post.html ?? ""),
    excerpt: post.custom_excerpt || undefined,
    cover: post.feature_image || undefined,
    status: visibility === "draft" ? "draft" : "published",
    audience: audienceOf(post.visibility, post.tiers),
    date: post.published_at ? new Date(post.published_at).toISOString() : undefined,
    tags,
    categories: [],
    extra: {
      author: post.authors.map(({ slug }) => slug).join(", "),
      canonical: post.canonical_url ?? "",
      internal_tags: internalNames(post.tags),
      tag_order: orderOf(tags),
      featuring: String(post.featured === true),
      cover_alt_text: (post.feature_image && post.feature_image_alt) || "",
      cover_caption_text: captionOf((post.feature_image && post.feature_image_caption) || ""),
      search_title: post.meta_title ?? "",
      search_description: post.meta_description ?? "",
      share_image: post.og_image ?? "",
    },
    visibility,
    // Until it is live, Ghost gives the preview's address, at which anybody could read it.
    url: visibility === "live" ? post.url : undefined,
    creationStamp: post.uuid,
    mark: markIn(post.codeinjection_foot),
  };
}

/** Ghost lists tiers for every post, and they count only under `tiers`. What it may add later is taken for a limit. */
export function audienceOf(visibility: string, tiers: readonly Tag[]): Audience {
  if (visibility === "public" || visibility === "members" || visibility === "paid")
    return { kind: visibility, tiers: [] };
  return { kind: "tiers", tiers: tiers.map(({ slug, name }) => ({ slug, name })) };
}

/** A post's first tag is the one that a theme shows, so their order counts. Empty for the order of their slugs. */
export function orderOf(tags: readonly Tag[]): string {
  const isSorted = tags.toSorted(bySlug).every((tag, index) => tag === tags[index]);
  return isSorted ? "" : tags.map(({ slug }) => slug).join(", ");
}

/** Told `published` with a future date, Ghost would show the post at once. */
export function statusOf({ status, date }: PostFields): "draft" | "scheduled" | "published" {
  return status === "draft" ? "draft" : isFuture(date) ? "scheduled" : "published";
}

/** The newsletter that Ghost sends this post to when it goes live. */
export function awaitedNewsletter({ status, newsletter, email }: GhostPost): string | undefined {
  return status !== "published" && (!email || email.status === "failed") ? newsletter?.name : undefined;
}

/** Why giving the post this status would send mail. A schedule that was made in Ghost, mail included, may stay. */
export function whyItMails(post: GhostPost, status: string): Remark | undefined {
  if (status === "draft" || status === post.status) return undefined;
  if (post.email_only) return { code: "emailOnly" };
  const newsletter = awaitedNewsletter(post);
  return newsletter ? { code: "wouldMail", newsletter } : undefined;
}
