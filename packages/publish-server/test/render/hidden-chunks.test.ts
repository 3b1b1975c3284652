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
