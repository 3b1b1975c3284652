import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { type Kysely, sql } from "kysely";
import type { Mapping } from "../../config/format.ts";
import { type Database, openDatabase } from "../../database/database.ts";
import { inodeOf } from "../../database/inode.ts";
import type { Settings } from "../../settings.ts";
import { readSqliteSchema } from "./introspection/sqlite.ts";
import { layoutOf } from "./mapping/layout.ts";
import type { BlogParts, Storage } from "./sql-blog.ts";
import { Store } from "./store.ts";
import { ISO } from "./values/dates.ts";

const FORMAT_VERSION = 1;

const STATEMENTS = [
  `create table posts (
  id integer primary key autoincrement,
  slug text not null unique,
  title text not null check (length(title) <= 200),
  body_markdown text not null,
  body_html text not null,
  excerpt text,
  cover_image text,
  published integer not null default 0 check (published in (0, 1)),
  published_at text,
  created_at text not null default (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
  updated_at text not null default (strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))
)`,
  "create index posts_by_date on posts (published_at)",
  "create table tags (id integer primary key autoincrement, slug text not null unique, name text not null)",
  `create table post_tags (
  post_id integer not null references posts (id) on delete cascade,
  tag_id integer not null references tags (id) on delete cascade,
  primary key (post_id, tag_id)
)`,
  "create index post_tags_by_tag on post_tags (tag_id)",
  `create view published_articles as select * from posts
  where published = 1 and published_at <= strftime('%Y-%m-%dT%H:%M:%fZ', 'now')`,
  `pragma user_version = ${FORMAT_VERSION}`,
];

function embeddedMapping(dataDirectory: string): Mapping {
  return {
    url: "/posts/{slug}",
    media: { folder: path.join(dataDirectory, "media"), url: "/media/" },
    holdsFutureDates: true,
    clearsMissing: true,
    posts: {
      table: "posts",
      columns: {
        slug: { holds: "slug" },
        title: { holds: "title" },
        body_markdown: { holds: "markdown" },
        body_html: { holds: "html" },
        excerpt: { holds: "excerpt" },
        cover_image: { holds: "cover" },
        published: { holds: "status", published: 1, draft: 0 },
        published_at: { holds: "date", format: ISO, empty: null },
        created_at: { holds: "created", format: ISO },
        updated_at: { holds: "updated", format: ISO },
      },
    },
    tags: {
      table: "tags",
      columns: { slug: { holds: "slug" }, name: { holds: "name" } },
      link: { table: "post_tags", columns: { post_id: { holds: "post" }, tag_id: { holds: "tag" } } },
    },
  };
}

export function embeddedFile(dataDirectory: string): string {
  return path.join(dataDirectory, "blog.db");
}

/** `settings` are those of a mapping file that names no database. */
export async function openEmbedded(
  { dataDirectory, ledgerUrl, timeoutMs }: Settings,
  settings: Partial<Mapping>,
): Promise<Omit<BlogParts, "media">> {
  const file = embeddedFile(dataDirectory);
  // Until the first publish makes the file, reads go to an empty twin in memory.
  const blank = await openDatabase<unknown>({ kind: "sqlite", file: ":memory:" });
  await createTables(blank.query);
  const storage = storageOf(file, blank, timeoutMs);
  try {
    const schema = await readSqliteSchema(new Store("sqlite", (await storage.forReading()).query));
    const layout = layoutOf({ ...embeddedMapping(dataDirectory), ...settings }, schema);
    const destination = `the embedded blog at ${file}`;
    // A local ledger lies beside it, so the two stay together wherever the data directory is moved.
    const proof = ledgerUrl === undefined ? "embedded" : `embedded ${file}`;
    const identity = { proofs: [proof], hints: ["embedded?"] } as const;
    const isSameServer = async (): Promise<boolean> => true;
    return {
      storage,
      layout,
      identity,
      isSameServer,
      readSchema: readSqliteSchema,
      destination,
      shortName: "the embedded blog",
      memo: undefined,
      assumptions: [],
      rollsBack: true,
    };
  } catch (error) {
    await storage.close();
    throw error;
  }
}

function storageOf(file: string, blank: Database<unknown>, timeoutMs: number): Storage {
  let opening: Promise<Database<unknown>> | undefined;
  let madeInode: bigint | undefined;
  const isMade = (): boolean => madeInode !== undefined && madeInode === inodeOf(file);
  const open = (): Promise<Database<unknown>> => {
    opening ??= openDatabase<unknown>({ kind: "sqlite", file }, { create: true, timeoutMs }).catch(
      (error: unknown) => {
        opening = undefined;
        throw error;
      },
    );
    return opening;
  };
  return {
    forReading: async () => {
      if (!isMade() && existsSync(file) && (await hasTables((await open()).query, file)))
        madeInode = inodeOf(file);
      return isMade() ? open() : blank;
    },
    forWriting: async () => {
      const database = await open();
      if (!isMade()) {
        await database.transaction("blog", async (trx) => (await hasTables(trx, file)) || createTables(trx));
      }
      madeInode = inodeOf(file);
      return database;
    },
    close: async () => {
      await blank.close();
      await (await opening)?.close();
    },
  };
}

async function hasTables(query: Kysely<unknown>, file: string): Promise<boolean> {
  const [found] = await new Store("sqlite", query).all(
    sql`select user_version, (select count(*) from sqlite_master) as objects from pragma_user_version`,
  );
  const version = Number(found?.user_version);
  if (version > FORMAT_VERSION) {
    throw new UserError(
      `${file} was made by a newer release of Draftwire, and is left untouched. Update Draftwire.`,
    );
  }
  if (version === 0 && found?.objects) {
    throw new UserError(`${file} is not Draftwire's own blog. To publish into it, pass it as --db.`);
  }
  return version > 0;
}

async function createTables(query: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(query);
}
