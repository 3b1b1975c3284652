import { hasTextAt, isPadding, part, Uncleanable } from "./bytes.ts";
import { cleanPng } from "./png.ts";

/** Bytes that a copy keeps, and where they stand in it. */
interface Piece {
  readonly start: number;
  readonly bytes: Buffer;
}

/** What the header that BMP and ICO share says. */
interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly bitsAPixel: number;
  /** Of the header, with the colour masks and the palette that follow it. */
  readonly headLength: number;
  /** Of the pixels, where they are compressed. */
  readonly packedLength?: number | undefined;
}

const FILE_HEAD_LENGTH = 14;
const OS2_HEADER_LENGTH = 12;
const PLAIN_HEADER_LENGTH = 40;
const PROFILE_HEADER_LENGTH = 124;
const UNCOMPRESSED = 0;
const RUN_LENGTH_CODES = [1, 2];
/** By the compression that has them. A longer header holds the masks itself. */
const MASK_LENGTHS: ReadonlyMap<number, number> = new Map([
  [3, 12],
  [6, 16],
]);
const ICO_HEAD_LENGTH = 6;
const ICO_ENTRY_LENGTH = 16;

/** A BMP has no tags, but anything may lie between its parts or after them. */
export function cleanBmp(bytes: Buffer): Buffer {
  const header = bytes.subarray(FILE_HEAD_LENGTH);
  const bitmap = bitmapOf(header);
  const pieceAt = (start: number, length: number): Piece => ({ start, bytes: part(bytes, start, length) });
  const pixelsStart = bytes.readUInt32LE(10);
  const pixelsLength = bitmap.packedLength ?? rowLength(bitmap.width, bitmap.bitsAPixel) * bitmap.height;
  const pieces = [pieceAt(0, FILE_HEAD_LENGTH + bitmap.headLength), pieceAt(pixelsStart, pixelsLength)];
  // A profile that is only linked to is a path on the writer's computer, and goes.
  const hasProfile = header.readUInt32LE(0) >= PROFILE_HEADER_LENGTH && hasTextAt(header, 56, "DEBM");
  if (hasProfile) pieces.push(pieceAt(FILE_HEAD_LENGTH + header.readUInt32LE(112), header.readUInt32LE(116)));
  const result = withOnly(pieces, bytes);
  if (result !== bytes) result.writeUInt32LE(result.length, 2);
  return result;
}

/** Each size of an icon is a bitmap, or a whole PNG with tags of its own. */
export function cleanIco(bytes: Buffer): Buffer {
  const directory = Buffer.from(part(bytes, 0, ICO_HEAD_LENGTH + ICO_ENTRY_LENGTH * bytes.readUInt16LE(4)));
  const pieces: Piece[] = [{ start: 0, bytes: directory }];
  let room = bytes.length;
  for (let entry = ICO_HEAD_LENGTH; entry < directory.length; entry += ICO_ENTRY_LENGTH) {
    const start = directory.readUInt32LE(entry + 12);
    const image = part(bytes, start, directory.readUInt32LE(entry + 8));
    room -= image.length;
    if (room < 0) throw new RangeError();
    const kept = hasTextAt(image, 0, "\x89PNG") ? cleanPng(image) : cleanIconBitmap(image);
    directory.writeUInt32LE(kept.length, entry + 8);
    pieces.push({ start, bytes: kept });
  }
  return withOnly(pieces, bytes);
}

function cleanIconBitmap(image: Buffer): Buffer {
  const { width, height, bitsAPixel, headLength, packedLength } = bitmapOf(image);
  // The height counts the rows of the picture, and as many of a mask with one bit a pixel.
  const rows = Math.ceil(height / 2);
  const pixelsLength = packedLength ?? rowLength(width, bitsAPixel) * rows;
  const length = headLength + pixelsLength + rowLength(width, 1) * rows;
  return isPadding(image.subarray(length)) ? image : part(image, 0, length);
}

function bitmapOf(header: Buffer): Bitmap {
  const headerLength = header.readUInt32LE(0);
  const fullPalette = (bitsAPixel: number): number => (bitsAPixel <= 8 ? 2 ** bitsAPixel : 0);
  if (headerLength === OS2_HEADER_LENGTH) {
    const bitsAPixel = header.readUInt16LE(10);
    const headLength = headerLength + 3 * fullPalette(bitsAPixel);
    return { width: header.readUInt16LE(4), height: header.readUInt16LE(6), bitsAPixel, headLength };
  }
  if (headerLength < PLAIN_HEADER_LENGTH || headerLength > PROFILE_HEADER_LENGTH) throw new RangeError();
  const compression = header.readUInt32LE(16);
  const isPacked = RUN_LENGTH_CODES.includes(compression);
  if (compression !== UNCOMPRESSED && !isPacked && !MASK_LENGTHS.has(compression))
    throw new Uncleanable("wraps an image of another format");
  const bitsAPixel = header.readUInt16LE(14);
  const masksLength = headerLength === PLAIN_HEADER_LENGTH ? (MASK_LENGTHS.get(compression) ?? 0) : 0;
  const colours = header.readUInt32LE(32) || fullPalette(bitsAPixel);
  const packedLength = isPacked ? header.readUInt32LE(20) : undefined;
  if (packedLength === 0) throw new RangeError();
  return {
    width: header.readInt32LE(4),
    // It is negative where the rows run from the top.
    height: Math.abs(header.readInt32LE(8)),
    bitsAPixel,
    headLength: headerLength + masksLength + 4 * colours,
    packedLength,
  };
}

/** A row is padded to whole words of 32 bits. */
function rowLength(width: number, bitsAPixel: number): number {
  return Math.ceil((width * bitsAPixel) / 32) * 4;
}

/** Zeros stand between the pieces, so that no offset changes. Gives `original` if it holds nothing more. */
function withOnly(pieces: readonly Piece[], original: Buffer): Buffer {
  const result = Buffer.alloc(original.length);
  let end = 0;
  for (const { start, bytes } of pieces) {
    bytes.copy(result, start);
    end = Math.max(end, start + bytes.length);
  }
  return result.equals(original) ? original : result.subarray(0, end);
}
