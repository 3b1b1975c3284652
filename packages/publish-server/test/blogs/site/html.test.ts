import { expect, test } from "vitest";
import { toNodes } from "../../../src/blogs/ghost/cards.ts";
import { toHtml } from "../../../src/blogs/ghost/lexical.ts";
import { descendants, parse } from "../../../src/blogs/site/html.ts";
import { withImageIds, withoutAnnotations } from "../../../src/blogs/wordpress/annotations.ts";
import { toBlocks } from "../../../src/blogs/wordpress/blocks.ts";
import { withMark } from "../../../src/blogs/wordpress/marks.ts";

const toCards = (html: string) => toHtml(toNodes(html));
const BODY = `<p><img src="https://example.com/a.png" alt="A"></p>
<h2 id="b">B</h2>
<p>One <strong>and <em>two</em></strong><br>
<a href="https://example.com/?a&amp;b">three</a></p>
<ul>
<li>a
<ol start="2">
<li>b</li>
</ol>
</li>
</ul>
<pre><code class="language-js">a[0] &lt; 1
</code></pre>
<table><tr><td>c</td></tr></table>
`;

test.each([toBlocks, toCards])("%o leaves its own result as it is", (convert) => {
  const once = convert(BODY);
  expect(once).not.toBe(BODY);
  expect(convert(once)).toBe(once);
});

test("a read takes out of a WordPress body just what the save put in", () => {
  const blocks = toBlocks(BODY);
  const saved = withMark(
    withImageIds(blocks, () => 7),
    { source: "a1", writtenAt: 2, hashes: { abcd: "" } },
  );
  expect(saved).toMatch(
    /^<!-- wp:image \{"metadata":\{"draftwire":"1_a1_2_abcd"\},"id":7\} -->\n.*wp-image-7/,
  );
  expect(withoutAnnotations(saved)).toBe(blocks);
});

test.each([
  [toBlocks, '<p><a title="<!-- wp:html --><script>1</script><!-- /wp:html -->">a</a></p>'],
  [toBlocks, '<!-- wp:html {}--><a title="} --><script>1</script>">a</a><!-- /wp:html -->'],
  [toCards, '<p><a title="<!--kg-card-begin: html--><script>1</script><!--kg-card-end: html-->">a</a></p>'],
])("a marker in an attribute stays text (%#)", (convert, html) => {
  const result = convert(convert(html));
  expect([...descendants(parse(result))].map(({ nodeName }) => nodeName)).not.toContain("script");
  expect(result).not.toMatch(/title="<!--|<!-- wp:html \{/);
});

test("a callout that its card cannot hold is one of Ghost's own quotes, and a list under an item leaves no space behind", () => {
  expect(
    toCards(
      '<blockquote class="callout callout-note">\n<p class="callout-title">A</p>\n<p><mark>b</mark></p>\n</blockquote>',
    ),
  ).toBe("<blockquote><p>A<br><br><mark>b</mark></p></blockquote>\n");
  expect(toCards(BODY)).toContain('<li>a<ol start="2">');
});

const HOLDERS = [
  '<video src="a.mp4" controls>@</video>',
  '<p><audio src="a.mp3" controls>@</audio></p>',
  '<figure>@<img src="a.png"></figure>',
  '<figure><figcaption>@</figcaption><img src="a.png"></figure>',
  '<figure><img src="a.png"><figcaption>A</figcaption><figcaption>@</figcaption></figure>',
  '<p><a href="b"><img src="a.png">@</a></p>',
  '<iframe src="https://www.youtube.com/embed/a">@</iframe>',
  "<pre>@<code>a</code></pre>",
  "<pre><code>a</code>@</pre>",
  "<ul>@<li>a</li></ul>",
  "<ul><li>a<ul><li>b</li></ul>@</li></ul>",
  "<table><caption>@</caption><tr><td>a</td></tr></table>",
  "<details><summary>@</summary>a</details>",
  "<blockquote><p>a</p><cite>@</cite></blockquote>",
];

test.each([toBlocks, toCards])("%o keeps the text of every child, however deep", (convert) => {
  const quoted = HOLDERS.map((html) => `<blockquote>${html}</blockquote>`);
  const dropping = [...HOLDERS, ...quoted].filter(
    (html) => !convert(html.replace("@", "Kept")).includes("Kept"),
  );
  expect(dropping).toEqual([]);
});
