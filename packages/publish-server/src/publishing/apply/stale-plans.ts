import { isDeepStrictEqual } from "node:util";
import { readDraftFile, versionOf } from "@draftwire/shared/drafts/folder/file";
import { UserError } from "@draftwire/shared/errors";
import type { StaleCause } from "../../remarks/outcomes.ts";
import type { BlogPlan, PublishPlan } from "../plan/plan.ts";
import type { Publisher } from "../publisher.ts";

/** Why each plan that no longer fits its draft or the ledger does not. The blog checks its own side as it saves. */
export async function findStalePlans(
  publisher: Publisher,
  plans: readonly BlogPlan[],
): Promise<Map<BlogPlan, StaleCause>> {
  const { folder, ledger } = publisher;
  const links = await ledger.links.to(plans.flatMap(({ link }) => link?.postId ?? []));
  const unlinked = plans.flatMap((plan) => (plan.kind === "publish" && !plan.link ? [plan.draft.path] : []));
  const atPath = await ledger.links.from(folder.root(), unlinked);

  const stale = new Map<BlogPlan, StaleCause>();
  for (const plan of plans) {
    const { link } = plan;
    const isRelinked =
      link && !link.isFromMark && !isDeepStrictEqual(links.get(link.postId)?.draft, link.draft);
    const isOvertaken =
      plan.kind === "undo" && (await ledger.changes.last(plan.existing.id))?.id !== plan.change.id;
    if (isRelinked || isOvertaken) stale.set(plan, "post");
    if (plan.kind !== "publish") continue;
    const made = link ? undefined : atPath.get(plan.draft.path);
    if (made?.draft.version === plan.draft.version && !isDeepStrictEqual(made, plan.formerLink))
      stale.set(plan, "link");
    if (!isDraftUnchanged(publisher, plan)) stale.set(plan, "draft");
  }
  return stale;
}

function isDraftUnchanged({ folder }: Publisher, { draft }: PublishPlan): boolean {
  try {
    return versionOf(readDraftFile(folder.locate(draft.path).file).bytes) === draft.version;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
