import { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { Scratch, writeFiles } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { ArticleRenderer } from "../../src/render/renderer.ts";
import { PNG, type RenderOptions, renderBody, renderIn, SETTINGS } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const render = (body: string, options?: RenderOptions) => renderBody(scratch, `${body}\n`, options);
const VAULT = { files: { ".obsidian/app.json": "{}" } };
const callout = (kind: string, title: string, body: string) =>
  `<blockquote class="callout callout-${kind}">\n<p class="callout-title"><strong>${title}</strong></p>\n${body}</blockquote>\n`;

test.each([
  ["> [!NOTE]\n> Text", callout("note", "Note", "<p>Text</p>\n")],
  ["> [!warning] Mind *it*", callout("warning", "Mind <em>it</em>", "")],
  [
    "> [!faq]- Why?\n> So",
    '<details class="callout callout-faq">\n<summary class="callout-title"><strong>Why?',
  ],
  [":::tip[Title]\n```\n:::\n```\n:::", callout("tip", "Title", "<pre><code>:::\n</code></pre>\n")],
  [
    ":::note\n:::tip\na\n:::\n:::\nb",
    `${callout("note", "Note", callout("tip", "Tip", "<p>a</p>\n"))}<p>b</p>`,
  ],
  ['!!! warning "Hot"\n    a\n\n    b\n\nc', `${callout("warning", "Hot", "<p>a</p>\n<p>b</p>\n")}<p>c</p>`],
  ["{% note info %}\na\n{% endnote %}", callout("info", "Info", "<p>a</p>\n")],
  [
    "https://example.com/a_b_?c=%20",
    '<p><a href="https://example.com/a_b_?c=%20">https://example.com/a_b_?c=%20</a></p>',
  ],
  ["(www.example.com/a).", '(<a href="http://www.example.com/a">www.example.com/a</a>).'],
  ["见https://example.com/a，然后", '见<a href="https://example.com/a">https://example.com/a</a>，然后'],
  ["**注意：**这里", "<strong>注意：</strong>这里"],
  ["==marked *a*==", "<mark>marked <em>a</em></mark>"],
  ["## Code {#my-code}", '<h2 id="my-code">Code</h2>'],
  [
    "[TOC]\n\n## A\n\n### B\n\n## C",
    '<nav class="toc"><ul>\n<li><a href="#a">A</a><ul>\n<li><a href="#b">B</a></li></ul></li>\n<li><a href="#c">C</a></li></ul></nav>',
  ],
  ["* TOC\n{:toc}\n\n## A", '<nav class="toc"><ul>\n<li><a href="#a">A</a></li></ul></nav>\n<h2'],
  ["Go :rocket::tada:", "Go 🚀🎉"],
  ["Fact.^[An inline note]", '<li id="footnote1" class="footnote-item"><p>An inline note'],
  ["Claim ^block-id", '<p id="block-id">Claim</p>'],
  ["- a ^first\n- b\n\n^whole", '<ul id="whole">\n<li id="first">a</li>'],
  ["![A map|240](https://example.com/a.png)", 'alt="A map" width="240">'],
  ['![a](https://example.com/a.png){: width="50%"}', 'alt="a" width="50%"></p>'],
  [
    "{% highlight js %}\na *b*\n\n  c\n{% endhighlight %}",
    '<pre><code class="language-js">a *b*\n\n  c\n</code></pre>',
  ],
  ["{{< highlight go >}}a{{< /highlight >}}", '<pre><code class="language-go">a\n</code></pre>'],
  ["{% raw %}{{ a }} {% comment %}{% endraw %}", "<p>{{ a }} {% comment %}</p>"],
  ["`{{</* note */>}}`", "<code>{{&lt; note &gt;}}</code>"],
  ["{{< youtube abc >}}", '<iframe src="https://www.youtube-nocookie.com/embed/abc"'],
  ["a\n\n<!-- more -->\n\nb", "<p>a</p>\n<!-- more -->\n<p>b</p>"],
  ["a <!--more--> b", "<p>a </p>\n<!--more-->\n<p> b</p>"],
  ['<div markdown="1">\n    *a*\n</div>', "<p><em>a</em></p>"],
])("%j is shown as its editor shows it, and stored as typed", async (body, html) => {
  expect(await render(body)).toMatchObject({
    html: expect.stringContaining(html),
    markdown: `${body}\n`,
    notices: [],
    blockers: [],
  });
});

test.each([
  "$5 and $10, US$5 or 6$, $5-$10, $20,$30, 5 $ or 6 $",
  "$HOME/$USER and $PATH:$HOME, $$ is the shell and $$$ is dear",
  "0.09$/GB, while ours is 0.04$/GB",
  "a == b, x==1 || y==2, a === b",
  "10:30:45, 1:100:2, a:b:c, std::x::y",
  "main.py, README.md, example.com, git@example.com:a/b.git, icon@2x.png",
  "x^[2], ^[a-z]+, 100%% sure and 50%% not, a %% b, x ^2",
  "A Vec<T> of <name>",
])("the prose %j stays as typed", async (text) => {
  const html = `<p>${text.replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</p>\n`;
  expect(await render(text)).toMatchObject({ html, markdown: `${text}\n`, notices: [] });
});

describe("formulas", () => {
  test.each([
    [String.raw`$\bar{x}_{n}$ and $\sum_{i}$`, String.raw`\(\bar{x}_{n}\) and \(\sum_{i}\)`],
    [
      String.raw`\(x\), \\(y_1\\), the $n$th, $ a * b $, \[1\]`,
      String.raw`\(x\), \(y_1\), the \(n\)th, \(a * b\), [1]`,
    ],
    [String.raw`$$ p \\ q \{0\} $$`, String.raw`\[p \\ q \{0\}\]`],
    ["a\n$$\nx\n- y\n=\nz\n$$\nb", "a\n\\[x\n- y\n=\nz\\]\nb"],
    ["> \\[\n> x\n> \\]", "\\[x\\]"],
    ["```math\nx\n```", "\\[x\\]"],
    [String.raw`$x\_{1}$`, String.raw`\(x_{1}\)`],
    [String.raw`$\\|x\\|$`, String.raw`\(\|x\|\)`],
    ["<div>Figure: $x_1$</div>", "Figure: \\(x_1\\)"],
  ])("%j", async (body, tex) => {
    const asTex = await render(body, { math: "tex" });
    expect(asTex.html.replace(/<[^>]*>/g, "").trim()).toBe(tex);
    const { html, markdown, notices } = await render(body);
    expect(html.match(/<math\b/g)).toHaveLength(tex.match(/\\[([]/g).length);
    expect({ markdown, notices }).toEqual({ markdown: `${body}\n`, notices: [] });
  });

  test("a command holds for the rest of the post, and columns align with no stylesheet", async () => {
    const body = String.raw`$\newcommand{\own}{z}$ <b>a</b> $\begin{aligned}\own&=1\end{aligned}$`;
    expect((await render(body)).html).toMatch(/<mtd style="text-align:right[^>]*><mi>z</);
  });
});

test("line breaks follow the vault's setting, and status notices when it changes", async () => {
  const root = scratch.folder({ "a.md": "one\ntwo\n", ...VAULT.files });
  const { html, basis } = await renderIn(root, "a.md");
  const isStill = (settings = {}) => {
    const folder = new DraftFolder(root);
    return new ArticleRenderer(folder, { ...SETTINGS, ...settings }).isStillBasis(basis, folder.read("a.md"));
  };
  expect(html).toBe("<p>one<br>\ntwo</p>\n");
  expect([await isStill(), await isStill({ math: "tex" })]).toEqual([true, false]);
  writeFiles(root, { ".obsidian/app.json": '{ "strictLineBreaks": true }' });
  expect(await isStill()).toBe(false);
  expect((await renderIn(root, "a.md")).html).toBe("<p>one\ntwo</p>\n");
});

test("MDX shows the markdown inside its components, and not its imports", async () => {
  const body = `import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem value="a" label="npm">\n    Run *it*\n  </TabItem>\n</Tabs>\n`;
  const { html, notices } = await renderIn(scratch.folder({ "a.mdx": `# A\n${body}` }), "a.mdx");
  expect(html.trim()).toBe("<p><strong>npm</strong></p>\n<p>Run <em>it</em></p>");
  expect(notices).toEqual([expect.stringContaining("<Tabs> (line 4), <TabItem> (line 5)")]);
});

test("Jekyll's raw marks leave a code sample, and header values are filled in", async () => {
  const text =
    "---\ntitle: A\nv: 1.5\n---\n{{ page.v }} {{% param v %}}\n\n```\n{% raw %}\n{{ a }}\n{% endraw %}\n```\n";
  const { html } = await renderIn(scratch.folder({ "_posts/a.md": text }), "_posts/a.md");
  expect(html).toBe("<p>1.5 1.5</p>\n<pre><code>{{ a }}\n</code></pre>\n");
});

test("a large inlined image shows each time that it is used", async () => {
  const { html } = await render(`![][a] ![][a]\n\n[a]: data:image/png;base64,${"A".repeat(100_000)}`);
  expect(html.match(/<img/g)).toHaveLength(2);
});

describe("comments", () => {
  const SECRET = "secret ![](secret.png) [[secret]]";
  const MARKS = [
    ["%%", "%%"],
    ["<!--", "-->"],
    ["{/* ", " */}"],
    ["{{/* ", " */}}"],
    ["{% comment %}", "{% endcomment %}"],
    ["{{< comment >}}", "{{< /comment >}}"],
    ["{::comment}", "{:/comment}"],
    ["{# ", " #}"],
  ];
  const PLACES = [
    (open, close) => `Before ${open}${SECRET}${close} after`,
    (open, close) =>
      `Before\n\n${open}\n${SECRET}\n\n\`\`\`\n# secret\n${close}\n\nafter ${open}secret${close}`,
    (open, close) => `Before ${open}secret\n\n- ${SECRET} \` ${close} after \`a\``,
    (open, close) => `> [!note] Before ${open}secret${close}\n> ${open}\n> ${SECRET}\n> ${close}\n> after`,
    (open, close) => `| Before |\n| - |\n| ${open}a | ${SECRET}${close} after |`,
    (open, close) => `<div>Before\n${open}${SECRET}\n\nsecret${close}after</div>`,
    (open, close) =>
      `Before ${open}[a][x] [^1]${close} after\n\n[x]: https://example.com/secret\n\n[^1]: ${SECRET}\n\n    secret`,
  ];
  const bodies = [
    // Outside a vault, a `%%` in a sentence blocks if its partner is in another paragraph.
    ...MARKS.flatMap(([open, close]) => PLACES.map((place) => place(open, close))).filter(
      (body) => !body.startsWith("Before %%secret\n"),
    ),
    "Before\n\n[//]: # (secret (very))\n[comment]: <> (a\nsecret)\n[secret]: #\n\nafter",
    "Before\n[//]: # (secret)\nafter",
    "Before 2024%% secret %% for $5 %%secret$%% after",
  ];

  test.each(bodies)("%j leaves no trace", async (body) => {
    const root = scratch.folder({
      "a.md": `---\ntitle: A\n---\n${body}\n\n<!--more-->\n`,
      "secret.png": PNG,
    });
    const { markdown, html, media, blockers } = await renderIn(root, "a.md", { allowsScripts: true });
    for (const stored of [markdown, html, new DraftFolder(root).read("a.md").excerpt]) {
      expect(stored).toMatch(/Before[\s\S]*after/);
      expect(stored).not.toContain("secret");
    }
    expect({ media, blockers }).toEqual({ media: [], blockers: [] });
  });

  test.each(MARKS)("%s in a code sample stays", async (open, close) => {
    const body = `\`${open}a${close}\`\n\n\`\`\`\n${open}a${close}\n\`\`\``;
    expect((await render(body, VAULT)).markdown).toBe(`${body}\n`);
  });

  test.each(["a %% secret", "a\n\n<!-- secret", "a {% comment %} secret"])(
    "%j, never closed, blocks",
    async (body) => {
      const { markdown, blockers } = await render(body, VAULT);
      expect(markdown).not.toContain("secret");
      expect(blockers).toEqual([expect.stringContaining("never closed")]);
    },
  );

  test("what surrounds one keeps its shape", async () => {
    const { markdown } = await render("a %%x%% b %%x%%\n%%x%%\nc\n\n- d\n  <!-- x -->\n- e", VAULT);
    expect(markdown).toBe("a b\nc\n\n- d\n- e\n");
    expect((await render("1. a\n\n<!-- x -->\n\n1. b")).markdown).toBe("1. a\n\n<!-- -->\n\n1. b\n");
  });
});

test("the stored markdown, as a draft, gives the same HTML", async () => {
  const body =
    "%%a%% ![[a.png|20]]\nb [[gone|c]] $x$ {{< figure src=a.png >}}\n\n> [!tip]\n> <b onclick=a()>d</b>";
  const first = await render(body, { files: { "posts/a.png": PNG } });
  expect(await render(first.markdown.trimEnd())).toMatchObject({
    markdown: first.markdown,
    html: first.html,
  });
});

test("a blog that stores only markdown is told what its site has to render", async () => {
  expect((await render("$x$ ==a==\n\n> [!tip]\n\n## A {#a}")).markdownNotices).toEqual([
    expect.stringContaining("formulas (line 4), highlights (line 4), callouts (line 6), ids (line 8)."),
  ]);
});
