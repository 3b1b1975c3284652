import { tagSlug } from "@draftwire/shared/drafts/slug";
import { countBy, orderBy, uniqBy } from "es-toolkit";
import type { CountedTag, PostPage, PostQuery } from "../../blog/blog.ts";
import type { StoredPost } from "../../blog/post.ts";
import type { Snapshot } from "./posts/snapshot.ts";

export function listPosts({ posts }: Snapshot, query: PostQuery): PostPage {
  const found = posts
    .filter((post) => matches(post, query))
    .map((post) => ({ ...post, position: `${post.date ?? ""} ${post.id}` }));
  const { after, limit } = query;
  const rest = orderBy(found, ["position"], ["desc"]).filter(
    ({ position }) => after === undefined || position < after,
  );
  return { total: found.length, posts: rest.slice(0, limit), hasMore: rest.length > limit };
}

function matches(post: StoredPost, { text = "", visibility, tag, isUntagged }: PostQuery): boolean {
  const isInState = visibility === undefined || visibility === post.visibility || visibility === post.status;
  const hasTag = tag === undefined || post.tags.some(({ slug }) => slug === tag || slug === tagSlug(tag));
  return (
    isInState &&
    hasTag &&
    !(isUntagged && post.tags.length > 0) &&
    [post.title, post.slug, post.markdown].some((each) => each?.toLowerCase().includes(text.toLowerCase()))
  );
}

export function listTags(snapshot: Snapshot): CountedTag[] {
  const tags = snapshot.terms("tags");
  const counts = new Map(Object.entries(countBy(tags, ({ slug }) => `/${slug}`)));
  const counted = uniqBy(tags, ({ slug }) => slug).map((tag) => ({
    ...tag,
    posts: counts.get(`/${tag.slug}`) ?? 0,
  }));
  return orderBy(counted, ["posts", "slug"], ["desc", "asc"]);
}
