import type { Draft } from "@draftwire/shared/drafts/draft";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import type { Remark } from "../remarks/remark.ts";
import type { PostFields, StoredPost } from "./post.ts";

/** Files that go to a blog byte for byte: a draft, and then what it shows. */
export interface Verbatim {
  /** Each by the blog's name for it, with the version that was checked. */
  readonly files: readonly { readonly id: string; readonly version: string }[];
}

/** What publishing one of the site's own files would do. */
export interface OwnFile {
  readonly fields: PostFields;
  /** Has no files where the blog holds them all as they are. */
  readonly verbatim: Verbatim;
  readonly remarks: readonly Remark[];
}

/** The core's rules for what may be published, for a blog that finds a post's files by itself. */
export interface Inspecting {
  readonly allowsScripts: boolean;
  dialectOf(draft: Draft): Dialect;
  /** Why this draft may not publish the file, as a clause. */
  keptPrivate(draft: Draft, file: string): string | undefined;
  /** A file without its location and the like. */
  publicBytes(bytes: Buffer, extension: string): Promise<Buffer | { readonly objection: string }>;
  /** Whether the images that are pasted into a text are without those. */
  isClean(text: string): Promise<boolean>;
}

/** Of a blog whose posts are files, where the drafts folder has those very files. Nothing in them is converted. */
export interface OwnFiles {
  /** The id that this draft's post has, or would get. Undefined for a draft that lies elsewhere. */
  postIdOf(draft: Pick<Draft, "path">): string | undefined;
  /** Whether this post's file belongs in the drafts folder. */
  covers(post: Pick<StoredPost, "id">): boolean;
  /** For drafts that have such an id. One for each. */
  inspect(drafts: readonly Draft[], inspecting: Inspecting): Promise<OwnFile[]>;
}
