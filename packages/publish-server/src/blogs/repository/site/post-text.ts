import { posix } from "node:path";
import { parseDate } from "@draftwire/shared/drafts/dates";
import type { DraftDate } from "@draftwire/shared/drafts/draft";
import { findHeader } from "@draftwire/shared/drafts/header/block";
import { HeaderError, type HeaderValues, parseHeader } from "@draftwire/shared/drafts/header/values";
import { withLineFeeds } from "@draftwire/shared/text/lines";

/** A post's file, read as a generator would: nothing is left out or inferred. */
export interface PostText {
  /** From the site's folder. */
  readonly path: string;
  /** With LF line ends. */
  readonly text: string;
  /** Undefined without a header. */
  readonly format: string | undefined;
  /** Empty for a header that cannot be read. */
  readonly values: HeaderValues;
  readonly bodyStart: number;
}

const DATED_NAME = /^(\d{4}-\d\d?-\d\d?)-/;

export function postTextOf(path: string, raw: string): PostText {
  const text = withLineFeeds(raw.replace(/^\ufeff/, ""));
  const block = /^(?:---|\+\+\+|\{)/.test(text) ? findHeader(text) : undefined;
  if (!block || block.missingFence) return { path, text, format: undefined, values: {}, bodyStart: 0 };
  const { format, start, end, bodyStart } = block;
  try {
    return {
      path,
      text,
      format,
      bodyStart,
      values: parseHeader(format, text.slice(start, end), { lastKeyWins: true }),
    };
  } catch (error) {
    if (error instanceof HeaderError) return { path, text, format, bodyStart, values: {} };
    throw error;
  }
}

/** `key` may have dots. A list at its end gives its first item for `0`. */
export function valueIn({ values }: Pick<PostText, "values">, key: string | undefined): unknown {
  if (key === undefined) return undefined;
  const inside = (table: unknown, name: string): unknown =>
    typeof table === "object" && table !== null
      ? Object.entries(table).find(([own]) => own.toLowerCase() === name.toLowerCase())?.[1]
      : undefined;
  return key.split(".").reduce(inside, values) ?? undefined;
}

/** Undefined for a list, a table or nothing. */
export function textIn(post: Pick<PostText, "values">, key: string | undefined): string | undefined {
  const value = valueIn(post, key);
  if (value instanceof Date) return value.toISOString();
  return value === undefined || typeof value === "object" ? undefined : String(value).trim() || undefined;
}

/** The file's name without its extension; for `index.md`, the folder's. */
export function nameOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return name === "index" ? posix.basename(dir) : name;
}

export function undatedNameOf(path: string): string {
  return nameOf(path).replace(DATED_NAME, "");
}

/** The header's, or else the one that starts the file's name. */
export function dateOf(post: PostText, key: string | undefined): DraftDate | undefined {
  const date = parseDate(textIn(post, key) ?? DATED_NAME.exec(nameOf(post.path))?.[1] ?? "");
  return typeof date === "string" ? undefined : date;
}

/** The value that most of these have, and how many have it. */
export function commonest<Value>(
  values: readonly (Value | undefined)[],
): { value: Value; count: number } | undefined {
  const counts = new Map<string, { value: Value; count: number }>();
  for (const value of values) {
    if (value === undefined) continue;
    const key = JSON.stringify(value, (_key, each) => (typeof each === "bigint" ? String(each) : each));
    counts.set(key, { value, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count)[0];
}
