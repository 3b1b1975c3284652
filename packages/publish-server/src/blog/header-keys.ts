import type { KeyPath } from "@draftwire/shared/drafts/draft";
import { keyNamed } from "@draftwire/shared/drafts/header/keys";

export interface HeaderEntry {
  readonly value: unknown;
  /** As typed. */
  readonly path: KeyPath;
}

/** What a header has under a key, however it is spelt. `seo.title` is also `seo_title`, or `title` inside `seo`. */
export function headerEntry(header: unknown, key: string): HeaderEntry | undefined {
  const whole = entryNamed(header, key) ?? entryNamed(header, key.replaceAll(".", "_"));
  const [first = "", ...rest] = key.split(".");
  if (whole || rest.length === 0) return whole;
  const outer = entryNamed(header, first);
  const inner = headerEntry(outer?.value, rest.join("."));
  return outer && inner && { value: inner.value, path: [...outer.path, ...inner.path] };
}

/** What a header has under the first of these keys that it uses. */
export function firstEntry(header: unknown, keys: readonly string[]): HeaderEntry | undefined {
  return keys.map((key) => headerEntry(header, key)).find(Boolean);
}

function entryNamed(table: unknown, name: string): HeaderEntry | undefined {
  if (typeof table !== "object" || table === null) return undefined;
  const key = keyNamed(table, name);
  const value: unknown = key === undefined ? undefined : new Map(Object.entries(table)).get(key);
  return key === undefined || value === undefined || value === null ? undefined : { value, path: [key] };
}
