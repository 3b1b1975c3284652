import { Scratch } from "@draftwire/testing/files";
import { afterAll, expect, test } from "vitest";
import { renderBody } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const URLS = { "posts/other.md": "/blog/other", "notes/Big Idea.md": "https://example.com/?p=2&a=(b)" };
const IDEA = "https://example.com/?p=2&a=%28b%29";

function render(body: string) {
  return renderBody(scratch, `${body}\n`, {
    files: { "posts/other.md": "a", "notes/Big Idea.md": "b", "posts/unsent.md": "c" },
    urlOfDraft: (path) => URLS[path],
  });
}

test.each([
  ["[a](other.md)", "[a](/blog/other)"],
  ["[a](./other.md#set-up 'T')", "[a](/blog/other#set-up 'T')"],
  ["[a](../notes/Big%20Idea.md)", `[a](${IDEA})`],
  ["[a]\n\n[a]: other.md", "[a]\n\n[a]: /blog/other"],
  ["<a href='other.md#x'>a</a>", '<a href="/blog/other#x">a</a>'],
  ["[a](post.md#top)", "[a](#top)"],
  ["[[Big Idea]]", `[Big Idea](${IDEA})`],
  ["[[other#Set Up|the <b> guide]]", "[the \\<b> guide](/blog/other#set-up)"],
  ["[[other#Set Up]] [[other#^a1]]", "[other > Set Up](/blog/other#set-up) [other](/blog/other#a1)"],
  ["[[#Set Up]]", "[Set Up](#set-up)"],
  ["[a](other.md#Set%20Up) [[#^a1]]", "[a](/blog/other#set-up) [a1](#a1)"],
  ["[a](/blog/other/) [b]({{ site.baseurl }}{% link posts/other.md %})", "[a](/blog/other) [b](/blog/other)"],
  ["{% post_link other the guide %}", "[the guide](/blog/other)"],
  ["- [x] [[other]] and [a](other.md)", "- [x] [other](/blog/other) and [a](/blog/other)"],
  [
    "> [!tip] See [[other]]\n> and [a](other.md)",
    "> [!tip] See [other](/blog/other)\n> and [a](/blog/other)",
  ],
  [
    "!!! note\n    [[other]] ^[see [a](other.md)]",
    "!!! note\n    [other](/blog/other) ^[see [a](/blog/other)]",
  ],
  ["| [[other\\|a]] |\n| - |", "| [a](/blog/other) |\n| - |"],
  ['[a]({{< ref "other.md#x" >}})', "[a](/blog/other#x)"],
  ["[a]({% post_url other %}#x)", "[a](/blog/other#x)"],
])("%j links to the published post", async (body, rewritten) => {
  const article = await render(body);
  expect(article).toMatchObject({ markdown: `${rewritten}\n`, notices: [], blockers: [] });
  expect(article.html).toMatch(/<a href="(\/blog\/other|https:|#)/);
});

test.each([
  ["[my *notes*](unsent.md)", "my *notes*"],
  ["[[unsent|my notes]]", "my notes"],
  ["[[Private/Gone|my notes]] [[Private/1. Gone]]", "my notes 1\\. Gone"],
  ["[my notes][d] and [d]\n\n[d]: unsent.md", "my notes and d\n"],
  ['<a href="unsent.md">my notes</a>', "<a>my notes</a>"],
  ['[my notes]({{< ref "gone.md" >}})', "my notes"],
  ["[my notes](file:///home/me/unsent.txt) [b](obsidian://open?file=unsent)", "my notes b"],
])("%j, to a note that is not live, shows only its text", async (body, text) => {
  const article = await render(body);
  expect(article).toMatchObject({
    markdown: `${text}\n`,
    notices: [expect.stringMatching(/shown as their text: .*\(line 4\)/)],
    blockers: [],
  });
  expect(article.html).not.toMatch(/unsent|Private|Diary|href/);
});

test.each([
  ["[a](report.docx)", "report.docx (line 4)"],
  ["[a](/posts/unsent/)", "/posts/unsent/ (line 4)"],
])("%j is left as typed, and listed", async (body, notice) => {
  expect(await render(body)).toMatchObject({
    markdown: `${body}\n`,
    notices: [expect.stringContaining(notice)],
  });
});

test("an embedded note becomes a link, and is listed", async () => {
  expect(await render("![[other]] ![it](other.md)")).toMatchObject({
    markdown: "[other](/blog/other) [it](/blog/other)\n",
    notices: [expect.stringContaining("whose text is not copied: ![[other]] (line 4)")],
  });
});

test.each([
  "[a](https://example.com/other.md) [b](#top) [c](/about/) [d](mailto:author@example.com) [e]()",
  "[[1]](https://example.com/) \\[[other]] `[[other]]` `[a](other.md)`",
  "<code>[[other]]</code> x[[1]] [[1, 2]] [[:alpha:]] [[ -f x ]]",
])("%j needs nothing", async (body) => {
  expect(await render(body)).toMatchObject({ markdown: `${body}\n`, notices: [], blockers: [] });
});
