import { chunk } from "es-toolkit";
import { type Blog, type PostQuery, typesOn } from "./blog.ts";
import type { PostSummary, StoredPost } from "./post.ts";

const SUMMARIES_AT_ONCE = 1000;
const POSTS_AT_ONCE = 100;

type Filter = Pick<PostQuery, "text" | "visibility">;

/** Of every post and page that matches. */
export async function allSummaries(blog: Blog, filter: Filter): Promise<PostSummary[]> {
  const all: PostSummary[] = [];
  for (const type of typesOn(blog)) {
    let after: string | undefined;
    do {
      const { posts, hasMore } = await blog.listPosts({ ...filter, type, after, limit: SUMMARIES_AT_ONCE });
      all.push(...posts);
      after = hasMore ? posts.at(-1)?.position : undefined;
    } while (after !== undefined);
  }
  return all;
}

/** Every post and page that matches, whole. */
export async function allPosts(blog: Blog, filter: Filter): Promise<StoredPost[]> {
  const ids = (await allSummaries(blog, filter)).map(({ id }) => id);
  const all: StoredPost[] = [];
  for (const some of chunk(ids, POSTS_AT_ONCE)) all.push(...(await blog.postsById(some)));
  return all;
}
