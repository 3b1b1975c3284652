import type { Finding } from "@draftwire/shared/drafts/body/findings";
import type { MathFormat } from "@draftwire/shared/drafts/body/formulas";
import type { TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import type { BlogTraits } from "../blog/blog.ts";
import type { MarkdownWriter } from "../blog/markdown-writer.ts";
import type { ImageSize } from "../blog/media-store.ts";

/** A local image, video, sound or PDF that the post uses. */
export interface MediaFile {
  /** Absolute, inside the drafts folder. */
  readonly source: string;
  /** Its content-based name in the media folder. */
  readonly name: string;
  /** As it stands in the article. */
  readonly url: string;
  /** Present for an image that a site can scale. */
  readonly size?: ImageSize | undefined;
}

/** A draft made ready for a blog. The same draft, images and links always give the same article. */
export interface Article {
  /** The body as written, except for comments, scripts and what points to local files. */
  readonly markdown: string;
  readonly html: string;
  readonly cover: string | undefined;
  /** By field: the addresses of the header's other images. */
  readonly headerImages?: Readonly<Record<string, string>>;
  /** By field: why an image that the header names has no address. */
  readonly headerImageFaults?: Readonly<Record<string, string>>;
  readonly media: readonly MediaFile[];
  /** What it was made from, for `isStillBasis`. */
  readonly basis: string;
  /** The paths in the draft's body, if that was rendered whole. */
  readonly typedPaths?: readonly TypedPath[] | undefined;
  /** True when `html` is already in the markup that the blog stores. */
  readonly isAsStored?: boolean;
  /** True for a post's own body, which stands in for its draft's. It has no findings and no files. */
  readonly isReused?: boolean;
  readonly findings: readonly Finding[];
  /** More of them, for a blog that does not store the HTML. */
  readonly markdownFindings?: readonly Finding[];
}

export interface ArticleSettings
  extends Pick<BlogTraits, "allowsScripts" | "runsShortcodes" | "showsCodeTitles"> {
  readonly math: MathFormat;
  readonly markdownWriter?: MarkdownWriter | undefined;
  /** The address of the image with this name. Undefined when the blog has no place for images. */
  readonly urlOfMedia: ((name: string, fromPath: string) => string) | undefined;
  /** The address of the post made from the draft at `path`; undefined when visitors cannot reach one. */
  urlOfDraft(path: string, fromPath: string): string | undefined;
  /** The id that the post of the draft at `path` has for this one of the draft's, where the blog may give another. */
  readonly anchorInDraft?: ((path: string, id: string) => string) | undefined;
  /** The addresses of the live posts that have this title or slug, for a wikilink that names no note. */
  urlsOfTitle?(title: string, fromPath: string): readonly string[];
}
