import { existsSync } from "node:fs";
import path from "node:path";
import { closeDatabases, createBlog, createDatabase, isMissing, KINDS } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { fingerprint } from "../../../src/blog/fingerprint.ts";
import { dump, hide, openSite, openWith, planned, revert, write } from "../../support/blogs.ts";

const TABLES = ["posts", "tags", "post_tags"];
const EVERY_POST = { text: undefined, visibility: undefined, tag: undefined, after: undefined, limit: 50 };
const scratch = new Scratch();
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

for (const kind of KINDS) {
  describe.skipIf(isMissing(kind))(kind, () => {
    const start = async (mapping?: unknown) => {
      const site = await createBlog(kind);
      const blog = await openSite(scratch, site, mapping);
      onTestFinished(() => blog.close());
      return { site, blog };
    };

    test("what is read back is what was projected, and projecting it again changes nothing", async () => {
      const { blog } = await start();
      const own = {
        title: "1984",
        excerpt: "It's 🎉",
        tags: ["C", "C++", "C#", "c"],
        date: new Date("2024-03-05T10:20:30.789Z"),
      };
      const plan = await planned(blog, own);
      expect(plan.newTags).toEqual(["c", "c-plus-plus", "c-sharp"]);
      const { post, notices } = await write(blog, own);
      expect(fingerprint(post)).toEqual(fingerprint(plan.fields));
      expect(notices).toEqual([]);
      const again = await planned(blog, own, post);
      expect([fingerprint(again.fields), again.newTags]).toEqual([fingerprint(post), []]);
    });

    test("undo restores every byte, several steps back", async () => {
      const { site, blog } = await start();
      await write(blog, { slug: "other", tags: ["shared"] });
      const states = [await dump(site, TABLES)];
      const steps = [await write(blog, { tags: ["one", "two", "shared"] })];
      await site.sql("update posts set updated_at = '2020-01-02 03:04:05' where slug = 'hello'");
      for (const own of [
        { title: "Second", tags: ["two", "three"] },
        undefined,
        { slug: "moved", date: new Date(1e12) },
      ]) {
        states.push(await dump(site, TABLES));
        const { post } = steps.at(-1);
        steps.push(await (own ? write(blog, own, post) : hide(blog, post)));
      }
      for (const step of steps.reverse()) {
        await revert(blog, step);
        expect(await dump(site, TABLES)).toEqual(states.pop());
      }
    });

    test("undo keeps what others did since: views, a tag now in use, its count", async () => {
      const { site, blog } = await start();
      const first = await write(blog, { tags: ["one"] });
      const second = await write(blog, { tags: ["two", "three"] }, first.post);
      await write(blog, { slug: "other", tags: ["two"] });
      await site.sql("update posts set views = 7");
      await revert(blog, second);
      expect(await site.sql("select slug, post_count from tags order by slug")).toEqual([
        { slug: "one", post_count: 1 },
        { slug: "two", post_count: 1 },
      ]);
      expect(await site.sql("select views from posts")).toEqual([{ views: 7 }, { views: 7 }]);
    });

    test("undo keeps a new tag that someone has described", async () => {
      const site = await createBlog(kind);
      await site.sql("alter table tags add column about varchar(200)");
      const blog = await openSite(scratch, site);
      onTestFinished(() => blog.close());
      const written = await write(blog, { tags: ["one", "two"] });
      await site.sql("update tags set about = 'By a colleague' where slug = 'two'");
      await revert(blog, written);
      expect(await site.sql("select slug from tags")).toEqual([{ slug: "two" }]);
    });

    test("undo brings back a tag that was removed in between, and survives a change of mapping", async () => {
      const { site, blog } = await start();
      const maker = await write(blog, { slug: "maker", tags: ["Gone Tag"] });
      const untagged = await write(blog, { tags: ["new"] }, (await write(blog, { tags: ["Gone Tag"] })).post);
      await revert(blog, maker);
      const remapped = await openSite(scratch, site, { tags: null });
      await revert(remapped, untagged);
      await remapped.close();
      expect(await blog.listTags()).toEqual([{ slug: "gone-tag", name: "Gone Tag", posts: 1 }]);
    });

    test("an update keeps another hidden state, and an excerpt that only the blog has", async () => {
      const { site, blog } = await start();
      const { post } = await write(blog, {});
      await site.sql("update posts set status = 'archived', excerpt = 'By hand'");
      await write(blog, { title: "Fixed", status: "draft", date: undefined }, post);
      expect(await site.sql("select title, status, excerpt from posts")).toEqual([
        { title: "Fixed", status: "archived", excerpt: "By hand" },
      ]);
    });

    test("comments are dependents, and tag links are not", async () => {
      const { site, blog } = await start();
      const { post } = await write(blog, { tags: ["one"] });
      expect(await blog.dependents(post.id)).toEqual([]);
      await site.sql("insert into comments (post_id, body) values (?, 'a'), (?, 'b')", post.id, post.id);
      expect(await blog.dependents(post.id)).toEqual(["2 rows in comments"]);
    });

    test("finds posts by id and slug as the database compares them", async () => {
      const { blog } = await start();
      const { post } = await write(blog, { slug: "café" });
      expect(await blog.postsById([`${post.id}abc`, "99999999999999999999", "0x1", post.id])).toEqual([post]);
      const found = await blog.postsAt(["café", "CAFE", "other"].map((slug) => ({ slug, title: "" })));
      expect(found).toEqual([[post], kind === "mysql" ? [post] : [], []]);
    });

    test("lists newest first, page by page, by text, state and tag", async () => {
      const { blog } = await start({ holdsFutureDates: true });
      await write(blog, { slug: "old", title: "100% old", date: new Date(1e12), tags: ["Big Tag"] });
      await write(blog, { slug: "tie-1" });
      await write(blog, { slug: "tie-2", tags: ["Big Tag"] });
      await write(blog, { slug: "ahead", date: new Date(Date.now() + 1e9) });
      await write(blog, { slug: "undated", status: "draft", date: undefined });
      const slugs = async (query) =>
        (await blog.listPosts({ ...EVERY_POST, ...query })).posts.map(({ slug }) => slug);
      const paged = [];
      for (let after: string | undefined, more = true; more; ) {
        const { posts, hasMore, total } = await blog.listPosts({ ...EVERY_POST, after, limit: 2 });
        expect(total).toBe(5);
        paged.push(...posts.map(({ slug }) => slug));
        [after, more] = [posts.at(-1).position, hasMore];
      }
      expect(paged).toEqual(["ahead", "tie-2", "tie-1", "old", "undated"]);
      expect(await slugs({ text: "0% OLD" })).toEqual(["old"]);
      expect(await slugs({ text: "%" })).toEqual(["old"]);
      expect(await slugs({ tag: "big-tag" })).toEqual(["tie-2", "old"]);
      expect(await slugs({ visibility: "scheduled" })).toEqual(["ahead"]);
      expect(await slugs({ visibility: "draft" })).toEqual(["undated"]);
      expect(await slugs({ visibility: "live" })).toEqual(["tie-2", "tie-1", "old"]);
    });
  });
}

describe("the embedded blog", () => {
  const open = async (dataDirectory: string) => {
    const blog = await openWith({ dataDirectory });
    onTestFinished(() => blog.close());
    return blog;
  };

  test("is made by the first write, and another process's reader then sees it", async () => {
    const data = path.join(scratch.folder(), "data");
    const [blog, other] = [await open(data), await open(data)];
    const { blockers } = await planned(blog, { title: "x".repeat(201) });
    expect(blockers).toEqual([expect.stringMatching(/title is too long: 201 characters.* at most 200/)]);
    expect((await other.listPosts(EVERY_POST)).total).toBe(0);
    expect(existsSync(data)).toBe(false);

    const { post } = await write(blog, { excerpt: "Gone soon" });
    expect(post).toMatchObject({ id: "1", url: "/posts/hello", date: "2024-03-05T10:20:30.000Z" });
    expect((await other.listPosts(EVERY_POST)).total).toBe(1);
    expect((await open(data)).identity).toEqual(blog.identity);
    expect((await write(blog, {}, post)).post.excerpt).toBeUndefined();
  });

  test.each([
    ["pragma user_version = 2;", /newer release/],
    ["create table notes (id integer);", /not Draftwire's own/],
  ])("refuses a file with %s", async (statement, message) => {
    const site = await createDatabase("sqlite", statement);
    const data = scratch.folder();
    await site.sql("vacuum into ?", path.join(data, "blog.db"));
    await expect(open(data)).rejects.toThrow(message);
  });
});
