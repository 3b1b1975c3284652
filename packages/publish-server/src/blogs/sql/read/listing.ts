import { sql } from "kysely";
import type { CountedTag, PostPage, PostQuery } from "../../../blog/blog.ts";
import { bySlug, Vocabulary } from "../../../blog/vocabulary.ts";
import { type Field, fieldOf, fieldsOf, type MappedTable, scopeOf } from "../mapping/layout.ts";
import type { Cell, Column, Row } from "../schema/schema.ts";
import { allOf, anyOf, columnSql, equals, isAmong, parameter, type Sql, tableSql } from "../store.ts";
import { LIVE_LIMIT_WORDS, PRIVATE_WORDS } from "../values/audiences.ts";
import { encodeDate, isWrittenDay } from "../values/dates.ts";
import { unstorableIn } from "../values/limits.ts";
import { encodeText } from "../values/text.ts";
import { decodePost, listedTags } from "./decode.ts";
import type { Session } from "./session.ts";

export async function listPosts(session: Session, query: PostQuery): Promise<PostPage> {
  const { store, layout } = session;
  const { key } = layout.posts;
  const conditions = [
    ...(query.text ? [holdingText(session, query.text)] : []),
    ...(query.visibility ? [withVisibility(session, query.visibility)] : []),
    ...(query.tag ? [await withTag(session, query.tag)] : []),
    ...(query.isUntagged ? [await withoutTags(session)] : []),
  ];
  const dates = [...fieldsOf(layout.posts, "date"), ...fieldsOf(layout.posts, "created")];
  const sorted = dates.find(({ rule }) => typeof rule.empty !== "string" && !isWrittenDay(rule.format));
  const date = sorted && columnSql(sorted.column, "p");
  const order = sql`${date ? sql`(${date} is null), ${date} desc, ` : sql``}${columnSql(key, "p")} desc`;
  const rest = query.after === undefined ? [] : [comingAfter(session, sorted, query.after)];
  const [[counted], rows] = await Promise.all([
    store.all(sql`select count(*) as total ${session.postsWhere(conditions)}`),
    store.all(
      sql`select ${session.postColumns(["markdown", "html"])} ${session.postsWhere([...conditions, ...rest])}
      order by ${order} limit ${sql.lit(query.limit + 1)}`,
    ),
  ]);
  const shown = rows.slice(0, query.limit);
  const complete = await session.completion(
    shown.map((row) => String(row[key.name])),
    false,
  );
  const posts = shown.map(complete).map((snapshot) => {
    const { id, slug, title, date, tags, audience, visibility, url } = decodePost(session, snapshot);
    const position = JSON.stringify([sorted ? snapshot.row[sorted.column.name] : null, id]);
    return { id, slug, title, date, tags, audience, visibility, url, position };
  });
  return { total: Number(counted?.total), posts, hasMore: rows.length > query.limit };
}

export async function listTags(session: Session): Promise<CountedTag[]> {
  return (await countTags(session)).sort((a, b) => b.posts - a.posts || bySlug(a, b));
}

async function countTags(session: Session): Promise<CountedTag[]> {
  const { posts } = session.layout;
  const terms = session.taxonomies.get("tags");
  const link = terms?.layout.link;
  if (terms && link) {
    const reference = columnSql(terms.layout.reference.column, "l");
    const isOwn = sql`${columnSql(link.post, "l")} in (select ${keyAs(session, link.post)} ${session.postsWhere([])})`;
    const rows = await session.store.all(
      sql`select t.*, c.total from ${terms.source()} left join (select ${reference} as counted_id, count(*) as total
        from ${tableSql(link.table)} l where ${allOf([isOwn, ...scopeOf(link, "l")])} group by ${reference}) c
        on c.counted_id = t.term_id`,
    );
    return rows.map((row) => {
      const { slug, name } = terms.termOf(row);
      return { slug, name, posts: Number(row.total) };
    });
  }
  const list = fieldOf(posts, "tags");
  if (!list) return [];
  const counts = new Map<string, CountedTag>();
  for (const row of await storedLists(session, list)) {
    for (const tag of listedTags(list, row.list)) {
      const seen = counts.get(tag.slug);
      counts.set(tag.slug, { ...(seen ?? tag), posts: (seen?.posts ?? 0) + 1 });
    }
  }
  return [...counts.values()];
}

function storedLists(session: Session, list: Field): Promise<Row[]> {
  const id = columnSql(session.layout.posts.key, "p");
  return session.store.all(
    sql`select ${id} as id, ${columnSql(list.column, "p")} as list ${session.postsWhere([])}`,
  );
}

/** The post's key, comparable with a column that refers to it: polymorphic ids are sometimes text. */
function keyAs({ store, layout: { posts } }: Session, column: Field["column"]): Sql {
  return column.type === "text" ? store.asText(posts.key, "p") : columnSql(posts.key, "p");
}

function comingAfter({ layout: { posts } }: Session, sorted: Field | undefined, position: string): Sql {
  const [date, id]: [Cell, string] = JSON.parse(position);
  const isOlder = sql`${columnSql(posts.key, "p")} < ${parameter(posts.key, id)}`;
  if (!sorted) return isOlder;
  const tie = sql`(${equals(sorted.column, date, "p")} and ${isOlder})`;
  const column = columnSql(sorted.column, "p");
  return date === null
    ? tie
    : anyOf([tie, sql`${column} < ${parameter(sorted.column, date)}`, sql`${column} is null`]);
}

function holdingText(session: Session, text: string): Sql {
  const { posts, body } = session.layout;
  const matches = (mapped: MappedTable, alias: string): Sql[] =>
    mapped.fields
      .filter(
        ({ column, rule }) =>
          ["title", "slug", "markdown", "html"].includes(rule.holds) && !unstorableIn(column, text),
      )
      .filter(({ rule }) => rule.holds !== "html" || !session.has("markdown"))
      .flatMap(({ column, rule }) => {
        const stored = String(encodeText({ column, rule: { ...rule, prefix: "", xhtml: false } }, text));
        const pattern = `%${stored.replace(/[!%_]/g, "!$&")}%`;
        return stored
          ? [sql`lower(${session.store.asText(column, alias)}) like lower(${pattern}) escape '!'`]
          : [];
      });
  const inBody =
    body &&
    sql`${keyAs(session, body.post)} in (select ${columnSql(body.post, "b")}
    from ${tableSql(body.table)} b where ${allOf([anyOf(matches(body, "b")), ...scopeOf(body, "b")])})`;
  const cover = fieldOf(posts, "cover");
  const inCover =
    cover && !unstorableIn(cover.column, text) && /\.\w+$/.test(text)
      ? [sql`${columnSql(cover.column, "p")} like ${`%${text.replace(/[!%_]/g, "!$&")}`} escape '!'`]
      : [];
  return anyOf([...matches(posts, "p"), ...inCover, ...(inBody ? [inBody] : [])]);
}

function withVisibility(
  { layout: { posts, mapping }, zone }: Session,
  wanted: NonNullable<PostQuery["visibility"]>,
): Sql {
  const published = allOf(posts.fields.flatMap((field) => letsPostShow(field) ?? []));
  const queue = posts.fields.find(({ rule }) => rule.scheduled !== undefined);
  const date = mapping.holdsFutureDates ? fieldOf(posts, "date") : undefined;
  const isAhead =
    date &&
    sql`${columnSql(date.column, "p")} > ${parameter(date.column, encodeDate(date, new Date(), zone))}`;
  const isWaiting =
    (queue && equals(queue.column, queue.rule.scheduled ?? null, "p")) ?? isAhead ?? sql`1 = 0`;
  // A comparison with null is neither true nor false, so `not` would drop those rows.
  const visibility = sql`case when ${published} then case when ${isWaiting} then 'scheduled' else 'live' end else 'draft' end`;
  return wanted === "published" ? published : sql`${visibility} = ${sql.lit(wanted)}`;
}

/** What `decodePost` asks of one cell, as a condition. */
function letsPostShow({ column, rule }: Field): Sql | undefined {
  const isAny = (cells: readonly (Cell | undefined)[]): Sql[] =>
    cells.flatMap((cell) => (cell === undefined ? [] : [equals(column, cell, "p")]));
  if (rule.holds === "status") {
    const limits = LIVE_LIMIT_WORDS.filter((word) => word !== String(rule.draft).toLowerCase());
    return anyOf([...isAny([rule.published, rule.scheduled]), isWordAmong(column, limits)]);
  }
  if (rule.holds === "audience" && rule.limit === "private") return anyOf(isAny([null, rule.public]));
  if (rule.holds === "audience" && !rule.limit)
    return anyOf([...isAny([null, rule.public]), sql`not (${isWordAmong(column, PRIVATE_WORDS)})`]);
  return rule.hides ? sql`${columnSql(column, "p")} is not null` : undefined;
}

/** In any letter case. An enum refuses to be compared with a word that it lacks. */
function isWordAmong(column: Column, words: readonly string[]): Sql {
  const choices = column.choices.filter((choice) => words.includes(choice.toLowerCase()));
  if (column.type !== "text" || column.choices.length > 0) return isAmong(column, choices, "p");
  return sql`lower(${columnSql(column, "p")}) in (${sql.join(words.map((word) => sql.lit(word)))})`;
}

async function withTag(session: Session, typed: string): Promise<Sql> {
  const { posts } = session.layout;
  const terms = session.taxonomies.get("tags");
  const link = terms?.layout.link;
  if (terms && link) {
    await terms.learn([typed]);
    const isLinked = isAmong(
      terms.layout.reference.column,
      [(terms.withSlug(typed) ?? terms.find(typed))?.id ?? []].flat(),
      "l",
    );
    return sql`${keyAs(session, link.post)} in (select ${columnSql(link.post, "l")} from ${tableSql(link.table)} l
      where ${allOf([isLinked, ...scopeOf(link, "l")])})`;
  }
  const list = fieldOf(posts, "tags");
  const rows = list ? await storedLists(session, list) : [];
  const ids = rows.flatMap((row) => {
    const own = new Vocabulary();
    for (const tag of list ? listedTags(list, row.list) : []) own.add(tag);
    return (own.withSlug(typed) ?? own.find(typed)) ? [row.id ?? null] : [];
  });
  return isAmong(posts.key, ids, "p");
}

async function withoutTags(session: Session): Promise<Sql> {
  const { posts } = session.layout;
  const terms = session.taxonomies.get("tags");
  const link = terms?.layout.link;
  if (terms && link) {
    const isOwn = sql`${columnSql(link.post, "l")} = ${keyAs(session, link.post)}`;
    // The same table may link posts to categories too.
    const isTag = sql`${columnSql(terms.layout.reference.column, "l")} in (select t.term_id from ${terms.source()})`;
    return sql`not exists (select 1 from ${tableSql(link.table)} l where ${allOf([isOwn, isTag, ...scopeOf(link, "l")])})`;
  }
  const list = fieldOf(posts, "tags");
  if (!list) return allOf([]);
  const rows = await storedLists(session, list);
  const ids = rows.flatMap((row) => (listedTags(list, row.list).length === 0 ? [row.id ?? null] : []));
  return isAmong(posts.key, ids, "p");
}
