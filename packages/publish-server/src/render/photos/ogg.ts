import { hasTextAt, part, Uncleanable } from "./bytes.ts";
import { cleanFlacBlock, isLastFlacBlock } from "./flac.ts";
import { headerPages, numbered, type Page, packetsIn, pagesIn } from "./ogg-pages.ts";
import { cleanComments } from "./vorbis-comments.ts";

/** A stream has a packet that names its codec, then header packets, then sound. */
interface Codec {
  /** How the first packet starts. */
  readonly mark: string;
  cleanHeader(packet: Buffer): Buffer;
  isLastHeader(packet: Buffer): boolean;
}

const VORBIS_COMMENTS = "\x03vorbis";
const VORBIS_SETUP = "\x05vorbis";

const CODECS: readonly Codec[] = [
  {
    mark: "\x01vorbis",
    cleanHeader: (packet) => (isVorbisSetup(packet) ? packet : cleanCommentPacket(packet, VORBIS_COMMENTS)),
    isLastHeader: isVorbisSetup,
  },
  {
    mark: "OpusHead",
    cleanHeader: (packet) => cleanCommentPacket(packet, "OpusTags"),
    isLastHeader: () => true,
  },
  { mark: "\x7fFLAC", cleanHeader: cleanFlacBlock, isLastHeader: isLastFlacBlock },
];

/** Streams may follow one another, each with tags of its own. */
export function cleanOgg(bytes: Buffer): Buffer {
  const streams: Page[][] = [];
  for (const page of pagesIn(bytes)) {
    if (page.startsStream) streams.push([]);
    const stream = streams.at(-1) ?? [];
    stream.push(page);
    if (page.serial !== stream[0]?.serial) throw new Uncleanable("holds another track beside its sound");
  }
  return Buffer.concat(streams.flatMap(cleanStream));
}

function cleanStream(pages: readonly Page[]): Buffer[] {
  const [first, ...others] = pages;
  const [opening, ...strays] = packetsIn(pages.slice(0, 1));
  if (!first || !opening?.endsPage || strays.length > 0) throw new RangeError();
  const codec = CODECS.find(({ mark }) => hasTextAt(opening.packet, 0, mark));
  if (!codec) throw new Uncleanable("holds a track that is not Vorbis, Opus or FLAC");

  const { headers, soundPages } = splitAfterHeaders(others, codec);
  const cleaned = headers.map(codec.cleanHeader);
  if (Buffer.concat(cleaned).equals(Buffer.concat(headers))) return pages.map(({ whole }) => whole);
  const rebuilt = [
    first.whole,
    ...cleaned.flatMap((packet) => headerPages(packet, first.serial)),
    ...soundPages.map(({ whole }) => whole),
  ];
  return rebuilt.map(numbered);
}

function splitAfterHeaders(pages: readonly Page[], codec: Codec): { headers: Buffer[]; soundPages: Page[] } {
  const headers: Buffer[] = [];
  for (const { packet, pageCount, endsPage } of packetsIn(pages)) {
    headers.push(packet);
    // Every codec has its sound start on a new page.
    if (codec.isLastHeader(packet) && endsPage) return { headers, soundPages: pages.slice(pageCount) };
    if (codec.isLastHeader(packet)) break;
  }
  throw new RangeError();
}

function isVorbisSetup(packet: Buffer): boolean {
  return hasTextAt(packet, 0, VORBIS_SETUP);
}

function cleanCommentPacket(packet: Buffer, mark: string): Buffer {
  if (!hasTextAt(packet, 0, mark)) throw new RangeError();
  return Buffer.concat([part(packet, 0, mark.length), cleanComments(packet.subarray(mark.length))]);
}
