import path from "node:path";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, expect, test } from "vitest";
import { DraftFolder } from "../../../src/drafts/folder/folder.ts";
import { PrivateFiles } from "../../../src/drafts/folder/private-files.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const note = (keys = "") => `---\ntitle: T\n${keys}\n---\nText.\n`;
const open = (files, below = "") => new DraftFolder(path.join(scratch.folder(files), below));
const readyIn = (folder) => folder.paths().filter((name) => folder.read(name).status === "ready");
function whyKept(files, draft, image) {
  const folder = open({ ...files, [draft]: files[draft] ?? note(), [image]: "" });
  return new PrivateFiles(folder).keptFrom(draft, { path: image, file: path.join(folder.root(), image) })
    ?.reason;
}
const TEMPLATES = { ".obsidian/templates.json": '{"folder":"Meta/Tpl"}' };

test.each([
  ["exclude: [notes]", "notes/deep/a.md"],
  ["exclude: [./notes/]", "notes/a.md"],
  ["exclude: ['*.private.md']", "notes/a.private.md"],
  ["exclude: [README.md]", "README.md"],
  ["collections: {journal: {output: false}, docs: {output: true}}", "_journal/j.md"],
  ["collections: [journal, posts]", "_journal/j.md"],
  ["collections_dir: all\ncollections:\n  journal:", "all/_journal/j.md"],
  ["title: Blog", "_notes/a.md"],
  ["include: [_pages]", "_posts/_old/a.md"],
])("Jekyll's %j keeps %s private", (config, name) => {
  const folder = open({ "_config.yml": config, [name]: note(), "docs/a.md": note(), "_posts/a.md": note() });
  expect(readyIn(folder)).toEqual(["_posts/a.md", "docs/a.md"]);
  expect(folder.read(name).hold).toMatchObject({ isPrivate: true });
});

test.each([
  ["collections: {docs: {output: true}}", "_docs/a.md"],
  ["include: [_pages]", "_pages/a.md"],
  ["languages: [en]", "_i18n/en/_posts/a.md"],
  ["title: Blog", "travel/_posts/a.md"],
])("Jekyll's %j publishes %s", (config, name) => {
  expect(readyIn(open({ "_config.yml": config, [name]: note() }))).toEqual([name]);
});

test.each([
  { "_quarto.yml": 'project:\n  render: ["*.qmd", "!notes/"]' },
  { "_quarto.yml": "website:\n  drafts: [notes/a.qmd]" },
  { "notes/_metadata.yml": "draft: true" },
])("Quarto's %j holds a note back", (files) => {
  expect(readyIn(open({ ...files, "notes/a.qmd": note(), "b.qmd": note() }))).toEqual(["b.qmd"]);
});

test("Jekyll's include outranks its exclude", () => {
  const config = "exclude: [notes]\ninclude: [notes/a.md]";
  expect(readyIn(open({ "_config.yml": config, "notes/a.md": note(), "notes/b.md": note() }))).toEqual([
    "notes/a.md",
  ]);
});

test.each([
  ["exclude: [drafts, drafts/old]", "drafts"],
  ["exclude: ['drafts/*.md', drafts/old/]", "drafts"],
  ["collections: [journal]\nexclude: [_journal/old]", "_journal"],
])("%j does not hide the served folder itself", (config, served) => {
  const files = { "_config.yml": config, [`${served}/a.md`]: note(), [`${served}/old/b.md`]: note() };
  expect(readyIn(open(files, served))).toEqual(["a.md"]);
});

test("a vault's folder of templates is private, with its images", () => {
  const files = { ...TEMPLATES, "Meta/Tpl/a.md": note(), "Meta/Tpl2/b.md": note() };
  expect(readyIn(open(files))).toEqual(["Meta/Tpl2/b.md"]);
  expect(readyIn(open(files, "Meta"))).toEqual(["Tpl2/b.md"]);
  expect(whyKept(TEMPLATES, "a.md", "Meta/Tpl/x.png")).toBe("it is a template");
});

test.each([
  { "a/_index.md": note("cascade:\n  password: #1sesame") },
  { "_config.yml": "defaults:\n- values:\n    visibility: #paid" },
])("a swallowed mark that is handed down holds notes back: %j", (files) => {
  expect(open({ ...files, "a/b.md": note() }).read("a/b.md").hold?.reason).toMatch(/needs quotes/);
});

test.each(["private: true", "visibility: paid", "password: x", "password: #1", "private: [true"])(
  "a bundle whose note has %j keeps its files from other drafts",
  (keys) => {
    const files = { "diary/index.md": note(keys) };
    expect(whyKept(files, "post.md", "diary/d.png")).toMatch(/^it belongs to diary\/index.md/);
    expect(whyKept(files, "post/index.md", "diary/img/d.png")).toMatch(/^it belongs to diary\/index.md/);
    expect(whyKept(files, "diary/index.md", "diary/img/d.png")).toBeUndefined();
  },
);

test.each(["", "draft: true"])("a bundle whose note has %j shares its files", (keys) => {
  expect(whyKept({ "trip/index.md": note(keys) }, "post.md", "trip/d.png")).toBeUndefined();
});

test("no value of Jekyll's config that holds a mail address is public", () => {
  const config =
    "title: Blog\nauthor: Jane <jane@x.test>\nname: {name: j@x.test, url: 'https://x.test/@jane'}";
  expect(open({ "_config.yml": config }).surroundings().siteValuesOf("a.md")).toEqual({
    title: "Blog",
    name: { url: "https://x.test/@jane" },
  });
});
