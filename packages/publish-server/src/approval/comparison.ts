import { fieldNamesOf } from "../blog/fields.ts";
import { type Fingerprint, fingerprint } from "../blog/fingerprint.ts";
import type { Comparison } from "../comparing/compare.ts";
import { readingOf } from "../comparing/reading.ts";
import type { BlogPlan, Plan } from "../publishing/plan/plan.ts";
import { exposesEdits, overwrites } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { postAsLeft } from "../publishing/tracking/as-left.ts";
import type { PostProposal } from "./proposal.ts";

export function editsAtStake(plan: Plan): PostProposal["editsAtStake"] {
  if (exposesEdits(plan)) return "shown";
  return overwrites(plan) ? "lost" : undefined;
}

export async function comparisonOf(plan: BlogPlan, publisher: Publisher): Promise<Comparison | undefined> {
  const { existing: onBlog, wanted } = plan;
  if (!onBlog) return undefined;
  const stored = editsAtStake(plan) ? leftAs(plan) : fingerprint(onBlog);
  const left = stored
    ? await postAsLeft(publisher, onBlog, stored, wanted && [wanted])
    : { fields: onBlog, unknown: fieldNamesOf(onBlog) };
  const { compare } = await import("../comparing/compare.ts");
  return compare(
    { left, onBlog, wanted: exposesEdits(plan) ? undefined : wanted },
    readingOf(publisher.blog),
  );
}

function leftAs(plan: BlogPlan): Fingerprint | undefined {
  if (plan.kind === "publish") return plan.blogEdits.since;
  return plan.kind === "undo" ? plan.change.detail.after : plan.link?.stored;
}
