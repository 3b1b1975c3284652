import { isNotNil, uniqBy, xor } from "es-toolkit";
import { UserError } from "../../../errors.ts";
import type { EditableText } from "../../../text/editable-text.ts";
import { tagSlug } from "../../slug.ts";
import { findHeader } from "../block.ts";
import { TAG_KEYS, TERM_SEPARATOR, termIn, termsOf } from "../fields.ts";
import { Header } from "../header.ts";
import { keyIdentity, NESTING_KEYS } from "../keys.ts";
import type { HeaderField } from "../values.ts";
import { isTable } from "../values.ts";
import { setKey } from "./set-key.ts";

export interface TagChange {
  readonly add: readonly string[];
  readonly remove: readonly string[];
}

/** A key that holds tags, and its items as parsed. */
interface TagKey {
  readonly field: Pick<HeaderField, "key" | "value">;
  readonly dotted: string;
  readonly items: readonly unknown[];
}

const slugOf = (item: unknown): string => tagSlug(termIn(item));

/**
 * Changes the tags in whichever keys and form a header has them. New tags take the place of the first that goes,
 * since some blogs give the first tag a meaning. Returns the tags as they were and as they are.
 */
export function changeTags(
  text: EditableText,
  { add, remove }: TagChange,
): { before: string[]; after: string[] } {
  const header = new Header(text.source);
  if (header.isBroken) throw new UserError(header.problems[0]?.message);
  const before = termsOf(header, "tags");
  const keys = tagKeys(header);
  const isPlain = findHeader(text.source)?.format === "plain";
  const removed = new Set(remove.map(tagSlug));
  // To remove and add one tag is to respell it.
  const goes = (item: unknown): boolean => removed.has(slugOf(item)) && !add.includes(termIn(item));
  const staying = keys.flatMap(({ items }) => items).filter((item) => termIn(item) !== "" && !goes(item));
  const added = uniqBy(add, tagSlug).filter(
    (name) => !staying.some((item) => slugOf(item) === tagSlug(name)),
  );

  // Generators differ on what such a value means, unless it is named whole and goes.
  const [doubt] = isPlain || (before.length > 0 && staying.length === 0) ? [] : header.problems;
  if (doubt) throw new UserError(doubt.message);

  const home =
    keys.find(({ items }) => items.some(goes)) ?? keys.find(({ items }) => items.length > 0) ?? keys[0];
  if (!home && added.length > 0) setKey(text, "tags", added);
  for (const key of keys) {
    const items = key.items.filter((item) => !goes(item));
    const place = key.items.findIndex(goes);
    if (key === home)
      items.splice(place < 0 ? items.length : place, 0, ...added.map((name) => styled(name, key)));
    if (place >= 0 || items.length > key.items.length)
      setKey(text, key.dotted, valueFor(key, items, isPlain));
  }

  const after = termsOf(new Header(text.source), "tags");
  if (xor(after.map(tagSlug), [...staying, ...added].map(slugOf)).length === 0) return { before, after };
  throw new UserError("The header would not read back with just those tags. Change it with edit_draft.");
}

function tagKeys(header: Header): TagKey[] {
  const inTable = (table: unknown, prefix: string): TagKey[] =>
    Object.entries(isTable(table) ? table : {})
      .filter(([key]) => TAG_KEYS.includes(keyIdentity(key)))
      .map(([key, value]) => {
        const field = { key, value };
        const typed = value === false ? "" : header.textOf(field);
        const names = typed.split(TERM_SEPARATOR).flatMap((name) => name.trim() || []);
        return {
          field,
          dotted: prefix + key,
          items: typeof value === "object" && value ? [value].flat().filter(isNotNil) : names,
        };
      });
  return [
    ...inTable(header.values, ""),
    ...header.fields(NESTING_KEYS).flatMap(({ key, value }) => inTable(value, `${key}.`)),
  ];
}

function hasHashes({ items }: TagKey): boolean {
  return items.length > 0 && items.every((item) => typeof item === "string" && item.startsWith("#"));
}

function styled(name: string, key: TagKey): string {
  return hasHashes(key) ? `#${name}` : name;
}

/** Text with separators stays such text. One name that gains another becomes a list, which every generator reads. */
function valueFor({ field: { value } }: TagKey, items: readonly unknown[], isPlain: boolean): unknown {
  if (isPlain && items.length === 0) return null;
  if (typeof value === "object" || items.length === 0) return items;
  const separator = new RegExp(`(?:${TERM_SEPARATOR.source}) *`).exec(String(value))?.[0];
  const isWhole = items.every((item) => !TERM_SEPARATOR.test(String(item)));
  // Jekyll would split a lone name at its spaces.
  const isClear = items.length > 1 ? separator !== undefined : !String(items[0]).includes(" ");
  return isWhole && isClear ? items.join(separator) : items;
}
