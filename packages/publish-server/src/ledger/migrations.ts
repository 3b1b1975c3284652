import { UserError } from "@draftwire/shared/errors";
import { type Kysely, type RawBuilder, sql } from "kysely";
import type { Database } from "../database/database.ts";
import type { DatabaseKind } from "../database/target.ts";
import { rewriteRecords } from "./format-3.ts";
import type { LedgerTables } from "./tables.ts";

export const LEDGER_LOCK = "draftwire-ledger";

type Migration = (query: Kysely<LedgerTables>, kind: DatabaseKind) => Promise<void>;

/** A ledger's format is the number of these that it has had. Add to the end; never edit one. */
const MIGRATIONS: readonly Migration[] = [
  async (query, kind) => {
    const id = sql.raw(kind === "sqlite" ? "integer primary key autoincrement" : "serial primary key");
    const statements = [
      sql`create table draftwire_format (version integer not null)`,
      sql`insert into draftwire_format values (0)`,
      sql`create table draftwire_links (
        blog text not null, post_id text not null, folder text not null, path text,
        title text not null, text_digest text not null, link text not null,
        primary key (blog, post_id), unique (blog, folder, path))`,
      sql`create table draftwire_changes (
        id ${id}, blog text not null, post_id text not null, action text not null, phase text not null,
        at text not null, approver text not null, route text not null, undoes integer, link text,
        detail text not null)`,
      sql`create index draftwire_changes_post on draftwire_changes (blog, post_id)`,
      sql`create index draftwire_changes_phase on draftwire_changes (blog, phase)`,
      sql`create table draftwire_answers (question text primary key, at text not null)`,
    ];
    for (const statement of statements) await statement.execute(query);
  },
  async (query, kind) => {
    const slug = sql.raw(kind === "sqlite" ? "link ->> '$.draft.slug'" : `link::json #>> '{draft,slug}'`);
    const renamed = (column: string): RawBuilder<unknown> =>
      sql.raw(`${column} = replace(${column}, '"birthmark":', '"creationStamp":')`);
    const statements = [
      sql`alter table draftwire_links add column slug text not null default ''`,
      sql`update draftwire_links set slug = ${slug}, ${renamed("link")}`,
      sql`alter table draftwire_changes add column base integer`,
      sql`update draftwire_changes set ${renamed("link")}, ${renamed("detail")}`,
      sql`create table draftwire_marks (mark text not null, blog text not null, primary key (mark, blog))`,
      sql`create table draftwire_untold (change integer primary key, blog text not null, urls text not null)`,
      sql`create table draftwire_pulls (blog text not null, post_id text not null, fields text not null)`,
      sql`create index draftwire_pulls_post on draftwire_pulls (blog, post_id)`,
      sql`create table draftwire_memos (key text primary key, value text not null)`,
      sql`create table draftwire_media (
        blog text not null, name text not null, url text not null, primary key (blog, name))`,
    ];
    for (const statement of statements) await statement.execute(query);
  },
  async (query, kind) => {
    const bytes = sql.raw(kind === "sqlite" ? "blob" : "bytea");
    await sql`create table draftwire_texts (digest text primary key, base text, bytes ${bytes} not null)`.execute(
      query,
    );
    await rewriteRecords(query);
    await sql`alter table draftwire_changes drop column base`.execute(query);
  },
];

export class NewerLedgerError extends UserError {}

/** Brings the ledger to this release's format, and says whether it had to. A newer one is left as it is. */
export async function migrate(database: Database<LedgerTables>, name: string): Promise<boolean> {
  if ((await formatOf(database.query, database.kind, name)) === MIGRATIONS.length) return false;
  await database.transaction(LEDGER_LOCK, async (query) => {
    // Read again under the lock: another process may have migrated it meanwhile.
    for (const migration of MIGRATIONS.slice(await formatOf(query, database.kind, name))) {
      await migration(query, database.kind);
    }
    await query.updateTable("draftwire_format").set({ version: MIGRATIONS.length }).execute();
  });
  return true;
}

async function formatOf(query: Kysely<LedgerTables>, kind: DatabaseKind, name: string): Promise<number> {
  const lookUp =
    kind === "sqlite"
      ? sql`select 1 from sqlite_master where name = 'draftwire_format'`
      : sql`select 1 from pg_class where relname = 'draftwire_format' and pg_table_is_visible(oid)`;
  if ((await lookUp.execute(query)).rows.length === 0) return 0;

  const { version } = await query.selectFrom("draftwire_format").select("version").executeTakeFirstOrThrow();
  if (Number(version) <= MIGRATIONS.length) return Number(version);
  throw new NewerLedgerError(
    `The ledger ${name} has format ${version}, from a newer Draftwire; this one reads up to format ${MIGRATIONS.length}. It was left untouched. Upgrade @draftwire/publish-server.`,
  );
}
