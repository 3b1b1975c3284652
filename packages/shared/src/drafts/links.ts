import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { type FileKind, IMAGE, type Located, MARKDOWN } from "./boundary.ts";
import { calendarDay } from "./dates.ts";
import type { LinkKind } from "./find-links.ts";
import type { DraftFolder } from "./folder.ts";

/** Hugo's `ref` and Jekyll's `post_url` and `link`, which name a file much as a wikilink does. */
export const TEMPLATE_REFERENCE = /^\{(?:\{[<%] *(?:rel)?ref|% *(?:post_url|link)) +"?\/?([^"\s]+)/;
const DATED_ADDRESS = /^\/(?:[\w-]+\/){0,3}(\d{4}\/\d\d\/\d\d)\/([^/?#]+)\/?(?:[?#]|$)/;
/** Where generators keep the files that they serve from the site's root. */
const STATIC_FOLDERS = ["static", "public", "source"];

/** True for an address with a scheme or a host, which is no file of the folder. */
export function isExternal(target: string): boolean {
  return /^(?:[a-z][a-z\d+.-]+:|\/\/)/i.test(target);
}

/** Finds the file that a link means. It scans the folder at most once for drafts and once for images. */
export class LinkResolver {
  private readonly folder: DraftFolder;
  private readonly indexes: Map<FileKind, FileIndex> = new Map();
  private rootNames: readonly string[] | undefined;

  constructor(folder: DraftFolder) {
    this.folder = folder;
  }

  /** The path of the listed draft that a target names. A `#fragment` is ignored. */
  draft(fromPath: string, target: string, kind: LinkKind): string | undefined {
    const reference = TEMPLATE_REFERENCE.exec(target)?.[1];
    if (reference) return this.draft(fromPath, reference.replace(/^_posts\//, ""), "wikilink");
    const spellings = (name: string): string[] => {
      if (MARKDOWN.test(name)) return [name];
      const stem = name.replace(/\/$|\.html$/, "");
      return [stem, `${stem}/index`, `${stem}/_index`].flatMap((each) =>
        ["md", "markdown", "mdx"].map((extension) => `${each}.${extension}`),
      );
    };
    return this.resolve(MARKDOWN, fromPath, target, kind, spellings)?.path ?? this.dated(target, spellings);
  }

  /** Jekyll and Hexo serve a post at `/2024/01/31/name/`. Names repeat, so the day must agree too. */
  private dated(target: string, spellings: (name: string) => string[]): string | undefined {
    const [, typedDay, name = ""] = DATED_ADDRESS.exec(percentDecode(target)) ?? [];
    const day = typedDay?.replaceAll("/", "-");
    const found = day && this.index(MARKDOWN).endingInAny([`${day}-${name}`, name].flatMap(spellings));
    if (!found) return undefined;
    const { date } = this.folder.load(found).draft;
    return date && calendarDay(date) === day ? found.path : undefined;
  }

  /** The real, absolute path of the image that a target names, if it lies inside the folder. */
  image(fromPath: string, target: string, kind: LinkKind): string | undefined {
    // Obsidian writes a cover as a wikilink in the header.
    const wikilink = /^!?\[\[([^|\]]+).*\]\]$/.exec(target)?.[1];
    if (wikilink) return this.image(fromPath, wikilink, "wikilink");
    const served = (name: string): string[] => STATIC_FOLDERS.map((folder) => `${folder}/${name}`);
    return this.resolve(IMAGE, fromPath, target, kind, (name) => [name, ...served(name)])?.file;
  }

  /** For a target that names no image: the way from the draft to one of the same file name. */
  imageElsewhere(fromPath: string, target: string): string | undefined {
    const found = this.index(IMAGE).endingInAny([posix.basename(percentDecode(target))]);
    return found && posix.relative(posix.dirname(`/${fromPath}`), `/${found.path}`);
  }

  private resolve(
    fileKind: FileKind,
    fromPath: string,
    target: string,
    kind: LinkKind,
    spellings: (name: string) => string[],
  ): Located | undefined {
    if (kind === "link" && isExternal(target)) return undefined;
    const address = target
      .replace(kind === "link" ? /[?#].*/s : /#.*/s, "")
      .trim()
      .replaceAll("\\", "/");
    if (address === "") return undefined;
    const index = this.index(fileKind);
    for (const name of new Set([percentDecode(address), address])) {
      const isByName = kind === "wikilink" || this.folder.traits().isVault;
      const found =
        index.atAny(this.places(fromPath, name).flatMap(spellings)) ??
        (isByName ? index.endingInAny(spellings(name)) : undefined);
      if (found) return found;
    }
    return undefined;
  }

  /** The paths that a name may stand for, the likeliest first. */
  private places(fromPath: string, name: string): string[] {
    if (name.startsWith("@/")) return this.fromSiteRoot(name.slice(2));
    if (name.startsWith("/")) return this.fromSiteRoot(name.slice(1));
    const beside = posix.join(posix.dirname(fromPath), name);
    // A post is served as a folder, which is also where Hexo keeps its images.
    const below = MARKDOWN.test(name) ? [] : [posix.join(fromPath.replace(MARKDOWN, ""), name)];
    return [beside, ...below, ...(name.startsWith(".") ? [] : [name])];
  }

  /** In the folder `content/blog`, `/blog/a.md` means `a.md`. */
  private fromSiteRoot(name: string): string[] {
    this.rootNames ??= this.folder.root().split(/[\\/]/);
    const prefixes = [1, 2, 3].map((count) => `${this.rootNames?.slice(-count).join("/")}/`);
    const inside = prefixes
      .filter((prefix) => name.startsWith(prefix))
      .map(({ length }) => name.slice(length));
    return [name, ...inside].map((place) => posix.normalize(place));
  }

  private index(kind: FileKind): FileIndex {
    const index = this.indexes.get(kind) ?? new FileIndex(this.folder.boundary().walk(kind));
    this.indexes.set(kind, index);
    return index;
  }
}

/** Files by path, whatever the Unicode form. The exact letter case wins over another. */
class FileIndex {
  private readonly exact: Map<string, Located> = new Map();
  private readonly byEnding: Map<string, Located> = new Map();

  constructor(files: Iterable<Located>) {
    const depth = ({ path }: Located): number => path.split("/").length;
    // Where several files end alike, the one nearest the root is meant.
    for (const file of [...files].sort((a, b) => depth(b) - depth(a) || (a.path < b.path ? 1 : -1))) {
      this.exact.set(file.path.normalize("NFC"), file);
      const names = fold(file.path).split("/");
      for (const start of names.keys()) this.byEnding.set(names.slice(start).join("/"), file);
    }
  }

  atAny(paths: readonly string[]): Located | undefined {
    for (const path of paths) {
      const folded = fold(path);
      const similar = this.byEnding.get(folded);
      if (similar && fold(similar.path) === folded) return this.exact.get(path.normalize("NFC")) ?? similar;
    }
    return undefined;
  }

  endingInAny(endings: readonly string[]): Located | undefined {
    return endings.map((ending) => this.byEnding.get(fold(ending))).find((file) => file !== undefined);
  }
}

function fold(path: string): string {
  return path.normalize("NFC").toLowerCase();
}
