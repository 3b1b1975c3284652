import { sql } from "kysely";
import { freeColumnsOf, writtenIn } from "../mapping/free-text.ts";
import { columnSql, equals } from "../store.ts";
import type { Session } from "./session.ts";

export async function findForeignText(session: Session, id: string): Promise<string[]> {
  const { posts } = session.layout;
  const watched = freeColumnsOf(posts);
  if (watched.length === 0) return [];
  const names = sql.join(watched.map(({ column }) => columnSql(column, "p")));
  const [row = {}] = await session.store.all(
    sql`select ${names} ${session.postsWhere([equals(posts.key, id, "p")])}`,
  );
  return writtenIn(row, watched);
}
