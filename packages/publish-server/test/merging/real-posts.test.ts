// Real posts have shapes that no generator thought of. One word that changes on the blog must be all that a pull changes.
import { readdirSync, readFileSync } from "node:fs";
import { closeDatabases } from "@draftwire/testing/databases";
import { afterAll, expect, test } from "vitest";
import { PNG } from "../support/articles.ts";
import { EDITED_BLOGS } from "../support/edited-blogs.ts";
import { textOf } from "../support/pulling.ts";
import { realPosts, uniqueWords } from "../support/real-posts.ts";
import { closeSites } from "../support/site.ts";

const TYPED = "retyped";

afterAll(async () => {
  await closeSites();
  await closeDatabases();
});

/** DRAFTWIRE_POSTS names a folder of real blogs, and DRAFTWIRE_RUNS how many of their posts to take. */
function posts(): string[] {
  const { DRAFTWIRE_POSTS: folder, DRAFTWIRE_RUNS: count } = process.env;
  if (folder) return realPosts(folder).slice(0, Number(count ?? Infinity));
  const docs = new URL("../../../../docs/", import.meta.url);
  const pages = readdirSync(docs).filter((name) => name.endsWith(".md"));
  return pages.slice(0, 6).map((name) => readFileSync(new URL(name, docs), "utf8"));
}

test.each(EDITED_BLOGS.filter(({ isSite }) => !isSite))(
  "a word that changes on $name changes alone in the draft",
  { timeout: 3_600_000 },
  async ({ start }) => {
    const blog = await start();
    const { site, session } = await blog.open({ "wide.png": PNG });
    const texts = posts();
    let checked = 0;
    for (const [index, text] of texts.entries()) {
      const path = `post-${index}.md`;
      site.write({ [path]: text });
      const published = await session.call("publish_draft", { path });
      // A real post may be blocked, or be a private note.
      if (published.isError) continue;
      const { id } = published.structured;
      const stored = await blog.read(id);
      const words = uniqueWords(text, stored.html ?? stored.markdown);
      const word = words[(index * 7919) % words.length];
      if (!word) continue;
      const edited = Object.entries(stored).map(([column, body]) => [column, body.replace(word, TYPED)]);
      await blog.write(id, Object.fromEntries(edited));

      const pulled = await session.call("pull_post", { post: `id:${id}` });
      expect.soft(textOf(site, path), `${word}: ${pulled.text}`).toBe(text.replace(word, TYPED));
      checked++;
    }
    expect(checked / texts.length).toBeGreaterThan(0.5);
  },
);
