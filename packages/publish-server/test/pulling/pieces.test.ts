import { describe, expect, it } from "vitest";
import { PLAIN_HTML } from "../../src/blog/body-format.ts";
import { WORDPRESS_BODY } from "../../src/blogs/wordpress/body.ts";
import { piecesOf } from "../../src/pulling/pieces.ts";
import { BLOCK_POST, CLASSIC_POST } from "../support/old-posts.ts";

const WORDPRESS = [{ runsShortcodes: true }, WORDPRESS_BODY];
const markdownOf = (html, [dialect, format] = [{}, PLAIN_HTML]) =>
  piecesOf(html, dialect, format).map(({ markdown, isHtml }) => (isHtml ? "HTML" : markdown));

describe("a post's blocks", () => {
  it("become markdown, without the editor's boilerplate", () => {
    expect(markdownOf(BLOCK_POST, WORDPRESS)).toEqual([
      "We rewired teh [shed](https://example.com/?a=1\\&b=2): café lights, `230 V` and \\*no\\* fuse.",
      "### Parts needed",
      "- Cable\n- Clips",
      "```\nmeasure > log.txt\n\n    repeat [twice]\n```",
      "https://vimeo.com/1",
      "HTML",
      '[gallery ids="7,8"]',
    ]);
  });

  it("are a classic post's paragraphs, with their line breaks", () => {
    expect(markdownOf(CLASSIC_POST, WORDPRESS)).toEqual([
      "A line with teh slip.\\\nAnother, after a break.",
      expect.stringMatching(/^2\\\. no list/),
      '[caption id="c" width="200"]![](uploads/b.png) An owl[/caption]',
      "HTML",
    ]);
  });

  it.each([
    ["<p><b>Note: </b>press <kbd>Esc</kbd></p>", "**Note:** press <kbd>Esc</kbd>"],
    ['<pre class="language-js"><code><span class="k">let</span> a</code></pre>', "```js\nlet a\n```"],
    ["H<sub>2</sub>O", "H<sub>2</sub>O"],
    ['<p style="color:red">Red</p>', "HTML"],
    ['<table><tr><td colspan="2">Wide</td></tr></table>', "HTML"],
    ['<figure><img src="a.png"><figcaption>Caption</figcaption></figure>', '![](a.png "Caption")'],
    ['<figure><img src="a.png"><figcaption>A <em>caption</em></figcaption></figure>', "HTML"],
    ['<p><img src="a.png" title="No caption"></p>', '<img src="a.png" title="No caption">'],
  ])("stay HTML only where markdown would show something else: %s", (html, markdown) => {
    expect(markdownOf(html)).toEqual([markdown]);
  });

  it.each([BLOCK_POST, CLASSIC_POST, "<p>open<p>again</div> loose <i>text", "<!-- wp:group --><p>half"])(
    "add up to the stored text",
    (html) => {
      expect(
        piecesOf(html, ...WORDPRESS)
          .map(({ before, source }) => before + source)
          .join(""),
      ).toBe(html);
    },
  );
});
