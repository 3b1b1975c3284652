import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import { digest } from "@draftwire/shared/text/digest";
import { compact, once, partition, sortBy, uniqBy } from "es-toolkit";
import type { Approver } from "../ledger/records.ts";
import type { ApplyOptions } from "../publishing/apply/applied.ts";
import { applyPlans, rememberUnchanged } from "../publishing/apply/apply.ts";
import { tellSite } from "../publishing/apply/refresh.ts";
import type { Batch } from "../publishing/plan/batch.ts";
import { onlyPlan } from "../publishing/plan/batch.ts";
import { rearranged } from "../publishing/plan/leaving-out.ts";
import type { Plan } from "../publishing/plan/plan.ts";
import { isDue, subjectOf } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { grouped, type RemarkGroup, ungrouped } from "../remarks/groups.ts";
import type { Remark } from "../remarks/remark.ts";
import { headlineOf } from "./headline.ts";
import { canKeepEdits, keepEdits, losesEditsDespiteMerge, type Merging } from "./keep-edits.ts";
import { type Choices, keyOf, type Member, memberOf, NO_CHOICES, topicOf } from "./member.ts";
import type { Report, Row } from "./outcome.ts";
import { appliedRow, isDone, type Outcome, skippedRow } from "./outcome.ts";
import type { Proposal } from "./proposal.ts";
import { propose } from "./propose.ts";
import { proposeBatch } from "./propose-batch.ts";

/** Something ready to be put to a person by any route. The routes know nothing of plans. */
export interface Question {
  /** The draft, the post or the globs that were asked for. */
  readonly subject: string;
  /** Of all the posts that were asked for. A newer question that has one of them replaces this one. */
  readonly keys: ReadonlySet<string>;
  /** Equal for two questions only if a yes to one is a yes to the other. */
  readonly digest: string;
  /** The posts that could be written, also those that are left out. */
  readonly members: readonly Member[];
  readonly proposal: Proposal;
  /** Call only after a person's yes. */
  apply(route: Approver["route"], options?: ApplyOptions): Promise<Outcome>;
  /** Merges the blog's edits into the proposal's `mergeable` drafts. Call only after a person chose that. */
  keepEdits(): Promise<Merging>;
}

/** Works out the question as things stand now, or the outcome if there is nothing to ask. */
export type Ask = (choices: Choices) => Promise<Question | Outcome>;

export function localAccount(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return "local";
  }
}

export function keysOf({ plans, leftOut = [] }: Batch): Set<string> {
  return new Set([...plans, ...leftOut.map(({ plan }) => plan)].map(keyOf));
}

/**
 * The one way from plans to writes, for any kind of plan and any number. A yes covers those that can and need be
 * written, and are not left out. Where there are none, there is nothing to ask.
 */
export async function questionOf(
  publisher: Publisher,
  asked: Batch,
  approverName: string,
  choices: Choices = NO_CHOICES,
): Promise<Question | Outcome> {
  const only = onlyPlan(asked);
  const hasChosen = !only && choices.inclusions.size > 0;
  const batch = hasChosen
    ? await rearranged(publisher, asked, (plan) => choices.inclusions.get(keyOf(plan)))
    : asked;
  const { leftOut = [] } = batch;
  const [toWrite, others] = partition(batch.plans, isDue);
  const due = sortBy(toWrite, [({ losses }) => losses.length === 0]);
  const skipped = others.map((plan) => skippedRow(publisher, plan));
  const unwritten = [
    ...skipped,
    ...leftOut.map(({ plan, why }): Row => ({ subject: subjectOf(plan), state: "leftOut", remarks: [why] })),
  ];
  const reportOf = (rows: readonly Row[]): Report => ({
    kind: asked.plans[0]?.kind,
    blog: publisher.shortName,
    isSingle: only !== undefined,
    rows: [...rows, ...unwritten],
    omissions: batch.omissions,
  });
  // A draft that is unchanged only because others are left out may change again with the next click.
  await rememberUnchanged(
    publisher,
    asked.plans.filter((plan) => !isDue(plan)),
  );
  // Whoever has left out every post can still put one back.
  if (due.length === 0 && !(hasChosen && leftOut.length > 0)) {
    const ok = skipped.every(isDone) && (skipped.length > 0 || batch.omissions.length === 0);
    return { ok, report: reportOf([]), remarks: [], notices: [] };
  }
  await publisher.ledger.checkWritable();

  const notices = only ? ungrouped(only.notices) : groupedNotices(due);
  // A terminal needs none of these, and they take long for many posts.
  const keys = once(() => keysOf(asked));
  const mergeable = once(() => due.filter((plan) => canKeepEdits(plan, choices, publisher)));
  const members = once(() => [
    ...due.map((plan) => memberOf(plan, false, publisher.blog)),
    ...leftOut.map(({ plan }) => memberOf(plan, true, publisher.blog)),
  ]);
  const digestOf = once(() => {
    const covered = members().flatMap((member) => (member.isLeftOut ? [] : member.digest));
    return digest(JSON.stringify([covered, mergeable().map(keyOf)]), 32);
  });
  const proposal = once((): Proposal => {
    const shown = only
      ? { ...headlineOf(only, publisher), posts: [propose(only, publisher)] }
      : proposeBatch(publisher, { asked, due, leftOut, unwritten, notices });
    const unmergeable = due.filter((plan) => losesEditsDespiteMerge(plan, choices));
    return { ...shown, mergeable: mergeable().map(subjectOf), unmergeable: unmergeable.map(subjectOf) };
  });
  return {
    subject: only ? topicOf(only) : batch.patterns.join(" "),
    get keys(): ReadonlySet<string> {
      return keys();
    },
    get digest(): string {
      return digestOf();
    },
    get members(): readonly Member[] {
      return members();
    },
    get proposal(): Proposal {
      return proposal();
    },
    async apply(route: Approver["route"], options?: ApplyOptions): Promise<Outcome> {
      options?.signal?.throwIfAborted();
      const rows = await write(
        publisher,
        due,
        { name: approverName, route, approval: randomUUID() },
        options,
      );
      const isWritten = rows.some(({ state }) => state === "written");
      const shared = uniqBy(
        rows.flatMap(({ remarks }) => remarks.filter(isOfWholeSave)),
        ({ code }) => code,
      );
      return {
        ok: rows.every(isDone),
        report: reportOf(
          rows.map((row) => ({ ...row, remarks: row.remarks.filter((each) => !isOfWholeSave(each)) })),
        ),
        remarks: compact([...shared, await tellSite(publisher)]),
        notices: isWritten && !isPull(due) ? notices : [],
      };
    },
    keepEdits: () => keepEdits(publisher, mergeable(), { name: approverName, route: "review page" }),
  };
}

/** One row a plan. */
async function write(
  publisher: Publisher,
  plans: readonly Plan[],
  approver: Approver,
  options: ApplyOptions | undefined,
): Promise<Row[]> {
  const applied = await applyPlans(publisher, plans, approver, options);
  const byPlan = new Map(applied.map((each) => [each.plan, each]));
  return plans.map((plan): Row => {
    const own = byPlan.get(plan);
    return own ? appliedRow(publisher, own) : { subject: subjectOf(plan), state: "untried", remarks: [] };
  });
}

/** Each post of a save has it, and it is told once. */
function isOfWholeSave({ code }: Remark): boolean {
  return code === "pushed" || code === "cloneLeftBehind";
}

function groupedNotices(plans: readonly Plan[]): RemarkGroup[] {
  return grouped(plans.map((plan) => ({ subject: subjectOf(plan), remarks: plan.notices })));
}

/** A pull's notices speak of what is to come, and its result of what came. */
function isPull(plans: readonly Plan[]): boolean {
  return plans[0]?.kind === "pull";
}
