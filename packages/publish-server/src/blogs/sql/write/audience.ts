import { isEqual } from "es-toolkit";
import type { Audience, StoredPost } from "../../../blog/post.ts";
import { fieldsOf, type Layout } from "../mapping/layout.ts";
import { literalDefault, type Row } from "../schema/schema.ts";
import { limitIn } from "../values/audiences.ts";

/** Empty while the post keeps its audience. A plan gives a post no limit but its own or the columns' default. */
export function audienceCells({ posts }: Layout, wanted: Audience, existing: StoredPost | undefined): Row {
  if (isEqual(existing?.audience, wanted)) return {};
  const cells: Row = {};
  for (const field of fieldsOf(posts, "audience")) {
    const { column, rule } = field;
    // An undo that has no receipt brings back an earlier limit, of which it knows only the name.
    const names = [...wanted.tiers.map(({ name }) => name), wanted.kind];
    const candidates = rule.limit ? [] : [...column.choices, ...names];
    const limiting = [literalDefault(column), ...candidates].find((cell) =>
      isEqual(limitIn(field, cell), wanted),
    );
    cells[column.name] = limiting ?? rule.public ?? null;
  }
  return cells;
}
