import { writeFileSync } from "node:fs";
import { writeFiles } from "@draftwire/testing/files";
import fc from "fast-check";
import { expect, test } from "vitest";
import { post, serve, serveFaulty } from "../support/served.ts";

const LINK = { old: "old.example/x", new: "new.example/x" };
const FILES = {
  "a.md": post("title: A # kept", "See old.example/x, and old.example/x.\n"),
  "b/c.md": post("title: C", "Once:\nold.example/x\n").replaceAll("\n", "\r\n"),
  "d.md": post("title: D", "Nothing.\n"),
};
const NAMES = Object.keys(FILES);
const undoIn = (text) => ({ version: /version (all-\w+)/.exec(text)[1] });

test("an edit of several drafts counts its places, and one call takes it back and another redoes it", async () => {
  const { ok, saved } = await serve(FILES);
  const reply = await ok("edit_draft", { paths: ["**"], edits: [LINK] });
  const edited = Object.values(FILES).map((text) => text.replaceAll(LINK.old, LINK.new));

  expect(reply).toMatch(/^Changed 3 places in 2 of 3 drafts:\na.md: 2\nb\/c.md: 1\nTo undo all/);
  expect(NAMES.map(saved)).toEqual(edited);
  const undone = await ok("restore_draft", undoIn(reply));
  expect(NAMES.map(saved)).toEqual(Object.values(FILES));
  await ok("restore_draft", undoIn(undone));
  expect(NAMES.map(saved)).toEqual(edited);
});

test("every occurrence is replaced, and no other byte", async () => {
  const { ok, call, saved, folder } = await serve({});
  const text = fc.string({ unit: fc.constantFrom("a", "b", "$&", "é", " ", "\n"), maxLength: 12 });
  const cases = fc.sample(fc.tuple(fc.tuple(text, text), text.filter(Boolean), text), {
    seed: 1,
    numRuns: 40,
  });
  for (const [[first, second], old, fresh] of cases) {
    const before = [`x${first}${old}${old}`, `x${second}`];
    writeFiles(folder, { "0.md": before[0], "1.md": before[1] });
    const reply = await call("edit_draft", { paths: ["*.md"], edits: [{ old, new: fresh }] });
    expect(["0.md", "1.md"].map(saved)).toEqual(before.map((each) => each.split(old).join(fresh)));
    if (old !== fresh) await ok("restore_draft", undoIn(reply.text));
    expect(["0.md", "1.md"].map(saved)).toEqual(before);
  }
});

test("an address is found however a link escapes it", async () => {
  const old = "https://old.example/a_(b)?c=1&d=2";
  const typed = [old, old.replace("&", "&amp;"), old.replace(/[()&]/g, "\\$&")];
  const { ok, saved } = await serve({ "a.md": typed.join("\n") });
  await ok("edit_draft", { paths: ["a.md"], edits: [{ old, new: "https://new.example/" }] });
  expect(saved("a.md").split("\n")).toEqual(typed.map(() => "https://new.example/"));
});

test("it sets keys in each, and tells of a draft whose readers it changes", async () => {
  const { ok, saved } = await serve({ ...FILES, "e.md": post("title: E\nvisibility: paid") });
  const reply = await ok("edit_draft", { paths: ["a.md", "e.md"], set: { author: "Ann", visibility: null } });
  expect(reply).toMatch(/^Changed 2 of 2 drafts.*e.md: It was for paying members/s);
  expect(saved("a.md")).toContain("title: A # kept\nauthor: Ann\n");
});

test("where one draft cannot take it, none does", async () => {
  const files = { ...FILES, "e.md": "---\ntitle: [\n---\nold.example/x\n", "z.md": "old.example/x\n" };
  const fault = 'if (args[1].endsWith("z.md")) fail("ENOSPC"); return real(...args);';
  const { refused, saved } = await serveFaulty(files, "renameSync", fault);
  const all = { paths: ["**"], edits: [LINK] };

  expect(await refused("edit_draft", all)).toMatch(/^Stopped at z.md.*ENOSPC.*No draft was changed/s);
  expect(await refused("edit_draft", { ...all, set: { a: 1 } })).toMatch(/^Nothing was written.*\ne.md: /);
  expect(await refused("edit_draft", { ...all, edits: [LINK, { old: "absent", new: "" }] })).toContain(
    '"absent" occurs in none',
  );
  expect(await refused("edit_draft", { ...all, path: "a.md" })).toContain("Pass either");
  expect(Object.keys(files).map(saved)).toEqual(Object.values(files));
});

test("taking it back drops nothing that was typed since", async () => {
  const { ok, refused, saved, file } = await serve(FILES);
  const reply = await ok("edit_draft", { paths: ["**"], edits: [LINK] });
  writeFileSync(file("b/c.md"), "Typed since.\n");
  const before = NAMES.map(saved);

  expect(await refused("restore_draft", undoIn(reply))).toContain("b/c.md: It has changed since");
  expect(await refused("restore_draft", { version: "../x" })).toContain("No change to several drafts");
  expect(NAMES.map(saved)).toEqual(before);
});
