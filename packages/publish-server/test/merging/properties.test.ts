import { closeDatabases } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { omit } from "es-toolkit";
import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { strayTagsIn } from "../../src/merging/stray-tags.ts";
import { PNG } from "../support/articles.ts";
import { FakeBrowser } from "../support/browser.ts";
import { EDITED_BLOGS, type EditedBlog } from "../support/edited-blogs.ts";
import { drafts, edited, edits, HTML_EDITS, MARKDOWN_EDITS, WORD } from "../support/generated-edits.ts";
import { textOf } from "../support/pulling.ts";
import { closeSites, draft } from "../support/site.ts";

const SEED = Number(process.env.DRAFTWIRE_SEED ?? 22);
const RUNS = Number(process.env.DRAFTWIRE_RUNS ?? 0);
const CONFLICT = /^<<<<<<< this draft\n([\s\S]*?)^=======\n([\s\S]*?)^>>>>>>> the blog$/gm;
const LOST = "would be lost";

const scratch = new Scratch();
afterAll(async () => {
  await closeSites();
  await closeDatabases();
  scratch.remove();
});

/** The text of the passages that a review page marks as changed, without what is folded. */
function changesInView(html: string): string {
  const unfolded = parseDocument(html.replace(/<details>.*?<\/details>/gs, "").replaceAll("</p>", "\n</p>"));
  const isMarked = ({ attribs }) => /\bstretch\b/.test(attribs.class ?? "");
  return DomUtils.findAll(isMarked, unfolded.children).map(DomUtils.textContent).join("\n");
}

/** Words that Draftwire has for a card on the review page. */
const DESCRIPTION = /<aside|\w card\b/;

/** The edits that are rare among all the others, each with a block that it needs. */
const RARE_EDITS = [
  ["limit", '<div class="offer">wa9x0 wa9x1 wa9x2</div>'],
  ["partAtSpace", "wa9x0 `wa9x1 wa9x2` ~~wa9x3 wa9x4~~ <kbd>wa9x5 wa9x6</kbd>."],
  ["joinAtSpace", "wa9x0 `wa9x1` `wa9x2` wa9x3 ~~wa9x4~~ ~~wa9x5~~."],
  ["relate", "wa9x0 [wa9x1](https://example.com/9)."],
];

/** Half of the drafts get such a block, and that edit first. */
const cases = fc
  .tuple(drafts, edits, fc.option(fc.constantFrom(...RARE_EDITS), { freq: 2 }))
  .map(([blocks, chosen, rare]) => ({
    blocks: rare ? [...blocks, rare[1].replaceAll("wa9", "wa99")] : blocks,
    chosen,
    first: rare?.[0],
  }));

/** What the writer does to the draft meanwhile. */
const WRITERS_EDITS = [
  (blocks) => blocks,
  (blocks) => blocks,
  (blocks, at) => blocks.with(at, blocks[at].replace(/wa\d+x1\b/, "wm0x0")),
  (blocks, at) => blocks.toSpliced(at, 0, "wm0x0 is my own. %%SECRET9x9%%"),
  (blocks, at) => blocks.toSpliced(at, 1, "wm0x0 stands here now."),
];

describe.each(EDITED_BLOGS)("edits on $name", ({ name, start, isMissing, isSite }) => {
  describe.skipIf(isMissing)("of wording, formatting, attributes, structure and order", () => {
    // Ghost's editor has no colours, and a write there keeps the `rel` of each link.
    const htmlEdits = name === "Ghost" ? omit(HTML_EDITS, ["colour", "relate"]) : HTML_EDITS;
    let blog: EditedBlog;
    beforeAll(async () => {
      blog = await start();
    });
    afterAll(() => blog?.stop());

    test("are merged, marked or listed as a loss, and touch nothing else", {
      timeout: 3_600_000,
    }, async () => {
      const { site, session } = await blog.open({ "pic.png": PNG });
      const call = async (tool, input) => {
        const reply = await session.call(tool, input);
        expect(reply.isError, reply.text).toBe(false);
        return reply;
      };
      const counts = { runs: 0, merged: 0 };

      const property = fc.asyncProperty(
        cases,
        fc.nat(),
        fc.nat(),
        fc.boolean(),
        async ({ blocks, chosen, first }, own, at, coin) => {
          const path = `p${++counts.runs}.md`;
          const save = (parts) => site.write({ [path]: draft(`Post ${counts.runs}`, parts.join("\n\n")) });
          save(blocks);
          const { id } = (await call("publish_draft", { path })).structured;

          const stored = await blog.read(id);
          const column =
            stored.html === undefined || (stored.markdown !== undefined && coin) ? "markdown" : "html";
          const theirs = edited(
            stored[column],
            column === "html" ? htmlEdits : MARKDOWN_EDITS,
            chosen,
            "b",
            first,
          );
          await blog.write(id, { [column]: theirs.text });
          // With two columns, an editor may change a word in both and the markup in one.
          if (column === "html" && stored.markdown !== undefined && at % 2 === 0) {
            const now = await blog.read(id);
            const reworded = (text) => text.replaceAll(/\bwa0x0\b(?![^<>]*")/g, "wa0x0 wz0x0");
            await blog.write(id, { html: reworded(now.html), markdown: reworded(now.markdown) });
            theirs.all.push({ ...theirs.all[0], kind: "both", words: ["wa0x0"] });
          }
          const onBlog = (await blog.read(id))[column];
          const standing = theirs.standing.filter(({ isIn }) => isIn(onBlog));
          const mine = WRITERS_EDITS[own % WRITERS_EDITS.length](blocks, at % blocks.length);
          const isUntouched = mine === blocks;
          save(mine);
          const before = textOf(site, path);
          const isLossListed = async () => (await call("preview_publish", { path })).text.includes(LOST);
          if (isUntouched && standing.length > 0) expect(await isLossListed()).toBe(true);

          const pulled = await call("pull_post", { post: `id:${id}` });
          const after = textOf(site, path);
          const story = `${theirs.all.map(({ kind }) => kind)}\n${before}\n--- on the blog\n${onBlog}\n--- merged\n${after}\n${pulled.text}`;
          const isConflict = after.includes("<<<<<<<");
          if (isUntouched) expect(isConflict, story).toBe(false);
          expect(after, story).not.toMatch(DESCRIPTION);
          if (!isConflict) expect(strayTagsIn(after), story).toBeLessThanOrEqual(strayTagsIn(onBlog));
          for (const secret of before.match(/SECRET\w+|wm0x0/g) ?? []) expect(after, story).toContain(secret);
          const repeatsIn = (text) => text.split("again").length;
          if (!isConflict) expect(repeatsIn(after), story).toBe(repeatsIn(before));
          const touched = new Set(["wm0x0", ...theirs.all.flatMap(({ words }) => words)]);
          const isTouched = (line) => (line.match(WORD) ?? []).some((word) => touched.has(word));
          // A comment over two lines makes them one.
          const linesOf = (text) => text.split(/\n(?!SECRET\w+ -->)/);
          for (const line of linesOf(before).filter((each) => each.match(WORD) && !isTouched(each)))
            expect(linesOf(after), story).toContain(line);

          site.write({ [path]: after.replace(CONFLICT, coin ? "$1" : "$2") });
          const isMerged = !isConflict && !(await isLossListed());
          const plan = (await call("preview_publish", { path })).text;
          await call("publish_draft", { path });
          const published = await blog.read(id);
          expect(JSON.stringify(published), story).not.toContain("SECRET");
          // Whichever side of a conflict is kept, no limit goes without a warning.
          if (/"nonMember":false/.test(onBlog) && !/"nonMember":false/.test(published.html))
            expect(plan, story).toMatch(/would be lost|anyone can read/);
          if (!isMerged) return;
          counts.merged++;
          // Where the writer has replaced a word, the blog's formatting goes to the new one.
          const isReplaced = (word) => word.startsWith("wa") && !before.includes(word);
          for (const { isIn, kind } of standing.filter(({ place }) => !isReplaced(place[0])))
            expect(isIn(published[column]), `${kind}: ${story}\n${published[column]}`).toBe(true);
          const wordsIn = (text) => new Set(text.replace(/ id="[^"]*"/g, "").match(WORD));
          if (published.html && published.markdown)
            for (const word of wordsIn(published.html))
              expect(wordsIn(published.markdown), story).toContain(word);
        },
      );
      await fc.assert(property, { seed: SEED, numRuns: RUNS || (isSite ? 20 : 80), endOnFailure: true });
      expect(counts.merged / counts.runs).toBeGreaterThan(0.6);
    });

    test("are in view on the review page, whichever side made them", { timeout: 3_600_000 }, async () => {
      const browser = new FakeBrowser(scratch);
      const { site, session } = await blog.open({ "pic.png": PNG }, { onForm: undefined, env: browser.env });
      const review = async (path, button) => {
        const reply = session.call("publish_draft", { path });
        const tab = await browser.nextTab();
        const html = await tab.html();
        await tab.click(button);
        return { html, reply: await reply };
      };
      let runs = 0;

      const sides = fc.constantFrom("writer", "html", "markdown");
      const property = fc.asyncProperty(cases, sides, async ({ blocks, chosen, first }, side) => {
        const path = `shown${++runs}.md`;
        const save = (body) => site.write({ [path]: draft(`Shown ${runs}`, body) });
        const body = `${blocks.join("\n\n")}\n`;
        save(body);
        const { id } = (await review(path, "Publish")).reply.structured;

        const stored = await blog.read(id);
        const column = side in stored ? side : Object.keys(stored)[0];
        const [from, kinds] =
          side === "writer"
            ? [body, MARKDOWN_EDITS]
            : [stored[column], column === "html" ? htmlEdits : MARKDOWN_EDITS];
        const made = edited(from, kinds, chosen, "b", first);
        if (side === "writer") save(made.text);
        else await blog.write(id, { [column]: made.text });
        const now = side === "writer" ? made.text : (await blog.read(id))[column];
        const standing = made.standing.filter(({ isIn }) => isIn(now));
        fc.pre(standing.length > 0);

        const inView = changesInView((await review(path, "Cancel")).html);
        for (const { kind, place } of standing) {
          // A move may as well be told as that of the blocks which it passed, or as their coming and going.
          const signs = kind === "moveToTop" ? [...place, "Moved", "Added"] : place;
          const isShown = signs.some((sign) => new RegExp(`${sign}(?!\\d)`).test(inView));
          expect(isShown, `${kind} of ${place} by ${side}:\n${from}\n---\n${now}\n---\n${inView}`).toBe(true);
        }
      });
      await fc.assert(property, { seed: SEED, numRuns: RUNS || (isSite ? 12 : 40), endOnFailure: true });
    });
  });
});
