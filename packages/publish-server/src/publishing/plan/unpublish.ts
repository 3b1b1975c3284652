import type { StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import type { Remark } from "../../remarks/remark.ts";
import { hidden } from "../projection/date.ts";
import type { Publisher } from "../publisher.ts";
import { frontPageRemarks } from "./front-page.ts";
import type { UnpublishPlan } from "./plan.ts";

/** The blocker of a plan that hides a post, if there is one. */
export function hidingBlockers(
  { blog }: Publisher,
  post: StoredPost,
  dependents: readonly string[] = [],
): Remark[] {
  const { cannotHide } = blog.traits;
  return cannotHide && post.status !== "draft" ? [{ code: "cannotHide", ...cannotHide, dependents }] : [];
}

/** For a plan that takes a post's text away from readers. */
export function historyNotices({ blog }: Publisher): Remark[] {
  return blog.traits.keepsHistory ? [{ code: "historyKeeps" }] : [];
}

export function unpublishPlan(
  publisher: Publisher,
  existing: StoredPost,
  link: Link | undefined,
): UnpublishPlan {
  const wanted = hidden(existing, publisher.blog.holds);
  const notices = [...frontPageRemarks(existing, wanted), ...historyNotices(publisher)];
  if (!link) notices.push({ code: "notFromDraft" });
  return {
    kind: "unpublish",
    existing,
    link,
    wanted,
    isUnchanged: existing.status === "draft",
    losses: [],
    notices,
    blockers: hidingBlockers(publisher, existing),
  };
}
