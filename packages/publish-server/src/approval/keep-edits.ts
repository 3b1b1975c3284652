// The way out of an overwrite: the blog's edits are merged into the draft, as a pull would.
import { compact } from "es-toolkit";
import type { Approver } from "../ledger/records.ts";
import { applyPlans } from "../publishing/apply/apply.ts";
import { overwrites, type Plan, subjectOf } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { isFileGone } from "../publishing/tracking/matching.ts";
import { editedOnBlog } from "../publishing/tracking/track.ts";
import type { MergedDraft } from "../remarks/outcomes.ts";
import { linesOf, type Remark } from "../remarks/remark.ts";
import { type Choices, postVersionOf } from "./member.ts";

/** One draft that got the blog's edits. */
export interface Merge extends MergedDraft {
  /** The post that they came from, as `postVersionOf` gives it. */
  readonly postVersion: string;
  readonly hasConflicts: boolean;
}

export interface Merging {
  readonly merges: readonly Merge[];
  /** One for each draft that stays as it was. */
  readonly failures: readonly Remark[];
}

/** Whether the plan would destroy edits that its draft could take. Those that one merge left behind, a second would too. */
export function canKeepEdits(plan: Plan, choices: Choices, { folder }: Publisher): boolean {
  const { existing, link } = plan;
  if (!existing || !link || !overwrites(plan) || wasMerged(plan, choices)) return false;
  const hasDraft = plan.kind === "publish" || (link.folder === folder.root() && !isFileGone(link));
  const edited = plan.kind === "publish" ? plan.blogEdits.edited : editedOnBlog(existing, link);
  return hasDraft && edited.length > 0;
}

export function losesEditsDespiteMerge(plan: Plan, choices: Choices): boolean {
  return plan.losses.some(({ code }) => code === "editsLost") && wasMerged(plan, choices);
}

/** A draft that has changed since, as by going back to its text before the merge, may lack the edits again. */
function wasMerged(plan: Plan, { merged }: Choices): boolean {
  const version = merged.get(postVersionOf(plan));
  return plan.kind === "publish" ? version === plan.draft.version : version !== undefined;
}

/** Merges the posts as the plans found them, which is how the person saw them. Writes nothing to the blog. */
export async function keepEdits(
  publisher: Publisher,
  plans: readonly Plan[],
  approver: Approver,
): Promise<Merging> {
  const { planPulls } = await import("../publishing/plan/pull.ts");
  const { plans: pulls } = await planPulls(publisher, compact(plans.map(({ existing }) => existing)));
  const merging = pulls.filter((pull) => pull.kind === "pull" && pull.effect === "merge");
  const applied = await applyPlans(publisher, merging, approver);

  const merges: Merge[] = [];
  const failures: Remark[] = [];
  for (const [index, plan] of plans.entries()) {
    const pull = pulls[index];
    const result = applied.find((each) => each.plan === pull);
    if (pull?.kind === "pull" && pull.effect === "merge" && result?.kind === "written" && result.draft) {
      merges.push({
        path: result.draft.path,
        version: result.draft.version,
        earlierVersion: pull.draft.version,
        postVersion: postVersionOf(plan),
        hasConflicts: result.remarks.some(({ code }) => code === "holdsConflict"),
      });
    } else {
      const cause = linesOf(result?.remarks ?? pull?.blockers ?? [], "person").join(" ");
      failures.push({ code: "notMerged", path: subjectOf(plan), cause });
    }
  }
  return { merges, failures };
}
