import { UserError } from "@draftwire/shared/errors";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { sql } from "kysely";
import type { Taxonomy } from "../../../blog/post.ts";
import type { Mapping, Role, Rule, TableMapping, TermsMapping } from "../../../config/format.ts";
import { type Column, columnNamed, keyOf, type Schema, type Table, tableNamed } from "../schema/schema.ts";
import { allOf, equals, isAmong, type Sql } from "../store.ts";
import { withAudienceRole } from "./audience-names.ts";

export interface Field {
  readonly column: Column;
  readonly rule: Rule;
}

export interface MappedTable {
  readonly table: Table;
  readonly fields: readonly Field[];
}

export interface KeyedTable extends MappedTable {
  readonly key: Column;
}

/** A table whose rows each belong to a post. */
export interface OwnedTable extends MappedTable {
  readonly post: Column;
}

export interface TermsLayout {
  readonly names: KeyedTable;
  readonly name: Field;
  readonly through: (KeyedTable & { readonly term: Column }) | undefined;
  /** Undefined when a column of the post names its one term. */
  readonly link: OwnedTable | undefined;
  /** The column, of the link or of the post, that holds a term's id. */
  readonly reference: Field;
  /** True when there is no table of names: each link row spells its term out. */
  readonly isSpeltOut: boolean;
  readonly default: string | undefined;
}

/** A mapping bound to the live schema. */
export interface Layout {
  readonly mapping: Mapping;
  readonly schema: Schema;
  readonly posts: KeyedTable;
  readonly title: Field;
  readonly body: OwnedTable | undefined;
  readonly terms: Readonly<Record<Taxonomy, TermsLayout | undefined>>;
}

export function fieldOf(mapped: MappedTable | undefined, role: Role): Field | undefined {
  return mapped?.fields.find(({ rule }) => rule.holds === role);
}

export function fieldsOf(mapped: MappedTable | undefined, role: Role): Field[] {
  return mapped?.fields.filter(({ rule }) => rule.holds === role) ?? [];
}

/** The key of a draft's header that fills a column. */
export function headerKeyOf({ column, rule }: Field): string {
  return rule.header ?? column.name;
}

export function zoneOf({ mapping }: Layout): string {
  return mapping.zone ?? "UTC";
}

/** The conditions that keep a table's other rows out of sight. */
export function scopeOf({ fields }: MappedTable, alias?: string): Sql[] {
  return fields.flatMap(({ column, rule }) => [
    ...(rule.filter ? [equals(column, rule.value ?? null, alias)] : []),
    ...(rule.except ? [sql`not (${isAmong(column, rule.except, alias)})`] : []),
  ]);
}

/** One row. Its key alone may not be enough: sites that share a table can each count from 1. */
export function rowOf(keyed: KeyedTable, id: string): Sql {
  return allOf([equals(keyed.key, id), ...scopeOf(keyed)]);
}

export function findTable(schema: Schema, name: string, key: string): Table {
  const table = tableNamed(schema, name);
  if (table) return table;
  const hint = didYouMean(
    name,
    schema.map((each) => each.name),
  );
  throw new UserError(`The mapping's ${key} names the table "${name}", which the database lacks.${hint}`);
}

export function findColumn(table: Table, name: string, key: string): Column {
  const column = columnNamed(table, name);
  if (column) return column;
  const hint = didYouMean(
    name,
    table.columns.map((each) => each.name),
  );
  throw new UserError(`The mapping's ${key} names the column "${name}", which ${table.name} lacks.${hint}`);
}

/** Throws, naming the key, where the mapping does not fit the schema. */
export function layoutOf(mapping: Mapping, schema: Schema): Layout {
  const posts = keyed(schema, mapping.posts, "posts");
  const body = mapping.body && owned(schema, mapping.body, "body");
  if (![posts, body].some((each) => fieldOf(each, "markdown") ?? fieldOf(each, "html"))) {
    throw new UserError('The mapping has no body: give one of posts.columns the role "markdown" or "html".');
  }
  const terms = (taxonomy: Taxonomy): TermsLayout | undefined => {
    const given = mapping[taxonomy];
    return given && termsLayout(schema, given, taxonomy, posts);
  };
  const title = required(posts, "title", "posts");
  return {
    mapping,
    schema,
    posts,
    title,
    body,
    terms: { tags: terms("tags"), categories: terms("categories") },
  };
}

function termsLayout(schema: Schema, given: TermsMapping, key: Taxonomy, posts: KeyedTable): TermsLayout {
  const own = mapped(schema, given, key);
  const name = required(own, "name", key);
  if (fieldOf(own, "post")) {
    const [names, link] = [{ ...own, key: name.column }, owned(schema, given, key)];
    return {
      names,
      name,
      through: undefined,
      link,
      reference: name,
      isSpeltOut: true,
      default: given.default,
    };
  }
  const through = given.through && keyed(schema, given.through, `${key}.through`);
  const link = given.link && owned(schema, given.link, `${key}.link`);
  if (!link && key === "tags")
    throw new UserError("The mapping's tags needs a link table: set tags.link.table.");
  return {
    names: keyed(schema, given, key),
    name,
    through: through && { ...through, term: required(through, "tag", `${key}.through`).column },
    link,
    reference: link ? required(link, "tag", `${key}.link`) : required(posts, "category", "posts"),
    isSpeltOut: false,
    default: given.default,
  };
}

function mapped(schema: Schema, given: TableMapping, key: string): MappedTable {
  const table = findTable(schema, given.table, `${key}.table`);
  const fields = Object.entries(given.columns)
    .filter(([, rule]) => rule.holds !== "ignore")
    .map(([name, rule]) => ({
      column: findColumn(table, name, `${key}.columns`),
      rule: withAudienceRole(name, rule),
    }));
  return { table, fields };
}

function keyed(schema: Schema, given: TableMapping, key: string): KeyedTable {
  const { table, fields } = mapped(schema, given, key);
  const column = given.key === undefined ? keyOf(table) : findColumn(table, given.key, `${key}.key`);
  if (!column) {
    throw new UserError(
      `${table.name} has no primary key of one column. Name a unique column in the mapping's ${key}.key.`,
    );
  }
  const primary = table.indexes.find(({ isPrimary }) => isPrimary)?.columns ?? [];
  const isFixed = (name: string): boolean => name === column.name || Boolean(given.columns[name]?.filter);
  const loose = primary.includes(column.name) && !column.isSerial && primary.find((name) => !isFixed(name));
  if (!loose) return { table, fields, key: column };
  throw new UserError(
    `Rows of ${table.name} can share one ${column.name} where their ${loose} differs. Set ${key}.columns.${loose} to { "value": ..., "filter": true } in the mapping.`,
  );
}

function owned(schema: Schema, given: TableMapping, key: string): OwnedTable {
  const own = mapped(schema, given, key);
  return { ...own, post: required(own, "post", key).column };
}

function required(own: MappedTable, role: Role, key: string): Field {
  const field = fieldOf(own, role);
  if (field) return field;
  throw new UserError(
    `The mapping's ${key}.columns needs a column of ${own.table.name} with the role "${role}".`,
  );
}
