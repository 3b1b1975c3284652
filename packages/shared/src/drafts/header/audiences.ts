// Header keys that say who may read a post. Whether a blog can enforce that is for publishing to decide.
import type { AskedAudience, AudienceKind } from "../draft.ts";
import { isTable } from "./values.ts";

const WORDS: readonly (readonly [RegExp, AudienceKind])[] = [
  [/^(?:public|visible|everyone|anyone|all|open)$/i, "public"],
  [/^(?:members?|subscribers?)(?:[ _-]?only)?$/i, "members"],
  [/^(?:only[ _-]?paid|paid(?:[ _-]?(?:members?|subscribers?))?(?:[ _-]?only)?)$/i, "paid"],
  [/^tiers?$/i, "tiers"],
  [/^(?:password|(?:password[ _-]?)?protected)$/i, "password"],
  [/^private$/i, "private"],
];

export function audienceKindOf(word: string): AudienceKind | undefined {
  return WORDS.find(([spelling]) => spelling.test(word))?.[1];
}

/** The words of a value, which Obsidian saves as a list where a property offers choices. Undefined for a table. */
export function wordsIn(value: unknown): string[] | undefined {
  const items: unknown[] = [value].flat();
  if (items.some(isTable)) return undefined;
  return items
    .flatMap((item) => String(item ?? "").split("\n"))
    .map((word) => word.trim())
    .filter((word) => word !== "");
}

/** Any word that is not one of ours is a tier's name. A blog without that tier refuses the post. */
export function audiencesNamed(words: readonly string[]): AskedAudience[] {
  const kinds = words.flatMap((word) => audienceKindOf(word) ?? []);
  const tiers = words.filter((word) => !audienceKindOf(word));
  const asked = kinds.map((kind): AskedAudience => ({ kind }));
  return tiers.length > 0 ? [...asked, { kind: "tiers", tiers }] : asked;
}
