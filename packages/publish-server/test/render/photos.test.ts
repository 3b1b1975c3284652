import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { skipsWithout } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { mediaName, readMedia } from "../../src/render/media.ts";
import { withoutMetadata } from "../../src/render/photos/clean.ts";
import { renderBody } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const folder = scratch.folder({ "path.srt": "1\n00:00:00,000 --> 00:00:01,000\nGPS(SECRET)\n" });
const hasPrograms = ["ffmpeg", "exiftool"].every((name) => !spawnSync(name, ["-ver"]).error);

const run = (program, words) =>
  execFileSync(program, words.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
const saved = (name, bytes) => {
  writeFileSync(path.join(folder, name), bytes);
  return name;
};
const PICTURE = "-f lavfi -i testsrc=d=1:s=64x48:r=5";
function made(name, options) {
  run("ffmpeg", `-y ${PICTURE} ${options} ${name}`);
  return readFileSync(path.join(folder, name));
}
const still = (type) => made(`plain.${type}`, "-frames:v 1 -flags +bitexact -pix_fmt yuv420p");
function tagged(type, tags) {
  run("exiftool", `-overwrite_original ${tags} ${saved(`tagged.${type}`, still(type))}`);
  return readFileSync(path.join(folder, `tagged.${type}`));
}
const pixelsOf = (type, bytes) => run("ffmpeg", `-i ${saved(`seen.${type}`, bytes)} -sn -dn -f md5 -`);
const tagsOf = (type, bytes) => run("exiftool", `-a -ee -n -s -G1 ${saved(`seen.${type}`, bytes)}`);

const PRIVATE =
  "-GPSLatitude=48.85 -GPSLongitude=2.35 -SerialNumber=SECRET -XMP:City=SECRET -IPTC:City=SECRET -Comment=SECRET";
function expectClean(type, before, after) {
  expect(tagsOf(type, before)).toMatch(/GPS|Location/i);
  expect(tagsOf(type, after)).not.toMatch(/GPS|Location|Serial|Thumbnail|City|Warning|Error/i);
  expect(after.toString("latin1")).not.toMatch(/SECRET|48\.85/);
  expect(pixelsOf(type, after)).toBe(pixelsOf(type, before));
  expect(withoutMetadata(after, type)).toEqual(after);
}

test("a drawing loses its comments, and keeps text that looks like one", () => {
  const svg = (comment) => Buffer.from(`${comment}<svg>é${comment}<text><![CDATA[<!-- a -->]]></text></svg>`);
  expect(withoutMetadata(svg("<!-- SECRET\n<g/> -->"), "svg")).toEqual(svg(""));
});

describe.skipIf(skipsWithout("ffmpeg or ExifTool", hasPrograms))("copies of", () => {
  test.each(["jpg", "png", "webp", "avif", "gif"])(
    "a %s keep the pixels and nothing private",
    async (type) => {
      saved("small.jpg", Buffer.concat([still("jpg"), Buffer.from("SECRET")]));
      const photo = tagged(type, `${PRIVATE} -ThumbnailImage<=small.jpg`);
      const withVideo = Buffer.concat([photo, made("motion.mp4", "-metadata location=+48.85+002.35/")]);
      // A motion photo in AVIF holds its video in a box.
      const box = Buffer.concat([photo, Buffer.from("\0\0\0\x0empvdSECRET", "latin1")]);
      const files = { [`posts/a.${type}`]: type === "avif" ? box : withVideo };
      const { media, blockers } = await renderBody(scratch, `![](a.${type})\n`, { files });
      expect(blockers).toEqual([]);
      const copy = Buffer.from(await readMedia(media[0]));
      expect(media[0].name).toBe(mediaName(copy, type));
      expectClean(type, photo, copy);
    },
  );

  test.each(["jpg", "png", "webp", "avif", "gif"])("a %s with nothing to remove keep its bytes", (type) => {
    expect(withoutMetadata(still(type), type)).toEqual(still(type));
  });

  test.each([
    ["jpg", "II"],
    ["jpg", "MM"],
    ["png", "MM"],
    ["webp", "II"],
  ])("a %s in byte order %s keep its orientation, colours and copyright", (type, order) => {
    const shown = `-ExifByteOrder=${order} -Orientation#=6 -EXIF:ColorSpace#=65535 -InteropIndex#=R03 -EXIF:Gamma=2.2 -EXIF:Copyright=Mine`;
    const copy = withoutMetadata(tagged(type, `${shown} ${PRIVATE}`), type);
    const tags = tagsOf(type, copy);
    for (const tag of [/Orientation +: 6/, /ColorSpace +: 65535/, /: R03/, /Gamma +: 2.2/, /: Mine/])
      expect(tags).toMatch(tag);
    expect(tags).not.toMatch(/GPS|SECRET/);
    const harmless = tagged(type, shown);
    expect(withoutMetadata(harmless, type)).toEqual(harmless);
  });

  const SOUND = "-f lavfi -i sine=d=1";
  const PLACE = "-pix_fmt yuv420p -metadata location=+48.8500+002.3500/";
  test.each([
    ["mp4", "as Android writes it", `${SOUND} ${PLACE}`],
    ["mov", "as an iPhone writes it", `${SOUND} ${PLACE} -movflags use_metadata_tags+faststart`],
    [
      "mov",
      "with uncompressed sound and a timecode",
      `${SOUND} ${PLACE} -c:a pcm_s16le -timecode 01:00:00:00`,
    ],
    ["mp4", "in fragments", `${SOUND} ${PLACE} -movflags frag_keyframe+empty_moov`],
    ["mp4", "with a drone's path", "-i path.srt -pix_fmt yuv420p -c:s mov_text"],
    ["webm", "converted from a phone's", `${SOUND} ${PLACE}`],
  ])("a %s video %s lose its location", (type, _how, options) => {
    const video = made(`video.${type}`, options);
    expectClean(type, video, withoutMetadata(video, type));
  });

  test.each(["mp4", "mov", "webm"])("a %s video lose the titles of its tracks", (type) => {
    const video = made(`video.${type}`, `${SOUND} ${PLACE} -metadata:s title=SECRET`);
    expect(video.toString("latin1")).toContain("SECRET");
    expectClean(type, video, withoutMetadata(video, type));
  });

  test.each(["mp4", "webm"])("a %s video with nothing to remove keep its bytes", (type) => {
    const video = made(`video.${type}`, `${SOUND} -pix_fmt yuv420p`);
    expect(withoutMetadata(video, type)).toEqual(video);
  });

  test("a photo that is pasted into the text lose its location", async () => {
    const photo = tagged("jpg", PRIVATE);
    const body = (bytes) =>
      `![][a] \`data:image/png;base64,iVBORw0KGgoAAAAN...\`\n\n[a]: data:image/jpeg;base64,${bytes.toString("base64")}\n\nIt's here.\n`;
    const clean = withoutMetadata(photo, "jpg");
    const { markdown, html } = await renderBody(scratch, body(photo));
    expect(markdown).toBe(body(clean));
    expect(html).toContain(`,${clean.toString("base64")}"`);
  });

  test("a photo that is pasted as the cover lose its location", async () => {
    const photo = tagged("jpg", PRIVATE);
    const address = (bytes) => `data:image/jpeg;base64,${bytes.toString("base64")}`;
    const { cover } = await renderBody(scratch, "Text.", { cover: address(photo) });
    expect(cover).toBe(address(withoutMetadata(photo, "jpg")));
    expect(cover).not.toBe(address(photo));
  });

  test("a drawing or a PDF lose the location of a photo inside", () => {
    const photo = tagged("jpg", PRIVATE);
    const clean = withoutMetadata(photo, "jpg");
    const svg = (data) => Buffer.from(`<svg>é<image href="data:image/jpeg;base64,${data}"/></svg>`);
    const inLines = photo.toString("base64").replace(/.{76}/g, "$&&#10;");
    expect(withoutMetadata(svg(inLines), "svg")).toEqual(svg(clean.toString("base64")));
    const pdf = (data) =>
      Buffer.concat([Buffer.from("%PDF-1.4\nstream\r\n"), data, Buffer.from("\nendstream")]);
    expect(withoutMetadata(pdf(photo), "pdf")).toEqual(pdf(Buffer.concat([clean], photo.length)));
  });

  test.each([
    ["mov", "-c:v mjpeg", "is Motion JPEG"],
    ["mp4", "-i path.srt -c:s mov_text -movflags frag_keyframe+empty_moov", "has a data track"],
    ["mkv", "-c:v mjpeg", "is mkv"],
  ])("a %s made with %s are refused", (type, options, cause) => {
    expect(withoutMetadata(made(`video.${type}`, options), type).objection).toContain(cause);
  });

  test("a photo that is cut short block the post", async () => {
    const files = { "posts/a.jpg": tagged("jpg", PRIVATE).subarray(0, 100) };
    expect(await renderBody(scratch, "![](a.jpg)\n", { files })).toMatchObject({
      media: [],
      blockers: [expect.stringContaining("a.jpg is damaged or cut short, so its location")],
    });
  });

  test.each(["jpg", "png", "webp", "avif", "gif", "mp4", "webm"])(
    "a damaged %s are made or refused",
    (type) => {
      const whole = type === "webm" ? still(type) : tagged(type, PRIVATE);
      const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.constantFrom(0, 1, 127, 255)), {
        minLength: 1,
      });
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
