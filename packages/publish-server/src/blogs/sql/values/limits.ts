import type { Remark } from "../../../remarks/remark.ts";
import type { Cell, Column, Table } from "../schema/schema.ts";

const OUTSIDE_UTF8MB3 = /[\u{10000}-\u{10ffff}]/u;
const OUTSIDE_CHARSET: Readonly<Record<string, RegExp>> = {
  utf8: OUTSIDE_UTF8MB3,
  utf8mb3: OUTSIDE_UTF8MB3,
  ucs2: OUTSIDE_UTF8MB3,
  ascii: /\P{ASCII}/u,
  "iso-8859-1": /[\u0100-\u{10ffff}]/u,
  // MySQL's latin1 is Windows-1252.
  latin1: /[^\p{ASCII}\u00a0-\u00ff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]/u,
};

/** A character of the text that the column would refuse or garble. */
export function unstorableIn(column: Column, text: string): string | undefined {
  if (text.includes("\0")) return "\0";
  return OUTSIDE_CHARSET[column.charset ?? ""]?.exec(text)?.[0];
}

/** Why the column cannot hold the value whole. `subject` names the value for people. */
export function whyNotStorable(table: Table, column: Column, cell: Cell, subject: string): Remark[] {
  if (typeof cell !== "string") return [];
  const { maxCharacters, maxBytes, choices, charset = "" } = column;
  const place = `${table.name}.${column.name}`;
  const character = unstorableIn(column, cell);
  if (character === "\0") return [{ code: "nulCharacter", subject }];
  if (character) return [{ code: "outsideCharset", subject, character, place, charset }];
  const within = (size: number, most: number, unit: string): Remark[] =>
    size > most ? [{ code: "tooLongForColumn", subject, size, unit, place, most }] : [];
  if (maxCharacters !== undefined && cell.length > maxCharacters)
    return within([...cell].length, maxCharacters, "characters");
  if (choices.length > 0 && !choices.includes(cell))
    return [{ code: "notAmongChoices", subject, value: cell, place, choices }];
  if (maxBytes === undefined) return [];
  return within(charset.startsWith("utf8") ? Buffer.byteLength(cell) : cell.length, maxBytes, "bytes");
}
