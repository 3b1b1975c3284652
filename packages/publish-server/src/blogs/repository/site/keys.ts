// Which header keys a new post gets. This is the whole list: a draft's other keys stay at home.
import { parseDate } from "@draftwire/shared/drafts/dates";
import type { KeyUse } from "@draftwire/shared/drafts/draft";
import { isMarkKey } from "@draftwire/shared/drafts/header/marks";
import { parseDraft } from "@draftwire/shared/drafts/parse";
import { compact, escapeRegExp, uniq } from "es-toolkit";
import type { Generator, KeyRule, Section } from "../generators/generator.ts";
import { commonest, type PostText, textIn, valueIn } from "./post-text.ts";

export interface Keys {
  /** Each may have dots. Undefined where the site has no place for it. */
  readonly date: string | undefined;
  readonly excerpt: string | undefined;
  readonly cover: string | undefined;
  readonly tags: string | undefined;
  readonly categories: string | undefined;
  readonly isDateQuoted: boolean;
  /** Whether a post names its slug even where its file's name would do. */
  readonly namesSlug: boolean;
  /** What every new post gets, such as `layout`. */
  readonly constants: Readonly<Record<string, unknown>>;
  /** The tags that put a file among the posts. */
  readonly listTags: readonly string[];
  /** The other keys that are taken from a draft. */
  readonly own: readonly KeyRule[];
}

type Role = Exclude<KeyUse, "title" | "slug" | "marks">;

/** So many posts have to agree before their value is taken for the site's. */
const ENOUGH = 3;
/** These say something of one post, however many share it. */
const NEVER_SHARED =
  /^(?:title|slug|url|permalink|path|alias|redirect|canonical|series|weight|featured|pin|sticky|eleventy|templateEngine|render_with)|id$/i;
const PLAIN_KEY = /^[\w-]+$/;

/** `posts` are the newest. */
export function learnKeys(
  posts: readonly PostText[],
  generator: Generator,
  { schema }: Section,
  given: Readonly<Record<string, unknown>>,
): Keys {
  const roles = rolesOf(posts, generator, schema);
  const taken = ["title", "slug", ...compact(Object.values(roles)).map((key) => key.replace(/\..*/, ""))];
  const others = uniq(posts.flatMap(({ values }) => Object.keys(values))).filter(
    (key) => PLAIN_KEY.test(key) && !taken.includes(key.toLowerCase()) && !taken.includes(key),
  );
  const required = (schema ?? []).filter(({ key, isRequired }) => isRequired && !taken.includes(key));
  const shown = Object.fromEntries(
    required.filter(({ key }) => /^(?:draft|published)$/.test(key)).map(({ key }) => [key, key !== "draft"]),
  );
  const constants = { ...constantsOf(posts, others), ...shown, ...given };
  const hasMost = (key: string): boolean =>
    posts.filter((post) => valueIn(post, key) !== undefined).length * 2 > posts.length;
  const own = [
    ...required,
    ...others.flatMap((key) => (required.some((rule) => rule.key === key) ? [] : usualRule(posts, key))),
    ...compact([generator.redirectsKey]).map((key): KeyRule => ({ ...optionalRule(key), type: "list" })),
  ];
  return {
    ...roles,
    isDateQuoted: isDateQuoted(posts, roles.date, schema),
    namesSlug: hasMost("slug") || (schema ?? []).some(({ key, isRequired }) => key === "slug" && isRequired),
    constants,
    listTags: generator.listsByTag ? listTagsOf(posts, roles.tags) : [],
    own: own.filter(({ key }) => !isMarkKey(key)),
  };
}

/** The keys that the site's posts use, or else its schema, or else its generator. */
function rolesOf(
  posts: readonly PostText[],
  { usual }: Generator,
  schema: Section["schema"],
): Record<Role, string | undefined> {
  const usesIn = (text: string): { use: KeyUse; key: string }[] =>
    parseDraft("post.md", text, { isVault: false, holdsOnlyDrafts: false }).usedKeys.map(({ use, path }) => ({
      use,
      key: path.join("."),
    }));
  const used = posts.flatMap(({ text, bodyStart }) => usesIn(text.slice(0, bodyStart)));
  // The draft's reader knows the usual names, and tells what each of the schema's keys is by a value that fits any.
  const declared = (schema ?? []).flatMap(({ key, type }) =>
    usesIn(
      `---\n${key}: ${/date|text/.test(type) && /date|publish/i.test(key) ? "2024-01-01" : "a.png"}\n---\n`,
    ),
  );
  const keyFor = (role: Role): string | undefined => {
    const keys = (all: typeof used): string[] =>
      all.filter(({ use, key }) => use === role && key !== "excerpt_separator").map(({ key }) => key);
    const isInSchema = (key: string): boolean =>
      schema?.some((rule) => rule.key === key.replace(/\..*/, "")) ?? true;
    const required = keys(declared).find((key) =>
      schema?.some((rule) => rule.key === key && rule.isRequired),
    );
    return required ?? commonest(keys(used).filter(isInSchema))?.value ?? keys(declared)[0];
  };
  const orUsual = (role: Role): string | undefined => keyFor(role) ?? (schema ? undefined : usual.keys[role]);
  return {
    date: keyFor("date") ?? otherDateKey(posts, schema) ?? orUsual("date"),
    excerpt: orUsual("excerpt"),
    cover: orUsual("cover"),
    tags: orUsual("tags"),
    categories: orUsual("categories"),
  };
}

/** One with a name of the site's own, such as `added`. */
function otherDateKey(posts: readonly PostText[], schema: Section["schema"]): string | undefined {
  if (schema) return schema.find(({ type, isRequired }) => isRequired && type.startsWith("date"))?.key;
  const keys = Object.keys(posts[0]?.values ?? {}).filter((key) => !/mod|update/i.test(key));
  return keys.find((key) => posts.every((post) => isDate(textIn(post, key))));
}

function isDate(text: string | undefined): boolean {
  return typeof parseDate(text ?? "") !== "string";
}

function isDateQuoted(
  posts: readonly PostText[],
  key: string | undefined,
  schema: Section["schema"],
): boolean {
  const type = schema?.find((rule) => rule.key === key)?.type;
  if (type === "date" || type === "text") return type === "text";
  const bare = new RegExp(`^${escapeRegExp(key ?? "")} *[:=] *\\d{4}-`, "im");
  const dated = posts.filter((post) => valueIn(post, key) !== undefined);
  return dated.length === 0
    ? type !== undefined
    : !dated.some(({ text, bodyStart }) => bare.test(text.slice(0, bodyStart)));
}

function constantsOf(posts: readonly PostText[], keys: readonly string[]): Record<string, unknown> {
  const shared = keys.flatMap((key) => {
    const { value, count = 0 } = commonest(posts.map((post) => valueIn(post, key))) ?? {};
    const isUsual =
      key === "layout" ? count * 2 >= posts.length : count >= Math.max(ENOUGH, posts.length * 0.8);
    const isPlain =
      [value].flat().every((each) => /^(?:string|boolean|number)$/.test(typeof each)) &&
      !isDate(String(value));
    const saysShown = key === "draft" && value === false;
    return isUsual && isPlain && !NEVER_SHARED.test(key) && (saysShown || !isMarkKey(key))
      ? [[key, value]]
      : [];
  });
  return Object.fromEntries(shared);
}

/** Of the keys that the site's posts have besides, a draft may set its author and the theme's switches. */
function usualRule(posts: readonly PostText[], key: string): KeyRule[] {
  const values = posts.map((post) => valueIn(post, key)).filter((value) => value !== undefined);
  const areAll = (type: string): boolean =>
    values.length > 0 && values.every((value) => typeof value === type);
  const rule = optionalRule(key);
  if (key === "author" && areAll("string")) return [{ ...rule, type: "text" }];
  return areAll("boolean") && !/^(?:eleventy|render_with)/.test(key) ? [{ ...rule, type: "flag" }] : [];
}

function optionalRule(key: string): Omit<KeyRule, "type"> {
  return { key, isRequired: false, choices: [], minLength: 0, maxLength: Number.POSITIVE_INFINITY };
}

function listTagsOf(posts: readonly PostText[], key: string | undefined): string[] {
  const lists = posts.map((post) => [valueIn(post, key) ?? []].flat().map(String));
  return (lists[0] ?? []).filter(
    (tag) =>
      lists.every((list) => list.includes(tag)) && /^(?:posts?|blog|articles?|notes?|writing)$/i.test(tag),
  );
}
