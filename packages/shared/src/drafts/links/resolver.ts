import { join, posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { once } from "es-toolkit";
import { pathOfUrl } from "../../text/urls.ts";
import type { Draft } from "../draft.ts";
import { type FileKind, MARKDOWN, MEDIA } from "../file-kinds.ts";
import type { Located } from "../folder/boundary.ts";
import type { DraftFolder } from "../folder/folder.ts";
import { type PrivateFile, PrivateFiles } from "../folder/private-files.ts";
import { FileIndex } from "./file-index.ts";
import { SiteAddresses, withoutPageEnding } from "./site-addresses.ts";

export type LinkKind = "link" | "wikilink";

/** Hugo's `ref` and Jekyll's `post_url` and `link`, which name a file much as a wikilink does. */
export const TEMPLATE_REFERENCE: RegExp =
  /^\{(?:\{[<%] *(?:rel)?ref|%-? *(?:post_url|post_path|link))\s+(?:path=)?(?:"\/?([^"]+)|\/?([^"\s]+))/;
/** What a link may leave out of a draft's path, the likeliest first. */
const DRAFT_OMISSIONS = [/\.md$/i, MARKDOWN, /\/index\.\w+$/i, /\/_index\.\w+$/i];
/** The folders whose files generators serve from the site's root, or find there by an alias. */
const MEDIA_OMISSIONS = [/^static\//i, /^public\//i, /^source\//i, /^src\//i];
/** The site's root, as Zola, Astro, Docusaurus and Pelican spell it too. */
const ROOT = /^(?:[@~]|@site|\{(?:filename|static|attach)\})?\/|^@(?=assets\/|images\/)/;

/** True for an address with a scheme or a host, which is no file of the folder. */
export function isExternal(target: string): boolean {
  return /^(?:[a-z][a-z\d+.-]+:|\/\/)/i.test(target);
}

/** What names the file. In a wikilink, `?` is part of it. */
export function nameIn(target: string, kind: LinkKind): string {
  return kind === "link" ? pathOfUrl(target) : target.replace(/#.*/s, "");
}

/** Finds the file that a link means. It scans the folder at most once for drafts and once for media. */
export class LinkResolver {
  private readonly folder: DraftFolder;
  private readonly indexes: Map<FileKind, FileIndex> = new Map();
  private readonly addresses: () => SiteAddresses;
  private readonly privateFiles: () => PrivateFiles;
  private readonly pathAfter: ((path: string) => string) | undefined;
  private rootNames: readonly string[] | undefined;

  /** `read` are drafts that need not be read again. With `pathAfter`, files are found where a move would put them. */
  constructor(folder: DraftFolder, read: readonly Draft[] = [], pathAfter?: (path: string) => string) {
    this.folder = folder;
    this.pathAfter = pathAfter;
    this.privateFiles = once(() => new PrivateFiles(folder));
    this.addresses = once(() => new SiteAddresses(folder, this.rootName(), read));
  }

  /** The path of the listed draft that a target names. A `#fragment` is ignored. */
  draft(fromPath: string, target: string, kind: LinkKind): string | undefined {
    const [, quoted, reference = quoted] = TEMPLATE_REFERENCE.exec(target) ?? [];
    if (reference) return this.draft(fromPath, reference.replace(/^_posts\//, ""), "wikilink");
    const [found] = this.resolve(MARKDOWN, fromPath, target, kind);
    if (found || kind === "wikilink" || isExternal(target)) return found?.path;
    const address = decoded(pathOfUrl(target));
    if (MEDIA.test(address) || MARKDOWN.test(address)) return undefined;
    return this.addresses().draftAt(address);
  }

  /** The image, video, sound or PDF inside the folder that a target names; several if it could be any of them. */
  media(fromPath: string, target: string, kind: LinkKind): readonly Located[] {
    // Obsidian writes a cover as a wikilink in the header.
    const wikilink = /^!?\[\[([^|\]]+).*\]\]$/.exec(target)?.[1];
    return this.resolve(MEDIA, fromPath, wikilink ?? target, wikilink ? "wikilink" : kind);
  }

  /** For a file that `media` found. Undefined if the draft may publish it. */
  keptFrom(fromPath: string, file: Located): PrivateFile | undefined {
    return this.privateFiles().keptFrom(fromPath, file);
  }

  /** The same for a relative link to a kind of file that is never copied, since its path alone may tell too much. */
  keptBeside(fromPath: string, target: string): PrivateFile | undefined {
    const path = posix.join(posix.dirname(fromPath), decoded(pathOfUrl(target)));
    if (path.startsWith("..")) return undefined;
    return this.keptFrom(fromPath, { path, file: join(this.folder.root(), path) });
  }

  /** For a target that names no image: the way from the draft to one of the same file name. */
  imageElsewhere(fromPath: string, target: string): string | undefined {
    const [found] = this.index(MEDIA).endingIn(posix.basename(decoded(target)));
    return found && posix.relative(posix.dirname(`/${fromPath}`), `/${found.path}`);
  }

  private resolve(fileKind: FileKind, fromPath: string, target: string, kind: LinkKind): readonly Located[] {
    if (kind === "link" && isExternal(target)) return [];
    const address = nameIn(target, kind).trim().replaceAll("\\", "/");
    if (address === "") return [];
    const index = this.index(fileKind);
    const isByName = kind === "wikilink" || this.folder.traits().isVault;
    for (const name of new Set([decoded(address), address])) {
      const placed = index.atAny(this.places(fromPath, name).map(withoutPageEnding));
      if (placed) {
        // Obsidian looks in the vault's root first, and other editors beside the note.
        const inRoot = kind === "wikilink" && index.atAny([name]);
        return inRoot && inRoot !== placed && inRoot.path.toLowerCase() === name.toLowerCase()
          ? [placed, inRoot]
          : [placed];
      }
      const named = isByName ? index.endingIn(withoutPageEnding(name)) : [];
      // As Obsidian does, it prefers those below the note's own folder.
      const near = named.filter(({ path }) => path.startsWith(fromPath.replace(/[^/]*$/, "")));
      if (named.length > 0) return near.length > 0 ? near : named;
    }
    return [];
  }

  /** The paths that a name may stand for, the likeliest first. */
  private places(fromPath: string, typed: string): string[] {
    if (ROOT.test(typed)) return this.fromSiteRoot(typed.replace(ROOT, ""));
    const name = typed.replace(/^\{(?:filename|static|attach)\}/, "");
    const beside = posix.join(posix.dirname(fromPath), name);
    // A post is served as a folder, which is also where Hexo keeps its images.
    const below = MARKDOWN.test(name) ? [] : [posix.join(fromPath.replace(MARKDOWN, ""), name)];
    return [beside, ...below, ...(name.startsWith(".") ? [] : [name])];
  }

  /** In the folder `content/blog`, `/blog/a.md` means `a.md`. */
  private fromSiteRoot(name: string): string[] {
    const prefixes = [1, 2, 3].map((count) => `${this.rootName(count)}/`);
    const inside = prefixes
      .filter((prefix) => name.startsWith(prefix))
      .map(({ length }) => name.slice(length));
    return [name, ...inside].map((place) => posix.normalize(place));
  }

  private rootName(count: number = 1): string {
    this.rootNames ??= this.folder.root().split(/[\\/]/);
    return this.rootNames.slice(-count).join("/");
  }

  private index(kind: FileKind): FileIndex {
    const index =
      this.indexes.get(kind) ??
      new FileIndex(this.files(kind), kind === MEDIA ? MEDIA_OMISSIONS : DRAFT_OMISSIONS);
    this.indexes.set(kind, index);
    return index;
  }

  private files(kind: FileKind): Iterable<Located> {
    const { pathAfter } = this;
    const files = this.folder.boundary().walk(kind);
    return pathAfter ? Array.from(files, ({ path, file }) => ({ path: pathAfter(path), file })) : files;
  }
}

function decoded(address: string): string {
  return address.includes("%") ? percentDecode(address) : address;
}
