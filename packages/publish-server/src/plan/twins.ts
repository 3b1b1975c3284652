import type { Article } from "../article/article.ts";
import type { StoredPost } from "../blog/post.ts";
import type { Site } from "../site.ts";
import { similarity, sketchOf } from "../tracking/sketch.ts";
import type { Intent } from "./intent.ts";

/** A draft that would become a new post. */
export interface Newcomer {
  readonly title: string;
  readonly intent: Intent;
  readonly article: Article;
}

const DAY_MS = 24 * 60 * 60_000;

/**
 * For each newcomer, a post that the ledger does not know and that looks like it under another slug.
 * That is what a renamed draft's post looks like once the ledger is lost.
 */
export async function findTwins<Item extends Newcomer>(
  { blog, ledger }: Site,
  newcomers: readonly Item[],
): Promise<Map<Item, StoredPost>> {
  const namesakes =
    newcomers.length > 0 ? await blog.recentPostsTitled(newcomers.map(({ title }) => title)) : [];
  const links = await ledger.linksTo(namesakes.map(({ id }) => id));
  const unknown = new Map<string, StoredPost[]>();
  for (const post of namesakes) {
    if (!links.has(post.id)) unknown.set(post.title, [...(unknown.get(post.title) ?? []), post]);
  }
  const twins = new Map<Item, StoredPost>();
  for (const newcomer of newcomers) {
    const twin = unknown.get(newcomer.title)?.find((post) => isTwin(newcomer, post));
    if (twin) twins.set(newcomer, twin);
  }
  return twins;
}

function isTwin({ intent, article }: Newcomer, post: StoredPost): boolean {
  const date = intent.isDatedNow ? undefined : intent.date;
  if (date && post.date !== undefined && Math.abs(Date.parse(post.date) - date.getTime()) >= DAY_MS)
    return false;
  const form = post.markdown === undefined ? "html" : "markdown";
  return similarity(sketchOf(article[form]), sketchOf(post[form] ?? "")) >= 0.5;
}
