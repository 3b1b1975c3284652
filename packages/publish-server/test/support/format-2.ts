// The blogs of fixtures/formats/2, put back as the last release of that format left them.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { createDatabase } from "@draftwire/testing/databases";
import { writeFiles } from "@draftwire/testing/files";
import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { runSqlite, TestSite } from "./site.ts";

const FIXTURES = fileURLToPath(new URL("../fixtures/formats/2", import.meta.url));

/** A post by its slug, straight from the blog's database. `earlier.json` has what these gave before each change. */
export const STATE_QUERIES = {
  sqlite: `select posts.*,
      (select group_concat(slug order by slug) from post_tags join tags on id = tag_id where post_id = posts.id) as tags
    from posts where slug = ?`,
  wordpress: `select post_title, post_content, post_excerpt, post_status, post_password,
      cast(post_date_gmt as char) as date,
      (select user_login from wp_users where wp_users.ID = post_author) as author,
      (select group_concat(slug order by slug) from wp_term_relationships
        join wp_term_taxonomy using (term_taxonomy_id) join wp_terms using (term_id)
        where object_id = wp_posts.ID) as terms
    from wp_posts where post_name = ?`,
  ghost: `select title, html, custom_excerpt, status, visibility, canonical_url,
      cast(published_at as char) as date,
      (select group_concat(users.slug order by sort_order) from posts_authors
        join users on users.id = author_id where post_id = posts.id) as authors,
      (select group_concat(tags.slug order by sort_order) from posts_tags
        join tags on tags.id = tag_id where post_id = posts.id) as tags
    from posts where slug = ?`,
};

function fixtureText(...names) {
  return readFileSync(path.join(FIXTURES, ...names), "utf8");
}

function siteWithDrafts(kind) {
  const names = readdirSync(path.join(FIXTURES, kind, "drafts"));
  return new TestSite(Object.fromEntries(names.map((name) => [name, fixtureText(kind, "drafts", name)])));
}

/** The ledger's dump, with the places of this run. */
function ledgerDump(kind, site) {
  return fixtureText(kind, "ledger.sql")
    .replaceAll("/home-of-the-blog/drafts", site.folder)
    .replaceAll("/home-of-the-blog", site.data);
}

function loadSqlite(file, dump) {
  new Sqlite(file).exec(dump).close();
}

async function loadPostgres(dump) {
  const statements = dump
    .replace(/^(PRAGMA|BEGIN|COMMIT|.*sqlite_sequence).*$/gm, "")
    .replace("integer primary key autoincrement", "serial primary key");
  const nextId = "select setval('draftwire_changes_id_seq', max(id)) from draftwire_changes;";
  return (await createDatabase("postgres", statements + nextId)).url;
}

async function served(kind, site, sql, env = {}) {
  const session = await site.serve({ env });
  return {
    site,
    sql,
    /** By slug: the post before each change that can be undone, newest first. Null before it was made. */
    earlier: JSON.parse(fixtureText(kind, "earlier.json")),
    stateOf: async (slug) => (await sql(STATE_QUERIES[kind], slug))[0] ?? null,
    call: async (tool, input = {}) => {
      const reply = await session.call(tool, input);
      expect(reply.isError, reply.text).toBe(false);
      return reply;
    },
  };
}

export async function frozenSqliteBlog(ledgerKind) {
  const site = siteWithDrafts("sqlite");
  const database = path.join(site.data, "site.db");
  loadSqlite(database, fixtureText("sqlite", "site.sql"));
  writeFiles(site.data, { "draftwire.json": fixtureText("sqlite", "draftwire.json") });
  site.flags.push("--config", path.join(site.data, "draftwire.json"));

  const dump = ledgerDump("sqlite", site);
  if (ledgerKind === "postgres") site.flags.push("--ledger", await loadPostgres(dump));
  else loadSqlite(path.join(site.data, "ledger.db"), dump);
  return served("sqlite", site, async (statement, ...values) => runSqlite(database, statement, ...values));
}

/** Replaces the posts of a running WordPress or Ghost. */
export async function frozenSite(kind, server) {
  const atServer = (text) => text.replaceAll("blog.example", new URL(server.home).host);
  await server.empty();
  await server.database.script(atServer(fixtureText(kind, "site.sql")));

  const site = siteWithDrafts(kind);
  site.flags.push("--site", server.home);
  loadSqlite(path.join(site.data, "ledger.db"), atServer(ledgerDump(kind, site)));
  return served(kind, site, server.database.sql, { DRAFTWIRE_SITE_KEY: server.key });
}
