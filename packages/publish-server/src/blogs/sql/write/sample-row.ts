import { oneLine } from "@draftwire/shared/text/words";
import { sql } from "kysely";
import type { PostFields } from "../../../blog/post.ts";
import { fieldOf, fieldsOf } from "../mapping/layout.ts";
import type { Session } from "../read/session.ts";
import { type Cell, type Column, isSecret } from "../schema/schema.ts";
import { columnSql, equals } from "../store.ts";
import { newRows } from "../values/new-row.ts";
import { cellsOf } from "./cells.ts";

const WIDTH = 36;

/** The row that a new post with these fields would get, beside the newest visible one, as lines of a table. Writes nothing. */
export async function sampleRow(session: Session, fields: PostFields): Promise<string[]> {
  const { store, layout, zone } = session;
  const { posts } = layout;
  const now = new Date();
  const cells = cellsOf(layout, { fields, existing: undefined, header: {} }, now);
  const [ours = {}] = await newRows(store, posts, [cells.post], { now, zone });
  const isLive = posts.fields.flatMap(({ column, rule }) => [
    ...(rule.holds === "status" ? [equals(column, rule.published ?? null, "p")] : []),
    ...(rule.hides ? [sql`${columnSql(column, "p")} is not null`] : []),
  ]);
  const [real] = await store.all(
    sql`select p.* ${session.postsWhere(isLive)} order by ${columnSql(posts.key, "p")} desc limit 1`,
  );
  const shown = (column: Column, cell: Cell | undefined): string =>
    cell && isSecret(column) ? "(a secret)" : oneLine(JSON.stringify(cell ?? null), WIDTH);
  const filledLater = [fieldOf(posts, "category"), ...fieldsOf(posts, "permalink")].map(
    (field) => field?.column,
  );
  const lines = posts.table.columns.map((column) => {
    const isOpen = column.isSerial || column.isComputed || filledLater.includes(column);
    const fallback = isOpen
      ? "(filled in)"
      : column.default === undefined
        ? "null"
        : oneLine(`(default ${column.default})`, WIDTH);
    const cell = column.name in ours && !isOpen ? shown(column, ours[column.name]) : fallback;
    return [column.name, cell, real ? shown(column, real[column.name]) : ""];
  });
  const width = Math.max(posts.table.name.length, ...posts.table.columns.map(({ name }) => name.length));
  return [
    [posts.table.name, "A new post", real ? "The newest visible post" : "(no post is visible yet)"],
    ...lines,
  ].map(([name = "", cell = "", other]) =>
    `  ${name.padEnd(width)}  ${cell.padEnd(WIDTH)}  ${other}`.trimEnd(),
  );
}
