// How records of formats 1 and 2 have to change, as far as only the blog can tell.

import { mapValues, omit, pick, sortBy } from "es-toolkit";
import type { Declaration } from "../../blog/declaration.ts";
import type { FieldName } from "../../blog/fields.ts";
import type { Fingerprint } from "../../blog/fingerprint.ts";
import { fingerprint, hashOf } from "../../blog/fingerprint.ts";
import type { RecordedFields, StoredPost } from "../../blog/post.ts";
import { COMBINED_FIELD } from "../format-3.ts";
import type { Link } from "../records.ts";
import type { Revision } from "./revise.ts";

/** The other fields that sites had in format 2. A mapping's own fields were all there. */
const FORMER_SITE_FIELDS = ["author", "canonical", "tag_order"];
/** Equal to no field's hash. */
const UNKNOWN_HASH = "unknown";

type Extra = RecordedFields["extra"];

/** By name: the key under which format 2 kept each of the blog's other fields. */
export function formerKeysOf({ fields }: Declaration): Map<FieldName, string> {
  const keys = new Map<FieldName, string>();
  for (const [name, held] of Object.entries(fields)) {
    if (held?.key !== undefined) keys.set(name, held.key);
    else if (FORMER_SITE_FIELDS.includes(name)) keys.set(name, name);
  }
  return keys;
}

/**
 * Parts the one hash of a post's other fields into a hash for each, by the version of the post that has it. Where none
 * has, the blog's values were edited since and the old ones are lost, so all count as edited.
 */
export function partingFields(
  keys: ReadonlyMap<FieldName, string>,
  post: StoredPost,
  versions: readonly RecordedFields[],
): Revision {
  const present = Object.fromEntries([...keys].map(([name, key]) => [key, post.extra[name] ?? ""]));
  const byHash = new Map(
    [{}, present, ...versions.map(({ extra }) => extra)].map((extra) => [combinedHash(extra), extra]),
  );
  const byName = (extra: Extra): Extra =>
    Object.fromEntries([...keys].map(([name, key]) => [name, extra[key] ?? ""]));
  return {
    print: ({ [COMBINED_FIELD]: combined, ...rest }) => {
      if (combined === undefined) return rest;
      const extra = byHash.get(combined);
      return { ...rest, ...mapValues(byName(extra ?? {}), (text) => (extra ? hashOf(text) : UNKNOWN_HASH)) };
    },
    fields: (fields) => {
      // Only a later format knows a post's audience.
      if (fields.audience) return fields;
      // Tags were kept sorted, with any other order beside them.
      const order = (fields.extra.tag_order ?? "").split(", ");
      return {
        ...fields,
        tags: sortBy(fields.tags, [({ slug }) => order.indexOf(slug)]),
        extra: byName(fields.extra),
      };
    },
  };
}

/** Format 2 did not read what a blog keeps beside a post's body, such as footnotes. That is no edit. */
export function withWholeBody(post: StoredPost): Revision {
  const { html, formerHtml = html } = post;
  const formerHash = fingerprint({ ...post, html: formerHtml }).html;
  return {
    print: (print) =>
      print.html === formerHash ? { ...print, ...pick(fingerprint(post), ["html"]) } : print,
    fields: (fields) => (fields.html === formerHtml ? { ...fields, html } : fields),
  };
}

function combinedHash(extra: Extra): string {
  const lines = Object.entries(extra).flatMap(([key, value]) => (value === "" ? [] : `${key}: ${value}`));
  return hashOf(lines.sort().join("\n"));
}

/**
 * The site's API shows a post's author, which its tables did not. It may give another address for the same cover,
 * and a date for a draft that has none. None of that is an edit, so the records take these from the post as it is.
 */
export function asTheApiShows(post: StoredPost, present: Link | undefined): Revision {
  const hasOwnCover = present?.media.some((name) => post.cover?.includes(name.replace(/\.\w+$/, "")));
  const ownCover = hasOwnCover ? present?.stored.cover : undefined;
  const takenFor = (print: Fingerprint): FieldName[] => [
    "author",
    ...(ownCover && print.cover === ownCover ? ["cover"] : []),
    ...(post.status === "draft" && !print.date ? ["date"] : []),
  ];
  return {
    stamp: { creationStamp: post.creationStamp },
    print: (print) => ({ ...omit(print, [COMBINED_FIELD]), ...pick(fingerprint(post), takenFor(print)) }),
    fields: (fields) => {
      const taken = takenFor(fingerprint(fields));
      return {
        ...fields,
        cover: taken.includes("cover") ? post.cover : fields.cover,
        date: taken.includes("date") ? post.date : fields.date,
        extra: pick(post.extra, ["author"]),
      };
    },
  };
}
