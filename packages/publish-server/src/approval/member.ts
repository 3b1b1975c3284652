// One post of a question: what it is known by, and how it stood when the question was made.
import { digest } from "@draftwire/shared/text/digest";
import type { Blog } from "../blog/blog.ts";
import { fingerprint } from "../blog/fingerprint.ts";
import { planDigest } from "../publishing/plan/digest.ts";
import type { Inclusion } from "../publishing/plan/leaving-out.ts";
import { type Plan, subjectOf } from "../publishing/plan/plan.ts";

export interface Member {
  readonly key: string;
  readonly subject: string;
  readonly isLeftOut: boolean;
  readonly digest: string;
  /** Each side as it stood, to tell the person which has changed since. */
  readonly draftBasis: string;
  readonly blogBasis: string;
  /** The id of the change that it would take back. */
  readonly undoes: number | undefined;
}

/** What the person has decided on the review page, short of a yes. */
export interface Choices {
  /** By key. */
  readonly inclusions: ReadonlyMap<string, Inclusion>;
  /** For each post whose edits were merged, as `postVersionOf` gave it then: the version of the draft that resulted. */
  readonly merged: ReadonlyMap<string, string>;
}

export const NO_CHOICES: Choices = { inclusions: new Map(), merged: new Map() };

/** A pull changes no post, so it is never about the same thing as a plan that does. */
export function topicOf(plan: Plan): string {
  return plan.kind === "pull" ? `Pull of post ${plan.existing.id}` : subjectOf(plan);
}

/** Equal for plans about the same thing. It is short and plain, whatever the draft's path. */
export function keyOf(plan: Plan): string {
  return digest(topicOf(plan), 16);
}

export function memberOf(plan: Plan, isLeftOut: boolean, blog: Blog): Member {
  return {
    key: keyOf(plan),
    subject: subjectOf(plan),
    isLeftOut,
    digest: planDigest(plan, blog),
    draftBasis: draftBasisOf(plan),
    blogBasis: postVersionOf(plan),
    undoes: plan.kind === "undo" ? plan.change.id : undefined,
  };
}

/** Changes whenever the plan's post does. Empty for a post that is yet to be made. */
export function postVersionOf({ existing }: Plan): string {
  return existing ? [existing.id, ...Object.values(fingerprint(existing))].join() : "";
}

function draftBasisOf(plan: Plan): string {
  if (plan.kind === "pull") return plan.effect === "merge" ? plan.draft.version : "";
  return plan.kind === "publish" ? [plan.draft.version, ...plan.media.map(({ name }) => name)].join() : "";
}
