import { existsSync } from "node:fs";
import path, { posix } from "node:path";
import { MARKDOWN, MDX, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { findHeader } from "@draftwire/shared/drafts/header/block";
import { LinkResolver } from "@draftwire/shared/drafts/links/resolver";
import { pathAt, type TypedPath, typedPathsIn } from "@draftwire/shared/drafts/links/typed-paths";
import { lineStartOf } from "@draftwire/shared/text/lines";
import { decoded } from "./spelling.ts";

const HEADER_WIKILINK = /(?<=\[\[)[^[\]\n]+\]\]/g;
/** A whole value, or a whole item of a list. */
const HEADER_VALUE =
  /(?<=")[^"\n]+(?=")|(?<=')[^'\n]+(?=')|(?<=(?:: |- |\[|, )\s{0,20})[^\s"'[\]{},#][^"'[\]{},:#\n]*/g;

/** The folder's links at one moment. */
export class Links {
  private readonly folder: DraftFolder;
  private readonly resolver: LinkResolver;

  /** With `pathAfter`, drafts and media are found where a move would put them. */
  constructor(folder: DraftFolder, pathAfter?: (path: string) => string) {
    this.folder = folder;
    this.resolver = new LinkResolver(folder, [], pathAfter);
  }

  /** The paths in a whole file with LF line ends. Of the header's, those that name media or are wikilinks. */
  typedIn(draft: string, source: string): TypedPath[] {
    const bodyStart = findHeader(source)?.bodyStart ?? 0;
    const header = source.slice(0, bodyStart);
    const dialect = { isVault: this.folder.traits().isVault, isMdx: MDX.test(draft) };
    const inHeader = [
      ...Array.from(header.matchAll(HEADER_WIKILINK), ({ 0: typed, index }) =>
        pathAt(index, typed, "wikilink", "plain"),
      ),
      ...Array.from(header.matchAll(HEADER_VALUE), ({ 0: typed, index }) =>
        pathAt(index, typed, "link", "plain"),
      ).filter(
        ({ name, start }) =>
          MEDIA.test(name) && !/\[\[$|^title\W+$/im.test(header.slice(lineStartOf(header, start), start)),
      ),
    ];
    const inBody = typedPathsIn(source.slice(bodyStart), dialect).map((typed) => ({
      ...typed,
      start: typed.start + bodyStart,
      end: typed.end + bodyStart,
    }));
    return [...inHeader.sort((a, b) => a.start - b.start), ...inBody];
  }

  /** The one file that a name means in a draft, as a path from the folder. It may lie outside. */
  targetOf(draft: string, { name, kind }: Pick<TypedPath, "name" | "kind">): string | undefined {
    const { resolver } = this;
    const [file, other] = MEDIA.test(name) ? resolver.media(draft, name, kind) : [];
    if (other) return undefined;
    // Jekyll's `link` starts at the site, also where `_posts` is the folder.
    const known =
      file?.path ?? resolver.draft(draft, kind === "link" ? name : name.replace(/^\/?_posts\//, ""), kind);
    return known ?? (/^[/{@~]|^[\w+.-]+:/.test(name) ? undefined : this.otherFile(draft, name));
  }

  /** What publishing does not copy, such as data, a component or a file of the site around the folder. */
  private otherFile(draft: string, name: string): string | undefined {
    const beside = posix.join(posix.dirname(draft), decoded(name));
    // Nothing outside the folder is looked at. There, a name without an ending may be a page's address.
    if (beside.startsWith("../")) return /\.\w+$|\/[A-Z]\w+$/.test(beside) ? beside : undefined;
    const endings =
      MARKDOWN.test(beside) || !name.startsWith(".") ? [""] : ["", ".js", ".jsx", ".ts", ".tsx"];
    const isThere = endings.some((ending) => existsSync(path.join(this.folder.root(), beside + ending)));
    return isThere && !beside.endsWith("/") ? beside : undefined;
  }
}
