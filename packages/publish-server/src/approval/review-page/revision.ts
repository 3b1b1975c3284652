// How a question differs from the one that the person saw before it.
import type { Member } from "../member.ts";
import type { Question } from "../question.ts";

/** Why there is a new version: something was edited elsewhere, the person used a button, or the model asked anew. */
export type Cause = "edit" | "choice" | "merge" | "request";

/** `rewritten` has the same draft and post, and another result, as when a post that it links to is left out. */
export type Difference = "joined" | "blocked" | "gone" | "draft" | "blog" | "rewritten";

export interface Revision {
  readonly cause: Cause;
  /** One for each post that is not as it was. */
  readonly differences: readonly { readonly subject: string; readonly difference: Difference }[];
}

export function revisionOf(seen: Question, now: Question, cause: Cause): Revision {
  const earlier = new Map(seen.members.map((member) => [member.key, member]));
  const present = new Set(now.members.map(({ key }) => key));
  const blocked = new Set(now.proposal.batch?.blocked.map(({ subject }) => subject));
  const changed = now.members.flatMap((member) => {
    const difference = differenceOf(earlier.get(member.key), member);
    return difference ? { subject: member.subject, difference } : [];
  });
  const departed = seen.members
    .filter(({ key }) => !present.has(key))
    .map(({ subject }) => ({ subject, difference: blocked.has(subject) ? "blocked" : "gone" }) as const);
  return { cause, differences: [...changed, ...departed] };
}

function differenceOf(before: Member | undefined, now: Member): Difference | undefined {
  if (now.isLeftOut) return undefined;
  if (!before) return "joined";
  if (before.draftBasis !== now.draftBasis) return "draft";
  if (before.blogBasis !== now.blogBasis) return "blog";
  return before.digest === now.digest ? undefined : "rewritten";
}
