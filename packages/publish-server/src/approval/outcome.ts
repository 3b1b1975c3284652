// How a request ended, as a value. `outcome-text.ts` and the review page word it.

import type { Draft } from "@draftwire/shared/drafts/draft";
import { limitWord, readersOfPost } from "../blog/audience.ts";
import type { StoredPost } from "../blog/post.ts";
import { type StatusWord, statusWord } from "../blog/post.ts";
import { previewOf, previewRemark } from "../blog/preview.ts";
import { timeIn } from "../blog/times.ts";
import type { Applied } from "../publishing/apply/applied.ts";
import type { Plan } from "../publishing/plan/plan.ts";
import { subjectOf } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import type { RemarkGroup } from "../remarks/groups.ts";
import type { Remark } from "../remarks/remark.ts";
import { isUnheeded, weightOf } from "../remarks/remark.ts";

export type PostResult = {
  readonly action: "created" | "updated" | "unchanged" | "unpublished" | "restored" | "deleted" | "pulled";
  readonly id: string;
  readonly url: string | undefined;
  /** Absent for a post. */
  readonly type?: "page";
  readonly status: StatusWord | "pushed" | "deleted";
  /** Where a post that is not live can be seen. */
  readonly preview?: string;
  /** Who may read it, as a header's `visibility` says that. Absent where it is the public. */
  readonly visibility?: string;
  /** When a scheduled post goes live. */
  readonly date?: string;
  readonly title: string;
  readonly blog: string;
  /** Of the draft that the post was pulled into. */
  readonly path?: string;
  readonly version?: string;
};

/** What became of one plan. It holds none of the post's text. */
export interface Row {
  readonly subject: string;
  readonly state: Applied["kind"] | "unchanged" | "blocked" | "leftOut" | "untried";
  /** Present where the plan was written, or needed no write. */
  readonly result?: PostResult;
  /** Follows "for", where the post is not for everyone. */
  readonly readers?: string | undefined;
  /** Whether a pull merged into a draft, and made none. */
  readonly isMerge?: boolean;
  /** Why it was not written, or else what there is to know of the write. */
  readonly remarks: readonly Remark[];
}

export interface Report {
  readonly kind: Plan["kind"] | undefined;
  readonly blog: string;
  /** True where one post was meant, so that there is nothing to count. */
  readonly isSingle: boolean;
  readonly rows: readonly Row[];
  /** What was named and got no plan. */
  readonly omissions: readonly Remark[];
}

export interface Outcome {
  /** False when the request failed. A person's no, or a review that is still open, is no failure. */
  readonly ok: boolean;
  /** Absent where no plan came as far as a yes, or needed none. */
  readonly report?: Report;
  /** About the request as a whole. */
  readonly remarks: readonly Remark[];
  /** Those of the plans, for the writer to fix. */
  readonly notices: readonly RemarkGroup[];
}

export function outcomeOf(...remarks: Remark[]): Outcome {
  return { ok: !remarks.some(isFailure), remarks, notices: [] };
}

function isFailure(remark: Remark): boolean {
  return weightOf(remark) === "failure";
}

/** Whether the plan did all that it was to do. */
export function isDone({ state, remarks }: Row): boolean {
  return (state === "written" || state === "unchanged") && !remarks.some(isFailure);
}

/** Whether some post that the yes covered is known to be unwritten, so that another try may do more. */
export function canRetry({ report }: Outcome): boolean {
  return (
    report?.rows.some(({ state }) => state === "failed" || state === "stale" || state === "untried") ?? false
  );
}

/** The same outcome, with more to say. */
export function withRemarks(outcome: Outcome, more: readonly Remark[]): Outcome {
  return more.length > 0 ? { ...outcome, remarks: [...outcome.remarks, ...more] } : outcome;
}

/** The row of a plan that is blocked, or needs no write. */
export function skippedRow(publisher: Publisher, plan: Plan): Row {
  const subject = subjectOf(plan);
  if (plan.blockers.length > 0 || !plan.existing)
    return { subject, state: "blocked", remarks: plan.blockers };
  const draft = plan.kind === "pull" && plan.effect === "none" ? plan.draft : undefined;
  return {
    subject,
    state: "unchanged",
    ...describePost(publisher, "unchanged", plan.existing, draft),
    remarks:
      plan.kind === "undo"
        ? plan.notices
        : [...unheeded(plan), ...whileHidden(publisher, plan, plan.existing)],
  };
}

export function appliedRow(publisher: Publisher, applied: Applied): Row {
  const { plan, kind: state, remarks } = applied;
  const subject = subjectOf(plan);
  if (applied.kind !== "written") return { subject, state, remarks };
  const { post, draft } = applied;
  if (!post) {
    const { id = "", title = "", type } = plan.existing ?? {};
    const result: PostResult = {
      action: "deleted",
      id,
      url: undefined,
      ...(type === "page" && { type }),
      status: "deleted",
      title,
      blog: publisher.shortName,
    };
    return { subject, state, result, remarks };
  }
  return {
    subject,
    state,
    ...describePost(publisher, actionOf(plan), post, draft),
    isMerge: plan.kind === "pull" && plan.effect === "merge",
    remarks: remarks.some(isFailure) ? remarks : [...whileHidden(publisher, plan, post), ...remarks],
  };
}

function actionOf(plan: Plan): PostResult["action"] {
  if (plan.kind === "pull") return "pulled";
  if (plan.kind === "publish") return plan.existing ? "updated" : "created";
  return plan.kind === "undo" && plan.effect === "restore" ? "restored" : "unpublished";
}

/** What the draft asks for and the post will never get is why there is nothing to write, so it has to be said. */
function unheeded({ notices }: Plan): Remark[] {
  return notices.filter(isUnheeded);
}

/** Who can open its preview, and how it gets to be live. */
function whileHidden({ blog }: Publisher, plan: Plan, post: StoredPost): Remark[] {
  const preview = plan.kind === "pull" ? undefined : previewOf(blog, post);
  return [...(preview ? [previewRemark(preview, post)] : []), ...howToShow(plan, post)];
}

/** A private note gets no such advice, which a model would follow. */
function howToShow(plan: Plan, post: StoredPost): Remark[] {
  if (plan.kind !== "publish" || post.status !== "draft") return [];
  return plan.draft.hold?.isPrivate || post.audience.kind === "private" ? [] : [{ code: "isHidden" }];
}

/** `draft` is the one that the post was pulled into. */
function describePost(
  { blog, shortName }: Publisher,
  action: PostResult["action"],
  post: StoredPost,
  draft: Draft | undefined,
): Pick<Row, "result" | "readers"> {
  const { id, type, url, visibility, audience, html, title, date } = post;
  const preview = draft ? undefined : previewOf(blog, post);
  const limit = limitWord(audience);
  const result: PostResult = {
    action,
    id,
    url: draft ? undefined : url,
    ...(type === "page" && { type }),
    status: visibility === "live" && blog.traits.isBuiltLater ? "pushed" : statusWord(post),
    ...(preview && { preview: preview.url }),
    ...(limit && { visibility: limit }),
    ...(visibility === "scheduled" && date && { date: timeIn(blog.traits.zone, date) }),
    title,
    blog: shortName,
    ...(draft && { path: draft.path, version: draft.version }),
  };
  return { result, readers: limit && readersOfPost({ audience, html }) };
}
