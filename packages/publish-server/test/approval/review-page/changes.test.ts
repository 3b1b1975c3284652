// What the page marks as changed, for changes that are easy to miss or to overstate.
import { Scratch } from "@draftwire/testing/files";
import { png } from "@draftwire/testing/png";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterEach, expect, it } from "vitest";
import { FakeBrowser } from "../../support/browser.ts";
import { closeSites, draft, prose, TestSite } from "../../support/site.ts";

const scratch = new Scratch();
afterEach(async () => {
  await closeSites();
  scratch.remove();
});

const FILLER = [1, 2, 3, 4].map((seed) => prose(seed, 20)).join("\n\n");

/** The page for a draft that was published as `first` and now is `second`, without what it folds. */
async function pageOf(first, second, { sql = "", tool = "publish_draft", input = { path: "a.md" } } = {}) {
  const site = new TestSite({
    "a.md": first,
    "one.png": png(4, 4),
    "two.png": png(5, 5),
    "tax.pdf": "%PDF-1.4",
  });
  await site.run("publish", "a.md", "--yes");
  site.write({ "a.md": second });
  if (sql) await site.sql(sql);
  const browser = new FakeBrowser(scratch);
  const session = await site.serve({ onForm: undefined, env: browser.env });
  session.call(tool, input).catch(() => undefined);
  const tab = await browser.nextTab();
  const { children } = parseDocument((await tab.html()).replace(/<details>.*?<\/details>/gs, ""));
  const elements = (name) =>
    DomUtils.findAll((each) => each.name === name || each.attribs.class?.split(" ").includes(name), children);
  return { text: await tab.text(), elements, texts: (name) => elements(name).map(DomUtils.textContent) };
}

it.each([
  ["struck out", "It is true.", "It is ~~true~~.", /true/],
  ["highlighted", "It is true.", "It is ==true==.", /true/],
  ["ticked", "- [ ] Pack", "- [x] Pack", /Pack/],
  ["resized", "![Map|200](one.png)", "![Map|300](one.png)", /Map.*300/s],
  ["ruled off", "Above.\n\nBelow.", "Above.\n\n---\n\nBelow.", /rule|line/i],
  ["no longer raised", "It is 10<sup>2</sup>.", "It is 102.", /102|10.*2/],
])("shows what was %s, far below a changed word", async (_change, from, to, shown) => {
  const { texts } = await pageOf(
    draft("Post", `Teh start.\n\n${FILLER}\n\n${from}`),
    draft("Post", `The start.\n\n${FILLER}\n\n${to}`),
  );
  expect(texts("stretch")).toEqual([expect.stringContaining("start"), expect.stringMatching(shown)]);
});

it("lists every edit of the blog as a loss, also one in the HTML alone", async () => {
  const text = draft("Post", "Teh start.\n\nA wrong claim.\n\nSee [this](https://example.com/old).");
  const html =
    "replace(replace(replace(body_html, 'Teh', 'The'), '/old', '/new'), 'A wrong claim.', '<del>A wrong claim.</del>')";
  const { texts } = await pageOf(text, `${text}\nMine.\n`, {
    sql: `update posts set body_markdown = replace(body_markdown, 'Teh', 'The'), body_html = ${html}`,
  });
  expect(texts("loss")[0]).toMatch(/The start.*A wrong claim.*example\.com\/new/s);
});

it("names a file that goes public at the top", async () => {
  const { texts } = await pageOf(draft("Post", "Text."), draft("Post", "[Numbers](tax.pdf)"));
  expect(texts("header")[0]).toContain("Goes public: tax.pdf");
});

it("compares tags as a set", async () => {
  const { texts } = await pageOf(
    draft("Post", "Text.", "tags: [git, sqlite]"),
    draft("Post", "Text.", "tags: [sqlite, testing]"),
  );
  expect([texts("del"), texts("ins")]).toEqual([["git"], ["testing"]]);
});

it("tells a moved section as one move, with its changed word marked, and counts the changes", async () => {
  const section = (word) =>
    `## Setup\n\n\`\`\`sh\nmake all\n\`\`\`\n\nIt takes a ${word} while to build.[^1]`;
  const note = "[^1]: On a laptop.";
  const { texts } = await pageOf(
    draft("Post", `${section("short")}\n\n## Rest\n\n${FILLER}\n\n${prose(5)}\n\n${note}`),
    draft("Post", `## Rest\n\n${FILLER}\n\n${prose(5)}\n\n${section("long")}\n\n${note}`),
  );
  expect(texts("moved")).toHaveLength(1);
  expect([texts("del"), texts("ins")]).toEqual([["short"], ["long"]]);
  expect(texts("count")).toEqual(["In the text: 1 changed, 1 move."]);
});

it("raises no alarm at a longer title with an edited text", async () => {
  const { text } = await pageOf(
    draft("Notes on git", "One thing."),
    draft("More notes on git", "Two things."),
  );
  expect(text).not.toContain("another post");
});

it("shows both pictures where one replaces another", async () => {
  const { elements } = await pageOf(draft("Post", "![Map](one.png)"), draft("Post", "![Map](two.png)"));
  const pictures = await Promise.all(elements("picture").map(({ attribs }) => fetch(attribs.src)));
  const bytes = await Promise.all(pictures.map(async (reply) => Buffer.from(await reply.arrayBuffer())));
  expect(bytes).toEqual([png(4, 4), png(5, 5)]);
});

it("shows both sides of a pull, and the draft as it will be", async () => {
  const { texts } = await pageOf(draft("Post", "First.\n\nLast."), draft("Post", "Mine. %%Note%%\n\nLast."), {
    sql: "update posts set body_markdown = replace(body_markdown, 'Last', 'Theirs'), body_html = replace(body_html, 'Last', 'Theirs')",
    tool: "pull_post",
    input: { post: "a" },
  });
  expect(texts("own")).toEqual([
    expect.stringMatching(/The blog's edits.*Theirs/s),
    expect.stringMatching(/Your changes.*Mine/s),
    expect.stringMatching(/The draft as it will be.*Theirs/s),
  ]);
});
