// Some blogs show a hidden post in full to whoever has its preview's address. That address is made of the post's
// identifier, which visitors can read while the post is live, and which no write changes.
import { mapAsync } from "es-toolkit";
import { changedFields, fingerprint } from "../../blog/fingerprint.ts";
import { isFuture, type StoredPost, visibilityOf } from "../../blog/post.ts";
import type { Change, Link } from "../../ledger/records.ts";
import { byWeight, type Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { hasLimitedText } from "./opened-text.ts";
import { type BlogPlan, isDue, type PublishPlan, type UndoPlan } from "./plan.ts";
import { unpublishPlan } from "./unpublish.ts";

/** The changes that bring no new words. */
const STATE_FIELDS: readonly string[] = ["status", "date", "audience"];
/** Posts whose history is read at once. */
const CONCURRENCY = 8;

export function guardPreviews(publisher: Publisher, plans: readonly BlogPlan[]): Promise<BlogPlan[]> {
  return mapAsync(plans, (plan) => guardPreview(publisher, plan), { concurrency: CONCURRENCY });
}

/** The plan with no private note's text sent to such a preview, and with all else that it would show named. */
export async function guardPreview(publisher: Publisher, plan: BlogPlan): Promise<BlogPlan> {
  if (!(await leavesKnownPreview(publisher, plan))) return plan;
  return withRemarks(publisher, plan.kind === "publish" ? withoutPrivateText(publisher, plan) : plan);
}

export async function guardUndo(publisher: Publisher, plan: UndoPlan): Promise<UndoPlan> {
  return (await leavesKnownPreview(publisher, plan)) ? withRemarks(publisher, plan) : plan;
}

async function leavesKnownPreview(publisher: Publisher, plan: BlogPlan): Promise<boolean> {
  const { blog } = publisher;
  const { existing, wanted, link } = plan;
  if (!existing || !wanted || !isDue(plan) || !blog.previewOf?.(existing).isOpen) return false;
  if (visibilityOf(wanted, blog.traits.holdsFutureDates) === "live") return false;
  return mayHaveBeenLive(publisher, existing, link);
}

async function mayHaveBeenLive(
  { ledger }: Publisher,
  post: StoredPost,
  link: Link | undefined,
): Promise<boolean> {
  if (post.visibility === "live") return true;
  // A post keeps its date when it is taken offline on the blog. One that only its draft gave it tells nothing.
  const isDateOurs = link?.wasLive === false && link.stored.date === fingerprint(post).date;
  if (post.date !== undefined && !isFuture(post.date) && !isDateOurs) return true;
  for await (const change of ledger.changes.newestFirst(post.id)) if (showsItLive(change)) return true;
  return false;
}

function showsItLive({ at, detail: { wasLive, left } }: Change): boolean {
  return wasLive === true || (left?.status === "published" && (left.date ?? at) <= at);
}

/** A private note hides its post, as it does in a batch, and its text stays at home. */
function withoutPrivateText(publisher: Publisher, plan: PublishPlan): BlogPlan {
  const { existing, link, wanted, draft } = plan;
  if (!existing || !link || !draft.hold?.isPrivate || wanted.status !== "draft") return plan;
  const hiding = unpublishPlan(publisher, existing, link);
  const why: Remark = { code: "privateTextKeptBack", reason: draft.hold.reason };
  return { ...hiding, note: draft, notices: [why, ...hiding.notices] };
}

function withRemarks<Some extends BlogPlan>(publisher: Publisher, plan: Some): Some {
  const { losses, notices } = byWeight(previewRemarks(publisher, plan));
  return { ...plan, losses: [...plan.losses, ...losses], notices: [...plan.notices, ...notices] };
}

function previewRemarks({ blog }: Publisher, plan: BlogPlan): Remark[] {
  const { existing, wanted } = plan;
  if (!existing || !wanted) return [];
  const hasNewText = changedFields(existing, wanted).some((name) => !STATE_FIELDS.includes(name));
  if (!hasNewText && existing.visibility !== "live") return [];
  const { name, body } = blog.holds;
  if (hasNewText && plan.kind === "publish" && plan.draft.hold?.isPrivate)
    return [{ code: "previewOpensText", blog: name, text: "private" }];
  if (hasLimitedText(wanted, body)) return [{ code: "previewOpensText", blog: name, text: "members-only" }];
  return [{ code: "previewWasPublic", blog: name, hasNewText }];
}
