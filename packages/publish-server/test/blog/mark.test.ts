import fc from "fast-check";
import { expect, it } from "vitest";
import { fingerprint } from "../../src/blog/fingerprint.ts";
import { parseMark, sourceOf, spellMark, withHashes } from "../../src/blog/mark.ts";
import { fingerprintsIn, withFingerprints } from "../../src/blog/marked-fields.ts";
import * as ghost from "../../src/blogs/ghost/marks.ts";
import * as repository from "../../src/blogs/repository/posts/marks.ts";
import { SAMPLE } from "../../src/blogs/repository/sample.ts";
import { postTextOf } from "../../src/blogs/repository/site/post-text.ts";
import * as wordpress from "../../src/blogs/wordpress/marks.ts";

const BLANK = { source: sourceOf("notes/a.md"), writtenAt: 1_700_000_000_000, hashes: {} };
const MARK = withHashes(BLANK, { title: "0123456789ab", excerpt: "" });
const OTHER = { ...MARK, writtenAt: MARK.writtenAt + 1 };
const OPTIONS = { seed: 25, numRuns: 300 };

it("is spelt as posts already have it", () => {
  expect(spellMark(MARK)).toMatchInlineSnapshot(`"1_b33a8099b012_loyw3v28_aaf201234567.df50"`);
  expect(parseMark(spellMark(MARK))).toEqual(MARK);
  expect(parseMark(spellMark(MARK).slice(0, -1))).toBeUndefined();
});

it("keeps each field apart, and nothing of a password", () => {
  const names = `author canonical internal_tags tag_order parent_page featuring commenting cover_alt_text
    cover_caption_text search_title search_description share_image`.split(/\s+/);
  const post = { ...SAMPLE, extra: Object.fromEntries(names.map((name) => [name, name])) };
  const stored = fingerprint(post);
  const markWith = (password: string) =>
    withFingerprints(BLANK, {
      stored: fingerprint({ ...post, extra: { ...post.extra, password } }),
      sent: {},
    });

  expect(fingerprintsIn(markWith("sesame"), post).stored).toEqual(stored);
  expect(markWith("sesame")).toEqual(markWith("other"));
});

it("goes into WordPress's blocks and out again, and changes nothing else", () => {
  const attributes = fc.constantFrom(
    "",
    '{"level":3} ',
    '{"id":5,"style":{"color":{"text":"#000"}}} ',
    '{"metadata":{"name":"Intro"}} ',
    '{"level":3,"metadata":{"name":"$& \\u002d\\u002d"},"anchor":"a"} ',
  );
  const block = fc.oneof(
    attributes.map(
      (each) => `<!-- wp:heading ${each}--><h2>Of "draftwire":"x" {a} </h2><!-- /wp:heading -->`,
    ),
    attributes.map((each) => `<!-- wp:my/latest-posts ${each}/-->`),
  );
  fc.assert(
    fc.property(fc.array(block, { minLength: 1 }), fc.constantFrom("", "\n\n"), (blocks, gap) => {
      const content = blocks.join(gap);
      const marked = wordpress.withMark(wordpress.withMark(content, OTHER), MARK);
      expect(wordpress.markIn(marked)).toEqual(MARK);
      expect(wordpress.withoutMark(marked)).toBe(content);
      expect(JSON.parse(/\{.*?\}(?= \/?-->)/.exec(marked)[0]).metadata.draftwire).toBe(spellMark(MARK));
    }),
    OPTIONS,
  );
});

it.each([
  ["Plain words.\n\nMore.", true],
  ['<p class="a">Words.</p>', true],
  ["https://youtu.be/abc\n\nWords.", false],
  ["[code]\nlet a;\n[/code]", false],
  ["<ul>\n<li>One</li>\n</ul>", false],
])("goes into the classic post %j only where readers see no difference", (content, hasPlace) => {
  const marked = wordpress.withMark(content, MARK);
  expect(wordpress.markIn(marked)).toEqual(hasPlace ? MARK : undefined);
  expect(wordpress.withoutMark(marked)).toBe(content);
});

it.each([null, "<script>a()</script>", "<!-- theirs -->\n"])("leaves the code %j of a Ghost post", (code) => {
  const marked = ghost.withMark(ghost.withMark(code, OTHER), MARK);
  expect(ghost.markIn(marked)).toEqual(MARK);
  expect(ghost.withMark(marked, undefined)).toBe(code);
});

it.each([
  "---\ntitle: A\nnote: |\n  Kept\n---\n\nText\n\n---\n",
  "+++\ntitle = 'A'\n[params]\na = 1\n+++\nText",
])("is a comment in the header of %j", (text) => {
  const marked = postTextOf("a.md", repository.withMark(postTextOf("a.md", text), MARK));
  expect(repository.markIn(marked)).toEqual(MARK);
  expect(marked.values).toEqual(postTextOf("a.md", text).values);
  expect(repository.withMark(marked, undefined)).toBe(text);
});
