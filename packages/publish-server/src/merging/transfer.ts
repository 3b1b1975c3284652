// Makes the change between two sketches in the text that the writer typed, and touches nothing else of it.
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import type { Splice } from "@draftwire/shared/text/editable-text";
import { minBy, sortBy } from "es-toolkit";
import { hasLetters } from "../comparing/blocks.ts";
import { pairUp } from "../comparing/pairing.ts";
import { commentLines, type Typed, typedIn } from "./comments.ts";
import { type Line, linesOf, locatedLines, PREFIX, shapeOf } from "./sketch-lines.ts";
import { wordSplices } from "./word-splices.ts";

/** How much is written anew around a change: nothing, its words up to the spaces, or its line. */
export const REACHES = ["exact", "words", "line"] as const;
export type Reach = (typeof REACHES)[number];

/** `from` is the sketch of the typed text. Undefined where the change has no place in that. */
export function transfer(typed: Typed, from: string, to: string, reach: Reach): string | undefined {
  const splices = new Transfer(typed, locatedLines(from, typed), reach).splicesFor(linesOf(to));
  if (!splices) return undefined;
  // So that the last line has a line break like any other.
  const source = `${typed.text}\n`;
  let result = "";
  let done = 0;
  for (const { start, end, text } of sortBy(splices, ["start", "end"])) {
    if (start < done) return undefined;
    result += source.slice(done, start) + text;
    done = end;
  }
  return (result + source.slice(done)).replace(/\n+$/, "");
}

class Transfer {
  private readonly typed: Typed;
  private readonly lines: readonly Line[];
  private readonly reach: Reach;

  constructor(typed: Typed, lines: readonly Line[], reach: Reach) {
    this.typed = typed;
    this.lines = lines;
    this.reach = reach;
  }

  splicesFor(wanted: readonly Line[]): Splice[] | undefined {
    const { afterOf, beforeOf, moved } = pairUp(this.lines, wanted, {
      vocabularyOf: ({ tokens }) => new Set(tokens.filter(hasLetters).map(({ text }) => text)),
      isReplacement: (old, line) => old.tokens.length > 0 && line.tokens.length > 0,
    });
    const splices: Splice[] = [];
    /** The lines that move with their own bytes. */
    const carried = new Set<Line>();
    let next = 0;
    for (const [index, line] of wanted.entries()) {
      const oldIndex = beforeOf.get(index) ?? -1;
      const old = this.lines[oldIndex];
      if (old && !moved.has(index)) {
        if (old.key !== line.key && !old.place) return undefined;
        if (old.key !== line.key && old.place) splices.push(...this.edit(oldIndex, old, old.place, line));
        next = oldIndex + 1;
      } else if (old?.place && old.key === line.key) {
        carried.add(old);
        splices.push(this.insertion(next, this.typed.text.slice(old.place.start, old.place.end)));
      } else splices.push(this.insertion(next, this.spell(line, next)));
    }
    for (const [index, line] of this.lines.entries()) {
      const partner = afterOf.get(index);
      if (!line.place || (partner !== undefined && !moved.has(partner))) continue;
      splices.push(this.replacement(line.place, [], !carried.has(line)));
    }
    return splices;
  }

  private edit(index: number, old: Line, place: Span, line: Line): Splice[] {
    const { typed, reach } = this;
    const content = { start: place.start + this.typedPrefix(place).length, end: place.end };
    const isSameShape = shapeOf(old.prefix) === shapeOf(line.prefix);
    const prefix = isSameShape ? this.typedPrefix(place) : this.prefixLike(line.prefix, index);
    if (reach === "line") return [this.replacement(place, [prefix + textOf(line)], true)];
    return [
      ...(isSameShape ? [] : [{ start: place.start, end: content.start, text: prefix }]),
      ...wordSplices(old.tokens, line.tokens, { typed, content, takesWholeWords: reach === "words" }),
    ];
  }

  /** Of whole lines. Their comments go below, each on a line of its own. */
  private replacement(place: Span, lines: readonly string[], keepsComments: boolean): Splice {
    const indentation = this.typedPrefix(place).replace(/[^>\t]/g, " ");
    const comments = keepsComments ? commentLines(typedIn(this.typed, place)) : [];
    const all = [...lines, ...comments.map((comment) => indentation + comment)];
    return { start: place.start, end: place.end + 1, text: all.map((line) => `${line}\n`).join("") };
  }

  /** Before the line of the sketch with this index, or else after the last one. */
  private insertion(index: number, text: string): Splice {
    const below = this.lines.find(({ place }, at) => place && at >= index)?.place;
    const above = this.lines.findLast(({ place }) => place)?.place;
    const offset = below?.start ?? (above?.end ?? this.typed.text.length) + 1;
    return { start: offset, end: offset, text: `${text}\n` };
  }

  private spell(line: Line, near: number): string {
    const text = this.prefixLike(line.prefix, near) + textOf(line);
    return line.tokens.length > 0 ? text : text.trimEnd();
  }

  /** As the writer has typed it on the nearest line of that kind: with their bullet, and their indentation. */
  private prefixLike(prefix: string, near: number): string {
    const alike = [...this.lines.entries()].filter(
      ([, line]) => line.place && line.tokens.length > 0 && shapeOf(line.prefix) === shapeOf(prefix),
    );
    const place = minBy(alike, ([index]) => Math.abs(index - near))?.[1].place;
    const number = /\d+(?=\D*$)/;
    return place ? this.typedPrefix(place).replace(number, (own) => number.exec(prefix)?.[0] ?? own) : prefix;
  }

  private typedPrefix({ start, end }: Span): string {
    return PREFIX.exec(this.typed.text.slice(start, end))?.[0] ?? "";
  }
}

function textOf({ tokens }: Line): string {
  return tokens.map(({ text }) => text).join("");
}
