import type { StaleCause } from "../remarks/outcomes.ts";
import type { Remark } from "../remarks/remark.ts";
import type { PostWrite } from "./declaration.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Mark } from "./mark.ts";
import type { ImageSize } from "./media-store.ts";
import type { Verbatim } from "./own-files.ts";
import type { PostAddress, PostFields, StoredPost, TermSlug } from "./post.ts";

/** One change to one post. `existing` is the version that it replaces: if the post is another by then, it is stale. */
export type Save = {
  /** What the post's mark is to be, on a blog that has a place for one. */
  readonly mark: Mark | undefined;
} & (
  | ({
      readonly kind: "write";
      /** Present for one of the blog's own files. `fields` are then what those say. */
      readonly verbatim?: Verbatim | undefined;
      /** By address: those of the draft's own images. */
      readonly imageSizes?: ReadonlyMap<string, ImageSize>;
    } & PostWrite)
  | { readonly kind: "hide"; readonly existing: StoredPost }
  | {
      readonly kind: "undo";
      readonly existing: StoredPost;
      /** Undefined removes the post. */
      readonly wanted: PostFields | undefined;
      /** Of the save that is taken back, if it gave one. */
      readonly receipt: unknown;
    }
);

export interface Saved {
  readonly kind: "saved";
  /** As read back; undefined when the save removed it. */
  readonly post: StoredPost | undefined;
  /** What lets this blog undo more exactly than by fields. Ledgers keep it, as JSON, so every later release has to read it. */
  readonly receipt: unknown;
  /** What the post itself does not show. */
  readonly notices: readonly Remark[];
}

export type SaveResult = Saved | { readonly kind: "stale"; readonly cause: StaleCause };

export interface SaveOptions {
  /** Counts only while the saves can still be stopped. */
  readonly signal: AbortSignal | undefined;
  /** A blog that does not roll back calls this before it makes terms, so that they can be removed if no post comes. */
  beforeMaking?(terms: readonly TermSlug[]): Promise<void>;
  /** A blog that does not roll back calls this once all is prepared, just before the post's own request. */
  beforeSending?(): Promise<void>;
  /** A blog that rolls back hands over its results here, and commits only if this resolves. */
  beforeCommit(results: readonly SaveResult[]): Promise<void>;
}

export interface UnansweredSave extends PostAddress {
  /** The start of the mark that it was sent with, by which a new post is found. */
  readonly operation: string | undefined;
  /** Undefined for a new post that had not been given its id. */
  readonly postId: string | undefined;
  /** The fingerprint of the post as it was to be. */
  readonly wanted: Fingerprint | undefined;
}

/** The post as a save leaves it. Undefined where it removes the post. */
export function wantedBy(save: Save): PostFields | undefined {
  if (save.kind === "hide") return { ...save.existing, status: "draft" };
  return save.kind === "undo" ? save.wanted : save.fields;
}
