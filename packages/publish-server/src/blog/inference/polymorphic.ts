import { entityOf, namesTable } from "../schema/names.ts";
import { modelRegistry, typeColumnOf } from "../schema/referrers.ts";
import type { Table } from "../schema/schema.ts";
import type { Survey } from "./survey.ts";

/** Where a table serves several models, finds the value that stands for posts. */
export async function inferModel(survey: Survey, posts: Table): Promise<void> {
  const { inquiry, table } = survey;
  const [post] = survey.holders("post");
  const column = post && typeColumnOf(table, post);
  if (!column) return;
  if (!survey.free().includes(column)) return survey.assign(column, { holds: "constant", filter: true });
  const question = `Which value of ${table.name}.${column.name} stands for a row of ${posts.name}?`;
  if (column.type !== "text") {
    const lookup = modelRegistry(inquiry.schema, posts);
    if (lookup) return survey.assign(column, { holds: "constant", lookup, filter: true });
    return survey.ask(column, "value", question, survey.values(column));
  }

  const others = inquiry.schema.flatMap((other) =>
    other.columns.flatMap((each) => {
      const typeColumn = other === table ? undefined : typeColumnOf(other, each);
      return typeColumn ? [{ other, typeColumn }] : [];
    }),
  );
  let value = survey.values(column).find((cell) => namesTable(String(cell), posts));
  for (const { other, typeColumn } of others) {
    value ??= (await inquiry.sample(other))
      .map((row) => row[typeColumn.name])
      .find((cell) => namesTable(String(cell), posts));
  }
  const model = entityOf(posts).replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  // Frameworks that name the table after the relation store the class with its namespace; the others store it bare.
  const isNamespaced = /ables$/.test(table.name);
  if (value === undefined && isNamespaced) {
    return survey.ask(column, "value", question, [`App\\Models\\${model}`, model, entityOf(posts)]);
  }
  survey.assign(column, { holds: "constant", value: value ?? model, filter: true });
}
