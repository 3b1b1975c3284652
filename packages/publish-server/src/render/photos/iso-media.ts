import { type Box, blank, boxesIn, childrenOf, descendant, handlerOf, numbersIn } from "./boxes.ts";
import { part, Uncleanable } from "./bytes.ts";

/** A stretch of the file. Without a length, it reaches to the next. */
interface Extent {
  readonly start: number;
  readonly length: number | undefined;
  readonly isKept: boolean;
}

const NOTES = ["©nam", "©ART", "©too", "©swr", "©cpy", "cprt", "name"];
/** The children that each box keeps. One that is not listed keeps all. */
const KEPT_BOXES: ReadonlyMap<string, readonly string[]> = new Map([
  ["file", ["ftyp", "styp", "meta", "moov", "moof", "mfra", "sidx", "mdat"]],
  ["moov", ["mvhd", "iods", "trak", "mvex", "udta", "meta"]],
  ["trak", ["tkhd", "edts", "tapt", "tref", "mdia"]],
  ["udta", ["meta", ...NOTES]],
  ["meta", ["hdlr", "ilst", "dinf", "pitm", "iloc", "iinf", "iref", "iprp", "idat", "grpl"]],
  ["ilst", NOTES],
]);
/** Action cameras, drones and phones record their path in tracks of other kinds, subtitles among them. */
const KEPT_TRACKS = ["vide", "soun", "pict", "auxv"];
const KEPT_ITEMS = ["av01", "grid", "iovl", "iden", "tmap", "sato"];

/** Blanks in place all but the pictures and sound of an AVIF, MP4 or QuickTime file. */
export function cleanIsoMedia(bytes: Buffer): Buffer {
  const result = Buffer.from(bytes);
  const file: Box = { type: "file", whole: result, body: result };
  const offsetOf = (view: Buffer): number => view.byteOffset - result.byteOffset;
  const movie = descendant(file, "moov");
  const tracks = (movie ? childrenOf(movie) : []).filter(({ type }) => type === "trak");
  const meta = descendant(file, "meta");
  const pictures = handlerOf(meta) === "pict" ? meta : undefined;
  const inline = descendant(pictures, "idat")?.body;
  if (!pictures && !tracks.some(isKeptTrack)) throw new RangeError();
  const isFragmented = descendant(movie, "mvex") !== undefined;
  if (isFragmented && !tracks.every(isKeptTrack))
    throw new Uncleanable("has a data track among its fragments");

  const extents = [...tracks.flatMap(chunksOf), ...itemsOf(pictures, inline ? offsetOf(inline) : 0)];
  extents.sort((a, b) => a.start - b.start);
  prune(file);
  const boxes = childrenOf(file);
  inline?.fill(0);
  if (!isFragmented) for (const { type, body } of boxes) if (type === "mdat") body.fill(0);
  const stores = [inline ?? [], boxes.filter(({ type }) => type === "mdat").map(({ body }) => body)].flat();
  for (const [index, { start, length, isKept }] of extents.entries()) {
    if (!isKept || length === 0) continue;
    const store = stores.find((each) => start >= offsetOf(each) && start < offsetOf(each) + each.length);
    if (!store) throw new RangeError();
    const room = store.subarray(start - offsetOf(store));
    const size = length ?? Math.min(room.length, (extents[index + 1]?.start ?? bytes.length) - start);
    bytes.copy(part(room, 0, size), 0, start);
  }
  if (result.equals(bytes)) return bytes;
  const last = boxes.findLast(({ type }) => type !== "free")?.whole ?? result;
  return result.subarray(0, offsetOf(last) + last.length);
}

function isKeptTrack(track: Box): boolean {
  return KEPT_TRACKS.includes(handlerOf(descendant(track, "mdia")));
}

function prune(parent: Box): void {
  const kept = KEPT_BOXES.get(parent.type);
  if (!kept) return;
  const children = childrenOf(parent);
  for (const box of children) {
    const isDropped =
      !kept.includes(box.type) ||
      (box.type === "trak" && !isKeptTrack(box)) ||
      (box.type === "tref" && childrenOf(box).some(({ type }) => type === "tmcd" || type === "chap")) ||
      (box.type === "meta" && !["pict", "mdir"].includes(handlerOf(box)));
    if (isDropped) blank(box);
    else prune(box);
  }
  const last = children.at(-1)?.whole;
  // What follows the last box is no box.
  parent.body.fill(0, last ? last.byteOffset - parent.body.byteOffset + last.length : 0);
}

function chunksOf(track: Box): Extent[] {
  const tables = descendant(track, "mdia", "minf", "stbl");
  const table = (type: string): ((size: number) => number) | undefined => {
    const body = descendant(tables, type)?.body;
    return body && numbersIn(body.subarray(4));
  };
  const isKept = isKeptTrack(track);
  if (isKept && /^(?:jpeg|mjp[ab])$/.test(descendant(tables, "stsd")?.body.toString("latin1", 12, 16) ?? ""))
    throw new Uncleanable("is Motion JPEG");
  const [offsets, runs, sizes] = [table("stco") ?? table("co64"), table("stsc"), table("stsz")];
  if (!offsets || !runs) throw new RangeError();
  const width = descendant(tables, "stco") ? 4 : 8;
  // One size for all samples is, for QuickTime's uncompressed sound, not their size in bytes.
  const listedSizes = sizes?.(4) === 0 && sizes(4) > 0 ? sizes : undefined;
  const samplesFrom = new Map<number, number>();
  for (let left = runs(4); left > 0; left--, runs(4)) samplesFrom.set(runs(4), runs(4));

  const chunks: Extent[] = [];
  for (let chunk = 1, count = offsets(4), samples = 0; chunk <= count; chunk++) {
    samples = samplesFrom.get(chunk) ?? samples;
    let length = 0;
    for (let left = samples; listedSizes && left > 0; left--) length += listedSizes(4);
    chunks.push({ start: offsets(width), length: listedSizes && length, isKept });
  }
  return chunks;
}

/** Also gives EXIF, XMP and thumbnails a type that decoders pass over. */
function itemsOf(meta: Box | undefined, inlineStart: number): Extent[] {
  const [info, places, references] = ["iinf", "iloc", "iref"].map((type) => descendant(meta, type)?.body);
  if (!meta) return [];
  if (!info || !places) throw new RangeError();
  const thumbnails = boxesIn(references?.subarray(4) ?? Buffer.of())
    .filter(({ type }) => type === "thmb")
    .map(({ body }) => body.readUIntBE(0, references?.[0] ? 4 : 2));
  const kept = new Set<number>();
  for (const { body } of boxesIn(info.subarray(info[0] ? 8 : 6))) {
    const idSize = body[0] === 3 ? 4 : 2;
    const id = body.readUIntBE(4, idSize);
    const type = part(body, 6 + idSize, 4);
    if (KEPT_ITEMS.includes(type.toString("latin1")) && !thumbnails.includes(id)) kept.add(id);
    else type.write("free");
  }
  if (kept.size === 0) throw new RangeError();

  const next = numbersIn(places);
  const version = next(4) >>> 24;
  const sizes = next(2);
  const [offsetSize, lengthSize, baseSize] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15];
  const idSize = version < 2 ? 2 : 4;
  const extents: Extent[] = [];
  for (let items = next(idSize); items > 0; items--) {
    const isKept = kept.has(next(idSize));
    const isInline = version > 0 && next(2) === 1;
    next(2);
    const base = next(baseSize) + (isInline ? inlineStart : 0);
    for (let left = next(2); left > 0; left--) {
      if (extents.length > places.length) throw new RangeError();
      next(version > 0 ? sizes & 15 : 0);
      extents.push({ start: base + next(offsetSize), length: next(lengthSize) || undefined, isKept });
    }
  }
  return extents;
}
