import { closeDatabases } from "@draftwire/testing/databases";
import { type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

describe.skipIf(isGhostMissing())("on Ghost", () => {
  let ghost: Ghost;
  beforeAll(async () => {
    ghost = await startGhost();
  });
  afterAll(() => ghost?.stop());

  test("a link to another draft's heading leads to an id that its page has", async () => {
    const headings = ["Q & A", "What’s new", "a_b — c", "Version 2", "Plain", "Über"];
    const links = [
      ...headings.map((words) => `[[guide#${words}]]`),
      "[a](guide.md#setup)",
      "[b](guide.md#plain-1)",
    ];
    const guide = [...headings, "Plain", "Getting ready {#setup}"].map((words) => `## ${words}\n\nText.`);
    const { call, status } = await writingTo(ghost, {
      "guide.md": draft("Guide", guide.join("\n\n")),
      "ref.md": draft("Ref", links.join(" ")),
    });
    await call("publish_draft", { paths: ["*.md"] });

    const [linking, linked] = [await page(`${ghost.home}/ref/`), await page(`${ghost.home}/guide/`)];
    const fragments = Array.from(linking.matchAll(/href="[^"]*guide\/#([^"]*)"/g), ([, id]) => id);
    expect(fragments).toHaveLength(links.length);
    expect(fragments).toContain("setup");
    for (const id of fragments) expect(linked).toContain(`id="${id}"`);
    expect(await status()).toContain("(2 live)");
  });

  test("a paid post with nothing above its marker is unchanged once it is published", async () => {
    const { call, status } = await writingTo(ghost, {
      "top.md": draft("Top", "<!--members-only-->\n\nPaid.", "visibility: paid"),
      "other.md": draft("Other"),
    });
    await call("publish_draft", { paths: ["*.md"] });
    expect(await status()).not.toMatch(/changed|cannot/);
    expect((await call("publish_draft", { paths: ["*.md"] })).text).toContain("2 unchanged");
  });
});
