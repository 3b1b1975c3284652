// Where inference has to ask, refuse, or read the evidence against a column's name.

import { closeDatabases, createDatabase } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { hide, openSite, planned, write } from "../../../support/blogs.ts";
import { closeSites, draft, TestSite } from "../../../support/site.ts";

const scratch = new Scratch();
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

const posts = (columns: string, name = "posts") =>
  `create table ${name} (id integer primary key, title text, body text${columns && ","} ${columns});\n`;
/** For a blog that stays empty, where only a name can tell the body's form. */
const emptyPosts = (columns: string) => posts(columns).replace("body", "markdown");
const two = (table: string) =>
  `create table ${table} (id integer primary key, name text);\ninsert into ${table} (name) values ('One'), ('Two');\n`;

async function published(statements: string, mapping?: unknown, own = {}) {
  const site = await createDatabase("sqlite", statements);
  const blog = await openSite(scratch, site, mapping);
  onTestFinished(() => blog.close());
  const { post } = await write(blog, own);
  const [row] = await site.sql("select * from posts where id = ?", post.id);
  return { site, blog, post, row };
}

test.each([
  ["two tables of posts", posts("") + posts("", "articles"), /posts\.table: .*"articles", "posts"/],
  [
    "two sites",
    `${two("sites") + posts("site_id integer")}insert into posts (site_id) values (1), (1), (1);`,
    /site_id\.value: .*1 \(One\), 2 \(Two\)/,
  ],
  [
    "two authors",
    `${two("users") + posts("author_id integer not null")}insert into posts (author_id) values (1), (2);`,
    /author_id\.value/,
  ],
  [
    "no author",
    `create table users (id integer primary key);\n${posts("user_id integer not null references users")}`,
    /users has no row/,
  ],
  [
    "numbered states",
    `${posts("status integer")}insert into posts (status) values (1), (2);`,
    /status\.published: .*Choices: 2, 1/,
  ],
  [
    "a P that may mean pending",
    `${posts("status text")}insert into posts (status) values ('P'), ('A'), ('D');`,
    /status\.published/,
  ],
  [
    "codes that go with a date",
    `${posts("status integer, published_at text")}insert into posts (status, published_at) values (2, '2020-01-01'), (5, null);`,
    /status\.published/,
  ],
  [
    "a P beside a D",
    `${posts("status text")}insert into posts (status) values ('P'), ('D');`,
    /status\.published/,
  ],
  [
    "news beside the posts",
    `${posts("") + posts("", "news")}insert into posts (title) values ('a');`,
    /posts\.table/,
  ],
  [
    "a space among tags",
    `${posts("tags text")}insert into posts (tags) values ('go web');`,
    /tags\.separator: .*",", " "/,
  ],
  [
    "tags and keywords",
    `${posts("") + two("tags") + two("keywords")}create table post_tags (post_id integer, tag_id integer);
    create table post_keywords (post_id integer, keyword_id integer);`,
    /tags\.table: .*"keywords", "tags"/,
  ],
  [
    "two words for visible",
    posts("status text check (status in ('live', 'public', 'draft'))"),
    /status\.published/,
  ],
  [
    "a flag in an unknown language",
    posts("widoczny boolean default 0"),
    /widoczny\.published: Does posts\.widoczny decide/,
  ],
  [
    "a state in an unknown language",
    `${posts("tila text default 'luonnos'")}insert into posts (tila) values ('julkaistu');`,
    /tila\.published/,
  ],
  [
    "an integer date with no row",
    posts("published_at integer"),
    /published_at\.format: .*"seconds", "milliseconds"/,
  ],
  [
    "bodies of both kinds",
    `${posts("")}insert into posts (body) values ('<p>a</p>'), ('# b');`,
    /body\.holds/,
  ],
  [
    "a switch that every dated post has set",
    `${posts("ok integer default 0, published_at text")}insert into posts (ok, published_at) values (1, '2020-01-01');`,
    /ok\.published/,
  ],
  [
    "a switch that the only visible post has set",
    `${posts("published boolean, ok boolean default 0")}insert into posts (published, ok) values (1, 1);`,
    /ok\.value/,
  ],
  [
    "a day that may be a month",
    `${posts("date text")}insert into posts (date) values ('03/04/2020');`,
    /date\.format: .*"DD\/MM\/YYYY", "MM\/DD\/YYYY"/,
  ],
  [
    "a date in words of its own",
    `${posts("date text not null")}insert into posts (date) values ('Tue, 3rd of March 2020');`,
    /date\.value: .*3rd of March.*\{"header":"date"\}/,
  ],
  [
    "states that only a comment explains",
    `${posts("\nstatus integer -- 0 = draft, 1 = published\n")}insert into posts (status) values (1);`,
    /status\.published: .*0 = draft, 1 = published/,
  ],
  [
    "one slug in several languages",
    "create table posts (slug text, lang text default 'en', title text, markdown text, primary key (slug, lang));",
    /posts\.columns\.lang to \{ "value"/,
  ],
  [
    "a mark of deletion that every post has",
    `${posts("del_flag integer")}insert into posts (del_flag) values (1), (1);`,
    /del_flag\.value: Every row/,
  ],
  ["a body that no post shows", posts(""), /body\.holds: .*"markdown", "html"/],
  [
    "one known state, which it offers only once",
    emptyPosts("status integer default 1"),
    /visible\? Choices: 1\.\n.*status\.draft: .*hides a post\?\n/,
  ],
  ["an address of unknown form", posts("url text not null"), /url\.value: .*\{"holds":"slug"\}/],
  [
    "posts that extend a page",
    "create table pages (id integer primary key);\ncreate table posts (page_id integer primary key references pages, title text, body text);",
    /tree of pages/,
  ],
  ["a required expiry date", posts("expires_at datetime not null"), /expires_at\.value/],
  [
    "a body of editor's JSON",
    `${posts("")}insert into posts (body) values ('{"root":{"children":[]}}');`,
    /editor's JSON/,
  ],
  [
    "an editor's JSON beside HTML",
    posts("lexical text, html text"),
    /posts\.lexical keeps the body as an editor's JSON/,
  ],
])("does not guess with %s", async (_name, statements, message) => {
  await expect(openSite(scratch, await createDatabase("sqlite", statements))).rejects.toThrow(message);
});

test.each([
  [
    "a table of states",
    `create table statuses (id integer primary key, name text);\ninsert into statuses values (4, 'Draft'), (6, 'Published');\n${emptyPosts("status_id integer references statuses")}`,
    { status_id: 6 },
  ],
  [
    "flags spelt t and f",
    `${posts("published boolean")}insert into posts (published) values ('f');`,
    { published: "t" },
  ],
  [
    "several flags",
    emptyPosts(
      "published boolean default 0, visible boolean default 0, visibility text default 'private' check (visibility in ('private', 'public'))",
    ),
    { published: 1, visible: 1, visibility: "public" },
  ],
  [
    "one author among many users",
    `${two("users") + posts("author_id integer")}insert into posts (author_id) values (2), (2), (2);`,
    { author_id: 2 },
  ],
  [
    "a flag for the body's format",
    `${posts("body_format text default 'html'")}insert into posts (body, body_format) values ('<p>a</p>', 'html'), ('b', 'markdown');`,
    { body: "Some **bold** text.\n", body_format: "markdown" },
  ],
  [
    "a path that ends in the slug",
    `${posts("path text")}insert into posts (path) values ('/blog/old-post');`,
    { path: "/blog/hello" },
  ],
  [
    "a date by its looks",
    "create table posts (id integer primary key, title text, body text not null, stamp integer);\ninsert into posts values (1, 'a', '<p>b</p>', 1700000000);",
    { body: "<p>Some **bold** text.</p>\n", stamp: 1709634030 },
  ],
  [
    "ids in upper case",
    "create table posts (id text primary key, title text, body text);\ninsert into posts values ('8A1B2C3D-0000-4000-8000-000000000000', 'a', 'b');",
    { id: expect.stringMatching(/^[\dA-F-]{36}$/) },
  ],
  [
    "a key that nothing numbers",
    "create table posts (id int primary key, title text, body text);\ninsert into posts values (41, 'a', 'b');",
    { id: 42 },
  ],
])("reads %s", async (_name, statements, expected) => {
  expect((await published(statements)).row).toMatchObject(expected);
});

test.each([
  [" ", "one two"],
  [",", "one,two"],
])("lists tags with the answered separator %j", async (separator, tags) => {
  const statements = `${posts("tags text")}insert into posts (tags) values ('go web');`;
  const mapping = { posts: { columns: { tags: { separator } } } };
  expect((await published(statements, mapping, { tags: ["one", "two"] })).row).toMatchObject({ tags });
});

test("publishes, but blocks hiding before anyone is asked, while the hidden state is unknown", async () => {
  const database = await createDatabase(
    "sqlite",
    `${posts("status text")}insert into posts (status) values ('PB');
    create table comments (id integer primary key, post_id integer references posts);`,
  );
  const site = new TestSite({ "a.md": draft("A", "Text"), "b.md": draft("B", "Text") }, database);
  onTestFinished(closeSites);
  const session = await site.serve();
  await session.call("publish_draft", { path: "a.md" });
  await database.sql("insert into comments (post_id) values (2)");
  for (const [tool, input] of [
    ["unpublish_post", { post: "id:2" }],
    ["undo_publish", { path: "a.md" }],
    ["publish_draft", { path: "b.md", status: "draft" }],
  ] as const) {
    expect(await session.call(tool, input)).toMatchObject({
      isError: true,
      text: expect.stringContaining("posts.columns.status.draft"),
    });
  }
  expect(site.forms).toHaveLength(1);
});

test("finds a hidden state that only older posts have", async () => {
  const { blog, post } = await published(
    `${posts("status text")}with recursive n(i) as (select 1 union all select i + 1 from n where i < 300)
    insert into posts (status) select iif(i = 1, 'DF', 'PB') from n;`,
  );
  expect((await hide(blog, post)).post.status).toBe("draft");
});

test("an answered site scopes the posts and their tags", async () => {
  const { site, blog } = await published(
    `${two("sites") + posts("slug text, site_id integer references sites")}
    create table tags (id integer primary key, name text, site_id integer not null references sites);
    create table post_tags (post_id integer, tag_id integer);
    insert into posts (slug, site_id) values ('hello', 1);
    insert into tags values (1, 'one', 1);`,
    { posts: { columns: { site_id: { value: 2 } } } },
    { tags: ["one"] },
  );
  expect((await blog.postsAt([{ slug: "hello", title: "" }])).flat().map(({ id }) => id)).toEqual(["2"]);
  expect(await site.sql("select site_id from tags join post_tags on tag_id = id")).toEqual([{ site_id: 2 }]);
});

test("leaves a counter to the trigger that keeps it, and a tag to its own name", async () => {
  const { site } = await published(
    `${emptyPosts("")}create table tags (id integer primary key, name text, slug text unique, post_count integer default 0);
    create table post_tags (post_id integer, tag_id integer);
    create trigger t after insert on post_tags begin update tags set post_count = post_count + 1 where id = new.tag_id; end;
    insert into tags (name, slug) values ('C#', 'c'), ('JavaScript', 'js');`,
    undefined,
    { tags: ["C", "JS", "javascript"] },
  );
  expect(await site.sql("select name, slug from tags where post_count = 1")).toEqual([
    { name: "JavaScript", slug: "js" },
    { name: "C", slug: "c-2" },
  ]);
});

test.each([
  [{ post: {} }, 'post: unknown key. Did you mean "posts"?'],
  [
    { posts: { columns: { body: "markdwon" } } },
    'posts.columns.body: "markdwon" is no role. Did you mean "markdown"?',
  ],
  [
    { posts: { columns: { body: { holds: "html", escape: true } } } },
    'posts.columns.body.escape: unknown key. Did you mean "escaped"?',
  ],
  [{ posts: { columns: { body: { format: "unix" } } } }, 'posts.columns.body.format: expected "seconds"'],
  [{ posts: { columns: { bodyy: "html" } } }, 'column "bodyy", which posts lacks. Did you mean "body"?'],
  [
    { posts: { table: "post" } },
    'posts.table names the table "post", which the database lacks. Did you mean "posts"?',
  ],
  [{ name: "Mine\nYours" }, "name: expected one line"],
  [{ zone: "Berlin" }, "zone: expected a zone"],
  [{ url: "/blog/{name}" }, "url: expected only {slug}"],
  [{ version: 2 }, "Update Draftwire"],
])("names the mistake in %j", async (mapping, message) => {
  await expect(openSite(scratch, await createDatabase("sqlite", posts("")), mapping)).rejects.toThrow(
    message,
  );
});

test.each([
  [
    "status text",
    "'published'",
    { published: "Published" },
    'published is "Published", but no post has that status. Did you mean "published"?',
  ],
  ["status text", "'draft'", { published: "live", draft: "drat" }, 'Did you mean "draft"?'],
  ["status integer", "1", { published: "yes" }, "status holds whole numbers"],
  ["status text check (status in ('on', 'off'))", "'on'", { published: "up" }, "takes only on, off"],
  ["status integer", "1", 1, 'To store this value, write { "value": 1 }'],
])("names a value that does not fit %s holding %s", async (column, held, status, message) => {
  const site = await createDatabase("sqlite", `${posts(column)}insert into posts (status) values (${held});`);
  await expect(openSite(scratch, site, { posts: { columns: { status } } })).rejects.toThrow(message);
});

test.each([
  [two("users") + emptyPosts("user_id integer"), { user_id: { value: 9 } }, "users has no row 9"],
  [emptyPosts("tags text"), {}, "posts.columns.tags.list"],
])("says in the plan what it is unsure of in %s", async (statements, columns, notice) => {
  const blog = await openSite(scratch, await createDatabase("sqlite", statements), { posts: { columns } });
  onTestFinished(() => blog.close());
  const { notices } = await planned(blog, {});
  expect(notices).toContainEqual(expect.stringContaining(notice));
});
