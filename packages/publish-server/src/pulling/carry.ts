// A writer edits markdown, and the blog stores something else. This carries the edit over, and changes nothing more.
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import type { BodyFormat } from "../blog/body-format.ts";
import { tag as openingTag } from "../blogs/site/html.ts";
import { hunksOf, keysOf, placesOf } from "../comparing/hunks.ts";
import { BLOCK_ELEMENT, parsed } from "../comparing/tree.ts";
import { essenceOf, signatureOf } from "./essence.ts";
import { type Token, tokensOf } from "./tokens.ts";

/** The first word of a comment. */
const BLOCK_NAME = /<!-- \S+/g;

export interface Versions {
  /** What the blog holds. */
  readonly stored: string;
  /** What Draftwire renders of its markdown, before and after the edit. */
  readonly before: string;
  readonly after: string;
}

export interface CarryOptions {
  /** Whether the writer has taken this tag, comment or script of the blog's out of the draft. */
  isWithdrawn(markup: string): boolean;
  readonly format: BodyFormat;
}

/** The stored HTML with the edit made in it. Undefined where the edit has no sure place there. */
export function carryHtml(versions: Versions, { isWithdrawn, format }: CarryOptions): string | undefined {
  const [stored, before, after] = [
    tokensOf(versions.stored),
    tokensOf(versions.before),
    tokensOf(versions.after),
  ];
  const places = placesOf(keysOf(before), keysOf(stored));
  // A card that stands whole in a comment has no place for any word.
  if (places.length > 0 && places.every((place) => place === undefined)) return undefined;
  const edits = hunksOf(before.map(exactKey), after.map(exactKey));
  const shown = new Map(places.map((place, index) => [place, before[index]]));
  const result = stored.map(({ kind, text }, index) =>
    kind !== "text" && kind !== "space" && isWithdrawn(text) ? (shown.get(index)?.text ?? "") : text,
  );
  // The editor's comments name the elements that they enclose.
  const isRigid = stored.some(({ text }, index) => format.namesElements(text) && !shown.has(index));
  const inserted = new Map<number, string>();

  for (const { start, end, from, to } of edits) {
    const [removed, added] = [before.slice(start, end), after.slice(from, to)];
    if (removed.some(({ kind }, index) => kind !== "space" && places[start + index] === undefined))
      return undefined;
    if (hasAlready(added, { start, end }, places, stored)) return undefined;
    const gone = places.slice(start, end).filter((place) => place !== undefined);
    const [old, fresh, own] = [removed[0], added[0], stored[gone[0] ?? -1]];
    if (old?.tag?.kind === "open" && fresh?.key === old.key && own && gone[0] !== undefined) {
      const tag = mergedTag(own, old, fresh);
      if (tag === undefined) return undefined;
      added[0] = { ...fresh, text: tag };
    }
    if (isRigid && [...removed, ...added].some(isBlockTag)) return undefined;
    for (const place of gone) result[place] = "";
    const at = gone[0] ?? placeBetween(places, start, end, stored, shown);
    const text = added.map(({ key, text }) =>
      format.showsLineBreaks && key === " " && !added.some(isBlockTag) ? " " : text,
    );
    inserted.set(at, (inserted.get(at) ?? "") + text.join(""));
  }
  return [...result, ""].map((text, index) => (inserted.get(index) ?? "") + text).join("");
}

/**
 * For an edit that adds or drops elements which the editor's comments may name, such as rows or list items.
 * It is carried between the blocks that the editor would make, so that the block keeps its own settings.
 */
export function carryBlock(versions: Versions, options: CarryOptions, body: string): string | undefined {
  const { format } = options;
  const before = format.newBlock(versions.before, body);
  const after = format.newBlock(versions.after, body);
  const commentsIn = (html: string): number => tokensOf(html).filter(({ kind }) => kind === "comment").length;
  // An earlier editor marked fewer of a block's elements.
  if (commentsIn(before) !== commentsIn(versions.stored)) return undefined;
  const carried = carryHtml(
    { stored: versions.stored, before, after },
    { ...options, format: { ...format, namesElements: () => false } },
  );
  const shapeOf = (html: string): string =>
    `${html.match(BLOCK_NAME)} ${signatureOf(essenceOf(parsed(html), format.annotations))}`;
  return carried !== undefined && shapeOf(carried) === shapeOf(after) ? carried : undefined;
}

/** Whether the added words stand there already, as when they were typed into the stored HTML alone and then pulled. */
function hasAlready(
  added: readonly Token[],
  { start, end }: Span,
  places: readonly (number | undefined)[],
  stored: readonly Token[],
): boolean {
  const wordsOf = (tokens: readonly Token[]): string =>
    tokens.flatMap(({ kind, key }) => (kind === "text" ? ` ${key} ` : [])).join("");
  const isWord = (place: number | undefined): boolean => stored[place ?? -1]?.kind === "text";
  const from = (places.slice(0, start).findLast(isWord) ?? -1) + 1;
  const to = places.slice(end).find(isWord) ?? stored.length;
  const own = new Set(places.slice(start, end));
  const onlyStored = stored.slice(from, to).filter((_, index) => !own.has(from + index));
  return wordsOf(added) !== "" && wordsOf(onlyStored).includes(wordsOf(added));
}

function isBlockTag({ tag }: Token): boolean {
  return tag !== undefined && BLOCK_ELEMENT.test(tag.name);
}

/** A heading keeps its id, so that links to it hold. */
function exactKey({ kind, text, key }: Token): string {
  if (kind === "space") return key;
  return /^<h\d$/.test(key) ? text.replace(/ id="[^"]*"/, "") : text;
}

/** The stored tag, with the attributes that the edit changed. Those of another image or video would not fit. */
function mergedTag(own: Token, before: Token, after: Token): string | undefined {
  const valuesOf = ({ tag }: Token): Record<string, string | undefined> =>
    Object.fromEntries(tag?.attributes.map(({ name, value = "" }) => [name, value]) ?? []);
  const [values, old, fresh] = [valuesOf(own), valuesOf(before), valuesOf(after)];
  if (old.src !== fresh.src) return undefined;
  for (const name of Object.keys({ ...old, ...fresh }))
    if (old[name] !== fresh[name]) values[name] = fresh[name];
  // A tag that is renamed to its synonym, as `del` to `s`, gets the new closing tag too.
  const { tag } = before.tag?.name === after.tag?.name ? own : after;
  return openingTag(tag?.name ?? "", values);
}

/** Where new tokens go when they replace none: after their left neighbour, and outside the wrappers that end with it. */
function placeBetween(
  places: readonly (number | undefined)[],
  start: number,
  end: number,
  stored: readonly Token[],
  shown: ReadonlyMap<number | undefined, unknown>,
): number {
  const right = places[end];
  if (places[start - 1] === undefined && right !== undefined) return right;
  let at = (places.slice(0, start).findLast((place) => place !== undefined) ?? -1) + 1;
  while (stored[at - 1]?.tag?.kind === "close" && stored[at]?.tag?.kind === "close" && !shown.has(at)) at++;
  return at;
}
