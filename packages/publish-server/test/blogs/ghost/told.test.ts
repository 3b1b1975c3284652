// What a question says of things that Ghost will not keep.
import { type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { A, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

describe.skipIf(isGhostMissing())("a question about a post on Ghost", () => {
  let ghost: Ghost;
  beforeAll(async () => {
    ghost = await startGhost();
  });
  beforeEach(() => ghost.empty());
  afterEach(closeSites);
  afterAll(() => ghost?.stop());

  test("names each kind of callout that the post will not show", async () => {
    const callouts = [
      "> [!danger] With a look\n> Text.",
      "> [!warning]\n> - The title says it.",
      "> [!recipe] With no look\n> Text.",
      "> [!tip] With a list\n> - Text.",
      "> [!bug]- Folded\n> Text.",
    ];
    const { preview } = await writingTo(ghost, { "a.md": draft("A", callouts.join("\n\n")) });
    expect(await preview()).toContain("without their kind: recipe, tip, bug.");
  });

  test("names the text that undoing a first publish would lose", async () => {
    const { site, call, publish } = await writingTo(ghost, { "a.md": draft("A") });
    const { id } = await publish();
    const [{ updated_at }] = (await ghost.api("GET", `posts/${id}/`)).posts;
    await ghost.api("PUT", `posts/${id}/`, {
      posts: [{ updated_at, codeinjection_head: "<!-- theirs -->" }],
    });
    await call("undo_publish", A);
    expect(site.forms[1]).toMatch(/Text added on the blog will be lost: .*code/);
  });
});
