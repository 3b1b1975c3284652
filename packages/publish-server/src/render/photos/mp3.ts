import { isPadding } from "./bytes.ts";
import { cleanId3, cleanId3v1, id3At, withoutClosingTags } from "./id3.ts";

const MPEG_1 = 3;
const LAYER_III = 1;
/** In kbit/s, by the index in a frame's header. A zero is a rate that the header does not give. */
const MPEG_1_BIT_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const LATER_BIT_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
/** By version: MPEG 2.5, none, MPEG 2 and MPEG 1. */
const SAMPLE_RATES = [[11025, 12000, 8000], [], [22050, 24000, 16000], [44100, 48000, 32000]];
/** Any bytes may look like one frame's header. So many frames in a row do not come about by chance. */
const CONVINCING_RUN = 4;

/** Keeps the frames of sound and the tags that name the piece. Whatever else lies around or between them goes. */
export function cleanMp3(bytes: Buffer): Buffer {
  const stream = withoutClosingTags(bytes);
  const kept: Buffer[] = [];
  let hasSound = false;
  let gapStart = 0;
  for (let at = 0; at < stream.length; ) {
    const tag = id3At(stream, at);
    const found = tag ?? framesAt(stream, at);
    if (!found) {
      at++;
      continue;
    }
    const gap = stream.subarray(gapStart, at);
    if (isPadding(gap)) kept.push(gap);
    kept.push(tag ? cleanId3(tag) : found);
    hasSound ||= !tag;
    at += found.length;
    gapStart = at;
  }
  if (!hasSound) throw new RangeError();
  const rest = stream.subarray(gapStart);
  if (isPadding(rest)) kept.push(rest);
  return Buffer.concat([...kept, cleanId3v1(bytes)]);
}

/** The unbroken run of frames that starts here, if one does. */
function framesAt(stream: Buffer, start: number): Buffer | undefined {
  let count = 0;
  let lastStart = start;
  let end = start;
  for (let length = frameLength(stream, end); length > 0; length = frameLength(stream, end)) {
    lastStart = end;
    end += length;
    count++;
  }
  const endsWithFile = count > 0 && end === stream.length;
  if (count < CONVINCING_RUN && !endsWithFile) return undefined;
  // Where files were joined, a frame that was cut short would take in the start of the next file's tag.
  for (let at = lastStart; at < end && end !== stream.length; at++) {
    if (id3At(stream, at)) return stream.subarray(start, at);
  }
  return stream.subarray(start, end);
}

/** Zero if no frame starts here. */
function frameLength(stream: Buffer, at: number): number {
  if (stream[at] !== 0xff || at + 4 > stream.length) return 0;
  const header = stream.readUInt32BE(at);
  const hasSync = header >>> 21 === 0x7ff;
  const version = (header >> 19) & 3;
  const layer = (header >> 17) & 3;
  const bitRate = (version === MPEG_1 ? MPEG_1_BIT_RATES : LATER_BIT_RATES)[(header >> 12) & 15];
  const sampleRate = SAMPLE_RATES[version]?.[(header >> 10) & 3];
  if (!hasSync || layer !== LAYER_III || !bitRate || !sampleRate) return 0;
  const samples = version === MPEG_1 ? 1152 : 576;
  const padding = (header >> 9) & 1;
  return Math.floor((samples * bitRate * 1000) / (8 * sampleRate)) + padding;
}
