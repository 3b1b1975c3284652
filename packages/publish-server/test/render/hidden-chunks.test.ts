import { Scratch } from "@draftwire/testing/files";
import { afterAll, expect, test } from "vitest";
import { renderBody, renderIn } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());
const chunk = (start: string): string => `\`\`\`${start}\nconnect()\n\`\`\`\n`;

test.each([
  ["{r}\n#| include: false", "include: false"],
  ["{python}\n#| label: a\n#| echo: false", "echo: false"],
  ["{ojs}\n//| echo: false", "echo: false"],
  ["{r, include=FALSE}", "include: FALSE"],
  ["{r setup, echo = F}", "echo: F"],
  ["{r}\nknitr::opts_chunk$set(echo = FALSE)", "echo: FALSE"],
])("the chunk %j blocks", async (start, option) => {
  const { blockers } = await renderBody(scratch, chunk(start));
  expect(blockers).toEqual([expect.stringContaining(`: a code chunk with ${option} (line 4).`)]);
});

test.each(["{r}", "{r, echo=TRUE}", "{r}\n#| echo: fenced", "r\n#| echo: false", "{r}\nrun(echo=FALSE)"])(
  "the code %j is shown",
  async (start) => {
    expect((await renderBody(scratch, chunk(start))).blockers).toEqual([]);
  },
);

test("the header hides each chunk that does not ask to be shown", async () => {
  const text = `---\ntitle: A\nexecute:\n  echo: false\n---\n${chunk("{r}")}${chunk("{r, echo=TRUE}")}`;
  const { blockers } = await renderIn(scratch.folder({ "a.qmd": text }), "a.qmd");
  expect(blockers).toEqual([expect.stringContaining(": a code chunk with echo: false (line 6).")]);
});

const HIDES = "execute:\n  echo: false";
const blockersAmong = async (files, header = "") => {
  const root = scratch.folder({ ...files, "posts/a.qmd": `---\ntitle: A\n${header}\n---\n${chunk("{r}")}` });
  return (await renderIn(root, "posts/a.qmd")).blockers;
};

test.each([
  [{ "_quarto.yml": HIDES }, "echo: false from _quarto.yml"],
  [{ "_quarto.yml": "format:\n  html:\n    include: false" }, "include: false from _quarto.yml"],
  [{ "_quarto.yml": "echo: true", "posts/_metadata.yml": "echo: false" }, "echo: false from _metadata.yml"],
  [{ "_quarto.yml": "echo: true", "_quarto-live.yml": HIDES }, "echo: false from _quarto-live.yml"],
  [{ "_quarto.yml": "metadata-files: [more.yml]", "more.yml": HIDES }, "echo: false from more.yml"],
  [{ "_quarto.yml": "execute: [" }, "from _quarto.yml, which cannot be read"],
])("the project's %j hides a chunk", async (files, cause) => {
  expect(await blockersAmong(files)).toEqual([expect.stringContaining(cause)]);
});

test("a nearer setting shows what the project hides", async () => {
  expect(await blockersAmong({ "_quarto.yml": HIDES }, "execute:\n  echo: true")).toEqual([]);
  expect(await blockersAmong({ "_quarto.yml": HIDES, "posts/_metadata.yml": "echo: true" })).toEqual([]);
  expect(await blockersAmong({ "other/_metadata.yml": HIDES })).toEqual([]);
});
