// The drafts are the site's own content folder.
import { readFileSync } from "node:fs";
import path from "node:path";
import { writeFiles } from "@draftwire/testing/files";
import { afterAll, expect, it } from "vitest";
import { PNG } from "../../support/articles.ts";
import { closeRepositories, git, TestRepository } from "../../support/repositories.ts";
import { draft } from "../../support/site.ts";
import { ASTRO_SITE, HUGO_SITE, JEKYLL_SITE } from "../../support/static-sites.ts";

afterAll(closeRepositories);

const A = { path: "posts/a/index.md" };
const TEXT = draft("One", "![](a.png) ![](/b.png) {{< youtube abc >}}", "date: 2024-01-01\nmood: Own");

function start() {
  const repository = new TestRepository(HUGO_SITE.files, "content");
  repository.write({
    [A.path]: TEXT,
    "posts/a/a.png": PNG,
    "posts/a/unused.png": PNG,
    "../static/b.png": PNG,
  });
  return repository;
}

/** As the person would go on: they pull, and push a commit of their own. */
function expectGitToWork(repository: TestRepository) {
  repository.pushFromElsewhere({ "later.txt": "Later" });
  git(repository.clone, "pull", "--ff-only");
  git(repository.clone, "commit", "--allow-empty", "--only", "--message=Mine");
  git(repository.clone, "push");
}

it("pushes the images that a header names, and names a linked file that stays behind", async () => {
  const repository = start();
  const header = "date: 2024-01-01\ncover:\n  image: a.png\nimages: [/b.png]";
  repository.write({ [A.path]: draft("One", "[The data](data.csv)", header), "posts/a/data.csv": "1" });
  const { text } = await (await repository.serve()).call("publish_draft", A);
  expect(text).toMatch(/^Created.*data.csv is no image, video, sound or PDF, so it is not pushed/s);
  expect(repository.files()).toEqual(expect.arrayContaining(["content/posts/a/a.png", "static/b.png"]));
  expect(repository.files()).not.toContain("content/posts/a/data.csv");
});

it("pushes a file as it is, with the images that it shows, and leaves the clone level", async () => {
  const repository = start();
  writeFiles(repository.clone, { "staged.txt": "Staged" });
  git(repository.clone, "add", "staged.txt");
  repository.pushFromElsewhere({ "theirs.txt": "Theirs" });
  const session = await repository.serve();
  expect((await session.call("publish_draft", A)).text).toMatch(
    /^Created.*expected at https:\/\/example.com\/posts\/a\/\nCommit \w+ on main.$/,
  );
  expect(`${repository.read(`content/${A.path}`)}\n`).toBe(TEXT);
  expect(repository.files()).toEqual(expect.arrayContaining(["content/posts/a/a.png", "static/b.png"]));
  expect(git(repository.clone, "status", "--short", "--branch")).toBe(
    "## main...origin/main\nA  staged.txt\n?? content/posts/a/unused.png",
  );
  expect((await session.call("publish_draft", A)).structured.action).toBe("unchanged");
  expectGitToWork(repository);
});

it("knows the site's posts for the drafts' own, and pushes an edit of any key", async () => {
  const repository = start();
  const session = await repository.serve();
  const OLD = { path: "posts/old.md" };
  expect((await session.call("publish_status")).text).toContain("posts/old.md | pushed");
  const edited = repository.readDraft(OLD.path).replace("date:", "weight: 3\ndate:");
  repository.write({ [OLD.path]: edited });
  expect((await session.call("publish_status")).text).toContain("posts/old.md | changed");
  expect((await session.call("publish_draft", OLD)).structured.action).toBe("updated");
  expect(repository.read("content/posts/old.md")).toContain("weight: 3");
  expect((await session.call("pull_post", { post: "old" })).text).toContain("git pull");

  await session.call("undo_publish", OLD);
  expect([
    repository.read("content/posts/old.md").includes("weight"),
    repository.readDraft(OLD.path),
  ]).toEqual([false, edited]);
  expectGitToWork(repository);
});

it("hides and takes back a post without touching its draft", async () => {
  const repository = start();
  const before = repository.files();
  const session = await repository.serve();
  await session.call("publish_draft", A);
  await session.call("unpublish_post", { post: "a" });
  expect(repository.files()).not.toContain(`content/${A.path}`);
  expect((await session.call("publish_draft", { paths: ["posts/**"] })).text).toMatch(/^Nothing to write/);
  await session.call("undo_publish", A);
  await session.call("undo_publish", A);
  expect(repository.files()).toEqual(before);
  expectGitToWork(repository);
  expect([repository.readDraft(A.path), readFileSync(path.join(repository.clone, "static/b.png"))]).toEqual([
    TEXT,
    PNG,
  ]);
});

it.each([
  [HUGO_SITE, "content/posts/a.md", draft("One", "Fine.\n\nText %%hush%%"), /Line 7: .*this comment/],
  [HUGO_SITE, "content/posts/a.md", draft("One", "<!-- hush -->"), /Line 5: .*this comment/],
  [HUGO_SITE, "content/posts/a.md", draft("One", "Text.\n\n[//]: # (hush)"), /Line 7: .*this comment/],
  [
    HUGO_SITE,
    "content/posts/a.md",
    draft('"C# 9"', "Text.", "# hush"),
    /blocked:\n- Line 3: .*this comment. Remove it.$/,
  ],
  [HUGO_SITE, "content/posts/a.md", draft("One", "Text.", "draft: true"), /Line 3: .*draft: true/],
  [HUGO_SITE, "content/posts/a.md", draft("One", "Text.", "date: 2999-01-01"), /future date/],
  [HUGO_SITE, "content/posts/a.md", draft("One", "Text.", "password: hush"), /cannot/],
  [
    HUGO_SITE,
    "content/posts/a.md",
    draft("One", "Text.", "published: true"),
    /Line 3: .*published is known to build only as a date/,
  ],
  [
    HUGO_SITE,
    "content/posts/a.md",
    draft("One", "```\n{{< nope >}}\n```"),
    /Line 6: .*shortcode "nope" is not known to build/,
  ],
  [HUGO_SITE, "content/posts/a.md", draft("One", '[A]({{< ref "nope" >}})'), /Line 5: .*no page "nope"/],
  [HUGO_SITE, "content/posts/a.md", draft("One", "![](private/a.png)"), /Line 5: .*is private/],
  [HUGO_SITE, "content/posts/a.md", draft("One", "![](tagged.png)"), /Line 5: .*holds metadata/],
  [HUGO_SITE, "content/posts/ignored.md", draft("One"), /git ignores/],
  [
    JEKYLL_SITE,
    "_posts/2024-01-01-a.md",
    draft("One", "```\n{% if a %}\n```"),
    /Line 6: .*"if" is never closed/,
  ],
  [
    ASTRO_SITE,
    "src/content/blog/a.md",
    draft("One", "", "pubDate: 2024-01-01\ndescription: D"),
    /has no text/,
  ],
  [JEKYLL_SITE, "_posts/a.md", draft("One"), /does not start with its date/],
  [ASTRO_SITE, "src/content/blog/a.md", draft("One", "Text.", "pubDate: 2024-01-01"), /needs description/],
  [
    ASTRO_SITE,
    "src/content/blog/a.md",
    draft("One", "![](./no.png)", "pubDate: 2024-01-01\ndescription: D"),
    /Line 7: .*no image/,
  ],
])(
  "blocks what would leak or break the build, whatever the status: case %#",
  async (site, file, text, why) => {
    const repository = new TestRepository({ ...site.files, ".gitignore": "ignored.md" }, path.dirname(file));
    // Bytes after a picture's end are among what is never copied.
    repository.write({
      [path.basename(file)]: text,
      "private/a.png": PNG,
      "tagged.png": Buffer.concat([PNG, Buffer.from("GPS 51.5")]),
    });
    const session = await repository.serve();
    for (const status of [undefined, "published"])
      expect((await session.call("publish_draft", { path: path.basename(file), status })).text).toMatch(why);
    expect([repository.log().length, repository.forms]).toEqual([1, []]);
  },
);

it.each([
  ["has commits", ({ clone }) => git(clone, "commit", "--allow-empty", "--message=Unpushed")],
  ["is not on the branch main", ({ clone }) => git(clone, "switch", "--create", "other")],
  [
    "has changed both",
    (repository) => repository.pushFromElsewhere({ "content/posts/a/unused.png": "Theirs" }),
  ],
])("stops before the push where the clone %s", async (why, prepare) => {
  const repository = start();
  prepare(repository);
  const before = [repository.log(), repository.personalState()];
  const session = await repository.serve();
  expect((await session.call("publish_draft", A)).text).toMatch(
    new RegExp(`^Nothing was written.*git pull would fail.*${why}`, "s"),
  );
  expect((await session.call("unpublish_post", { post: "old" })).text).toContain(why);
  expect([repository.log(), repository.personalState()]).toEqual(before);
});

it("does not push an old copy over someone else's edit", async () => {
  const repository = start();
  repository.pushFromElsewhere({ "content/posts/old.md": draft("Old", "Their edit.") });
  expect((await (await repository.serve()).call("publish_draft", { path: "posts/old.md" })).text).toContain(
    "Run git pull",
  );
  expect(repository.read("content/posts/old.md")).toContain("Their edit.");
});
