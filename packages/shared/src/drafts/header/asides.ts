import { mapValues } from "es-toolkit";
import { withoutComments } from "../markdown/comments.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { isTable } from "./values.ts";

/** Obsidian's and HTML's comments, which people also type into a title or a tag. */
export const MAY_HAVE_ASIDE: RegExp = /%%|<!--/;

/** A header's value without the private comments in its texts. */
export function withoutAsides(value: unknown, dialect: Dialect): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutAsides(item, dialect));
  if (isTable(value)) return mapValues(value, (item) => withoutAsides(item, dialect));
  if (typeof value !== "string" || !MAY_HAVE_ASIDE.test(value)) return value;
  // After a letter, the text starts no block, and is read as a sentence.
  return withoutComments(`x ${value}`, dialect).revision.markdown.slice(1).trim();
}
