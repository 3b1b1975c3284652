import { readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { connect } from "@draftwire/testing/client";
import { Scratch } from "@draftwire/testing/files";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { GIF, PNG, renderBody, renderIn } from "../support/articles.ts";
import { closeSites, draft, TestSite } from "../support/site.ts";

const scratch = new Scratch();
afterEach(async () => {
  await closeSites();
  scratch.remove();
});

const PDF = "%PDF-1.4\n";
const VAULT = { ".obsidian/app.json": "{}" };
const cascade = (keys) => `---\ncascade:\n  ${keys}\n---\n`;
const defaults = (...scopes) =>
  `defaults:\n${scopes.map((scope) => `  - scope: { path: "${scope}" }\n    values: { private: true }\n`).join("")}`;

function embedding(from, image, files) {
  const root = scratch.folder({ ...files, [from]: draft("Post", `![](/${image})`), [image]: PNG });
  return renderIn(root, from);
}

test.each([
  ["posts/a.md", "private/x.png", {}, "it is in a private folder"],
  ["posts/a.md", "posts/_Private/deep/x.png", {}, "it is in a _Private folder"],
  ["posts/a.md", "drafts/private/x.png", {}, "it is in a private folder"],
  ["work/private/a.md", "home/private/x.png", {}, "it is in a private folder"],
  ["private/a.md", "private/tax/private/x.png", {}, "it is in a private folder"],
  [
    "a.md",
    "diary/img/x.png",
    { "diary/_index.md": "---\nprivate: true\n---\n" },
    "it belongs to diary/_index.md",
  ],
  [
    "a.md",
    "club/x.png",
    { "club/_index.md": "---\nvisibility: paid\n---\n" },
    "it belongs to club/_index.md",
  ],
  ["a.md", "Templates/x.png", VAULT, "it is a template"],
  [
    "a.md",
    "diary/img/x.png",
    { "diary/_index.md": cascade("private: true") },
    "the cascade in diary/_index.md",
  ],
  [
    "a.en.md",
    "diary/x.png",
    { "diary/_index.en.md": cascade("private: true") },
    "the cascade in diary/_index.en.md",
  ],
  [
    "a.md",
    "trip/x.png",
    { "_index.md": cascade("{ private: true, target: { path: /trip } }") },
    "the cascade in",
  ],
  [
    "private/a.md",
    "private/diary/x.png",
    { "private/diary/_index.md": cascade("secret: true") },
    "the cascade in",
  ],
  [
    "open/a.md",
    "x.png",
    { "_index.md": cascade("private: true"), "open/_index.md": cascade("private: false") },
    "the cascade in",
  ],
  ["a.md", "diary/x.png", { "diary/diary.json": '{"private":true}' }, "diary/diary.json has private: true"],
  ["a.md", "scans/x.png", { "_config.yml": defaults("scans/x.png") }, "a default in _config.yml"],
  ["diary/a.md", "tax/x.png", { "_config.yml": defaults("diary", "tax") }, "a default in _config.yml"],
])("%s may not publish %s", async (from, image, files, cause) => {
  expect(await embedding(from, image, files)).toMatchObject({
    media: [],
    blockers: [expect.stringContaining(`${image}, as ${cause}`)],
  });
});

test.each([
  ["private/a.md", "private/img/x.png", {}],
  ["private/deep/a.md", "private/x.png", {}],
  ["a.md", "privateer/private.png", {}],
  ["a.md", "_drafts/_x.png", {}],
  ["a.md", "templates/x.png", {}],
  ["templates/a.md", "templates/x.png", VAULT],
  ["a.md", "img/x.png", { ...VAULT, "b.md": "---\npublish: true\n---\n" }],
  ["a.md", "soon/x.png", { "soon/_index.md": cascade("draft: true") }],
  ["diary/2027/a.md", "diary/img/x.png", { "diary/_index.md": cascade("private: true") }],
  ["posts/a.md", "img/x.png", { "_config.yml": defaults("") }],
])("%s may publish %s", async (from, image, files) => {
  const { media, blockers } = await embedding(from, image, files);
  expect([media.length, blockers]).toEqual([1, []]);
});

const files = {
  "posts/private/x.png": PNG,
  "posts/private/tax.pdf": PDF,
  "posts/private/v.mp4": "",
  "posts/private/s.mp3": "",
};

test.each([
  "![](private/x.png)",
  "![][x]\n\n[x]: private/x.png",
  "![[x.png|200]]",
  "![[tax.pdf]]",
  "![](private/s.mp3)",
  '<img srcset="https://example.com/a.png 1x, private/x.png 2x">',
  '<video src="private/v.mp4"></video>',
  '<video poster="private/x.png"></video>',
  '{{< figure src="private/x.png" >}}',
  "{% asset_img private/x.png %}",
  "![]({{ '/posts/private/x.png' | relative_url }})",
])("%s blocks", async (body) => {
  expect(await renderBody(scratch, `${body}\n`, { files })).toMatchObject({
    media: [],
    blockers: [expect.stringMatching(/^Private files .*posts\/private\/.*line 4/)],
  });
});

test("a private cover blocks", async () => {
  const { media, blockers } = await renderBody(scratch, "Text.\n", { files, cover: "[[x.png]]" });
  expect([media, blockers]).toEqual([[], [expect.stringContaining("in a private folder (cover)")]]);
});

test.each([
  ["[numbers](private/tax.pdf#page=2)", "numbers"],
  ["[numbers][n] [again][n]\n\n[n]: private/tax.pdf", "numbers again"],
  ["[[private/tax.pdf|numbers]]", "numbers"],
  ["[[private/tax.pdf]]", "tax.pdf"],
  ['<a href="private/tax.pdf">numbers</a>', "numbers"],
  ["{% asset_link private/tax.pdf numbers %}", "numbers"],
  ["[numbers](/posts/private/x.png)", "numbers"],
])("%s shows as its text", async (body, text) => {
  for (const settings of [{}, { urlOfMedia: undefined }]) {
    const article = await renderBody(scratch, `${body}\n`, { files, ...settings });
    expect(article).toMatchObject({
      media: [],
      blockers: [],
      notices: [expect.stringContaining("is not copied")],
    });
    expect(article.html.replace(/<[^>]*>/g, "").trim()).toBe(text);
    expect(article.markdown + article.html).not.toMatch(/private|href/);
  }
});

test.skipIf(process.platform === "win32")("either end of a symbolic link can be private", async () => {
  const body = draft("Post", "![](out.png) ![](private/in.png)");
  const root = scratch.folder({ "a.md": body, "private/x.png": PNG, "open.png": PNG });
  symlinkSync("private/x.png", path.join(root, "out.png"));
  symlinkSync("../open.png", path.join(root, "private/in.png"));
  const { media, blockers } = await renderIn(root, "a.md");
  expect([media, blockers]).toEqual([[], [expect.stringMatching(/private\/x\.png.*private\/in\.png/)]]);
});

test("the plan and check_drafts say the same, and nothing private reaches the blog", async () => {
  const site = new TestSite({
    "shown.md": draft("Shown", "![](private/x.png)"),
    "linked.md": draft("Linked", "See the [numbers](private/tax.pdf).\n\n![](open.gif)"),
    "open.gif": GIF,
    "private/x.png": PNG,
    "private/tax.pdf": PDF,
  });
  const [publisher, checker] = await Promise.all([site.serve(), connect("drafts", [site.folder])]);
  onTestFinished(() => checker.close());
  const { text: checked } = await checker.call("check_drafts", {});
  const said = (start) => new RegExp(`^${start}: (.*)\\.$`, "m").exec(checked)[1];

  const refusal = await publisher.call("publish_draft", { path: "shown.md" });
  expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining(said("shown.md:5 error")) });
  const reply = await publisher.call("publish_draft", { path: "linked.md" });
  expect(reply).toMatchObject({ isError: false, text: expect.stringContaining(said("linked.md:5 warning")) });
  expect(await site.posts()).toMatchObject([
    { body_html: expect.stringContaining("<p>See the numbers.</p>") },
  ]);
  const stored = readdirSync(site.data, { recursive: true }).map((name) => path.extname(name));
  expect(stored.filter((extension) => /gif|png|pdf/.test(extension))).toEqual([".gif"]);
});

test("a link to a private file of a kind that is never copied does not give its path away", async () => {
  const files = { "posts/private/layoffs.csv": "a,b\n" };
  const { html, markdown, notices } = await renderBody(scratch, "[The list](private/layoffs.csv)", { files });
  expect([html, markdown.trim()]).toEqual(["<p>The list</p>\n", "The list"]);
  expect(notices).toEqual([expect.stringContaining("layoffs.csv")]);
});
