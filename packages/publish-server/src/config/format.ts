import * as z from "zod";
import type { Taxonomy } from "../blog/post.ts";

export const MAPPING_VERSION = 1;
const DATE_FORMAT =
  /^(?:(?:milli|micro|nano)?seconds|YYYY-MM-DD(?:[ T]HH:mm(?::ss(?:\.S{1,9})?)?(?:Z| ?\+00(?::?00)?)?)?|(?:M{2,4}[ /]DD?,?|DD?[ ./-]M{2,4})[ ./-]YYYY|YYYY[./]MM[./]DD)$/;
/** ssh hands these to a config's ProxyCommand, which a shell runs. */
const SSH_HOST = /^(?:\w[\w.@+-]*@)?\w[\w.-]*(?::\d{1,5})?$/;
const LIST_FORMATS = ["array", "json", "delimited", "single"] as const;

export const ROLES = [
  "title",
  "slug",
  "markdown",
  "html",
  "format",
  "excerpt",
  "cover",
  "status",
  "audience",
  "date",
  "created",
  "updated",
  "tags",
  "categories",
  "category",
  "permalink",
  "copy",
  "words",
  "minutes",
  "name",
  "count",
  "post",
  "tag",
  "order",
  "constant",
  "generated",
  "header",
  "ignore",
] as const;

const role = z.enum(ROLES).describe("What the column holds");
const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const name = z.string().min(1);
const zone = z.string().refine(isZone, "expected a zone such as Europe/Berlin, UTC or +02:00");

const rule = z
  .strictObject({
    holds: role,
    value: cell.describe("Stored in a new row; for a header key or a category, where the draft has none"),
    lookup: z
      .strictObject({ table: name, column: name, where: z.record(z.string(), cell) })
      .describe("Takes the value from the one row that matches"),
    filter: z.boolean().describe("Rows with another value are never read or changed"),
    generate: z
      .enum(["uuid", "UUID", "cuid", "ulid", "hex", "digits", "letters", "random", "next"])
      .describe("A new id for a new row"),
    length: z.int().min(4).max(255).describe("Of a generated id"),
    header: name.describe("The key of the draft's header that fills the column"),
    users: z
      .strictObject({ table: name, column: name, names: z.array(name).min(1) })
      .nullable()
      .describe(
        "The header's value is one of the `names` of a user, whose `column` is stored; null for never",
      ),
    expected: z.boolean().describe("Every post has one, so the plan says if a new one would not"),
    of: z
      .enum(["title", "slug", "excerpt", "markdown", "html", "text", "lead"])
      .describe("What is copied or counted; text is the body without markup, lead the start of its HTML"),
    pace: z.int().min(1).describe("Words read in a minute (default: 200)"),
    round: z.enum(["up", "nearest", "down"]).describe("How minutes are rounded (default: up)"),
    published: cell.describe("The status of a post that visitors see"),
    draft: cell.describe("The status of a hidden post"),
    scheduled: cell.describe("The status of a published post whose date is still to come"),
    public: cell.describe("The audience of a post that anyone may read"),
    limit: z
      .enum(["members", "paid", "password", "private"])
      .describe("Whom any other audience value keeps a post to (default: those whom the value names)"),
    except: z.array(cell).describe("Rows with these statuses are never read or changed"),
    format: z
      .string()
      .regex(DATE_FORMAT, 'expected "seconds", "milliseconds" or a pattern such as "YYYY-MM-DD HH:mm:ss"')
      .describe("How a date is stored: seconds, milliseconds, or a pattern such as YYYY-MM-DDTHH:mm:ss.SSSZ"),
    zone: zone.describe("The zone of a date stored without one (default: UTC)"),
    empty: cell.describe("Stored for a hidden post that has no date (default: the present)"),
    hides: z.boolean().describe("A post is hidden while this date is null"),
    setByDatabase: z.boolean().describe("A trigger overwrites this date"),
    list: z.enum(LIST_FORMATS).describe("How tags or categories are kept in one column"),
    separator: name.describe("Of a delimited list"),
    wrapped: z.boolean().describe("A delimited list also starts and ends with its separator"),
    prefix: z.string().describe("Text that precedes the stored value"),
    suffix: z.string().describe("Text that follows the stored value"),
    base: name.describe("The start of a cover's address, which the site adds by itself"),
    language: name.describe("A tag's name or slug is stored as JSON, under this language"),
    escaped: z.boolean().describe("The site prints the text as HTML"),
    xhtml: z.boolean().describe("The HTML is stored as well-formed XML, with <br /> for <br>"),
    encoded: z.boolean().describe("The slug is stored percent-encoded"),
    slugged: z.boolean().describe("A tag's name is stored as its slug"),
    publishedOnly: z.boolean().describe("The counter leaves hidden posts out"),
  })
  .partial();

const columnRule = z.union([role, rule]).meta({ id: "column" });

const table = z.strictObject({
  table: name.optional().describe("Its name; schema.table outside the default schema"),
  key: name.optional().describe("The column that identifies a row (default: the primary key)"),
  columns: z
    .record(z.string(), columnRule)
    .optional()
    .describe("By column name; those left out are inferred"),
});

const terms = table.extend({
  through: table.optional().describe("A table between the names and the links"),
  link: table.optional().describe("The table that links posts to them"),
  default: name.optional().describe("Given to a new post whose draft names none"),
});

const media = z
  .strictObject({
    folder: name
      .regex(
        /^(?!\s*[A-Za-z][\w+]+:\/)/,
        'expected a path. For S3 storage, use "bucket": "https://<endpoint>/<bucket>/<prefix>"',
      )
      .regex(/^[^\0\n]*$/, "expected a path on one line")
      .optional()
      .describe("A folder on this machine, or on the ssh host"),
    bucket: z
      .string()
      .regex(
        /^https?:\/\/[^\s/@?#]+(?:\/[^\s?#]*)?$/,
        "expected https://<endpoint>/<bucket>/<prefix>, with no key in it",
      )
      .optional()
      .describe("S3-compatible storage, as https://endpoint/bucket/prefix"),
    url: name.describe("The address at which visitors get that folder or prefix"),
  })
  .refine(({ folder, bucket }) => !folder !== !bucket, 'expected one of "folder" and "bucket"');

export const mappingFile = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(MAPPING_VERSION).optional().describe("The version of this format"),
    name: name
      .max(60)
      .regex(/^[ -~\u00a0-\uffff]*$/, "expected one line of plain text")
      .optional()
      .describe("What you call this blog, such as staging"),
    site: name.optional().describe("The address of a WordPress or Ghost site; --site overrides it"),
    repository: name
      .optional()
      .describe("Your clone of a static site, or the site's folder in it; --repository overrides it"),
    branch: name.optional().describe("The branch to push to (default: the remote's default branch)"),
    postsFolder: name.optional().describe("The folder of a repository's site that new posts go to"),
    header: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))
      .optional()
      .describe("Header keys that every new post in a repository gets, such as layout"),
    database: name.optional().describe("A SQLite file, or a URL without its password; --db overrides it"),
    url: name
      .regex(
        /^(?:[^{}]|\{(?:slug|id|year|month|day)\})*$/,
        "expected only {slug}, {id}, {year}, {month} and {day} in braces",
      )
      .optional()
      .describe("A post's address, with {slug}, {id}, {year}, {month} and {day}"),
    media: media.optional().describe("Where images are stored, and the address at which they are served"),
    ssh: z
      .string()
      .regex(SSH_HOST, "expected user@host, or a name in your ssh config")
      .optional()
      .describe("The host from which the database server and media.folder are reached"),
    refresh: name.optional().describe("An address that gets a POST with the affected urls after each change"),
    zone: zone.optional().describe("The zone of a draft's date that names none (default: UTC)"),
    holdsFutureDates: z.boolean().optional().describe("The site hides a published post until its date"),
    allowScripts: z.boolean().optional().describe("Store scripts and event handlers as written"),
    math: z
      .enum(["mathml", "tex"])
      .optional()
      .describe("How formulas are stored: tex, if the site runs KaTeX or MathJax"),
    runsShortcodes: z.boolean().optional().describe("The site expands [shortcodes], even inside code"),
    clearsMissing: z
      .boolean()
      .optional()
      .describe("An update clears the excerpt, cover and categories that the draft lacks"),
    posts: table.optional(),
    body: table.nullable().optional().describe("A side table that holds the body"),
    tags: terms.nullable().optional().describe("The table of tags; null for none"),
    categories: terms.nullable().optional().describe("The table of categories; null for none"),
  })
  .meta({ title: "Draftwire mapping", description: "Where a blog's database keeps its posts." });

/** What a site finds out or does by itself. */
export const DATABASE_KEYS = [
  "database",
  "url",
  "ssh",
  "media",
  "holdsFutureDates",
  "runsShortcodes",
  "posts",
  "body",
  "tags",
  "categories",
] as const;

/** What only a site in a repository has. */
export const REPOSITORY_KEYS = ["repository", "branch", "postsFolder", "header"] as const;

export type Role = z.infer<typeof role>;
/** What a person wrote. Whatever it leaves out is inferred. */
export type GivenMapping = z.infer<typeof mappingFile>;
export type GivenTable = z.infer<typeof table>;
export type GivenTerms = z.infer<typeof terms>;
export type GivenRule = z.infer<typeof rule>;
export type Rule = GivenRule & { holds: Role };

export interface TableMapping {
  table: string;
  key?: string;
  columns: Record<string, Rule>;
}

export interface TermsMapping extends TableMapping {
  through?: TableMapping | undefined;
  link?: TableMapping | undefined;
  default?: string | undefined;
}

/** With nothing left out. */
export interface Mapping extends Omit<GivenMapping, "posts" | "body" | Taxonomy> {
  posts: TableMapping;
  body?: TableMapping | undefined;
  tags?: TermsMapping | undefined;
  categories?: TermsMapping | undefined;
}

/** The role that a rule's other keys leave no doubt about. */
export function impliedRole(given: GivenRule): Role | undefined {
  if (given.header !== undefined) return "header";
  if (given.generate !== undefined) return "generated";
  if (given.of !== undefined) return "copy";
  if (given.published !== undefined || given.draft !== undefined) return "status";
  if (given.public !== undefined) return "audience";
  return given.value !== undefined || given.lookup !== undefined ? "constant" : undefined;
}

/** A table's rules, with shorthands written out. */
export function givenRules(given: GivenTable | null | undefined): Map<string, GivenRule> {
  return new Map(
    Object.entries(given?.columns ?? {}).map(([column, typed]) => {
      const written = typeof typed === "string" ? { holds: typed } : typed;
      const holds = written.holds ?? impliedRole(written);
      return [column, { ...written, ...(holds && { holds }) }];
    }),
  );
}

export function isZone(text: string): boolean {
  if (/^[+-](0\d|1[0-4]):[0-5]\d$/.test(text)) return true;
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: text }));
  } catch {
    return false;
  }
}

/** Every key of the format, for suggesting the one that was meant. */
export const KEYS: readonly string[] = [mappingFile, media, terms, rule].flatMap(({ shape }) =>
  Object.keys(shape),
);
