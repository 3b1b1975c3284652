import { wallClock } from "@draftwire/shared/drafts/dates";
import type { Blog, UrlParts } from "./blog.ts";
import { movesTo, type PostFields, type StoredPost } from "./post.ts";

/** Fills a pattern that has `{slug}`, `{id}`, `{year}`, `{month}` or `{day}`. */
export function urlOf(
  { url, zone = "UTC" }: { readonly url?: string | undefined; readonly zone?: string | undefined },
  { id, slug, date }: Pick<PostFields, "slug" | "date"> & { readonly id?: string | undefined },
): string | undefined {
  if (url === undefined) return undefined;
  const day = date && /\{(year|month|day)\}/.test(url) ? wallClock(new Date(date), zone) : undefined;
  const parts: Record<string, string | undefined> = {
    id,
    slug,
    year: day?.slice(0, 4),
    month: day?.slice(5, 7),
    day: day?.slice(8, 10),
  };
  const placeholder = /\{(\w+)\}/g;
  if ([...url.matchAll(placeholder)].some(([, name = ""]) => !parts[name])) return undefined;
  return url.replace(placeholder, (_, name: string) =>
    encodeURIComponent(parts[name] ?? "").replaceAll("%2F", "/"),
  );
}

/** The address that a post will have. The front page's follows no pattern, so a page that stays in place keeps its own. */
export function foreseenUrl(
  blog: Blog,
  parts: UrlParts,
  existing: StoredPost | undefined,
): string | undefined {
  const { slug = "", parent } = parts;
  const isKept =
    existing?.type === "page" && existing.visibility === "live" && !movesTo(existing, { slug, parent });
  return isKept ? existing.url : blog.urlOf({ ...parts, id: existing?.id });
}

export function urlPartsOf({ type, slug, date, categories, extra }: PostFields): UrlParts {
  return { type, slug, date, categories, parent: extra.parent_page };
}

/** Undefined for a path from the site's root. */
export function originOf(url: string | undefined): string | undefined {
  return url !== undefined && /^https?:/.test(url) && URL.canParse(url) ? new URL(url).origin : undefined;
}
