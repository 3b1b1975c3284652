import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { skipsWithout } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readMedia } from "../../src/render/media.ts";
import { withoutMetadata } from "../../src/render/photos/clean.ts";
import { renderBody } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const folder = scratch.folder();
const hasPrograms = ["ffmpeg", "exiftool"].every((name) => !spawnSync(name, ["-ver"]).error);

const run = (program, words) =>
  execFileSync(program, words.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
const read = (name) => readFileSync(path.join(folder, name));
function saved(name, bytes) {
  writeFileSync(path.join(folder, name), bytes);
  return name;
}
function made(name, options) {
  run("ffmpeg", `-y ${options} ${name}`);
  return read(name);
}
const sound = (type, options = "-vn") => made(`made.${type}`, `-f lavfi -i anoisesrc=d=2:seed=1 ${options}`);
const picture = (type, options) => made(`made.${type}`, `-f lavfi -i testsrc=s=30x30 -frames:v 1 ${options}`);
const soundOf = (type, bytes) => run("ffmpeg", `-i ${saved(`seen.${type}`, bytes)} -map 0:a -f md5 -`);
const pixelsOf = (type, bytes) => run("ffmpeg", `-i ${saved(`seen.${type}`, bytes)} -f md5 -`);
const tagsOf = (type, bytes) => run("exiftool", `-a -ee -n -s -G1 ${saved(`seen.${type}`, bytes)}`);

const joined = (...parts) =>
  Buffer.concat(parts.map((each) => (Buffer.isBuffer(each) ? each : Buffer.from(each, "latin1"))));
function number(value, order = "LE") {
  const bytes = Buffer.alloc(4);
  bytes[`writeUInt32${order}`](value);
  return bytes;
}
const chunk = (name, body) => joined(name, number(body.length), body, Buffer.alloc(body.length % 2));
const sevenBits = (size) => Buffer.from([21, 14, 7, 0].map((shift) => (size >> shift) & 127));
const id3 = (start, frames) => joined(`ID3${start}`, sevenBits(frames.length), frames);
const id3Frame = (name, body) => joined(name, number(body.length, "BE"), "\0\0", body);
const ID3V1 = joined("TAG", "Song".padEnd(94, "\0"), "SECRET".padEnd(30, "\0"), "\xff");
const LYRICS = "LYRICSBEGININF00006SECRET000025LYRICS200";

const PRIVATE = "-metadata title=Song -metadata location=+48.85+002.35/ -metadata comment=SECRET";
const COVER = "-i cover.jpg -map 0 -map 1 -c:v copy -disposition:v attached_pic";
let cover: Buffer;
const coverTag = () => id3("\x03\0\0", id3Frame("APIC", joined("\0image/jpeg\0\x03\0", cover)));
function apeTag() {
  const item = joined(number(cover.length), number(2), "Cover Art (Front)\0", cover);
  const edge = (flags) =>
    joined("APETAGEX", number(2000), number(item.length + 32), number(1), number(flags), Buffer.alloc(8));
  return joined(edge(0xa0000000), item, edge(0x80000000));
}

function expectClean(type, before, decoded = soundOf, original = before) {
  const after = withoutMetadata(before, type);
  expect(before.toString("latin1")).toContain("SECRET");
  expect(after.toString("latin1")).not.toMatch(/SECRET|48\.85|Exif|PICTURE/);
  expect(tagsOf(type, after)).not.toMatch(/GPS|Location|Picture|Comment +: \S|Warning|Error/i);
  expect(decoded(type, after)).toBe(decoded(type, original));
  expect(after.equals(withoutMetadata(after, type))).toBe(true);
  return after;
}

describe.skipIf(skipsWithout("ffmpeg or ExifTool", hasPrograms))("copies of", () => {
  beforeAll(() => {
    // Noise makes it larger than a page of Ogg.
    made("cover.jpg", "-f lavfi -i testsrc=s=400x400,noise=alls=99 -frames:v 1 -q:v 1");
    run("exiftool", "-overwrite_original -GPSLatitude=48.85 -GPSLongitude=2.35 -Artist=SECRET cover.jpg");
    cover = read("cover.jpg");
  });

  test.each([
    ["mp3", `${COVER} -id3v2_version 3 -write_id3v1 1`],
    ["mp3", `${COVER} -ar 8000 -q:a 5`],
    ["flac", COVER],
    ["m4a", COVER],
    ["wav", "-write_bext 1 -metadata description=SECRET -c:a pcm_u8"],
    ["ogg", "-i picture.txt -map_metadata 1 -c:a libvorbis"],
    ["opus", "-i picture.txt -map_metadata 1"],
    ["oga", "-i picture.txt -map_metadata 1 -c:a flac"],
  ])("a %s made with %s keep the sound and the title, and nothing private", async (type, options) => {
    const sized = (bytes) => joined(number(bytes.length, "BE"), bytes);
    const block = joined(number(3, "BE"), sized("image/jpeg"), Buffer.alloc(20), sized(cover));
    saved("picture.txt", `;FFMETADATA1\nMETADATA_BLOCK_PICTURE=${block.toString("base64")}\n`);
    const tagged = sound(type, `${options} ${PRIVATE}`);
    const clean = expectClean(type, tagged);
    expect(tagsOf(type, clean)).toMatch(/Title +: Song/);
    const { media } = await renderBody(scratch, `![](a.${type})\n`, {
      files: { [`posts/a.${type}`]: tagged },
    });
    expect(clean.equals(await readMedia(media[0]))).toBe(true);
  });

  test.each([
    ["mp3", "-write_id3v1 1"],
    ["mp3", "-ar 22050 -metadata replaygain_track_gain=-1.5dB"],
    ["flac", "-channel_layout 2.1"],
    ["wav", "-c:a pcm_f32le"],
    ["wav", "-seekable 0"],
    ["ogg", "-c:a libvorbis"],
    ["opus", "-metadata R128_TRACK_GAIN=-512"],
    ["oga", "-c:a flac"],
  ])("a %s made with %s, with nothing to remove, keep its bytes", (type, options) => {
    const plain = sound(type, `${options} -metadata title=Song -metadata artist=Me`);
    expect(plain.equals(withoutMetadata(plain, type))).toBe(true);
  });

  test.each(["mp3", "flac", "ogg", "wav"])("a %s lose the tags that were added to its end", (type) => {
    const plain = sound(type);
    expectClean(type, joined(plain, apeTag(), LYRICS, ID3V1), soundOf, plain);
  });

  test.each([
    ["version 2", () => id3("\x02\0\0", joined("TT2\0\0\x05\0Song", "COM\0\0\x0b\0eng\0SECRET"))],
    ["escaped frames", () => id3("\x03\0\x80", id3Frame("PRIV", "SECRET"))],
    ["old data in its padding", () => id3("\x03\0\0", joined(id3Frame("TIT2", "\0Song"), "\0\0SECRET"))],
    ["a second tag", () => joined(coverTag(), coverTag())],
    ["a photo after it", () => joined(coverTag(), cover)],
  ])("an MP3 whose tag has %s lose what is private", (_name, tag) => {
    const plain = sound("mp3", "-id3v2_version 0");
    expectClean("mp3", joined(tag(), plain, cover), soundOf, plain);
  });

  test("files that were joined lose the tags between them", () => {
    const cut = sound("mp3", "-id3v2_version 0").subarray(0, -100);
    const tag = id3("\x03\0\0", id3Frame("PRIV", "SECRET"));
    expect(joined(cut, cut).equals(withoutMetadata(joined(cut, tag, cut), "mp3"))).toBe(true);
    expectClean("opus", joined(sound("opus"), sound("opus", PRIVATE)));
  });

  test("a FLAC lose an ID3 tag before it", () => {
    const plain = sound("flac");
    expect(plain.equals(withoutMetadata(joined(coverTag(), plain), "flac"))).toBe(true);
  });

  test("a WAV lose a field recorder's chunks", () => {
    const notes = ["iXML", "guan", "_PMX", "JUNK"].map((name) => chunk(name, "<GPS>SECRET</GPS>"));
    const labels = chunk("LIST", joined("adtl", chunk("labl", "\0\0\0\0SECRET")));
    const plain = sound("wav");
    const tagged = chunk(
      "RIFF",
      joined("WAVE", ...notes, plain.subarray(12), labels, chunk("id3 ", coverTag())),
    );
    expect(plain.equals(expectClean("wav", tagged))).toBe(true);
  });

  test("a sound that is pasted into the text lose its tags", async () => {
    const tagged = sound("mp3", PRIVATE);
    const body = (bytes) => `<audio src="data:audio/mpeg;base64,${bytes.toString("base64")}"></audio>\n`;
    expect((await renderBody(scratch, body(tagged))).markdown).toBe(body(expectClean("mp3", tagged)));
  });

  test.each([
    ["flac", () => joined(sound("flac"), cover), "is damaged"],
    ["ogg", () => sound("ogg", "-i cover.jpg -map 0 -map 1 -c:v libtheora"), "holds another track"],
    ["ogg", () => sound("ogg").subarray(0, -10), "cut short"],
    ["mp3", () => joined(coverTag(), cover), "is damaged"],
    ["bmp", () => picture("bmp", "-pix_fmt bgr24").fill(4, 30, 31), "wraps an image"],
  ])("a %s that cannot be cleaned are refused", (type, file, cause) => {
    expect(withoutMetadata(file(), type).objection).toContain(cause);
  });

  test.each([
    ["bmp", "-pix_fmt bgr24"],
    ["bmp", "-pix_fmt pal8"],
    ["bmp", "-pix_fmt rgb565le"],
    ["bmp", "-pix_fmt monob"],
    ["ico", "-c:v bmp -pix_fmt bgra"],
    ["ico", "-c:v bmp -pix_fmt pal8"],
    ["ico", "-c:v png -pix_fmt rgba"],
  ])("a %s made with %s keep its bytes, and nothing that follows them", (type, options) => {
    const plain = picture(type, options);
    expect(withoutMetadata(plain, type)).toEqual(plain);
    expect(withoutMetadata(joined(plain, cover), type)).toEqual(plain);
  });

  test("a BMP lose what lies before its pixels, and an icon the tags of its PNG", () => {
    const plain = picture("bmp", "-pix_fmt bgr24");
    const gapped = joined(
      plain.subarray(0, 10),
      number(60),
      plain.subarray(14, 54),
      "SECRET",
      plain.subarray(54),
    );
    expectClean("bmp", gapped, pixelsOf);
    const head = picture("ico", "-c:v png -pix_fmt rgba").subarray(0, 14);
    picture("png", "-pix_fmt rgba");
    run("exiftool", "-overwrite_original -GPSLatitude=48.85 -Comment=SECRET made.png");
    expectClean("ico", joined(head, number(read("made.png").length), number(22), read("made.png")), pixelsOf);
  });

  test.each(["mp3", "flac", "ogg", "opus", "wav", "bmp", "ico"])(
    "a damaged %s are made or refused",
    (type) => {
      const whole = /bmp|ico/.test(type) ? picture(type, "-pix_fmt bgra") : sound(type, `-t 0.2 ${PRIVATE}`);
      const place = fc.oneof(fc.nat(200), fc.nat(whole.length - 1));
      const damage = fc.array(fc.tuple(place, fc.constantFrom(0, 1, 127, 255)), { minLength: 1 });
      const property = fc.property(damage, (changes) => {
        const bytes = Buffer.from(whole);
        for (const [at, value] of changes) bytes[at] = value;
        const copy = withoutMetadata(bytes, type);
        return "objection" in copy || copy.length <= bytes.length;
      });
      fc.assert(property, { seed: 1, numRuns: 500 });
    },
  );
});
