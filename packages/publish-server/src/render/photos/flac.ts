import { hasTextAt, isPadding, part } from "./bytes.ts";
import { flacChecksum } from "./checksums.ts";
import { id3At, withoutClosingTags } from "./id3.ts";
import { cleanComments } from "./vorbis-comments.ts";

const MARK = "fLaC";
const HEAD_LENGTH = 4;
const IS_LAST = 0x80;
const STREAM_INFO = 0;
const PADDING = 1;
const SEEK_TABLE = 3;
const COMMENTS = 4;

export function cleanFlac(bytes: Buffer): Buffer {
  const stream = withoutClosingTags(bytes.subarray(id3At(bytes, 0)?.length ?? 0));
  if (!hasTextAt(stream, 0, MARK)) throw new RangeError();
  const kept = [stream.subarray(0, MARK.length)];
  let at = MARK.length;
  let block: Buffer;
  do {
    block = part(stream, at, HEAD_LENGTH + stream.readUIntBE(at + 1, 3));
    kept.push(cleanFlacBlock(block));
    at += block.length;
  } while (!isLastFlacBlock(block));
  const frames = stream.subarray(at);
  // Each frame ends in its own checksum, which brings the sum back to zero. Anything else among them does not.
  if (flacChecksum(frames) !== 0) throw new RangeError();
  return Buffer.concat([...kept, frames]);
}

export function isLastFlacBlock(block: Buffer): boolean {
  return (block.readUInt8(0) & IS_LAST) !== 0;
}

/** A block that is not needed, such as a picture, becomes empty padding, so that the number of blocks stays. */
export function cleanFlacBlock(block: Buffer): Buffer {
  const lastFlag = block.readUInt8(0) & IS_LAST;
  const type = block.readUInt8(0) & ~IS_LAST;
  const body = block.subarray(HEAD_LENGTH);
  if (type === STREAM_INFO || type === SEEK_TABLE || (type === PADDING && isPadding(body))) return block;
  if (type !== COMMENTS) return Buffer.of(lastFlag | PADDING, 0, 0, 0);
  const comments = cleanComments(body);
  const head = Buffer.of(lastFlag | COMMENTS, 0, 0, 0);
  head.writeUIntBE(comments.length, 1, 3);
  return Buffer.concat([head, comments]);
}
