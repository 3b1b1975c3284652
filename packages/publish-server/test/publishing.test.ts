import { copyFileSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { tokensOf } from "@draftwire/shared/testing/tokens";
import { afterEach, describe, expect, it } from "vitest";
import { closeSites, draft, prose, TestSite } from "./support/site.ts";

afterEach(closeSites);

const A = { path: "a.md" };

async function published(text = draft("Hello", prose(1), "tags: [one, two]")) {
  const site = new TestSite({ "a.md": text });
  const session = await site.serve();
  expect((await session.call("publish_draft", A)).isError).toBe(false);
  return { site, session };
}

describe("publishing", () => {
  it("stores markdown, HTML and tags, and shows the post in the published view", async () => {
    const { site } = await published(
      draft(
        "Tom's <b> & co",
        "A *word*.",
        "date: 2024-03-01 10:00 +0200\ntags: [C, C++, 'C#']\nsummary: Short.",
      ),
    );
    expect(await site.sql("select * from published_articles")).toMatchObject([
      {
        title: "Tom's <b> & co",
        body_markdown: expect.stringContaining("A *word*."),
        body_html: expect.stringContaining("<em>word</em>"),
        excerpt: "Short.",
        published_at: "2024-03-01T08:00:00.000Z",
      },
    ]);
    const tags = await site.sql("select name from tags join post_tags on tag_id = tags.id order by name");
    expect(tags.map((tag) => tag.name)).toEqual(["C", "C#", "C++"]);
  });

  it("costs at most 300 tokens, however long the post and its notices", async () => {
    const body = Array.from(
      { length: 2000 },
      (_, index) => `${prose(index, 30)} <script>x(${index})</script>`,
    ).join("\n\n");
    const site = new TestSite({ "a.md": draft("A long title ".repeat(15), body, "tags: [a, b, c, d, e]") });
    const reply = await (await site.serve()).call("publish_draft", A);
    expect(reply.isError).toBe(false);
    expect(tokensOf(JSON.stringify([A, reply.text, reply.structured]))).toBeLessThanOrEqual(300);
  });

  it("previews without asking or making a file", async () => {
    const site = new TestSite({ "a.md": draft("Hello", "Hi <script>alert(1)</script>") });
    const session = await site.serve();
    for (const tool of ["list_posts", "list_tags", "publish_status"])
      expect((await session.call(tool)).isError).toBe(false);
    expect((await session.call("preview_publish", A)).text).toMatch(
      /Publish a new post[\s\S]*Notice: .*script/,
    );
    expect(site.forms).toEqual([]);
    expect(readdirSync(site.data)).toEqual([]);
  });

  it("writes and asks nothing for an unchanged draft", async () => {
    const { site, session } = await published();
    const before = await site.dump();
    expect((await session.call("publish_draft", A)).structured.action).toBe("unchanged");
    expect(site.forms).toHaveLength(1);
    expect(await site.dump()).toEqual(before);
  });

  it("keeps id, slug, first date and added tags through a typo fix", async () => {
    const site = new TestSite({
      "a.md": draft("Hello", "Teh text."),
      "b.md": draft("Other", "Text.", "tags: [news]"),
    });
    const session = await site.serve();
    await session.call("publish_draft", { path: "b.md" });
    await session.call("publish_draft", { ...A, tags: ["news"] });
    const [, first] = await site.posts();
    site.write({ "a.md": draft("Hello", "The text.") });
    await session.call("publish_draft", A);

    const { id, slug, published_at, created_at } = first;
    expect((await site.posts())[1]).toMatchObject({
      id,
      slug,
      published_at,
      created_at,
      body_html: "<p>The text.</p>\n",
    });
    expect((await session.call("list_tags")).text).toContain("news: 2");
    expect(site.forms.at(-1)).toMatch(/Update post 2[\s\S]*- Teh text.\n\+ The text./);
  });

  it("keeps a hidden post hidden through a typo fix", async () => {
    const { site, session } = await published();
    await session.call("unpublish_post", { post: "a" });
    site.write({ "a.md": draft("Hello", "Fixed.") });
    expect((await session.call("publish_draft", A)).structured).toMatchObject({
      action: "updated",
      status: "draft",
    });
  });

  it("stores a file marked as a draft hidden, and dates it when the mark goes", async () => {
    const { site, session } = await published(draft("Hello", "Text.", "draft: true"));
    expect(await site.sql("select * from published_articles")).toEqual([]);
    const before = new Date().toISOString().slice(0, 19);
    site.write({ "a.md": draft("Hello", "Text.") });
    await session.call("publish_draft", A);
    const [post] = await site.sql("select * from published_articles");
    expect(post.published_at >= before).toBe(true);
  });

  it.skipIf(process.platform === "win32")(
    "writes to the file that is there now, after one is deleted or restored",
    async () => {
      const { site, session } = await published();
      const file = path.join(site.data, "blog.db");
      copyFileSync(file, `${file}.backup`);
      rmSync(file);
      expect((await session.call("publish_status")).text).toContain("its post was deleted");
      site.write({ "b.md": draft("Beta") });
      await session.call("publish_draft", { path: "b.md" });
      expect(await site.posts()).toMatchObject([{ title: "Beta" }]);

      renameSync(`${file}.backup`, file);
      await session.call("publish_draft", { path: "b.md" });
      expect(await site.posts()).toMatchObject([{ title: "Hello" }, { title: "Beta" }]);
    },
  );

  it("schedules a future date", async () => {
    const { site, session } = await published(draft("Hello", "Text.", "date: 2999-01-01"));
    expect(await site.sql("select * from published_articles")).toEqual([]);
    expect((await session.call("publish_status", { state: "scheduled" })).text).toContain("a.md | scheduled");
  });

  it("names the nearest tag and path", async () => {
    const { session } = await published(draft("Hello", "Text.", "tags: [TypeScript]"));
    expect((await session.call("publish_draft", { ...A, tags: ["typscript"] })).text).toContain(
      '"typescript"',
    );
    expect((await session.call("list_posts", { tag: "typscript" })).text).toContain('"typescript"');
    expect((await session.call("publish_draft", { path: "aa.md" })).text).toContain('"a.md"');
  });

  it.each([
    ["a broken header", "---\ntitle: A: B\n---\nText", /Line 2/],
    ["no title", "Only text.", /No title/],
    ["a title over 200 characters", draft("x".repeat(201)), /200/],
    ["a bad date", draft("Hello", "Text.", 'date: "{{date}}"'), /\{\{date\}\}/],
  ])("blocks %s without asking", async (_name, text, message) => {
    const site = new TestSite({ "a.md": text });
    expect(await (await site.serve()).call("publish_draft", A)).toMatchObject({
      isError: true,
      text: expect.stringMatching(message),
    });
    expect(site.forms).toEqual([]);
  });

  it("tells the person when a # would cut the title", async () => {
    const site = new TestSite({ "a.md": draft("Issue #5 notes") });
    const reply = await (await site.serve()).call("publish_draft", A);
    expect(site.forms.join() + reply.text).toContain("#5");
  });

  it("publishes only what list_drafts would list", async () => {
    const outside = new TestSite({ "secret.md": draft("Secret") });
    const site = new TestSite({
      ".private/a.md": draft("Dot"),
      "a.txt": draft("Text"),
      "skip/a.md": draft("Ignored"),
    });
    symlinkSync(outside.folder, path.join(site.folder, "link"), "junction");
    const session = await site.serve({ args: ["--ignore", "skip/**"] });
    const secret = path.join(outside.folder, "secret.md");
    for (const typed of [
      secret,
      `../${path.basename(outside.folder)}/secret.md`,
      "link/secret.md",
      ".private/a.md",
      "a.txt",
      "skip/a.md",
    ]) {
      for (const tool of ["preview_publish", "publish_draft", "undo_publish"]) {
        expect((await session.call(tool, { path: typed })).isError, `${tool} ${typed}`).toBe(true);
      }
    }
    expect(site.forms).toEqual([]);
  });
});

describe("which post is a draft's", () => {
  it("never puts two drafts on one post", async () => {
    const site = new TestSite({
      "one/a.md": draft("Same", "Text.", "slug: a"),
      "two/a.md": draft("Same", "Text.", "slug: a"),
    });
    const session = await site.serve();
    await session.call("publish_draft", { path: "one/a.md" });
    expect((await session.call("publish_draft", { path: "two/a.md" })).text).toContain("made from one/a.md");
    expect((await session.call("publish_draft", { path: "two/a.md", post: "a" })).isError).toBe(true);
    expect(site.forms).toHaveLength(1);
  });

  it("replaces someone else's post only when told to, showing what goes, and can put it back", async () => {
    const { site, session } = await published();
    await site.sql("update posts set slug = 'moved'");
    await site.sql(
      "insert into posts (slug, title, body_markdown, body_html, published, created_at, updated_at) values ('b', 'Theirs', 'Their words', '<p>Their words</p>', 1, '2020-01-01T00:00:00.000Z', '2020-01-01T00:00:00.000Z')",
    );
    const before = await site.dump();
    site.write({ "b.md": draft("Mine") });
    expect((await session.call("publish_draft", { path: "b.md" })).text).toContain(
      'belongs to post 2 ("Theirs")',
    );

    await session.call("publish_draft", { path: "b.md", post: "id:2" });
    expect(site.forms.at(-1)).toMatch(/Replace post 2[\s\S]*Their words/);
    await session.call("undo_publish", { path: "b.md" });
    expect(await site.dump()).toEqual(before);
  });

  it("shows the edits made on the blog that an update would lose", async () => {
    const { site, session } = await published();
    await site.sql("update posts set body_markdown = body_markdown || 'A correction by the editor.'");
    expect((await session.call("publish_status")).text).toContain("a.md | changed_on_blog, live");
    expect((await session.call("preview_publish", A)).text).toMatch(
      /would be lost: body[\s\S]*-A correction/,
    );
    await session.call("publish_draft", A);
    expect(site.forms.at(-1)).toContain("A correction by the editor.");
  });

  it.each([
    ["renamed", draft("Hello", prose(1), "tags: [one, two]")],
    ["renamed and retitled", draft("Goodbye", prose(1))],
    ["renamed, retitled and edited", draft("Goodbye", `${prose(1)} More.`)],
    ["renamed and half rewritten", draft("Hello", `${prose(1, 55)} ${prose(2, 25)}`)],
  ])("keeps the post and URL of a draft that is %s", async (_name, text) => {
    const { site, session } = await published();
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "2024/new-name.md": text });
    expect((await session.call("publish_status")).text).toContain("renamed from a.md");
    expect((await session.call("publish_draft", { path: "2024/new-name.md" })).structured).toMatchObject({
      id: "1",
      url: "/posts/a",
    });
    expect((await session.call("publish_status")).text).toMatch(/new-name.md \| live \| post 1 \S+$/);
  });

  it("does not take next week's notes for last week's renamed", async () => {
    const { site, session } = await published(
      draft("Weekly notes", `${prose(1)} Monday`, "date: 2024-01-01"),
    );
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "b.md": draft("Weekly notes", `${prose(1)} Friday`, "date: 2024-01-08") });
    expect((await session.call("publish_draft", { path: "b.md" })).structured).toMatchObject({
      action: "created",
      id: "2",
    });
    expect(site.forms.at(-1)).toContain('If this is "Weekly notes" renamed');
  });

  it("gives a renamed draft's post to it, not to a copy that is asked about first", async () => {
    const { site, session } = await published();
    renameSync(path.join(site.folder, "a.md"), path.join(site.folder, "week-1.md"));
    site.write({ "week-2.md": draft("Week 2", `${prose(1)} More.`) });
    expect((await session.call("undo_publish", { path: "week-2.md" })).isError).toBe(true);
    expect((await session.call("publish_draft", { path: "week-2.md" })).structured).toMatchObject({
      action: "created",
    });
    expect((await session.call("publish_draft", { path: "week-1.md" })).structured).toMatchObject({
      action: "unchanged",
      id: "1",
    });
  });

  it.each([
    ["a.md", "alpha.md"],
    ["alpha.md", "a.md"],
  ])("keeps a post with its text when the file's name is reused (%s first)", async (...order) => {
    const { site, session } = await published();
    renameSync(path.join(site.folder, "a.md"), path.join(site.folder, "alpha.md"));
    site.write({ "a.md": draft("Beta", prose(2), "slug: beta") });
    for (const each of order)
      expect((await session.call("publish_draft", { path: each })).isError).toBe(false);
    expect(await site.posts()).toMatchObject([
      { slug: "a", title: "Hello" },
      { slug: "beta", title: "Beta" },
    ]);
    expect((await session.call("publish_status")).text).toContain("(2 live)");
  });

  it("follows two files that swap names", async () => {
    const site = new TestSite({ "a.md": draft("A", prose(1)), "b.md": draft("B", prose(2)) });
    await site.run("publish", "*.md", "--yes");
    site.write({ "a.md": draft("B", `${prose(2)} More.`), "b.md": draft("A", prose(1)) });
    expect((await site.run("publish", "*.md", "--yes")).code).toBe(0);
    expect(await site.posts()).toMatchObject([
      { slug: "a", title: "A" },
      { slug: "b", title: "B", body_markdown: expect.stringContaining("More.") },
    ]);
  });

  it("keeps a retitled draft's post when a backup copy lies beside it", async () => {
    const { site, session } = await published(draft("Hello", prose(1)));
    site.write({ "old.md": draft("Hello", prose(1)), "a.md": draft("Goodbye", `${prose(1)} More.`) });
    expect((await session.call("publish_draft", A)).structured).toMatchObject({ action: "updated", id: "1" });
  });

  it("keeps a renamed draft linked through an undo", async () => {
    const { site, session } = await published();
    site.write({ "a.md": draft("Goodbye", prose(2)) });
    await session.call("publish_draft", A);
    renameSync(path.join(site.folder, "a.md"), path.join(site.folder, "b.md"));
    await session.call("undo_publish", { path: "b.md" });
    expect((await session.call("publish_status")).text).toContain("b.md | changed, live | post 1");
  });

  it("lets go of a post when its replacement is undone", async () => {
    const { site, session } = await published();
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "b.md": draft("Other", prose(2)) });
    await session.call("publish_draft", { path: "b.md", post: "a" });
    await session.call("undo_publish", { path: "b.md" });
    expect((await session.call("publish_draft", { path: "b.md" })).structured).toMatchObject({
      action: "created",
      id: "2",
    });
  });

  it("names the other folder when a copy of the folder has changed, and can take its post", async () => {
    const { site } = await published();
    const copy = new TestSite({ "a.md": draft("Hello", `${prose(1)} More.`) });
    copy.flags.splice(0, 2, ...site.flags);
    expect((await copy.run("publish", "a.md", "--yes")).output).toContain(
      `made from ${path.join(site.folder, "a.md")}`,
    );
    expect((await copy.run("publish", "a.md", "--post", "id:1", "--yes")).output).toContain("Updated post 1");
  });

  it("takes no renamed tag for an edit of the post", async () => {
    const { site, session } = await published();
    await site.sql("update tags set name = 'Uno' where slug = 'one'");
    expect((await session.call("publish_status")).text).toContain("a.md | live");
  });

  it("follows a whole folder that was moved", async () => {
    const { site } = await published();
    const moved = new TestSite({});
    mkdirSync(path.join(moved.folder, "blog"));
    renameSync(path.join(site.folder, "a.md"), path.join(moved.folder, "blog", "a.md"));
    moved.flags.splice(0, 2, ...site.flags);
    expect((await moved.run("status")).output).toContain("blog/a.md | live | post 1");
  });

  it("does not take a later post that reuses the id for its own", async () => {
    const { site, session } = await published();
    await site.sql(
      "update posts set slug = 'z', title = 'Other', body_markdown = 'x', body_html = 'x', created_at = '2030-01-01T00:00:00.000Z'",
    );
    expect((await session.call("undo_publish", A)).isError).toBe(true);
    expect((await session.call("read_post", { post: "z" })).text).not.toContain("history");
    expect((await session.call("publish_draft", A)).structured).toMatchObject({ action: "created", id: "2" });
  });

  it("moves a post only when the header's slug changes", async () => {
    const { site, session } = await published();
    site.write({ "a.md": draft("Hello", prose(1), "slug: better") });
    expect((await session.call("publish_draft", A)).structured).toMatchObject({
      id: "1",
      url: "/posts/better",
    });
    expect(site.forms.at(-1)).toContain("links to the old one will break");
  });
});
