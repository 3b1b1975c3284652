import { type Cell, type Column, isSame } from "../schema/schema.ts";
import { isDate } from "./dates.ts";
import type { TableRoles } from "./table-roles.ts";
import { truthsOf } from "./truths.ts";

const DELETED = /^(is_?)?(deleted?|del|trashed|discarded|removed)(_(at|on|time|date|flag))?$|^is_page$/;
const KIND = /^((content|record|item)_)?(type|kind)$|^(discriminator|dtype)$/;
const POST_KINDS = [/^posts?$/i, /^(blog[_ -]?post|blog|articles?|entry)$/i];

/** Keeps out rows that are deleted or are not posts. Comes first, so that such rows are no evidence. */
export function inferFilters(roles: TableRoles): void {
  const keep = (column: Column, value: Cell | undefined): void =>
    roles.assign(column, value === undefined ? {} : { holds: "constant", value, filter: true });
  for (const column of roles.free(DELETED)) {
    const [values, cells] = [roles.knownValues(column), roles.rows().map((row) => row[column.name])];
    const isTime = isDate(roles, column);
    const never = values.find((value) => /^(0|000[01]-.*|)$/.test(`${value}`));
    const no = (isTime ? undefined : truthsOf(roles, column)?.[1]) ?? never;
    const live =
      no === undefined && isTime && column.isNullable ? null : cells.includes(null) ? undefined : no;
    const text = `Every row of ${roles.table.name} seems deleted. Which ${column.name} has one that is not?`;
    const isUnmet = live !== undefined && cells.length > 1 && !cells.some((cell) => isSame(cell, live));
    if (isUnmet && roles.nameOf(column) !== "is_page") roles.ask(column, "value", text, values);
    else keep(column, live);
  }
  for (const column of roles.isOfPosts ? roles.free(KIND) : [])
    keep(
      column,
      POST_KINDS.flatMap((kind) => roles.knownValues(column).filter((each) => kind.test(`${each}`)))[0],
    );
}
