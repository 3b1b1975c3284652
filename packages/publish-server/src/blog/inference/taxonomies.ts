import type { GivenTerms, Taxonomy, TermsMapping } from "../mapping/format.ts";
import { findTable } from "../mapping/layout.ts";
import { nounOf } from "../schema/names.ts";
import { pointsAt, typeColumnOf } from "../schema/referrers.ts";
import type { Column, Table } from "../schema/schema.ts";
import { inferLeftovers, inferScope } from "./leftovers.ts";
import { inferModel } from "./polymorphic.ts";
import { inferSlug } from "./slug.ts";
import { bestNamed, isText, Survey } from "./survey.ts";

const NOUNS = { tags: /^(tag|label|keyword|topic|hashtag)$/, categories: /^(category|categoria|rubric)$/ };
const KINDS = { tags: /^(post_)?tags?$/i, categories: /^categor(y|ies)$/i };
const LISTS = {
  tags: /^(all_)?(tags?|tag_(list|names))(_json|_csv)?$/,
  categories: /^(all_)?categor(y|ies)(_name|_json)?$/,
};
const NAMES = [/^(name|title|label|tag|text|value|word|display_name|category)$/, /^slug$/];
const COUNTER =
  /^((posts?|articles?|entries|taggings?|usage|use|used|items?)_?)?(count|num|total)$|^(frequency|uses|num_posts|times_used)$/;
const ORDER =
  /^(sort_order|position|order|sort|ordering|sequence|seq|rank|term_order|order_column|order_index)$/;

interface Route {
  readonly names: Table;
  /** Absent where the post itself, or each row of `names`, makes the link. */
  readonly link?: Table;
}

/** Finds where a post's tags or categories are kept. A list in one column becomes a role of that column. */
export async function inferTaxonomy(
  posts: Survey,
  taxonomy: Taxonomy,
  given: GivenTerms | null | undefined,
): Promise<TermsMapping | undefined> {
  if (given === null) return undefined;
  const routes = posts.holders(taxonomy).length > 0 ? [] : await routesOf(posts, taxonomy, given);
  const [route] = routes;
  if (routes.length > 1) {
    const isOneTable = routes.every(({ names }) => names === route?.names);
    const choices = routes.map(({ names, link }) => (isOneTable ? (link ?? names) : names).name);
    posts.inquiry.ask(
      [taxonomy, ...(isOneTable ? ["link"] : []), "table"],
      `Which table holds the posts' ${taxonomy}?`,
      [...new Set(choices)],
    );
    return undefined;
  }
  if (route) return describeRoute(posts, taxonomy, route, given);
  inferList(posts, taxonomy);
  return undefined;
}

function postColumnOf(table: Table, posts: Table): Column | undefined {
  return (
    table.columns.find((column) => pointsAt(table, column, posts)) ??
    table.columns.find((column) => typeColumnOf(table, column))
  );
}

function kindColumnOf(table: Table): Column | undefined {
  return bestNamed(
    table,
    table.columns.filter(({ type }) => type === "text"),
    [/^(taxonomy|type|kind)$/],
  );
}

async function routesOf(
  { inquiry, table: posts }: Survey,
  taxonomy: Taxonomy,
  given: GivenTerms | undefined,
): Promise<Route[]> {
  const { schema } = inquiry;
  const tables = given?.table ? [findTable(schema, given.table, `${taxonomy}.table`)] : [];
  for (const table of given?.table ? [] : schema) {
    const kind = /^(term|meta|taxonomy)$/.test(nounOf(table)) ? kindColumnOf(table) : undefined;
    const kinds = kind
      ? [...kind.choices, ...(await inquiry.sample(table)).map((row) => row[kind.name])]
      : [];
    const isNamed =
      NOUNS[taxonomy].test(nounOf(table)) || kinds.some((value) => KINDS[taxonomy].test(String(value)));
    if (isNamed && bestNamed(table, table.columns.filter(isText), NAMES)) tables.push(table);
  }
  const routes = tables.flatMap((names): Route[] => {
    if (given?.link?.table)
      return [{ names, link: findTable(schema, given.link.table, `${taxonomy}.link.table`) }];
    const links = schema.filter(
      (link) =>
        link !== posts &&
        link !== names &&
        postColumnOf(link, posts) &&
        link.columns.some((column) => pointsAt(link, column, names)),
    );
    if (links.length > 0) return links.map((link) => ({ names, link }));
    const isSpeltOut = names.columns.some((column) => pointsAt(names, column, posts));
    const isOnPost =
      taxonomy === "categories" && posts.columns.some((column) => pointsAt(posts, column, names));
    return isSpeltOut || isOnPost || given?.table ? [{ names }] : [];
  });
  const preferences: ((route: Route) => boolean)[] = [
    ({ names }) => /^(tag|category)$/.test(nounOf(names)),
    ({ link }) => Boolean(link?.columns.some((column) => pointsAt(link, column, posts))),
    ({ link, names }) => Boolean(link?.name.toLowerCase().includes(nounOf(names).slice(0, 7))),
  ];
  return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), routes);
}

async function describeRoute(
  posts: Survey,
  taxonomy: Taxonomy,
  route: Route,
  given: GivenTerms | undefined,
): Promise<TermsMapping> {
  const { inquiry } = posts;
  const names = await Survey.of(inquiry, route.names, [taxonomy], given);
  const throughTable =
    given?.through?.table && findTable(inquiry.schema, given.through.table, `${taxonomy}.through.table`);
  const through = throughTable
    ? await Survey.of(inquiry, throughTable, [taxonomy, "through"], given?.through)
    : undefined;
  const link = route.link && (await Survey.of(inquiry, route.link, [taxonomy, "link"], given?.link));
  const linked = through ?? names;
  const pickPointer = (survey: Survey, role: "tag" | "category", target: Table): Column | undefined =>
    survey.pick(role, [/^/], (column) => pointsAt(survey.table, column, target));

  names.pick("name", NAMES, isText);
  inferSlug(names);
  if (through) pickPointer(through, "tag", names.table);
  const kind = kindColumnOf(linked.table);
  const kindValue = kind && linked.knownValues(kind).find((value) => KINDS[taxonomy].test(String(value)));
  if (kind && kindValue) linked.assign(kind, { holds: "constant", value: kindValue, filter: true });
  const triggers = (link ?? posts).table.triggers;
  // A counter that a trigger keeps would be moved twice.
  linked.pick("count", [COUNTER], (column) => column.type === "integer" && !triggers.includes(column.name));

  const isOnPost = !link && taxonomy === "categories" && pickPointer(posts, "category", linked.table);
  const owner = link ?? (isOnPost ? undefined : names);
  if (owner) {
    if (link) pickPointer(link, "tag", linked.table);
    owner.pick("post", [/^/], (column) => column === postColumnOf(owner.table, posts.table));
    await inferModel(owner, posts.table);
    owner.pick("order", [ORDER], ({ type }) => type === "integer");
    const context = owner.free().find(({ name }) => name === "context");
    if (context)
      owner.assign(context, { holds: "constant", value: contextOf(owner, context, taxonomy), filter: true });
  }
  for (const survey of [names, through, link]) {
    if (survey) inferScope(survey);
    if (survey) await inferLeftovers(survey);
  }
  return {
    ...names.mapping(),
    ...(through && { through: through.mapping() }),
    ...(link && { link: link.mapping() }),
    ...(given?.default && { default: given.default }),
  };
}

/** One link table may serve several lists of a post; the list's name is then in each row. */
function contextOf(link: Survey, column: Column, taxonomy: Taxonomy): string {
  const values = link.values(column).map(String);
  return values.length === 1 && values[0] ? values[0] : taxonomy;
}

function inferList(posts: Survey, taxonomy: Taxonomy): void {
  const isList = (column: Column): boolean =>
    (["text", "json"].includes(column.type) ||
      /^(text|character varying|citext)\b.*\[\]$/.test(column.declared)) &&
    !column.references;
  const column =
    posts.holders(taxonomy)[0] ??
    posts.free().find((each) => isList(each) && LISTS[taxonomy].test(posts.nameOf(each)));
  if (!column) return;
  const texts = posts.knownValues(column).map(String).filter(Boolean);
  // A list of objects or of ids means more than names can say.
  if (
    texts.some((text) => /^\[\s*[{\d]|^\{"[^"]*":|^a:\d|^---|^\d{1,3}(,\d+)+$/.test(text)) &&
    !posts.ruleOf(column).holds
  )
    return;
  posts.assign(column, { holds: taxonomy });
  if (column.type !== "text" || posts.ruleOf(column).list) return;

  const name = posts.nameOf(column);
  const separator = [", ", ",", "; ", ";", "|"].find((each) => texts.some((text) => text.includes(each)));
  if (texts.some((text) => text.startsWith("[")) || name.endsWith("json"))
    posts.assign(column, { holds: taxonomy, list: "json" });
  else if (/^category/.test(name)) posts.assign(column, { holds: taxonomy, list: "single" });
  else if (texts.length > 0 || name.endsWith("csv") || posts.ruleOf(column).separator) {
    posts.assign(column, { holds: taxonomy, list: "delimited", separator: separator ?? "," });
  } else {
    // A site that splits text survives JSON; one that parses JSON would fail on anything else.
    posts.assign(column, { holds: taxonomy, list: "json" });
    posts.inquiry.assumptions.push(
      `No post shows how ${posts.table.name}.${column.name} lists ${taxonomy}, so it gets JSON. For a,b set posts.columns.${column.name}.list to "delimited" in the mapping.`,
    );
  }
}
