import { writeFiles } from "@draftwire/testing/files";
import { expect, test } from "vitest";
import { post, serve } from "../support/served.ts";

const GIF = "GIF89a";
const FILES = {
  "broken.md": post("date: 2024-01-01\ntitle: A: B"),
  "date.md": post("title: T\ndate: 2024-02-30"),
  "good.md": post(
    "title: T\ncover: pic.png",
    "![](pic.png) [[links]] [a](/about/) [b](#top) [c](https://example.com/x.md) [d](a.pdf) [e](./) A TODO app, in docs/TODO.\n\n`TODO` `![](no.png)`\n",
  ),
  "links.md": post(
    "title: T\ncover: lost.jpg",
    "\r\n![x](gone.png) ![y](gone.png)\r\n[a](godo.md)\r\n[[Nowhere]]\r\n<!-- TODO: finish -->\r\n",
  ),
  "long.md": post(`date: 2024-01-01\ntitle: ${"x".repeat(201)}`),
  "one/same.md": "# One\n",
  "pic.png": GIF,
  "a.pdf": "%PDF-1.4\n",
  "two.md": post("title: Two\nslug: Same"),
  "untitled.md": "Text.\n",
};

test("reports each kind of problem with its line, errors first", async () => {
  const lines = (await (await serve(FILES)).ok("check_drafts")).split("\n");
  const expected = [
    /^8 errors and 3 warnings in 7 of 8 drafts/,
    /^broken.md:3 error: The YAML header is broken/,
    /^date.md:3 error: date "2024-02-30"/,
    /^long.md:3 error: The title has 201 characters/,
    /^one\/same.md:1 error: The slug "same" is shared with two.md/,
    /^two.md:3 error: The slug "same" is shared with one\/same.md/,
    /^untitled.md:1 error: No title/,
    /^links.md:3 error: Missing image "lost.jpg"/,
    /^links.md:6 error: Missing image "gone.png"/,
    /^links.md:7 warning: Dead link "godo.md".*Did you mean "good.md"/,
    /^links.md:8 warning: Dead link "\[\[Nowhere\]\]"/,
    /^links.md:9 warning: Leftover "TODO"\./,
  ];
  expect(lines).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("one draft is checked against the folder as it is now", async () => {
  const { ok, folder } = await serve(FILES);
  expect(await ok("check_drafts", { path: "good.md" })).toBe("No problems in good.md.");
  expect(await ok("check_drafts", { path: "two.md" })).toContain("shared with one/same.md");
  expect(await ok("check_drafts", { path: "links.md" })).toContain("2 errors and 3 warnings");
  writeFiles(folder, { "gone.png": GIF, "deep/nowhere.md": "# N\n" });
  expect(await ok("check_drafts", { path: "links.md" })).toContain("1 error and 2 warnings");
});

test("cursors reach every problem once", async () => {
  const images = Array.from({ length: 90 }, (_, n) => `![](${n}.png)`).join("\n");
  const pages = await (await serve({ "a.md": `# A\n${images}` }, ["--max-result-bytes", "1000"])).pages(
    "check_drafts",
  );
  expect(pages.join("\n").match(/"\d+\.png"/g)).toEqual(Array.from({ length: 90 }, (_, n) => `"${n}.png"`));
});

test("points to a missing image that lies elsewhere in the folder", async () => {
  const served = await serve({ "posts/a.md": post("title: T", "![](chart.png)\n"), "img/chart.png": "" });
  expect(await served.ok("check_drafts")).toContain('Did you mean "../img/chart.png"?');
});

test("reports a merge that is not settled, but not git's own marks in a post about git", async () => {
  const marked = (ours, theirs) =>
    post("title: T", `<<<<<<< ${ours}\nMonday\n=======\nFriday\n>>>>>>> ${theirs}\n`);
  const files = { "merged.md": marked("this draft", "the blog"), "git.md": marked("HEAD", "topic") };
  const report = await (await serve(files)).ok("check_drafts");
  expect(report.match(/^.* error: .*/gm)).toEqual([
    expect.stringMatching(/^merged\.md:\d+ .*changed the same words/),
  ]);
});
