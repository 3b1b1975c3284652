// What Draftwire has to know of a site generator. None of it is found out by running anything.
import type { Tree } from "../git/tree.ts";
import type { TemplateLanguage } from "../templates/language.ts";

/** What the site's markdown has besides the common core. What it lacks is written in other terms. */
export interface Abilities {
  /** Whether HTML reaches the page. */
  readonly html: boolean;
  readonly footnotes: boolean;
  readonly taskLists: boolean;
  readonly bareLinks: boolean;
  readonly indentedCode: boolean;
  /** `## Title {#id}`. */
  readonly headingIds: boolean;
  /** The ids that headings get: as on GitHub, of Latin letters and digits only, or none. */
  readonly autoIds: "github" | "latin" | "none";
  /** Whether the addresses in markdown's links and images may be parsed by Go. */
  readonly parsesAddresses?: boolean;
  /** Whether the first `<!--more-->` is taken out of the text wherever it stands. */
  readonly foldsInCode?: boolean;
  /** Whether a plugin reads each image's file. It needs an `alt`, and takes a `#fragment` for part of the name. */
  readonly transformsImages?: boolean;
  /** False for kramdown, which parts and nests blocks by other rules, and makes a table of any line with a bar. */
  readonly isCommonMark: boolean;
  /** The marks around TeX, where the site sets formulas by itself. */
  readonly formulas?: Readonly<Record<"inline" | "display", readonly [string, string]>> | undefined;
}

/** How a post's address comes about. */
export interface AddressRule {
  /** Below the site's base, with `{slug}`, `{year}`, `{month}`, `{day}`, `{folders}` and `{categories}`. Undefined if unknown. */
  readonly pattern: string | undefined;
  /** The first of these that a post has is its slug. `undatedName` is the file's name after its date. */
  readonly slugFrom: readonly ("key" | "name" | "undatedName" | "title")[];
  /** Whether a slug in the header also stands for the post's folders. */
  readonly keyReplacesFolders?: boolean;
}

/** A folder whose files the site serves as they are. Neither member ends with a slash. */
export interface Served {
  readonly folder: string;
  /** Below the site's base. */
  readonly url: string;
}

/** One key of a header, where the site checks those. */
export interface KeyRule {
  readonly key: string;
  readonly isRequired: boolean;
  /** `choice` takes only its `choices`, or what the site's posts have. `dateText` is a date or a text. */
  readonly type: "text" | "list" | "flag" | "number" | "date" | "dateText" | "image" | "choice";
  readonly choices: readonly string[];
  readonly minLength: number;
  readonly maxLength: number;
}

/** A folder of posts, and what the config says of those in it. */
export interface Section {
  readonly folder: string;
  readonly address: AddressRule;
  /** Undefined where the site takes any header. */
  readonly schema?: readonly KeyRule[] | undefined;
  /** Whether keys that the schema lacks are known to be ignored. */
  readonly ignoresOtherKeys?: boolean;
}

/** What one site's config says. */
export interface Setup {
  /** Its address, such as `https://example.com/blog`, or only that path. */
  readonly home: string;
  /** True where the site puts the path of `home` before a post's links by itself. */
  readonly addsBase?: boolean;
  readonly zone: string | undefined;
  /** Where files become pages at their own paths. */
  readonly pages: string;
  /** The folders that could be meant for posts. Never empty. */
  readonly sections: readonly string[];
  sectionAt(folder: string): Section;
  /** The first is for new files. */
  readonly served: readonly Served[];
  /** Where the site looks for a post's images, if that is not where it serves files from. */
  readonly imageSource?: Served | undefined;
  readonly markdown: Abilities;
  readonly templates: TemplateLanguage | undefined;
  /** The header key and value with which a post is left out of the build. */
  readonly hidingMark: readonly [key: string, value: boolean] | undefined;
  /** True where each tag gets a page at an address of Latin letters, and two at one address fail the build. */
  readonly hasStrictTagPages?: boolean;
  /** True where two elements of a page with one id fail the build. */
  readonly needsUniqueIds?: boolean;
}

/** A `layout` names one of the site's files. A `setting` steers the build, so only a value that a post has will do. */
export type ValueKind = "text" | "date" | "number" | "flag" | "path" | "layout" | "setting";

export interface Generator {
  readonly name: string;
  /** Matches the path of a file that only its sites have. */
  readonly sign: RegExp;
  readonly headerFormats: readonly string[];
  /** For a site whose posts do not show otherwise. */
  readonly usual: {
    readonly file: string;
    readonly images: string;
    readonly keys: Readonly<Partial<Record<"date" | "excerpt" | "cover" | "tags" | "categories", string>>>;
  };
  /** The header key that gives a post an address of its own. */
  readonly addressKey: string | undefined;
  /** A file's name or a title, as it stands in an address. */
  spellSlug(name: string): string;
  /** Matches the dates that it is known to read. */
  readonly readsDate: RegExp;
  readonly hidesFuture: boolean;
  /** Whether an address in a header has to end in a slash or an extension. */
  readonly needsFileName?: boolean;
  /** The key that lists a post's earlier addresses, from which the site then redirects. */
  readonly redirectsKey?: string;
  /** Whether a file's name has to start with its date. */
  readonly needsDatedName?: boolean;
  /** Whether the day in an address is the one at the site's zone, and not the one that was typed. */
  readonly shiftsDays?: boolean;
  /** Whether `tags: a b` is two. */
  readonly splitsTerms?: boolean;
  /** Whether a tag that all posts have is what makes them posts. */
  readonly listsByTag?: boolean;
  /** Whether the build fails on an image that is not there. */
  readonly importsImages?: boolean;
  /** Whether a post without text has no body at all, on which themes fail. */
  readonly needsText?: boolean;
  /** Whether a body that starts as a header does is taken for one. */
  readonly readsSecondHeader?: boolean;
  /** Whether themes put the site's base before a cover's path. */
  readonly addsBaseToCover?: boolean;
  /** Whether this header turns templates off for its post. */
  skipsTemplates?(header: Readonly<Record<string, unknown>>): boolean;
  /** What it is known to take in a header, by key in lower case. `tags[]` stands for the items of that list. */
  readonly headerKinds: Readonly<Record<string, ValueKind>>;
  /** Matches the other keys that it, or its usual themes, fail on when the value has another shape than they expect. */
  readonly strictKeys?: RegExp;
  /** Matches what it is known to take after a fence's language. */
  readonly fenceOptions: RegExp;
  read(tree: Tree): Promise<Setup>;
}
