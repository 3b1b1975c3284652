import { hasTextAt, isPadding, part } from "./bytes.ts";

const HEADER_LENGTH = 10;
const HAS_FOOTER = 0x10;
const VERSIONS = [2, 3, 4];
/** Title, artists, album, track, disc, year, genre, copyright, encoder and length, in version 2 and in later ones. */
const KEPT_FRAMES = [
  "TT2 TP1 TP2 TAL TRK TPA TYE TCO TCR TSS TLE",
  "TIT2 TPE1 TPE2 TALB TRCK TPOS TYER TDRC TCON TCOP TSSE TLEN",
].flatMap((names) => names.split(" "));
const FREE_TEXT_FRAMES = ["TXX", "COM", "TXXX", "COMM"];
/** After a language, a name and then only numbers for the player: the loudness, or the silence to skip. */
const PLAYBACK_TEXT =
  /^\W{0,3}(?:[a-z]{3}\W{0,2})?(?:iTunSMPB|iTunNORM|replaygain_(?:track|album)_(?:gain|peak))\W{0,2}[\da-f .+-]*$/i;

const ID3V1_LENGTH = 128;
const ID3V1_COMMENT_START = 97;
const ID3V1_TRACK_MARK = 125;
const ID3V1_GENRE = 127;
const ENHANCED_ID3V1_LENGTH = 227;
const APE_FOOTER_LENGTH = 32;
const APE_HAS_HEADER = 0x80;
const LYRICS_END = "LYRICS200";
const LYRICS_SIZE_DIGITS = 6;

/** The whole ID3v2 tag that starts here, if one does. */
export function id3At(bytes: Buffer, at: number): Buffer | undefined {
  if (!hasTextAt(bytes, at, "ID3") || !VERSIONS.includes(bytes[at + 3] ?? 0)) return undefined;
  const footerLength = bytes.readUInt8(at + 5) & HAS_FOOTER ? HEADER_LENGTH : 0;
  return part(bytes, at, HEADER_LENGTH + sevenBitNumber(part(bytes, at + 6, 4)) + footerLength);
}

/** The ID3v2 tag with only the frames that name the piece. Empty if it has none. */
export function cleanId3(tag: Buffer): Buffer {
  const version = tag.readUInt8(3);
  // A flag means that the frames are escaped, compressed or displaced. No player needs them, so all go.
  if (tag.readUInt8(5) !== 0) return Buffer.of();
  const nameLength = version === 2 ? 3 : 4;
  const headLength = version === 2 ? 6 : 10;
  const kept: Buffer[] = [];
  let at = HEADER_LENGTH;
  while (at + headLength <= tag.length && tag[at] !== 0) {
    const name = tag.toString("latin1", at, at + nameLength);
    const size = part(tag, at + nameLength, nameLength);
    const end = at + headLength + (version === 4 ? sevenBitNumber(size) : size.readUIntBE(0, nameLength));
    if (end > tag.length) break;
    if (isKept(name, tag.subarray(at + headLength, end))) kept.push(tag.subarray(at, end));
    at = end;
  }
  const frames = Buffer.concat(kept);
  const isUnchanged = HEADER_LENGTH + frames.length === at && isPadding(tag.subarray(at));
  if (isUnchanged) return tag;
  if (frames.length === 0) return frames;
  const size = Buffer.from([21, 14, 7, 0].map((shift) => (frames.length >> shift) & 0x7f));
  return Buffer.concat([tag.subarray(0, 6), size, frames]);
}

function isKept(name: string, body: Buffer): boolean {
  if (KEPT_FRAMES.includes(name)) return true;
  // Without its zeros, UTF-16 spells these as ASCII does.
  return FREE_TEXT_FRAMES.includes(name) && PLAYBACK_TEXT.test(body.toString("latin1").replaceAll("\0", ""));
}

function sevenBitNumber(bytes: Buffer): number {
  return bytes.reduce((sum, byte) => sum * 128 + (byte & 0x7f), 0);
}

/** The ID3v1 tag that ends the file, without its comment. Empty if there is none. */
export function cleanId3v1(bytes: Buffer): Buffer {
  if (!hasTextAt(bytes, bytes.length - ID3V1_LENGTH, "TAG")) return Buffer.of();
  const tag = Buffer.from(bytes.subarray(-ID3V1_LENGTH));
  // After a zero, the comment's last byte is the track's number.
  const commentEnd = tag[ID3V1_TRACK_MARK] === 0 ? ID3V1_TRACK_MARK : ID3V1_GENRE;
  return tag.fill(0, ID3V1_COMMENT_START, commentEnd);
}

/** Taggers add ID3, APE and Lyrics3 tags to the end of any kind of sound file, in any order. */
export function withoutClosingTags(bytes: Buffer): Buffer {
  let rest = bytes;
  for (let length = closingTagLength(rest); length > 0; length = closingTagLength(rest)) {
    rest = part(rest, 0, rest.length - length);
  }
  return rest;
}

function closingTagLength(bytes: Buffer): number {
  const end = bytes.length;
  if (hasTextAt(bytes, end - APE_FOOTER_LENGTH, "APETAGEX")) {
    const footer = bytes.subarray(-APE_FOOTER_LENGTH);
    const headerLength = footer.readUInt8(23) & APE_HAS_HEADER ? APE_FOOTER_LENGTH : 0;
    return headerLength + footer.readUInt32LE(12);
  }
  if (hasTextAt(bytes, end - LYRICS_END.length, LYRICS_END)) {
    const footer = bytes.subarray(-LYRICS_END.length - LYRICS_SIZE_DIGITS);
    return footer.length + Number(footer.toString("latin1", 0, LYRICS_SIZE_DIGITS));
  }
  if (hasTextAt(bytes, end - ID3V1_LENGTH, "TAG")) {
    const isEnhanced = hasTextAt(bytes, end - ID3V1_LENGTH - ENHANCED_ID3V1_LENGTH, "TAG+");
    return ID3V1_LENGTH + (isEnhanced ? ENHANCED_ID3V1_LENGTH : 0);
  }
  if (hasTextAt(bytes, end - HEADER_LENGTH, "3DI"))
    return 2 * HEADER_LENGTH + sevenBitNumber(bytes.subarray(-4));
  return 0;
}
