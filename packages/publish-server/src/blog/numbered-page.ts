import type { PostPage } from "./blog.ts";
import type { PostSummary } from "./post.ts";

/** For a list whose positions are counts. `start` of the `total` posts come before these. */
export function numberedPage(posts: readonly PostSummary[], start: number, total: number): PostPage {
  return {
    total,
    posts: posts.map((post, index) => ({ ...post, position: String(start + index + 1) })),
    hasMore: posts.length > 0 && start + posts.length < total,
  };
}
