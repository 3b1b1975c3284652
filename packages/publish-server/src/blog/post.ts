import type { AudienceKind } from "@draftwire/shared/drafts/draft";
import type { Mark } from "./mark.ts";
import { pathUnder } from "./paths.ts";

export type PostStatus = "published" | "draft";

/** A page is a post that stands outside the blog's lists and feeds. Where the code says "post", it means either. */
export const ENTRY_TYPES = ["post", "page"] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];

export const TAXONOMIES = ["tags", "categories"] as const;
export type Taxonomy = (typeof TAXONOMIES)[number];

export interface Tag {
  readonly slug: string;
  /** Of a subcategory, its path: `Travel/Notes`. */
  readonly name: string;
  /** In a plan: the blog lacks it, and the write makes it. */
  readonly isNew?: boolean;
}

/** Names one of a blog's terms. */
export interface TermSlug {
  readonly taxonomy: Taxonomy;
  readonly slug: string;
}

/** Who may read a post once it is shown. A `private` one is shown to no visitor, so its status is `draft`. */
export interface Audience {
  readonly kind: AudienceKind;
  /** Empty unless the kind is `tiers`. */
  readonly tiers: readonly Tag[];
}

export const PUBLIC: Audience = { kind: "public", tiers: [] };

/** A post's mapped values, decoded. What the blog has no place for is undefined or empty. */
export interface PostFields {
  /** Absent for a post. It never changes, so it is in no fingerprint. */
  readonly type?: EntryType | undefined;
  readonly slug: string | undefined;
  readonly title: string;
  readonly markdown: string | undefined;
  readonly html: string | undefined;
  readonly excerpt: string | undefined;
  readonly cover: string | undefined;
  /** A scheduled post is `published` with a future date. Every hidden state is `draft`. */
  readonly status: PostStatus;
  /** ISO 8601 in UTC, at the precision that the column keeps. */
  readonly date: string | undefined;
  readonly audience: Audience;
  /** In the blog's order, where it keeps one. */
  readonly tags: readonly Tag[];
  readonly categories: readonly Tag[];
  /** Every other field that the blog declares, by name. Empty where the post has no value. */
  readonly extra: Readonly<Record<string, string>>;
}

/** What a visitor sees now. */
export type Visibility = "live" | "scheduled" | "draft";

export function isFuture(date: string | Date | undefined): boolean {
  return date !== undefined && new Date(date).getTime() > Date.now();
}

export function visibilityOf(
  { status, date }: Pick<PostFields, "status" | "date">,
  holdsFutureDates: boolean | undefined,
): Visibility {
  if (status === "draft") return "draft";
  return holdsFutureDates && isFuture(date) ? "scheduled" : "live";
}

export function typeOf({ type = "post" }: Pick<PostFields, "type">): EntryType {
  return type;
}

/** Its slug, after those of the pages that it stands under. */
export function pathOfPost({ slug = "", extra }: Pick<PostFields, "slug" | "extra">): string {
  return pathUnder(extra.parent_page, slug);
}

export type StatusWord = PostStatus | "scheduled" | "private";

/** A visibility as the tools name it. A private post is hidden as a draft is, but may be finished. */
export function statusWord({
  visibility,
  audience,
}: Pick<PostSummary, "visibility" | "audience">): StatusWord {
  if (audience.kind === "private") return "private";
  return visibility === "live" ? "published" : visibility;
}

export interface PostSummary
  extends Pick<PostFields, "type" | "slug" | "title" | "date" | "tags" | "audience"> {
  /** Exact, however large. */
  readonly id: string;
  readonly visibility: Visibility;
  readonly url: string | undefined;
}

export interface StoredPost extends PostFields, PostSummary {
  /** A value set once, such as the creation time, that tells this post from a later one with a reused id. */
  readonly creationStamp: string | undefined;
  /** The body as ledger format 2 recorded it, where the blog keeps a part of it elsewhere. */
  readonly formerHtml?: string | undefined;
  /** The words of a title that has markup. */
  readonly titleAsShown?: string;
  readonly mark?: Mark | undefined;
  /** True for a page that the site shows at its own address, or lists its posts on. */
  readonly isFrontPage?: boolean;
}

/** A post as some release recorded it, which knew nothing of the fields that came later. */
export type RecordedFields = Omit<PostFields, "audience"> & { readonly audience?: Audience | undefined };

/** What the record does not say is as the post has it now. */
export function completed(recorded: RecordedFields, post: PostFields): PostFields {
  const { audience = post.audience, status } = recorded;
  return {
    ...recorded,
    type: post.type,
    audience,
    status: audience.kind === "private" ? "draft" : status,
    extra: { ...post.extra, ...recorded.extra },
  };
}

/** What stands at a post's address. */
export interface PostAddress {
  readonly slug: string;
  readonly title: string;
  /** Absent where either is meant. */
  readonly type?: EntryType | undefined;
  /** The path of the page above it, which is empty at the top. Absent where any is meant. */
  readonly parent?: string | undefined;
}

/** Undefined on a blog without slugs. */
export function addressOf(post: PostFields): PostAddress | undefined {
  const { slug, title, extra } = post;
  return slug === undefined
    ? undefined
    : { slug, title, type: typeOf(post), parent: extra.parent_page ?? "" };
}

/** Whether the post would leave its own address for this one. */
export function movesTo(
  post: PostFields,
  { slug, parent = "" }: Pick<PostAddress, "slug" | "parent">,
): boolean {
  return (post.slug ?? slug) !== slug || (post.extra.parent_page ?? "") !== parent;
}

export function publicUrlOf(post: StoredPost | undefined): string | undefined {
  return post?.visibility === "live" ? post.url : undefined;
}

export function byId(posts: readonly StoredPost[]): Map<string, StoredPost> {
  return new Map(posts.map((post) => [post.id, post]));
}
