import path from "node:path";
import type { Blog } from "../../blog/blog.ts";
import { movesTo, type PostAddress, type StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import { isSamePost } from "../../ledger/same-post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { isFileGone } from "../tracking/matching.ts";
import type { Tracked } from "../tracking/track.ts";

/** Another post that stands where a draft's post would go. */
export interface SlugConflict {
  readonly post: StoredPost;
  /** The link of the draft that made it, while that draft exists. */
  readonly owner: Link | undefined;
  readonly shares: "slug" | "title";
}

/** For each draft, the post in its way. A post that keeps its slug has none. */
export async function findSlugConflicts(
  { blog, ledger }: Publisher,
  drafts: readonly { readonly tracked: Tracked; readonly address: PostAddress }[],
): Promise<Map<Tracked, SlugConflict | undefined>> {
  const moving = drafts.filter(({ tracked: { post }, address }) => !post || movesTo(post, address));
  const holders = await blog.postsAt(moving.map(({ address }) => address));
  const links = await ledger.links.to(holders.flat().map((post) => post.id));
  return new Map(
    moving.map(({ tracked }, index) => {
      const conflicts = (holders[index] ?? [])
        .filter((post) => post.id !== tracked.post?.id)
        .map(
          (post): SlugConflict => ({
            post,
            owner: ownerOf(post, links.get(post.id)),
            shares: post.slug === undefined ? "title" : "slug",
          }),
        );
      // On a blog without slugs, two drafts may share a title.
      return [tracked, conflicts.find(({ shares, owner }) => shares === "slug" || !owner)];
    }),
  );
}

export function ownerOf(post: StoredPost, link: Link | undefined): Link | undefined {
  return link && isSamePost(post, link) && !isFileGone(link) ? link : undefined;
}

export function conflictRemark(
  root: string,
  { post, owner, shares }: SlugConflict,
  { draft, post: own }: Tracked,
): Remark {
  const file = owner && (owner.folder === root ? owner.path : path.join(owner.folder, owner.path));
  const holder = {
    id: post.id,
    title: post.title,
    source: file === draft.path ? "an earlier file of this name" : file,
    mayReplace: !own && !isAnotherDrafts(owner, root, draft.path),
  };
  return shares === "title"
    ? { code: "titleTaken", ...holder }
    : { code: "slugTaken", slug: post.slug ?? "", ...holder };
}

/** Such a post is changed by publishing that draft, and cannot be taken over. */
export function isAnotherDrafts(owner: Link | undefined, root: string, draftPath: string): boolean {
  return owner?.folder === root && owner.path !== draftPath;
}

/** Sites that lead from a post's old address to its new one do not do so for a page. */
export function addressChange({ traits }: Blog, post: StoredPost): Remark {
  return { code: "addressChanges", redirects: traits.redirects === true && post.type !== "page" };
}
