// Drives a blog below the tools, where a test needs to see single writes and their receipts.
import path from "node:path";
import type { TestDatabase } from "@draftwire/testing/databases";
import type { Scratch } from "@draftwire/testing/files";
import type { Blog } from "../../src/blog/blog.ts";
import type { PostContent } from "../../src/blog/content.ts";
import type { StoredPost } from "../../src/blog/post.ts";
import type { Saved } from "../../src/blog/save.ts";
import { openBlog } from "../../src/blogs/open.ts";
import { readConfig } from "../../src/config/config.ts";
import { project } from "../../src/publishing/projection/project.ts";
import { byWeight, linesOf } from "../../src/remarks/remark.ts";
import type { Settings } from "../../src/settings.ts";

type Written = Saved & { before: StoredPost | undefined };

export function contentOf(own: Partial<PostContent> = {}): PostContent {
  const markdown = own.markdown ?? "Some **bold** text.\n";
  return {
    slug: "hello",
    title: "Hello",
    markdown,
    html: `<p>${markdown.trim()}</p>\n`,
    excerpt: undefined,
    cover: undefined,
    status: "published",
    date: new Date("2024-03-05T10:20:30Z"),
    tags: [],
    categories: [],
    audiences: [],
    header: {},
    usedKeys: [],
    ...own,
  };
}

export function configFile(scratch: Scratch, mapping: unknown): string {
  return path.join(scratch.folder({ "draftwire.json": JSON.stringify(mapping) }), "draftwire.json");
}

export function settingsOf(own: Partial<Settings>): Settings {
  return { ignore: [], timeoutMs: 20_000, waitMs: 50_000, ...own };
}

export async function openWith(own: Partial<Settings>): Promise<Blog> {
  const settings = settingsOf(own);
  return openBlog(await readConfig(settings), settings, async () => undefined);
}

export function openSite(scratch: Scratch, site: TestDatabase, mapping?: unknown): Promise<Blog> {
  const config = mapping === undefined ? undefined : configFile(scratch, mapping);
  return openWith({ db: site.url, config, dataDirectory: scratch.folder() });
}

/** Saves over the post as it is now. */
async function save(blog: Blog, change, post: StoredPost | undefined): Promise<Written> {
  const [existing] = post ? await blog.postsById([post.id]) : [];
  const [result] = await blog.save([{ ...change, existing }], {
    beforeCommit: async () => {},
  });
  if (result.kind === "stale") throw new Error(result.cause);
  return { ...result, before: existing };
}

/** What the blog would make of this content, with the remarks as the model reads them. */
export async function planned(blog: Blog, own: Partial<PostContent>, existing?: StoredPost) {
  const [{ fields, remarks }] = await project(blog.holds, [{ content: contentOf(own), existing }]);
  const { notices, blockers } = byWeight(remarks);
  const made = (terms) => terms.filter(({ isNew }) => isNew).map(({ slug }) => slug);
  return {
    fields,
    newTags: made(fields.tags),
    newCategories: made(fields.categories),
    notices: linesOf(notices, "model"),
    blockers: linesOf(blockers, "model"),
  };
}

export async function write(blog: Blog, own: Partial<PostContent>, post?: StoredPost): Promise<Written> {
  const [existing] = post ? await blog.postsById([post.id]) : [];
  const { fields, blockers } = await planned(blog, own, existing);
  if (blockers.length > 0) throw new Error(blockers.join(" "));
  return save(blog, { kind: "write", fields, header: own.header ?? {} }, existing);
}

export function hide(blog: Blog, post: StoredPost): Promise<Written> {
  return save(blog, { kind: "hide" }, post);
}

export async function revert(
  blog: Blog,
  { post, before, receipt }: Written,
): Promise<StoredPost | undefined> {
  return (await save(blog, { kind: "undo", wanted: before, receipt }, post)).post;
}

/** Every row of these tables, in a fixed order. */
export async function dump(site: TestDatabase, tables: readonly string[]): Promise<Record<string, string[]>> {
  const rows: Record<string, string[]> = {};
  for (const table of tables) {
    rows[table] = (await site.sql(`select * from "${table}"`)).map((row) => JSON.stringify(row)).sort();
  }
  return rows;
}
