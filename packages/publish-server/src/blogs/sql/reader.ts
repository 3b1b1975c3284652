import { sql } from "kysely";
import type { BlogReader } from "../../blog/blog.ts";
import type { PostAddress } from "../../blog/post.ts";
import { byId, type StoredPost } from "../../blog/post.ts";
import { inChunks } from "../../database/lists.ts";
import { fieldOf, scopeOf } from "./mapping/layout.ts";
import { decodePost } from "./read/decode.ts";
import { findDependents } from "./read/dependents.ts";
import type { Session } from "./read/session.ts";
import { allOf, columnSql, isAmong, tableSql } from "./store.ts";
import { unstorableIn } from "./values/limits.ts";
import { encodeText } from "./values/text.ts";

const RECENT_POSTS = 2000;

export class Reader implements BlogReader {
  protected readonly session: () => Promise<Session>;

  constructor(session: () => Promise<Session>) {
    this.session = session;
  }

  async postsById(ids: readonly string[]): Promise<StoredPost[]> {
    const session = await this.session();
    return [...(await session.snapshots(ids)).values()].map((snapshot) => decodePost(session, snapshot));
  }

  async postsAt(addresses: readonly PostAddress[]): Promise<StoredPost[][]> {
    const { store, layout } = await this.session();
    const { posts, title } = layout;
    const field = fieldOf(posts, "slug") ?? title;
    const texts = addresses.map((address) =>
      String(encodeText(field, field === title ? address.title : address.slug)),
    );
    const holders = new Map<string, string[]>(texts.map((text) => [text, []]));
    for (const chunk of inChunks([...holders.keys()].filter((text) => !unstorableIn(field.column, text)))) {
      const isAt = sql`${columnSql(field.column, "p")} = v.wanted`;
      const rows = await store.all(
        sql`select v.place, ${columnSql(posts.key, "p")} as id from ${store.textsLike(field.column, chunk)}
          join ${tableSql(posts.table)} p on ${allOf([isAt, ...scopeOf(posts, "p")])}`,
      );
      for (const { place, id } of rows) holders.get(chunk[Number(place)] ?? "")?.push(String(id));
    }
    const found = byId(await this.postsById([...holders.values()].flat()));
    return texts.map((text) => (holders.get(text) ?? []).flatMap((id) => found.get(id) ?? []));
  }

  async recentPostsTitled(titles: readonly string[]): Promise<StoredPost[]> {
    const { store, layout } = await this.session();
    const { posts, title } = layout;
    const key = columnSql(posts.key);
    const texts = titles
      .map((text) => String(encodeText(title, text)))
      .filter((text) => !unstorableIn(title.column, text));
    const ids: string[] = [];
    for (const chunk of inChunks([...new Set(texts)])) {
      // The scope is applied afterwards: here it could make the database sort the whole table.
      const recent = sql`select ${key}, ${columnSql(title.column)} from ${tableSql(posts.table)}
        order by ${key} desc limit ${sql.lit(RECENT_POSTS)}`;
      const rows = await store.all(
        sql`select ${key} as id from (${recent}) recent where ${isAmong(title.column, chunk)}`,
      );
      ids.push(...rows.map(({ id }) => String(id)));
    }
    return this.postsById(ids);
  }

  async dependents(id: string): Promise<string[]> {
    return findDependents(await this.session(), id);
  }
}
