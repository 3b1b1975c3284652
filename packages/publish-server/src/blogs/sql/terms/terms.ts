import { leadingSigns, slugify, tagSlug } from "@draftwire/shared/drafts/slug";
import { groupBy, sumBy } from "es-toolkit";
import { sql } from "kysely";
import type { Tag } from "../../../blog/post.ts";
import { PUNCTUATION, skeletonOf, Vocabulary } from "../../../blog/vocabulary.ts";
import { inChunks } from "../../../database/lists.ts";
import { freeColumnsOf, writtenIn } from "../mapping/free-text.ts";
import { fieldOf, type KeyedTable, scopeOf, type TermsLayout } from "../mapping/layout.ts";
import { referrersOf } from "../schema/referrers.ts";
import type { Cell, Column, Row, Schema } from "../schema/schema.ts";
import { allOf, anyOf, columnSql, isAmong, type Sql, type Store, tableSql } from "../store.ts";
import { derivedCells } from "../values/derived.ts";
import { unstorableIn } from "../values/limits.ts";
import { newRows } from "../values/new-row.ts";
import { decodeText, encodeText } from "../values/text.ts";

/** Past either, a batch is under way, and reading every term once is cheaper. */
const FEW_LOOKUPS = 2;
const FEW_NAMES = 200;

/** A tag or a category that the blog has. */
export interface Term extends Tag {
  readonly id: Cell;
}

/** The rows of one taxonomy. It remembers what it looked up, so it lives no longer than one transaction. */
export class Terms {
  readonly layout: TermsLayout;
  /** The table whose ids the links hold. */
  readonly linked: KeyedTable;
  private readonly store: Store;
  private known: Vocabulary<Term>;
  private readonly asked: Set<string> = new Set();
  private lookups: number = 0;
  private isComplete: boolean = false;

  constructor(store: Store, layout: TermsLayout) {
    this.store = store;
    this.layout = layout;
    this.linked = layout.through ?? layout.names;
    this.known = new Vocabulary(termMeaningIn(this.layout));
  }

  /** The terms in scope as a table `t (term_id, term_name, term_slug)`. */
  source(where: readonly Sql[] = []): Sql {
    const { names, name, through, isSpeltOut } = this.layout;
    const slug = fieldOf(names, "slug");
    const join = through
      ? sql`join ${tableSql(through.table)} x on ${columnSql(through.term, "x")} = ${columnSql(names.key, "n")}`
      : sql``;
    return sql`(select ${sql.raw(isSpeltOut ? "distinct " : "")}${columnSql(this.linked.key, through ? "x" : "n")} as term_id,
      ${columnSql(name.column, "n")} as term_name, ${columnSql((slug ?? name).column, "n")} as term_slug
      from ${tableSql(names.table)} n ${join}
      where ${allOf([...scopeOf(names, "n"), ...(through ? scopeOf(through, "x") : []), ...where])}) t`;
  }

  /** Reads a row of `source`. */
  termOf(row: Row): Term {
    const name = decodeText(this.layout.name, row.term_name);
    const slug = fieldOf(this.layout.names, "slug");
    return {
      id: row.term_id ?? null,
      name,
      slug: (slug && decodeText(slug, row.term_slug)) || tagSlug(name),
    };
  }

  /** Looks up, in one statement, every term that these names or slugs may mean. */
  async learn(typed: readonly string[]): Promise<void> {
    const fresh = [...new Set(typed)].filter((text) => !this.asked.has(text));
    const slug = fieldOf(this.layout.names, "slug");

    for (const text of fresh) this.asked.add(text);
    if (fresh.length === 0 || this.isComplete) return;
    const { name } = this.layout;
    const names = fresh
      .map((text) => `${encodeText(name, text)}`)
      .filter((text) => !unstorableIn(name.column, text));
    const slugs = !slug
      ? []
      : fresh
          .flatMap((text) => [text, tagSlug(text)])
          .map((text) => `${encodeText(slug, text)}`)
          .filter((text) => !unstorableIn(slug.column, text));
    const named = (texts: string[]): Sql => isNamedLike(columnSql(name.column, "n"), texts);
    // Where slugs are not stored, only the whole list shows which name has a given one.
    const isFew = slug && !name.rule.language && ++this.lookups <= FEW_LOOKUPS && fresh.length <= FEW_NAMES;
    this.isComplete = !isFew;
    const matches = isFew ? [anyOf([isAmong(slug.column, slugs, "n"), ...inChunks(names).map(named)])] : [];
    for (const row of await this.store.all(sql`select * from ${this.source(matches)} order by term_id`)) {
      this.known.add(this.termOf(row));
    }
  }

  /** The term that a learnt name or slug means, if the blog has it. */
  find(typed: string): Term | undefined {
    return this.known.find(typed);
  }

  findNear(typed: string): Term | undefined {
    return this.known.findNear(typed);
  }

  withSlug(slug: string): Term | undefined {
    return this.known.withSlug(slug);
  }

  /** They are known once the store is flushed. */
  async create(tags: readonly Tag[], now: Date, zone: string): Promise<void> {
    if (tags.length === 0) return;
    const { names, name, through, isSpeltOut } = this.layout;
    const { store } = this;
    const know = (ids: readonly Cell[]): void => {
      for (const [index, tag] of tags.entries())
        this.known.add({ slug: tag.slug, name: tag.name, id: ids[index] ?? null });
    };
    if (isSpeltOut) return know(tags.map((tag) => encodeText(name, tag.name)));
    let rows = await newRows(
      store,
      names,
      tags.map((tag) => termCells(this.layout, tag)),
      { now, zone },
    );
    if (through) {
      const ids = await store.insertForKeys(names.table, names.key, rows, name.column);
      rows = await newRows(
        store,
        through,
        ids.map((id) => ({ [through.term.name]: id })),
        { now, zone },
      );
    }
    store.defer(
      store.insertForKeys(this.linked.table, this.linked.key, rows, through?.term ?? name.column).then(know),
    );
  }

  /** Moves terms' counters by the sum of their steps. */
  count(steps: readonly (readonly [term: Term, step: 1 | -1])[]): void {
    const counter = fieldOf(this.linked, "count");
    if (!counter) return;
    const count = columnSql(counter.column);
    const totals = Object.values(groupBy(steps, ([{ id }]) => `=${id}`)).map((own) => ({
      id: own[0]?.[0].id ?? null,
      sum: sumBy(own, ([, step]) => step),
    }));
    for (const [sum, alike] of Object.entries(
      groupBy(
        totals.filter(({ sum }) => sum !== 0),
        ({ sum }) => sum,
      ),
    )) {
      const size = sql.lit(Math.abs(Number(sum)));
      const next =
        Number(sum) > 0
          ? sql`coalesce(${count}, 0) + ${size}`
          : sql`case when ${count} > ${size} then ${count} - ${size} else 0 end`;
      const where = isAmong(
        this.linked.key,
        alike.map(({ id }) => id),
      );
      this.store.defer(
        this.store.all(sql`update ${tableSql(this.linked.table)} set ${count} = ${next} where ${where}`),
      );
    }
  }

  /** Removes those of the terms that nothing refers to, and nobody has written on. `user` is the table that holds their links. */
  async prune(slugs: readonly string[], schema: Schema, user: KeyedTable["table"]): Promise<void> {
    const { names, through, reference, isSpeltOut } = this.layout;
    if (slugs.length === 0 || isSpeltOut) return;
    await this.learn(slugs);
    const ids = slugs.flatMap((slug) => this.known.withSlug(slug)?.id ?? []);
    const unused = async (
      mapped: KeyedTable,
      among: readonly Cell[],
      users: { table: typeof user; column: Column }[],
    ): Promise<Row[]> => {
      const others = referrersOf(schema, mapped.table).filter(
        ({ column, typeColumn }) => !typeColumn && column.type === mapped.key.type,
      );
      const uses = [...users, ...others].map(
        ({ table, column }) =>
          sql`not exists (select 1 from ${tableSql(table)} u where ${columnSql(column, "u")} = ${columnSql(mapped.key, "n")})`,
      );
      const conditions = allOf([isAmong(mapped.key, among, "n"), ...uses]);
      const rows = await this.store.all(sql`select * from ${tableSql(mapped.table)} n where ${conditions}`);
      const free = freeColumnsOf(mapped);
      return rows.filter((row) => writtenIn(row, free).length === 0);
    };
    const remove = ({ table, key }: KeyedTable, rows: Row[]): void =>
      this.store.delete(
        table,
        isAmong(
          key,
          rows.map((row) => row[key.name] ?? null),
        ),
      );

    const rows = await unused(this.linked, ids, [{ table: user, column: reference.column }]);
    remove(this.linked, rows);
    if (through) {
      const nameIds = rows.map((row) => row[through.term.name] ?? null);
      remove(names, await unused(names, nameIds, [{ table: through.table, column: through.term }]));
    }
    this.known = new Vocabulary(termMeaningIn(this.layout));
    this.asked.clear();
    this.isComplete = false;
  }
}

/** MySQL usually takes `café` for `cafe`. Only a table that stores slugs can give `@media` and `media` one each. */
export function termMeaningIn({ name, names }: TermsLayout): (text: string) => string {
  const ignoresAccents = /(?<!_as)_ci$/.test(name.column.comparison ?? "");
  const hasSlugs = fieldOf(names, "slug") !== undefined;
  return (text) =>
    (hasSlugs ? leadingSigns(text) : "") + (ignoresAccents ? slugify(tagSlug(text)) : tagSlug(text));
}

/** The row of a new term. */
export function termCells({ names, name }: TermsLayout, tag: Tag): Row {
  const slug = fieldOf(names, "slug");
  return {
    ...derivedCells(names, { title: tag.name, slug: tag.slug }),
    [name.column.name]: encodeText(name, tag.name),
    ...(slug && { [slug.column.name]: encodeText(slug, tag.slug) }),
  };
}

/** Finds the names that a vocabulary may take for one of these, or suggest in its place. */
function isNamedLike(column: Sql, names: readonly string[]): Sql {
  const bare = PUNCTUATION.reduce((text, mark) => sql`replace(${text}, ${sql.lit(mark)}, '')`, column);
  const wanted = names.map(skeletonOf).flatMap((name) => [name, `${name}s`]);
  return sql`lower(${bare}) in (${sql.join(wanted.map((name) => sql`lower(${name})`))})`;
}
