// Plans that would send the blog a note that is private, or that was until a rule fell away.
import type { Draft } from "@draftwire/shared/drafts/draft";
import type { PostFields } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { optInKeyOf } from "../tracking/standing.ts";
import type { Tracked } from "../tracking/track.ts";

/** The link of a note that was published from this vault because it opted in. Looked up only if some draft does not. */
export async function findFormerOptIn(
  { folder, ledger }: Publisher,
  drafts: readonly Tracked[],
): Promise<Link | undefined> {
  if (!folder.traits().isVault || !drafts.some(({ draft }) => needsNoOptIn(draft))) return undefined;
  const root = folder.root();
  const undone = (await ledger.changes.unlinkingUndos()).flatMap(({ detail }) => detail.linkBefore ?? []);
  return [...(await ledger.links.all()), ...undone].find((link) => link.folder === root && link.optedInWith);
}

/** While any note of a vault opts in, each of the others is private. */
function needsNoOptIn(draft: Draft): boolean {
  return !draft.hold?.isPrivate && optInKeyOf(draft) === undefined;
}

export function lostOptIn({ draft, post }: Tracked, wanted: PostFields, former: Link | undefined): Remark[] {
  if (!former?.optedInWith || !needsNoOptIn(draft)) return [];
  // A hidden post counts too, since its files are public.
  const isComingOut = !post || (post.status === "draft" && wanted.status === "published");
  return isComingOut ? [{ code: "optInEnded", key: former.optedInWith, path: former.path }] : [];
}

/** What a plan says of a note that is not ready. */
export function holdRemarks(
  { draft, link, post }: Tracked,
  wanted: PostFields,
  isUnchanged: boolean,
): Remark[] {
  if (!draft.hold || wanted.audience.kind === "private") return [];
  const { reason, isPrivate } = draft.hold;
  const keepsStatus = link !== undefined && post?.status === wanted.status;
  if (wanted.status === "draft") return keepsStatus ? [] : [{ code: "staysHidden", reason }];
  if (!isPrivate) return keepsStatus ? [] : [{ code: "shownThoughHeld", reason }];
  const wasChosen = keepsStatus && link.draft.status === "private";
  return [{ code: wasChosen || isUnchanged ? "privateStaysShown" : "showsPrivate", reason }];
}
