// The columns in which someone else may put text. Counters move by themselves, so only text counts as an edit.
import { type Cell, type Column, isSame, literalDefault, type Row } from "../schema/schema.ts";
import type { KeyedTable } from "./layout.ts";

export interface FreeColumn {
  readonly column: Column;
  /** What a new row has there. */
  readonly start: Cell | undefined;
}

export function freeColumnsOf({ table, key, fields }: KeyedTable): FreeColumn[] {
  const rules = new Map(fields.map(({ column, rule }) => [column, rule]));
  return table.columns.flatMap((column) => {
    const rule = rules.get(column);
    const start = rule?.holds === "constant" ? rule.value : literalDefault(column);
    const isOurs = rule !== undefined && rule.holds !== "constant" && rule.holds !== "ignore";
    const isUnknowable = start === undefined && (column.default !== undefined || rule?.holds === "constant");
    const isText = (column.type === "text" || column.type === "json") && !column.isComputed;
    return isText && !isOurs && !isUnknowable && column !== key ? [{ column, start }] : [];
  });
}

/** The names of those in which this row has text. */
export function writtenIn(row: Row, columns: readonly FreeColumn[]): string[] {
  return columns
    .filter(({ column, start }) => row[column.name] && !isSame(row[column.name], start))
    .map(({ column }) => column.name);
}
