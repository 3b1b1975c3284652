import { type Cell, type Column, canonical } from "../schema/schema.ts";
import type { TableRoles } from "./table-roles.ts";

const TRUTHS = "1/0 t/f true/false True/False TRUE/FALSE y/n Y/N yes/no Yes/No YES/NO".split(" ");

/** How the column spells yes and no, if it holds nothing else. */
export function truthsOf(roles: TableRoles, column: Column): Cell[] | undefined {
  // Rows outweigh a default: an application may write `t` into a column that defaults to 0.
  const isSeen = column.type === "boolean" && roles.values(column).length > 0;
  const texts = (isSeen ? roles.values(column) : roles.knownValues(column)).map(
    (cell) => `${canonical(cell)}`,
  );
  const pair = TRUTHS.map((words) => words.split("/")).find((words) =>
    texts.every((text) => words.includes(text)),
  );
  if (texts.length === 0 && column.type === "text") return undefined;
  return pair?.[0] !== "1" ? pair : column.type === "boolean" ? [true, false] : [1, 0];
}
