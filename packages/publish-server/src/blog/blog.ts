import type { Declaration } from "./declaration.ts";
import type { MediaStore } from "./media-store.ts";
import type { OwnFiles } from "./own-files.ts";
import type {
  EntryType,
  PostAddress,
  PostFields,
  PostSummary,
  StoredPost,
  Tag,
  TermSlug,
  Visibility,
} from "./post.ts";
import type { Save, SaveOptions, SaveResult, UnansweredSave } from "./save.ts";

export interface BlogTraits {
  /** Present where no post can be hidden: for want of a state, or of the value that a column takes for it. */
  readonly cannotHide?: { readonly column: string | undefined } | undefined;
  /** Whether the site keeps a published post with a future date out of sight until then. */
  readonly holdsFutureDates: boolean;
  /** The IANA zone or `+hh:mm` offset in which a draft's date without a zone is meant. */
  readonly zone: string;
  /** The person's explicit choice to store scripts and event handlers as written. */
  readonly allowsScripts: boolean;
  /** Whether the site expands `[shortcodes]` in stored HTML, even inside code. */
  readonly runsShortcodes: boolean;
  /** Whether a code sample can have a caption there. */
  readonly showsCodeTitles?: boolean;
  /** Whether the site takes a post's opening for its excerpt by itself. Given that as one, a theme shows it twice. */
  readonly makesExcerpts?: boolean;
  /** Whether a post's old address leads to its new one. */
  readonly redirects?: boolean;
  /** True if the saves of one call take effect together or not at all, and only after `beforeCommit`. */
  readonly rollsBack: boolean;
  /** True where all that one yes covers has to be one save, since each starts a build. */
  readonly savesAllAtOnce?: boolean;
  /** True where whatever was once written stays readable. Nothing is then written that readers may not see now. */
  readonly keepsHistory?: boolean;
  /** True where a write is pushed to a source that others build the site from. Nobody here knows when it is live. */
  readonly isBuiltLater?: boolean;
  /** How long a save that `lookUp` does not find may still be on its way, from when it was sent. */
  readonly lateSaveMs: number;
}

/** What tells one blog from another, whatever address it is reached at. None of it holds a secret. */
export interface BlogIdentity {
  /** Blogs that share one of these are one blog. The first names a blog that the ledger has not met. */
  readonly proofs: readonly [string, ...string[]];
  /** Blogs that share only these may be one blog, or copies of one. */
  readonly hints: readonly string[];
}

/** Something that a blog worked out about itself, and that has to hold once the person has confirmed it. */
export interface Memo {
  readonly key: string;
  readonly value: string;
}

/** Each method takes a fixed number of requests, however many items it is given. */
export interface BlogReader {
  /** Ids that are missing, out of the blog's scope or of the wrong form are left out. */
  postsById(ids: readonly string[]): Promise<StoredPost[]>;
  /** For each item, the posts at its slug as the blog compares them; by title where there are no slugs. */
  postsAt(addresses: readonly PostAddress[]): Promise<StoredPost[][]>;
  /** What others have attached to the post and its removal would take along or orphan: `2 rows in comments`. */
  dependents(id: string): Promise<string[]>;
}

export interface PostQuery {
  /** `page` is asked only of a blog that has pages. */
  readonly type?: EntryType | undefined;
  /** Text in the title, slug or body. */
  readonly text?: string | undefined;
  readonly visibility?: Visibility | "published" | undefined;
  /** A tag's slug or name. */
  readonly tag?: string | undefined;
  readonly isUntagged?: boolean | undefined;
  /** The `position` of the last post already seen. */
  readonly after?: string | undefined;
  readonly limit: number;
}

export interface PostPage {
  readonly total: number;
  /** Newest first. */
  readonly posts: readonly (PostSummary & { readonly position: string })[];
  readonly hasMore: boolean;
}

export interface CountedTag extends Tag {
  readonly posts: number;
}

/** What a post's address is made from. */
export interface UrlParts extends Pick<PostFields, "type" | "slug" | "date"> {
  readonly id?: string | undefined;
  /** The path of the page above it. */
  readonly parent?: string | undefined;
  readonly categories?: readonly Tag[] | undefined;
}

/** An address that the site leads to the post with this slug, wherever that is. */
export interface SlugUrl {
  readonly url: string;
  /** True where links have to take it, since `urlOf` cannot tell a new post's address. */
  readonly isNeeded: boolean;
}

/** Where a post that is not live can be seen. */
export interface Preview {
  readonly url: string;
  /** True where whoever has the address can read all of the post, and false where they have to sign in. */
  readonly isOpen: boolean;
}

/** A blog, however it is reached. Every call has a deadline. Failures that a person can act on are `UserError`s. */
export interface Blog extends BlogReader {
  readonly identity: BlogIdentity;
  /** For people: `PostgreSQL blog on db.example.com, table posts`. Holds no secret. */
  readonly destination: string;
  /** Short enough for a sentence, and still unlike another blog's: `example.com`. */
  readonly shortName: string;
  readonly traits: BlogTraits;
  readonly holds: Declaration;

  readonly media: MediaStore | undefined;
  readonly ownFiles?: OwnFiles | undefined;
  readonly memo: Memo | undefined;
  /** True once its address has turned out to lead to another blog, so that it has to be opened anew. */
  readonly isOutdated: boolean;
  /** Of a blog that is read from a copy: brings that up to date. It is called once before each request's work. */
  catchUp?(): Promise<void>;
  /** Of ids that `postsById` left out: those whose posts are still there, beyond the key's rights. */
  outOfReach?(ids: readonly string[]): Promise<string[]>;
  /** Those of these posts that were deleted, and that the blog still keeps in a trash. */
  postsInTrash?(ids: readonly string[]): Promise<StoredPost[]>;
  /** Of a blog that keeps marks: the posts with a mark from one of these sources. It may give others, and skip `except`. */
  postsMarked?(sources: readonly string[], except: readonly string[]): Promise<StoredPost[]>;
  /** Posts with one of these titles. Titles have no index, so only the last few thousand posts are looked at. */
  recentPostsTitled(titles: readonly string[], type?: EntryType): Promise<StoredPost[]>;

  /** Learns of tables and columns that were made since it was opened, for `dependents` and `foreignText`. */
  rereadSchema?(): Promise<void>;
  /** The fields outside `PostFields` in which someone has put text. */
  foreignText(id: string): Promise<string[]>;
  listPosts(query: PostQuery): Promise<PostPage>;
  /** Most used first. */
  listTags(): Promise<CountedTag[]>;
  /** Undefined when the blog's addresses are unknown, or need a part that is not given. */
  urlOf(post: UrlParts): string | undefined;
  urlBySlug?(post: UrlParts): SlugUrl | undefined;
  /** How one post links to another at this address, where that is not by the address as it is. */
  linkTo?(url: string): string;
  /** Of a post that is hidden or scheduled. */
  previewOf?(post: StoredPost): Preview;
  /** The HTML for one of the body format's `placeholders` in this post, if the blog has any. */
  filledIn?(post: StoredPost, placeholder: string): Promise<string | undefined>;
  /** Where the site's own editor opens the post. */
  editorUrlOf?(post: StoredPost): string;
  /**
   * One result a save, with the post as it was read back. Unless the blog rolls back, it gets one save at a time.
   * A `RefusedError` means that nothing is still on its way; after any other failure, that is unknown.
   */
  save(saves: readonly Save[], options: SaveOptions): Promise<SaveResult[]>;
  /** Of a blog whose saves can leave terms behind: removes those of these that nothing uses. */
  removeUnusedTerms?(terms: readonly TermSlug[]): Promise<void>;
  /** For each save whose answer was lost, the post that it concerns as it is now. */
  lookUp(saves: readonly UnansweredSave[]): Promise<(StoredPost | undefined)[]>;
  close(): Promise<void>;
}

export function typesOn({ holds }: Pick<Blog, "holds">): EntryType[] {
  return holds.pages ? ["post", "page"] : ["post"];
}
