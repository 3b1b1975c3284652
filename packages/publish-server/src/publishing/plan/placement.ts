import { instantIn } from "@draftwire/shared/drafts/dates";
import type { PostStatus } from "../../blog/post.ts";
import { standingOf } from "../tracking/standing.ts";
import type { Tracked } from "../tracking/track.ts";

/** Where and when a draft's post stands. An update keeps each as it is unless the person changed it. */
export interface Placement {
  readonly slug: string;
  readonly status: PostStatus;
  /** Undefined keeps the post's date. */
  readonly date: Date | undefined;
  readonly isDatedNow: boolean;
}

export function placementOf(
  tracked: Tracked,
  requested: PostStatus | undefined,
  zone: string,
  now: Date,
): Placement {
  const { draft, post } = tracked;
  const last = post && tracked.link?.draft;

  // A slug made from the path never moves a post: that is what lets a renamed draft keep its URL.
  const movesPost = draft.hasOwnSlug && draft.slug !== last?.slug;
  const slug = movesPost ? draft.slug : (post?.slug ?? draft.slug);

  const headerStatus = draft.status === "draft" ? "draft" : "published";
  // A private post is hidden by its audience, and the projection decides whether that stays.
  const keepsStatus =
    post &&
    post.audience.kind !== "private" &&
    (last ? last.status === standingOf(draft) : draft.status !== "draft");
  const status = requested ?? (keepsStatus ? post.status : headerStatus);

  if (draft.date) {
    const keepsDate = last?.date === draft.date.text && post?.date !== undefined;
    return { slug, status, date: keepsDate ? undefined : instantIn(draft.date, zone), isDatedNow: false };
  }
  const neverShown =
    !post || (post.status === "draft" && (post.date === undefined || tracked.link?.wasLive === false));
  const lostSchedule = post?.visibility === "scheduled" && last?.date !== undefined;
  const staysPrivate =
    post?.audience.kind === "private" && draft.audiences.every(({ kind }) => kind === "private");
  const isDatedNow = status === "published" && !staysPrivate && (neverShown || lostSchedule);
  return { slug, status, date: isDatedNow ? now : undefined, isDatedNow };
}
