import { moreLine, type Paging } from "@draftwire/shared/text/cursor";
import { collect, NEWLINE, type Pieces } from "../git/output.ts";
import type { Position } from "./position.ts";
import { clipped } from "./text.ts";

/** The cursor line and the two remarks that only the finished page can know of. */
const LATE_LINES_BYTES = 260;
/** A block up to this size moves to the next page whole. */
const UNSPLIT_BYTES = 1500;

/** Shortens the notes, when pages are very small, so that most of a page is left for the answer. */
export function fittedNotes(notes: readonly string[], { maxBytes }: Paging): string[] {
  return notes.map((note) => clipped(note, Math.floor((maxBytes * 0.3) / notes.length)));
}

/** One page of a result: a heading, an empty line, and blocks of text that may go on in the next page. */
export class Page {
  private readonly paging: Paging;
  private readonly notes: readonly string[];
  private readonly titleBytes: number;
  private body: string = "";
  private free: number;

  constructor(paging: Paging, notes: readonly string[]) {
    this.paging = paging;
    this.notes = fittedNotes(notes, paging);
    this.titleBytes = Math.min(400, Math.floor(paging.maxBytes / 5));
    const notesBytes = Buffer.byteLength(this.notes.join("\n"));
    this.free = paging.maxBytes - this.titleBytes - LATE_LINES_BYTES - notesBytes;
  }

  get room(): number {
    return this.free;
  }

  /** Adds a block from byte `from` on. Returns where to take it up on the next page, or undefined if it fit. */
  write(block: string, from: number = 0): number | undefined {
    return this.add(Buffer.from(block).subarray(from), from, true);
  }

  /** As `write`, but splits only a block that has a page to itself. */
  writeTogether(block: string, from: number): number | undefined {
    return this.body !== "" && Buffer.byteLength(block) > this.free ? from : this.write(block, from);
  }

  /** As `write`, for a block of any size; it reads little more than it uses. */
  async pour(block: Pieces, from: number): Promise<number | undefined> {
    const { bytes, isWhole } = await collect(block, this.free + UNSPLIT_BYTES, from);
    return this.add(bytes, from, isWhole);
  }

  finish(title: string, next?: Position): string {
    const heading = [clipped(title, this.titleBytes)];
    if (next) heading.push(moreLine(this.paging, next.join("_")));
    if (next && !this.body.endsWith("\n")) heading.push("The last line goes on in the next page.");
    if (this.body.includes("\uFFFD"))
      heading.push("\uFFFD marks bytes that are not UTF-8 (Latin-1, perhaps).");
    const top = [...heading, ...this.notes].join("\n");
    return this.body === "" ? top : `${top}\n\n${this.body}`;
  }

  private add(bytes: Buffer, from: number, isWhole: boolean): number | undefined {
    let length = this.longestFit(bytes);
    const isDone = isWhole && length === bytes.length;
    if (!isDone) {
      const isPageEmpty = this.body === "";
      if (!isPageEmpty && (bytes.length <= UNSPLIT_BYTES || this.free < UNSPLIT_BYTES / 3)) return from;
      length = bytes.subarray(0, length).lastIndexOf(NEWLINE) + 1 || (isPageEmpty ? length : 0);
    }
    const text = bytes.toString("utf8", 0, length);
    this.body += text;
    this.free -= Buffer.byteLength(text);
    return isDone ? undefined : from + length;
  }

  private longestFit(bytes: Buffer): number {
    let length = Math.min(bytes.length, this.free);
    for (;;) {
      const shortest = Math.max(0, length - 3);
      while (length > shortest && isInsideCharacter(bytes[length])) length -= 1;
      // Each byte that is not UTF-8 grows to three.
      const excess = Buffer.byteLength(bytes.toString("utf8", 0, length)) - this.free;
      if (excess <= 0) return length;
      length -= Math.ceil(excess / 3);
    }
  }
}

function isInsideCharacter(byte: number | undefined): boolean {
  return byte !== undefined && byte >> 6 === 0b10;
}
