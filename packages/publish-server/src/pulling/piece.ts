import type { Slice } from "../comparing/slices.ts";

/** One block of a post, as the blog stores it and as a draft has it. */
export interface Piece extends Slice {
  readonly markdown: string;
  /** True where no markdown would render back to it. */
  readonly isHtml: boolean;
  /** The footnotes' marks in its markdown, such as `[^1]`. */
  readonly marks?: readonly string[];
  /** True for the list of footnotes, whose markdown is their definitions. */
  readonly isNotes?: boolean;
}
