import { log } from "@draftwire/shared/log";
import { chunk, isEqual, sortBy } from "es-toolkit";
import { fingerprint } from "../../blog/fingerprint.ts";
import { stepsOf } from "../../blog/paths.ts";
import type { Approver, Change, Link } from "../../ledger/records.ts";
import { remarkOf } from "../../remarks/failure.ts";
import { wordsOf } from "../../remarks/remark.ts";
import type { BlogPlan, Plan } from "../plan/plan.ts";
import type { Publisher } from "../publisher.ts";
import { optInKeyOf, standingOf } from "../tracking/standing.ts";
import type { Applied, ApplyOptions } from "./applied.ts";
import { staleAs } from "./applied.ts";
import { attempt } from "./attempt.ts";
import { linkOf } from "./changes.ts";
import { recover } from "./recover.ts";
import { tellSite } from "./refresh.ts";
import { findStalePlans } from "./stale-plans.ts";

/** Posts per transaction: enough to share a commit's cost, few enough not to keep the blog locked. */
const BATCH = 100;

/**
 * Applies approved plans, and says of each what is true of the blog. One post's failure holds back no other,
 * but once the blog is out of reach, the plans that are left get no try and no result.
 */
export async function applyPlans(
  publisher: Publisher,
  plans: readonly Plan[],
  approver: Approver,
  { signal, onProgress }: ApplyOptions = {},
): Promise<Applied[]> {
  const pulls = plans.filter((plan) => plan.kind === "pull");
  if (pulls.length > 0)
    return (await import("./pull.ts")).applyPulls(publisher, pulls, { signal, onProgress });
  const changes = sortBy(
    plans.filter((plan) => plan.kind !== "pull"),
    [depthOf],
  );
  const results: Applied[] = [];
  const { rollsBack, savesAllAtOnce } = publisher.blog.traits;
  const size = rollsBack ? BATCH : 1;
  const waiting = chunk(changes, savesAllAtOnce ? Math.max(changes.length, 1) : size);
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    const applied = await applyBatch(publisher, batch, approver, signal);
    const failed = applied.filter(({ kind }) => kind === "failed");
    const retried = batch.length > 1 && !savesAllAtOnce && !signal?.aborted ? failed : [];
    // By halves, one refused post among a hundred costs 14 more tries. A blog out of reach shows by one more.
    const again = batch.filter((plan) => retried.some((each) => each.plan === plan));
    waiting.unshift(...chunk(again, retried.some(isOutOfReach) ? 1 : Math.ceil(again.length / 2) || 1));
    const final = applied.filter((each) => !retried.includes(each));
    results.push(...final);
    onProgress?.(results.length, plans.length);
    if (final.some(isOutOfReach)) break;
  }
  return results;
}

/** A page has to be there before one is put under it. */
function depthOf({ wanted }: BlogPlan): number {
  return stepsOf(wanted?.extra.parent_page ?? "").length;
}

function isOutOfReach(applied: Applied): boolean {
  return "isOwnFault" in applied && !applied.isOwnFault;
}

function applyBatch(
  publisher: Publisher,
  plans: readonly BlogPlan[],
  approver: Approver,
  signal: AbortSignal | undefined,
): Promise<Applied[]> {
  const underLock = async (): Promise<Applied[]> => {
    const awaited = await recover(publisher);
    const stale = await findStalePlans(publisher, plans);
    const held = plans.flatMap((plan): Applied[] => {
      const cause = stale.get(plan);
      if (cause) return [staleAs(plan, cause)];
      if (!awaited.some((change) => concerns(change, plan))) return [];
      return [{ plan, kind: "failed", remarks: [{ code: "earlierChangeAwaited" }], isOwnFault: true }];
    });
    const due = plans.filter((plan) => !held.some((each) => each.plan === plan));
    return [...held, ...(due.length > 0 ? await attempt(publisher, due, approver, signal) : [])];
  };
  // `attempt` throws only before it has sent anything.
  return publisher.ledger.exclusively(underLock).catch((error: unknown) => {
    const remarks = [remarkOf(error)];
    return plans.map((plan) => ({ plan, kind: "failed", remarks, isOwnFault: false }));
  });
}

function concerns({ postId, link }: Change, plan: Plan): boolean {
  return postId === plan.existing?.id || (plan.kind === "publish" && link?.draft.slug === plan.draft.slug);
}

/** Brings the ledger up to date with those of the drafts that need no write, and the site with what it has missed. */
export async function rememberUnchanged(publisher: Publisher, all: readonly Plan[]): Promise<void> {
  const plans = all.flatMap((plan) =>
    plan.kind === "publish" && plan.isUnchanged && plan.blockers.length === 0 ? plan : [],
  );
  const { ledger } = publisher;
  const root = publisher.folder.root();
  const outdated = plans.filter(({ existing, link, draft, article }) => {
    if (!existing || !link || link.isFromMark) return true;
    const isMoved = link.folder !== root || link.path !== draft.path;
    const isResaved = link.draft.version !== draft.version || link.basis !== article.basis;
    const isMarkedAnew = link.draft.status !== standingOf(draft) || (!link.optedInWith && optInKeyOf(draft));
    return isMoved || isResaved || isMarkedAnew || !isEqual(link.stored, fingerprint(existing));
  });
  for (const batch of chunk(outdated, BATCH)) {
    await ledger.exclusively(async () => {
      await recover(publisher);
      const stale = await findStalePlans(publisher, batch);
      await publisher.remember();
      const links: Link[] = [];
      for (const plan of batch) {
        if (!plan.existing || stale.has(plan)) continue;
        const link = linkOf(root, plan, plan.existing);
        // A post that the blog has saved since is what its next edits have to be compared with.
        if (plan.link && !isEqual(plan.link.stored, link.stored))
          await ledger.rememberPull(link, plan.existing);
        else links.push(link);
      }
      await ledger.relink(links);
    });
  }
  const untold = plans.length > 0 && (await tellSite(publisher));
  if (untold) log("warn", wordsOf(untold, "terminal"));
}
