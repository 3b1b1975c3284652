import { chunk } from "es-toolkit";
import { hasTextAt, part } from "./bytes.ts";
import { oggChecksum } from "./checksums.ts";

const MARK = "OggS";
const FLAGS_AT = 5;
const POSITION_AT = 6;
const SERIAL_AT = 14;
const NUMBER_AT = 18;
const CHECKSUM_AT = 22;
const COUNT_AT = 26;
const HEAD_LENGTH = 27;
const CONTINUES_PACKET = 1;
const STARTS_STREAM = 2;
/** A packet is cut into segments of this length, and ends with the first that is shorter. */
const FULL_SEGMENT = 255;
const SEGMENTS_A_PAGE = 255;

export interface Page {
  readonly whole: Buffer;
  /** Tells its stream from the file's others. */
  readonly serial: number;
  readonly startsStream: boolean;
  /** The length of each of its segments. */
  readonly lengths: Buffer;
}

/** Leaves out what follows the last page. */
export function pagesIn(bytes: Buffer): Page[] {
  const pages: Page[] = [];
  let at = 0;
  while (hasTextAt(bytes, at, MARK)) {
    const lengths = part(bytes, at + HEAD_LENGTH, bytes.readUInt8(at + COUNT_AT));
    const bodyLength = lengths.reduce((sum, length) => sum + length, 0);
    const whole = part(bytes, at, HEAD_LENGTH + lengths.length + bodyLength);
    const isIntact = numbered(whole, whole.readUInt32LE(NUMBER_AT)).equals(whole);
    if (!isIntact) throw new RangeError();
    const startsStream = (whole.readUInt8(FLAGS_AT) & STARTS_STREAM) !== 0;
    pages.push({ whole, serial: whole.readUInt32LE(SERIAL_AT), startsStream, lengths });
    at += whole.length;
  }
  const hasLostSound = bytes.includes(MARK, at);
  if (hasLostSound || !pages[0]?.startsStream) throw new RangeError();
  return pages;
}

/** Each packet, with the number of pages up to its end, and whether it is the last thing on its page. */
export function* packetsIn(
  pages: readonly Page[],
): Generator<{ packet: Buffer; pageCount: number; endsPage: boolean }> {
  let segments: Buffer[] = [];
  for (const [index, { whole, lengths }] of pages.entries()) {
    let at = HEAD_LENGTH + lengths.length;
    for (const [place, length] of lengths.entries()) {
      segments.push(whole.subarray(at, at + length));
      at += length;
      if (length === FULL_SEGMENT) continue;
      yield { packet: Buffer.concat(segments), pageCount: index + 1, endsPage: place === lengths.length - 1 };
      segments = [];
    }
  }
}

/** The pages for one header packet. They still have to be `numbered`. */
export function headerPages(packet: Buffer, serial: number): Buffer[] {
  const fullSegments = new Array<number>(Math.floor(packet.length / FULL_SEGMENT)).fill(FULL_SEGMENT);
  const tables = chunk([...fullSegments, packet.length % FULL_SEGMENT], SEGMENTS_A_PAGE);
  const pageSize = SEGMENTS_A_PAGE * FULL_SEGMENT;
  return tables.map((lengths, index) => {
    const head = Buffer.alloc(HEAD_LENGTH);
    head.write(MARK);
    if (index > 0) head.writeUInt8(CONTINUES_PACKET, FLAGS_AT);
    // A page on which no packet ends has no position in the sound.
    if (index < tables.length - 1) head.writeBigInt64LE(-1n, POSITION_AT);
    head.writeUInt32LE(serial, SERIAL_AT);
    head.writeUInt8(lengths.length, COUNT_AT);
    return Buffer.concat([
      head,
      Buffer.from(lengths),
      packet.subarray(index * pageSize, (index + 1) * pageSize),
    ]);
  });
}

/** A copy of the page with this place in its stream, and the checksum that goes with it. */
export function numbered(page: Buffer, number: number): Buffer {
  const copy = Buffer.from(page);
  copy.writeUInt32LE(number, NUMBER_AT);
  copy.writeUInt32LE(0, CHECKSUM_AT);
  copy.writeUInt32LE(oggChecksum(copy), CHECKSUM_AT);
  return copy;
}
