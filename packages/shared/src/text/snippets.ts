import { oneLine } from "./words.ts";

const BYTES_BEFORE = 28;
const BYTES_AFTER = 56;

/** A few words around a match, for a row of a list. */
export function snippetAt(text: string, offset: number): string {
  const { start, end } = around(text, offset, BYTES_BEFORE, BYTES_AFTER);
  return oneLine(text.slice(start, end));
}

/** The whole words within so many UTF-8 bytes, which track tokens across scripts better than characters do. */
export function around(
  text: string,
  offset: number,
  bytesBefore: number,
  bytesAfter: number,
): { start: number; end: number } {
  const lead = Buffer.from(text.slice(Math.max(0, offset - bytesBefore), offset)).subarray(-bytesBefore);
  const tail = Buffer.from(text.slice(offset, offset + bytesAfter)).subarray(0, bytesAfter);
  // A word or a character that the cut went through is dropped.
  const before =
    lead.length < bytesBefore ? lead.toString() : lead.toString().replace(/^\ufffd*(?:[!-~]*\s)?/, "");
  const after =
    tail.length < bytesAfter ? tail.toString() : tail.toString().replace(/(?:\s[!-~]*)?\ufffd*$/, "");
  return { start: offset - before.length, end: offset + after.length };
}
