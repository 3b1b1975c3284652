import { fileURLToPath } from "node:url";
import { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { ArticleRenderer } from "../../src/render/renderer.ts";
import { PNG, renderIn, SETTINGS } from "../support/articles.ts";
import { leftoversOf } from "../support/leftovers.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

// In these patterns WORD becomes a word that is used once, TEXT such a word that may have a comment beside it, FILE a
// local image, SECRET a word that must not be stored, LABEL one label for the whole pattern, INLINE one of `INLINES`,
// and BLOCK one of `BLOCKS`.

const TEXTS = [
  "WORD",
  "WORD",
  "WORD %%SECRET%%",
  "WORD <!-- SECRET --> WORD",
  "{# SECRET #} WORD",
  "WORD {/* SECRET */}",
];

const INLINES = [
  "TEXT",
  "**TEXT** ==WORD== `WORD` :tada:",
  '[TEXT](https://example.com/WORD "TEXT")',
  '[TEXT](gone.md "TEXT")',
  '![TEXT](FILE "TEXT")',
  "![TEXT [WORD](https://example.com/WORD) $x % SECRET$](FILE)",
  '![TEXT](https://youtu.be/WORD?si=WORD "TEXT")',
  '![TEXT](https://example.com/WORD.mp4 "TEXT")',
  '![TEXT](FILE){: width="20" .WORD title="TEXT"}',
  "![[FILE#WORD]]",
  "[[WORD]] WORD^[TEXT and WORD]",
  '<span title="TEXT" WORD="TEXT" title="WORD">TEXT</span>',
  '<code title="TEXT">WORD</code>',
  '<Badge text="TEXT" icon="FILE" />',
  '<span style="background: url(FILE)" onclick="WORD()">WORD</span>',
  "$x_{WORD} % SECRET$",
  String.raw`$50% \cdot \text{WORD} \% \text{WORD}$`,
  '{{ figure(src="FILE", caption="TEXT", credits="TEXT", WORD="TEXT") }}',
  '{{< figure src="https://example.com/WORD.png" caption="TEXT $x % SECRET$ ![WORD](FILE)" attrlink="WORD" >}}',
  '{{< youtube id="WORD" start=30 class="TEXT" >}}',
  '{% youtube WORD "playlist" WORD %}',
  "{{< vimeo WORD WORD >}} {{< gist WORD WORD WORD.js >}}",
  '{{< x user="WORD" id="WORD" WORD="WORD" >}}',
  '{% asset_img FILE "TEXT" WORD="WORD" %}',
  '{{< WORD a="TEXT" src="FILE" >}} {{ endWORD }} {{ (WORD) }}',
  "{{ page.note }} {{< param note WORD >}}",
  "%%SECRET ![](secret.png)%% WORD",
];

const BLOCKS = [
  "INLINE",
  "INLINE and INLINE\nand INLINE",
  "## TEXT {#WORD .WORD}",
  "WORD\n: INLINE\n: INLINE",
  "WORD LABEL\n\n*[LABEL]: TEXT\n*[WORD]: TEXT",
  "| WORD | WORD |\n| - | - |\n| TEXT | TEXT | TEXT |",
  '```WORD,WORD title="TEXT"\nWORD\n```',
  "```{.WORD #WORD}\nWORD\n```",
  "{% codeblock WORD lang:WORD %}\nWORD\n{% endcodeblock %}",
  '{{< highlight WORD "TEXT" >}}\nWORD\n{{< /highlight >}}',
  '{{ figure(src="FILE",\n  caption="TEXT",\n  WORD="TEXT") }}',
  '{{< figure\n  src="FILE"\n  title="TEXT"\n  target="WORD" >}}',
  '{{ WORD(a="WORD",\n  b="TEXT") }}',
  "$$\nx_{WORD} % SECRET\n% SECRET\n+ y^2% SECRET\n$$",
  '<video src="https://example.com/WORD.mp4">\n<track src="WORD.vtt" label="TEXT">\n</video>',
  "%%\nSECRET\n%%\n\nWORD",
  "> [!note|WORD] TEXT\n> INLINE",
  "{% note info %} WORD {% endnote %}",
];

/** These stand only at the top, where each can hold any other block. */
const OUTER_BLOCKS = [
  "BLOCK",
  "BLOCK",
  "> BLOCK",
  "- WORD\n\n  BLOCK",
  '!!! note inline "TEXT"\n    BLOCK',
  ":::tip[TEXT]{.WORD}\nBLOCK\n:::",
  '::: {.callout-tip title="TEXT" icon="WORD"}\nBLOCK\n:::',
  "::: WORD TEXT\nBLOCK\n:::",
  "{% note info WORD %}\nBLOCK\n{% endnote %}",
  '{{< details summary="TEXT" open=true name="WORD" >}}\n\nBLOCK\n\n{{< /details >}}',
  '<Aside title="TEXT">\n\nBLOCK\n\n</Aside>',
  "WORD[^LABEL]\n\n[^LABEL]: INLINE",
  "WORD[^LABEL]\n\n[^LABEL]: TEXT\n\n[^LABEL]: TEXT",
  "[^WORD]: TEXT ![WORD](FILE)\n\n    TEXT",
  "WORD %%[^LABEL]%%\n\n[^LABEL]: SECRET",
  '[WORD][LABEL]\n\n[LABEL]: https://example.com/WORD "TEXT"\n[LABEL]: https://example.com/WORD\n[WORD]: FILE',
  "[SECRET]: # (SECRET)",
  'export const WORD = "TEXT"',
  "<script>\nWORD()\n</script>",
  "WORD\n\n* WORD\n{:toc}",
];

/** Fills a pattern. `choices` says which text, inline or block to take each time. */
function bodyOf(patterns: string[], choices: number[]) {
  const files = { "secret.png": PNG };
  let count = 0;
  let turn = 0;
  const choose = (options: string[]) => options[choices[turn++ % choices.length] % options.length];
  const fill = (pattern: string): string => {
    const label = `label${count++}x`;
    return pattern.replace(/WORD|TEXT|FILE|SECRET|LABEL|INLINE|BLOCK/g, (slot, at) => {
      if (slot === "LABEL") return label;
      if (slot === "TEXT") return fill(choose(TEXTS));
      if (slot === "INLINE") return fill(choose(INLINES));
      if (slot === "BLOCK") {
        const indent = pattern.slice(pattern.lastIndexOf("\n", at) + 1, at);
        return fill(choose(BLOCKS)).replaceAll("\n", `\n${indent}`);
      }
      const name = `${slot.toLowerCase()}${count++}x`;
      if (slot !== "FILE") return name;
      // Equal files would be copied as one.
      files[`${name}.svg`] = `<svg xmlns="http://www.w3.org/2000/svg" id="${name}"/>`;
      return `${name}.svg`;
    });
  };
  return { body: `${patterns.map(fill).join("\n\n---\n\n")}\n`, files };
}

const drafts = fc.record({
  patterns: fc.array(fc.constantFrom(...OUTER_BLOCKS), { minLength: 1, maxLength: 6 }),
  choices: fc.array(fc.noBias(fc.nat(9999)), { minLength: 40, maxLength: 40 }),
  path: fc.constantFrom("a.md", "a.mdx", "2024-01-31-a.md"),
  isVault: fc.boolean(),
  math: fc.constantFrom("mathml", "tex"),
});

test("a generated body is all stored or named, and its comments are not", { timeout: 60_000 }, async () => {
  const isAccountedFor = fc.asyncProperty(drafts, async ({ patterns, choices, path, isVault, math }) => {
    const { body, files } = bodyOf(patterns, choices);
    const root = scratch.folder({
      [path]: `---\ntitle: A\nnote: Shown %%secret%%\n---\n${body}`,
      ...files,
      ...(isVault && { ".obsidian/app.json": "{}" }),
    });
    const article = await renderIn(root, path, { math });
    const { html, markdown, media, blockers } = article;
    expect(blockers, body).toEqual([]);
    expect(JSON.stringify([html, markdown, media]), body).not.toContain("secret");
    // The oracle does not read TeX, so it is told which words are comments.
    const typed = { body: body.replace(/secret\d+x/g, ""), bodyLine: 5 };
    expect(leftoversOf(typed, article), body).toEqual([]);
  });
  await fc.assert(isAccountedFor, { seed: 1, numRuns: 200 });
});

test("the check finds a word, a file, a tag and an address that nothing names", () => {
  const body = "One two two\n\n![](a.png) {{ b }} [c](d.txt)";
  const html = '<p>One two {{ b }} <a href="d.txt">c</a></p>';
  expect(leftoversOf({ body, bodyLine: 1 }, { html, media: [], findings: [] })).toMatchObject([
    { kind: "word", text: "two" },
    { kind: "file", text: "a.png", lines: [3] },
    { kind: "tag", text: "{{ b" },
    { kind: "address", text: "d.txt" },
  ]);
});

// DRAFTWIRE_POSTS names a folder of real posts to check in place of this project's own pages.
test("every word and file of a real post is stored or named", { timeout: 600_000 }, async () => {
  const root = process.env.DRAFTWIRE_POSTS ?? fileURLToPath(new URL("../../../../docs", import.meta.url));
  const folder = new DraftFolder(root);
  const renderer = new ArticleRenderer(folder, { ...SETTINGS, urlOfDraft: () => "/posts/other" });
  const unaccounted = {};
  for (const path of folder.paths()) {
    const draft = folder.read(path);
    const leftovers = leftoversOf(draft, await renderer.render(draft));
    if (leftovers.length > 0) unaccounted[path] = leftovers;
  }
  expect(folder.paths()).not.toEqual([]);
  expect(unaccounted).toEqual({});
});
