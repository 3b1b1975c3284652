import { UserError } from "@draftwire/shared/errors";
import { compact } from "es-toolkit";
import { batchListing, batchSummary } from "../approval/listing.ts";
import type { Outcome } from "../approval/outcome.ts";
import { headed, outcomeText, reasonLine } from "../approval/outcome-text.ts";
import type { Proposal } from "../approval/proposal.ts";
import { proposalText } from "../approval/proposal-text.ts";
import { propose } from "../approval/propose.ts";
import { localAccount, questionOf } from "../approval/question.ts";
import type { Batch } from "../publishing/plan/batch.ts";
import { batchOf, onlyPlan, planBatch, planUnpublish } from "../publishing/plan/batch.ts";
import type { Plan } from "../publishing/plan/plan.ts";
import { isDue } from "../publishing/plan/plan.ts";
import type { PublishOptions } from "../publishing/plan/publish.ts";
import { planUndoing } from "../publishing/plan/undo.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { groupLines } from "../remarks/groups.ts";
import { linesOf, type Remark } from "../remarks/remark.ts";
import type { Settings } from "../settings.ts";
import { inFolder } from "./operands.ts";
import type { Consent } from "./terminal.ts";
import { agrees, showProgress, withPublisher } from "./terminal.ts";

export function runPublish(
  settings: Settings,
  operands: readonly string[],
  flags: Consent & PublishOptions,
): Promise<number> {
  return change(settings, flags, (publisher) =>
    planBatch(publisher, inFolder(publisher.folder, operands), flags, Number.POSITIVE_INFINITY),
  );
}

export function runUndo(settings: Settings, operands: readonly string[], consent: Consent): Promise<number> {
  return change(settings, consent, (publisher) =>
    planUndoing(publisher, inFolder(publisher.folder, operands)),
  );
}

export function runUnpublish(settings: Settings, post: string, consent: Consent): Promise<number> {
  return change(settings, consent, async (publisher) => batchOf(await planUnpublish(publisher, post)));
}

/** Shows the plans, asks, and applies them. */
export function change(
  settings: Settings,
  consent: Consent,
  plan: (publisher: Publisher) => Promise<Batch>,
): Promise<number> {
  return withPublisher(settings, async (publisher) => {
    const planned = await plan(publisher);
    const batch = { ...planned, plans: planned.plans.map((each) => withinConsent(each, consent)) };
    const only = onlyPlan(planned);
    if (!only)
      print([
        ...(await batchListing(publisher, batch, "terminal")),
        ...batchSummary(publisher, batch, "terminal"),
      ]);
    else if (isDue(only))
      print([await proposalText(propose(only, publisher), "terminal", only.losses.length > 0)]);

    const question = await questionOf(publisher, batch, localAccount());
    if ("ok" in question) return report(question);
    if (!consent.yes && !(await agrees(promptOf(question.proposal, batch.plans[0]?.kind)))) return 1;
    return report(await question.apply("terminal", { onProgress: only ? undefined : showProgress }));
  });
}

/** `--yes` is given before the plan is seen, so it covers no loss. `--post` names the loss of the post that it replaces. */
function withinConsent(plan: Plan, { yes, overwrite, post }: Consent): Plan {
  const isNamed = ({ code }: Remark): boolean => post !== undefined && code === "replacesPost";
  const unseen = yes && !overwrite && isDue(plan) ? plan.losses.filter((loss) => !isNamed(loss)) : [];
  return unseen.length > 0 ? { ...plan, blockers: [...unseen, { code: "unseenLoss" }] } : plan;
}

/** A long list scrolls away, so whoever is asked gets its remarks again beside the question. */
function promptOf(
  { verb, action, title, effect, loss, batch }: Proposal,
  kind: Plan["kind"] | undefined,
): string {
  if (!batch) return `${verb}?`;
  const leftOut = batch.entries.flatMap(({ subject, whyLeftOut }) =>
    whyLeftOut ? { subject, remarks: [whyLeftOut] } : [],
  );
  const reasons = [...batch.blocked, ...leftOut].map((row) => reasonLine(row, "terminal"));
  print([
    ...headed("Left out:", [...linesOf(batch.omissions, "terminal"), ...reasons]),
    ...headed("Notices:", groupLines(batch.notices, "terminal")),
    `${compact([loss, effect]).join(". ")}.`,
  ]);
  return `${kind === "undo" || kind === "pull" ? action : "Write"} ${title}?`;
}

function report(outcome: Outcome): number {
  const text = outcomeText(outcome, "terminal");
  if (!outcome.ok && outcome.report?.isSingle) throw new UserError(text);
  print([text]);
  const isBlocked = outcome.report?.rows.some(({ state }) => state === "blocked");
  return outcome.ok && !isBlocked ? 0 : 1;
}

function print(lines: readonly string[]): void {
  console.log(lines.join("\n"));
}
