import type { Report } from "@draftwire/shared/drafts/body/findings";
import type { ParsedMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import type { Edit, Revision } from "@draftwire/shared/drafts/markdown/revision";

export type Tokens = ParsedMarkdown["tokens"];

/** A draft's body on its way to a site that reads markdown by rules of its own. */
export interface MarkdownSource {
  /** Without comments and scripts, and with the addresses that the site has for its files and links. */
  readonly revision: Revision;
  /** The post's present body, where the draft was pulled from it. What that has already is in the site's own words. */
  readonly stored: string | undefined;
  /** Some whole blocks, as the writer saw them. */
  htmlOf(tokens: Tokens): string;
  /** For what the site cannot show. */
  readonly report: Report;
}

export interface MarkdownWriter {
  /** Changes whenever the same source would get other edits. */
  readonly rules: string;
  /** Those after which the site shows the body as its writer saw it. */
  edits(source: MarkdownSource): Promise<Edit[]>;
}
