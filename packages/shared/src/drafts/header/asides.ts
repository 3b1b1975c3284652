import { mapValues } from "es-toolkit";
import { withoutComments } from "../markdown/comments.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { covers } from "../markdown/spans.ts";
import { isPasswordKey } from "./secrets.ts";
import { isTable } from "./values.ts";

/** Obsidian's and HTML's comments, which people also type into a title or a tag. */
export const MAY_HAVE_ASIDE: RegExp = /%%|<!--/;

/** Told the opening mark of a comment that has no end. All that follows it in its text is left out. */
type UnclosedListener = (mark: "%%" | "<!--") => void;

/** Whether the parser cut in two, at a ` #` or a list's comma, a `%%` comment that is whole as it was typed. */
export function hasCutAside(value: unknown, typed: () => string): boolean {
  const isUnpaired = (text: unknown): boolean =>
    typeof text === "string" && text.split("%%").length % 2 === 0;
  return [value].flat().some(isUnpaired) && typed().includes("%%") && !isUnpaired(typed());
}

/** The opening mark of a comment that has no end in this text. */
export function unclosedMarkIn(text: string, dialect: Dialect): string | undefined {
  const marks: string[] = [];
  withoutAsides("title", text, dialect, (mark) => marks.push(mark));
  return marks[0];
}

/** A key's value without the private comments in its texts. A password has none. */
export function withoutAsides(
  key: string,
  value: unknown,
  dialect: Dialect,
  onUnclosed: UnclosedListener,
): unknown {
  if (isPasswordKey(key)) return value;
  if (Array.isArray(value)) return value.map((item) => withoutAsides(key, item, dialect, onUnclosed));
  if (isTable(value))
    return mapValues(value, (item, inner) => withoutAsides(inner, item, dialect, onUnclosed));
  if (typeof value !== "string" || !MAY_HAVE_ASIDE.test(value)) return value;
  // After a letter, the text starts no block, and is read as a sentence.
  const { revision, unclosed } = withoutComments(`x ${value}`, dialect);
  if (unclosed !== undefined) onUnclosed(value.includes("%%") ? "%%" : "<!--");
  const { markdown, survey } = revision;
  // A sentence of the body would show it. Here its end may have been cut off, at a ` #` or a list's comma.
  const lastEnd = markdown.lastIndexOf("-->");
  const opening = Array.from(markdown.matchAll(/(?<!\\)<!--/g), ({ index }) => index).find(
    (index) => index > lastEnd && !covers(survey.code(), index),
  );
  if (opening !== undefined) onUnclosed("<!--");
  return markdown.slice(1, opening).trim();
}
