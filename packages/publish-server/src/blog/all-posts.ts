import { chunk } from "es-toolkit";
import { type Blog, type PostQuery, typesOn } from "./blog.ts";
import { byId, type PostSummary, type StoredPost } from "./post.ts";

const SUMMARIES_AT_ONCE = 1000;
const POSTS_AT_ONCE = 100;

/** Without a `type`, it takes posts and pages. */
type Filter = Omit<PostQuery, "after" | "limit">;

/** Of every post and page that matches. */
export async function allSummaries(blog: Blog, filter: Filter): Promise<PostSummary[]> {
  const all: PostSummary[] = [];
  for (const type of filter.type ? [filter.type] : typesOn(blog)) {
    let after: string | undefined;
    do {
      const { posts, hasMore } = await blog.listPosts({ ...filter, type, after, limit: SUMMARIES_AT_ONCE });
      all.push(...posts);
      after = hasMore ? posts.at(-1)?.position : undefined;
    } while (after !== undefined);
  }
  return all;
}

/** Every post and page that matches, whole, in the order of the list. */
export async function allPosts(blog: Blog, filter: Filter): Promise<StoredPost[]> {
  const ids = (await allSummaries(blog, filter)).map(({ id }) => id);
  const all: StoredPost[] = [];
  for (const some of chunk(ids, POSTS_AT_ONCE)) {
    const posts = byId(await blog.postsById(some));
    all.push(...some.flatMap((id) => posts.get(id) ?? []));
  }
  return all;
}
