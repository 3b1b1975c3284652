import { hasTextAt, isPadding, part } from "./bytes.ts";
import { cleanId3, id3At, withoutClosingTags } from "./id3.ts";

interface Chunk {
  readonly name: string;
  readonly body: Buffer;
  /** With its name and size, and the byte that makes its length even. */
  readonly whole: Buffer;
}

const FILE_HEAD_LENGTH = 12;
const HEAD_LENGTH = 8;
const SOUND = "data";
const NEEDED = ["fmt ", "fact", SOUND];
/** Title, artist, album, track (in two spellings), date, genre, copyright and encoder. */
const KEPT_INFO = ["INAM", "IART", "IPRD", "ITRK", "IPRT", "ICRD", "IGNR", "ICOP", "ISFT"];
const INFO = "INFO";

/** Field recorders write their position into chunks of their own, such as `bext`, `iXML` and `guan`. */
export function cleanWav(bytes: Buffer): Buffer {
  if (!hasTextAt(bytes, 0, "RIFF")) throw new RangeError();
  const chunks = chunksIn(withoutTagsOutside(bytes).subarray(FILE_HEAD_LENGTH));
  if (!chunks.some(({ name, body }) => name === SOUND && body.length > 0)) throw new RangeError();
  const result = Buffer.concat([part(bytes, 0, FILE_HEAD_LENGTH), ...chunks.map(cleanChunk)]);
  if (result.equals(bytes)) return bytes;
  result.writeUInt32LE(result.length - HEAD_LENGTH, 4);
  return result;
}

/** Where the file is as long as it says, what looks like a closing tag is sound or part of a chunk. */
function withoutTagsOutside(bytes: Buffer): Buffer {
  return HEAD_LENGTH + bytes.readUInt32LE(4) === bytes.length ? bytes : withoutClosingTags(bytes);
}

/** Stops at what is no chunk. */
function chunksIn(bytes: Buffer): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = 0; at + HEAD_LENGTH <= bytes.length; ) {
    const name = bytes.toString("latin1", at, at + 4);
    const size = bytes.readUInt32LE(at + 4);
    const end = at + HEAD_LENGTH + size;
    // A recording that was streamed gives its sound the largest size, and simply ends.
    if (end > bytes.length && name !== SOUND) break;
    const whole = bytes.subarray(at, end + (size % 2));
    chunks.push({ name, body: bytes.subarray(at + HEAD_LENGTH, end), whole });
    at += whole.length;
  }
  return chunks;
}

/** Empty for a chunk that is left out. */
function cleanChunk({ name, body, whole }: Chunk): Buffer {
  if (NEEDED.includes(name) || isPadding(body)) return whole;
  const kept = keptOf(name, body);
  if (kept.length === 0) return kept;
  if (kept.equals(body)) return whole;
  const head = Buffer.from(whole.subarray(0, HEAD_LENGTH));
  head.writeUInt32LE(kept.length, 4);
  return Buffer.concat([head, kept, Buffer.alloc(kept.length % 2)]);
}

function keptOf(name: string, body: Buffer): Buffer {
  if (name === "LIST" && hasTextAt(body, 0, INFO)) {
    const entries = chunksIn(body.subarray(INFO.length)).filter((entry) => KEPT_INFO.includes(entry.name));
    if (entries.length > 0) return Buffer.concat([Buffer.from(INFO), ...entries.map(({ whole }) => whole)]);
  }
  const tag = name.toLowerCase() === "id3 " ? id3At(body, 0) : undefined;
  return tag ? cleanId3(tag) : Buffer.of();
}
