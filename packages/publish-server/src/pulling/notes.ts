// A post's footnotes as a draft's: `[^1]` in the text, and a definition for each.
import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import type { BodyFormat } from "../blog/body-format.ts";
import { BACK_LINK, NOTE_ITEM, NOTE_MARK, NOTES_RULE, NOTES_SECTION } from "../blog/footnotes.ts";
import { every } from "../blogs/site/html.ts";
import { withoutNoteNumbers } from "../comparing/notes.ts";
import { parsed } from "../comparing/tree.ts";
import { carryHtml } from "./carry.ts";
import { essenceOf, signatureOf } from "./essence.ts";
import type { Piece } from "./piece.ts";
import { markdownOf } from "./to-markdown.ts";

/** Stands for a mark while its paragraph becomes markdown. It is of the private use area. */
const STAND_IN = /\ue000(\d+)\ue000/g;

/**
 * The pieces with markdown footnotes, and with one piece for the list of notes and its rule. They are as given unless
 * that renders back to all the marks and notes, since markdown has no mark inside a block of HTML.
 */
export function withMarkdownNotes(pieces: readonly Piece[], dialect: Dialect, format: BodyFormat): Piece[] {
  const at = pieces.findIndex(({ source }) => isShownAs(NOTES_SECTION, source, format));
  const [rule, section] = [pieces[at - 1], pieces[at]];
  if (!rule || !section || !isShownAs(NOTES_RULE, rule.source, format)) return [...pieces];

  const spelt = (html: string): string | undefined =>
    markdownOf(html.replace(NOTE_MARK, "\ue000$1\ue000"), dialect, format.annotations)?.replace(
      STAND_IN,
      "[^$1]",
    );
  const marked = pieces.filter((piece) => piece !== section && marksIn(piece.source).length > 0);
  const texts = every(marked, ({ shown }) => spelt(shown));
  const definitions = every([...section.source.matchAll(NOTE_ITEM)], ([, number, content = ""]) => {
    const text = spelt(content.replace(BACK_LINK, ""));
    return text && `[^${number}]: ${text.replace(/\n(?=.)/g, "\n    ")}`;
  });
  if (!texts || !definitions) return [...pieces];

  const signature = (html: string): string => signatureOf(essenceOf(parsed(html), format.annotations));
  const rendered = withoutComments([...texts, ...definitions].join("\n\n"), dialect).revision.parsed.toHtml();
  const stored = [...marked.map(({ shown }) => shown), NOTES_RULE, format.asShown(section.source)];
  if (signature(rendered) !== signature(stored.join("\n"))) return [...pieces];

  const source = rule.source + section.before + section.source;
  const markdown = definitions.join("\n\n");
  const notes: Piece = { before: rule.before, source, shown: source, markdown, isHtml: false, isNotes: true };
  return pieces.flatMap((piece) => {
    if (piece === rule) return [];
    if (piece === section) return notes;
    const text = texts[marked.indexOf(piece)];
    if (text === undefined) return piece;
    const marks = Array.from(piece.source.matchAll(NOTE_MARK), ([, number]) => `[^${number}]`);
    return { ...piece, markdown: text, isHtml: false, marks };
  });
}

function isShownAs(opening: string, source: string, format: BodyFormat): boolean {
  return source.includes(opening) && format.asShown(source).trim().startsWith(opening);
}

export function marksIn(html: string): string[] {
  return html.match(NOTE_MARK) ?? [];
}

/** The HTML with these marks in the place of its own, since their numbers follow from the whole body. */
export function withMarks(html: string, marks: readonly string[]): string {
  const left = [...marks];
  return html.replace(NOTE_MARK, (own) => left.shift() ?? own);
}

/**
 * The newly rendered list of notes, in which each note that the post has keeps the blog's own markup. `before` is what
 * the `stored` notes render as.
 */
export function carryNotes(stored: string, before: string, after: string, format: BodyFormat): string {
  const storedItems = stored.match(NOTE_ITEM) ?? [];
  const oldItems: readonly string[] = before.match(NOTE_ITEM) ?? [];
  const textOf = (item: string): string => withoutNoteNumbers(item, false);
  const oldTexts = oldItems.map(textOf);
  const newTexts = new Set(after.match(NOTE_ITEM)?.map(textOf));
  return after.replace(NOTE_ITEM, (item, number: string) => {
    const place = Number(number) - 1;
    const isInPlace = oldTexts[place] === textOf(item) || !oldTexts.includes(textOf(item));
    const index = isInPlace ? place : oldTexts.indexOf(textOf(item));
    const [own, old] = [storedItems[index], oldItems[index]];
    // A new note stands where one that has moved stood.
    if (!own || !old || (textOf(old) !== textOf(item) && newTexts.has(textOf(old)))) return item;
    return carryHtml({ stored: own, before: old, after: item }, { isWithdrawn: () => false, format }) ?? item;
  });
}
