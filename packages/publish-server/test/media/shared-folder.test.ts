import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, afterEach, expect, test } from "vitest";
import { mediaName } from "../../src/render/media.ts";
import { PNG } from "../support/articles.ts";
import { configuredSite } from "../support/configured.ts";
import { closeSites, draft } from "../support/site.ts";

const scratch = new Scratch();
afterEach(closeSites);
afterAll(() => scratch.remove());

const A = { path: "a.md" };
const NAME = mediaName(PNG, "png");

/** A blog with a ledger of its own, which has published one post with an image. */
async function blogWithMediaIn(folder: string) {
  const files = { "a.md": draft("A", "![](a.png)"), "a.png": PNG };
  const site = configuredSite({ media: { folder, url: "/media" } }, files);
  const session = await site.serve();
  expect((await session.call("publish_draft", A)).text).toContain("Created");
  return { site, session };
}

test("an undo keeps an image that a second blog has found in the same folder", async () => {
  const folder = scratch.folder();
  const first = await blogWithMediaIn(folder);
  await blogWithMediaIn(folder);
  expect((await first.session.call("undo_publish", A)).text).toContain("Deleted");
  expect(existsSync(path.join(folder, NAME))).toBe(true);
});

test("an image that has gone is stored again on a yes, and stays when that is undone", async () => {
  const folder = scratch.folder();
  const { site, session } = await blogWithMediaIn(folder);
  rmSync(path.join(folder, NAME));
  expect((await session.call("publish_draft", A)).isError).toBe(false);
  expect(site.forms[1]).toContain("a.png is missing");
  expect(readdirSync(folder)).toEqual([NAME]);
  await session.call("undo_publish", A);
  expect(readdirSync(folder)).toEqual([NAME]);
});
