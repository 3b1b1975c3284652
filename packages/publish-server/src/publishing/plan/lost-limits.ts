// New posts that would open a limited one. A draft need not name its post's audience, so it loses that with the post.
import { AUDIENCE_KINDS } from "@draftwire/shared/drafts/draft";
import { uniqBy } from "es-toolkit";
import { isWider, readersOf } from "../../blog/audience.ts";
import { fingerprint } from "../../blog/fingerprint.ts";
import { type Audience, type PostFields, PUBLIC, type RecordedFields } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { isFileGone } from "../tracking/matching.ts";
import type { Tracked } from "../tracking/track.ts";
import { phrasesIn } from "./opened-text.ts";

/** A limited post that was parted from its draft: the post is trashed or undone, or the draft is gone. */
export interface LimitedOrphan {
  readonly id: string;
  /** That of its draft. */
  readonly path: string;
  readonly audience: Audience;
  readonly isDeleted: boolean;
  /** By which its text is known again under another name. Empty while its draft is still there. */
  readonly phrases: ReadonlySet<string>;
}

const SOME_TIERS: Audience = { kind: "tiers", tiers: [] };

export async function findLimitedOrphans(
  publisher: Publisher,
  drafts: readonly Tracked[],
): Promise<LimitedOrphan[]> {
  const postless = drafts.filter(({ post }) => !post);
  if (publisher.blog.holds.audiences.kinds.length === 0 || postless.length === 0) return [];
  const root = publisher.folder.root();
  const ofGoneDrafts = (await publisher.ledger.links.all()).filter(
    (link) => link.folder === root && isFileGone(link),
  );
  const ofGonePosts = postless.flatMap(({ link }) => link ?? []);
  const links = uniqBy([...ofGoneDrafts, ...ofGonePosts], ({ postId }) => postId);
  return [...(await orphansOnBlog(publisher, links)), ...(await undoneOrphans(publisher, root))];
}

/** Also those in the blog's trash, which still shows a limit that was set on the blog. */
async function orphansOnBlog({ blog }: Publisher, links: readonly Link[]): Promise<LimitedOrphan[]> {
  if (links.length === 0) return [];
  const linkTo = new Map(links.map((link) => [link.postId, link]));
  const ids = [...linkTo.keys()];
  const present = await blog.postsById(ids);
  const trashed = (await blog.postsInTrash?.(ids)) ?? [];
  return [
    ...present.flatMap((post) => asOrphan(post, linkTo.get(post.id), false)),
    ...trashed.flatMap((post) => asOrphan(post, linkTo.get(post.id), true)),
  ];
}

/** Of each draft, the last post that an undo took from it. */
async function undoneOrphans({ ledger }: Publisher, root: string): Promise<LimitedOrphan[]> {
  const undos = (await ledger.changes.unlinkingUndos()).filter(
    ({ detail }) => detail.linkBefore?.folder === root,
  );
  return uniqBy(undos, ({ detail }) => detail.linkBefore?.path).flatMap(({ detail }) =>
    detail.before ? asOrphan(detail.before, detail.linkBefore, true) : [],
  );
}

/** Empty for a public post. */
function asOrphan(post: RecordedFields, link: Link | undefined, isDeleted: boolean): LimitedOrphan[] {
  const { audience = PUBLIC, html = "" } = post;
  if (!link || audience.kind === "public") return [];
  const phrases = phrasesIn(isFileGone(link) ? html : "");
  return [{ id: link.postId, path: link.path, audience, isDeleted, phrases }];
}

export function lostLimits(
  tracked: Tracked,
  wanted: PostFields,
  orphans: readonly LimitedOrphan[],
): Remark[] {
  if (tracked.post) return [];
  const to = readersOf(wanted.audience);
  const former = formerAudiences(tracked, wanted, orphans).find((each) => isWider(wanted.audience, each));
  if (former) return [{ code: "widerAudience", from: readersOf(former), to }];
  const original = originalAmong(orphans, wanted);
  if (!original) return [];
  const { id, audience, isDeleted } = original;
  return [{ code: "copiesLimited", id, from: readersOf(audience), to, isDeleted }];
}

/** Whom the draft's last post was for, by each record that is left of it. */
function formerAudiences(
  { draft, link }: Tracked,
  wanted: PostFields,
  orphans: readonly LimitedOrphan[],
): Audience[] {
  const own = orphans.filter(({ id, path }) => (link ? id === link.postId : path === draft.path));
  const audiences = own.map(({ audience }) => audience);
  return link ? [...audiences, lastSeenAudience(link, wanted)] : audiences;
}

/** A link keeps only a fingerprint, which is empty for the public. It tells the kind, but not which tiers. */
function lastSeenAudience({ stored }: Link, wanted: PostFields): Audience {
  if (!stored.audience) return PUBLIC;
  const candidates = [wanted.audience, ...AUDIENCE_KINDS.map((kind) => ({ kind, tiers: [] }))];
  const isStored = (audience: Audience): boolean =>
    fingerprint({ ...wanted, audience }).audience === stored.audience;
  return candidates.find(isStored) ?? SOME_TIERS;
}

/** The post for fewer readers of which most is in the new one. */
function originalAmong(orphans: readonly LimitedOrphan[], wanted: PostFields): LimitedOrphan | undefined {
  const narrower = orphans.filter(
    ({ audience, phrases }) => phrases.size > 0 && isWider(wanted.audience, audience),
  );
  if (narrower.length === 0) return undefined;
  const own = [...phrasesIn(wanted.html ?? "")];
  return narrower.find(({ phrases }) => own.filter((each) => phrases.has(each)).length * 2 > phrases.size);
}
