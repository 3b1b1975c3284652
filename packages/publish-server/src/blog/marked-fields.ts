// The fingerprints that a mark holds: of the post as it was stored and, where that differs, as it was sent.
import { intersection, pick } from "es-toolkit";
import { BODY_FIELDS, type FieldName, fieldNamed } from "./fields.ts";
import { type Fingerprint, fingerprint, isSameHash } from "./fingerprint.ts";
import { hashIn, type Mark, withHashes } from "./mark.ts";
import type { PostFields } from "./post.ts";

interface Fingerprints {
  readonly stored: Fingerprint;
  readonly sent: Fingerprint;
}

function sentName(name: FieldName): string {
  return `sent ${name}`;
}

/** A password is left out, since its hash would let anyone test a guess. */
export function withFingerprints(mark: Mark, { stored, sent }: Fingerprints): Mark {
  const hashes: Record<string, string> = {};
  for (const [name, hash] of Object.entries(stored)) {
    if (fieldNamed(name).isSecret) continue;
    const sentHash = sent[name] ?? hash;
    hashes[name] = hash;
    if (!isSameHash(sentHash, hash)) hashes[sentName(name)] = sentHash;
  }
  return withHashes(mark, hashes);
}

/** Of the post's fields, those that the mark knows. One that has not been edited gets its whole hash. */
export function fingerprintsIn(mark: Mark, post: PostFields): Fingerprints {
  const stored: Record<FieldName, string> = {};
  const sent: Record<FieldName, string> = {};
  for (const [name, present] of Object.entries(fingerprint(post))) {
    const marked = hashIn(mark, name);
    if (marked === undefined) continue;
    stored[name] = isSameHash(marked, present) ? present : marked;
    sent[name] = hashIn(mark, sentName(name)) ?? stored[name];
  }
  return { stored, sent };
}

/** The mark, as one that takes the post's fields for Draftwire's own work: all of them, or only those named. */
export function fittedTo(mark: Mark, post: PostFields, names?: readonly FieldName[]): Mark {
  const { stored, sent } = fingerprintsIn(mark, post);
  const known = Object.keys(stored);
  const present = pick(fingerprint(post), intersection(known, names ?? known));
  return withFingerprints(mark, { stored: { ...stored, ...present }, sent });
}

/** The mark, as one by which no other body was sent than the post has. Text that the blog dropped is then still due. */
export function withBodyAsStored(mark: Mark, post: PostFields): Mark {
  const stored = fingerprint(post);
  const differing = BODY_FIELDS.filter((name) => hashIn(mark, sentName(name)) !== undefined);
  return withHashes(mark, Object.fromEntries(differing.map((name) => [sentName(name), stored[name] ?? ""])));
}
