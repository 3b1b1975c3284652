// What a blog says that it can hold. From this alone, the core works out what becomes of a draft.

import type { AudienceKind } from "@draftwire/shared/drafts/draft";
import type { Remark } from "../remarks/remark.ts";
import type { BodyFormat } from "./body-format.ts";
import type { MarkdownWriter } from "./markdown-writer.ts";
import type { Audience, EntryType, PostFields, StoredPost, Tag, Taxonomy } from "./post.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Someone whom a post can name. */
export interface Person {
  /** As the field holds them. */
  readonly value: string;
  /** Each names only them: a user name, an e-mail address, an id. The first is shown. */
  readonly handles: readonly string[];
  /** Others may share these. */
  readonly names: readonly string[];
}

export interface People {
  /** Whether a post can name several. The field then holds them parted by a comma and a space. */
  readonly allowsSeveral: boolean;
  /** At least those whom these names may mean. */
  find(names: readonly string[]): Promise<readonly Person[]>;
}

/** How a blog holds one field of text. `{}` holds any text as it is. */
export interface HeldField {
  readonly maxLength?: number;
  /** The text as the blog would give it back. */
  stored?(text: string): string;
  /** What a new post has where its draft gives none. A setting without this is then the blog's to choose. */
  readonly initial?: string | undefined;
  /** Every post has one, so the plan says if a new one would not. */
  readonly isExpected?: boolean | undefined;
  /** For a field that is this blog's alone, and so not in the table: its header key. */
  readonly key?: string;
  /** For a place that takes more than text, or less. */
  readonly takes?: {
    /** For people: `the column rating (integer)`. */
    readonly place: string;
    /** As the blog would give a header's value back. Undefined if it does not fit. */
    read(value: unknown): string | undefined;
    /** True where a value that does not fit means something else, so that it is only left out. */
    readonly isAmbiguousKey?: boolean;
  };
  /** The other field that this one copies, until someone writes a text of its own there. */
  copies?(post: Pick<PostFields, "title" | "slug" | "excerpt" | "markdown" | "html">): string | undefined;
  readonly people?: People | undefined;
}

export interface HeldSlugs {
  /** As the blog would give it back. */
  spell(slug: string): string;
  /** Of a blog that would number a taken slug by itself: those that are taken, each with its holder's id. A page's comes as its path. */
  holders?(slugs: readonly string[]): Promise<ReadonlyMap<string, string>>;
  isReserved?(slug: string): boolean;
}

export interface HeldDates {
  /** At the precision that the blog keeps, as ISO 8601 in UTC. */
  stored(date: Date): string | undefined;
  /** Whether a hidden post has a date. */
  readonly whileHidden: "never" | "optional" | "always";
  /** The place whose date the blog sets by itself, whatever is sent. */
  readonly setByBlog?: string | undefined;
}

/** A blog's tags or categories, as far as they have been looked up. */
export interface TermIndex extends Pick<Vocabulary<Tag>, "find" | "findNear" | "withSlug"> {
  /** Looks up every term that these names or slugs may mean, or be taken for. */
  learn(typed: readonly string[]): Promise<void>;
  /** Where terms stand under others: all that a name or path may mean. */
  allMeant?(typed: string): readonly Tag[];
}

export interface HeldTerms {
  /** An index that knows nothing yet. */
  index(): Promise<TermIndex>;
  /** Names with one meaning are one term. */
  meaningOf(name: string): string;
  /** The term that a new name would make, were its slug free. */
  spell(name: string): Tag;
  isReserved?(slug: string): boolean;
  /** Of a name. */
  readonly maxLength?: number;
  /** Present where a post has one at most: whether it needs that one. */
  readonly single?: "optional" | "expected" | "required" | undefined;
  /** True where a term may stand under another, and so is named by its path. */
  readonly nests?: boolean;
  /** The name that a post gets where its draft has none. */
  usual?(): Promise<string | undefined>;
}

export interface HeldAudiences {
  /** Those that the blog enforces, besides `public`. */
  readonly kinds: readonly AudienceKind[];
  /** Of a new post whose draft does not say. Absent where that is the public. */
  usual?(): Promise<Audience>;
  tiers?(): Promise<readonly Tag[]>;
  /** True where the key may not choose one, so that a post keeps its own or gets the usual one. */
  readonly isFixed?: boolean | undefined;
}

/** What a page holds, in place of what a post does. */
export interface HeldPages extends Pick<Declaration, "fields" | "slugs" | "terms"> {
  /** Where pages stand under others, and so have the field `parent_page`: the paths of all. */
  paths?(): Promise<readonly string[]>;
}

/** One post as it is to be written. */
export interface PostWrite {
  readonly fields: PostFields;
  readonly existing: StoredPost | undefined;
  /** The draft's, for a place that takes more than text. */
  readonly header: Readonly<Record<string, unknown>>;
}

export interface Declaration {
  /** As a sentence starts: `Ghost`, `The blog`. */
  readonly name: string;
  /** By their names in the table of fields: `title`, `markdown`, `html`, `excerpt`, `cover` and any other. */
  readonly fields: Readonly<Partial<Record<string, HeldField>>>;
  readonly body: BodyFormat;
  /** Of a blog that stores only markdown, and knows how its site reads that. */
  readonly markdownWriter?: MarkdownWriter;
  readonly slugs?: HeldSlugs | undefined;
  readonly dates?: HeldDates | undefined;
  readonly terms: Readonly<Partial<Record<Taxonomy, HeldTerms>>>;
  readonly audiences: HeldAudiences;
  /** Absent where the blog has only posts. */
  readonly pages?: HeldPages | undefined;
  /** Whether an update clears the excerpt, cover and categories that its draft lacks. */
  readonly clearsMissing: boolean;
  /**
   * The last word on a write, for what only this blog knows: its markup, its roles, its columns. Gives the fields as
   * they would be read back. `isAsStored` says that the HTML is in the blog's own markup already.
   */
  adapt?(write: PostWrite, remarks: Remark[], isAsStored: boolean): Promise<PostFields>;
}

/** The declaration as it stands for one type of entry. */
export function heldBy(type: EntryType, holds: Declaration): Declaration {
  if (type === "post" || !holds.pages) return holds;
  const { fields, slugs, terms } = holds.pages;
  return { ...holds, fields, slugs, terms };
}
