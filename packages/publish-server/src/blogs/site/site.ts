import type { BlogTraits, CountedTag, PostQuery, Preview, SlugUrl, UrlParts } from "../../blog/blog.ts";
import type { Declaration, HeldSlugs } from "../../blog/declaration.ts";
import type { FieldName } from "../../blog/fields.ts";
import type { Mark } from "../../blog/mark.ts";
import type { ImageSize, MediaStore } from "../../blog/media-store.ts";
import type { EntryType, PostFields, PostSummary, StoredPost, Tag, Taxonomy } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";

/** A site that has answered, before any key was sent. */
export interface FoundSite {
  /** As a sentence starts: `Ghost`. */
  readonly kind: string;
  readonly address: string;
  /** Where the person gets a key, in whole sentences. */
  readonly keyAdvice: string;
  /** Checks the key. */
  open(key: string, allowsScripts: boolean): Promise<Site>;
}

export interface Term extends CountedTag {
  readonly id: string;
}

export interface Author {
  readonly id: string;
  readonly slug: string;
  readonly name: string;
  readonly email?: string | undefined;
}

export interface SiteFacts {
  readonly kind: FoundSite["kind"];
  /** Its public address, by its own word. */
  readonly home: string;
  /** What a copy of it at another address would share. */
  readonly hint: string;
  readonly zone: string;
  /** A post's address, as `urlOf` takes it. */
  readonly urlPattern: string | undefined;
  /** A page's, likewise. Its `{slug}` is its whole path. */
  readonly pageUrlPattern: string | undefined;
  /** Whose posts are, unless a draft names another. */
  readonly user: Author;
  /** Those in whose name the key may write. */
  readonly authors: readonly Author[];
  /** What its kind of site does with a post. */
  readonly traits: Pick<BlogTraits, "runsShortcodes" | "showsCodeTitles" | "redirects">;
  /** What the key may not do, in whole sentences. */
  readonly limits: readonly string[];
}

export interface SiteWrite {
  /** As just read from this site. */
  readonly existing: StoredPost | undefined;
  readonly fields: PostFields;
  /** Only these are sent. */
  readonly changed: readonly FieldName[];
  /** In the order of `fields`, for each taxonomy that changes. */
  readonly termIds: Readonly<Partial<Record<Taxonomy, readonly string[]>>>;
  /** From `exactValues`, in place of what the fields would give. */
  readonly exact: Readonly<Record<string, unknown>>;
  readonly isUndo: boolean;
  /** By address: those of the draft's own images. */
  readonly imageSizes?: ReadonlyMap<string, ImageSize> | undefined;
  readonly mark: Mark | undefined;
}

/** What is particular to one kind of site. `SiteBlog` does the rest. */
export interface Site {
  readonly facts: SiteFacts;

  readonly media: MediaStore;
  readonly holds: Omit<Declaration, "name" | "clearsMissing" | "slugs"> & { readonly slugs: HeldSlugs };

  postsWith(
    type: EntryType,
    field: "id" | "slug" | "title",
    values: readonly string[],
  ): Promise<StoredPost[]>;
  /** Of the posts that have this text where a mark is kept. It may give others too. */
  idsMarked(type: EntryType, text: string): Promise<string[]>;
  /** Whether a post that `postsWith` does not give is there all the same. */
  isOutOfReach?(id: string): Promise<boolean>;
  postsInTrash?(type: EntryType, ids: readonly string[]): Promise<StoredPost[]>;
  urlBySlug?(post: UrlParts): SlugUrl | undefined;
  filledIn?(post: StoredPost, placeholder: string): Promise<string | undefined>;
  previewOf(post: StoredPost): Preview;
  editorUrlOf(post: StoredPost): string;
  /** Pages count from 1. */
  list(
    filter: Pick<PostQuery, "type" | "text" | "visibility"> & { readonly tag: Term | undefined },
    page: number,
    size: number,
  ): Promise<{ total: number; posts: PostSummary[] }>;
  terms(taxonomy: Taxonomy): Promise<Term[]>;
  /** Gives its id. `parent` is the id of the term that it stands under. */
  createTerm(taxonomy: Taxonomy, term: Tag, parent: string | undefined): Promise<string>;
  removeTermIfUnused(taxonomy: Taxonomy, id: string): Promise<void>;
  dependents(post: StoredPost): Promise<string[]>;
  foreignText(post: StoredPost): string[];
  /** The post's values as the site has them, where its fields would not bring them back exactly. */
  exactValues(post: StoredPost): Record<string, unknown>;
  /** Does all that comes before the post's own request, and gives a function that sends that. */
  prepare(write: SiteWrite, notices: Remark[]): Promise<() => Promise<StoredPost>>;
  remove(post: StoredPost): Promise<void>;
}
