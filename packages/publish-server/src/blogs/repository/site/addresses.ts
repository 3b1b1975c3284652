// The address that a site is expected to give a post. Only its build can tell for certain.
import { posix } from "node:path";
import { calendarDay, instantIn, wallClock } from "@draftwire/shared/drafts/dates";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { uniq } from "es-toolkit";
import { below, folderPath } from "../generators/reading.ts";
import type { Tree } from "../git/tree.ts";
import { dateOf, nameOf, type PostText, textIn, undatedNameOf, valueIn } from "./post-text.ts";
import type { Site } from "./site.ts";

export interface Parts {
  readonly slug: string;
  /** `YYYY-MM-DD`. */
  readonly day: string | undefined;
  readonly folders?: string;
  readonly categories?: readonly string[];
}

/** Undefined where the pattern needs a day, and there is none. */
export function filled(
  pattern: string,
  { slug, day, folders = "", categories = [] }: Parts,
): string | undefined {
  const [year, month, dayOfMonth] = day?.split("-") ?? [];
  if (day === undefined && /\{(?:year|month|day)\}/.test(pattern)) return undefined;
  const values: Record<string, string | undefined> = {
    slug,
    year,
    month,
    day: dayOfMonth,
    folders,
    categories: uniq(categories.map((name) => name.toLowerCase())).join("/"),
  };
  return pattern
    .replace(/\{(\w+)\}/g, (_placeholder, name: string) => values[name] ?? "")
    .replace(/\/{2,}/g, "/");
}

/** The names under a header's key for tags or categories. */
export function termsIn(post: PostText, key: string | undefined, { generator }: Site): string[] {
  const value = valueIn(post, key);
  const isSplit = typeof value === "string" && generator.splitsTerms && key?.endsWith("s");
  const names = isSplit ? value.split(/\s+/) : [value ?? []].flat();
  return names.flatMap((name) => (typeof name === "object" ? [] : String(name).trim() || []));
}

/** A post's slug, and its path below the site's base. */
export function locate(post: PostText, site: Site): { slug: string; path: string | undefined } {
  const { generator, address, keys, setup } = site;
  const own = textIn(post, generator.addressKey);
  if (own !== undefined && !/[{:]|^false$/.test(own)) {
    const path = `/${decodedIfValid(own).replace(/^\/|index\.html$/g, "")}`;
    return { path, slug: posix.basename(path).replace(/\.html$/, "") };
  }
  const sources = {
    key: textIn(post, "slug"),
    title: textIn(post, "title"),
    name: nameOf(post.path),
    undatedName: undatedNameOf(post.path),
  };
  const source = address.slugFrom.find((each) => sources[each] !== undefined) ?? "name";
  const slug = (sources[source] ?? "").split("/").map(generator.spellSlug).join("/");
  if (own !== undefined || address.pattern === undefined) return { slug, path: undefined };

  const date = dateOf(post, keys.date);
  const zone = setup.zone ?? "UTC";
  const day =
    date && (generator.shiftsDays ? wallClock(instantIn(date, zone), zone).slice(0, 10) : calendarDay(date));
  const folders = source === "key" && address.keyReplacesFolders ? "" : foldersOf(post.path, site);
  const categories = ["category", "categories"].flatMap((key) => termsIn(post, key, site));
  return { slug, path: filled(address.pattern, { slug, day, folders, categories }) };
}

/** Those between the posts' folder and the post. */
function foldersOf(path: string, { folder, generator }: Site): string {
  const { dir, name } = posix.parse(below(folder, path) ?? "");
  const isBundle = name === "index" || (generator.listsByTag && name === posix.basename(dir));
  return folderPath(dir, isBundle ? ".." : "")
    .split("/")
    .map(generator.spellSlug)
    .join("/");
}

export function urlAt({ origin, base }: Site, path: string | undefined): string | undefined {
  return path && origin + base + encodeURI(path).replace(/[#?]/g, encodeURIComponent);
}

/** The slugs at which a new post would take the address of a page that is no post. */
export function reservedSlugs(
  tree: Tree,
  { newAddress = "", setup, folder }: Site,
  isPost: (path: string) => boolean,
): Set<string> {
  const parent = folderPath(
    setup.pages,
    newAddress.replace(/\{(?:folders|categories)\}/g, "").replace(/\{slug\}.*/, ""),
  );
  const neighbours = tree.paths.flatMap((path) => {
    const page = isPost(path) ? undefined : below(parent, path);
    const name = /^([^/.]+)(?:\/_?index)?\.(?:md|markdown|mdx|html|njk|liquid|webc|astro|11ty\.js)$/.exec(
      page ?? "",
    )?.[1];
    return name?.toLowerCase() ?? [];
  });
  // Eleventy takes `posts/posts.md` for the folder's own page.
  return new Set(["index", posix.basename(folder), ...neighbours]);
}
