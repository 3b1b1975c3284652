import { sortBy } from "es-toolkit";
import type { Batch, LeftOut } from "../publishing/plan/batch.ts";
import { type Plan, subjectOf } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import type { RemarkGroup } from "../remarks/groups.ts";
import type { Remark } from "../remarks/remark.ts";
import { batchHeadline, emptyHeadline } from "./batch-headline.ts";
import { headlineOf } from "./headline.ts";
import { keyOf } from "./member.ts";
import type { Row } from "./outcome.ts";
import { skippedTally } from "./outcome-text.ts";
import type { BatchEntry, Proposal } from "./proposal.ts";
import { propose } from "./propose.ts";

interface SortedBatch {
  /** As it was planned, before the person left anything out. */
  readonly asked: Batch;
  /** What a yes covers. */
  readonly due: readonly Plan[];
  readonly leftOut: readonly LeftOut[];
  /** The rows of all that a yes does not cover. */
  readonly unwritten: readonly Row[];
  readonly notices: readonly RemarkGroup[];
}

/** Several plans as a person reads them. */
export function proposeBatch(
  publisher: Publisher,
  { asked, due, leftOut, unwritten, notices }: SortedBatch,
): Omit<Proposal, "mergeable" | "unmergeable"> {
  const entryOf = (plan: Plan, whyLeftOut: Remark | undefined): BatchEntry => ({
    key: keyOf(plan),
    subject: subjectOf(plan),
    headline: headlineOf(plan, publisher),
    post: propose(plan, publisher),
    whyLeftOut,
  });
  const covered = due.map((plan) => entryOf(plan, undefined));
  const uncovered = leftOut.map(({ plan, why }) => entryOf(plan, why));
  // A row keeps its place when it is left out or put back.
  const all = [...asked.plans, ...(asked.leftOut ?? []).map(({ plan }) => plan)];
  const places = new Map(all.map((plan, place) => [keyOf(plan), place]));
  const entries = sortBy(
    [...covered, ...uncovered],
    [({ post }) => post.losses.length === 0, ({ key }) => places.get(key)],
  );

  const headlines = covered.map(({ headline }) => headline);
  return {
    ...(due.length > 0 ? batchHeadline(due, headlines) : emptyHeadline(publisher.shortName)),
    posts: covered.map(({ post }) => post),
    batch: {
      entries,
      skipped: skippedTally(unwritten),
      blocked: unwritten.filter(({ state }) => state === "blocked"),
      omissions: asked.omissions,
      notices,
    },
  };
}
