// What a merge works on. A blog stores a body as HTML or as markdown, and either is read through a `Medium`.
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import type { Word } from "../comparing/blocks.ts";
import type { WaitingLink } from "../render/renderer.ts";

/** The optional attributes that count in one comparison, such as `img:width`. A draft need not give the others. */
export type Said = ReadonlySet<string>;

/** How the draft spells what the blog has an address or a number for. */
export interface Spelling {
  readonly addresses: ReadonlyMap<string, string>;
  /** By a footnote's number: its mark, such as `[^1]`. */
  readonly notes: ReadonlyMap<number, string>;
}

/** One outermost block of a body, or one footnote. */
export interface Part {
  /** Equal only for parts that no reader could tell apart. */
  readonly key: string;
  /** Its optional attributes with their values, such as `img:width=240`. */
  readonly options: readonly string[];
  /** A definition is shown only while something refers to it. */
  readonly isDefinition: boolean;
  /** True for a block that HTML cannot spell, such as one that is only for some readers. */
  readonly isCard?: boolean | undefined;
  /** Present for a footnote that is shown at the post's end, wherever it was typed. */
  readonly noteNumber?: number | undefined;
  /** Whether it holds a comment of the writer's that only publishing takes out. */
  readonly hidesComment?: boolean | undefined;
  words(said: Said): readonly Word[];
  /** As markdown, in the medium's `style`. It need not be exact, since what is made of it gets proved. */
  sketch(style: number, said: Said, spelling: Spelling): string;
  /** As the blog stores it, but with the draft's own paths. */
  asStored(spelling: Spelling): string;
  /** Ways to write it into a draft whole, the most readable first. */
  pulledForms(): string[];
}

/** Lines of the draft, and the parts that they make. */
export interface Unit extends Span {
  readonly parts: readonly Part[];
  /** True for a footnote that is typed inside a line. */
  readonly isInline?: boolean | undefined;
}

/** A draft's body as the blog would store it. */
export interface View {
  /** Those of footnotes come last. */
  readonly units: readonly Unit[];
  /** What stays private. */
  readonly hidden: readonly Span[];
  /** The links and files that have no address yet, as they were typed. No part has them. */
  readonly leftOut: readonly string[];
  /** The links among those whose words are shown. */
  readonly waitingLinks: readonly WaitingLink[];
  readonly spelling: Spelling;
  /** What the parts were made of, where that is HTML. */
  readonly html: string;
}

export interface Medium {
  /** The styles of sketches, from the cleanest to the safest, in groups that are tried one after the other. */
  readonly styles: readonly (readonly number[])[];
  partsOf(stored: string): Part[];
  view(body: string): Promise<View>;
}

export const NOTHING_SAID: Said = new Set();

export function withTypedPaths(text: string, { addresses }: Spelling): string {
  return text.replace(/(?<=\]\(|\]: |src="|href=")[^\s)"]+/g, (address) => addresses.get(address) ?? address);
}
