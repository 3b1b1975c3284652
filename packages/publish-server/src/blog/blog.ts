import type { PostContent, PostFields, PostSummary, StoredPost, Tag, Visibility } from "./post.ts";

export interface MediaLocation {
  /** Absolute. */
  readonly folder: string;
  /** The address at which the site serves that folder. */
  readonly url: string;
}

export interface BlogTraits {
  /** Which forms of the body are stored. */
  readonly body: "markdown" | "html" | "both";
  /** Why no post can be hidden, in whole sentences. Undefined when one can. */
  readonly whyNotHidable: string | undefined;
  /** Whether the site keeps a published post with a future date out of sight until then. */
  readonly holdsFutureDates: boolean;
  /** The IANA zone or `+hh:mm` offset in which a draft's date without a zone is meant. */
  readonly zone: string;
  readonly media: MediaLocation | undefined;
  /** The mapping's explicit choice to store scripts and event handlers as written. */
  readonly allowsScripts: boolean;
  /** Whether the site expands `[shortcodes]` in stored HTML, even inside code. */
  readonly runsShortcodes: boolean;
}

export interface PostWrite {
  readonly content: PostContent;
  readonly existing: StoredPost | undefined;
}

/** What a write would do, worked out without writing. */
export interface Projection {
  /** Exactly as they would be read back, so fields equal to the existing post's mean no change. */
  readonly fields: PostFields;
  /** The slugs, among `fields.tags` and `fields.categories`, that the write would create. */
  readonly newTags: readonly string[];
  readonly newCategories: readonly string[];
  readonly notices: readonly string[];
  /** Why it cannot be stored whole: a value too long, a character that a column cannot hold. */
  readonly blockers: readonly string[];
}

export interface Written {
  /** As read back inside the transaction. */
  readonly post: StoredPost;
  /** JSON that holds the rows as they were. Ledgers keep it, so every later release has to read it. */
  readonly receipt: string;
  /** What the database did by itself, such as a trigger that changed a value. */
  readonly notices: readonly string[];
}

/** Each method takes a fixed number of statements, however many items it is given. */
export interface BlogReader {
  /** Ids that are missing, out of the mapping's scope or of the wrong form are left out. */
  postsById(ids: readonly string[]): Promise<StoredPost[]>;
  /** For each item, the posts at its slug as the database compares them; by title where there are no slugs. */
  postsAt(addresses: readonly Pick<PostContent, "slug" | "title">[]): Promise<StoredPost[][]>;
  /** Posts with one of these titles. Titles have no index, so only the last few thousand posts are looked at. */
  recentPostsTitled(titles: readonly string[]): Promise<StoredPost[]>;
  project(writes: readonly PostWrite[]): Promise<Projection[]>;
  /** What others have attached to the post and its removal would take along or orphan: `2 rows in comments`. */
  dependents(id: string): Promise<string[]>;
  /** The unmapped columns of the post in which someone has put text. */
  foreignText(id: string): Promise<string[]>;
}

export interface BlogWriter extends BlogReader {
  /** Inserts or updates the post with its tags. Throws if a value came back cut or garbled. */
  write(write: PostWrite): Promise<Written>;
  /** Its receipt restores only what hiding changed. */
  hide(post: StoredPost): Promise<Written>;
  /** Puts rows, tag links and counters back. Undefined when that removed the post. */
  revert(receipt: string): Promise<StoredPost | undefined>;
}

export interface PostQuery {
  /** Text in the title, slug or body. */
  readonly text?: string | undefined;
  readonly visibility?: Visibility | "published" | undefined;
  /** A tag's slug or name. */
  readonly tag?: string | undefined;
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

/** A blog, however it is reached. Failures that a person can act on are `UserError`s. */
export interface Blog extends BlogReader {
  /** The same for every way of spelling this blog's address. Holds no secret. */
  readonly identity: string;
  /** For people: `PostgreSQL blog on db.example.com, table posts`. Holds no secret. */
  readonly destination: string;
  readonly traits: BlogTraits;
  listPosts(query: PostQuery): Promise<PostPage>;
  /** Most used first. */
  listTags(): Promise<CountedTag[]>;
  /** Undefined when the mapping has no pattern, or the pattern needs a part that is not given. */
  urlOf(post: Pick<PostFields, "slug" | "date"> & { readonly id?: string }): string | undefined;
  /** Commits if `work` resolves. Holds a lock that keeps out every other Draftwire writer, in any process. */
  transaction<Result>(work: (writer: BlogWriter) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export interface BlogSettings {
  /** `--db` or `DRAFTWIRE_DB`. */
  readonly db: string | undefined;
  /** `DRAFTWIRE_DB_PASSWORD`. */
  readonly password: string | undefined;
  /** `--config`. */
  readonly config: string | undefined;
  readonly dataDirectory: string;
}
