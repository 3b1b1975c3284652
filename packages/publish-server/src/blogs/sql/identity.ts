import type { BlogIdentity } from "../../blog/blog.ts";
import type { ServerMarks } from "../../database/server-marks.ts";
import type { Target } from "../../database/target.ts";
import type { Layout } from "./mapping/layout.ts";
import { canonical } from "./schema/schema.ts";

/** A blog is one table of one database or, where sites share that table, one site's rows. */
export function identityOf(marks: ServerMarks, _target: Target, { posts }: Layout): BlogIdentity {
  const table = `#${posts.table.path.join(".")}`;
  // A filter on nothing, zero or false only keeps deleted rows out.
  const site = posts.fields
    .filter(({ rule }) => rule.filter && Number(rule.value ?? 0) !== 0)
    .map(({ column, rule }) => ` ${column.name}=${canonical(rule.value)}`);
  const place = table + site.sort().join("");
  const [first, ...others] = marks.proofs;
  return {
    proofs: [`${first}${place}!`, ...others.map((proof) => `${proof}${place}!`)],
    hints: marks.hints.map((hint) => `${hint}${table}?`),
  };
}
