// The part of the ledger's migration that needs the blog. It runs once for each way in which a blog is reached.

import { chunk, compact } from "es-toolkit";
import type { Blog } from "../../blog/blog.ts";
import type { Config } from "../../config/config.ts";
import { inChunks } from "../../database/lists.ts";
import { COMBINED_FIELD } from "../format-3.ts";
import { Links } from "../links.ts";
import { isSamePost } from "../same-post.ts";
import type { LedgerStore } from "../store.ts";
import { formerKeyOf, keysOfSiteTables } from "./keys.ts";
import { revisePost } from "./revise.ts";
import { asTheApiShows, formerKeysOf, partingFields, withWholeBody } from "./revisions.ts";

/** Posts in memory at once. */
const POSTS_AT_ONCE = 500;

/** The mark of a blog whose records have been brought up to date. A site shows each user other posts. */
export function upgradeMark(config: Config, blog: Blog): string {
  return `upgraded ${formerKeyOf(config, blog.identity) ?? blog.destination}`;
}

/** Brings the blog's records of earlier formats under `id`, and up to date. True if format 1 knew the blog. */
export async function upgradeRecords(
  store: LedgerStore,
  config: Config,
  blog: Blog,
  id: string,
): Promise<boolean> {
  const isSite = config.site !== undefined;
  const keys = isSite
    ? await keysOfSiteTables(store, blog.identity)
    : compact([formerKeyOf(config, blog.identity)]);
  let wasKnown = false;
  for (const key of keys) if (await adopt(store, blog, key, id, isSite)) wasKnown = true;
  await partCombinedFields(store, blog, id);
  return wasKnown;
}

/** Format 1 could keep two blogs under one key, and one under two. So each blog takes only its own posts' records. */
async function adopt(
  store: LedgerStore,
  blog: Blog,
  from: string,
  to: string,
  isSite: boolean,
): Promise<boolean> {
  const postIds = await postsUnder(store, from, "%");
  if (postIds.length === 0) return false;
  const links = await new Links(store, from).to(postIds);
  const own = await new Links(store, to).all();
  const taken = new Set(own.flatMap(({ postId, folder, path }) => [postId, `${folder}/${path}`]));
  const posts = (await blog.postsById(postIds)).filter((post) => {
    const link = links.get(post.id);
    if (taken.has(post.id)) return false;
    return !link || (isSamePost(post, link) && !taken.has(`${link.folder}/${link.path}`));
  });
  await store.write(async (query) => {
    for (const post of isSite ? posts : [])
      await revisePost(query, { blog: from, post_id: post.id }, () =>
        asTheApiShows(post, links.get(post.id)),
      );
    const changes = query.updateTable("draftwire_changes").set({ blog: to }).where("blog", "=", from);
    await changes.where("phase", "=", "pending").execute();
    for (const ids of inChunks(posts.map(({ id }) => id))) {
      await changes.where("post_id", "in", ids).execute();
      await query
        .updateTable("draftwire_links")
        .set({ blog: to })
        .where("blog", "=", from)
        .where("post_id", "in", ids)
        .execute();
    }
  });
  return true;
}

async function partCombinedFields(store: LedgerStore, blog: Blog, id: string): Promise<void> {
  const keys = formerKeysOf(blog.holds);
  if (keys.size === 0) return;
  for (const ids of chunk(await postsUnder(store, id, `%"${COMBINED_FIELD}"%`), POSTS_AT_ONCE)) {
    const posts = await blog.postsById(ids);
    await store.write(async (query) => {
      for (const post of posts) {
        const key = { blog: id, post_id: post.id };
        if (post.formerHtml !== undefined) await revisePost(query, key, () => withWholeBody(post));
        await revisePost(query, key, (versions) => partingFields(keys, post, versions));
      }
    });
  }
}

/** The posts that have a link or a change under this key whose record is like the pattern. */
async function postsUnder(store: LedgerStore, blog: string, pattern: string): Promise<string[]> {
  const rows = await store.read((query) => {
    const linked = query.selectFrom("draftwire_links").select("post_id").where("blog", "=", blog);
    const changed = query.selectFrom("draftwire_changes").select("post_id").where("blog", "=", blog);
    return changed
      .where("detail", "like", pattern)
      .union(linked.where("link", "like", pattern))
      .execute();
  });
  return rows.map((row) => row.post_id);
}
