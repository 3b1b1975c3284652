import { randomUUID } from "node:crypto";
import type { Span } from "@draftwire/shared/drafts/markdown/spans";

/** What a blog's editor puts into the HTML of a body. Code outside that blog's folder knows it only by this. */
export interface BodyFormat {
  /** The outermost blocks that the editor has marked. The rest of the body is cut at its elements. */
  markedBlocks(html: string): Iterable<Span>;
  readonly annotations: Annotations;
  /** Stored HTML without the editor's own markup. It adds no word, since a merge may write it into a draft. */
  asShown(stored: string): string;
  /** The same, with each block that HTML cannot spell put into words by `description`. Only for comparing. */
  asDescribed?(stored: string): string;
  /** Rendered HTML as the blog would give it back. */
  asStored(rendered: string): string;
  /** Whether the site makes paragraphs of this body's text, at its blank lines. */
  hasBareParagraphs(html: string): boolean;
  /** Whether the site shows a line break inside a paragraph as one. */
  readonly showsLineBreaks: boolean;
  /** Whether this comment names the elements that follow it, so that those cannot change without it. */
  namesElements(comment: string): boolean;
  /** What a writer types for a block that is no markdown, such as the address of an embed. Undefined for any other. */
  asTyped(block: string): string | undefined;
  /** The HTML that a draft would render for a block that the editor stores in a form of its own. Else undefined. */
  asRendered?(block: string): string | undefined;
  /** A newly rendered block, as it has to be stored among the blocks of this body. */
  newBlock(rendered: string, body: string): string;
  /** Of a site that gives headings ids of its own: the one that readers get in place of this id of a rendered body. */
  anchorIn?(rendered: string, id: string): string;
  readonly markdownCards?: MarkdownCards;
  readonly dataComments?: DataComments;
  /** In the order in which they are replaced. */
  readonly ownMarkup?: readonly OwnMarkup[];
  /** Global. Matches, in a draft, what stands for the writer's own text or images, which the site keeps elsewhere. */
  readonly placeholders?: RegExp;
}

/** Markup in a draft that only one editor's site makes sense of. */
export interface OwnMarkup {
  /** Global. */
  readonly pattern: RegExp;
  /** Whether a site that runs WordPress's shortcodes understands it too. */
  readonly isShortcode?: boolean;
  /** Names what other blogs do not show of it, for people. */
  readonly unshown?: string;
  /** HTML that shows the same on any blog, and is empty where the markup shows nothing. Undefined if there is none. */
  portable(match: RegExpExecArray): string | undefined;
}

/** What the editor adds to ordinary elements. Each pattern is tested on one whole class, id or comment's text. */
export interface Annotations {
  /** The editor adds and drops this by itself, so it is nobody's edit. */
  readonly ownClass?: RegExp;
  /** Likewise, for one word of a link's `rel`. */
  readonly ownRelation?: RegExp;
  /** These three say nothing to readers, so a draft leaves them out. */
  readonly boilerplateClass?: RegExp;
  readonly boilerplateId?: RegExp;
  readonly boilerplateComment?: RegExp;
  /** Aligns a table's cell. Its first group is the side. */
  readonly alignmentClass?: RegExp;
  /** Gives a code sample a look that someone chose. */
  readonly styleClass?: RegExp;
}

/** Blocks that hold their own markdown source, which a draft has between two marks. */
export interface MarkdownCards {
  /** Undefined for any other block. */
  markdownOf(block: string): string | undefined;
  withMarkdown(block: string, markdown: string): string;
  /** The markdown between its marks. */
  fenced(markdown: string): string;
  /** Matches what `fenced` gives, at its `lastIndex` only. Its first group is the markdown. */
  readonly fencedPattern: RegExp;
}

/** The HTML comments in which the editor keeps a block's fields, as JSON. */
export interface DataComments {
  /** Global, and matches a whole comment. Its first group is the JSON, if the block has any. */
  readonly pattern: RegExp;
  /** Undefined if a blog with another editor shows the block as it is meant. `fields` is undefined for broken JSON. */
  elsewhere(comment: string, fields: unknown): ForeignBlock | undefined;
}

/** A block that only its own editor's site can show. */
export interface ForeignBlock {
  /** For people, with the name of that editor. */
  readonly name: string;
  /** Whether that site keeps it, or what follows it, from some visitors. */
  readonly isRestricted: boolean;
}

/** No post or draft can have this id, so no HTML can pass for the block that a description stands for. */
export const DESCRIPTION_ID: string = randomUUID();

export function description(html: string): string {
  return `<aside id="${DESCRIPTION_ID}">${html}</aside>`;
}

/** HTML that no editor has marked up. */
export const PLAIN_HTML: BodyFormat = {
  markedBlocks: () => [],
  annotations: {},
  asShown: (stored) => stored,
  asStored: (rendered) => rendered,
  hasBareParagraphs: () => false,
  showsLineBreaks: false,
  namesElements: () => false,
  asTyped: () => undefined,
  newBlock: (rendered) => rendered,
};
