// Posts that were written or edited in the repository itself: status, pull and merge.
import { afterAll, expect, it } from "vitest";
import { closeRepositories, TestRepository } from "../../support/repositories.ts";
import { draft } from "../../support/site.ts";
import { HUGO_SITE, JEKYLL_SITE } from "../../support/static-sites.ts";

afterAll(closeRepositories);

const A = { path: "a.md" };

it.each([
  ["a plain paragraph", "Last words.", "Final words."],
  ["a block that was respelt", "The gap.", "The wide gap."],
  ["protected code", "run: x", "run: y"],
])("merges an edit of %s, and keeps the draft's own syntax and comments", async (_name, was, now) => {
  const body =
    "Start. %%mine%%\n\n> [!note] Mind\n> The gap.\n\n```yaml\nkey: {{ a }}\nrun: x\nend: 1\n```\n\nLast words.";
  const text = draft("One", body, "date: 2024-01-01");
  const repository = new TestRepository(JEKYLL_SITE.files, { "a.md": text });
  const file = "_posts/2024-01-01-a.md";
  const session = await repository.serve();
  await session.call("publish_draft", A);
  repository.pushFromElsewhere({
    [file]: `${repository.read(file).replace(was, now).replace("layout:", "mathjax: 1\nlayout:")}\n`,
  });
  expect((await session.call("publish_status")).text).toContain("a.md | changed_on_blog");
  expect((await session.call("preview_publish", A)).text).toContain("would be lost: body");

  await session.call("pull_post", { post: "a" });
  expect(repository.readDraft("a.md")).toBe(text.replace(was, now));
  expect((await session.call("publish_status")).text).toContain("a.md | pushed");
  const before = repository.readUnmarked(file);
  repository.write({ "a.md": repository.readDraft("a.md").replace("Start.", "Begin.") });
  await session.call("publish_draft", A);
  expect(repository.readUnmarked(file)).toBe(before.replace("Start.", "Begin."));
});

const OWN = `+++
title = 'Own'  # As on the cover
date = 2020-05-06T07:08:09+02:00
aliases = ["/old"]

[params]
toc = true
+++

{{< note kind="a" >}}
Inside *it*.
{{< /note >}}

A {{< ref "old" >}} and <kbd>Ctrl</kbd> here.

\`\`\`go {linenos=true}
{{</* note */>}}
\`\`\`

The end.
`;

it("pulls a post, and changes only what was edited in its draft", async () => {
  const file = "content/posts/own/index.md";
  const repository = new TestRepository({ ...HUGO_SITE.files, [file]: OWN.replaceAll("\n", "\r\n") });
  const session = await repository.serve();
  await session.call("pull_post", { post: "own" });
  expect((await session.call("publish_draft", { path: "own.md" })).structured.action).toBe("unchanged");

  const edit = (text: string) =>
    text
      .replace("Inside", "Within")
      .replace(" here", " there")
      .replace(/(title.*)Own/, "$1Mine");
  repository.write({ "own.md": `${edit(repository.readDraft("own.md"))}\nNew \`{{< x >}}\`.\n` });
  await session.call("publish_draft", { path: "own.md" });
  expect(repository.readUnmarked(file)).toBe(`${edit(OWN)}\nNew \`{{</* x */>}}\`.`.replaceAll("\n", "\r\n"));

  repository.write({ "own.md": repository.readDraft("own.md").replace("{{< /note >}}", "") });
  expect((await session.call("publish_draft", { path: "own.md" })).text).toContain('"note" is never closed');
  await session.call("undo_publish", { path: "own.md" });
  expect(repository.readUnmarked(file)).toBe(OWN.replaceAll("\n", "\r\n").trimEnd());
});

it("keeps a key that someone added when it takes an update back, and names it before it deletes the post", async () => {
  const repository = new TestRepository(HUGO_SITE.files, { "a.md": draft("One") });
  const file = "content/posts/a.md";
  const session = await repository.serve();
  await session.call("publish_draft", A);
  repository.write({ "a.md": draft("Two") });
  await session.call("publish_draft", A);
  repository.pushFromElsewhere({ [file]: repository.read(file).replace("date:", "series: Theirs\ndate:") });
  await session.call("undo_publish", A);
  expect(repository.read(file)).toMatch(/title: One\nseries: Theirs/);
  await session.call("undo_publish", A);
  expect(repository.forms.at(-1)).toMatch(/series/);
  expect(repository.forms.at(-1)).toContain("history keeps the text");
});

it("lists the site's posts and tags", async () => {
  const posts = {
    "content/posts/b.md": draft("B", "Text", "date: 2021-01-01\ntags: [Go]\ndraft: true"),
    "content/posts/_index.md": draft("Posts"),
  };
  const session = await new TestRepository({ ...HUGO_SITE.files, ...posts }).serve();
  const pages = await session.pages("list_posts", { limit: 1 });
  expect(pages.map((page) => page.split("\n").at(-1))).toEqual([
    expect.stringMatching(/^content\/posts\/b.md \| b \| draft/),
    expect.stringMatching(/^content\/posts\/old.md \| old \| published/),
  ]);
  expect((await session.call("list_tags")).text).toContain("Go");
});
