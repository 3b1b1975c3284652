// A new row has to be like the blog's own, or the person is asked.

import { closeDatabases, createDatabase, isMissing, KINDS } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, afterEach, describe, expect, onTestFinished, test } from "vitest";
import { configFile, dump, hide, openSite, planned, revert, write } from "../../../support/blogs.ts";
import { closeSites, draft, TestSite } from "../../../support/site.ts";

const scratch = new Scratch();
afterEach(closeSites);
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

const SERIAL = { sqlite: "integer", postgres: "serial", mysql: "integer auto_increment" };
const words = (count: number) => Array.from({ length: count }, () => "word").join(" ");
const LENGTHS = [300, 700, 1300, 2900];

/** A blog with four live posts, whose further columns hold what `cells` gives for each. */
function blogWith(columns: string, cells: (index: number) => string, kind = "sqlite") {
  const names = columns
    .replace(/\([^()]*\)/g, "")
    .split(", ")
    .map((column) => column.split(" ")[0]);
  const rows = LENGTHS.map(
    (length, index) =>
      `('Post ${index}', 'post-${index}', '**Bold** ${words(length - 1)}', true, ${cells(index)})`,
  );
  return `create table posts (id ${SERIAL[kind]} primary key, title text, slug varchar(99), body text, published boolean, ${columns});
    insert into posts (title, slug, body, published, ${names}) values ${rows};\n`;
}
const hiddenPost = (columns: string, cells: string) =>
  `insert into posts (title, slug, body, published, ${columns}) values ('Idea', 'idea', '**Soon**', false, ${cells});\n`;

async function open(statements: string, mapping?: unknown, kind = "sqlite") {
  const site = await createDatabase(kind, statements);
  const blog = await openSite(scratch, site, mapping);
  onTestFinished(() => blog.close());
  const row = async () => (await site.sql("select * from posts where slug like '%hello%'"))[0];
  const plan = async (own = {}) => planned(blog, own);
  return { site, blog, row, plan };
}

test.each([
  ["text that all have", "licence text not null", () => "'CC BY'", "CC BY"],
  ["a value over the default", "columns integer default 1", () => "2", 2],
  ["JSON that all have", "options text", () => `'{"toc":null}'`, '{"toc":null}'],
  ["a word count", "word_count integer default 0", (n) => `${LENGTHS[n] + 3}`, 1000],
  ["a word count by another name", "size integer", (n) => `${LENGTHS[n]}`, 1000],
  ["a reading time", "reading_time integer not null", (n) => `${Math.ceil(LENGTHS[n] / 200)}`, 5],
  ["a faster reader", "read_time integer", (n) => `${Math.round(LENGTHS[n] / 265)}`, 4],
  ["minutes in words", "reading_time text", (n) => `'${Math.ceil(LENGTHS[n] / 250)} min read'`, "4 min read"],
  ["the title again", "heading_text text", (n) => `'Post ${n}'`, "Hello"],
  ["a title for search engines", "seo_title text", (n) => `'Post ${n}'`, "Hello"],
  ["an address", "url text", (n) => `'https://example.com/p/post-${n}/'`, "https://example.com/p/hello/"],
  ["the bare text", "search text", (n) => `'Bold ${words(LENGTHS[n] - 1)}'`, words(1000)],
  ["a secret", "share_token text not null", (n) => `'k3Jx9Qa${n}Zt'`, expect.stringMatching(/^\w{10}$/)],
  ["the title in a frame", "page_title text", (n) => `'<h1>Post ${n}</h1>'`, "<h1>Hello</h1>"],
  ["a running number", "position integer", (n) => `${n + 1}`, 5],
  ["a counter", "view_count integer not null", () => "12", 0],
  ["what the site does later", "mail_sent boolean default 0", () => "1", 0],
  ["a column that some leave empty", "note text", (n) => (n ? `'Note ${n}'` : "null"), null],
])("follows the rows in %s", async (_name, column, cells, expected) => {
  const { blog, row } = await open(blogWith(column, cells));
  await write(blog, { markdown: words(1000) });
  expect((await row())[column.split(" ")[0]]).toEqual(expected);
});

test.each([
  [
    "text of its own in each",
    "kicker text",
    (n) => `'Big ${n}'`,
    /kicker\.value: .*"Big 3".*\{"header":"kicker"\}/,
  ],
  ["minutes that no pace explains", "reading_time integer default 0", () => "5", /\{"holds":"minutes"\}/],
  ["a number of its own in each", "issue_num integer not null", (n) => `${n * 3 + 1}`, /issue_num\.value/],
  ["a year", "year integer", () => "2026", /year\.value/],
  ["a required number", "chapter integer not null", (n) => `${n * 7 + 1}`, /chapter\.value/],
  ["a cover that is an id", "image text", (n) => `'${n + 10}'`, /image\.holds/],
  ["tags that are ids", "tags text", () => "'[4,7]'", /tags\.holds/],
  ["a password that all share", "password text", () => "'hunter2'", /^(?!.*hunter2).*password\.value/s],
])("asks about %s", async (_name, column, cells, message) => {
  await expect(open(blogWith(column, cells))).rejects.toThrow(message);
});

test("asks about a switch that parts live from hidden posts, and then sets it for both", async () => {
  const statements = blogWith("listed boolean default 1", () => "1") + hiddenPost("listed", "0");
  await expect(open(statements)).rejects.toThrow(/listed\.published: Does posts\.listed decide/);
  const { blog, row } = await open(statements, { posts: { columns: { listed: { published: true } } } });
  await write(blog, { status: "draft" });
  expect(await row()).toMatchObject({ published: 0, listed: 0 });
});

test("keeps computed columns up to date, and undo restores them", async () => {
  const { site, blog, row } = await open(
    blogWith("words integer, seo_title text", (n) => `${LENGTHS[n]}, 'Post ${n}'`),
  );
  const { post } = await write(blog, { markdown: words(10) });
  const before = await dump(site, ["posts"]);
  const second = await write(blog, { title: "Longer", markdown: words(40) }, post);
  expect(await row()).toMatchObject({ words: 40, seo_title: "Longer" });
  await revert(blog, second);
  expect(await dump(site, ["posts"])).toEqual(before);
  await write(blog, { header: { seo_title: "Own" } }, post);
  await write(blog, { title: "Changed" }, post);
  expect(await row()).toMatchObject({ seo_title: "Own" });
});

test("says in the plan what all posts have and the draft lacks", async () => {
  const { plan } = await open(blogWith("excerpt text, subtitle text", (n) => `'About ${n}', 'Sub ${n}'`));
  expect((await plan()).notices).toEqual([
    expect.stringContaining("excerpt"),
    expect.stringContaining("subtitle"),
  ]);
  expect((await plan({ excerpt: "Short", header: { subtitle: "Sub" } })).notices).toEqual([]);
});

test("stores a cover without the start that the site adds", async () => {
  const statements = blogWith("cover text", (n) => `'covers/${n}.png'`);
  expect((await (await open(statements)).plan()).notices).toContainEqual(
    expect.stringContaining("cover.base"),
  );
  const { blog, row } = await open(statements, { posts: { columns: { cover: { base: "/storage/" } } } });
  expect((await write(blog, { cover: "/storage/a.png" })).post.cover).toBe("/storage/a.png");
  expect(await row()).toMatchObject({ cover: "a.png" });
});

test.each([
  ["none has one", "null", null],
  ["one is scheduled", "'2099-01-01 00:00:00'", null],
  ["they keep theirs", "'2020-01-01 00:00:00'", "2024-03-05 10:20:30"],
])("dates a hidden post as the others are, where %s", async (_name, date, expected) => {
  const older = `with recursive n(i) as (select 1 union all select i + 1 from n where i < 200)
    insert into posts (title, slug, body, published, publish_date) select 'P', i, '**a**', 1, '2021-01-01 00:00:00' from n;`;
  const { blog, row } = await open(
    blogWith("publish_date datetime", () => "'2020-01-01 00:00:00'") +
      hiddenPost("publish_date", date) +
      older,
  );
  const { post } = await write(blog, { status: "draft" });
  expect((await row()).publish_date).toBe(expected);
  await write(blog, {}, post);
  expect(await row()).toMatchObject({ published: 1, publish_date: "2024-03-05 10:20:30" });
  await hide(blog, post);
  expect((await row()).publish_date).toBe(expected);
});

test.each([
  ["markdown boolean default 0", "0", "1"],
  ["editor integer default 1", "1", "2"],
  ["markup text", "'rich'", "'md'"],
])("keeps the body and its switch %s in agreement", async (column, html, markdown) => {
  const name = column.split(" ")[0];
  const older = `update posts set body = '<p>Old</p>', ${name} = ${html} where id = 1;`;
  const { site, blog } = await open(blogWith(column, () => markdown) + older);
  await write(blog, {});
  expect(await site.sql(`select body from posts where slug = 'hello' and ${name} = ${markdown}`)).toEqual([
    { body: "Some **bold** text.\n" },
  ]);
});

test.each([
  ["all of it", "<p>One</p><p>Two</p>", "<p>A</p>\n<p>B</p>"],
  ["its start", "<p>One</p>", "<p>A</p>"],
])(
  "tells the source, the page, a teaser with %s and the description apart",
  async (_name, teaser, expected) => {
    const { blog, row } =
      await open(`create table posts (id integer primary key, slug text, title text, content text not null,
      teaser text not null, description text not null, use_map boolean not null, orig_md text not null);
    insert into posts values (1, 'old', 'Old', '<p>One</p><p>Two</p>', '${teaser}', 'On one', 0, '# Old');`);
    const own = { markdown: "A\n\nB", html: "<p>A</p>\n<p>B</p>", excerpt: "Short" };
    await write(blog, own);
    expect(await row()).toMatchObject({
      orig_md: own.markdown,
      content: own.html,
      teaser: expected,
      description: "Short",
    });
  },
);

describe("a file that init completed", () => {
  const columns = {
    title: "title",
    slug: "slug",
    body: "markdown",
    published: { published: true, draft: false },
  };
  const file = (own = {}) => ({ version: 1, posts: { table: "posts", columns: { ...columns, ...own } } });
  const statements = blogWith("kicker text, deck text not null", (n) => `'Big ${n}', 'Deck ${n}'`);

  test("keeps working, and the plan says where the rows differ", async () => {
    const { blog, plan, row } = await open(statements, file({ deck: { value: "" } }));
    expect((await plan()).notices).toEqual([
      expect.stringContaining("posts.deck"),
      expect.stringContaining("posts.kicker"),
    ]);
    await write(blog, {});
    expect(await row()).toMatchObject({ kicker: null, deck: "" });
  });

  test("leaves out what it left out, where the rows are unlike what the name says", async () => {
    const { blog, row } = await open(
      blogWith("tags text", () => "'4,7'"),
      file(),
    );
    await write(blog, { tags: ["one"] });
    expect(await row()).toMatchObject({ tags: null });
  });

  test("is no answer to a question that was left open", async () => {
    const database = await createDatabase("sqlite", statements.replace(" not null", ""));
    const site = new TestSite({ "a.md": draft("Hello") }, database);
    const config = ["--config", `${scratch.folder()}/draftwire.json`];
    const stopped = { code: 1, output: expect.stringContaining("posts.columns.kicker.value") };
    expect(await site.run("init", "--yes", ...config)).toEqual(stopped);
    expect(await site.run("publish", "a.md", "--yes", ...config)).toEqual(stopped);
    expect(await site.posts()).toHaveLength(4);
  });
});

test("init shows a new row beside a real one, without its secrets", async () => {
  const statements = blogWith(
    "licence text, preview_secret text not null",
    (n) => `'CC BY', 'k3Jx9Qa${n}Zt'`,
  );
  const site = new TestSite(
    {},
    await createDatabase("sqlite", statements + hiddenPost("preview_secret", "'k3Jx9Qa9Zt'")),
  );
  const { output } = await site.run("init", "--yes", "--config", `${scratch.folder()}/draftwire.json`);
  expect(output).toMatch(/title +"A new post" +"Post 3"\n.*licence +"CC BY" +"CC BY"/s);
  expect(output).not.toContain("k3Jx");
  expect(await site.posts()).toHaveLength(5);
});

test.each([
  ["ignore", /posts\.deck needs a value/],
  [{ value: null }, /posts\.deck needs a value/],
  [{ header: "deck" }, /Add deck to the header/],
])("blocks a required column that is mapped to %j before anyone is asked", async (deck, message) => {
  const database = await createDatabase(
    "sqlite",
    blogWith("deck text not null", () => "'a'"),
  );
  const site = new TestSite({ "a.md": draft("Hello") }, database);
  const session = await site.serve({
    args: ["--config", configFile(scratch, { posts: { columns: { deck } } })],
  });
  expect(await session.call("publish_draft", { path: "a.md" })).toMatchObject({
    isError: true,
    text: expect.stringMatching(message),
  });
  expect(site.forms).toEqual([]);
});

test("takes as many statements to open a large blog as a small one", async () => {
  const counts = [];
  for (const size of [1, 3000]) {
    const more = `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${size})
      insert into posts (title, slug, body, published, words) select 'P', i, '**a** b', 1, 2 from n;`;
    const site = new TestSite(
      {},
      await createDatabase("sqlite", blogWith("words integer", (n) => `${LENGTHS[n]}`) + more),
    );
    const session = await site.serve({ args: ["--log-level", "debug"] });
    expect((await session.call("list_tags")).isError).toBe(false);
    await session.close();
    counts.push(session.stderr().match(/ sql .*/g).length);
  }
  expect(counts[1]).toBe(counts[0]);
});

for (const kind of KINDS) {
  describe.skipIf(isMissing(kind))(kind, () => {
    const tagged = (type: string, ...tags: string[]) => `${blogWith("note text", () => "null", kind)}
      create table tags (id ${SERIAL[kind]} primary key, name ${type} not null, slug ${type} not null);
      create table post_tags (post_id integer not null, tag_id integer not null);
      insert into tags (name, slug) values ${tags};`;

    test.each(["text", "json"])(
      "reads and makes tags that are JSON by language, in a %s column",
      async (type) => {
        const statements = tagged(
          type,
          `('{"de":"Netz"}', '{"de":"netz"}')`,
          `('{"de": "Go", "en": "Go"}', '{"de": "go", "en": "go"}')`,
        );
        const { site, blog } = await open(statements, undefined, kind);
        const before = await dump(site, ["posts", "tags", "post_tags"]);
        const written = await write(blog, { tags: ["go", 'Neu "Ding"', "Zwei"] });
        expect(written.post.tags.map(({ name }) => name)).toEqual(["Go", 'Neu "Ding"', "Zwei"]);
        const [{ name, slug }] = await site.sql("select name, slug from tags where id = 3");
        expect([JSON.parse(name), JSON.parse(slug)]).toEqual([{ de: 'Neu "Ding"' }, { de: "neu-ding" }]);
        await revert(blog, written);
        expect(await dump(site, ["posts", "tags", "post_tags"])).toEqual(before);
      },
    );

    test("asks for the language where tags have several", async () => {
      const statements = tagged("text", `('{"de":"Netz","en":"Web"}', '{"de":"web","en":"web"}')`);
      await expect(open(statements, undefined, kind)).rejects.toThrow(/name\.language: .*"de", "en"/);
    });

    test("suggests the old tag for a new one that is nearly the same", async () => {
      const { plan } = await open(
        tagged("text", "('Next.js', 'next-js')", "('APIs', 'apis')", "('C++', 'cpp')"),
        undefined,
        kind,
      );
      expect((await plan({ tags: ["nextjs", "api", "C"] })).notices).toEqual([
        expect.stringMatching(/"nextjs" would be new.*"Next\.js"/),
        expect.stringMatching(/"api" would be new.*"APIs"/),
      ]);
    });

    test.each([
      ["status in ('draft', 'review') or published_at is not null", false],
      ["(status in ('draft', 'review')) = (published_at is null)", false],
      ["status not in ('gone', 'spam')", false],
      ["status is null or status in ('draft', 'published')", true],
      ["status in ('draft', 'published') and title <> 'a or b'", true],
    ])("reads check (%s) as it is meant", async (check, isList) => {
      const statements = `create table posts (id ${SERIAL[kind]} primary key, title text, slug text, body text,
          status varchar(20), published_at date, check (${check}));
        insert into posts (status, published_at) values ('published', '2020-01-01'), ('draft', null);`;
      const states = (published) => ({ posts: { columns: { status: { published, draft: "draft" } } } });
      const { blog, row } = await open(statements, states("published"), kind);
      await write(blog, {});
      expect(await row()).toMatchObject({ status: "published" });
      const other = await open(statements, states("live"), kind).catch((error) => error);
      expect(/takes only draft, published/.test(other.message)).toBe(isList);
    });

    test("finds the header's author among the users", async () => {
      const users = `create table users (id integer primary key, username text, first_name text, last_name text, email text);
        insert into users values (1, 'admin', '', '', ''), (2, 'mg', 'María', 'García', 'm@example.com'), (3, 'twin', '', '', ''), (4, 'Twin', '', '', '');\n`;
      const { blog, plan, row } = await open(
        users + blogWith("author_id integer not null", () => "1", kind),
        undefined,
        kind,
      );
      const { post } = await write(blog, {});
      for (const [author, id] of [
        ["María García", 2],
        ["ADMIN", 1],
        [{ name: "m@example.com" }, 2],
        [undefined, 2],
        [4, 4],
      ]) {
        const written = await write(blog, { header: { author } }, post);
        expect([(await row()).author_id, written.notices]).toEqual([id, []]);
      }
      await revert(blog, await write(blog, { header: { author: "mg" } }, post));
      expect((await row()).author_id).toBe(4);
      expect((await plan({ header: { author: "admn" } })).blockers).toEqual([
        expect.stringContaining('Did you mean "admin"?'),
      ]);
      expect((await plan({ header: { author: "twin" } })).blockers).toEqual([
        expect.stringContaining("Several"),
      ]);
    });
  });
}

test("an author who is no user is only a notice where the blog has one user", async () => {
  const users =
    "create table users (id integer primary key, name text);\ninsert into users values (7, 'admin');\n";
  const mapping = { posts: { columns: { user_id: { value: 7 } } } };
  const { plan } = await open(users + blogWith("user_id integer", () => "7"), mapping);
  expect(await plan({ header: { author: "Jane" } })).toMatchObject({
    blockers: [],
    notices: [expect.stringContaining('no author "Jane"')],
  });
});

describe("tags", () => {
  const tagged = (columns: string, rows: string, post = "post_id") => `${blogWith("note text", () => "null")}
    create table tags (id integer primary key, ${columns});
    create table taggings (${post} integer, tag_id integer);
    insert into tags values ${rows};`;

  test.each([
    ["tag text", "(0, 'css'), (1, 'go'), (2, 'web-dev')", { tag: "brand-new" }],
    ["tag text", "(1, 'go'), (2, 'web')", { tag: "Brand New" }],
    [
      "name text, display_name text",
      "(1, 'go', 'Go'), (2, 'web-dev', 'Web Dev')",
      { name: "brand-new", display_name: "Brand New" },
    ],
    [
      "name text, label text, colour text",
      "(1, 'Go', 'Go', 'red'), (2, 'Web', 'Web', 'red')",
      { label: "Brand New", colour: "red" },
    ],
  ])("are made like the others, in %s with %s", async (columns, rows, expected) => {
    const { site, blog } = await open(tagged(columns, rows));
    await write(blog, { tags: ["Go", "Brand New"] });
    expect(await site.sql("select * from tags where id > 2")).toMatchObject([expected]);
  });

  test("whose links call the post something else are asked about, and work once the table is named", async () => {
    const statements = tagged("name text", "(1, 'go')", "thing_id");
    const database = await createDatabase("sqlite", statements);
    const init = await new TestSite({}, database).run(
      "init",
      "--yes",
      "--config",
      `${scratch.folder()}/draftwire.json`,
    );
    expect(init).toEqual({ code: 0, output: expect.stringMatching(/tags\.link\.table: .*"taggings"/) });
    const { site, blog } = await open(statements, { tags: { link: { table: "taggings" } } });
    await write(blog, { tags: ["go"] });
    expect(await site.sql("select * from taggings")).toEqual([{ thing_id: 5, tag_id: 1 }]);
  });
});

test.each(["h2. Start", "See `this <https://example.com>`_", "[b]Bold[/b]"])(
  "does not take %s for markdown",
  async (body) => {
    const statements = `${blogWith("markup text, html text", () => "'own', '<p>Old</p>'")}update posts set body = '${body}';`;
    await expect(open(statements)).rejects.toThrow(/body\.holds.*markup\.value/s);
  },
);

test.skipIf(isMissing("postgres"))("asks about a search index that the site fills", async () => {
  const statements = blogWith("document tsvector", (n) => `to_tsvector('post ${n}')`, "postgres");
  await expect(open(statements, undefined, "postgres")).rejects.toThrow(/document\.value/);
});

test("makes a summary's HTML from the summary", async () => {
  const { blog, row } = await open(
    blogWith("summary text, summary_html text", (n) => `'On Post ${n}', '<p>On Post ${n}</p>'`),
  );
  await write(blog, { excerpt: "A < B" });
  expect(await row()).toMatchObject({ summary: "A < B", summary_html: "<p>A &lt; B</p>" });
});
