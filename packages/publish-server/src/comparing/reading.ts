import type { Blog } from "../blog/blog.ts";
import type { BodyFormat } from "../blog/body-format.ts";
import { type FieldName, shownText } from "../blog/fields.ts";
import type { PostFields } from "../blog/post.ts";

/** How one blog's posts are read. */
export interface Reading {
  readonly format: BodyFormat;
  /** A field as a person reads it. */
  textOf(fields: PostFields, name: FieldName): string;
}

export function readingOf({ holds, traits }: Blog): Reading {
  return { format: holds.body, textOf: (fields, name) => shownText(fields, name, traits) };
}
