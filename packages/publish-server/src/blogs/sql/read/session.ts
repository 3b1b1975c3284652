import { sql } from "kysely";
import type { Taxonomy } from "../../../blog/post.ts";
import { TAXONOMIES } from "../../../blog/post.ts";
import type { Role } from "../../../config/format.ts";
import { inChunks } from "../../../database/lists.ts";
import { fieldOf, type Layout, scopeOf, zoneOf } from "../mapping/layout.ts";
import type { Row } from "../schema/schema.ts";
import { allOf, columnSql, couldHold, isAmong, type Sql, type Store, tableSql } from "../store.ts";
import { readLinks, type TermLink } from "../terms/term-links.ts";
import { Terms } from "../terms/terms.ts";

/** Everything that the mapping knows of one post, as stored. */
export interface Snapshot {
  readonly id: string;
  readonly row: Row;
  readonly body: Row | undefined;
  readonly links: Readonly<Partial<Record<Taxonomy, readonly TermLink[]>>>;
}

/** A mapping at work on one connection, for one call or one transaction. */
export class Session {
  readonly store: Store;
  readonly layout: Layout;
  readonly zone: string;
  readonly taxonomies: ReadonlyMap<Taxonomy, Terms>;

  constructor(store: Store, layout: Layout) {
    this.store = store;
    this.layout = layout;
    this.zone = zoneOf(layout);
    this.taxonomies = new Map(
      TAXONOMIES.flatMap((taxonomy) => {
        const terms = layout.terms[taxonomy];
        return terms ? [[taxonomy, new Terms(store, terms)]] : [];
      }),
    );
  }

  /** The key and the mapped columns of the posts table, as `p`. */
  postColumns(omitted: readonly Role[] = []): Sql {
    const { key, fields } = this.layout.posts;
    const wanted = fields.filter(({ rule }) => rule.holds !== "constant" && !omitted.includes(rule.holds));
    const columns = new Set([key, ...wanted.map(({ column }) => column)]);
    return sql.join([...columns].map((column) => columnSql(column, "p")));
  }

  /** `from` and `where` for the posts in scope, as `p`. */
  postsWhere(conditions: readonly Sql[]): Sql {
    const { posts } = this.layout;
    return sql`from ${tableSql(posts.table)} p where ${allOf([...scopeOf(posts, "p"), ...conditions])}`;
  }

  /** Holds the rows, so that the site cannot change a post between its check and its write. */
  async lockPosts(ids: readonly string[]): Promise<void> {
    // A SQLite transaction already holds the whole file.
    if (this.store.kind === "sqlite" || ids.length === 0) return;
    const { key } = this.layout.posts;
    await this.store.all(sql`select 1 ${this.postsWhere([isAmong(key, ids, "p")])} for update`);
  }

  /** By id, in one round trip. */
  async snapshots(ids: readonly string[]): Promise<Map<string, Snapshot>> {
    const { key } = this.layout.posts;
    const reads = inChunks([...new Set(ids)].filter((id) => couldHold(key, id))).map(async (some) => {
      const [rows, complete] = await Promise.all([
        this.store.all(sql`select ${this.postColumns()} ${this.postsWhere([isAmong(key, some, "p")])}`),
        this.completion(some, true),
      ]);
      return rows.map(complete);
    });
    return new Map((await Promise.all(reads)).flat().map((snapshot) => [snapshot.id, snapshot]));
  }

  /** Reads what other tables hold about these posts, and gives a function that adds it to one's row. */
  async completion(ids: readonly string[], withBody: boolean): Promise<(row: Row) => Snapshot> {
    const { posts, body } = this.layout;
    const bodyRows = async (): Promise<[string, Row][]> => {
      if (!body || !withBody) return [];
      const own = isAmong(
        body.post,
        ids.filter((id) => couldHold(body.post, id)),
      );
      const rows = await this.store.all(
        sql`select * from ${tableSql(body.table)} where ${allOf([own, ...scopeOf(body)])}`,
      );
      return rows.map((row) => [String(row[body.post.name]), row]);
    };
    const [found, ...links] = await Promise.all([
      bodyRows(),
      ...[...this.taxonomies].map(
        async ([taxonomy, terms]) => [taxonomy, await readLinks(this.store, terms, posts, ids)] as const,
      ),
    ]);
    const bodies = new Map(found);
    return (row) => {
      const id = String(row[posts.key.name]);
      const own = links.map(([taxonomy, byPost]) => [taxonomy, byPost.get(id) ?? []]);
      return { id, row, body: bodies.get(id), links: Object.fromEntries(own) };
    };
  }

  /** Whether the mapping gives this role to a column of the post or of its body's table. */
  has(role: Role): boolean {
    return Boolean(fieldOf(this.layout.posts, role) ?? fieldOf(this.layout.body, role));
  }
}
