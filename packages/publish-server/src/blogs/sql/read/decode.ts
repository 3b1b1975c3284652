import { tagSlug } from "@draftwire/shared/drafts/slug";
import { ownFieldName } from "../../../blog/fields.ts";
import type { Taxonomy } from "../../../blog/post.ts";
import { type StoredPost, type Tag, type Visibility, visibilityOf } from "../../../blog/post.ts";
import { urlOf } from "../../../blog/urls.ts";
import { bySlug } from "../../../blog/vocabulary.ts";
import type { Role } from "../../../config/format.ts";
import { type Field, fieldOf, fieldsOf, headerKeyOf, type Layout } from "../mapping/layout.ts";
import { type Cell, canonical, isSame, type Row } from "../schema/schema.ts";
import { audienceOfRow, limitIn } from "../values/audiences.ts";
import { decodeDate } from "../values/dates.ts";
import { decodeHeader } from "../values/header.ts";
import { decodeList } from "../values/lists.ts";
import { decodeText } from "../values/text.ts";
import type { Session, Snapshot } from "./session.ts";

export function decodePost({ layout, zone }: Session, snapshot: Snapshot): StoredPost {
  const { id, row } = snapshot;
  const { posts, body, mapping } = layout;
  const text = (role: Role): string | undefined => {
    const [own, side] = [fieldOf(posts, role), fieldOf(body, role)];
    if (own) return decodeText(own, row[own.column.name]);
    return side && decodeText(side, snapshot.body?.[side.column.name]);
  };
  const dated = fieldOf(posts, "date");
  const date = dated && decodeDate(dated, row[dated.column.name], zone)?.toISOString();
  const slug = text("slug");
  const extra = fieldsOf(posts, "header").map((field) => [
    ownFieldName(headerKeyOf(field)),
    decodeHeader(field, row[field.column.name], zone),
  ]);
  const creationStamps = [...fieldsOf(posts, "created"), ...fieldsOf(posts, "generated")];
  return {
    id,
    slug,
    title: text("title") ?? "",
    markdown: text("markdown"),
    html: text("html"),
    excerpt: text("excerpt") || undefined,
    cover: text("cover") || undefined,
    status: isPublished(layout, row) ? "published" : "draft",
    audience: audienceOfRow(posts, row),
    date,
    tags: termsOf(layout, snapshot, "tags"),
    categories: termsOf(layout, snapshot, "categories"),
    extra: Object.fromEntries(extra),
    visibility: visibilityOfRow(layout, row, date),
    url: urlOf(mapping, { id, slug, date }),
    creationStamp: creationStamps.map(({ column }) => canonical(row[column.name])).join(" ") || undefined,
  };
}

/** Whether counters that leave hidden posts out count this one. A queued post is counted by the site, later. */
export function isCounted(layout: Layout, row: Row): boolean {
  return visibilityOfRow(layout, row, undefined) === "live";
}

/** A post for some readers is published. A private one has no readers, so it is not. */
function isPublished({ posts }: Layout, row: Row): boolean {
  return posts.fields.every((field) => {
    const { column, rule } = field;
    const cell = row[column.name];
    const limit = limitIn(field, cell);
    if (limit) return limit.kind !== "private";
    if (rule.holds === "status") return isSame(cell, rule.published) || isQueued(rule, cell);
    return !rule.hides || Boolean(cell);
  });
}

/** The tags of a list that is kept in one column. */
export function listedTags(field: Field, cell: Cell | undefined): Tag[] {
  const tags = decodeList(field, cell).map((name) => ({ slug: tagSlug(name), name }));
  return [...new Map(tags.map((tag) => [tag.slug, tag])).values()];
}

function isQueued({ scheduled }: Field["rule"], cell: Cell | undefined): boolean {
  return scheduled !== undefined && isSame(cell, scheduled);
}

function visibilityOfRow(layout: Layout, row: Row, date: string | undefined): Visibility {
  if (!isPublished(layout, row)) return "draft";
  const queue = layout.posts.fields.find(({ rule }) => rule.scheduled !== undefined);
  if (queue) return isQueued(queue.rule, row[queue.column.name]) ? "scheduled" : "live";
  return visibilityOf({ status: "published", date }, layout.mapping.holdsFutureDates);
}

function termsOf({ posts }: Layout, { row, links }: Snapshot, taxonomy: Taxonomy): Tag[] {
  const list = fieldOf(posts, taxonomy);
  const linked = links[taxonomy]?.map(({ term: { slug, name } }) => ({ slug, name }));
  return (linked ?? (list ? listedTags(list, row[list.column.name]) : [])).sort(bySlug);
}
