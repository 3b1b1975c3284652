// A blog that keeps its history can take nothing back, so it gets only what everyone may read now.
import { isFuture } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { type BlogPlan, isDue, type PublishPlan } from "./plan.ts";
import { unpublishPlan } from "./unpublish.ts";

export function heldToHistory({ blog }: Publisher, plan: PublishPlan): PublishPlan {
  if (!blog.traits.keepsHistory) return plan;
  // The files of a hidden post are gone with it.
  const held = plan.wanted.status === "draft" ? { ...plan, media: [], newFiles: [] } : plan;
  const refusal = plan.isUnchanged || takesOffline(plan) ? undefined : refusalOf(plan);
  if (!refusal) return held;
  return {
    ...held,
    losses: [],
    notices: plan.notices.filter(({ code }) => code !== "staysHidden"),
    blockers: [refusal, ...plan.blockers.filter(({ code }) => code !== "futureDate")],
  };
}

function refusalOf({ draft: { hold }, wanted, blockers, verbatim }: PublishPlan): Remark | undefined {
  // The blockers of a file that goes as it is name its mark, by line.
  if (verbatim && hold) return undefined;
  if (hold?.isPrivate) return { code: "privateNeverPushed", reason: hold.reason };
  if (wanted.status === "draft") return { code: "hiddenNeverPushed", hold: hold?.reason };
  const stated = blockers.find((blocker) => blocker.code === "futureDate")?.date;
  const date = isFuture(wanted.date) ? wanted.date : stated;
  return date === undefined ? undefined : { code: "futureNeverPushed", date };
}

function takesOffline({ existing, link, wanted }: PublishPlan): boolean {
  return wanted.status === "draft" && link !== undefined && existing?.status === "published";
}

/** A draft that is no longer ready hides its post, and its new text stays at home. */
export function hidingInstead(publisher: Publisher, plan: PublishPlan): BlogPlan {
  const { existing, link, draft } = plan;
  if (!publisher.blog.traits.keepsHistory || !existing || !isDue(plan) || !takesOffline(plan)) return plan;
  const hiding = unpublishPlan(publisher, existing, link);
  const why = plan.notices.filter(({ code }) => code === "staysHidden");
  return { ...hiding, note: draft, notices: [...why, ...hiding.notices] };
}
