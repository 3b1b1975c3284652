// Where a site keeps its posts and images, and how it names them.
import { posix } from "node:path";
import { calendarDay } from "@draftwire/shared/drafts/dates";
import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import type { Generator, Served, Setup } from "../generators/generator.ts";
import { below, folderPath, POSTS_NAME } from "../generators/reading.ts";
import type { Tree } from "../git/tree.ts";
import { commonest, dateOf, nameOf, type PostText, textIn, undatedNameOf } from "./post-text.ts";

const POST_FILE = /\.(?:md|markdown|mdx)$/i;
/** A path up to the folder that is named for images. */
const IMAGES_FOLDER = /^(?:[^/]+\/){0,2}?(?:images?|imgs?|media|uploads|pictures|photos)(?=\/)/;
const ROOTED_PATH = /(?<=[("' }])\/[^\s"')]+/g;

/** Of the files in the posts' folder, a section's own page and the other files of a bundle are no posts. */
export function isPostFile(tree: Tree, folder: string, path: string): boolean {
  const inner = below(folder, path);
  if (inner === undefined || !POST_FILE.test(inner) || /(?:^|\/)[_.]|^index\./.test(inner)) return false;
  const index = `${posix.dirname(path)}/index.md`;
  return path === index || !inner.includes("/") || !tree.has(index);
}

/** The one folder that is meant for posts, or else all that could be. */
export function likelySections({ sections }: Setup): readonly string[] {
  const named = sections.filter((folder) => POSTS_NAME.test(posix.basename(folder)));
  return named.length > 0 ? named : sections;
}

/** With `{slug}`, `{year}`, `{month}` and `{day}`, below the posts' folder. */
export function filePattern(
  posts: readonly PostText[],
  folder: string,
  dateKey: string | undefined,
  generator: Generator,
): string {
  const patterns = posts.map((post) => {
    const path = below(folder, post.path) ?? "";
    const name = nameOf(path) === undatedNameOf(path) ? "{slug}" : "{year}-{month}-{day}-{slug}";
    const { dir, name: stem } = posix.parse(path);
    const isBundle = stem === "index" || stem === posix.basename(dir);
    const above = isBundle ? posix.dirname(dir) : dir;
    const dated = /^\d{4}(\/\d\d)?(\/\d\d)?$/.exec(above);
    const folders =
      dated && dateOf(post, dateKey) ? ["{year}", dated[1] ? "{month}" : "", dated[2] ? "{day}" : ""] : [];
    return `${folderPath(...folders, name, isBundle ? (stem === "index" ? stem : name) : "")}.md`;
  });
  const usable = patterns.filter(
    (pattern) => !generator.needsDatedName || /\{day\}-\{slug\}\.md$/.test(pattern),
  );
  return commonest(usable)?.value ?? generator.usual.file;
}

/** Where most posts give their own address: the pattern that those follow. */
export function ownAddressPattern(
  posts: readonly PostText[],
  addressKey: string | undefined,
  dateKey: string | undefined,
): string | undefined {
  const patterns = posts.map((post) => {
    const [address, date] = [textIn(post, addressKey), dateOf(post, dateKey)];
    if (address === undefined || /[{:]|^false$/.test(address)) return undefined;
    const [year, month, day] = date ? calendarDay(date).split("-") : [];
    return `/${address.replace(/^\/|index\.html$/g, "")}`
      .replace(/[^/]+?(?=(?:\/|\.html)?$)/, "{slug}")
      .replace(`/${year}/`, "/{year}/")
      .replace(`{year}/${month}/`, "{year}/{month}/")
      .replace(`{month}/${day}/`, "{month}/{day}/");
  });
  const usual = commonest(patterns);
  return usual && usual.count > 1 && usual.count * 2 > posts.length ? usual.value : undefined;
}

/** The file that the site serves at a path below its base. */
export function servedFile(
  served: readonly Served[],
  path: string,
  has: (file: string) => boolean,
): string | undefined {
  return served
    .flatMap(({ folder, url }) =>
      path.startsWith(`${url}/`) ? folderPath(folder, path.slice(url.length)) : [],
    )
    .find(has);
}

/** The folder that the site's posts have their images in, or else one that is named for images. */
export function imagesPlace(
  tree: Tree,
  posts: readonly PostText[],
  roots: readonly Served[],
  generator: Generator,
): Served | undefined {
  const [first] = roots;
  if (!first) return undefined;
  const placeOf = (file: string | undefined): Served | undefined =>
    roots.flatMap((root) => {
      const inner = IMAGES_FOLDER.exec(below(root.folder, file ?? "") ?? "")?.[0];
      return inner === undefined || /(?:^|\/)[_.]|^(?:node_modules|vendor)\//.test(inner)
        ? []
        : within(root, inner);
    })[0];
  const shown = posts
    .flatMap(({ text }) => text.match(ROOTED_PATH) ?? [])
    .filter((path) => IMAGE.test(path))
    .map((path) => servedFile(roots, decodedIfValid(path), (file) => tree.has(file)));
  const usual = commonest(shown.map(placeOf))?.value;
  if (usual) return usual;
  if (IMAGES_FOLDER.test(`${first.url.slice(1)}/`)) return first;
  return (
    commonest(tree.paths.filter((path) => IMAGE.test(path)).map(placeOf))?.value ??
    within(first, generator.usual.images)
  );
}

function within({ folder, url }: Served, inner: string): Served {
  return { folder: folderPath(folder, inner), url: `${url}/${inner}` };
}
