import { zip } from "es-toolkit";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { type Batch, type LeftOut, withdrawnBy } from "./batch.ts";
import { guardPreviews } from "./open-previews.ts";
import { isDue, type Plan } from "./plan.ts";
import { planDrafts } from "./publish.ts";

/** What is to become of a plan: a reason to leave it out, or `included`. */
export type Inclusion = Remark | "included";

/** The batch with some plans left out, and others put back. One for which `inclusionOf` gives nothing stays as it is. */
export async function rearranged(
  publisher: Publisher,
  batch: Batch,
  inclusionOf: (plan: Plan) => Inclusion | undefined,
): Promise<Batch> {
  const staying: Plan[] = [];
  const leftOut: LeftOut[] = [];
  const place = (plan: Plan, atFirst: Inclusion): void => {
    const inclusion = isDue(plan) ? (inclusionOf(plan) ?? atFirst) : "included";
    if (inclusion === "included") staying.push(plan);
    else leftOut.push({ plan, why: inclusion });
  };
  for (const plan of batch.plans) place(plan, "included");
  for (const { plan, why } of batch.leftOut ?? []) place(plan, why);

  const plans = leftOut.length > 0 ? await plannedAlone(publisher, batch, staying) : staying;
  return { ...batch, plans, leftOut };
}

/** Links between a batch's drafts lead where the whole batch would put the posts. So those that stay are planned anew. */
async function plannedAlone(
  publisher: Publisher,
  { options = {} }: Batch,
  staying: readonly Plan[],
): Promise<Plan[]> {
  const drafts = staying.filter(isDue).flatMap((plan) => (plan.kind === "publish" ? plan.draft : []));
  if (drafts.length === 0) return [...staying];
  const planned = await planDrafts(publisher, drafts, options, withdrawnBy(staying));
  const guarded = await guardPreviews(publisher, planned);
  const byPath = new Map(zip(planned, guarded).map(([{ draft }, plan]) => [draft.path, plan]));
  return staying.map((plan) => (plan.kind === "publish" ? (byPath.get(plan.draft.path) ?? plan) : plan));
}
