// New posts that would open a limited one. A draft need not name its post's audience, so it loses that with the post.
import { isWider, readersOf } from "../../blog/audience.ts";
import { fingerprint } from "../../blog/fingerprint.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { isFileGone } from "../tracking/matching.ts";
import type { Tracked } from "../tracking/track.ts";
import { phrasesIn } from "./opened-text.ts";

/** A limited post whose draft is gone, perhaps because it was both renamed and edited. */
export interface LimitedOrphan {
  readonly post: PostFields & { readonly id: string };
  readonly phrases: ReadonlySet<string>;
}

export async function findLimitedOrphans(
  { blog, ledger, folder }: Publisher,
  drafts: readonly Tracked[],
): Promise<LimitedOrphan[]> {
  if (blog.holds.audiences.kinds.length === 0 || drafts.every(({ post }) => post)) return [];
  const root = folder.root();
  const gone = (await ledger.links.all()).filter((link) => link.folder === root && isFileGone(link));
  if (gone.length === 0) return [];
  const posts = await blog.postsById(gone.map(({ postId }) => postId));
  return posts
    .filter(({ audience }) => audience.kind !== "public")
    .map((post) => ({ post, phrases: phrasesIn(post.html ?? "") }));
}

export function lostLimits(
  tracked: Tracked,
  wanted: PostFields,
  orphans: readonly LimitedOrphan[],
): Remark[] {
  if (tracked.post) return [];
  const to = readersOf(wanted.audience);
  if (revivesLimited(tracked, wanted)) return [{ code: "widerAudience", from: "some readers only", to }];
  const original = originalAmong(orphans, wanted);
  return original ? [{ code: "copiesLimited", id: original.id, from: readersOf(original.audience), to }] : [];
}

/** Whether the draft's post was deleted on the blog, and had a limit that the new one would lack. */
function revivesLimited({ draft, link }: Tracked, wanted: PostFields): boolean {
  // The public's fingerprint is empty.
  const former = link?.stored.audience;
  if (!former || former === fingerprint(wanted).audience) return false;
  return !draft.audiences.some(({ kind }) => kind !== "public");
}

/** The post for fewer readers of which most is in the new one. */
function originalAmong(
  orphans: readonly LimitedOrphan[],
  wanted: PostFields,
): LimitedOrphan["post"] | undefined {
  const narrower = orphans.filter(({ post }) => isWider(wanted.audience, post.audience));
  if (narrower.length === 0) return undefined;
  const own = [...phrasesIn(wanted.html ?? "")];
  return narrower.find(({ phrases }) => own.filter((each) => phrases.has(each)).length * 2 > phrases.size)
    ?.post;
}
