import { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { type RenderOptions, renderBody, renderIn } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const VAULT: RenderOptions = { files: { ".obsidian/app.json": "{}" } };
const TAKEN = "Taken for private comments, and left out";
const render = (body: string, options?: RenderOptions) => renderBody(scratch, `${body}\n`, options);

describe("an indented comment", () => {
  test.each([
    ['<div class="gallery">\n    <p>One</p>\n\n    <!-- SECRET -->\n    <p>Two</p>\n</div>', 7],
    ["<div>\n\n    Text <!-- SECRET -->\n    </div>", 6],
    ["{% note info %}\n    Text <!-- SECRET -->\n{% endnote %}", 5],
    ['{{< details "x" >}}\n\n    <!-- SECRET -->\n{{< /details >}}', 6],
    ['=== "Linux"\n\n    Run it. <!-- SECRET -->', 6],
    ["Text\n\n    {{< tab >}}\n    <!-- SECRET -->\n    {{< /tab >}}", 7],
    ["- Item\n\n      <!-- SECRET -->\n      Text", 6],
    [":::tip\n    Text {# SECRET #}\n:::", 5],
  ])("in %j is removed and named", async (body, line) => {
    const { markdown, html, notices } = await render(body);
    expect(markdown + html + notices).not.toContain("SECRET");
    expect(notices).toContain(`${TAKEN}: a comment in an indented block (line ${line}).`);
  });

  test("of Obsidian's is removed anywhere in a vault", async () => {
    expect(await render("## H\n\t%% SECRET %%", VAULT)).toMatchObject({
      markdown: "## H\n",
      notices: [`${TAKEN}: a comment in an indented block (line 5).`],
    });
  });

  test("does not block, however many there are", async () => {
    const { markdown, blockers } = await render(`<div>\n\n${"    a <!-- SECRET -->\n".repeat(50)}</div>`);
    expect(markdown).toBe(`<div>\n\n${"    a\n".repeat(50)}</div>\n`);
    expect(blockers).toEqual([]);
  });

  test.each([
    "Text\n\n    <!-- keep --> %% keep %%",
    "<div>a</div>\n\n<hr>\n\n    <!-- keep -->",
    "- Item\n\n        <!-- keep -->",
    "- Item\n\n      for %%i in (a) do echo %%i",
    '=== "A"\n\n    %%time\n    run()\n\n=== "B"\n\n    %%timeit -n 3\n    run()',
    "Text\n\n    {% if a %}<!-- keep -->{% endif %}",
    '=== "HTML"\n\n    ```html\n    <!-- keep -->\n    ```\n\n    Type `<!-- keep -->`.',
  ])("stays in the sample %j", async (body) => {
    expect((await render(body)).markdown).toBe(`${body}\n`);
  });
});

test.each([
  ["{{< mermaid >}}", "{{< /mermaid >}}"],
  ["{% mermaid() %}", "{% end %}"],
  ["{% mermaid %}", "{% endmermaid %}"],
  ['<div class="mermaid">', "</div>"],
  ['<pre class="mermaid">', "</pre>"],
])("Mermaid's comment in %s ends with its line", async (open, close) => {
  const diagram = `${open}\n%%{init: {}}%%\ngraph TD\n%% a comment\nA-->B\n${close}`;
  const body = `${diagram}\n\nProse between.\n\n${diagram}`;
  const { markdown, notices, blockers } = await render(body);
  expect(markdown).toBe(`${body.replaceAll("%% a comment\n", "")}\n`);
  expect(notices).toContain(`${TAKEN}: %% in a diagram (line 7, line 16).`);
  expect(blockers).toEqual([]);
});

describe("prose that looks like a comment", () => {
  test.each(["It costs $20/month (15% less than Ghost) or 200$/year.", "It costs $20 (15 % less) or 200$."])(
    "%j stays",
    async (body) => {
      expect(await render(body)).toMatchObject({
        markdown: `${body}\n`,
        html: `<p>${body}</p>\n`,
        findings: [],
      });
    },
  );

  test("blocks if a %% has its partner in another paragraph, unless in a vault", async () => {
    const body = "The %%time magic is handy.\n\nAnd so is %%bash, which runs a shell.";
    expect((await render(body)).blockers).toEqual([
      expect.stringMatching(/partner in another paragraph.*: %%…%% \(lines 4-6\)\.$/),
    ]);
    expect((await render(body, VAULT)).findings).toEqual([]);
  });

  test("is named with its range of lines", async () => {
    expect((await render("%%\na\n\nb\n%%\n\nText")).notices).toEqual([`${TAKEN}: %%…%% (lines 4-8).`]);
  });

  test("is named if the file is not known to be in its dialect", async () => {
    const { notices } = await render("In JSX you write {/* a comment */} and in Jinja {# this #}");
    expect(notices).toEqual([`${TAKEN}: {/*…*/} in a sentence (line 4), {#…#} in a sentence (line 4).`]);
    const mdx = await renderIn(scratch.folder({ "a.mdx": "# A\n\nText {/* a */} more\n" }), "a.mdx");
    expect(mdx.findings).toEqual([]);
  });
});

describe("a comment in what may be code", () => {
  test("stays in a fence directly under a summary, and one below that goes", async () => {
    const details = "<details>\n<summary>A</summary>\n```html\n<!-- keep -->\n\n<b>\n```\n</details>\n\n";
    const { markdown, html } = await render(`${details}${details}Text <!-- SECRET -->`);
    expect(markdown).toBe(`${details.replace("</summary>", "</summary>\n").repeat(2)}Text\n`);
    expect(html).toContain('<code class="language-html">&lt;!-- keep --&gt;');
  });

  test("stays in Hexo's code tag", async () => {
    const body = "{% code lang:html %}\n<!-- Put this in your head -->\n<b>\n{% endcode %}";
    expect(await render(body)).toMatchObject({
      markdown: `${body}\n`,
      html: '<pre><code class="language-html">&lt;!-- Put this in your head --&gt;\n&lt;b&gt;\n</code></pre>\n',
    });
  });

  test.each([
    ['{{< code lang="html" >}}\n<!-- words -->\n{{< /code >}}', "between template tags (line 5)"],
    [
      'Type {{< highlight html "hl_inline=true" >}}<!-- words -->{{< /highlight >}} here.',
      "between template tags (line 4)",
    ],
    [
      "{% tabs %}\n<!-- tab words -->\nText\n<!-- endtab -->\n{% endtabs %}",
      "between template tags (line 5, line 7)",
    ],
    ["{% timeline %}\n<!-- timeline words -->\nText\n{% endtimeline %}", "between template tags (line 5)"],
    ["<div>\n<b>A</b>\n```html\n<!-- words -->\n```\n</div>", "in a code fence inside HTML (line 7)"],
  ])("is named when %j loses it", async (body, named) => {
    const { markdown, notices } = await render(body);
    expect(markdown + notices).not.toContain("words");
    expect(notices).toContain(`${TAKEN}: a comment ${named}.`);
  });
});

test.each(["$ y % SECRET $", "$ y = x^2 % SECRET words $", "$y % these are some SECRET words$"])(
  "the remark in %j is a comment",
  async (formula) => {
    const { markdown, html, notices } = await render(`So ${formula} holds.`);
    expect(markdown + html).not.toContain("SECRET");
    expect(notices).toEqual([`${TAKEN}: % in a formula (line 4).`]);
  },
);

test.each([
  "Type $ or % and then $ again.",
  "The signs $ % and $ differ.",
  "It is 5 $ or 10 % more than 4 $.",
])("%j is no formula", async (body) => {
  expect((await render(body)).html).toBe(`<p>${body}</p>\n`);
});

test.each([
  ["# Title <!-- x\n\nText.", {}, ["unclosedAside"]],
  ["# Title %% x\n\nText.", VAULT.files, ["unclosedAside"]],
  ["# Title <!-- x -->\n\nText.", {}, []],
  ["# The `<!--` mark\n\nText.", {}, []],
])("a comment that the title of %j leaves open is an error", (text, files, kinds) => {
  const { problems } = new DraftFolder(scratch.folder({ ...files, "a.md": text })).read("a.md");
  expect(problems.map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  ["Text <!-- TODO: SECRET --> more", "TODO"],
  ["%%\nFIXME SECRET\n%%", "FIXME"],
  ["TODO: finish %% SECRET %%", "TODO: finish"],
])("the reminder in %j is named without a comment's words", async (body, subject) => {
  const { findings } = await render(body, VAULT);
  expect(findings).toMatchObject([{ kind: "reminder", subject }]);
});

test.each(["<!--members-only-->", "<!--more-->", "\n<!--members-only-->\n"])(
  "%j between a table's rows is named",
  async (marker) => {
    const table = "| a | b |\n|---|---|\n| 1 | 2 |";
    expect((await render(`${table}\n${marker}\n| 3 | 4 |`)).findings).toMatchObject([{ kind: "cutTable" }]);
    expect((await render(`${table}\n${marker}\n${table}`)).findings).toEqual([]);
  },
);
