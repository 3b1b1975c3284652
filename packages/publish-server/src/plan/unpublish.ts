import type { Site } from "../site.ts";
import { findPost, linkTo } from "../tracking/track.ts";
import type { UnpublishPlan } from "./plan.ts";

export const CANNOT_HIDE =
  "This blog has no state that hides a post, and Draftwire does not delete it instead.";

export async function planUnpublish(site: Site, reference: string): Promise<UnpublishPlan> {
  const existing = await findPost(site.blog, reference);
  const link = await linkTo(site, existing);
  return {
    kind: "unpublish",
    existing,
    link,
    isSettled: existing.status === "draft",
    overwrites: false,
    notices: link ? [] : ["This post was not made from one of the drafts."],
    blockers: site.blog.traits.canHide ? [] : [CANNOT_HIDE],
  };
}
