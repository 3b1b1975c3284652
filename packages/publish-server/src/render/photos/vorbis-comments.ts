import { isPadding, part } from "./bytes.ts";

/** What names the piece. */
const CREDIT =
  /^(?:TITLE|ARTIST|ALBUM|ALBUMARTIST|TRACKNUMBER|DISCNUMBER|DATE|GENRE|COPYRIGHT|LICENSE|ENCODER)=/i;
/** What a player needs: the loudness, and which speaker each channel is for. */
const PLAYBACK = /^(?:(?:REPLAYGAIN|R128)_\w+|WAVEFORMATEXTENSIBLE_CHANNEL_MASK)=/i;
const LONGEST_NAME = 64;

/** Cleans the tags of FLAC, Vorbis and Opus, which share one form. A cover photo is one of them. */
export function cleanComments(list: Buffer): Buffer {
  const sizedAt = (at: number): Buffer => part(list, at, 4 + list.readUInt32LE(at));
  const encoder = sizedAt(0);
  const total = list.readUInt32LE(encoder.length);
  const kept: Buffer[] = [];
  let at = encoder.length + 4;
  for (let index = 0; index < total; index++) {
    const comment = sizedAt(at);
    const start = comment.toString("latin1", 4, 4 + LONGEST_NAME);
    if (CREDIT.test(start) || PLAYBACK.test(start)) kept.push(comment);
    at += comment.length;
  }
  const count = Buffer.alloc(4);
  count.writeUInt32LE(kept.length);
  // Vorbis ends the list with a byte of 1, and Opus allows any data after it.
  const endMark = list.subarray(at, list[at] === 1 ? at + 1 : at);
  const rest = list.subarray(at + endMark.length);
  return Buffer.concat([encoder, count, ...kept, endMark, isPadding(rest) ? rest : Buffer.of()]);
}
