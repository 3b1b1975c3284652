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
  readonly paths: readonly string[];
  /** Those in the posts that it builds. */
  readonly uses: readonly TemplateUse[];
}

/** What a generator runs over a post before it reads the markdown, code samples included. */
export interface TemplateLanguage {
  readonly name: string;
  /** A code sample, spelt so that it comes out as it is. */
  protect(code: string): string;
  /** The tags that would run, and the marks that open none. */
  scan(text: string): { uses: TemplateUse[]; faults: Fault[] };
  /** Of tags that are well formed. */
  faultsOf(uses: readonly TemplateUse[], known: Known): Fault[];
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
