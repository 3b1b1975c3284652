// Every field of a post: the header keys that fill it, how two values are compared, and how one is shown.
// Ledgers keep a hash of each value by its name, so neither may change once it is released.
import { uniq } from "es-toolkit";
import { readersOf } from "./audience.ts";
import { type PostFields, type RecordedFields, type Tag, visibilityOf } from "./post.ts";
import { timeIn } from "./times.ts";

export type FieldName = string;

/** What a blog makes of a date. */
interface Clock {
  readonly zone: string;
  readonly holdsFutureDates: boolean;
  readonly isBuiltLater?: boolean;
}

export interface Field {
  /** For people. */
  readonly label: string;
  /** Those that fill it, in any spelling; a pull writes the first. The draft's reader knows those of a post's own members. */
  readonly keys?: readonly string[];
  /** How a change is marked: word by word unless this says otherwise. */
  readonly form?: "value" | "html" | "markdown";
  /** It is in no result, question, log or pulled draft. */
  readonly isSecret?: boolean;
  /** Makes it a setting, and says what its header key holds. A flag's value is `true` or `false`. */
  readonly setting?: "text" | "flag" | "image" | "page";
  /** It goes when the cover does. */
  readonly isOfCover?: boolean;
  /** A value that goes without saying, so that a new draft leaves it out. */
  usual?(post: PostFields): string;
  /** What is compared, where that is not the value as it stands. Undefined where a record does not know it. */
  compared?(post: RecordedFields): string | undefined;
  shown?(post: PostFields, clock: Clock): string;
}

/** Headers give a cover's alt text inside its key, or beside it: `cover.alt`, `feature_image_alt`. */
const COVER_TABLES = ["cover", "cover_image", "image", "feature_image", "featured_image", "hero_image"];

const STATES = { draft: "draft, hidden", scheduled: "scheduled", live: "published, live" };

/** A term that is renamed or moved on the blog is still the post's. */
function slugsOf(terms: readonly Tag[]): string {
  return terms
    .map(({ slug }) => slug)
    .sort()
    .join("\n");
}

function namesOf(terms: readonly Tag[]): string {
  return terms
    .map(({ name }) => name)
    .sort()
    .join(", ");
}

/** The members of `PostFields`, which every blog has a value for. */
const MEMBERS = {
  title: { label: "title" },
  slug: { label: "slug", form: "value" },
  status: {
    label: "status",
    form: "value",
    shown: (post, { holdsFutureDates, isBuiltLater }) => {
      if (post.audience.kind === "private") return "private";
      const visibility = visibilityOf(post, holdsFutureDates);
      return visibility === "live" && isBuiltLater ? "published" : STATES[visibility];
    },
  },
  audience: {
    label: "readers",
    form: "value",
    compared: ({ audience }) =>
      audience && (audience.kind === "public" ? "" : `${audience.kind} ${slugsOf(audience.tiers)}`),
    shown: ({ audience }) => readersOf(audience),
  },
  date: { label: "date", form: "value", shown: ({ date }, { zone }) => (date ? timeIn(zone, date) : "") },
  tags: { label: "tags", compared: ({ tags }) => slugsOf(tags), shown: ({ tags }) => namesOf(tags) },
  categories: {
    label: "categories",
    compared: ({ categories }) => slugsOf(categories),
    shown: ({ categories }) => namesOf(categories),
  },
  excerpt: { label: "excerpt" },
  cover: { label: "cover", form: "value" },
  markdown: { label: "body", form: "markdown" },
  html: { label: "body", form: "html" },
} satisfies Record<Exclude<keyof PostFields, "type" | "extra">, Field>;

function flag(name: FieldName, label: string, keys: readonly string[], yes: string, no: string): Field {
  return {
    label,
    keys,
    form: "value",
    setting: "flag",
    shown: ({ extra }) => (extra[name] === "true" ? yes : no),
  };
}

/** Those that a blog may declare. Their values are texts in `PostFields.extra`. */
const EXTRAS: Readonly<Record<string, Field>> = {
  author: { label: "author", keys: ["author", "authors"] },
  canonical: { label: "canonical address", keys: ["canonical", "canonical_url"], form: "value" },
  internal_tags: { label: "internal tags" },
  password: { label: "password", form: "value", isSecret: true },
  tag_order: { label: "order of tags" },

  // A setting's name is none of its keys, since a database's own column for such a key goes by that key.
  parent_page: { label: "parent", keys: ["parent"], form: "value", setting: "page" },
  featuring: { ...flag("featuring", "featured", ["featured", "sticky"], "yes", "no"), usual: () => "false" },
  commenting: {
    ...flag("commenting", "comments", ["comments", "comment_status", "allow_comments"], "open", "closed"),
    usual: ({ type }) => String(type !== "page"),
  },
  cover_alt_text: {
    label: "cover's alt text",
    keys: ["cover_alt", ...COVER_TABLES.map((key) => `${key}.alt`)],
    setting: "text",
    isOfCover: true,
  },
  cover_caption_text: {
    label: "cover's caption",
    keys: ["cover_caption", ...COVER_TABLES.map((key) => `${key}.caption`)],
    setting: "text",
    isOfCover: true,
  },
  search_title: { label: "search title", keys: ["meta_title", "seo.title"], setting: "text" },
  search_description: {
    label: "search description",
    keys: ["meta_description", "seo.description"],
    setting: "text",
  },
  share_image: {
    label: "image for shared links",
    keys: ["og_image", "og.image", "social_image", "seo.image"],
    form: "value",
    setting: "image",
  },
};

type Member = keyof typeof MEMBERS;

export const BODY_FIELDS: readonly FieldName[] = ["markdown", "html"];

export function isMember(name: FieldName): name is Member {
  return Object.hasOwn(MEMBERS, name);
}

/** Keeps a blog's own field apart from the member that has its key for a name. */
export const OWN_FIELD_PREFIX = "header.";

/** The name of a field that is one blog's alone, and that this header key fills. */
export function ownFieldName(key: string): FieldName {
  return isMember(key) ? OWN_FIELD_PREFIX + key : key;
}

export function fieldNamed(name: FieldName): Field {
  if (isMember(name)) return MEMBERS[name];
  const listed = Object.hasOwn(EXTRAS, name) ? EXTRAS[name] : undefined;
  return listed ?? { label: name, keys: [name] };
}

/** The settings in which the post has words, and of which this record of it knows nothing. */
export function unrecordedTexts(
  { extra }: PostFields,
  record: Readonly<Record<FieldName, string>>,
): FieldName[] {
  return Object.keys(extra).filter(
    (name) => fieldNamed(name).setting === "text" && extra[name] !== "" && !Object.hasOwn(record, name),
  );
}

export function fieldNamesOf({ extra }: RecordedFields): FieldName[] {
  return [...Object.keys(MEMBERS), ...Object.keys(extra)];
}

/** Equal for two posts exactly where the field is the same. Undefined where a record does not know it. */
export function comparedText(post: RecordedFields, name: FieldName): string | undefined {
  if (!isMember(name)) return post.extra[name];
  const { compared } = fieldNamed(name);
  return compared ? compared(post) : String(post[name] ?? "");
}

/** As a person reads it. */
export function shownText(post: PostFields, name: FieldName, clock: Clock): string {
  const { shown, isSecret } = fieldNamed(name);
  const text = shown?.(post, clock) ?? comparedText(post, name) ?? "";
  return isSecret && text !== "" ? "(not shown)" : text;
}

/** The post with one field as another version has it. */
export function withField(post: PostFields, name: FieldName, version: PostFields): PostFields {
  if (isMember(name)) return { ...post, [name]: version[name] };
  return { ...post, extra: { ...post.extra, [name]: version.extra[name] ?? "" } };
}

/** `title, body`: for people, the body's two forms are one thing. */
export function nameFields(names: readonly FieldName[]): string {
  return uniq(names.map((name) => fieldNamed(name).label)).join(", ");
}
