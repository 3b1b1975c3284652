import { rmSync } from "node:fs";
import { writeFiles } from "@draftwire/testing/files";
import { afterEach, expect, test } from "vitest";
import { PNG } from "../../support/articles.ts";
import { closeSites, TestSite } from "../../support/site.ts";

afterEach(closeSites);

const note = (keys, body = "Text.") => `---\n${keys}\n---\n${body}\n`;
const VAULT = {
  ".obsidian/app.json": "{}",
  "Blog/Trip.md": note("publish: true"),
  "Passwords.md": "hunter2\n",
};
const stored = async (site) => JSON.stringify(await site.dump());

test.each([[[]], [["--status", "published"]]])(
  "a batch with %j sends no note that did not opt in",
  async (flags) => {
    const site = new TestSite(VAULT);
    expect(await site.run("publish", "**", "--yes", ...flags)).toMatchObject({
      code: 0,
      output: expect.stringContaining(
        "Left out 1 private note, such as Passwords.md: notes in this vault opt in",
      ),
    });
    expect(await stored(site)).toContain("Trip");
    expect(await stored(site)).not.toContain("hunter2");
  },
);

test("a batch sends nothing of a note that has become private, and shows its post once it is ready again", async () => {
  const site = new TestSite({ "a.md": note("title: A"), "b.md": "# B\n\n[A](a.md)\n", "scan.png": PNG });
  const publish = async (...paths) => (await site.run("publish", ...paths, "--yes")).output;
  await publish("**");
  site.write({ "a.md": "---\ntitle: A\nprivate: true\n---\nSecret ![](scan.png)\n" });
  expect(await publish("**")).toContain("0 new, 1 to update, 1 to hide");
  expect(await publish("**")).toContain("Left out 1 private note");
  expect(await site.posts()).toMatchObject([{ published: 0 }, { published: 1 }]);
  expect(JSON.stringify(await site.posts())).not.toMatch(/Secret|media|posts\/a/);

  expect((await site.run("undo", "a.md", "--yes")).output).toContain("though its note is private");
  await site.run("undo", "a.md", "--yes", "--overwrite");
  expect(await publish("**", "--status", "published")).toContain("1 to hide");
  site.write({ "a.md": note("title: A") });
  await publish("**");
  expect(await site.posts()).toMatchObject([{ published: 1 }, { published: 1 }]);
});

test("a batch hides the post of a note that has become private", async () => {
  const site = new TestSite({ ...VAULT, "Blog/Trip.md": "Text.\n" });
  await site.run("publish", "**", "--yes");
  writeFiles(site.folder, VAULT);
  expect((await site.run("publish", "**", "--yes")).output).toContain(
    "Not ready, so the post is hidden: notes in",
  );
  expect((await site.run("status")).output).toMatch(/Passwords\.md.*unpublished/);
});

test("the plan says why a note is not ready, and which keys are not used", async () => {
  const site = new TestSite({ "a.md": note("title: A\nhide: true\nauthor: Ann\nseries: [S]\nlayout: post") });
  const { text } = await (await site.serve()).call("preview_publish", { path: "a.md" });
  expect(text).toContain("Not ready, so the post is hidden: its header has hide: true.");
  expect(text).toContain("Header keys not used by this blog: author, series, layout.");
});

test("a password blocks, whatever the status", async () => {
  const site = new TestSite({ "a.md": note("title: A\npassword: hunter2") });
  const { code, output } = await site.run("publish", "a.md", "--status", "published", "--yes");
  expect([code, output]).toEqual([
    1,
    expect.stringContaining("cannot keep a post to those who have its password"),
  ]);
  expect(output).not.toContain("hunter2");
});

test("--only limits every command, and images are still found", async () => {
  const site = new TestSite({ "Blog/a.md": "# A\n\n![[map.png]]\n", "b.md": "# B\n", "files/map.png": PNG });
  const only = ["--only", "Blog"];
  expect((await site.run("publish", "**", "--yes", ...only)).code).toBe(0);
  expect(await stored(site)).toMatch(/\w{24}\.png/);
  expect((await site.run("status", ...only)).output).not.toContain("b.md");
  expect((await site.run("publish", "b.md", "--yes", ...only)).output).toContain("it does not match --only");
  expect((await site.run("doctor", ...only)).output).toMatch(/holds 1 draft.*"--only",\s*"Blog"/s);
});

test.each([
  ["opts out", note("publish: false")],
  ["loses its key", note("title: Trip", "Other text.")],
  ["has a broken header", note("publish: true\ntitle: [")],
  ["is deleted", undefined],
])("--yes sends no other note when the last that opted in %s", async (_, text) => {
  const site = new TestSite(VAULT);
  await site.run("publish", "**", "--yes");
  if (text) site.write({ "Blog/Trip.md": text });
  else rmSync(`${site.folder}/Blog/Trip.md`);
  await site.run("publish", "**", "--yes");
  expect((await site.run("publish", "**", "--yes")).output).toMatch(/this vault opt(ed)? in/);
  expect(await stored(site)).not.toContain("hunter2");
});

test("a vault whose notes only opt out publishes the others", async () => {
  const site = new TestSite({ ...VAULT, "Blog/Trip.md": "Text.\n" });
  await site.run("publish", "**", "--yes");
  site.write({ "Blog/Trip.md": note("publish: false"), "New.md": "Fresh words.\n" });
  expect(await site.run("publish", "**", "--yes")).toMatchObject({ code: 0 });
  expect(await stored(site)).toContain("Fresh words");
});

test.each(["**", "a.md"])("publishing %s hides a shown draft that has become private", async (pattern) => {
  const site = new TestSite({ "a.md": note("title: A\ndraft: true") });
  await site.run("publish", "a.md", "--yes", "--status", "published");
  site.write({ "a.md": note("title: A\ndraft: true\nprivate: true", "Secret.") });
  await site.run("publish", pattern, "--yes");
  expect(await site.posts()).toMatchObject([{ published: 0 }]);
});

test("--yes shows a private note only with --overwrite, and a batch then keeps that choice", async () => {
  const site = new TestSite({ "a.md": note("title: A\nprivate: true") });
  const show = (...flags) => site.run("publish", "a.md", "--yes", "--status", "published", ...flags);
  expect(await show()).toMatchObject({ code: 1, output: expect.stringContaining("its note is private") });
  await show("--overwrite");
  await site.run("publish", "**", "--yes");
  expect(await site.posts()).toMatchObject([{ published: 1 }]);
});

test("a broken config sends no new note and hides no post", async () => {
  const site = new TestSite({ "_config.yml": "exclude: [b.md]", "a.md": "# A\n", "b.md": "# hunter2\n" });
  await site.run("publish", "**", "--yes");
  site.write({ "_config.yml": "exclude: [b.md" });
  expect((await site.run("publish", "**", "--yes")).output).toContain("_config.yml cannot be read");
  expect(await site.posts()).toMatchObject([{ published: 1 }]);
});
