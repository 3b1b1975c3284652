import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { PNG, type RenderOptions, renderBody, renderIn } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const render = (body: string, options?: RenderOptions) =>
  renderBody(scratch, `${body}\n`, { files: { "posts/a.png": PNG }, ...options });
const subjectsOf = ({ findings }) => findings.map(({ kind, subject, line }) => `${line} ${kind}: ${subject}`);

test.each([
  '{{ figure(src="a.png", caption="A quay", credits="By *Ada*") }}',
  '{{ figure(src="a.png", caption="A quay",\ncredits="By *Ada*") }}',
  '> {{ figure(\n>   src="a.png",\n>   caption="A quay",\n>   credits="By *Ada*"\n> ) }}',
])("Zola's %j is a figure with its credit", async (body) => {
  const { html, media, findings } = await render(body);
  expect(html).toContain(
    `<figure><img src="${media[0].url}" alt="A quay"><figcaption>A quay By <em>Ada</em></figcaption></figure>`,
  );
  expect(findings).toEqual([]);
});

test.each([
  [
    '{{< youtube id="abc" start=30 end=40 title="A talk" >}}',
    'embed/abc?start=30&amp;end=40" width="560" height="315" title="A talk"',
  ],
  ['{% youtube PL1 "playlist" %}', "embed/videoseries?list=PL1"],
  ["![A talk](https://youtu.be/abc?t=1m30s)", 'embed/abc?start=90" width="560" height="315" title="A talk"'],
  ['![Waves](https://example.com/a.mp4 "At dusk")', 'title="Waves: At dusk"'],
  ['{{< details summary="More" open=true >}}\na\n{{< /details >}}', "<details open><summary>More</summary>"],
  ['{{< figure src="https://example.com/a.png" caption="Of $x^2$" >}}', "<figcaption>Of <math"],
  ['::: {.callout-tip collapse="true"}\na\n:::', '<details class="callout callout-tip">'],
  ["Quay\n: A *wharf*", "<dl>\n<dt>Quay</dt>\n<dd>A <em>wharf</em></dd>\n</dl>"],
  ["The walk takes\n~ 5 minutes", "<p>The walk takes\n~ 5 minutes</p>"],
  [
    "CSS, not SCSS or `CSS`\n\n*[CSS]: Style sheets",
    '<p><abbr title="Style sheets">CSS</abbr>, not SCSS or <code>CSS</code></p>',
  ],
  [
    "[a]\n\n[a]: https://example.com/\n[a]: https://example.com/\n[to self]: #",
    '<a href="https://example.com/">a</a>',
  ],
])("all of %j is used", async (body, html) => {
  expect(await render(body)).toMatchObject({ html: expect.stringContaining(html), findings: [] });
});

test.each([
  ["```rust,linenos\na\n```", 'class="language-rust"', ["4 leftOut: linenos"]],
  ['```js title="app.js"\na\n```', 'class="language-js"', ['4 leftOut: title="app.js"']],
  ['```title="app.js"\na\n```', "<pre><code>a", ['4 leftOut: title="app.js"']],
  ["{% highlight js linenos %}\na\n{% endhighlight %}", 'class="language-js"', ["4 leftOut: linenos"]],
  ['{{< figure src="a.png"\n  loading="lazy" >}}', "<figure>", ['5 leftOut: loading="lazy"']],
  ['![a](a.png){: width="20" .wide}', 'width="20"', ["4 leftOut: .wide"]],
  ["## A {#b .wide}", '<h2 id="b">', ["4 leftOut: .wide"]],
  ["> [!note|wide] A", "callout-note", ["4 leftOut: wide"]],
  [
    "::: lead\nAn *opening*\n:::",
    '<div class="lead">\n<p>An <em>opening</em></p>\n</div>',
    ["4 unknownTag: ::: lead"],
  ],
  ['<Card title="Read on">a</Card>', ">a<", ["4 unknownTag: <Card>", '4 leftOut: title="Read on"']],
  ["| a |\n| - |\n| b | c |", "<td>b</td>", ["6 leftOut: extra table cells | c |"]],
  [
    "a\n\n[^b]: c\n\n[d]: https://example.com/",
    "<p>a</p>",
    ["8 leftOut: unused [d]", "6 leftOut: unused [^b]"],
  ],
  ["a[^b]\n\n[^b]: c\n\n[^b]: d", "<p>d", ["6 leftOut: unused [^b]"]],
  ["a\n\n*[CSS]: Style sheets", "<p>a</p>", ["6 leftOut: unused *[CSS]"]],
  ['[a](gone.md "Diary")', "<p>a</p>", ["4 unlinked: gone.md", '4 leftOut: "Diary"']],
  ['<p class title="" id="a" id="b">c</p>', '<p title id="a">', ["4 leftOut: class", '4 leftOut: id="b"']],
  ["![[a.png#center]]", "<img", ["4 leftOut: #center"]],
  ['<video><track src="a.vtt"></video>', "a.vtt", ["4 unresolved: a.vtt"]],
  [
    "{{ chart(a=1,\n  b=2) }} {{ endpoint }} {{ (a) }}",
    "{{ chart",
    ["4 raw: {{ chart }}", "5 raw: {{ endpoint }}", "5 raw: {{"],
  ],
  ["{% note %} a {% endnote %}", " a ", ["4 raw: {% note %}"]],
  ["{{< youtube https://youtu.be/abc >}}", "{{&lt; youtube", ["4 raw: {{< youtube >}}"]],
])("what %j loses is named", async (body, html, subjects) => {
  const article = await render(body);
  expect(article.html).toContain(html);
  expect(subjectsOf(article)).toEqual(subjects);
});

test("MDX's code is named, apart from the import of a package", async () => {
  const text = "# A\nimport b from 'b'\n\nimport c from './c.png'\n\nexport const d = 'Words'\n";
  expect(subjectsOf(await renderIn(scratch.folder({ "a.mdx": text }), "a.mdx"))).toEqual([
    "4 leftOut: import c from './c.png'",
    "6 leftOut: export const d = 'Words'",
  ]);
});

describe.each(["mathml", "tex"])("a formula stored as %s", (math) => {
  test.each([
    ["$x % secret$ after", "$x$ after"],
    ["$x^2% secret$", "$x^2$"],
    ["$$\na % secret\n% secret\n+ b\n$$", "$$\na\n+ b\n$$"],
    ["> ```math\n> a \\\\% secret\n> b\n> ```", "> ```math\n> a \\\\\n> b\n> ```"],
    ["\\(a^2 \\% b % secret\\)", "\\(a^2 \\% b\\)"],
    ["![Of $x % secret$](https://example.com/a.png)", "![Of $x$](https://example.com/a.png)"],
  ])("%j loses its comment", async (body, markdown) => {
    const article = await render(body, { math });
    expect(article.markdown).toBe(`${markdown}\n`);
    expect(article.html).not.toContain("secret");
    expect(article.notices).toEqual([expect.stringContaining("left out: % in a formula")]);
  });

  test.each([
    ["p = 50\\% + q", "p = 50\\% + q"],
    ["p = 50%", "p = 50\\%"],
    ["p = 50 %", "p = 50 \\%"],
    ["50% \\cdot q + 20%", "50\\% \\cdot q + 20\\%"],
    ["\\text{50% of all} + q", "\\text{50\\% of all} + q"],
  ])("%j keeps its percent signs", async (typed, tex) => {
    expect(await render(`$${typed}$`, { math })).toMatchObject({
      markdown: `$${typed}$\n`,
      html: expect.stringContaining(tex),
      findings: [],
    });
  });
});

test.each([
  '{{< figure src="a.png" caption="Shown %%secret%% $x % secret$" >}}',
  '![Shown <!-- secret -->](a.png "Shown %%secret%%")',
  '<code title="Shown %%secret%%">a</code>',
  "```Shown %%secret%%\na\n```",
  "{{ page.note }}",
])("the comment in %j is not stored", async (body) => {
  const root = scratch.folder({
    "a.md": `---\ntitle: A\nnote: Shown %%secret%%\n---\n${body}\n`,
    "a.png": PNG,
  });
  const { html, markdown, findings } = await renderIn(root, "a.md");
  expect(html).toContain("Shown");
  expect(JSON.stringify([html, markdown, findings])).not.toContain("secret");
});
