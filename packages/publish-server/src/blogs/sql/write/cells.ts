// A post's fields as the cells of its rows, and why a column would refuse one.

import { quoted } from "@draftwire/shared/text/words";
import type { PostWrite } from "../../../blog/declaration.ts";
import type { FieldName } from "../../../blog/fields.ts";
import { BODY_FIELDS, comparedText, ownFieldName } from "../../../blog/fields.ts";
import { headerEntry } from "../../../blog/header-keys.ts";
import type { Tag } from "../../../blog/post.ts";
import { TAXONOMIES } from "../../../blog/post.ts";
import type { Role } from "../../../config/format.ts";
import type { Remark } from "../../../remarks/remark.ts";
import type { Field, Layout, MappedTable } from "../mapping/layout.ts";
import { fieldOf, headerKeyOf, zoneOf } from "../mapping/layout.ts";
import type { Cell, Row } from "../schema/schema.ts";
import { literalDefault } from "../schema/schema.ts";
import { termCells } from "../terms/terms.ts";
import { derivedCells } from "../values/derived.ts";
import { decodeHeader, encodeHeader } from "../values/header.ts";
import { whyNotStorable } from "../values/limits.ts";
import { decodeList, encodeList } from "../values/lists.ts";
import { whyUnfilled } from "../values/new-row.ts";
import { emptyCell, encodeText } from "../values/text.ts";
import { audienceCells } from "./audience.ts";
import { stateCells } from "./state.ts";

const TEXT_ROLES = ["title", "slug", "markdown", "html", "excerpt", "cover"] as const;
const SUBJECTS: Partial<Record<Role, string>> = {
  markdown: "body",
  html: "body's HTML",
  tags: "list of tags",
};
const SINGULAR = { tags: "tag", categories: "category" };

/** Cells that already hold the right value are left out. */
export interface Cells {
  readonly post: Row;
  readonly body: Row;
  readonly blockers: readonly Remark[];
}

export function cellsOf(layout: Layout, write: PostWrite, now: Date): Cells {
  const { posts, body } = layout;
  const blockers: Remark[] = [];
  const own = changedCells(layout, posts, write, blockers);
  const post = {
    ...own,
    ...audienceCells(layout, write.fields.audience, write.existing),
    ...stateCells(layout, write.fields, write.existing, now),
  };
  const side = body ? changedCells(layout, body, write, blockers) : {};
  if (!write.existing) blockers.push(...whyUnfilled(posts, post), ...(body ? whyUnfilled(body, side) : []));
  return { post, body: side, blockers };
}

function changedCells(layout: Layout, mapped: MappedTable, write: PostWrite, blockers: Remark[]): Row {
  const derived = derivedCells(mapped, write.fields);
  const former = write.existing && derivedCells(mapped, write.existing);
  const cells: Row = {};
  for (const field of mapped.fields) {
    const { column, rule } = field;
    const isRederived = derived[column.name] !== former?.[column.name];
    const cell = isRederived ? derived[column.name] : changedCell(layout, field, write);
    if (cell === undefined) continue;
    cells[column.name] = cell;
    const subject =
      rule.header === undefined ? (SUBJECTS[rule.holds] ?? rule.holds) : `header's ${rule.header}`;
    blockers.push(...whyNotStorable(mapped.table, column, cell, subject));
  }
  return cells;
}

function changedCell(layout: Layout, field: Field, write: PostWrite): Cell | undefined {
  const { fields, existing } = write;
  const { holds, value } = field.rule;
  const changes = (name: FieldName): boolean =>
    !existing || comparedText(existing, name) !== comparedText(fields, name);
  const text = TEXT_ROLES.find((role) => role === holds);
  if (text) return changes(text) ? encodeText(field, fields[text]) : undefined;
  if (holds === "format") return BODY_FIELDS.some(changes) ? value : undefined;
  if (holds === "header")
    return changes(ownFieldName(headerKeyOf(field))) ? headerCell(layout, field, write) : undefined;
  if ((holds !== "tags" && holds !== "categories") || !changes(holds)) return undefined;
  return encodeList(
    field,
    fields[holds].map(({ name }) => name),
  );
}

/** Undefined where a new row's own default gives the value. */
function headerCell(layout: Layout, field: Field, { fields, existing, header }: PostWrite): Cell | undefined {
  const { column, rule } = field;
  const zone = zoneOf(layout);
  const text = fields.extra[ownFieldName(headerKeyOf(field))] ?? "";
  // A list or a table says more than its text does.
  const typed = rule.users ? undefined : headerEntry(header, headerKeyOf(field));
  if (typed) return encodeHeader(field, typed.value, zone);
  const initial = rule.value ?? literalDefault(column);
  if (text === decodeHeader(field, initial, zone))
    return existing ? (initial ?? emptyCell(column)) : undefined;
  return text === "" ? emptyCell(column) : encodeHeader(field, text, zone);
}

/** Why the post's tags or categories cannot be stored. */
export function termBlockers(layout: Layout, { fields, existing }: PostWrite): Remark[] {
  return TAXONOMIES.flatMap((taxonomy) => {
    const subjectOf = ({ name }: Tag): string => `${SINGULAR[taxonomy]} ${quoted(name)}`;
    const list = fieldOf(layout.posts, taxonomy);
    const split = list
      ? fields[taxonomy].filter(({ name }) => decodeList(list, encodeList(list, [name])).length !== 1)
      : [];
    const blockers = split.map(
      (tag): Remark => ({ code: "separatorInTerm", subject: subjectOf(tag), taxonomy }),
    );
    const terms = layout.terms[taxonomy];
    if (!terms) return blockers;

    const created = fields[taxonomy].filter(({ isNew }) => isNew);
    for (const tag of created) {
      const cells = termCells(terms, tag);
      for (const { column } of terms.names.fields)
        blockers.push(
          ...whyNotStorable(terms.names.table, column, cells[column.name] ?? null, subjectOf(tag)),
        );
    }
    const isLinking = fields[taxonomy].some(
      ({ slug }) => !existing?.[taxonomy].some((tag) => tag.slug === slug),
    );
    const grown = [
      ...(created.length > 0 ? [terms.names, terms.through] : []),
      isLinking ? terms.link : undefined,
    ];
    return [...blockers, ...grown.flatMap((mapped) => (mapped ? whyUnfilled(mapped, {}) : []))];
  });
}
