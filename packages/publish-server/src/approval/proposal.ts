import { escapeUTF8 as escapeHtml } from "entities/escape";
import { uniq } from "es-toolkit";
import type { MediaStore } from "../blog/media-store.ts";
import type { PostFields } from "../blog/post.ts";
import type { Comparison } from "../comparing/compare.ts";
import type { RemarkGroup } from "../remarks/groups.ts";
import { ungrouped } from "../remarks/groups.ts";
import type { Remark } from "../remarks/remark.ts";
import type { MediaFile } from "../render/article.ts";
import { encoded } from "../render/urls.ts";
import type { Fact } from "./facts.ts";

/** The button's label, which names its effect. */
export type Verb =
  | "Publish"
  | "Schedule"
  | "Save hidden"
  | "Take offline"
  | "Overwrite"
  | "Delete"
  | "Restore"
  | "Undo"
  | "Pull";

/** All that decides, in words for the writer. */
export interface Headline {
  readonly verb: Verb;
  /** What is acted on: a post's title, or for a batch `5 posts`. */
  readonly title: string;
  /** Stands before the title: `Update`, `Overwrite with`. */
  readonly action: string;
  /** Stands after the title: `will go live on staging now.` */
  readonly predicate: string;
  /** Whether readers see it, and when: `Goes live now`. */
  readonly effect: string;
  /** The same in a word, to count by. */
  readonly fate:
    | "live"
    | "pushed"
    | "scheduled"
    | "hidden"
    | "taken offline"
    | "deleted"
    | "restored"
    | "copied"
    | "merged";
  /** Follows "for". Undefined where the change shows it to nobody. */
  readonly readers: string | undefined;
  /** Short enough for a sentence. */
  readonly blog: string;
  /** What would be destroyed or exposed that is in no draft. Its end may be cut off. */
  readonly loss: string | undefined;
}

/** The post as it would look. Its HTML is not to be trusted. */
export interface Preview {
  readonly title: string;
  readonly html: string;
  readonly cover: string | undefined;
  readonly media: readonly MediaFile[];
  /** Where the blog's own images may be loaded from, to show one that is replaced. */
  readonly blogOrigin?: string | undefined;
}

export function previewOfPost(
  { title, cover, html, markdown = "" }: PostFields,
  media: readonly MediaFile[] = [],
): Preview {
  return { title, cover, media, html: html || `<div class="source">${escapeHtml(markdown)}</div>` };
}

/** Those of the blog's files that lie on this machine, where a page can show them. */
export function storedFiles(names: readonly string[], store: MediaStore | undefined): MediaFile[] {
  return names.flatMap((name) =>
    store?.pathOf && store.urlOf
      ? [{ name, source: store.pathOf(name), url: encoded(store.urlOf(name)) }]
      : [],
  );
}

/** The particulars of one post. */
export interface PostProposal {
  /** For the model and the terminal: `Publish a new post`, `Update post 12`. */
  readonly heading: string;
  /** Title, slug, destination, status, date and tags, in the order to show them. */
  readonly facts: readonly Fact[];
  /** As the plan would leave it. */
  readonly slug?: string | undefined;
  readonly losses: readonly Remark[];
  /** What becomes of the edits that `compare` finds on the blog. Undefined where the plan touches none. */
  readonly editsAtStake: "lost" | "shown" | undefined;
  /** The paths of the files, other than images, that go public. */
  readonly files: readonly string[];
  readonly notices: readonly Remark[];
  /** Undefined for a new post. */
  compare(): Promise<Comparison | undefined>;
  readonly preview: Preview;
}

/** One row of a batch's list. */
export interface BatchEntry {
  /** Stands for the post in addresses and buttons, also after the list has changed. */
  readonly key: string;
  /** Its draft's path, or else `Post 12`. */
  readonly subject: string;
  readonly headline: Headline;
  readonly post: PostProposal;
  /** Undefined where a yes covers it. */
  readonly whyLeftOut: Remark | undefined;
}

/** What there is to say of several posts together. */
export interface BatchProposal {
  /** Each post that could be written, those with a loss first. */
  readonly entries: readonly BatchEntry[];
  /** Counts those that a yes leaves as they are: `2 blocked, 7 unchanged`. */
  readonly skipped: string;
  /** The drafts that cannot be written, and why. */
  readonly blocked: readonly { readonly subject: string; readonly remarks: readonly Remark[] }[];
  /** What was named and got no plan. */
  readonly omissions: readonly Remark[];
  /** The posts' notices, by kind. */
  readonly notices: readonly RemarkGroup[];
}

/** What a person is asked to agree to. The form, the review page and the terminal all show this value. */
export interface Proposal extends Omit<Headline, "fate"> {
  /** Those that a yes covers. */
  readonly posts: readonly PostProposal[];
  readonly batch?: BatchProposal;
  /** The drafts into which the blog's edits can be merged, so that they are not lost. */
  readonly mergeable: readonly string[];
  /** The drafts that have had that merge, and whose posts would still lose edits. */
  readonly unmergeable: readonly string[];
}

/** With those that are left out, which can still be looked at. */
export function shownPosts({ posts, batch }: Proposal): readonly PostProposal[] {
  return batch ? batch.entries.map(({ post }) => post) : posts;
}

export function noticesOf({ posts, batch }: Proposal): readonly RemarkGroup[] {
  return batch?.notices ?? ungrouped(posts.flatMap(({ notices }) => notices));
}

export function filesOf({ posts }: Proposal): string[] {
  return uniq(posts.flatMap(({ files }) => files));
}

/** The title as it stands in a sentence. */
export function nameOf({ title, batch }: Pick<Proposal, "title" | "batch">): string {
  return batch ? title : `“${title}”`;
}
