import { userInfo } from "node:os";
import { digest } from "@draftwire/shared/text/digest";
import { compact, once, partition, sortBy } from "es-toolkit";
import { fingerprint } from "../blog/fingerprint.ts";
import type { Approver } from "../ledger/records.ts";
import type { ApplyOptions } from "../publishing/apply/applied.ts";
import { applyPlans, rememberUnchanged } from "../publishing/apply/apply.ts";
import { tellSite } from "../publishing/apply/refresh.ts";
import type { Batch } from "../publishing/plan/batch.ts";
import { onlyPlan } from "../publishing/plan/batch.ts";
import { planDigest } from "../publishing/plan/digest.ts";
import type { Plan } from "../publishing/plan/plan.ts";
import { isDue, subjectOf } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { grouped, ungrouped } from "../remarks/groups.ts";
import { batchHeadline } from "./batch-headline.ts";
import { headlineOf } from "./headline.ts";
import type { Report, Row } from "./outcome.ts";
import { appliedRow, isDone, type Outcome, skippedRow } from "./outcome.ts";
import { skippedTally } from "./outcome-text.ts";
import type { Proposal } from "./proposal.ts";
import { propose } from "./propose.ts";

/** Something ready to be put to a person by any route. The routes know nothing of plans. */
export interface Question {
  /** A newer question about the same subject replaces this one. */
  readonly subject: string;
  /** Equal for two questions only if a yes to one is a yes to the other. */
  readonly digest: string;
  /** Each side as it stood, to tell the person which has changed since. */
  readonly basis: { readonly drafts: string; readonly blog: string };
  readonly proposal: Proposal;
  /** Call only after a person's yes. */
  apply(route: Approver["route"], options?: ApplyOptions): Promise<Outcome>;
}

/** Works out the question as things stand now, or the outcome if there is nothing to ask. */
export type Ask = () => Promise<Question | Outcome>;

export function localAccount(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return "local";
  }
}

/**
 * The one way from plans to writes, for any kind of plan and any number. A yes covers those that can and need be
 * written. Where there are none, there is nothing to ask.
 */
export async function questionOf(
  publisher: Publisher,
  batch: Batch,
  approverName: string,
): Promise<Question | Outcome> {
  const only = onlyPlan(batch);
  const [toWrite, others] = partition(batch.plans, isDue);
  const due = sortBy(toWrite, [({ losses }) => losses.length === 0]);
  const skipped = others.map((plan) => skippedRow(publisher, plan));
  const reportOf = (rows: readonly Row[]): Report => ({
    kind: batch.plans[0]?.kind,
    blog: publisher.shortName,
    isSingle: only !== undefined,
    rows: [...rows, ...skipped],
    omissions: batch.omissions,
  });
  await rememberUnchanged(publisher, others);
  if (due.length === 0) {
    const ok = skipped.every(isDone) && (skipped.length > 0 || batch.omissions.length === 0);
    return { ok, report: reportOf([]), remarks: [], notices: [] };
  }

  const notices = only
    ? ungrouped(only.notices)
    : grouped(due.map((plan) => ({ subject: subjectOf(plan), remarks: plan.notices })));
  // A terminal needs neither, and they take long for many posts.
  const digestOf = once(() => digest(due.map((plan) => planDigest(plan, publisher.blog)).join(), 32));
  const proposalOf = once((): Proposal => {
    const posts = due.map((plan) => propose(plan, publisher));
    if (only) return { ...headlineOf(only, publisher), posts };
    const headlines = due.map((plan) => headlineOf(plan, publisher));
    const omissions = [
      ...ungrouped(batch.omissions),
      ...grouped(skipped.filter(({ state }) => state === "blocked")),
    ];
    return {
      ...batchHeadline(due, headlines),
      posts,
      batch: { headlines, skipped: skippedTally(skipped), omissions, notices },
    };
  });
  return {
    subject: only ? subjectOfQuestion(only) : batch.patterns.join(" "),
    get digest(): string {
      return digestOf();
    },
    get proposal(): Proposal {
      return proposalOf();
    },
    basis: { drafts: due.map(draftBasisOf).join(""), blog: due.map(blogBasisOf).join("") },
    async apply(route: Approver["route"], options?: ApplyOptions): Promise<Outcome> {
      options?.signal?.throwIfAborted();
      const applied = await applyPlans(publisher, due, { name: approverName, route }, options);
      const byPlan = new Map(applied.map((each) => [each.plan, each]));
      const rows = due.map((plan): Row => {
        const own = byPlan.get(plan);
        return own ? appliedRow(publisher, own) : { subject: subjectOf(plan), state: "untried", remarks: [] };
      });
      const isWritten = applied.some(({ kind }) => kind === "written");
      const remarks = compact([await tellSite(publisher)]);
      return {
        ok: rows.every(isDone),
        report: reportOf(rows),
        remarks,
        notices: isWritten && !isPull(due) ? notices : [],
      };
    },
  };
}

/** A pull's notices speak of what is to come, and its result of what came. */
function isPull(plans: readonly Plan[]): boolean {
  return plans[0]?.kind === "pull";
}

function subjectOfQuestion(plan: Plan): string {
  return plan.kind === "pull" ? `Pull of post ${plan.existing.id}` : subjectOf(plan);
}

function draftBasisOf(plan: Plan): string {
  if (plan.kind === "pull") return plan.effect === "merge" ? plan.draft.version : "";
  return plan.kind === "publish" ? [plan.draft.version, ...plan.media.map(({ name }) => name)].join() : "";
}

function blogBasisOf({ existing }: Plan): string {
  return existing ? Object.values(fingerprint(existing)).join() : "";
}
