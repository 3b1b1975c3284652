import { slugify } from "@draftwire/shared/drafts/slug";
import { chunk, uniq, uniqBy } from "es-toolkit";
import { sql } from "kysely";
import type { Person } from "../../../blog/declaration.ts";
import { type Field, findColumn, findTable } from "../mapping/layout.ts";
import { anyOf, columnSql, couldHold, isAmong, tableSql } from "../store.ts";
import { decodeHeader } from "../values/header.ts";
import { unstorableIn } from "../values/limits.ts";
import type { Session } from "./session.ts";

/** Those who may be meant come first, and a few others follow for a suggestion. */
const USERS_READ = 1000;
/** Names that one statement asks for. */
const MOST_NAMES = 200;
const NAME_PART = /^(first|last)/i;

/** The users whom these names may mean, for a column that holds a user's id. */
export async function findPeople(
  session: Session,
  field: Field,
  typed: readonly string[],
): Promise<Person[]> {
  const found = await Promise.all(
    chunk(uniq(typed), MOST_NAMES).map((names) => readPeople(session, field, names)),
  );
  return uniqBy(found.flat(), ({ value }) => value);
}

async function readPeople(
  { store, layout, zone }: Session,
  field: Field,
  typed: readonly string[],
): Promise<Person[]> {
  const { users } = field.rule;
  if (!users) return [];
  const table = findTable(layout.schema, users.table, "users.table");
  const key = findColumn(table, users.column, "users.column");
  const columns = users.names.map((name) => findColumn(table, name, "users.names"));
  const texts = uniq(typed.flatMap((text) => [text, slugify(text), text.split(" ").at(-1) ?? ""]));
  const matches = columns.flatMap((column) => {
    const fit = texts.filter((text) => !unstorableIn(column, text)).map((text) => sql`lower(${text})`);
    return fit.length > 0 ? [sql`lower(${columnSql(column)}) in (${sql.join(fit)})`] : [];
  });
  const ids = typed.filter((text) => couldHold(key, text));
  const isMeant = anyOf([...matches, isAmong(key, ids)]);
  const rows = await store.all(
    sql`select ${sql.join(uniq([key, ...columns]).map((column) => columnSql(column)))} from ${tableSql(table)}
      order by case when ${isMeant} then 0 else 1 end limit ${sql.lit(USERS_READ)}`,
  );
  const parts = columns
    .filter(({ name }) => NAME_PART.test(name))
    .sort((a, b) => a.name.localeCompare(b.name));
  return rows.map((row) => {
    const full = parts.map(({ name }) => row[name] ?? "").join(" ");
    const names = [full, ...columns.map(({ name }) => `${row[name] ?? ""}`)];
    return {
      value: decodeHeader(field, row[key.name], zone),
      handles: [String(row[key.name])],
      names: names.map((name) => name.trim()).filter(Boolean),
    };
  });
}
