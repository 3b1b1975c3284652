import { afterAll, describe, expect, it } from "vitest";
import { MOST_IN_A_CALL } from "../../../src/publishing/plan/batch.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterAll(closeSites);

describe("more drafts than one call takes", () => {
  const filler = Array.from({ length: MOST_IN_A_CALL }, (_, index) => [
    `m${index}.md`,
    draft(`M ${index}`, "Text."),
  ]);
  const site = new TestSite({
    "a.md": draft("A", "See [the last](z.md), [a blocked one](y.md) and [a private one](x.md)."),
    ...Object.fromEntries(filler),
    "w.md": draft("W", "Text.", "slug: a"),
    "x.md": draft("X", "Text.", "private: true"),
    "y.md": draft("Y", "![](missing.png)"),
    "z.md": draft("Z", "Back to [the first](a.md)."),
  });

  it("are refused by a tool, with the way to go", async () => {
    const { text, isError } = await (await site.serve()).call("publish_draft", { paths: ["**"] });
    expect([isError, text]).toEqual([true, expect.stringContaining("at most 5000. Name fewer")]);
  });

  it.each([
    ["a glob", ["**"]],
    ["name", ["a.md", ...filler.map(([path]) => path)]],
  ])("are too many for one undo, by %s", async (_how, operands) => {
    const { code, output } = await site.run("undo", ...operands, "--yes");
    expect([code, output]).toEqual([1, expect.stringContaining("takes at most 5000")]);
  });

  it("are published from the terminal with their links right the first time", {
    timeout: 240_000,
  }, async () => {
    const { code, output } = await site.run("publish", "**", "--yes");
    expect(output).toContain("5002 new, 0 to update, 0 unchanged, 2 blocked.");
    expect(output).toContain("Left out 1 private note, such as x.md");
    expect(output).toContain('w.md: The slug "a" is also that of a.md');
    expect([code, output]).toEqual([1, expect.stringContaining("Wrote 5002 posts.")]);
    expect(
      await site.sql("select body_markdown as text from posts where slug in ('a', 'z') order by slug"),
    ).toEqual([
      { text: "See [the last](/posts/z), a blocked one and a private one.\n" },
      { text: "Back to [the first](/posts/a).\n" },
    ]);
    expect((await site.run("status", "--state", "changed")).output).toContain(
      "0 changed of 5005 drafts (3 new, 5002 live)",
    );
  });
});
