import fc from "fast-check";
import { expect, test } from "vitest";
import { PLAIN_HTML } from "../../src/blog/body-format.ts";
import { comparedText } from "../../src/blog/fields.ts";
import { plainBlocks } from "../../src/comparing/blocks.ts";
import { compare } from "../../src/comparing/compare.ts";
import { changeLines, lostLines } from "../../src/comparing/lines.ts";
import { passagesOf } from "../../src/comparing/passages.ts";
import { prose } from "../support/site.ts";

const post = (body) => ({ title: "T", status: "published", tags: [], categories: [], extra: {}, ...body });

function linesFor(left, onBlog, wanted) {
  const versions = { left: { fields: post(left), unknown: [] }, onBlog: post(onBlog), wanted: post(wanted) };
  const comparison = compare(versions, { format: PLAIN_HTML, textOf: comparedText });
  return [...lostLines(comparison, 200), ...changeLines(comparison, 200)];
}

test.each([
  [
    "a link's address",
    '<a href="/a">here</a>',
    '<a href="/b">here</a>',
    ["Changed: “here (/a)” to “here (/b)”"],
  ],
  [
    "an image",
    '<img src="a.png" alt="Map">',
    '<img src="b.png" alt="Map">',
    ["Changed: “Image: Map (a.png)” to “Image: Map (b.png)”"],
  ],
  ["emphasis", "<p>so very</p>", "<p>so <b>very</b></p>", ["Reformatted: “so very” (now bold)"]],
  [
    "a heading's level",
    "<h2>Part</h2>",
    "<h3>Part</h3>",
    ["Reformatted: “Part” (was heading 2, now heading 3)"],
  ],
  [
    "a table's cell",
    "<table><tr><td>a</td><td>1</td></tr></table>",
    "<table><tr><td>a</td><td>2</td></tr></table>",
    ["Changed: “a | 1” to “a | 2”"],
  ],
  [
    "a line of code",
    "<pre><code>a\nb = 1\nc\n</code></pre>",
    "<pre><code>a\nb = 2\nc\n</code></pre>",
    ["Changed: “b = 1” to “b = 2”"],
  ],
  [
    "a formula",
    "<math><mi>x</mi><annotation>x^2</annotation></math>",
    "<math><mi>x</mi><annotation>x_2</annotation></math>",
    ["Changed: “x^2” to “x_2”"],
  ],
  [
    "only an attribute",
    '<p class="a">x</p>',
    '<p class="b">x</p>',
    ['Reformatted: “x” (was <p class="a">, now <p class="b">)'],
  ],
  [
    "a line break that is kept",
    '<div style="white-space:pre-line">a b\nc</div>',
    '<div style="white-space:pre-line">a\nb c</div>',
    ["Changed: “a b” to “a”", "Changed: “c” to “b c”"],
  ],
  [
    "a quote's depth",
    "<blockquote>x</blockquote>",
    "<blockquote><blockquote>x</blockquote></blockquote>",
    ["Reformatted: “x” (now in a quote in a quote)"],
  ],
  ["only the wrapping", "<p>慢查询 a b</p>", "<p>慢\n查询 a\nb</p>", []],
])("a change to %s", (_name, before, after, lines) => {
  expect(linesFor({ html: before }, { html: before }, { html: after })).toEqual(lines);
});

test("Chinese is compared by character", () => {
  const [{ runs }] = passagesOf(plainBlocks("慢查询通常读取很多行"), plainBlocks("慢查询总是读取很多行"));
  expect(runs.map(({ text }) => text)).toEqual(["慢查询", "通常", "总是", "读取很多行"]);
});

const md = (...paragraphs) => ({ markdown: paragraphs.join("\n\n") });

test("what the blog removed would come back, and both sides may have changed one paragraph", () => {
  expect(linesFor(md("One two three.", "Gone."), md("One 2 three."), md("One two 3.", "Gone."))).toEqual([
    "Changed on the blog: “One two three.” to “One 2 three.”",
    "Removed on the blog: “Gone.”",
    "Changed: “One two three.” to “One two 3.”",
  ]);
});

test("an edit that the writer has copied into the draft is neither lost nor new", () => {
  expect(linesFor(md("A.", "B."), md("A.", "B.", "Theirs."), md("Mine.", "A.", "B.", "Theirs."))).toEqual([
    "Added: “Mine.”",
  ]);
});

test("an edit in both forms of the body is told once, and one in the HTML alone as well", () => {
  const left = { ...md("A."), html: "<p>A.</p>" };
  const onBlog = { ...md("A.", "Both."), html: "<p>A.</p><p>Both.</p><p>Markup alone.</p>" };
  expect(linesFor(left, onBlog, left)).toEqual([
    "Added on the blog: “Both.”",
    "Added on the blog: “Markup alone.”",
  ]);
});

test("the passages hold the whole later text in order, and every word of the earlier one", () => {
  const line = fc
    .array(fc.constantFrom(..."abcdef"), { minLength: 1, maxLength: 6 })
    .map((words) => words.join(" "));
  const lines = fc.array(line, { maxLength: 8 });
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const passages = passagesOf(plainBlocks(before.join("\n")), plainBlocks(after.join("\n")));
      const without = (left) =>
        passages
          .map(({ runs }) => runs.flatMap(({ mark, text }) => (mark === left ? [] : text)).join(""))
          .filter(Boolean);
      expect(without("removed")).toEqual(after);
      expect(without("added").sort()).toEqual(before.toSorted());
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test("a long text that is rewritten throughout is still compared", () => {
  const text = (suffix) => md(...Array.from({ length: 3000 }, (_, index) => `${prose(index, 20)} ${suffix}`));
  expect(
    linesFor(text("old"), text("old"), text("new")).filter((line) => line.startsWith("Changed")),
  ).toHaveLength(3000);
});
