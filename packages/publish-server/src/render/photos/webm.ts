import { part } from "./bytes.ts";

interface Element {
  readonly id: number;
  readonly whole: Buffer;
  /** Empty when its size is not given, as in a live recording. Its children then follow it. */
  readonly body: Buffer;
}

const [SEGMENT, TAGS, ATTACHMENTS, TAG, SIMPLE_TAG, TAG_NAME, VOID] = [
  0x18538067, 0x1254c367, 0x1941a469, 0x7373, 0x67c8, 0x45a3, 0xec,
];
const [TRACKS, TRACK, TRACK_NAME, TARGETS, TARGET_TRACK] = [0x1654ae6b, 0xae, 0x536e, 0x63c0, 0x63c5];
const PARENTS = [SEGMENT, TRACKS, TRACK, TAGS, TAG];
const KEPT_TAGS =
  /^(?:ENCODER|DURATION|ALPHA_MODE|HANDLER_NAME|VENDOR_ID|TITLE|COPYRIGHT|\w+_BRANDS?|MINOR_VERSION)$/i;

/** Converters copy a phone's location into the tags. They are blanked in place, since the index counts bytes. */
export function cleanWebm(bytes: Buffer): Buffer {
  const result = Buffer.from(bytes);
  const clean = (parent: Buffer, isOfTrack: boolean): void => {
    for (const { id, whole, body } of elementsIn(parent)) {
      if (PARENTS.includes(id)) clean(body, id === TAG && isAboutTrack(body));
      else if (id === ATTACHMENTS || id === TRACK_NAME || (id === SIMPLE_TAG && !isKept(body, isOfTrack))) {
        const width = Math.min(whole.length - 1, 4);
        whole.fill(0).writeUInt8(VOID);
        whole.writeUIntBE(2 ** (7 * width) + whole.length - 1 - width, 1, width);
      }
    }
  };
  clean(result, false);
  return result;
}

function childOf(parent: Buffer, id: number): Buffer | undefined {
  return [...elementsIn(parent)].find((child) => child.id === id)?.body;
}

function isAboutTrack(tag: Buffer): boolean {
  const targets = childOf(tag, TARGETS);
  return targets !== undefined && childOf(targets, TARGET_TRACK) !== undefined;
}

/** A track's title is often the name of the clip that it was cut from. */
function isKept(tag: Buffer, isOfTrack: boolean): boolean {
  const name = childOf(tag, TAG_NAME)?.toString() ?? "";
  return KEPT_TAGS.test(name) && !(isOfTrack && /^title$/i.test(name));
}

function* elementsIn(parent: Buffer): Generator<Element> {
  // A number's leading zeros say how many more bytes it has.
  const numberAt = (at: number): Buffer => part(parent, at, Math.clz32(parent.readUInt8(at)) - 23);
  for (let start = 0; start < parent.length; ) {
    const id = numberAt(start);
    const size = numberAt(start + id.length);
    const largest = (1n << BigInt(7 * size.length)) - 1n;
    const length = BigInt(`0x${size.toString("hex")}`) & largest;
    const body = part(parent, start + id.length + size.length, length === largest ? 0 : Number(length));
    const whole = part(parent, start, id.length + size.length + body.length);
    yield { id: id.readUIntBE(0, id.length), whole, body };
    start += whole.length;
  }
}
