import { oneLine } from "@draftwire/shared/text/words";
import stringWidth from "string-width";

/** What is left of 80 columns inside a host's frame. */
const COLUMNS = 72;
/** What markdown could take for emphasis, a link, a tag, an entity, an escape or a formula. */
const MARKUP = /[*`<[\\~$]|&#?\w+;|(?<![\p{L}\p{N}])_/u;

/** A backslash would show in plain text. Backticks read well there, and in markdown they keep a word as it is. */
function literal(text: string): string {
  return text.replace(/[^\s“”]+/g, (word) => (MARKUP.test(word) ? `\`${word.replaceAll("`", "'")}\`` : word));
}

/** One line that takes at most `rows` of a screen. Only `text`, which may be anyone's, is shortened. */
export function row(before: string, text: string, after: string, rows: number = 1): string {
  const flat = oneLine(text, 2 * rows * COLUMNS).replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
  const letters = Array.from(new Intl.Segmenter().segment(flat), ({ segment }) => segment);
  let line = before + literal(flat) + after;
  while (stringWidth(line) > rows * COLUMNS && letters.pop())
    line = `${before}${literal(letters.join("").trimEnd())}…${after.replace(/^\./, "")}`;
  return line;
}

/** One line, however many rows that takes. */
export function wholeRow(text: string): string {
  return row("", text, "", Number.POSITIVE_INFINITY);
}

/** The rows of a screen that a line from `row` takes. */
export function heightOf(line: string): number {
  return Math.ceil(stringWidth(line) / COLUMNS);
}

/** Whether one row holds all of it. */
export function isWhole(text: string): boolean {
  return stringWidth(literal(text)) <= COLUMNS;
}

/** A form's message before it is cut to length. */
export interface FormRows {
  /** Shown as they are. The first three are all that some hosts show. */
  readonly first: readonly string[];
  /** Most important first. */
  readonly details: readonly string[];
  /** One more row, beside the checkbox. */
  readonly hint: string | undefined;
}
