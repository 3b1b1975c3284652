// A table that keeps some posts from some readers.
import { readFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases, createDatabase, isMissing } from "@draftwire/testing/databases";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const KEYS = { sqlite: "integer", postgres: "serial", mysql: "serial" };
const STATE = "published boolean not null default true";

/** Its posts are `open` and `essay`, with these values in the last of `columns`. */
async function blogWith(kind, columns, [open, limited], rules = undefined, types = "") {
  const name = columns.split("; ").at(-1).split(" ")[0];
  const database = await createDatabase(
    kind,
    `${types}
    create table posts (id ${KEYS[kind]} primary key, slug text, title text, markdown text, ${columns.replaceAll(";", ",")});
    insert into posts (slug, title, markdown, ${name}) values ('open', 'Open', 'Free.', ${open}), ('essay', 'Essay', 'A tpyo.', ${limited});`,
  );
  const mapping = rules && { "draftwire.json": JSON.stringify({ posts: { columns: rules } }) };
  const site = new TestSite({ "new.md": draft("New"), ...mapping }, database);
  const session = await site.serve();
  const call = async (tool, args) => (await session.call(tool, args)).text;
  const edit = (from, to) =>
    site.write({ "essay.md": readFileSync(path.join(site.folder, "essay.md"), "utf8").replace(from, to) });
  const row = async (slug = "essay") => {
    const stored = (await site.posts()).find((post) => post.slug === slug);
    return { ...stored, isPublished: Boolean(stored.published), limit: stored[name] };
  };
  return { site, call, edit, row };
}

const ESSAY = { path: "essay.md" };
const WORDS = ["'public'", "'paid'"];
const RELEASED = { visibility: { holds: "status", published: "public", draft: "public" } };

describe.each([
  ["an enum", "mysql", "visibility enum('public','members','paid') not null default 'public'", WORDS, "paid"],
  [
    "a type",
    "postgres",
    "visibility readers",
    WORDS,
    "paid",
    undefined,
    "create type readers as enum ('public', 'paid');",
  ],
  ["a tier", "postgres", "access text", ["'free'", "'Gold'"], "Gold"],
  ["a switch", "sqlite", "members_only boolean default 0", [0, 1], "members"],
  ["a password", "sqlite", "password text", ["null", "'sesame'"], "password"],
  ["a saved mapping", "sqlite", "visibility text", ["'public'", "'Gold'"], "Gold", RELEASED],
  ["a saved status", "sqlite", "scope text", WORDS, "paid", { scope: RELEASED.visibility }],
])("a limit in %s", (_name, kind, column, values, word, rules, types) => {
  it.skipIf(isMissing(kind))("is shown, and stays until the draft lifts it", async () => {
    const { site, call, edit, row } = await blogWith(kind, `${STATE}; ${column}`, values, rules, types);
    const { limit } = await row();
    expect(await call("list_posts", { status: "published" })).toMatch(
      new RegExp(`essay.*visibility: ${word}`),
    );

    await call("pull_post", { post: "essay" });
    edit("tpyo", "typo");
    await call("publish_draft", ESSAY);
    expect(await row()).toMatchObject({ markdown: "A typo.", isPublished: true, limit });
    await call("unpublish_post", { post: "essay" });
    expect(await row()).toMatchObject({ isPublished: false, limit });
    edit(`visibility: ${word}`, "mood: low");
    await call("publish_draft", { ...ESSAY, status: "published" });
    expect(await row()).toMatchObject({ isPublished: true, limit });

    edit("mood: low", "visibility: public");
    await call("publish_draft", ESSAY);
    expect(site.forms.at(-1)).toMatch(/^More readers: everyone/);
    expect((await row()).limit).toBe((await row("open")).limit);
    await call("undo_publish", ESSAY);
    expect(await row()).toMatchObject({ isPublished: true, limit });

    await call("publish_draft", { path: "new.md" });
    expect(await row("new")).toMatchObject({ isPublished: true, limit: (await row("open")).limit });
    expect(site.forms.join()).not.toContain("sesame");
  });
});

it.each([
  ["visibility text", ["'public'", "'private'"]],
  ["is_private boolean", [0, 1]],
])("keeps a post private by %s under any status, and opens it hidden if asked to", async (column, values) => {
  const { call, edit, row } = await blogWith("sqlite", `${STATE}; ${column}`, values);
  const { limit } = await row();
  expect(await call("list_posts", { status: "published" })).not.toContain("essay");
  await call("pull_post", { post: "essay" });
  edit("tpyo", "typo");
  await call("publish_draft", { ...ESSAY, status: "published" });
  expect(await row()).toMatchObject({ markdown: "A typo.", limit });

  edit("visibility: private", "visibility: public\ndraft: true");
  await call("publish_draft", ESSAY);
  expect(await row()).toMatchObject({ isPublished: false, limit: (await row("open")).limit });
});

it("gives a new post the column's default, and no other limit", async () => {
  const { site, call, row } = await blogWith("sqlite", `${STATE}; visibility text default 'members'`, WORDS);
  site.write({ "paid.md": draft("Paid", "Text.", "visibility: paid") });
  await call("publish_draft", { path: "new.md" });
  expect(site.forms[0]).toContain("for members");
  expect((await row("new")).limit).toBe("members");
  expect(await call("publish_draft", { path: "paid.md" })).toContain("cannot keep a post to paying members");
});

it("refuses to hide a post whose limit is its status", async () => {
  const column = "status text check (status in ('draft', 'published', 'members'))";
  const { call, row } = await blogWith("sqlite", column, ["'published'", "'members'"]);
  expect(await call("list_posts", { status: "published" })).toMatch(/essay.*visibility: members/);
  expect(await call("unpublish_post", { post: "essay" })).toContain("hiding it would lift that limit");
  expect((await row()).limit).toBe("members");
});

it.each([
  ["visibility text", ["'public'", "'private'"], "visibility.holds"],
  ["published_at date; visibility text", WORDS, "visibility.holds"],
  [`${STATE}; plan text`, ["'free'", "'subscribers'"], "plan.holds"],
  [`${STATE}; paid boolean`, [0, 1], "paid.holds"],
  [`${STATE}; visibility text`, ["'members'", "'paid'"], "visibility.public"],
])("asks about %s", async (columns, values, key) => {
  const { site, call } = await blogWith("sqlite", columns, values);
  expect(await call("publish_draft", { path: "new.md" })).toContain(`posts.columns.${key}:`);
  expect(await site.posts()).toHaveLength(2);
});

it("takes the answer that such a column is the state", async () => {
  const rules = { visibility: "status" };
  const { call, row } = await blogWith("sqlite", "visibility text", ["'public'", "'private'"], rules);
  await call("unpublish_post", { post: "open" });
  expect((await row("open")).limit).toBe("private");
});
