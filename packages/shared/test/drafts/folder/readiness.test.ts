import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { skipsWithout } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { DraftFolder } from "../../../src/drafts/folder/folder.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const note = (keys = "") => `---\ntitle: T\n${keys}\n---\nText.\n`;
const read = (keys, name = "a.md") => new DraftFolder(scratch.folder({ [name]: note(keys) })).read(name);
const VAULT = { ".obsidian/app.json": "{}" };
function readyIn(files, below = "", selection = {}) {
  const root = typeof files === "string" ? files : scratch.folder(files);
  const folder = new DraftFolder(path.join(root, below), selection);
  return folder.paths().filter((name) => folder.read(name).status === "ready");
}

test.each([
  "permalink: false",
  "hide: true",
  "visible: false",
  "visibility: private",

  "public: false",
  "dg-publish: false",
  "share: false",
  "post_status: draft",
  "status: 📝 Draft",
  "status: Ready for review",
  "headless: true",
  "render: false",
  "expiryDate: 2020-01-01",
  "unpublishdate: 2020-01-01T10:00:00+02:00",
])("%j hides a note, which says so", (keys) => {
  const { status, hold, problems } = read(keys);
  expect({ status, problems }).toEqual({ status: "draft", problems: [] });
  expect(hold.reason.replaceAll('"', "")).toBe(`its header has ${keys}`);
});

test.each([
  "private: ture",
  "hide: maybe",
  "public: flase",
  "visibility: yes",
  "status: darft",
  "status: 草稿",
  "status: 🚧",
  "expiryDate: soon",
  "_build: {render: nevr}",
  "params: {private: ture}",
])("%j cannot be read, and hides a note", (keys) => {
  expect(read(keys)).toMatchObject({ status: "draft", problems: [{ severity: "warning", line: 3 }] });
});

test.each([
  "permalink: /a/",
  "hide: false",
  "hide: [navigation, toc]",
  "share: [mastodon]",
  "members: [Ann, Bo]",
  "visibility: Public",
  "post_status: publish",
  "status: ✅ Published",
  "status: [Ready to publish]",
  "status: 🌲",
  "status:",
  "expiryDate:",
  "password:",
  "build: {render: always, list: local}",
  "build: 1234",
  "cascade: {draft: true}",
])("%j hides nothing", (keys) => {
  expect(read(keys)).toMatchObject({ status: "ready", hold: undefined, problems: [] });
});

test("a date of expiry that is still to come is a warning", () => {
  expect(read("expiryDate: 2999-01-01")).toMatchObject({ status: "ready", problems: [{ line: 3 }] });
});

test.each([
  ["visibility: members", { kind: "members" }],
  ["access: paid", { kind: "paid" }],
  ["gated: true", { kind: "members" }],
  ["members: true", { kind: "members" }],
  ["requires_auth: true", { kind: "members" }],
  ["patrons_only: true", { kind: "paid" }],
  ["isAccessibleForFree: false", { kind: "paid" }],
  ["email_type: premium", { kind: "paid" }],
  ["audience: founding", { kind: "tiers", tiers: ["founding"] }],
  // A blog that has no such tier blocks the post.
  ["visibility: pubic", { kind: "tiers", tiers: ["pubic"] }],
])("%j leaves a note ready, for those readers alone", (keys, audience) => {
  expect(read(keys)).toMatchObject({ status: "ready", audiences: [audience], problems: [] });
});

test.each(["hunter2", "123456", "[hunter2]"])(
  "the password %s limits a note, and is not repeated",
  (password) => {
    const { hold, problems, audiences } = read(`password: ${password}`);
    expect(audiences).toMatchObject([{ kind: "password" }]);
    expect(JSON.stringify([hold, problems, audiences[0].reason])).not.toMatch(/hunter2|123456/);
  },
);

test.each(["pubdate", "published", "publishDate"])("a later %s beside date is the date", (key) => {
  expect(read(`date: 2020-01-01\n${key}: 2999-01-01`).date.text).toBe("2999-01-01");
});

test("names hide, apart from the served folder's own", () => {
  const names = [
    "_a.md",
    "b/_index.md",
    "drafts/c.md",
    "x/Private/d.md",
    "_posts/e.md",
    "my-drafts/f.md",
    "private.md",
  ];
  const files = Object.fromEntries(names.map((name) => [`drafts/${name}`, note()]));
  expect(readyIn(files, "drafts")).toEqual(["_posts/e.md", "my-drafts/f.md", "private.md"]);
});

describe("a vault", () => {
  const files = (keys) => ({ "Blog/a.md": note(keys), "Notes/Passwords.md": "hunter2\n" });
  test.each(["publish", "dg-publish", "share"])(
    "in which a note has %s: true holds back the others",
    (key) => {
      expect(readyIn({ ...VAULT, ...files(`${key}: true`) })).toEqual(["Blog/a.md"]);
      expect(readyIn({ ...VAULT, ...files(`${key}: true`) }, "", { only: ["Notes"] })).toEqual([]);
      expect(readyIn({ ...VAULT, ...files(`${key}: false`) })).toEqual(["Notes/Passwords.md"]);
      expect(readyIn(files(`${key}: true`))).toHaveLength(2);
    },
  );

  test("holds back its templates", () => {
    expect(readyIn({ ...VAULT, "Templates/a.md": note("publish: true") })).toEqual([]);
  });
});

describe("a Hugo site", () => {
  const pages = {
    plain: "",
    expired: "expiryDate: 2020-01-01",
    unrendered: "build: {render: never}",
    linked: "build: {render: link}",
    unshared: "share: false",
    "hidden/_index": "cascade: {draft: true}",
    "hidden/a": "",
    "hidden/deep/b": "",
    "hidden/own": "draft: false",
    "hidden/open/_index": "cascade: {draft: false}",
    "hidden/open/c": "",
    "section/_index": "draft: true",
    "section/a": "",
    "aimed/_index":
      "cascade:\n- {target: {path: '/aimed/x**'}, build: {render: never}}\n- {target: {kind: section}, draft: true}\n- {target: {environment: development}, draft: true}",
    "aimed/x/a": "",
    "aimed/y/a": "",
    "notes/a": "",
    "bundle/index": "",
    "bundle/part": "",
    "bare/index": "headless: true",
    "bare/part": "",
  };
  const site = scratch.folder({
    "hugo.toml": "baseURL = '/'\n[[cascade]]\ndraft = true\n[cascade.target]\npath = '/notes/**'\n",
    "layouts/_default/single.html": "{{ .Title }}",
    ...Object.fromEntries(Object.entries(pages).map(([name, keys]) => [`content/${name}.md`, note(keys)])),
  });
  const shown = [
    "aimed/y/a",
    "bundle/index",
    "hidden/open/c",
    "hidden/own",
    "plain",
    "section/a",
    "unshared",
  ];

  test("has the same pages ready from any folder", () => {
    expect(readyIn(site, "content")).toEqual(shown.map((name) => `${name}.md`));
    expect(readyIn(site)).toEqual(shown.map((name) => `content/${name}.md`));
    expect(readyIn(site, "content/hidden/deep")).toEqual([]);
    expect(readyIn(site, "content/aimed")).toEqual(["y/a.md"]);
  });

  // Older releases, such as Debian's, also leave out the pages of a section that is a draft.
  const hugo = process.env.DRAFTWIRE_HUGO;
  test.skipIf(skipsWithout("a recent Hugo (DRAFTWIRE_HUGO)", hugo !== undefined))(
    "is built by Hugo with just those",
    () => {
      execFileSync(hugo, ["--quiet", "--cacheDir", scratch.folder()], { cwd: site });
      const isBuilt = (name) =>
        existsSync(path.join(site, "public", name.replace(/\/index$/, ""), "index.html"));
      expect(Object.keys(pages).filter(isBuilt).sort()).toEqual(shown);
    },
  );
});

test.each([
  ["a cascade with no site around it", { "a/_index.md": note("cascade: {draft: true}") }],
  ["a cascade that cannot be read", { "a/_index.md": note("cascade: {draft: true") }],
  ["Eleventy's data file", { "a/a.11tydata.json": '{ "permalink": false }' }],
  [
    "Jekyll's defaults",
    {
      "_config.yml":
        "defaults:\n- {scope: {path: a}, values: {published: false}}\n- {scope: {path: ''}, values: {published: true}}",
    },
  ],
])("%s hides the notes below it", (_what, files) => {
  expect(readyIn({ ...files, "a/b/c.md": note(), "ab/d.md": note() })).toEqual(["ab/d.md"]);
});

test("Zola hides all of a section that is a draft", () => {
  const files = { "content/a/_index.md": "+++\ndraft = true\n+++\n", "content/a/b.md": note("draft: false") };
  expect(readyIn({ ...files, "config.toml": "base_url = '/'", "content/c.md": note() }, "content")).toEqual([
    "c.md",
  ]);
});

test.each([
  ["index.md", "private: true", true, []],
  ["index.fr.md", "private: true", true, []],
  ["index.md", "visibility: #paid", true, []],
  ["index.md", "visibility: paid", false, ["paid"]],
  ["index.md", "draft: true", false, []],
])("the parts of a bundle whose %s has %j are for the same readers", (name, keys, isPrivate, kinds) => {
  const site = scratch.folder({
    "hugo.toml": "",
    [`content/trip/${name}`]: note(keys),
    "content/trip/days/one.md": note("private: false"),
  });
  for (const [served, part] of [
    ["content", "trip/days/one.md"],
    ["content/trip/days", "one.md"],
  ]) {
    const { hold, audiences } = new DraftFolder(path.join(site, served)).read(part);
    expect([hold.isPrivate, audiences.map(({ kind }) => kind)]).toEqual([isPrivate, kinds]);
  }
});

test.each([
  ["hugo.toml", 'ignoreFiles = ["content/notes/.*"]', ["a.md"]],
  ["hugo.toml", "ignoreFiles = ['(?i)/N\\.md$']", ["a.md"]],
  ["hugo.toml", 'ignoreFiles = ["("]', []],
  ["config.toml", 'base_url = "/"\nignored_content = ["*/notes/*"]', ["a.md"]],
])("%s with %j keeps back what the site ignores", (name, config, ready) => {
  const files = { [name]: config, "content/a.md": note(), "content/notes/n.md": note() };
  expect(readyIn(files, "content")).toEqual(ready);
});

test.each([
  ["Private Notes", true],
  ["00 Private", true],
  ["🔒 Private", true],
  ["_Private_", true],
  ["[Private]", true],
  ["Private (do not publish)", true],
  ["MyPrivateNotes", true],
  ["private-equity", true],
  ["Secret", true],
  ["secrets", true],
  ["secrets-management", undefined],
  ["privateers", undefined],
])("whether the folder %s is private: %s", (name, isPrivate) => {
  expect(read("", `${name}/a.md`).hold?.isPrivate).toBe(isPrivate);
});

test.each([
  ["my-private-cloud/index.md", undefined],
  ["2024-01-31-private/index.md", undefined],
  ["private/my-cloud/index.md", true],
  ["private/index.md", true],
  ["00-private/index.md", true],
  ["my-private-notes/index.md", true],
  ["My Private Diary/index.md", true],
])("only a post's own folder is spared: %s", (path, isPrivate) => {
  expect(read("", path).hold?.isPrivate).toBe(isPrivate);
});
