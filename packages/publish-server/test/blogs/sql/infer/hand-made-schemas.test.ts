// Blogs that follow no framework, judged by what their own sites would ask of a post.

import { closeDatabases, createDatabase, isMissing } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { dump, hide, openSite, revert, write } from "../../../support/blogs.ts";

const scratch = new Scratch();
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

/** A SQLite blog with these columns, and a post for each list of their values. With none, a name tells the body's form. */
const posts = (columns: string, ...rows: string[]) =>
  `create table posts (id integer primary key, title text, ${rows.length > 0 ? "body" : "markdown"} text, ${columns});
  ${rows.map((row) => `insert into posts values (null, 'Old post', '# Old', ${row});`).join("\n")}\n`;
const withId = (id: string) =>
  `create table posts (id text primary key, title text, body text);\ninsert into posts values ('${id}', 'a', 'b');`;
const withBody = (body: string) =>
  `create table posts (id integer primary key, title text, body text);\ninsert into posts values (1, 'a', '${body}');`;

async function open(kind, statements: string, mapping?: unknown) {
  const site = await createDatabase(kind, statements);
  const blog = await openSite(scratch, site, mapping);
  onTestFinished(() => blog.close());
  return { site, blog };
}

test.each([
  ["days in words", posts("date text", "'March 14, 2020'", "'May 4, 2020'"), "date = 'March 5, 2024'"],
  ["days before months", posts("date text", "'25/03/2020'"), "date = '05/03/2024'"],
  ["microseconds", posts("created_at integer", "1600000000123456"), "created_at = 1709634030000000"],
  ["nanoseconds", posts("created_at integer", "1600000000123456789"), "created_at = 1709634030000000000"],
  [
    "a format that only a deleted post shows",
    posts("is_deleted integer default 0, date text", "1, '2020-01-01T10:00:00.000Z'"),
    "date = '2024-03-05T10:20:30.000Z'",
  ],
  ["tags between commas", posts("tags text", "',a,b,'"), "tags = ',one,two,'"],
  ["tags in braces", posts("tags text", "'{a,b}'"), `tags = '{"one","two"}'`],
  ["slugs after a slash", posts("slug text", "'/old'"), "slug = '/hello'"],
  ["a slug known by its title", posts("kennung text not null", "'old-post'"), "kennung = 'hello'"],
  ["a cover that stands in", posts("image text default '/none.png'"), "image = '/none.png'"],
  ["a byline that all share", posts("author_email text not null", "'a@example.com'"), "author_email <> ''"],
  ["a byline over an empty default", posts("author text default ''", "'Editor'"), "author = 'Editor'"],
  ["an excerpt that is empty, not null", posts("excerpt text default ''"), "excerpt = ''"],
  ["a date called posted, and no rows", posts("posted text not null"), "posted like '2024-03-05%'"],
  ["a time of deletion that starts at 0", posts("deleted_on integer default 0", "0"), "deleted_on = 0"],
  [
    "a time of deletion that the site sets to 0",
    posts("deleted_at integer", "0", "1600000000"),
    "deleted_at = 0",
  ],
  ["HTML without paragraphs", withBody("One<br><br>two"), "body like '<p>%'"],
  ["HTML with a dash", withBody("<p>One\n- two</p>"), "body like '<p>%'"],
  ["escaped HTML", withBody("&lt;p&gt;One&lt;/p&gt;"), "body like '&lt;p&gt;%'"],
  ["ids that are times", withId("1600000000123"), "id > '1709634030000' and id not glob '*[^0-9]*'"],
  ["ids with a prefix", withId("post_8f3ka92mzq"), "id glob 'post_??????????'"],
  ["KSUIDs", withId("1srOrx2ZWZBpBUvZwXKQmoEYga2"), "id like '1%' and length(id) = 27"],
  ["no key", "create table posts (title text, slug text, markdown text);", "slug = 'hello'"],
  [
    "no types",
    `create table posts (id integer primary key, title, body, published, created);
    create table tags (id integer primary key, name);
    create table post_tags (post, tag);
    insert into posts values (1, 'a', 'b', 1, 1600000000);`,
    "published = 1 and created = 1709634030 and (select count(*) from post_tags where post = 2) = 2",
  ],
  [
    "links by slug and name",
    `${posts("slug text unique")}create table tags (id integer primary key, name text unique);
    create table post_tags (post_slug text references posts (slug), tag_name text references tags (name));`,
    "slug in (select post_slug from post_tags where tag_name = 'two')",
  ],
  [
    "the section, category and user that the site joins",
    `${posts("section_id integer, category_id integer, id_user integer", "7, 7, 7")}
    ${["sections", "categories", "users"].map((name) => `create table ${name} (id integer primary key, name text);\ninsert into ${name} values (7, 'Only');`).join("\n")}`,
    "section_id = 7 and category_id = 7 and id_user = 7",
  ],
])("writes a post as the site does, with %s", async (_name, statements, condition) => {
  const { site, blog } = await open("sqlite", statements);
  const original = await dump(site, ["posts"]);
  const written = await write(blog, { tags: ["one", "two"] });
  expect(written.notices).toEqual([]);
  expect(await site.sql(`select title from posts where ${condition}`)).toContainEqual({ title: "Hello" });
  await revert(blog, written);
  expect(await dump(site, ["posts"])).toEqual(original);
});

for (const [name, kind, statements, shows] of [
  [
    "German names",
    "sqlite",
    `create table beitraege (id integer primary key, titel text, inhalt text, veröffentlicht boolean, erstellt_am datetime);
    create table schlagworte (id integer primary key, name text);
    create table zuordnung (a integer references beitraege, b integer references schlagworte);
    insert into beitraege values (1, 'Alt', '# Alt', false, '2020-01-01 10:00:00');`,
    "beitraege join zuordnung on a = id where veröffentlicht and erstellt_am like '2024-%'",
  ],
  [
    "Spanish names",
    "postgres",
    `create table articulos (id serial primary key, titulo text, contenido text, fecha_de_publicacion date,
      etiquetas text[], estado text check (estado in ('borrador', 'publicado')));
    insert into articulos (titulo, contenido, estado) values ('Viejo', '# Viejo', 'borrador');`,
    "articulos where estado = 'publicado' and fecha_de_publicacion = '2024-03-05' and 'one' = any (etiquetas)",
  ],
  [
    "a prefix on every column",
    "mysql",
    `create table tbl_article (art_id serial, art_title text, art_markdown text, art_active enum('Y', 'N') default 'N');`,
    "tbl_article where art_active = 'Y'",
  ],
  [
    "a date that moves by itself",
    "mysql",
    `create table posts (id serial, title text, markdown text, published boolean,
      posted timestamp not null default current_timestamp on update current_timestamp);`,
    "posts where published and posted = '2024-03-05 10:20:30'",
  ],
  [
    "states on a domain",
    "postgres",
    `create type state as enum ('draft', 'live');
    create domain code as state not null;
    create table posts (id serial primary key, title text, markdown text, status code);`,
    "posts where status::text = 'live'",
  ],
  ["a status that is yes or no", "sqlite", posts("status boolean"), "posts where status"],
  [
    "a site in an index of expressions",
    "postgres",
    `create table posts (id serial primary key, site_id text not null, title text, slug text, body text, published boolean);
    create unique index on posts (site_id, lower(slug));
    insert into posts (site_id, published) values ('main', false);`,
    "posts where published and site_id = 'main'",
  ],
] as const) {
  test.skipIf(isMissing(kind))(`shows, hides and shows again with ${name}`, async () => {
    const { site, blog } = await open(kind, statements);
    const shown = () => site.sql(`select 1 from ${shows}`);
    const { post } = await write(blog, { tags: ["one"] });
    expect(await shown()).toHaveLength(1);
    const hidden = await hide(blog, post);
    expect(await shown()).toHaveLength(0);
    await revert(blog, hidden);
    expect(await shown()).toHaveLength(1);
  });
}

test("leaves alone another site's post with the same id", async () => {
  const { site, blog } = await open(
    "sqlite",
    `create table posts (site_id integer, id text, title text, markdown text, primary key (site_id, id));`,
    { posts: { columns: { site_id: { value: 1 } } } },
  );
  const created = await write(blog, {});
  await site.sql("insert into posts values (2, ?, 'Theirs', '')", created.post.id);
  await revert(blog, await write(blog, { title: "Changed" }, created.post));
  await revert(blog, created);
  expect(await site.sql("select title from posts")).toEqual([{ title: "Theirs" }]);
});

describe.skipIf(isMissing("postgres"))("PostgreSQL with settings of its own", () => {
  test("writes times by the clock that fills them, however dates are printed", async () => {
    const site = await createDatabase(
      "postgres",
      `create table posts (id serial primary key, title text, body text, published_at timestamp, created_at timestamp default now());
      insert into posts (published_at) values (now());`,
    );
    const name = new URL(site.url).pathname.slice(1);
    await site.script(`alter database ${name} set timezone = 'America/New_York';
      alter database ${name} set datestyle = 'German';`);
    const blog = await openSite(scratch, site);
    onTestFinished(() => blog.close());
    expect((await write(blog, {})).post.date).toBe("2024-03-05T10:20:30.000Z");
    expect(await site.sql("select id from posts where published_at = '2024-03-05 05:20:30'")).toEqual([
      { id: 2 },
    ]);
  });
});

test.skipIf(isMissing("mysql"))(
  "does not take 0 for hidden where a boolean holds a third state",
  async () => {
    const { blog } = await open(
      "mysql",
      "create table posts (id serial, title text, body text, status boolean);\ninsert into posts (status) values (1), (2);",
      { posts: { columns: { status: { published: 2 } } } },
    );
    expect(blog.traits.cannotHide).toEqual({ column: "status" });
  },
);
