import type { PostPage, PostQuery } from "../../blog/blog.ts";
import { numberedPage } from "../../blog/numbered-page.ts";
import type { PostSummary } from "../../blog/post.ts";
import { Vocabulary } from "../../blog/vocabulary.ts";
import { termMeaning } from "./declarations.ts";
import { allPages, PAGE_SIZE } from "./paging.ts";
import type { Site } from "./site.ts";

type Filter = Parameters<Site["list"]>[0];

interface Window {
  readonly start: number;
  readonly limit: number;
}

interface Found {
  readonly total: number;
  readonly posts: readonly PostSummary[];
}

export async function listPosts(site: Site, query: PostQuery): Promise<PostPage> {
  const { type, text, visibility, tag: typed, isUntagged, after, limit } = query;
  const tags = new Vocabulary(termMeaning, typed === undefined ? [] : await site.terms("tags"));
  const tag = typed === undefined ? undefined : (tags.withSlug(typed) ?? tags.find(typed));
  if (typed !== undefined && !tag) return { total: 0, posts: [], hasMore: false };
  const start = Number(after) || 0;
  const read = isUntagged ? readUntagged : readWindow;
  const { total, posts } = await read(site, { type, text, visibility, tag }, { start, limit });
  return numberedPage(posts, start, total);
}

async function readWindow(site: Site, filter: Filter, { start, limit }: Window): Promise<Found> {
  const size = Math.min(limit, PAGE_SIZE);
  const found: PostSummary[] = [];
  let total = Number.POSITIVE_INFINITY;
  for (let page = Math.floor(start / size); page * size < Math.min(total, start + limit); page++) {
    const next = await site.list(filter, page + 1, size);
    found.push(...next.posts);
    total = next.total;
  }
  return { total, posts: found.slice(start % size, (start % size) + limit) };
}

/** WordPress has no such filter, and Ghost's would count the tags that readers never see. */
async function readUntagged(site: Site, filter: Filter, { start, limit }: Window): Promise<Found> {
  const all = await allPages(async (page) => {
    const { total, posts } = await site.list(filter, page, PAGE_SIZE);
    return { total, items: posts };
  });
  const untagged = all.filter(({ tags }) => tags.length === 0);
  return { total: untagged.length, posts: untagged.slice(start, start + limit) };
}
