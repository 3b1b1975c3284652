// Footnotes' numbers follow from their order, so those are no edit of their own.
import { BACK_LINK, NOTE_MARK } from "../blog/footnotes.ts";

const NOTE_OPENING = /<li id="footnote\d+" class="footnote-item">/g;
const REPEATED_MARK = /\[\d+:\d+\]/;

/** In a whole body, a mark that refers to a note once more keeps its number, since no order says which note that is. */
export function withoutNoteNumbers(html: string, isWhole: boolean): string {
  if (!html.includes("footnote")) return html;
  return html
    .replace(NOTE_MARK, (mark) =>
      isWhole && REPEATED_MARK.test(mark) ? mark : '<sup class="footnote-ref">[note]</sup>',
    )
    .replace(NOTE_OPENING, '<li class="footnote-item">')
    .replace(BACK_LINK, "");
}
