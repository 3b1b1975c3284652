import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { PNG, renderIn } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const FILES = { "b.png": PNG, "a.pdf": "%PDF-1.4\n%%EOF\n" };
const render = (body: string, path = "a.md", files = {}) =>
  renderIn(scratch.folder({ [path]: `---\ntitle: A\n---\n${body}\n`, ...FILES, ...files }), path);
const subjectsOf = ({ findings }) => findings.map(({ kind, subject, line }) => `${line} ${kind}: ${subject}`);

describe("comments", () => {
  test.each([
    ["a\n\n{\n// secret, it's Bob's\n}\n\nb", "a\n\n\nb"],
    ["a {\n  /* secret */\n  // secret\n} b", "a b"],
    ["{count // secret\n}", "{count\n}"],
    ['<Card title="x" /* secret */ />', '<Card title="x" />'],
    ['<Card\n  // secret\n  href="//a.example" // secret\n/>', '<Card href="//a.example" />'],
    ["<Card a={{ /* secret */ b: 1 }} />\n\nc {/* secret */}", "<Card a={{ b: 1 }} />\n\nc"],
    ["import A from 'a' // secret\n// secret\n/* secret\n\nsecret */\n\nb", "import A from 'a'\n\nb"],
    ["export const a = {\n  b: '//c',\n\n  // secret\n}\n\nd", "export const a = {\n  b: '//c',\n\n}\n\nd"],
    ["a\n\n{% liquid\n  # secret\n%}\nb", "a\n\nb"],
    ["{% liquid\n  # secret\n  echo a\n  comment\n  secret\n  endcomment\n%}", "{% liquid\n  echo a\n%}"],
    ["{%\n  # secret\n%}\nb", "b"],
  ])("%j loses those of its code", async (body, markdown) => {
    const article = await render(body, "a.mdx");
    expect(article.markdown).toBe(`${markdown}\n`);
    expect(JSON.stringify([article.html, article.findings])).not.toContain("secret");
  });

  test.each([
    "```jsx\n<Card /* a */\n>\n{\n// b\n}\n{% liquid\n# c\n%}\n{{< a\n>}}\n```",
    "a // b, {https://example.com/} and <a href=//example.com>c</a>",
    "Open \\begin{table} first.\n\nSome 5 % of us do.\n\nThen \\end{table}.",
    "If a <b\n> then c",
  ])("%j has none", async (body) => {
    expect((await render(body)).markdown).toBe(`${body}\n`);
  });

  test.each([
    "<div>\n$$\nx % secret\n$$\n</div>",
    "<div>\n$$\nmass <b % secret\n\ny % secret\n$$\n</div>",
    "<div>\n\\[\nx % secret\n\\]\n</div>",
    "<center>$$ y % secret $$</center>",
    "<center>$$ mass % secret $$</center>",
    "{{< katex display >}}\nx % secret\n{{< /katex >}}",
    "{% katex %}\nx % secret\n{% endkatex %}",
    "\\begin{tikzpicture}\n\\draw (0,0); % secret\n\n    \\fill; % secret\n\\end{tikzpicture}",
  ])("%j loses those of its TeX", async (body) => {
    const { markdown, html, notices } = await render(body);
    expect(markdown.replaceAll("&lt;", "<")).toBe(
      `${body.replaceAll(" % secret", "").replace(" $$<", "$$$$<")}\n`,
    );
    expect(html).not.toContain("secret");
    expect(notices).toContainEqual(expect.stringContaining("left out: % in a formula"));
  });

  test("one below an import that is never closed blocks, and a glob opens none", async () => {
    const unclosed = await render("import a from 'a'\n/* secret\n\nb", "a.mdx");
    expect(unclosed.blockers).toEqual([expect.stringContaining("never closed")]);
    expect((await render("export const a = <p>src/*.md</p>\n\nb", "a.mdx")).html).toBe("<p>b</p>\n");
  });

  test("an admonition holds prose, and only its own code keeps one", async () => {
    const body = "````ad-note\ntitle: Mind\n*a* %% secret %%\n```\n%% b %%\n```\n````";
    expect(await render(body, "a.md", { ".obsidian/app.json": "{}" })).toMatchObject({
      markdown: `${body.replace(" %% secret %%", "")}\n`,
      html: expect.stringContaining("Mind</strong></p>\n<p><em>a</em></p>\n<pre><code>%% b %%"),
      findings: [],
    });
  });
});

test.each([
  ["::: {.content-hidden}\na\n:::", 1],
  ["::: content-hidden\na\n:::", 1],
  ["[a]{.content-hidden}", 1],
  ["```{.r .content-hidden}\na\n```", 1],
  ['::: {.content-visible when-format="pdf"}\na\n:::', 1],
  ['::: {.content-visible when-profile="staff"}\na\n:::', 1],
  ['::: {.content-visible when-format="html"}\na\n:::', 0],
  ['::: {.content-hidden when-format="pdf"}\na\n:::', 0],
  ["```\n::: {.content-hidden}\n```", 0],
])("Quarto's %j has %i blockers", async (body, count) => {
  expect((await render(body, "a.qmd")).blockers).toHaveLength(count);
});

describe.each(["a.md", "a.mdx"])("in %s", (path) => {
  test.each([
    ['{{< figure\n  src="b.png"\n  alt="x"\n>}}', '{{< figure src="b.png" alt="x" >}}'],
    ['> {{< youtube\n>   id="abc"\n>   >}}', '> {{< youtube id="abc" >}}'],
    [
      '{{< details\n  summary="a"\n>}}\nb\n{{< /details >}}',
      '{{< details summary="a" >}}\nb\n{{< /details >}}',
    ],
    ['<Card\n  title="a"\n  href="/x"\n>\n  *b*\n</Card>', '<Card title="a" href="/x">\n  *b*\n</Card>'],
    ['> <img\n>   src="b.png"\n> >', '> <img src="b.png">'],
    ['See <a\n  href="/x"\n  >this</a\n>.', 'See <a href="/x">this</a>.'],
    ['<img src={require("./b.png").default} alt="x" />', '<img src="./b.png" alt="x" />'],
  ])("%j gives what %j gives", async (body, plain) => {
    const [article, expected] = [await render(body, path), await render(plain, path)];
    expect(article.html).toBe(expected.html);
    expect(article.media.map(({ name }) => name)).toEqual(expected.media.map(({ name }) => name));
    expect(article.findings.map(({ subject }) => subject)).toEqual(
      expected.findings.map(({ subject }) => subject),
    );
  });
});

test("each of MDX's statements is named, and an imported image is copied", async () => {
  const statements = ['import A from "../a.astro"', 'import pic from "./b.png"', "export const c = 1"];
  const body = `${statements.join("\n")}\n\n<Image src={pic} alt="x" width={30} style={{ top: 0 }} />`;
  const article = await render(body, "a.mdx");
  expect(article.html).toContain(`<img src="${article.media[0].url}" alt="x" width="30"`);
  expect(subjectsOf(article)).toEqual([
    "8 leftOut: style={{ top: 0 }}",
    ...statements.map((statement, index) => `${index + 4} leftOut: ${statement}`),
  ]);
});

test.each(["a.md", "a.mdx"])(
  "in %s, an image whose address only JavaScript knows is missing",
  async (path) => {
    expect(subjectsOf(await render("<img src={pick(1)} />", path))).toEqual(["4 missingFile: src={pick(1)}"]);
  },
);

test("terms may share a definition", async () => {
  expect(await render("A\n*B*\n: c")).toMatchObject({
    html: "<dl>\n<dt>A</dt>\n<dt><em>B</em></dt>\n<dd>c</dd>\n</dl>\n",
    findings: [],
  });
});

test.each([
  ["![[a.pdf|400]]", "|400"],
  ["![Waves|400](https://example.com/a.mp3)", "|400"],
  ["![a](b.png?w=20#top)", "?w=20"],
])("%j is named as losing %j", async (body, lost) => {
  expect(subjectsOf(await render(body))).toEqual([`4 leftOut: ${lost}`]);
});
