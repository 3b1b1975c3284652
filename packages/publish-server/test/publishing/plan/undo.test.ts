import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { closeDatabases, createBlog, isMissing, KINDS } from "@draftwire/testing/databases";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { afterReading, closeSites, draft, TestSite, YES } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const A = { path: "a.md" };

for (const kind of KINDS) {
  describe.skipIf(isMissing(kind))(`undo on ${kind}`, () => {
    async function published() {
      const site = new TestSite({ "a.md": draft("One", "First.", "tags: [x, y]") }, await createBlog(kind));
      const session = await site.serve();
      await session.call("publish_draft", A);
      return { site, session };
    }

    it("unpublishes a first publish that has a comment, instead of deleting it", async () => {
      const { site, session } = await published();
      await site.sql("insert into comments (post_id, body) select id, 'Nice' from posts");
      const reply = await session.call("undo_publish", A);

      expect(reply.structured).toMatchObject({
        action: "unpublished",
        notices: [expect.stringContaining("comments")],
      });
      expect(await site.posts()).toMatchObject([{ status: "draft" }]);
      expect(await site.sql("select body from comments")).toEqual([{ body: "Nice" }]);
    });

    it.each(["before the question", "between question and yes"])(
      "knows of a table that was made %s",
      async (when) => {
        const { site } = await published();
        const addReview = async () => {
          await site.sql("create table reviews (id integer primary key, post_id integer)");
          await site.sql("insert into reviews select 1, id from posts");
        };
        const isEarly = when === "before the question";
        const session = await site.serve({
          onForm: async () => (isEarly ? YES : addReview().then(() => YES)),
        });
        await session.call("publish_status");
        if (isEarly) await addReview();
        const reply = await session.call("undo_publish", A);

        expect(reply.isError).toBe(!isEarly);
        expect(site.forms.at(-1)).toMatch(isEarly ? /^Take offline.*1 row in reviews/s : /^Delete/);
        expect(await site.posts()).toHaveLength(1);
      },
    );

    it("deletes nothing when a comment arrives between question and yes", async () => {
      const { site } = await published();
      const onForm = async () => {
        await site.sql("insert into comments (post_id, body) select id, 'Just in' from posts");
        return { action: "accept", content: { confirm: true } };
      };
      expect((await (await site.serve({ onForm })).call("undo_publish", A)).isError).toBe(true);
      expect(await site.sql("select body from comments")).toHaveLength(1);
    });

    it("shows a later edit before discarding it, and --yes alone does not discard it", async () => {
      const { site, session } = await published();
      site.write({ "a.md": draft("One", "Second.") });
      await session.call("publish_draft", A);
      await site.sql("update posts set body_markdown = 'Rewritten by the editor'");

      expect(await site.run("undo", "a.md", "--yes")).toMatchObject({
        code: 1,
        output: expect.stringContaining("--overwrite"),
      });
      await (await site.serve({ onForm: () => afterReading({ action: "decline" }) })).call("undo_publish", A);
      expect(site.forms.at(-1)).toMatch(/will be lost: body[\s\S]*Rewritten by the editor/);
      expect(await site.posts()).toMatchObject([{ body_markdown: "Rewritten by the editor" }]);
      expect((await site.run("undo", "a.md", "--yes", "--overwrite")).code).toBe(0);
      expect((await site.posts())[0].body_markdown).toContain("First.");
    });

    it("keeps edits and unmapped columns when it takes back an unpublish", async () => {
      const { site, session } = await published();
      await session.call("unpublish_post", { post: "a" });
      await site.sql("update posts set title = 'Edited', views = 7");
      expect((await site.run("undo", "a.md", "--yes")).code).toBe(1);
      await session.call("undo_publish", A);

      expect(site.forms.at(-1)).toMatch(/will go live: title[\s\S]*to “Edited”/);
      expect(await site.posts()).toMatchObject([{ title: "Edited", views: 7, status: "published" }]);
      expect((await session.call("publish_status")).text).toContain("edited there: title");
    });
  });
}

it("names text in unmapped columns before it deletes a post", async () => {
  const database = await createBlog("sqlite");
  await database.sql("alter table posts add column editor_notes text");
  const site = new TestSite({ "a.md": draft("One") }, database);
  await site.run("publish", "a.md", "--yes");
  await site.sql("update posts set editor_notes = 'Check the figures', views = 3");
  expect(await site.run("undo", "a.md", "--yes")).toMatchObject({
    code: 1,
    output: expect.stringContaining("into editor_notes would be lost"),
  });
  expect(await site.posts()).toHaveLength(1);
});

it("says what a trigger kept from going back", async () => {
  const site = new TestSite({ "a.md": draft("One") });
  await site.run("publish", "a.md", "--yes");
  site.write({ "a.md": draft("Two") });
  await site.run("publish", "a.md", "--yes");
  await site.sql(
    "create trigger shout after update on posts begin update posts set title = upper(title); end",
  );
  expect((await site.run("undo", "a.md", "--yes")).output).toContain(
    "changed the title as it stored the post. Changed: “One” to “ONE”",
  );
});

it("takes back a publish whose draft was deleted", async () => {
  const site = new TestSite({ "a.md": draft("One") });
  await site.run("publish", "a.md", "--yes");
  rmSync(path.join(site.folder, "a.md"));
  expect((await site.run("undo", "a.md", "--yes")).output).toContain("Deleted post 1");
});

it("takes back the unpublishing of a post that no draft made", async () => {
  const site = new TestSite({ "a.md": draft("One") });
  await site.run("publish", "a.md", "--yes");
  rmSync(path.join(site.data, "ledger.db"));
  const before = await site.dump();
  await site.run("unpublish", "a", "--yes");
  expect(await site.posts()).toMatchObject([{ published: 0 }]);
  await site.run("undo", "a", "--yes");
  expect(await site.dump()).toEqual(before);
});

it("removes an image with the last post that used it", async () => {
  const gif = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
  const site = new TestSite({
    "dot.gif": gif,
    "a.md": draft("One", "![](dot.gif)"),
    "b.md": draft("Two", "![](dot.gif)"),
  });
  const media = () => readdirSync(path.join(site.data, "media"));
  await site.run("publish", "a.md", "--yes");
  await site.run("publish", "a.md", "--status", "draft", "--yes");
  await site.run("undo", "a.md", "--yes");
  expect(media()).toHaveLength(1);
  await site.run("undo", "a.md", "--yes");
  expect(media()).toEqual([]);

  await site.run("publish", "a.md", "b.md", "--yes");
  await site.run("undo", "a.md", "--yes");
  expect(media()).toHaveLength(1);
});
