import { isEqual, omit, partition } from "es-toolkit";
import { readersOf } from "../../../blog/audience.ts";
import type { BlogTraits } from "../../../blog/blog.ts";
import { RefusedError } from "../../../blog/failures.ts";
import { isFuture, type PostFields, type StoredPost } from "../../../blog/post.ts";
import { fieldsOf, type Layout, zoneOf } from "../mapping/layout.ts";
import { isSame, type Row } from "../schema/schema.ts";
import { limitIn } from "../values/audiences.ts";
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

type State = Pick<PostFields, "status" | "date" | "audience">;

/**
 * The cells that may change as a post's row goes to `wanted`. A status column that holds the post's limit stays as
 * it is, so a post that only this column could hide is refused: it would come back for everyone.
 */
export function sparingLimit(
  { posts }: Layout,
  cells: Row,
  row: Row,
  existing: StoredPost,
  wanted: State,
): Row {
  if (!isEqual(existing.audience, wanted.audience)) return cells;
  const [holders, others] = partition(
    posts.fields,
    (field) => field.rule.holds === "status" && limitIn(field, row[field.column.name]) !== undefined,
  );
  const [holder] = holders;
  if (!holder) return cells;
  const canHide = others.some(({ rule }) => rule.hides || !isSame(rule.draft, rule.published));
  if (!canHide && existing.status === "published" && wanted.status === "draft") {
    const readers = readersOf(existing.audience);
    throw new RefusedError({ code: "hidingLiftsLimit", column: holder.column.name, readers });
  }
  return omit(
    cells,
    holders.map(({ column }) => column.name),
  );
}

/** The status and date cells that take a post from `existing` to `wanted`. */
export function stateCells(layout: Layout, wanted: State, existing: StoredPost | undefined, now: Date): Row {
  const date = wanted.date === undefined ? undefined : new Date(wanted.date);
  const isRedated = !existing || existing.date !== wanted.date;
  // A private post counts as hidden whatever its state is, so a change of readers writes that anew.
  const isMoved = existing?.status !== wanted.status || !isEqual(existing.audience, wanted.audience);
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
