import { UserError } from "@draftwire/shared/errors";
import { allPosts } from "../blog/all-posts.ts";
import type { Blog } from "../blog/blog.ts";
import type { StoredPost } from "../blog/post.ts";
import { postsHaving } from "../blog/search.ts";
import { withCopiedFiles } from "../publishing/plan/copying/copy-files.ts";
import { Downloads } from "../publishing/plan/copying/downloads.ts";
import { planPulls } from "../publishing/plan/pull.ts";
import { findPosts } from "../publishing/tracking/find-posts.ts";
import type { Settings } from "../settings.ts";
import { change } from "./change.ts";

interface PullFlags {
  readonly yes: boolean;
  readonly all: boolean;
  readonly query: string | undefined;
  readonly images: boolean;
  readonly path: string | undefined;
}

export async function runPull(
  settings: Settings,
  references: readonly string[],
  flags: PullFlags,
): Promise<number> {
  const { all, query, path } = flags;
  if ([references.length > 0, all, Boolean(query)].filter(Boolean).length !== 1)
    throw new UserError("Name the posts by slug or id, or else pass --all or --query.");
  if (path !== undefined && references.length !== 1) throw new UserError("--path takes exactly one post.");
  let downloads: Downloads | undefined;
  try {
    return await change(settings, { yes: flags.yes, overwrite: false }, async (publisher) => {
      const { blog } = publisher;
      const posts = await chosenPosts(blog, references, query);
      const batch = await planPulls(publisher, posts, path);
      if (!flags.images) return batch;
      downloads = new Downloads(blog, settings.timeoutMs);
      return { ...batch, plans: await withCopiedFiles(publisher, batch.plans, downloads) };
    });
  } finally {
    downloads?.discard();
  }
}

function chosenPosts(
  blog: Blog,
  references: readonly string[],
  query: string | undefined,
): Promise<StoredPost[]> {
  if (references.length > 0) return findPosts(blog, references);
  return query ? postsHaving(blog, query) : allPosts(blog, {});
}
