import path from "node:path";
import { closeDatabases, createDatabase } from "@draftwire/testing/databases";
import { afterAll, afterEach, expect, it } from "vitest";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

/** A blog that was confirmed to hold markdown, and whose newer rows are all HTML. */
async function drifted() {
  const database = await createDatabase(
    "sqlite",
    `create table posts (id integer primary key, slug text, title text, body text);
    insert into posts values (0, 'old', 'Old', 'Plain text.');`,
  );
  const site = new TestSite(
    { "a.md": draft("A", "Some **bold** text."), "b.md": draft("B", "More **bold** text.") },
    database,
  );
  await site.run("publish", "a.md", "--yes");
  for (const slug of "vwxyz")
    await site.sql("insert into posts (slug, title, body) values (?, 'Theirs', '<p>Theirs</p>')", slug);
  const publishB = async () => {
    await site.run("publish", "b.md", "--yes");
    return (await site.posts()).at(-1).body;
  };
  return { site, publishB };
}

it("holds when new rows would suggest another", async () => {
  const { site, publishB } = await drifted();
  expect((await site.run("status")).output).toContain("a.md | live | post 1");
  expect(await publishB()).toBe("More **bold** text.\n");
});

it("holds when a table that has nothing to do with the posts is added", async () => {
  const { site, publishB } = await drifted();
  await site.sql("create table sessions (id integer primary key, token text)");
  expect(await publishB()).toBe("More **bold** text.\n");
});

it("is worked out anew when the posts' table changes", async () => {
  const { site } = await drifted();
  await site.sql("alter table posts add column body_markdown text");
  await site.run("publish", "b.md", "--yes");
  expect((await site.posts()).at(-1)).toMatchObject({
    body: expect.stringContaining("<strong>"),
    body_markdown: expect.stringContaining("**"),
  });
});

it("is worked out anew by init", async () => {
  const { site, publishB } = await drifted();
  await site.run("init", "--config", path.join(site.folder, "draftwire.json"), "--yes");
  expect(await publishB()).toContain("<strong>");
});
