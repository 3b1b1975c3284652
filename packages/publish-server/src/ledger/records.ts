import * as z from "zod";
import type { PostFields } from "../blog/post.ts";

const status = z.enum(["published", "draft"]);

/** Which post a draft became, and how both stood when Draftwire last brought them together. */
export const linkSchema = z.object({
  postId: z.string(),
  /** Absolute, so that drafts of two folders never share a post. */
  folder: z.string(),
  /** Empty once another draft has taken the name. */
  path: z.string(),
  draft: z.object({
    version: z.string(),
    title: z.string(),
    slug: z.string(),
    date: z.string().optional(),
    status: z.enum(["draft", "ready"]),
    /** These two recognise the text after a rename. */
    textDigest: z.string(),
    sketch: z.string(),
  }),
  /** From the `tags` argument; they stay until it is given again. */
  addedTags: z.array(z.string()),
  /** The names of the images that the post uses. */
  media: z.array(z.string()),
  /** The fingerprints of what was sent and of what was stored; a trigger can make them differ. */
  sent: z.string(),
  stored: z.string(),
  birthmark: z.string().optional(),
  wasLive: z.boolean(),
});
export type Link = z.infer<typeof linkSchema>;

/** Enough of a link to tell whether it is worth reading. */
export interface LinkOutline extends Pick<Link, "postId" | "folder" | "path"> {
  readonly title: string;
  readonly textDigest: string;
}

const optionalText = z.string().optional();
const tags = z.array(z.object({ slug: z.string(), name: z.string() }));

const fieldsSchema = z
  .object({
    slug: optionalText,
    title: z.string(),
    markdown: optionalText,
    html: optionalText,
    excerpt: optionalText,
    cover: optionalText,
    status,
    date: optionalText,
    tags,
    categories: tags,
    extra: z.record(z.string(), z.string()),
  })
  .transform(
    ({ slug, markdown, html, excerpt, cover, date, ...rest }): PostFields => ({
      ...rest,
      slug,
      markdown,
      html,
      excerpt,
      cover,
      date,
    }),
  );

export const actionSchema = z.enum(["create", "update", "replace", "unpublish", "undo"]);
export type Action = z.infer<typeof actionSchema>;

/** What settles a change, finds out whether it was committed, and undoes it. */
export const detailSchema = z.object({
  /** The blog's own record of the rows as they were. An undo has none: it cannot be undone. */
  receipt: optionalText,
  before: fieldsSchema.optional(),
  /** The post's fingerprint afterwards; absent when the change removed it. */
  after: optionalText,
  birthmark: optionalText,
  linkBefore: linkSchema.optional(),
  /** Images that this change was the first to copy. */
  newMedia: z.array(z.string()),
});
export type ChangeDetail = z.infer<typeof detailSchema>;

/** Who agreed, and by which route. */
export interface Approver {
  /** The token's subject over HTTP, else the account on this machine. */
  readonly name: string;
  readonly route: "form" | "review page" | "terminal";
}

export interface NewChange {
  readonly postId: string;
  readonly action: Action;
  /** The post's link once the change is committed. */
  readonly link: Link | undefined;
  /** The change that this one takes back. */
  readonly undoes: number | undefined;
  readonly detail: ChangeDetail;
}

export interface RecordedChange {
  readonly id: number;
  readonly postId: string;
  readonly action: Action;
  readonly at: string;
  readonly detail: ChangeDetail;
}

export interface HistoryEntry {
  readonly action: string;
  readonly at: string;
  readonly approver: string;
  readonly route: string;
  readonly isUndone: boolean;
}
