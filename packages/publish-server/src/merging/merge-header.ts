import { MARKS } from "@draftwire/shared/drafts/conflicts";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { changeTags } from "@draftwire/shared/drafts/header/edit/set-tags";
import { findHeadings } from "@draftwire/shared/drafts/markdown/headings";
import { tagSlug } from "@draftwire/shared/drafts/slug";
import type { EditableText } from "@draftwire/shared/text/editable-text";
import { attempt, difference, isEqual, union } from "es-toolkit";
import type { AsLeft } from "../blog/as-left.ts";
import { audienceWord } from "../blog/audience.ts";
import { type FieldName, fieldNamed } from "../blog/fields.ts";
import { changedFields } from "../blog/fingerprint.ts";
import { firstEntry } from "../blog/header-keys.ts";
import { likeliest, mayMean } from "../blog/paths.ts";
import type { PostFields } from "../blog/post.ts";
import { audienceValues, headerValues, parted } from "../pulling/header.ts";

export interface HeaderSides {
  readonly draft: Draft;
  readonly left: AsLeft;
  readonly post: PostFields;
  /** The fields that the writer has changed since, and not as the blog has. */
  readonly own: readonly FieldName[];
  readonly zone: string;
}

/** A field that both sides changed. The header keeps the writer's value, and `line` gives the blog's. */
export interface Dispute {
  readonly field: FieldName;
  readonly line: string;
}

const MARKDOWN_SIGN = /[\\`*_~[\]<&$={%#]/g;

/** Sets each value that only the blog changed. */
export function mergeHeader(text: EditableText, sides: HeaderSides): Dispute[] {
  const disputes = [...mergeValues(text, sides), ...mergeAudience(text, sides)];
  if (disputes.every(({ field }) => field !== "tags")) orderTags(text, sides);
  return disputes;
}

function mergeValues(text: EditableText, sides: HeaderSides): Dispute[] {
  const { draft, left, post, own, zone } = sides;
  const [before, now] = [headerValues(left.fields, zone), headerValues(post, zone)];
  return union(Object.keys(before), Object.keys(now)).flatMap((key) => {
    const [was, value] = [before[key] ?? null, now[key] ?? null];
    const field = fieldOf(key, post);
    const isUnknown = left.unknown.includes(field);
    if (isEqual(was, value) && !isUnknown) return [];
    const [had, has] = [[was ?? []].flat().map(String), [value ?? []].flat().map(String)];
    const [add, remove] = [isUnknown ? has : difference(has, had), difference(had, has)];
    const [failure] = attempt(() => {
      if (key === "tags") changeTags(text, { add, remove });
      else if (key === "categories") setKey(text, key, union(keptCategories(draft, had, remove), add));
      else if (own.includes(field)) throw new Error("Both changed it");
      else if (key === "title") setTitle(text, sides, String(value));
      else setKey(text, typedKey(draft, field) ?? key, value);
    });
    return failure ? dispute(field, key, value) : [];
  });
}

/** The header may name a subcategory without the path above it. */
function keptCategories({ categories }: Draft, had: readonly string[], removed: readonly string[]): string[] {
  return categories.filter((typed) => {
    const meant = had.filter((path) => mayMean(typed, path, tagSlug));
    const likely = likeliest(typed, meant, String, () => true);
    return likely.length === 0 || difference(likely, removed).length > 0;
  });
}

function fieldOf(key: string, { extra }: PostFields): FieldName {
  if (key === "description") return "excerpt";
  return Object.keys(extra).find((name) => fieldNamed(name).keys?.[0] === key) ?? key;
}

/** The key that holds a field now, such as `summary` or `cover.image`. */
function typedKey({ usedKeys, header, hasOwnExcerpt }: Draft, field: FieldName): string | undefined {
  if (field === "excerpt" && !hasOwnExcerpt) return undefined;
  const used = usedKeys.find(({ use }) => use === field)?.path.join(".");
  return used ?? firstEntry(header, fieldNamed(field).keys ?? [])?.path.join(".");
}

/** Where the first tag has a meaning, the blog's order is an edit too. */
function orderTags(text: EditableText, { draft, left, post, own }: HeaderSides): void {
  if (left.fields.extra.tag_order === post.extra.tag_order) return;
  const isPlainList = Array.isArray(draft.header.tags) && draft.header.tags.length === draft.tags.length;
  const names = post.tags.map(({ name }) => name);
  const isOrdered = post.extra.tag_order !== undefined && !own.includes("tags") && !own.includes("tag_order");
  if (isOrdered && isPlainList && isEqual(names.toSorted(), draft.tags.toSorted()))
    setKey(text, "tags", names);
}

/** A heading that gives or repeats the title has to follow, or the post would show it. */
function setTitle(text: EditableText, { draft, left }: HeaderSides, title: string): void {
  const [header, rest] = parted(text.source);
  const [heading] = findHeadings(rest);
  const isTitle = heading?.words.toLowerCase() === draft.title?.toLowerCase() && !showsTitle(left.fields);
  const start = heading && isTitle ? rest.indexOf(heading.text, heading.start) : -1;
  if (heading && start >= 0) {
    const at = header.length + start;
    text.apply({ start: at, end: at + heading.text.length, text: title.replace(MARKDOWN_SIGN, "\\$&") });
  }
  const key = typedKey(draft, "title");
  if (key !== undefined || start < 0) setKey(text, key ?? "title", title);
}

/** Whether the post's body opens with its title as a heading. */
function showsTitle({ title, markdown = "", html = "" }: PostFields): boolean {
  const heading = /^\s*#+ +(.*)/.exec(markdown) ?? /^\s*(?:<!--[^>]*>\s*)?<h\d[^>]*>([^<]*)/.exec(html);
  return heading?.[1]?.trim().toLowerCase() === title.toLowerCase();
}

function dispute(field: FieldName, key: string, value: unknown): Dispute {
  const line = `${MARKS.theirs} has ${key}: ${JSON.stringify(value ?? "")}. Make the header say what is wanted, and delete this line.`;
  return { field, line };
}

/** Replaces whichever keys say who may read, unless the writer has changed them too. */
function mergeAudience(text: EditableText, { draft, left: { fields: base }, post }: HeaderSides): Dispute[] {
  const wanted = audienceValues(post);
  const changed = changedFields(base, post);
  const isEdited = changed.includes("audience") || changed.includes("password");
  const marks = draft.audiences;
  if (!isEdited && (marks.length > 0 || post.audience.kind === "public")) return [];
  const fits = ({ audience, extra }: PostFields): boolean =>
    marks.every(
      ({ kind, tiers = [], password }) =>
        kind === audience.kind &&
        (password === undefined || password === extra.password) &&
        tiers.every((typed) =>
          audience.tiers.some(({ slug, name }) => [slug, name.toLowerCase()].includes(typed.toLowerCase())),
        ),
    );
  const [failure] = attempt(() => {
    if (!fits(base) && !fits(post)) throw new Error("Both changed it");
    for (const { path } of marks) setKey(text, path.join("."), null);
    // A draft that named an audience goes on naming one.
    const values = marks.length > 0 ? { visibility: "public", ...wanted } : wanted;
    for (const [key, value] of Object.entries(values)) setKey(text, key, value);
  });
  return failure ? [dispute("audience", "visibility", audienceWord(post.audience))] : [];
}
