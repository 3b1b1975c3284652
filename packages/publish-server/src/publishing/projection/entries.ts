// Whether a draft is a post or a page, and which page it stands under.
import type { Draft, KeyPath } from "@draftwire/shared/drafts/draft";
import { keyIdentity } from "@draftwire/shared/drafts/header/keys";
import { slugify } from "@draftwire/shared/drafts/slug";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { isEqual, uniq } from "es-toolkit";
import type { Declaration } from "../../blog/declaration.ts";
import { fieldNamed } from "../../blog/fields.ts";
import { firstEntry, headerEntry } from "../../blog/header-keys.ts";
import { isWithin, likeliest, mayMean, pathUnder, stepsOf } from "../../blog/paths.ts";
import { ENTRY_TYPES, type EntryType, pathOfPost, type StoredPost, typeOf } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";

type Header = Draft["header"];

interface Source {
  readonly header: Header;
  /** The one that it is to have. */
  readonly slug: string;
  readonly existing: StoredPost | undefined;
}

export interface Entry {
  readonly type: EntryType;
  /** The path of the page that it is to stand under. Empty at the top. */
  readonly parent: string;
  readonly remarks: readonly Remark[];
}

/** No site nests its pages deeper than this. */
const MOST_LEVELS = 20;

/** Hugo and Obsidian use `type` for other things too, and any other value is a key like the rest. */
export function typeAsked(header: Header): { type: EntryType; path: KeyPath } | undefined {
  const entry = headerEntry(header, "type");
  const word = typeof entry?.value === "string" ? entry.value.trim().toLowerCase() : undefined;
  const type = ENTRY_TYPES.find((each) => each === word);
  return entry && type && { type, path: entry.path };
}

/** What is on the blog already stays what it is. */
export function typeFor(holds: Declaration, header: Header, existing: StoredPost | undefined): EntryType {
  if (existing) return typeOf(existing);
  return holds.pages && typeAsked(header)?.type === "page" ? "page" : "post";
}

/** One for each source. A page may stand under another of these that is not on the blog yet. */
export async function chooseEntries(holds: Declaration, sources: readonly Source[]): Promise<Entry[]> {
  const entries = sources.map((source) => entryOf(holds, source));
  const { paths, slugs } = holds.pages ?? {};
  const parents = sources.map(({ header }, index) =>
    paths && entries[index]?.type === "page" ? parentAsked(header) : undefined,
  );
  if (!paths || parents.every((typed) => typed === undefined)) return entries;

  const onBlog = await paths();
  let placed = entries;
  // Each round places one more level of new pages.
  for (let level = 0; level < MOST_LEVELS; level++) {
    const planned = sources.map(({ slug }, index) => {
      const entry = placed[index];
      const isPlaced = entry?.type === "page" && (level > 0 || parents[index] === undefined);
      return isPlaced && !entry.remarks.some(isAboutParent)
        ? pathUnder(entry.parent, slugs?.spell(slug) ?? slug)
        : "";
    });
    const next = entries.map((entry, index) => {
      const typed = parents[index];
      const others = planned.filter((path, other) => path !== "" && other !== index);
      const existing = sources[index]?.existing;
      return typed === undefined ? entry : underParent(entry, typed, uniq([...onBlog, ...others]), existing);
    });
    if (level > 0 && isEqual(next, placed)) break;
    placed = next;
  }
  return placed;
}

function entryOf(holds: Declaration, { header, existing }: Source): Entry {
  const type = typeFor(holds, header, existing);
  const parent = existing?.extra.parent_page ?? "";
  const asked = typeAsked(header)?.type ?? type;
  // A mapping may send the key to a column, and then the site makes of it what it will.
  const hasOwnField = Object.values(holds.fields).some((held) => keyIdentity(held?.key ?? "") === "type");
  if (asked === type || hasOwnField) return { type, parent, remarks: [] };
  const remark: Remark = holds.pages ? { code: "typeStays", type, asked } : { code: "noPages" };
  return { type, parent, remarks: [remark] };
}

function parentAsked(header: Header): string | undefined {
  const value = firstEntry(header, fieldNamed("parent_page").keys ?? [])?.value;
  // YAML reads an Obsidian link without quotes as a list in a list.
  return value === undefined ? undefined : [value].flat(2).map(String).join(", ");
}

function underParent(
  entry: Entry,
  typed: string,
  paths: readonly string[],
  page: StoredPost | undefined,
): Entry {
  if (stepsOf(typed).length === 0) return { ...entry, parent: "" };
  const possible = uniq([...paths, entry.parent]).filter(
    (path) => path !== "" && !(page && isWithin(path, pathOfPost(page))),
  );
  const [parent, ...others] = likeliest(
    typed,
    possible.filter((path) => mayMean(typed, path, slugify)),
    (path) => path,
    (path) => path === entry.parent,
  );
  if (parent !== undefined && others.length === 0) return { ...entry, parent };
  const remark: Remark =
    parent === undefined
      ? { code: "noParent", typed, hint: didYouMean(typed, possible) }
      : { code: "severalParents", typed, choices: [parent, ...others] };
  return { ...entry, remarks: [...entry.remarks, remark] };
}

function isAboutParent({ code }: Remark): boolean {
  return code === "noParent" || code === "severalParents";
}
