import type { Paging } from "@draftwire/shared/text/cursor";
import { batchListing, batchSummary } from "../../approval/listing.ts";
import { proposalText } from "../../approval/proposal-text.ts";
import { propose } from "../../approval/propose.ts";
import { type Batch, onlyPlan } from "../../publishing/plan/batch.ts";
import type { Plan } from "../../publishing/plan/plan.ts";
import type { Publisher } from "../../publishing/publisher.ts";
import { linesOf } from "../../remarks/remark.ts";
import { documentPage } from "./document.ts";

const ONLY_PREVIEW = "Preview only; nothing was written.";

export async function viewPreview(batch: Batch, publisher: Publisher, paging: Paging): Promise<string> {
  const only = onlyPlan(batch);
  const lines = only ? await planLines(only, publisher) : await batchLines(batch, publisher);
  return documentPage(lines.join("\n"), paging);
}

async function batchLines(batch: Batch, publisher: Publisher): Promise<string[]> {
  return [
    ONLY_PREVIEW,
    ...batchSummary(publisher, batch, "model"),
    ...(await batchListing(publisher, batch, "model")),
  ];
}

async function planLines(plan: Plan, publisher: Publisher): Promise<string[]> {
  const proposal = propose(plan, publisher);
  const isBlocked = plan.blockers.length > 0;
  const verdict = isBlocked
    ? [
        "Preview only. Publishing is blocked:",
        ...linesOf(plan.blockers, "model").map((blocker) => `- ${blocker}`),
      ]
    : [ONLY_PREVIEW];
  const heading = plan.isUnchanged
    ? `Unchanged: post ${plan.existing?.id} already matches the draft`
    : proposal.heading;
  const text = await proposalText({ ...proposal, heading }, "model", !plan.isUnchanged && !isBlocked);
  return [...verdict, text];
}
