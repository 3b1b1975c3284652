import type { Draft } from "@draftwire/shared/drafts/draft";
import type { Located } from "@draftwire/shared/drafts/folder/boundary";
import type { AsLeft } from "../../blog/as-left.ts";
import type { PostContent } from "../../blog/content.ts";
import type { FieldName } from "../../blog/fields.ts";
import type { Verbatim } from "../../blog/own-files.ts";
import type { PostFields, StoredPost } from "../../blog/post.ts";
import type { Change, Link } from "../../ledger/records.ts";
import type { Weighed } from "../../remarks/remark.ts";
import { weightOf } from "../../remarks/remark.ts";
import type { Article, MediaFile } from "../../render/article.ts";
import type { BlogEdits } from "./blog-edits.ts";

interface PlanBase extends Weighed {
  /** The post as it stood when the plan was made. The plan holds only while it stays so. */
  readonly existing: StoredPost | undefined;
  /** That post's link, likewise. */
  readonly link: Link | undefined;
  /** The post as the plan would leave it; undefined if it would be removed. */
  readonly wanted: PostFields | undefined;
  /** True when the blog already is as the plan would leave it, so there is nothing to ask. */
  readonly isUnchanged: boolean;
}

export interface PublishPlan extends PlanBase {
  readonly kind: "publish";
  readonly draft: Draft;
  readonly article: Article;
  readonly content: PostContent;
  readonly wanted: PostFields;
  readonly blogEdits: BlogEdits;
  /** True when `content.date` is the time of planning, since the draft has no date. */
  readonly isDatedNow: boolean;
  /** True when the post would change for more than taking back edits made on the blog. */
  readonly isDraftAhead: boolean;
  /** The settings that would change though the draft has not, since the release that last sent it did not know them. */
  readonly newSettings: readonly FieldName[];
  /** The link of a deleted or replaced post that this draft, or one before it, had made. */
  readonly formerLink: Link | undefined;
  readonly addedTags: readonly string[];
  /** True where the draft came from the post, so that the blog's own markup is kept. */
  readonly isPulled: boolean;
  /** Present where the draft is the blog's own file, and goes as it is. */
  readonly verbatim?: Verbatim;
  /** The files that the post uses. */
  readonly media: readonly MediaFile[];
  /** The paths of those that are no images, and that readers of the post have not had yet. */
  readonly newFiles: readonly string[];
}

export interface UnpublishPlan extends PlanBase {
  readonly kind: "unpublish";
  readonly existing: StoredPost;
  /** The post's draft, if it is hidden because that has become private. */
  readonly note?: Draft;
}

export interface UndoPlan extends PlanBase {
  readonly kind: "undo";
  readonly existing: StoredPost;
  readonly change: Change;
  /** Where the post's draft is now, which may not be where the ledger last saw it. */
  readonly place: Pick<Link, "folder" | "path"> | undefined;
  /** A first publish is removed, or only hidden when something depends on the post. */
  readonly effect: "restore" | "remove" | "hide";
}

/** The blog's edits, made in the draft that a post has. */
export interface Merge {
  /** The file as it would be. */
  readonly text: string;
  /** The link that it would have, but for its version. */
  readonly next: Link;
  readonly left: AsLeft;
  readonly edited: readonly FieldName[];
  /** The fields with edits that have no place in the draft. They stay on the list of losses. */
  readonly unmerged: readonly FieldName[];
  /** The post as it was left, with the changes that the writer has not published yet. */
  readonly ownVersion: PostFields;
  /** Of the merged draft, with the blog's side of each conflict. */
  readonly article: Article;
}

export interface CopiedFile {
  /** Where it waits. */
  readonly file: string;
  /** In the drafts folder. */
  readonly path: string;
  readonly version: string;
}

/** Leaves the blog as it is, and writes a draft. */
export type PullPlan = PlanBase & {
  readonly kind: "pull";
  readonly existing: StoredPost;
  /** Undefined where it has none, and can get none. */
  readonly path: string | undefined;
  /** The blog's files that are saved with the draft. */
  readonly files?: readonly CopiedFile[];
} & (
    | {
        readonly effect: "create";
        readonly place: Located;
        readonly text: string;
        readonly pulled?: Link["pulled"];
      }
    | (Merge & {
        readonly effect: "merge";
        readonly place: Located;
        readonly draft: Draft;
        readonly link: Link;
      })
    | { readonly effect: "none"; readonly draft: Draft | undefined }
  );

/** One that changes the blog. */
export type BlogPlan = PublishPlan | UnpublishPlan | UndoPlan;

/** What would be written for one post. Making one writes nothing. */
export type Plan = BlogPlan | PullPlan;

export function isDue({ blockers, isUnchanged }: Plan): boolean {
  return blockers.length === 0 && !isUnchanged;
}

/** Whether text that is only on the blog would be destroyed. */
export function overwrites({ losses }: Plan): boolean {
  return losses.some((loss) => weightOf(loss) === "loss");
}

/** Whether the post, or a part of it, gets more readers. */
export function widens({ losses }: Plan): boolean {
  return losses.some((loss) => weightOf(loss) === "exposure" && loss.code !== "undoShowsEdits");
}

/** Taking back an unpublish shows the post as it is by now. */
export function exposesEdits({ losses }: Plan): boolean {
  return losses.some(({ code }) => code === "undoShowsEdits");
}

/** The draft or, without one, the post that a plan is about. */
export function subjectOf(plan: Plan): string {
  if (plan.kind === "publish") return plan.draft.path;
  return (plan.kind === "pull" ? plan.path : plan.link?.path) || `Post ${plan.existing.id}`;
}
