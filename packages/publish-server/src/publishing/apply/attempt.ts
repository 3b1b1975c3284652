import { messageOf } from "@draftwire/shared/errors";
import { describeFailure } from "@draftwire/shared/failure";
import { log } from "@draftwire/shared/log";
import { compact, pick, zip } from "es-toolkit";
import type { Blog } from "../../blog/blog.ts";
import { RefusedError } from "../../blog/failures.ts";
import { BODY_FIELDS } from "../../blog/fields.ts";
import { fingerprint, fits } from "../../blog/fingerprint.ts";
import { type Mark, writeIdOf } from "../../blog/mark.ts";
import type { PostFields, StoredPost, TermSlug } from "../../blog/post.ts";
import { publicUrlOf } from "../../blog/post.ts";
import type { Save, SaveResult } from "../../blog/save.ts";
import type { Approver, Change, NewChange, Phase } from "../../ledger/records.ts";
import { remarkOf } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { BlogPlan } from "../plan/plan.ts";
import type { Publisher } from "../publisher.ts";
import type { Applied } from "./applied.ts";
import { staleAs } from "./applied.ts";
import { changeOf, saveOf } from "./changes.ts";
import { carriedMark, markFor } from "./marking.ts";
import { findMedia, markSharedMedia, mediaOf, storeMedia } from "./media.ts";
import { judge } from "./read-back.ts";
import { type Fate, findFates, recordFates } from "./recover.ts";

/** One plan on its way: its change as the ledger has it, and the blog's answer once there is one. */
interface Step {
  readonly plan: BlogPlan;
  readonly change: Change;
  readonly result?: SaveResult;
}

/** Why the blog gave no result. */
interface Mishap {
  readonly remark: Remark;
  /** True when it says nothing about the blog's reach. */
  readonly isOwnFault: boolean;
}

/** A change's fate, and what the person is told of it. */
interface Ending {
  readonly fate: Fate;
  readonly applied: Applied;
}

/** Record, write, read back, settle, for as many plans as one call to the blog can save. Call it under the blog's lock. */
export async function attempt(
  publisher: Publisher,
  plans: readonly BlogPlan[],
  approver: Approver,
  signal: AbortSignal | undefined,
): Promise<Applied[]> {
  const { blog, ledger } = publisher;
  const root = publisher.folder.root();
  const urls = await findMedia(publisher, plans);
  await markSharedMedia(publisher, plans, urls);
  await publisher.remember();
  const now = Date.now();
  // A blog with no place for a mark is spared the work.
  const markOf = (plan: BlogPlan, { link }: NewChange): Mark | undefined =>
    blog.postsMarked && markFor(plan, link, now, blog.holds);
  const recorded = await ledger.changes.intend(
    plans.map((plan) => {
      const change = intentOf(publisher, plan, urls, approver);
      const mark = markOf(plan, change);
      return { ...change, detail: { ...change.detail, operation: mark && writeIdOf(mark) } };
    }),
    approver,
  );
  let steps = zip(plans, recorded).map(([plan, change]): Step => ({ plan, change }));

  const answered = (results: readonly SaveResult[], phase: Phase): Step[] =>
    zip(steps, results).map(([step, result]) => {
      if (result.kind === "stale") return { ...step, result };
      return { ...step, result, change: { ...revised(root, step, result.post, result.receipt), phase } };
    });
  const beforeCommit = async (results: readonly SaveResult[]): Promise<void> => {
    const committing = answered(results, "pending");
    for (const step of committing) await refuseIfHarmful(blog, step);
    await ledger.changes.amend(committing.map(({ change }) => change));
    steps = committing;
  };
  const amend = async (amended: (change: Change) => Change): Promise<void> => {
    steps = steps.map((step) => ({ ...step, change: amended(step.change) }));
    await ledger.changes.amend(steps.map(({ change }) => change));
  };
  const beforeMaking = (terms: readonly TermSlug[]): Promise<void> =>
    amend((change) => {
      const newTerms = [...(change.detail.newTerms ?? []), ...terms];
      return { ...change, detail: { ...change.detail, newTerms } };
    });
  // Uploads and new terms can take minutes, and the wait for a late save must count from the save itself.
  const beforeSending = (): Promise<void> => amend((change) => ({ ...change, at: new Date().toISOString() }));

  let isSent = false;
  try {
    for (const [index, step] of steps.entries()) {
      signal?.throwIfAborted();
      const plan = await storeMedia(publisher, step.plan, urls);
      if (plan === step.plan) continue;
      const change = revised(root, { ...step, plan }, plan.wanted, undefined);
      await ledger.changes.amend([change]);
      steps[index] = { plan, change };
    }
    signal?.throwIfAborted();
    isSent = true;
    const saves = steps.map(({ plan, change }) => saveOf(plan, markOf(plan, change)));
    const results = await blog.save(saves, { signal, beforeMaking, beforeSending, beforeCommit });
    // A blog that rolls back has given its results already, but may have more to say of them now.
    steps = blog.traits.rollsBack
      ? zip(steps, results).map(([step, result]) => ({ ...step, result }))
      : answered(results, "intended");
  } catch (error) {
    const remark: Remark = signal?.aborted ? { code: "cancelled" } : remarkOf(error);
    const isOwnFault = !signal?.aborted && (error instanceof RefusedError || !isSent);
    const fates = await fatesAfterFailure(publisher, steps, isSent, !isOwnFault);
    return asGiven(plans, await settle(publisher, steps, fates, { remark, isOwnFault }));
  }
  const fates = steps.map(
    ({ change, result }): Fate =>
      result?.kind === "saved" ? { kind: "written", change, post: result.post } : { kind: "lost", change },
  );
  return asGiven(plans, await settle(publisher, steps, fates, undefined));
}

/** Storing its images gives a plan their addresses. The caller knows it as it was. */
function asGiven(plans: readonly BlogPlan[], results: readonly Applied[]): Applied[] {
  return zip(plans, results).map(([plan, applied]) => ({ ...applied, plan }));
}

/** `urls` has the images that the blog holds already. */
function intentOf(
  { blog, folder }: Publisher,
  plan: BlogPlan,
  urls: ReadonlyMap<string, string>,
  { approval }: Approver,
): NewChange {
  const change = changeOf(folder.root(), plan, plan.wanted);
  // Such a blog commits only after the whole change is recorded, so the post's text need not be written twice.
  const texts = blog.traits.rollsBack && { before: undefined, left: undefined };
  const detail = {
    ...change.detail,
    ...texts,
    approval,
    newMedia: mediaOf(plan).flatMap(({ name }) => (urls.has(name) ? [] : [name])),
    wasLive: plan.existing?.visibility === "live",
    urlBefore: publicUrlOf(plan.existing),
  };
  return { ...change, detail };
}

function revised(
  root: string,
  { plan, change }: Step,
  post: PostFields | undefined,
  receipt: unknown,
): Change {
  const intent = pick(change.detail, [
    "operation",
    "approval",
    "newMedia",
    "newTerms",
    "wasLive",
    "urlBefore",
  ]);
  const next = changeOf(root, plan, post);
  return {
    ...change,
    ...next,
    detail: { ...next.detail, ...intent, receipt },
  };
}

/** While the blog can still roll back. An undo goes as far as the blog lets it, unless it would show too much. */
async function refuseIfHarmful(blog: Blog, { plan, result }: Step): Promise<void> {
  if (result?.kind !== "saved") return;
  const { exposure, damage } = await judge(blog, plan, result.post);
  const harm = exposure ?? (plan.kind === "undo" ? undefined : damage);
  if (harm) throw new RefusedError(harm);
}

async function fatesAfterFailure(
  publisher: Publisher,
  steps: readonly Step[],
  isSent: boolean,
  mayBeLate: boolean,
): Promise<Fate[]> {
  const changes = steps.map(({ change }) => change);
  const all = (kind: "lost" | "open"): Fate[] => changes.map((change) => ({ kind, change }));
  return isSent ? findFates(publisher, changes, mayBeLate).catch(() => all("open")) : all("lost");
}

async function settle(
  publisher: Publisher,
  steps: readonly Step[],
  fates: readonly Fate[],
  mishap: Mishap | undefined,
): Promise<Applied[]> {
  const endings: Ending[] = [];
  for (const [step, fate] of zip(steps, fates)) endings.push(await endingOf(publisher, step, fate, mishap));
  // What is true of the blog does not depend on this. The changes stay open, and the next call settles them.
  await recordFates(
    publisher,
    endings.map(({ fate }) => fate),
  ).catch((error: unknown) => log("warn", messageOf(error)));
  return endings.map(({ applied }) => applied);
}

async function endingOf(
  publisher: Publisher,
  step: Step,
  fate: Fate,
  mishap: Mishap | undefined,
): Promise<Ending> {
  const { plan, result } = step;
  if (result?.kind === "stale") return { fate, applied: staleAs(plan, result.cause) };
  const cause = mishap ? [mishap.remark] : [];
  if (fate.kind !== "written") {
    const kind = fate.kind === "open" ? "unknown" : "failed";
    return { fate, applied: { plan, kind, remarks: cause, isOwnFault: mishap?.isOwnFault ?? true } };
  }

  const verdict = await judge(publisher.blog, plan, fate.post);
  const { existing } = plan;
  if (
    verdict.damage &&
    existing &&
    fate.post &&
    plan.kind === "publish" &&
    fits(fate.post, fingerprint(existing))
  ) {
    // The blog may have taken the new mark alone, which must not pass for another machine's write.
    if (plan.link && fate.post.mark)
      await publisher.ledger.relink([{ ...plan.link, markedAt: fate.post.mark.writtenAt }]);
    const lost: Fate = { kind: "lost", change: fate.change };
    return { fate: lost, applied: { plan, kind: "failed", remarks: verdict.remarks, isOwnFault: true } };
  }
  const hiding = verdict.exposure && fate.post && (await hideAtOnce(publisher.blog, fate.post));
  const post = hiding?.post ?? fate.post;
  const remarks = [
    ...compact([verdict.exposure, hiding?.remark]),
    ...(result?.notices ?? []),
    ...verdict.remarks,
    // Where the answer was lost, its cause may be why the post is not as planned.
    ...(verdict.remarks.length > 0 && !result ? cause : []),
  ];
  const change = hiding && post ? asLeft(fate.change, post) : fate.change;
  return {
    fate: { kind: "written", change: verdict.damage && post ? withBodyStillDue(change, post) : change, post },
    applied: { plan, kind: "written", post, remarks },
  };
}

/** Nobody is asked: to hide it is to go back to what the person agreed to, or to less. */
async function hideAtOnce(blog: Blog, shown: StoredPost): Promise<{ post: StoredPost; remark: Remark }> {
  const stillShown = (cause: string): { post: StoredPost; remark: Remark } => ({
    post: shown,
    remark: { code: "stillShown", cause },
  });
  try {
    const mark = carriedMark(shown, { ...shown, status: "draft" }, shown.mark?.writtenAt ?? 0);
    const save: Save = { kind: "hide", existing: shown, mark };
    const [result] = await blog.save([save], { signal: undefined, beforeCommit: async () => {} });
    const post = result?.kind === "saved" ? result.post : undefined;
    return post?.visibility === "draft" ? { post, remark: { code: "hiddenAtOnce" } } : stillShown("");
  } catch (error) {
    return stillShown(describeFailure(error));
  }
}

/** The change, as one that left the post so. */
function asLeft({ link, detail, ...change }: Change, post: StoredPost): Change {
  const stored = fingerprint(post);
  return { ...change, link: link && { ...link, stored }, detail: { ...detail, after: stored, left: post } };
}

/** The draft's text does not count as sent, so its status stays `changed`, and publishing tries again. */
function withBodyStillDue({ link, ...change }: Change, post: StoredPost): Change {
  const sent = { ...link?.sent, ...pick(fingerprint(post), BODY_FIELDS) };
  return { ...change, link: link && { ...link, sent, basis: undefined } };
}
