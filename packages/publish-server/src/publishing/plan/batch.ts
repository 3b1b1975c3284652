import { isPattern, selectDrafts } from "@draftwire/shared/drafts/select";
import { compact, difference } from "es-toolkit";
import type { PostStatus } from "../../blog/post.ts";
import { Failure } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { findPost } from "../tracking/find-posts.ts";
import { linkTo, type Tracked, track } from "../tracking/track.ts";
import { hidingInstead } from "./history.ts";
import { guardPreview, guardPreviews } from "./open-previews.ts";
import { type BlogPlan, isDue, type Plan, type UnpublishPlan } from "./plan.ts";
import { type PublishOptions, planDrafts } from "./publish.ts";
import { unpublishPlan } from "./unpublish.ts";

/** The plans that one question is about. */
export interface Batch {
  /** The paths and globs, as they were given. */
  readonly patterns: readonly string[];
  readonly plans: readonly Plan[];
  /** What was named and got no plan, and why. */
  readonly omissions: readonly Remark[];
  /** Plans that could be written, and that a yes does not cover unless the person puts them back. */
  readonly leftOut?: readonly LeftOut[];
  /** What its drafts were planned with. */
  readonly options?: PublishOptions;
}

export interface LeftOut {
  readonly plan: Plan;
  readonly why: Remark;
}

/** A server holds each question for as long as it is open, with every post's text several times over. */
export const MOST_IN_A_CALL = 5000;

export function batchOf(plan: Plan): Batch {
  return { patterns: [], plans: [plan], omissions: [] };
}

/** The plan, if it is all that there is to say. */
export function onlyPlan({ plans, omissions, leftOut = [] }: Batch): Plan | undefined {
  return plans.length === 1 && omissions.length === 0 && leftOut.length === 0 ? plans[0] : undefined;
}

export async function planUnpublish(publisher: Publisher, reference: string): Promise<BlogPlan> {
  const existing = await findPost(publisher.blog, reference);
  return guardPreview(publisher, unpublishPlan(publisher, existing, await linkTo(publisher, existing)));
}

/** `most` is the number of drafts that the caller can hold. */
export async function planBatch(
  publisher: Publisher,
  patterns: readonly string[],
  options: PublishOptions,
  most: number,
): Promise<Batch> {
  const { folder } = publisher;
  const selected = selectDrafts(folder, patterns);
  if (selected.length > 1 && options.post !== undefined)
    throw new Failure({ code: "postTakesOneDraft", post: options.post });
  if (selected.length > most) throw new Failure({ code: "tooManyDrafts", count: selected.length, most });
  const drafts = selected.map((path) => folder.read(path));
  const isNamedAlone = selected.length === 1 && !patterns.some((each) => isPattern(folder, each));
  // A batch sends the blog nothing of a private note, not even as a hidden post, whose files would be public.
  const held = isNamedAlone ? [] : drafts.filter(({ hold }) => hold?.isPrivate);
  const tracked = held.length > 0 ? await track(publisher, held) : [];
  const kept = tracked.filter((each) => !hasPrivatePost(publisher, each));
  const privateNotes = kept.map(({ draft }) => draft);
  const hidings = planHidings(publisher, kept, options.status);
  const withdrawn = withdrawnBy(hidings);
  const published = await planDrafts(publisher, difference(drafts, privateNotes), options, withdrawn);
  const planned = [...published.map((plan) => hidingInstead(publisher, plan)), ...hidings];
  const plans = await guardPreviews(publisher, planned);
  const notes = difference(privateNotes, compact(hidings.map(({ note }) => note)));
  const [first] = notes;
  if (!first?.hold) return { patterns, plans, omissions: [], options };
  const omission: Remark = {
    code: "privateNotes",
    count: notes.length,
    path: first.path,
    reason: first.hold.reason,
  };
  return { patterns, plans, omissions: [omission], options };
}

/** The paths of the private notes whose posts these plans hide. */
export function withdrawnBy(plans: readonly Plan[]): string[] {
  return plans
    .filter(isDue)
    .flatMap((plan) => (plan.kind === "unpublish" && plan.note ? plan.note.path : []));
}

/** Whether the note asks for its post to be private, on a blog that can keep it so. It is then updated like any other. */
function hasPrivatePost({ blog }: Publisher, { draft, link, post }: Tracked): boolean {
  const asksForIt = draft.audiences.some(({ kind }) => kind === "private");
  return asksForIt && Boolean(link && post) && blog.holds.audiences.kinds.includes("private");
}

/** For the notes whose posts can be seen, unless the person has chosen that since the note became private. */
function planHidings(
  publisher: Publisher,
  notes: readonly Tracked[],
  status: PostStatus | undefined,
): UnpublishPlan[] {
  return notes.flatMap(({ draft, link, post }) => {
    if (!link || !post || post.status === "draft") return [];
    const isChosen = link.draft.status === "private" && status !== "draft";
    // A slip in a site's config is no cause to take all of its posts down.
    if (isChosen || draft.hold?.isInDoubt) return [];
    const notice: Remark = { code: "staysHidden", reason: draft.hold?.reason ?? "" };
    const plan = unpublishPlan(publisher, post, link);
    return { ...plan, note: draft, notices: [notice, ...plan.notices] };
  });
}
