// The ways to make one of the blog's edits in the draft, from the lightest touch to the heaviest.
import { xor } from "es-toolkit";
import { hasLetters, sharesWords, type Word } from "../comparing/blocks.ts";
import { keysOf } from "../comparing/hunks.ts";
import { isSame, merged, type Side } from "../comparing/regions.ts";
import { BLOCK_ELEMENT } from "../comparing/tree.ts";
import { commentLines, type Typed } from "./comments.ts";
import type { Edit } from "./edits.ts";
import type { Medium, Part, Said, Spelling, View } from "./parts.ts";
import { tokensIn } from "./sketch-lines.ts";
import { REACHES, transfer } from "./transfer.ts";
import { withLeftOut } from "./waiting-links.ts";

/** A part that the draft has to make. */
export interface Expected {
  readonly isDefinition: boolean;
  isMetBy(part: Part): boolean;
}

/** New text for an edit's lines, which counts once it is proved to make the expected parts. */
export interface Attempt {
  readonly text: string;
  readonly expected: readonly Expected[];
  /** True where the writer changed the same words, so that the draft gets this text beside its own. */
  readonly isConflict: boolean;
  /** True for a block that was written anew, and so needs blank lines around it. */
  readonly isApart?: boolean;
}

export interface Circumstances {
  readonly styles: Medium["styles"];
  readonly leftOut: View["leftOut"];
  readonly waitingLinks: View["waitingLinks"];
  /** For the draft's parts, and for the blog's as they were left and as they are. */
  readonly ourSpelling: Spelling;
  readonly baseSpelling: Spelling;
  readonly theirSpelling: Spelling;
  /** True where the writer has not touched the body, so that whatever sets it apart from the post is no edit of theirs. */
  readonly isUntouched: boolean;
  /** True where an edit may bring nothing but plain markdown, and may replace no block. */
  readonly isCautious: boolean;
  /** Whose words stand where both changed the same. */
  readonly winner: Side;
}

/** Raw HTML, or a link within the page. */
const RENDERERS_MARKUP = /<[a-z]|\]\(#/g;
const START: Word = { text: "", style: "", markup: [], key: "\0part" };
const START_OF_DEFINITION: Word = { ...START, key: "\0definition" };

export function* attemptsAt(edit: Edit, typed: Typed, circumstances: Circumstances): Generator<Attempt> {
  const tried = new Set<string>();
  for (const attempt of new Attempts(edit, typed, circumstances).all()) {
    const key = `${attempt.isApart} ${attempt.isConflict} ${attempt.text}`;
    if (!tried.has(key)) yield attempt;
    tried.add(key);
  }
}

class Attempts {
  private readonly base: readonly Part[];
  private readonly ours: readonly Part[];
  private readonly theirs: readonly Part[];
  private readonly typed: Typed;
  private readonly circumstances: Circumstances;
  private readonly said: Said;

  constructor({ unit, base, theirs }: Edit, typed: Typed, circumstances: Circumstances) {
    this.base = base;
    this.ours = unit?.parts ?? [];
    this.theirs = theirs;
    this.typed = typed;
    this.circumstances = circumstances;
    const optionsOf = (parts: readonly Part[]): string[] => parts.flatMap(({ options }) => options);
    const changed = base.length > 0 ? xor(optionsOf(base), optionsOf(theirs)) : [];
    this.said = new Set([...optionsOf(this.ours), ...changed].map((option) => option.replace(/=.*/s, "")));
  }

  *all(): Generator<Attempt> {
    if (this.hasPlace()) yield* this.inPlace();
    // A footnote cannot be written without its label.
    if (this.ours.length > 0 && this.ours.every(({ noteNumber }) => noteNumber !== undefined)) return;
    if (this.circumstances.winner === "theirs") yield* this.asWhole();
  }

  private hasPlace(): boolean {
    if (this.ours.length === 0 || this.theirs.length === 0 || this.isRewrittenAndEdited()) return false;
    // A block that becomes a card, or stops being one, is spelt in another way throughout.
    const cardsIn = (parts: readonly Part[]): number => parts.filter(({ isCard }) => isCard).length;
    return cardsIn(this.ours) === cardsIn(this.theirs);
  }

  /** Changes only the words that the blog changed. */
  private *inPlace(): Generator<Attempt> {
    const { winner } = this.circumstances;
    const words = merged(
      { base: this.words(this.base), ours: this.words(this.ours), theirs: this.words(this.theirs) },
      winner,
    );
    const outcome = { expected: this.expect(words.items), isConflict: words.isDisputed && this.isTouched() };
    // Markdown that has to become a block of HTML does so best in the markup of the blog's own editor.
    const lastResorts: Attempt[] = [];
    for (const attempt of this.editedTexts()) {
      if (isHtmlBlock(attempt.text) && !isHtmlBlock(this.typed.text))
        lastResorts.push({ ...attempt, ...outcome });
      else yield { ...attempt, ...outcome };
    }
    if (this.mayBeWrittenAnew()) {
      const both = this.mergedText((part, spelling) => part.asStored(spelling)).to;
      const text = this.withComments(this.isTouched() ? both : this.theirsAsStored());
      lastResorts.unshift({ text, ...outcome, isApart: true });
    }
    for (const attempt of lastResorts) {
      const text = this.withLeftOut(attempt.text);
      if (text !== undefined) yield { ...attempt, text };
    }
  }

  /** First the typed text with the change made in it, and then the block written anew. */
  private *editedTexts(): Generator<Pick<Attempt, "text" | "isApart">> {
    const { styles, isCautious } = this.circumstances;
    for (const group of styles) {
      const sketches = group.map((style) => this.sketchesOfChange(style));
      for (const reach of REACHES) {
        for (const { from, to } of sketches) {
          if (isCautious && bringsMarkup(from, to)) continue;
          const edited = transfer(this.typed, from, to, reach);
          const text = edited === undefined || reach === "exact" ? edited : this.withLeftOut(edited);
          // A sketch in HTML has tags where the typed text has none.
          if (text !== undefined && !(isCautious && bringsMarkup(this.typed.text, text))) yield { text };
        }
      }
    }
    for (const style of this.mayBeWrittenAnew() ? (styles[0] ?? []) : []) {
      const text = this.withLeftOut(this.withComments(this.sketchesOfChange(style).to));
      if (text !== undefined) yield { text, isApart: true };
    }
  }

  private mayBeWrittenAnew(): boolean {
    const isBound = ({ noteNumber, hidesComment }: Part): boolean =>
      noteNumber !== undefined || hidesComment === true;
    return !this.circumstances.isCautious && !this.ours.some(isBound);
  }

  private withLeftOut(text: string): string | undefined {
    return withLeftOut(text, this.typed.text, this.circumstances);
  }

  /** Puts the blog's blocks in the place of the draft's. */
  private *asWhole(): Generator<Attempt> {
    const { styles, theirSpelling, isCautious } = this.circumstances;
    const sketches = (styles[0] ?? []).map((style) => this.sketch(this.theirs, style, theirSpelling));
    const forms = [0, 1].map((index) =>
      this.theirs.map((part) => part.pulledForms()[index] ?? "").join("\n\n"),
    );
    const isReplaced = this.ours.length > 0 && this.theirs.length > 0;
    if (isCautious && (isReplaced || bringsMarkup("", forms[0] ?? ""))) return;
    // The pulled form is sure to be right, but has a footnote's mark as HTML, and a local file by its address.
    const isInOwnWords =
      sketches[0] !== this.sketch(this.theirs, 0, { addresses: new Map(), notes: new Map() });
    const preferred = isInOwnWords
      ? [...sketches.filter((text) => !isHtmlBlock(text)), this.theirsAsStored()]
      : forms.slice(0, 1);
    const texts = [...preferred, ...sketches, ...forms];
    const outcome = {
      expected: this.expect(this.words(this.theirs)),
      isConflict: this.isTouched(),
      isApart: true,
    };
    // A conflict keeps the typed text, and a block that the blog has wholly replaced needs none of its links.
    const needsLinks = !outcome.isConflict && sharesWords(this.words(this.base), this.words(this.theirs));
    for (const whole of texts.filter((each) => each !== "" || this.theirs.length === 0)) {
      const text = needsLinks ? this.withLeftOut(whole) : whole;
      if (text !== undefined) yield { text: this.withComments(text), ...outcome };
    }
  }

  /** An edit of words that the other side has all replaced has no place among the new ones. */
  private isRewrittenAndEdited(): boolean {
    const [base, ours, theirs] = [this.words(this.base), this.words(this.ours), this.words(this.theirs)];
    if (!base.some(hasLetters) || isSame(base, ours) || isSame(ours, theirs)) return false;
    return this.isTouched() && !(sharesWords(base, ours) && sharesWords(base, theirs));
  }

  /** Whether the writer has changed these lines. */
  private isTouched(): boolean {
    if (this.ours.some(({ hidesComment }) => hidesComment)) return true;
    if (this.circumstances.isUntouched || isSame(this.words(this.base), this.words(this.ours))) return false;
    return this.typed.text !== this.base.map((part) => part.pulledForms()[0]).join("\n\n");
  }

  /** The sketch of the draft's lines, and that with the blog's edit made in it. */
  private sketchesOfChange(style: number): { from: string; to: string } {
    return this.mergedText((part, spelling) => part.sketch(style, this.said, spelling));
  }

  private mergedText(write: (part: Part, spelling: Spelling) => string): { from: string; to: string } {
    const { ourSpelling, baseSpelling, theirSpelling, winner } = this.circumstances;
    const textOf = (parts: readonly Part[], spelling: Spelling): string =>
      parts.map((part) => write(part, spelling)).join("\n\n");
    const tokens = (text: string): { key: string }[] => tokensIn(text).map((key) => ({ key }));
    const from = textOf(this.ours, ourSpelling);
    const theirs = textOf(this.theirs, theirSpelling);
    const base = textOf(this.base, baseSpelling);
    const { items } = merged({ base: tokens(base), ours: tokens(from), theirs: tokens(theirs) }, winner);
    return { from, to: keysOf(items).join("") };
  }

  private sketch(parts: readonly Part[], style: number, spelling: Spelling): string {
    return parts.map((part) => part.sketch(style, this.said, spelling)).join("\n\n");
  }

  private theirsAsStored(): string {
    return this.theirs.map((part) => part.asStored(this.circumstances.theirSpelling)).join("\n\n");
  }

  private withComments(text: string): string {
    return [text, ...commentLines(this.typed)].filter(Boolean).join("\n\n");
  }

  /** The words of several parts in one row, with a mark where each starts. */
  private words(parts: readonly Part[]): Word[] {
    return parts.flatMap((part) => [
      part.isDefinition ? START_OF_DEFINITION : START,
      ...part.words(this.said),
    ]);
  }

  private expect(words: readonly Word[]): Expected[] {
    const parts: Word[][] = [];
    for (const word of words) {
      if (word === START || word === START_OF_DEFINITION || parts.length === 0) parts.push([]);
      parts.at(-1)?.push(word);
    }
    return parts.flatMap(([start, ...wanted]) => {
      const isMetBy = (part: Part): boolean => isSame(part.words(this.said), wanted);
      return wanted.length > 0 ? { isDefinition: start === START_OF_DEFINITION, isMetBy } : [];
    });
  }
}

function isHtmlBlock(text: string): boolean {
  return BLOCK_ELEMENT.test(/^<([a-z\d]+)/.exec(text)?.[1] ?? "");
}

function bringsMarkup(from: string, to: string): boolean {
  return (to.match(RENDERERS_MARKUP)?.length ?? 0) > (from.match(RENDERERS_MARKUP)?.length ?? 0);
}
