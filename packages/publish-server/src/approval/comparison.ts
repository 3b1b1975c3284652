import type { FieldName } from "../blog/fields.ts";
import { fieldNamesOf, shownText } from "../blog/fields.ts";
import { fingerprint } from "../blog/fingerprint.ts";
import type { PostFields } from "../blog/post.ts";
import type { Comparison } from "../comparing/compare.ts";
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
  const leftAs = plan.kind === "undo" ? plan.change.detail.after : plan.link?.stored;
  const stored = editsAtStake(plan) ? leftAs : fingerprint(onBlog);
  const left = stored
    ? await postAsLeft(publisher, onBlog, stored, wanted && [wanted])
    : { fields: onBlog, unknown: fieldNamesOf(onBlog) };
  const { compare } = await import("../comparing/compare.ts");
  const textOf = (fields: PostFields, name: FieldName): string =>
    shownText(fields, name, publisher.blog.traits);
  return compare({ left, onBlog, wanted: exposesEdits(plan) ? undefined : wanted, textOf });
}
