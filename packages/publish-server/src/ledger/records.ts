import { AUDIENCE_KINDS } from "@draftwire/shared/drafts/draft";
import * as z from "zod";
import { ENTRY_TYPES, type RecordedFields, TAXONOMIES } from "../blog/post.ts";

const optionalText = z.string().optional();

const fingerprintSchema = z.record(z.string(), z.string()).readonly();

const draftSchema = z.object({
  version: z.string(),
  title: z.string(),
  slug: z.string(),
  date: optionalText,
  /** Formats 1 and 2 have `draft` for a private note too. */
  status: z.enum(["draft", "ready", "private"]),
  /** Recognises the text after a rename. */
  textDigest: z.string(),
  /** Digests of the text without its paths, and of the names of the notes that it links to. Not in format 1. */
  wording: z.object({ words: z.string(), notes: z.string() }).optional(),
});

/** Which post a draft became, and how both stood when Draftwire last brought them together. */
export const linkSchema = z.object({
  postId: z.string(),
  /** Absolute, so that drafts of two folders never share a post. */
  folder: z.string(),
  /** Empty once another draft has taken the name. */
  path: z.string(),
  draft: draftSchema,
  /** From the `tags` argument; they stay until it is given again. */
  addedTags: z.array(z.string()),
  /** The names of the images that the post uses. */
  media: z.array(z.string()),
  /** The renderer's own record of what the body was made from. */
  basis: optionalText,
  /** The fingerprints of what was sent and of what was stored; a trigger can make them differ. */
  sent: fingerprintSchema,
  stored: fingerprintSchema,
  creationStamp: optionalText,
  wasLive: z.boolean(),
  /** The key with which its draft has opted in at any time. It tells how the vault is kept once no note does. */
  optedInWith: optionalText,
  /** Present where the draft came from the post, or lacks some of its markup. Publishing then keeps the blog's own. */
  pulled: z
    .object({
      /** True where the blog's markdown and HTML disagreed at the last merge, so that the HTML has to be made anew. */
      rendersAnew: z.boolean().optional(),
      /** The files in the folder that the draft names in place of the blog's addresses. An image has its `version`. */
      copies: z.array(z.object({ address: z.string(), path: z.string(), version: optionalText })).optional(),
      /** The blocks that the draft has as plain HTML, so that it can name their files. */
      expansions: z.array(z.object({ stored: z.string(), typed: z.string() })).optional(),
    })
    .optional(),
  /** The post before the edits that were last merged, for when the draft's earlier text is restored. */
  beforeMerge: fingerprintSchema.optional(),
  /** True where the body that was last merged into had changes of the writer's, which the blog has yet to get. */
  hasUnsentText: z.boolean().optional(),
  /** The time in the post's mark then. A later one shows that another machine has written the post since. */
  markedAt: z.number().optional(),
});
export type Link = z.infer<typeof linkSchema> & {
  /** True for one that was read from the post's mark, and that the ledger does not have. */
  readonly isFromMark?: boolean | undefined;
};

const tags = z.array(z.object({ slug: z.string(), name: z.string() }));

export const fieldsSchema = z
  .object({
    type: z.enum(ENTRY_TYPES).optional(),
    slug: optionalText,
    title: z.string(),
    markdown: optionalText,
    html: optionalText,
    excerpt: optionalText,
    cover: optionalText,
    status: z.enum(["published", "draft"]),
    audience: z.object({ kind: z.enum(AUDIENCE_KINDS), tiers: tags }).optional(),
    date: optionalText,
    tags,
    categories: tags,
    extra: z.record(z.string(), z.string()),
  })
  .transform(
    ({ slug, markdown, html, excerpt, cover, date, ...rest }): RecordedFields => ({
      ...rest,
      slug,
      markdown,
      html,
      excerpt,
      cover,
      date,
    }),
  );

export type Action = "create" | "update" | "replace" | "unpublish" | "undo";

/** What finds out whether a change took effect, and undoes it. */
export const detailSchema = z.object({
  operation: optionalText,
  /** Shared by the changes that one yes covered. Earlier releases did not record it. */
  approval: optionalText,
  /** The blog's own record of the post as it was. An undo has none: it cannot be undone. */
  receipt: z.unknown().optional(),
  before: fieldsSchema.optional(),
  /** Whether visitors saw the post before, and where. */
  wasLive: z.boolean().optional(),
  urlBefore: optionalText,
  /** The post's fingerprint afterwards; absent when the change removes it. */
  after: fingerprintSchema.optional(),
  /** The post that `after` is the fingerprint of. Ledgers of format 1 did not keep it. */
  left: fieldsSchema.optional(),
  creationStamp: optionalText,
  linkBefore: linkSchema.optional(),
  markBefore: optionalText,
  /** Images that this change is the first to store. */
  newMedia: z.array(z.string()),
  /** Terms that this change has set out to make, on a blog that cannot roll back. */
  newTerms: z.array(z.object({ taxonomy: z.enum(TAXONOMIES), slug: z.string() })).optional(),
});
export type ChangeDetail = z.infer<typeof detailSchema>;

/** Who agreed, and by which route. */
export interface Approver {
  /** Tells this yes from any other. */
  readonly approval?: string;
  /** The token's subject over HTTP, else the account on this machine. */
  readonly name: string;
  readonly route: "form" | "review page" | "terminal";
}

/**
 * A change is `intended` before anything is written, and `pending` while a blog that has taken it commits.
 * `retired` changes belong to an earlier post that had the same id.
 */
export type Phase = "intended" | "pending" | "done" | "undone" | "retired";

export interface NewChange {
  /** Empty until a new post has its id. */
  readonly postId: string;
  readonly action: Action;
  /** The post's link once the change has taken effect. */
  readonly link: Link | undefined;
  /** The change that this one takes back. */
  readonly undoes: number | undefined;
  readonly detail: ChangeDetail;
}

export interface Change extends NewChange {
  readonly id: number;
  readonly phase: Phase;
  readonly at: string;
  readonly approver: string;
  readonly route: string;
}

export type HistoryEntry = Pick<Change, "action" | "at" | "approver" | "route" | "phase">;
