import { posix } from "node:path";
import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { decodedIfValid } from "@draftwire/shared/text/urls";

/** Something in a text that a generator would fail on. */
export interface Fault {
  readonly offset: number;
  /** A clause: `it has no shortcode "tweet"`. */
  readonly cause: string;
}

/** One template tag, as a generator would run it. */
export interface TemplateUse {
  readonly offset: number;
  readonly typed: string;
  /** Empty for one that only prints a value. */
  readonly name: string;
  readonly isEnd: boolean;
}

/** What a site is known to have. Its plugins and themes may add any tag, so its own posts are the evidence. */
export interface Known {
  /** Of its files, without the posts that it leaves out. */
  readonly paths: readonly string[];
  /** Those in the posts that it builds. */
  readonly uses: readonly TemplateUse[];
  /** The folder in which files become pages. */
  readonly pages: string;
}

/** The file that the tags stand in. */
export interface Page {
  readonly path: string;
  readonly values: Readonly<Record<string, unknown>>;
}

/** What a generator runs over a post before it reads the markdown, code samples included. */
export interface TemplateLanguage {
  readonly name: string;
  /** A code sample, spelt so that it comes out as it is. */
  protect(code: string): string;
  /** The tags that would run, and the marks that open none. */
  scan(text: string): { uses: TemplateUse[]; faults: Fault[] };
  /** One for each tag that is not known to work there. */
  faultsOf(uses: readonly TemplateUse[], known: Known, page: Page): Fault[];
}

/** The cause for what neither the generator's table nor the site's own posts vouch for. */
export function unproven(what: string): string {
  return `${what} is not known to build, since no post on the site has the like`;
}

/** A tag may read the image that it names. */
export function missingImage({ typed }: TemplateUse, { paths }: Known): string | undefined {
  const named = Array.from(typed.matchAll(/["'](?![^"']*\/\/)([^"']+)["']/g), ([, file = ""]) => file);
  const missing = named.find(
    (file) =>
      IMAGE.test(file) &&
      !paths.some((path) => posix.basename(path) === posix.basename(decodedIfValid(file))),
  );
  return missing && `it has no image "${missing}"`;
}

/** Of the tags with these names, each needs an end; no other may have one. */
export function unpaired(uses: readonly TemplateUse[], needsEnd: (use: TemplateUse) => boolean): Fault[] {
  const open: TemplateUse[] = [];
  const faults: Fault[] = [];
  for (const use of uses) {
    if (!use.isEnd) {
      if (needsEnd(use)) open.push(use);
    } else if (open.at(-1)?.name === use.name) open.pop();
    else faults.push({ offset: use.offset, cause: `${use.typed} closes nothing` });
  }
  return [...faults, ...open.map(({ offset, name }) => ({ offset, cause: `"${name}" is never closed` }))];
}
