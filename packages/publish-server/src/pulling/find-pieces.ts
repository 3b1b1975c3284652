import { matchAt } from "@draftwire/shared/drafts/markdown/spans";
import { clamp, countBy, groupBy, maxBy, minBy } from "es-toolkit";
import type { BodyFormat } from "../blog/body-format.ts";
import type { Piece } from "./piece.ts";
import { likeness, tokenKeysOf } from "./tokens.ts";

/** A piece that the draft has as it was pulled, or a markdown card that it has as `edited`. */
export interface Found {
  readonly start: number;
  readonly end: number;
  readonly piece: Piece;
  readonly edited?: string | undefined;
  /** How many paragraphs that are no piece stand right before it. */
  readonly skipped: number;
}

const LIST_ITEM = /(?:[-*+]|\d+[.)]) /y;
const BLOCK_END = /[ \t]*(?:\n[ \t]*\n|\s*$)/y;

/** The pieces that stand in the draft between blank lines. */
export function findPieces(body: string, pieces: readonly Piece[], { markdownCards }: BodyFormat): Found[] {
  const firstLine = (text: string, at: number = 0): string => `:${matchAt(/.*/y, text, at)?.[0]}`;
  const byFirstLine: Partial<Record<string, Piece[]>> = groupBy(pieces, ({ markdown }) =>
    firstLine(markdown),
  );
  const found: Found[] = [];
  let skipped = 0;
  for (const { 0: gap, index } of body.matchAll(/^\n*|\n(?:[ \t]*\n)+/g)) {
    const start = index + gap.length;
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const alike = byFirstLine[firstLine(body, start)] ?? [];
    const same = maxBy(
      alike.filter(
        ({ markdown }) =>
          body.startsWith(markdown, start) && matchAt(BLOCK_END, body, start + markdown.length),
      ),
      ({ markdown }) => markdown.length,
    );
    const [card = "", edited] =
      (!same && markdownCards && matchAt(markdownCards.fencedPattern, body, start)) || [];
    const words = tokenKeysOf(card);
    const piece = card ? maxBy(alike, ({ markdown }) => likeness(words, tokenKeysOf(markdown))) : same;
    if (piece) found.push({ start, end: start + (card || piece.markdown).length, piece, edited, skipped });
    skipped = piece ? 0 : skipped + 1;
  }
  const hasContents = /\btoc/i.test(body);
  return inTurn(found, pieces).filter(({ start, end, piece }, index) => {
    // A table of contents is made from the headings, and a list that the writer has gone on with is another list.
    if (hasContents && /^#+ /.test(piece.markdown)) return false;
    const next = end + (matchAt(/\s*\n/y, body, end)?.[0].length ?? 0);
    const goesOn = found[index + 1]?.start !== next && (matchAt(LIST_ITEM, body, next) || body[next] === " ");
    return !(goesOn && matchAt(LIST_ITEM, body, start));
  });
}

/** Pieces with the same markdown may have different settings. Each goes to the place that is most like its own. */
function inTurn(found: readonly Found[], pieces: readonly Piece[]): Found[] {
  const keyOf = ({ markdown }: Piece): string => `:${markdown}`;
  const groups = groupBy([...pieces.entries()], ([, piece]) => keyOf(piece));
  const toCome = countBy(found, ({ piece }) => keyOf(piece));
  let position = -1;
  return found.map((each) => {
    const key = keyOf(each.piece);
    const [left = [], wanted = 1] = [groups[key], toCome[key]];
    const expected = position + 1 + each.skipped;
    const possible = left.slice(0, clamp(left.length - wanted + 1, 1, left.length));
    const [index, piece] = minBy(possible, ([place]) => Math.abs(place - expected)) ?? [position, each.piece];
    groups[key] = left.filter(([place]) => place > index);
    toCome[key] = wanted - 1;
    position = index;
    return { ...each, piece };
  });
}
