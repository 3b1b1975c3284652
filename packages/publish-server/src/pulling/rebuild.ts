import { randomUUID } from "node:crypto";
import type { Finding } from "@draftwire/shared/drafts/body/findings";
import { commentsIn } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { groupBy } from "es-toolkit";
import type { BodyFormat } from "../blog/body-format.ts";
import { NOTE_ITEM, NOTES_RULE, NOTES_SECTION } from "../blog/footnotes.ts";
import { htmlBlocks } from "../comparing/html-blocks.ts";
import { keysOf } from "../comparing/hunks.ts";
import { split } from "../comparing/slices.ts";
import { treeOf } from "../comparing/tree.ts";
import type { Article } from "../render/article.ts";
import { carryBlock, carryHtml } from "./carry.ts";
import { withoutHeadingIds } from "./essence.ts";
import { type Found, findPieces } from "./find-pieces.ts";
import { carryNotes, marksIn, withMarks } from "./notes.ts";
import { editedMarkdown, type Render } from "./own-markdown.ts";
import type { Piece } from "./piece.ts";
import { likeness, tokenKeysOf } from "./tokens.ts";

export interface Rebuilt {
  readonly html: string;
  /** What was rendered of the draft, its whole body first. */
  readonly drafted: readonly [Article, ...Article[]];
  /** What was rendered of the blog's own text, where that is kept. */
  readonly stored: readonly Article[];
  readonly findings: readonly Finding[];
}

/** A block of the new body. Without a piece, it is new. */
interface Block {
  html: string;
  piece?: Piece;
}

const MIN_LIKENESS = 0.5;
/** How many blocks from where a piece stood its edited version is looked for. */
const REACH = 40;

/** The stored HTML, in which the pieces that the draft has kept are the blog's own bytes. */
export async function rebuild(
  body: string,
  html: string,
  pieces: readonly Piece[],
  render: Render,
  dialect: Dialect,
  format: BodyFormat,
): Promise<Rebuilt> {
  const { markdownCards } = format;
  // Footnotes are listed in the order of their marks, wherever they are typed.
  const texts = pieces.filter(({ isNotes }) => !isNotes);
  const found = withoutHalfCommented(findPieces(body, texts, format), body, dialect);
  const { whole, blocks, cards } = await renderAround(body, found, render, format);
  const [drafted, stored]: [[Article, ...Article[]], Article[]] = [[whole], []];
  for (const [block, typed] of cards) {
    const { markdown, before, after, isWhole } = await editedMarkdown(
      markdownCards?.markdownOf(block.html) ?? "",
      typed,
      render,
      dialect,
    );
    block.html = markdownCards?.withMarkdown(block.html, markdown) ?? block.html;
    drafted.push(after);
    if (isWhole) stored.push(before);
  }

  const notes = await takeNotes(pieces, blocks, render, format);
  if (notes) stored.push(notes.before);

  for (const { piece, before, run } of await findEdited(texts, blocks, render, format)) {
    let isWhole = true;
    const isWithdrawn = (markup: string): boolean => {
      const isGone = piece.markdown.includes(markup) && !body.includes(markup);
      isWhole &&= !isGone;
      return isGone;
    };
    const after = run.map((block) => block.html).join("\n");
    const versions = { stored: piece.source, before: before.html.trim(), after };
    const options = { isWithdrawn, format };
    const carried = carryHtml(versions, options) ?? carryBlock(versions, options, html);
    if (carried === undefined) continue;
    for (const [index, block] of run.entries())
      Object.assign(block, { html: index > 0 ? "" : carried, piece });
    if (isWhole) stored.push(before);
  }

  keepUnchanged(texts, blocks, format);
  if (notes) {
    const next = blocks.findIndex(({ piece }) => piece && notes.following.includes(piece));
    blocks.splice(next < 0 ? blocks.length : next, 0, notes.block);
  }

  const following = new Map(pieces.map((piece, index) => [pieces[index - 1], piece]));
  const parts = blocks
    .filter((block) => block.html !== "")
    .map((block, index, all) => {
      const { piece } = block;
      const last = all[index - 1];
      const isInPlace = piece && (!last || last.piece) && following.get(last?.piece) === piece;
      const gap = isInPlace ? piece.before : index === 0 ? "" : "\n\n";
      return gap + (piece ? block.html : format.newBlock(block.html, html));
    });
  const end = html.slice(
    pieces.reduce((length, { before, source }) => length + before.length + source.length, 0),
  );
  return { html: parts.join("") + end, drafted, stored, findings: [] };
}

/** The list of footnotes as it is to be stored, and the pieces that the post has below it. */
interface Notes {
  readonly block: Block;
  readonly following: readonly Piece[];
  /** What the post's own notes render as. */
  readonly before: Article;
}

/** Takes the rendered footnotes and their rule from the end of the blocks, if the post has footnotes too. */
async function takeNotes(
  pieces: readonly Piece[],
  blocks: Block[],
  render: Render,
  format: BodyFormat,
): Promise<Notes | undefined> {
  const piece = pieces.find(({ isNotes }) => isNotes);
  const [rule, section] = blocks.slice(-2);
  if (!piece || rule?.html !== NOTES_RULE || !section?.html.startsWith(NOTES_SECTION)) return undefined;
  blocks.splice(-2);
  const allMarks = pieces.flatMap(({ marks = [] }) => marks).join(" ");
  const before = await render(`Text ${allMarks}\n\n${piece.markdown}`);
  const carried = carryNotes(piece.source, before.html, section.html, format);
  const isSame = String(carried.match(NOTE_ITEM)) === String(piece.source.match(NOTE_ITEM));
  const block = isSame ? { html: piece.source, piece } : { html: `${NOTES_RULE}\n${carried}` };
  return { block, before, following: pieces.slice(pieces.indexOf(piece) + 1) };
}

/** A piece's markdown by itself. Its footnotes' marks are as the post has them. */
async function renderAlone({ markdown, source, marks = [] }: Piece, render: Render): Promise<Article> {
  if (marks.length === 0) return render(markdown);
  const definitions = [...new Set(marks)].map((mark) => `${mark}: A note`);
  const article = await render([markdown, ...definitions].join("\n\n"));
  const [text = ""] = article.html.split(NOTES_RULE);
  return { ...article, html: withMarks(text, marksIn(source)) };
}

/** A draft may have a block of the post's in syntax of its own, such as a callout. That block keeps the blog's bytes. */
function keepUnchanged(pieces: readonly Piece[], blocks: readonly Block[], format: BodyFormat): void {
  const fresh = blocks.filter(({ piece }) => !piece);
  const taken = new Set(blocks.map(({ piece }) => piece));
  const signatureOf = (html: string): string =>
    `:${keysOf(htmlBlocks(withoutHeadingIds(treeOf(html, format)))).join("\n")}`;
  const free = fresh.length > 0 ? pieces.filter((piece) => !taken.has(piece)) : [];
  const bySignature: Partial<Record<string, Piece[]>> = groupBy(free, ({ shown }) => signatureOf(shown));
  for (const block of free.length > 0 ? fresh : []) {
    const piece = bySignature[signatureOf(format.asStored(block.html))]?.shift();
    if (piece) Object.assign(block, { html: piece.source, piece });
  }
}

/** An edited card is rendered alone, where half a comment would be text. So one with half a comment is no piece. */
function withoutHalfCommented(found: Found[], body: string, dialect: Dialect): Found[] {
  if (found.every(({ edited }) => edited === undefined)) return found;
  const comments = commentsIn(Revision.of(body, dialect));
  return found.filter(({ start, end, edited }) => {
    const isInside = (offset: number): boolean => start < offset && offset < end;
    return edited === undefined || comments.every((each) => isInside(each.start) === isInside(each.end));
  });
}

/**
 * Renders the draft with a stand-in for each found piece, so that the sanitiser sees all but the blog's own markup.
 * A stand-in in a comment vanishes. One that comes out as no block of its own, as in code, was no piece.
 */
async function renderAround(
  body: string,
  found: readonly Found[],
  render: Render,
  format: BodyFormat,
): Promise<{ whole: Article; blocks: Block[]; cards: [Block, string][] }> {
  const key = `piece${randomUUID().replaceAll("-", "")}x`;
  const parts = found.map(({ start, end, piece }, index) => {
    const lineBreaks = body.slice(start, end).replace(/[^\n]+/g, "");
    return `${body.slice(found[index - 1]?.end ?? 0, start)}${key}${index}${piece.marks?.join("") ?? ""}${lineBreaks}`;
  });
  const whole = await render(parts.join("") + body.slice(found.at(-1)?.end ?? 0));
  const standIn = new RegExp(`${key}(\\d+)`, "g");
  const [blocks, cards, misplaced]: [Block[], [Block, string][], Set<number>] = [[], [], new Set()];
  for (const { source } of split(whole.html, format)) {
    const indexes = Array.from(source.matchAll(standIn), ([, index]) => Number(index));
    const marks = marksIn(source);
    const isAlone = source === `<p>${key}${indexes[0]}${marks.join("")}</p>`;
    const { piece, edited } = (isAlone && found[indexes[0] ?? -1]) || {};
    if (!piece) for (const index of indexes) misplaced.add(index);
    const block = { html: piece ? withMarks(piece.source, marks) : source, piece };
    blocks.push(block);
    if (edited !== undefined) cards.push([block, edited]);
  }
  if (misplaced.size === 0) return { whole, blocks, cards };
  return renderAround(
    body,
    found.filter((_, index) => !misplaced.has(index)),
    render,
    format,
  );
}

/** A block's first tag or comment, by name. */
function kindOf(html: string): string | undefined {
  return /^\s*<(?:!-- ?)?[\w:/-]+/.exec(html)?.[0].trim();
}

/** Pairs each piece that the draft no longer has with the new blocks that are most like it. */
async function findEdited(
  pieces: readonly Piece[],
  blocks: readonly Block[],
  render: Render,
  format: BodyFormat,
): Promise<{ piece: Piece; before: Article; run: Block[] }[]> {
  const places = new Map(blocks.map(({ piece }, index) => [piece, index]));
  if (!places.has(undefined)) return [];
  const keys = blocks.map(({ html, piece }) => (piece ? undefined : tokenKeysOf(html)));
  const pairs: { piece: Piece; before: Article; run: Block[]; score: number }[] = [];
  let expected = 0;
  for (const piece of pieces) {
    const place = places.get(piece);
    expected = (place ?? expected) + 1;
    // What is no markdown has no markup to keep, and its spaces may count.
    if (place !== undefined || format.asTyped(piece.source) !== undefined) continue;
    const before = await renderAlone(piece, render);
    const kind = kindOf(before.html);
    const [own, { length }] = [tokenKeysOf(before.html), split(before.html, format)];
    for (let at = Math.max(0, expected - REACH); length > 0 && at < expected + REACH; at++) {
      const [run, sets] = [blocks.slice(at, at + length), keys.slice(at, at + length)];
      if (run.length < length || sets.includes(undefined) || kindOf(run[0]?.html ?? "") !== kind) continue;
      const score = likeness(own, new Set(sets.flatMap((set) => [...(set ?? [])])));
      if (score >= MIN_LIKENESS)
        pairs.push({ piece, before, run, score: score - Math.abs(at + 1 - expected) / 1000 });
    }
  }
  const taken = new Set<Piece | Block>();
  return pairs
    .sort((a, b) => b.score - a.score)
    .filter(({ piece, run }) => {
      if ([piece, ...run].some((each) => taken.has(each))) return false;
      for (const each of [piece, ...run]) taken.add(each);
      return true;
    });
}
