import { UserError } from "@draftwire/shared/errors";
import { compact } from "es-toolkit";
import type { Taxonomy } from "../../../blog/post.ts";
import type { GivenTerms, TermsMapping } from "../../../config/format.ts";
import { findTable } from "../mapping/layout.ts";
import { nounOf } from "../schema/names.ts";
import { pointsAt, typeColumnOf } from "../schema/referrers.ts";
import { type Column, isRequired, keyOf, type Table } from "../schema/schema.ts";
import { inferFilters } from "./filters.ts";
import { tableQuestion } from "./inference.ts";
import { inferModel } from "./polymorphic.ts";
import { prove } from "./proof.ts";
import { isReference } from "./references.ts";
import { inferSlug } from "./slug.ts";
import { bestNamed, TableRoles } from "./table-roles.ts";
import { english } from "./wording.ts";

const NOUNS = { tags: /^(tag|label|keyword|topic|hashtag)$/, categories: /^(category|rubric)$/ };
const KINDS = { tags: /^(post_)?tags?$/i, categories: /^categor(y|ies)$/i };
const NAMES = [/^display_name$/, /^(name|title|label|tag|text|value|word|category)$/, /^slug$/];
const LISTS = {
  tags: /^(all_)?(tags?|tag_(list|names))(_json|_csv)?$/,
  categories: /^(all_)?categor(y|ies)(_name|_json)?$/,
};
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
  posts: TableRoles,
  taxonomy: Taxonomy,
  given: GivenTerms | null | undefined,
): Promise<TermsMapping | undefined> {
  if (given === null) return undefined;
  const routes = posts.holders(taxonomy).length > 0 ? [] : await routesOf(posts, taxonomy, given);
  const [route] = routes;
  if (routes.length > 1) {
    const isOneTable = routes.every(({ names }) => names === route?.names);
    const tables = routes.map(({ names, link }) => (isOneTable && link) || names);
    const text = `Which table holds the posts' ${taxonomy}?`;
    posts.inference.questions.push(tableQuestion(isOneTable ? [taxonomy, "link"] : [taxonomy], text, tables));
    return undefined;
  }
  if (route) return describeRoute(posts, taxonomy, route, given);
  inferList(posts, taxonomy);
  return undefined;
}

/** With no row to show a list's form: a site that splits text survives JSON, and one that parses JSON nothing else. */
function inferList(posts: TableRoles, taxonomy: Taxonomy): void {
  const isList = (each: Column): boolean => isName(each) || /(text|char).*\[\]$/.test(each.declared);
  const column = posts.pick(taxonomy, [LISTS[taxonomy]], isList);
  if (column?.type !== "text" || posts.written(column).length > 0) return;
  if (posts.ruleOf(column).list || posts.ruleOf(column).separator) return;
  const isSingle = /^category/.test(posts.nameOf(column));
  posts.assign(column, { list: isSingle ? "single" : "json" });
  const text = `No post shows how ${posts.placeOf(column)} lists ${taxonomy}, so it gets JSON. For "delimited",`;
  if (!isSingle && !/json/i.test(column.name)) posts.assume(column, text, "list");
}

function isName({ type, references }: Column): boolean {
  return (type === "text" || type === "json") && !references;
}

function postColumnOf(table: Table, posts: Table): Column | undefined {
  return (
    table.columns.find((column) => pointsAt(table, column, posts)) ??
    table.columns.find((column) => typeColumnOf(table, column))
  );
}

function kindColumnOf(table: Table): Column | undefined {
  return table.columns.find(({ name, type }) => type === "text" && /^(taxonomy|type|kind)$/i.test(name));
}

async function routesOf(
  { inference, table: posts }: TableRoles,
  taxonomy: Taxonomy,
  given: GivenTerms | undefined,
): Promise<Route[]> {
  const { schema } = inference;
  const tables = given?.table ? [findTable(schema, given.table, `${taxonomy}.table`)] : [];
  for (const table of given?.table ? [] : schema) {
    const kind = /^(term|meta|taxonomy)$/.test(nounOf(table)) ? kindColumnOf(table) : undefined;
    const rows = kind ? await inference.samples.of(table) : [];
    const kinds = kind ? [...kind.choices, ...rows.map((row) => `${row[kind.name]}`)] : [];
    const isNamed =
      NOUNS[taxonomy].test(english(nounOf(table))) || kinds.some((each) => KINDS[taxonomy].test(each));
    if (isNamed && bestNamed(table, table.columns.filter(isName), NAMES)) tables.push(table);
  }
  const routes = tables.flatMap((names): Route[] => {
    if (given?.link?.table)
      return [{ names, link: findTable(schema, given.link.table, `${taxonomy}.link.table`) }];
    const leadsTo = (table: Table, target: Table): boolean =>
      table.columns.some((each) => pointsAt(table, each, target));
    const links = schema.filter((link) => link !== posts && link !== names && leadsTo(link, names));
    const sure = links.filter((link) => postColumnOf(link, posts));
    if (sure.length > 0) return sure.map((link) => ({ names, link }));
    if (leadsTo(names, posts) || (taxonomy === "categories" && leadsTo(posts, names)) || given?.table)
      return [{ names }];
    const text = `Does one of these link ${posts.name} to ${names.name}? Until you say, posts get no ${taxonomy}.`;
    if (links.length > 0) inference.optionalQuestions.push(tableQuestion([taxonomy, "link"], text, links));
    return [];
  });
  // A link table such as `post_tags` is named like a table of tags.
  return routes.filter(({ names }) => !routes.some(({ link }) => link === names));
}

async function describeRoute(
  posts: TableRoles,
  taxonomy: Taxonomy,
  route: Route,
  given: GivenTerms | undefined,
): Promise<TermsMapping> {
  const { inference } = posts;
  const open = (table: Table, path: string[], own: GivenTerms | undefined): Promise<TableRoles> =>
    new TableRoles(inference, table, [taxonomy, ...path], own).start();
  const names = await open(route.names, [], given);
  const hop =
    given?.through?.table && findTable(inference.schema, given.through.table, `${taxonomy}.through.table`);
  const through = hop ? await open(hop, ["through"], given?.through) : undefined;
  const link = route.link && (await open(route.link, ["link"], given?.link));
  const linked = through ?? names;
  const pickPointer = (roles: TableRoles, role: "tag" | "category", target: Table): Column | undefined =>
    roles.pick(role, [/^/], (column) => pointsAt(roles.table, column, target));

  names.pick("name", NAMES, isName);
  inferSlug(names, isName);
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
    const own = postColumnOf(owner.table, posts.table) ?? link?.free().find(isReference);
    owner.pick("post", [/^/], (column) => column === own);
    inferModel(owner, posts.table);
    owner.pick("order", [ORDER], ({ type }) => type === "integer");
    // One link table may serve several lists of a post; the list's name is then in each row.
    for (const context of owner.free(/^context$/)) {
      const [only = taxonomy, ...others] = owner.values(context);
      owner.assign(context, { holds: "constant", value: others.length > 0 ? taxonomy : only, filter: true });
    }
  }
  followPointer(owner?.holders("post")[0], posts);
  followPointer(isOnPost || link?.holders("tag")[0], linked);
  for (const roles of compact([names, through, link])) {
    inferFilters(roles);
    await prove(roles);
  }
  const fallback = given?.default ?? (isOnPost && usualCategory(posts, isOnPost, names));
  return {
    ...names.mapping(),
    through: through?.mapping(),
    link: link?.mapping(),
    default: fallback || undefined,
  };
}

/** A foreign key may lead to a slug or a name, which is then what rows have to be known by. */
function followPointer(pointer: Column | undefined, target: TableRoles): void {
  const key = pointer?.references?.column;
  if (key === undefined || key === (target.key ?? keyOf(target.table)?.name)) return;
  if (target.key !== undefined) {
    throw new UserError(
      `Rows of ${target.table.name} are known by both ${target.key} and ${key}, and Draftwire can follow only one. Set tags or categories to null in the mapping.`,
    );
  }
  target.key = key;
}

/** Where every post has a category, a site may list none without one. The only one there is will do. */
function usualCategory(posts: TableRoles, pointer: Column, names: TableRoles): string | undefined {
  const rows = posts.rows();
  if (!isRequired(pointer) && !(rows.length > 0 && rows.every((row) => row[pointer.name]))) return undefined;
  const [only, ...others] = names.holders("name").flatMap((column) => names.values(column));
  return only && others.length === 0 ? String(only) : undefined;
}
