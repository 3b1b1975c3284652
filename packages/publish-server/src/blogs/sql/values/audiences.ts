// The cells that say who may read a post. Draftwire reads and keeps a limit, and leaves its meaning to the site.
import type { AudienceKind } from "@draftwire/shared/drafts/draft";
import { tagSlug } from "@draftwire/shared/drafts/slug";
import { type Audience, PUBLIC } from "../../../blog/post.ts";
import type { Field, MappedTable } from "../mapping/layout.ts";
import { type Cell, isSame, literalDefault, type Row } from "../schema/schema.ts";

const only = (words: string): string[] =>
  words.split(" ").flatMap((word) => [word, `${word}_only`, `${word}-only`]);

export const PUBLIC_WORDS: readonly string[] = [
  "public",
  "everyone",
  "anyone",
  "all",
  "open",
  "free",
  "visible",
];
/** A post for these is live, for some readers. */
const LIVE_LIMITS: Readonly<Partial<Record<AudienceKind, readonly string[]>>> = {
  members: only("member members subscriber subscribers registered authenticated logged_in"),
  paid: only("paid premium patrons supporters"),
  password: ["password", "protected", "password_protected"],
};
export const LIVE_LIMIT_WORDS: readonly string[] = Object.values(LIVE_LIMITS).flat();
/** In a column of audiences, these leave a post to the blog's editors. */
export const PRIVATE_WORDS: readonly string[] = ["private", "hidden", "unlisted", "draft"];

const KINDS: readonly AudienceKind[] = ["members", "paid", "password"];

export function namesPublic(cell: Cell | undefined): boolean {
  return PUBLIC_WORDS.includes(String(cell).toLowerCase());
}

/** The limit that a value names in so many words. */
export function limitNamedBy(cell: Cell | undefined): AudienceKind | undefined {
  const word = String(cell).toLowerCase();
  return word === "private" ? word : KINDS.find((kind) => LIVE_LIMITS[kind]?.includes(word));
}

/** Undefined where the cell sets no limit. A status column may hold one too, beside the states that its rule names. */
export function limitIn({ column, rule }: Field, cell: Cell | undefined): Audience | undefined {
  if (rule.holds === "status") {
    const isState = [rule.published, rule.draft, rule.scheduled].some((state) => isSame(cell, state));
    const kind = isState ? undefined : limitNamedBy(cell);
    return kind && { kind, tiers: [] };
  }
  if (rule.holds !== "audience" || (cell ?? "") === "" || isSame(cell, rule.public)) return undefined;
  const isPrivate = PRIVATE_WORDS.includes(String(cell).toLowerCase());
  const kind = rule.limit ?? (isPrivate ? "private" : limitNamedBy(cell));
  if (kind) return { kind, tiers: [] };
  const name = /\p{L}/u.test(String(cell)) ? String(cell) : `${column.name} ${cell}`;
  return { kind: "tiers", tiers: [{ name, slug: tagSlug(name) }] };
}

/** Of several limits, the one that counts is `private`, or else the first. */
export function audienceOfRow({ fields }: MappedTable, row: Row): Audience {
  const limits = fields.flatMap((field) => limitIn(field, row[field.column.name]) ?? []);
  return limits.find(({ kind }) => kind === "private") ?? limits[0] ?? PUBLIC;
}

/** Whom the columns' defaults give a new post to. A private default only says that posts start unpublished. */
export function usualAudience({ fields }: MappedTable): Audience {
  const limits = fields
    .filter(({ rule }) => rule.holds === "audience")
    .flatMap((field) => limitIn(field, literalDefault(field.column)) ?? []);
  return limits.find(({ kind }) => kind !== "private") ?? PUBLIC;
}
