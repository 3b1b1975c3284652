import type { Draft } from "@draftwire/shared/drafts/draft";
import { attempt, compact } from "es-toolkit";
import type { FieldName } from "../../blog/fields.ts";
import { differingFields, fingerprint } from "../../blog/fingerprint.ts";
import { sourceOf } from "../../blog/mark.ts";
import { byId, type StoredPost } from "../../blog/post.ts";
import type { Change, Link } from "../../ledger/records.ts";
import { isSamePost } from "../../ledger/same-post.ts";
import type { Publisher } from "../publisher.ts";
import { isNewerThan, linkFromMark } from "./marked-links.ts";
import { matchLinks } from "./matching.ts";
import { type Lookalike, recognise } from "./recognition.ts";

/** A draft and its post. */
export interface Tracked {
  readonly draft: Draft;
  /** Its `path` is the old one if the draft was renamed. */
  readonly link: Link | undefined;
  /** Undefined beside a link when the post was deleted on the blog. Without a link, the draft would replace it. */
  readonly post: StoredPost | undefined;
  /** The link of the vanished draft that made `post`, when this one has only its title or slug. */
  readonly replaces: Link | undefined;
  /** True beside a link and no post, where the post is not deleted but beyond the key's rights. */
  readonly isOutOfReach?: boolean | undefined;
  /** True without a link, where the draft is its post's own file. */
  readonly isOwnFile?: boolean;
  /** Present without a link, where the draft is only like the post. */
  readonly lookalike?: Lookalike | undefined;
  /** This machine's own link, where another has written the post since. */
  readonly outdatedLink?: Link | undefined;
}

/** Finds each draft's post, through renames and on any machine, in a fixed number of queries. */
export async function track(publisher: Publisher, drafts: readonly Draft[]): Promise<Tracked[]> {
  const byLedger = await trackByLedger(publisher, drafts);
  const { ownFiles } = publisher.blog;
  const unsure = byLedger.filter(({ draft, link, post }) => !(link && post) && !ownFiles?.postIdOf(draft));
  const recognised = await recognise(
    publisher,
    unsure.map(({ draft }) => draft),
    byLedger.flatMap(({ link, post }) => (link && post ? post.id : [])),
  );
  return byLedger.map((tracked) => {
    const { draft, post } = tracked;
    const found = recognised.get(draft);
    // The ledger knows which post this draft made, so a mere likeness is someone else's.
    const isUnknown = !post && (!tracked.link || found?.post.mark !== undefined);
    if (found && (found.link || isUnknown)) return { draft, replaces: undefined, ...found };
    return withLatestLink(tracked, publisher.folder.root());
  });
}

async function trackByLedger(publisher: Publisher, drafts: readonly Draft[]): Promise<Tracked[]> {
  const matches = await matchLinks(publisher, drafts);
  const ids = drafts.flatMap((draft) => matches.get(draft.path)?.link.postId ?? []);
  const ownIds = new Map(drafts.map((draft) => [draft, publisher.blog.ownFiles?.postIdOf(draft)]));
  const posts = byId(await publisher.blog.postsById([...ids, ...compact([...ownIds.values()])]));
  const missing = ids.filter((id) => !posts.has(id));
  const outOfReach = new Set(await publisher.blog.outOfReach?.(missing));
  const tracked: Tracked[] = [];
  for (const draft of drafts) {
    const { link, isCertain } = matches.get(draft.path) ?? {};
    const found = link && posts.get(link.postId);
    const post = found && isSamePost(found, link) ? found : undefined;
    const own = posts.get(ownIds.get(draft) ?? "");
    if (own && !(isCertain && post === own))
      tracked.push({ draft, link: undefined, post: own, replaces: undefined, isOwnFile: true });
    else if (!isCertain) tracked.push({ draft, link: undefined, post, replaces: post && link });
    else
      tracked.push({
        draft,
        link,
        post,
        replaces: undefined,
        isOutOfReach: link && outOfReach.has(link.postId),
      });
  }
  return tracked;
}

function withLatestLink(tracked: Tracked, root: string): Tracked {
  const { draft, link, post } = tracked;
  const mark = post?.mark;
  if (!link || !post || !mark || !isNewerThan(mark, link)) return tracked;
  if (![draft.path, link.path].map(sourceOf).includes(mark.source)) return tracked;
  const latest = { ...linkFromMark(mark, post, draft, root), optedInWith: link.optedInWith };
  return { ...tracked, link: latest, outdatedLink: link };
}

/** Whether the file is still as this machine last published it, while the post has been made from another version. */
export function isBehindItsPost({ draft, link, outdatedLink }: Tracked): boolean {
  return outdatedLink?.draft.version === draft.version && link?.draft.version !== draft.version;
}

/** A clause on why a draft's link leads to no post. */
export function whyPostless({ isOutOfReach }: Tracked): string {
  return isOutOfReach ? "its post is one that this key may not edit" : "its post was deleted on the blog";
}

/** The fields that someone changed on the blog since Draftwire last wrote the post. */
export function editedOnBlog(post: StoredPost, link: Link): FieldName[] {
  return differingFields(link.stored, fingerprint(post));
}

/** The link of the draft that made this post, if any. */
export async function linkTo(publisher: Publisher, post: StoredPost): Promise<Link | undefined> {
  const { ledger, folder } = publisher;
  const recorded = (await ledger.links.to([post.id])).get(post.id);
  const link = isSamePost(post, recorded) ? recorded : undefined;
  const { mark } = post;
  if (!mark || !isNewerThan(mark, link)) return link;
  // Posts can be read without a drafts folder.
  const [, paths] = attempt(() => folder.paths());
  const path = paths?.find((each) => sourceOf(each) === mark.source);
  const [tracked] = path === undefined ? [] : await track(publisher, [folder.read(path)]);
  return tracked?.post?.id === post.id ? (tracked.link ?? link) : link;
}

/** The change to this post that an undo would take back, and not one to an earlier post with its id. */
export async function lastChangeTo(
  { ledger }: Publisher,
  post: StoredPost,
  link: Link | undefined,
): Promise<Change | undefined> {
  const change = await ledger.changes.last(post.id);
  const { after, creationStamp } = change?.detail ?? {};
  return after !== undefined && (link || isSamePost(post, { creationStamp, stored: after }))
    ? change
    : undefined;
}
