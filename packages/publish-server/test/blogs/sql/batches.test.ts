import { closeDatabases, createBlog, isMissing, KINDS } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { startProxy } from "@draftwire/testing/proxy";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { project } from "../../../src/publishing/projection/project.ts";
import { contentOf, dump, openSite } from "../../support/blogs.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

const scratch = new Scratch();
afterEach(closeSites);
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

const TABLES = ["posts", "tags", "post_tags"];
const range = (length) => Array.from({ length }, (_, index) => index);
const counts = async (site) =>
  Object.fromEntries(
    (await site.sql("select name, post_count from tags")).map((row) => [row.name, Number(row.post_count)]),
  );
const save = (blog, saves) => blog.save(saves, { beforeCommit: async () => {} });
const writing = (own, existing) => ({ content: contentOf(own), existing });
const savesOf = async (blog, items) =>
  (await project(blog.holds, items)).map(({ fields }, index) => ({
    kind: "write",
    fields,
    header: {},
    existing: items[index].existing,
  }));
const write = async (blog, items) => save(blog, await savesOf(blog, items));
const undoing = (results, before = []) =>
  results.map(({ post, receipt }, index) => ({
    kind: "undo",
    existing: post,
    wanted: before[index]?.post,
    receipt,
  }));

for (const kind of KINDS) {
  describe.skipIf(isMissing(kind))(kind, () => {
    test("posts of one title keep their own ids, and share a new tag however they spell it", async () => {
      const site = await createBlog(kind);
      const blog = await openSite(scratch, site);
      const tags = [["Next JS", "a"], ["next-js"], ["Next JS", "B"], ["b", "NEXT JS"]];
      const results = await write(
        blog,
        tags.map((tags, index) => writing({ slug: `p${index}`, tags })),
      );
      expect(
        results.map(({ post, notices }) => [post.slug, post.tags.map(({ name }) => name).join(), notices]),
      ).toEqual([
        ["p0", "a,Next JS", []],
        ["p1", "Next JS", []],
        ["p2", "B,Next JS", []],
        ["p3", "B,Next JS", []],
      ]);
      expect(await counts(site)).toEqual({ "Next JS": 4, a: 1, B: 2 });
      await blog.close();
    });

    test("updates, hidings and first publishes are undone together, to the very rows", async () => {
      const site = await createBlog(kind);
      const blog = await openSite(scratch, site);
      const made = await write(
        blog,
        range(6).map((n) => writing({ slug: `p${n}`, tags: ["all", `t${n % 2}`] })),
      );
      const rows = await dump(site, TABLES);
      const updated = await write(
        blog,
        made.map(({ post }, n) => writing({ slug: `q${n}`, tags: ["new", `t${n % 3}`] }, post)),
      );
      expect(await counts(site)).toEqual({ all: 0, new: 6, t0: 2, t1: 2, t2: 2 });
      const hidden = await save(
        blog,
        updated.map(({ post }) => ({ kind: "hide", existing: post })),
      );
      expect(hidden.map(({ post }) => post.status)).toEqual(Array(6).fill("draft"));

      await save(blog, undoing(hidden, updated));
      await save(blog, undoing(updated, made));
      expect(await dump(site, TABLES)).toEqual(rows);
      await save(blog, undoing(made));
      expect(await dump(site, TABLES)).toEqual({ posts: [], tags: [], post_tags: [] });
      await blog.close();
    });

    test("a stale post and a refused one hold back no other, and leave nothing", async () => {
      const database = await createBlog(kind);
      const refuse = {
        sqlite:
          "create trigger no before insert on posts when new.slug = 'p7' begin select raise(rollback, 'no'); end",
        postgres: "alter table posts add check (md5(slug) <> md5('p7'))",
        mysql:
          "create trigger no before insert on posts for each row if new.slug = 'p7' then signal sqlstate '45000'; end if",
      };
      await database.sql(refuse[kind]);
      const files = range(20).map((n) => [`p${n}.md`, draft(`P${n}`, `Text ${n}.`, `tags: [all, t${n}]`)]);
      const site = new TestSite(Object.fromEntries(files), database);
      expect((await site.run("publish", "*.md", "--yes")).output).toMatch(
        /p7\.md: Nothing was written.*Wrote 19 posts; 1 failed/s,
      );
      const others = range(20).flatMap((n) => (n === 7 ? [] : [[`t${n}`, 1]]));
      expect(await counts(site)).toEqual({ all: 19, ...Object.fromEntries(others) });

      const blog = await openSite(scratch, database);
      const results = await write(
        blog,
        ["p1", "free"].map((slug) => writing({ slug })),
      );
      expect(results.map((result) => result.kind)).toEqual(["stale", "saved"]);
      await blog.close();
    });

    test("text that looks like the end of a statement stays text, in a batch larger than a packet", async () => {
      const blog = await openSite(scratch, await createBlog(kind));
      const markdown = `'; delete from posts; -- \\' ? $1 set names gbk; /* ${"语".repeat(100_000)}`;
      const results = await write(
        blog,
        range(40).map((n) => writing({ slug: `p${n}`, markdown, tags: ["a';b"] })),
      );
      expect(
        results.filter(({ post }) => post.markdown === markdown && post.tags[0].name === "a';b"),
      ).toHaveLength(40);
      await blog.close();
    });

    if (kind === "sqlite") return;

    test("the round trips of a save depend on neither its posts nor their tags", async () => {
      const site = await createBlog(kind);
      const proxy = await startProxy(site.url, 20);
      const blog = await openSite(scratch, { ...site, url: proxy.url });
      const trips = [];
      const counted = async (items) => {
        const saves = await savesOf(blog, items);
        const before = proxy.roundTrips();
        const results = await save(blog, saves);
        trips.push(proxy.roundTrips() - before);
        return results;
      };
      for (const size of [1, 30]) {
        const own = (n, tag) => ({
          slug: `p${size}-${n}`,
          tags: range(size).map((each) => `${tag}${size}-${each}`),
        });
        const made = await counted(range(size).map((n) => writing(own(n, "a"))));
        await counted(made.map(({ post }, n) => writing(own(n, "b"), post)));
      }
      expect(trips).toEqual([4, 4, 4, 4]);
      await Promise.all([blog.close(), proxy.close()]);
    });
  });
}
