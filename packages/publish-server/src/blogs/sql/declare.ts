// What a mapping lets a blog hold.

import { tagSlug } from "@draftwire/shared/drafts/slug";
import { sql } from "kysely";
import { PLAIN_HTML } from "../../blog/body-format.ts";
import type { Declaration, HeldDates, HeldField, HeldTerms, Person } from "../../blog/declaration.ts";
import { ownFieldName } from "../../blog/fields.ts";
import type { Tag, Taxonomy } from "../../blog/post.ts";
import { TermList } from "../../blog/vocabulary.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Field, Layout, TermsLayout } from "./mapping/layout.ts";
import { fieldOf, fieldsOf, headerKeyOf, zoneOf } from "./mapping/layout.ts";
import { listedTags } from "./read/decode.ts";
import { findPeople } from "./read/people.ts";
import type { Session } from "./read/session.ts";
import { isRequired, literalDefault } from "./schema/schema.ts";
import { columnSql } from "./store.ts";
import { Terms, termMeaningIn } from "./terms/terms.ts";
import { usualAudience } from "./values/audiences.ts";
import { decodeDate, encodeDate } from "./values/dates.ts";
import { sourceOf } from "./values/derived.ts";
import { decodeHeader, encodeHeader } from "./values/header.ts";
import { listFormat } from "./values/lists.ts";
import { throughColumn } from "./values/text.ts";
import { cellsOf, termBlockers } from "./write/cells.ts";

/** Tags that are kept inside the posts have no list of their own, and publishing must not read every post. */
const RECENT_POSTS = 100;

type OpenSession = () => Promise<Session>;

/** `assumptions` are repeated in the plan of every new post. */
export function declarationOf(
  layout: Layout,
  session: OpenSession,
  assumptions: readonly string[],
): Declaration {
  const slug = fieldOf(layout.posts, "slug");
  return {
    name: "This blog",
    fields: Object.fromEntries([...heldTexts(layout), ...heldHeaderKeys(layout, session)]),
    body: PLAIN_HTML,
    slugs: slug && { spell: (text) => throughColumn(slug, text) },
    dates: heldDates(layout),
    terms: { tags: heldTerms(layout, "tags", session), categories: heldTerms(layout, "categories", session) },
    audiences: { kinds: [], usual: async () => usualAudience(layout.posts) },
    clearsMissing: layout.mapping.clearsMissing ?? false,
    adapt: async (write, remarks) => {
      remarks.push(...cellsOf(layout, write, new Date()).blockers, ...termBlockers(layout, write));
      if (!write.existing) remarks.push(...assumptions.map((text): Remark => ({ code: "assumption", text })));
      return write.fields;
    },
  };
}

function heldTexts({ posts, body }: Layout): [string, HeldField][] {
  return (["title", "markdown", "html", "excerpt", "cover"] as const).flatMap(
    (role): [string, HeldField][] => {
      const field = fieldOf(posts, role) ?? fieldOf(body, role);
      if (!field) return [];
      // A site that gives every post a stand-in image may not cope with none.
      const initial = literalDefault(field.column)?.toString();
      return [
        [role, { stored: (text) => throughColumn(field, text), initial, isExpected: field.rule.expected }],
      ];
    },
  );
}

function heldHeaderKeys(layout: Layout, session: OpenSession): [string, HeldField][] {
  const zone = zoneOf(layout);
  return fieldsOf(layout.posts, "header").map((field) => {
    const { column, rule } = field;
    const read = (value: unknown): string | undefined => {
      const cell = encodeHeader(field, value, zone);
      return cell === undefined ? undefined : decodeHeader(field, cell, zone);
    };
    const find = async (names: readonly string[]): Promise<Person[]> =>
      findPeople(await session(), field, names);
    const held: HeldField = {
      key: headerKeyOf(field),
      initial: decodeHeader(field, rule.value ?? literalDefault(column), zone),
      isExpected: rule.expected && !rule.users,
      takes: { place: `the column ${column.name} (${column.declared})`, read },
      people: rule.users ? { allowsSeveral: false, find } : undefined,
      ...(rule.of && { copies: (post) => sourceOf(rule.of, post) }),
    };
    return [ownFieldName(headerKeyOf(field)), held];
  });
}

function heldDates(layout: Layout): HeldDates | undefined {
  const field = fieldOf(layout.posts, "date");
  if (!field) return undefined;
  const { hides, empty, setByDatabase } = field.rule;
  const zone = zoneOf(layout);
  const mayLackOne = empty === undefined ? "always" : "optional";
  return {
    stored: (date) => decodeDate(field, encodeDate(field, date, zone), zone)?.toISOString(),
    whileHidden: hides ? "never" : mayLackOne,
    setByBlog: setByDatabase ? field.column.name : undefined,
  };
}

function heldTerms(layout: Layout, taxonomy: Taxonomy, session: OpenSession): HeldTerms | undefined {
  const rows = layout.terms[taxonomy];
  if (rows) return termsInRows(rows, session);
  const list = fieldOf(layout.posts, taxonomy);
  return list && termsInList(list, session);
}

function termsInRows(terms: TermsLayout, session: OpenSession): HeldTerms {
  const slug = fieldOf(terms.names, "slug");
  const need = isRequired(terms.reference.column) ? "required" : needOf(terms.reference);
  return {
    index: async () => new Terms((await session()).store, terms),
    meaningOf: termMeaningIn(terms),
    spell: (typed) => {
      const name = throughColumn(terms.name, typed);
      return { name, slug: slug ? throughColumn(slug, tagSlug(typed)) : tagSlug(name) };
    },
    single: terms.link ? undefined : need,
    usual: async () => terms.default,
  };
}

function termsInList(list: Field, session: OpenSession): HeldTerms {
  return {
    index: async () => new TermList(tagSlug, async () => recentTerms(await session(), list)),
    meaningOf: tagSlug,
    spell: (name) => ({ name, slug: tagSlug(name) }),
    single: listFormat(list) === "single" ? needOf(list) : undefined,
    usual: async () => (list.rule.value ? String(list.rule.value) : undefined),
  };
}

function needOf({ rule }: Field): HeldTerms["single"] {
  return rule.expected ? "expected" : "optional";
}

async function recentTerms(session: Session, list: Field): Promise<Tag[]> {
  const rows = await session.store.all(
    sql`select ${columnSql(list.column, "p")} as list ${session.postsWhere([])}
      order by ${columnSql(session.layout.posts.key, "p")} desc limit ${sql.lit(RECENT_POSTS)}`,
  );
  return rows.flatMap((row) => listedTags(list, row.list));
}
