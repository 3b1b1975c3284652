import { sql } from "kysely";
import type { Remark } from "../../../remarks/remark.ts";
import type { Field, MappedTable } from "../mapping/layout.ts";
import { type Cell, isRequired, type Row } from "../schema/schema.ts";
import { columnSql, type Store, tableSql } from "../store.ts";
import { encodeDate } from "./dates.ts";
import { generateId } from "./ids.ts";

export interface Stamp {
  readonly now: Date;
  readonly zone: string;
}

/** Completes rows with what every new row of their table gets: constants, ids and time stamps. */
export async function newRows(
  store: Store,
  { table, fields }: MappedTable,
  given: readonly Row[],
  stamp: Stamp,
): Promise<Row[]> {
  const rows = given.map((cells) => ({ ...cells }));
  for (const field of rows.length > 0 ? fields : []) {
    const { column, rule } = field;
    const [highest] =
      rule.generate === "next"
        ? await store.all(sql`select max(${columnSql(column)}) as id from ${tableSql(table)}`)
        : [];
    const shared = initialCell(field, stamp);
    for (const [index, row] of rows.entries()) {
      if (column.name in row) continue;
      const own = highest
        ? String(BigInt(highest.id ?? 0) + BigInt(index + 1))
        : rule.holds === "generated" && generateId(field);
      const cell = own || shared;
      if (cell !== undefined) row[column.name] = cell;
    }
  }
  return rows;
}

/** The cells that every change to a row sets. */
export function touchedCells({ fields }: MappedTable, now: Date, zone: string): Row {
  const touched = fields.filter(({ rule }) => rule.holds === "updated");
  return Object.fromEntries(touched.map((field) => [field.column.name, encodeDate(field, now, zone)]));
}

function initialCell(field: Field, { now, zone }: Stamp): Cell | undefined {
  const { holds, value } = field.rule;
  if (holds === "created" || holds === "updated") return encodeDate(field, now, zone);
  if (holds === "permalink") return "";
  return holds === "count" ? 0 : value;
}

/** Why the database would refuse a new row with these cells. A trigger may fill a column that it names. */
export function whyUnfilled({ table, fields }: MappedTable, cells: Row): Remark[] {
  return table.columns.flatMap((column): Remark[] => {
    const rule = fields.find((field) => field.column === column)?.rule;
    const isFixed = !rule || rule.holds === "constant" || rule.holds === "header";
    const cell = column.name in cells ? cells[column.name] : isFixed ? rule?.value : "";
    const isRefused = cell === undefined ? isRequired(column) : cell === null && !column.isNullable;
    if (!isRefused || table.triggers.includes(column.name)) return [];
    return [{ code: "unfilledColumn", place: `${table.name}.${column.name}`, key: rule?.header }];
  });
}
