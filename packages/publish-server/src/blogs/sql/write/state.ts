import type { BlogTraits } from "../../../blog/blog.ts";
import { isFuture, type PostFields, type StoredPost } from "../../../blog/post.ts";
import { fieldsOf, type Layout, zoneOf } from "../mapping/layout.ts";
import { isSame, type Row } from "../schema/schema.ts";
import { encodeDate } from "../values/dates.ts";

/** A hidden state that nothing shows is never guessed. */
export function whyNotHidable({ posts }: Layout): BlogTraits["cannotHide"] {
  const states = fieldsOf(posts, "status");
  const isAlwaysOpen = states.every(
    ({ rule }) => rule.draft !== undefined && isSame(rule.draft, rule.published),
  );
  if (isAlwaysOpen && !posts.fields.some(({ rule }) => rule.hides)) return { column: undefined };
  const unknown = states.find(({ rule }) => rule.draft === undefined);
  return unknown && { column: unknown.column.name };
}

/** The status and date cells that take a post from `existing` to `wanted`. */
export function stateCells(
  layout: Layout,
  wanted: Pick<PostFields, "status" | "date">,
  existing: StoredPost | undefined,
  now: Date,
): Row {
  const date = wanted.date === undefined ? undefined : new Date(wanted.date);
  const isRedated = !existing || existing.date !== wanted.date;
  const isMoved = existing?.status !== wanted.status;
  const cells: Row = {};
  for (const field of layout.posts.fields) {
    const { holds, published, draft, scheduled, hides, empty } = field.rule;
    const { name } = field.column;
    if (holds === "status" && wanted.status === "draft") {
      if (isMoved) cells[name] = draft ?? null;
    } else if (holds === "status" && (isMoved || (isRedated && scheduled !== undefined))) {
      cells[name] = (isFuture(date) ? scheduled : undefined) ?? published ?? null;
    } else if (hides && wanted.status === "draft") {
      cells[name] = null;
    } else if (holds === "date" && (isRedated || (hides && isMoved))) {
      cells[name] = date || empty === undefined ? encodeDate(field, date ?? now, zoneOf(layout)) : empty;
    }
  }
  return cells;
}
