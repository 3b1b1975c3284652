import { digest } from "@draftwire/shared/text/digest";
import { pick } from "es-toolkit";
import { comparedText, type FieldName, fieldNamesOf } from "./fields.ts";
import type { RecordedFields } from "./post.ts";

/** A short hash of each field by its name, which is empty for an empty field. Ledgers keep these. */
export type Fingerprint = Readonly<Record<FieldName, string>>;

const known: WeakMap<RecordedFields, Fingerprint> = new WeakMap();

export function hashOf(text: string): string {
  return text === "" ? "" : digest(text, 12);
}

export function fingerprint(post: RecordedFields): Fingerprint {
  const earlier = known.get(post);
  if (earlier) return earlier;
  const hashes: Record<FieldName, string> = {};
  for (const name of fieldNamesOf(post)) {
    const text = comparedText(post, name);
    if (text !== undefined) hashes[name] = hashOf(text);
  }
  known.set(post, hashes);
  return hashes;
}

/** A hash that comes from a post's mark is only the start of one. */
export function isSameHash(first: string | undefined, second: string | undefined): boolean {
  if (!first || !second) return first === second;
  return first.startsWith(second) || second.startsWith(first);
}

/** A field that only one of the two knows does not differ, so a new field marks no post as edited. */
export function differingFields(first: Fingerprint, second: Fingerprint): FieldName[] {
  return Object.keys(second).filter(
    (name) => Object.hasOwn(first, name) && !isSameHash(first[name], second[name]),
  );
}

/** The fields in which two versions of a post differ. */
export function changedFields(first: RecordedFields, second: RecordedFields): FieldName[] {
  return differingFields(fingerprint(first), fingerprint(second));
}

export function fits(post: RecordedFields, print: Fingerprint): boolean {
  return differingFields(print, fingerprint(post)).length === 0;
}

/** `base`, with the fields that differ between `before` and `after` taken from `after`. */
export function carryChanges(base: Fingerprint, before: Fingerprint, after: Fingerprint): Fingerprint {
  return { ...base, ...pick(after, differingFields(before, after)) };
}
