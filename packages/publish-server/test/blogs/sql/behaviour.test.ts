// What a publish does to someone's database, alike on all three.
import { setTimeout as delay } from "node:timers/promises";
import {
  closeDatabases,
  createBlog,
  createDatabase,
  isMissing,
  KINDS,
  type TestDatabase,
} from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { sql } from "kysely";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { openDatabase } from "../../../src/database/database.ts";
import { parseTarget } from "../../../src/database/target.ts";
import { configFile } from "../../support/blogs.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

const scratch = new Scratch();
afterEach(closeSites);
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

async function start(database: TestDatabase, text: string, mapping?: unknown) {
  const site = new TestSite({ "post.md": text }, database);
  const config = mapping ? ["--config", configFile(scratch, mapping)] : [];
  const session = await site.serve({
    args: [...config, "--log-level", "debug"],
    env: { TZ: "Pacific/Auckland" },
  });
  return {
    site,
    session,
    publish: (input = {}) => session.call("publish_draft", { path: "post.md", ...input }),
  };
}

for (const kind of KINDS) {
  describe.skipIf(isMissing(kind))(kind, () => {
    const serial = { sqlite: "integer", postgres: "bigserial", mysql: "bigint auto_increment" }[kind];
    const trigger = (column: string, value: string): string =>
      ({
        sqlite: `create trigger t after insert on posts begin update posts set ${column} = ${value} where id = new.id; end;`,
        mysql: `create trigger t before insert on posts for each row set new.${column} = ${value};`,
        postgres: `create function f() returns trigger language plpgsql as $$ begin new.${column} := ${value}; return new; end $$;
          create trigger t before insert on posts for each row execute function f();`,
      })[kind];

    test("a typo fix keeps the id, URL, status, first date and unmapped columns", async () => {
      const database = await createBlog(kind);
      const { site, publish } = await start(
        database,
        draft("Hello", "A tpyo \\ 🎉", "date: 2024-03-05 10:00"),
        { url: "https://example.com/{year}/{slug}" },
      );
      expect((await publish()).structured).toMatchObject({ id: "1", url: "https://example.com/2024/post" });
      await database.sql("update posts set views = 41");
      const [before] = await site.posts();
      expect(before.published_at).toMatch(kind === "postgres" ? /^2024-03-0/ : /^2024-03-05 10:00:00$/);
      site.write({ "post.md": draft("Hello", "A typo \\ 🎉") });
      expect((await publish()).structured).toMatchObject({ id: "1", url: "https://example.com/2024/post" });
      expect(await site.posts()).toEqual([
        {
          ...before,
          body_markdown: expect.stringContaining("A typo \\ 🎉"),
          body_html: "<p>A typo \\ 🎉</p>\n",
          updated_at: expect.anything(),
        },
      ]);
    });

    test("awkward names, quotes and an id past 2^53 all work", async () => {
      const database = await createDatabase(
        kind,
        `create table "blog posts" (id ${serial} primary key, title text not null, slug text, "order" integer not null, body text);
        insert into "blog posts" values (9007199254740992, 'Old', 'old', 1, '# Old');
        ${kind === "postgres" ? `alter sequence "blog posts_id_seq" restart 9007199254740993;` : ""}`,
      );
      const title = "It's ? $1 \\'; drop table x; --";
      const { site, publish } = await start(database, draft(JSON.stringify(title)));
      expect((await publish()).structured).toMatchObject({ id: "9007199254740993" });
      site.write({ "post.md": draft(JSON.stringify(title), "Changed") });
      await publish();
      expect(await database.sql('select id, title, body from "blog posts" order by id')).toEqual([
        { id: "9007199254740992", title: "Old", body: "# Old" },
        { id: "9007199254740993", title, body: expect.stringContaining("Changed") },
      ]);
    });

    test.each([
      [draft("x".repeat(201)), /title is too long: 201 characters/],
      [draft("Hello", "Text", `tags: [${"t".repeat(101)}]`), /tag "t+" is too long/],
      [draft("Hello", "Text", "date: 2099-01-01"), /in the future/],
    ])("refuses what cannot be stored as meant (%#)", async (text, message) => {
      const { site, publish } = await start(await createBlog(kind), text);
      expect(await publish()).toMatchObject({ isError: true, text: expect.stringMatching(message) });
      expect([site.forms, await site.dump()]).toEqual([[], [[], [], []]]);
    });

    test.each([
      ["body_html", "substr(new.body_html, 1, 5)", "published", /does not keep all of the body/],
      ["title", "'???'", "published", /garbled the title/],
      ["status", "'published'", "draft", /made the post live for everyone/],
    ])("rolls back when the database spoils %s", async (column, value, status, message) => {
      const database = await createBlog(kind);
      await database.script(trigger(column, value));
      const { site, publish } = await start(database, draft("Hello", "Some text", "tags: [one]"));
      expect(await publish({ status })).toMatchObject({
        isError: true,
        text: expect.stringMatching(message),
      });
      expect(await site.dump()).toEqual([[], [], []]);
    });

    test("reports what a trigger changed", async () => {
      const database = await createBlog(kind);
      await database.script(trigger("title", "upper(new.title)"));
      const { publish } = await start(database, draft("Hello"));
      expect(await publish()).toMatchObject({
        isError: false,
        text: expect.stringContaining("changed the title"),
      });
    });

    test("sends other header keys to other columns", async () => {
      const database = await createDatabase(
        kind,
        `create table posts (id ${serial} primary key, title text, markdown text, seo_title text, part integer, featured boolean not null default false);`,
      );
      const mapping = { posts: { columns: { part: { header: "series.part" } } } };
      const { site, publish } = await start(
        database,
        draft("Hello", "Text", "seoTitle: Hi\nfeatured: true\nseries:\n  part: 3"),
        mapping,
      );
      await publish();
      await publish();
      expect(site.forms).toHaveLength(1);
      expect(await database.sql("select seo_title, part from posts where featured")).toEqual([
        { seo_title: "Hi", part: 3 },
      ]);
      site.write({ "post.md": draft("Hello", "Text", "series:\n  part: three") });
      expect((await publish()).text).toContain("series.part does not fit");
    });

    test("waits for another writer, and answers meanwhile", async () => {
      const database = await createBlog(kind);
      const { site, session, publish } = await start(database, draft("Hello"));
      const other = await openDatabase(parseTarget(database.url));
      let publishing: ReturnType<typeof publish>;
      await other.transaction("blog", async (trx) => {
        publishing = publish();
        while (site.forms.length === 0) await delay(20);
        await delay(300);
        expect((await session.call("list_tags")).isError).toBe(false);
        expect((await sql`select * from posts`.execute(trx)).rows).toEqual([]);
      });
      await other.close();
      expect((await publishing).structured).toMatchObject({ id: "1" });
    });

    test("takes as many statements for twenty tags as for two, and none alters the schema", async () => {
      const counts = [];
      for (const count of [2, 20]) {
        const tags = Array.from({ length: count }, (_, index) => `tag${index}`);
        const { session, publish } = await start(
          await createBlog(kind),
          draft("Hello", "Text", `tags: [${tags}]`),
        );
        await publish();
        await session.close();
        const statements = session.stderr().match(/ sql .*/g);
        expect(statements.filter((line) => /sql (create|alter|drop) .*\b(posts|tags)\b/.test(line))).toEqual(
          [],
        );
        counts.push(statements.length);
      }
      expect(counts[1]).toBe(counts[0]);
    });
  });
}

describe.skipIf(isMissing("mysql"))("MySQL's limits", () => {
  const legacy = (charset: string) =>
    createDatabase(
      "mysql",
      `create table posts (id int auto_increment primary key, title varchar(80), slug varchar(80), markdown text) charset ${charset};
      create table tags (id int auto_increment primary key, name varchar(40) unique) charset ${charset};
      create table post_tags (post_id int, tag_id int);`,
    );

  test.each([
    ["utf8mb3", draft("Hello", "Party 🎉"), /body holds "🎉".*utf8mb3/],
    ["utf8mb3", draft("Hello", "Text", "tags: [🎉]"), /tag "🎉" holds/],
    ["latin1", draft("你好", "Text", "slug: 你好"), /title holds "你"/],
    ["utf8mb4", draft("Hello", "é".repeat(33_000)), /body is too long: 660\d\d bytes/],
  ])("refuses what %s would cut or garble (%#)", async (charset, text, message) => {
    const { site, publish } = await start(await legacy(charset), text);
    expect(await publish()).toMatchObject({ isError: true, text: expect.stringMatching(message) });
    expect(await site.posts()).toEqual([]);
  });

  test("tags that the collation takes for one are one", async () => {
    const database = await legacy("latin1");
    const { publish } = await start(database, draft("“Café” – €5", "Text", "tags: [Café, CAFE]"));
    expect((await publish()).isError).toBe(false);
    expect(await database.sql("select title, name from posts, tags")).toEqual([
      { title: "“Café” – €5", name: "Café" },
    ]);
  });
});
