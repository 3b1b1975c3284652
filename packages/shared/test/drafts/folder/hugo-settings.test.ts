import { Scratch } from "@draftwire/testing/files";
import { afterAll, expect, test } from "vitest";
import { DraftFolder } from "../../../src/drafts/folder/folder.ts";
import { PrivateFiles } from "../../../src/drafts/folder/private-files.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const NOTES = ["a.md", "blog/b.md", "personal/deep/d.md"];
const mount = (filter) => `[[module.mounts]]\nsource = "content"\ntarget = "content"\n${filter}\n`;

function siteWith(settings) {
  const notes = Object.fromEntries(NOTES.map((name) => [`content/${name}`, "# T\n"]));
  const files = { "hugo.toml": 'baseURL = "/"', "content/personal/scan.png": "", ...notes, ...settings };
  return new DraftFolder(`${scratch.folder(files)}/content`);
}
const readyIn = (folder) => folder.paths().filter((name) => folder.read(name).status === "ready");

test.each([
  ['excludeFiles = "personal"', ["a.md", "blog/b.md"]],
  ['excludeFiles = "/personal/*"', ["a.md", "blog/b.md"]],
  ['excludeFiles = "**d.md"', ["a.md", "blog/b.md"]],
  ['includeFiles = "blog/*"', ["blog/b.md"]],
  ['includeFiles = "**.md"\nexcludeFiles = "personal/**"', ["a.md", "blog/b.md"]],
  ['files = ["! PERSONAL/**"]', ["a.md", "blog/b.md"]],
  ['files = ["! personal/**", "blog/**"]', ["blog/b.md"]],
  ['files = ["**", "! personal/**"]', NOTES],
  [`excludeFiles = "personal/**"\n${mount('includeFiles = "personal/**"')}`, NOTES],
])("a mount with %j has %j", (filter, ready) => {
  expect(readyIn(siteWith({ "hugo.toml": mount(filter) }))).toEqual(ready);
});

test.each([
  { "hugo.toml": mount('excludeFiles = ["personal/**"]') },
  { "config/production/hugo.toml": 'ignoreFiles = ["personal/"]' },
  { "config/production/module.toml": '[[mounts]]\nsource = "content"\nfiles = ["! personal/**"]' },
])("%j keeps notes and their images private", (settings) => {
  const folder = siteWith(settings);
  expect(folder.read("personal/deep/d.md").hold.isPrivate).toBe(true);
  const image = { path: "personal/scan.png", file: `${folder.root()}/personal/scan.png` };
  expect(new PrivateFiles(folder).keptFrom("a.md", image)).toBeDefined();
});

test.each(["draft = true", "[[cascade]]\ndraft = true"])("%j in cascade.toml is handed down", (text) => {
  expect(readyIn(siteWith({ "config/_default/cascade.toml": text }))).toEqual([]);
});

test.each(["hugo.toml", "_config.yml", "_quarto.yml"])("a broken %s keeps every note private", (name) => {
  const { hold } = siteWith({ [name]: 'exclude: ["personal' }).read("a.md");
  expect(hold).toEqual({ reason: `${name} cannot be read`, isPrivate: true, isInDoubt: true });
});

test.each(["", "# Nothing yet\n", "title: A\ntitle: B\n"])("a config of %j is not broken", (text) => {
  expect(readyIn(siteWith({ "_config.yml": text }))).toEqual(NOTES);
});
