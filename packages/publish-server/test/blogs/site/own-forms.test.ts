// Captions, callouts, folds and footnotes in each site's own form, and what becomes of them in its editor.
import { readFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import { type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { png } from "@draftwire/testing/png";
import {
  isWordPressMissing,
  startWordPress,
  WORDPRESS_VERSIONS,
  type WordPress,
} from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { launchChromium, skipsChromium } from "../../support/chromium.ts";
import { ghostEditor, wordPressEditor } from "../../support/editors.ts";
import { edit, textOf } from "../../support/pulling.ts";
import { A, page, unmarkedPost, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

const FORMS = `The harbour was quiet.[^1] So was the town.[^2]

![A chart](<Sales chart.png> "Boats & nets, by season")

> [!warning] Mind the tide
> It turns *quickly*, says [the table](https://example.com/tides).
>
> Take \`boots\`.

<details>
<summary>The whole catch</summary>

Mostly **herring**.

- Cod
- Plaice

</details>

[^1]: Apart from *gulls*, and C:\\Users.

[^2]: See [the "almanac"](https://example.com/a?b=1&c=2).`;
const TITLED_CODE = '```js title="count.js"\nconst boats = 3;\n```';
const CHART = { "Sales chart.png": png(1400, 500) };
const STORED_CHART = /http:\S+\/sales-chart-[\da-f]{12}\.png/;

afterEach(closeSites);
afterAll(closeDatabases);

/** Changes each word in the editor, one save at a time. Nothing else may count as edited, or reach the draft. */
async function expectOnlyTypedWords(server, openEditor, body, words) {
  const browser = await launchChromium();
  try {
    const editor = await openEditor(browser, server.home);
    let text = draft("Forms", body);
    const { site, call, publish, status } = await writingTo(server, { "a.md": text, ...CHART });
    const { id } = await publish();
    for (const word of words) {
      const typed = [...word].reverse().join("");
      await editor.retype(id, word, typed);
      expect(await status()).toMatch(/a\.md \| changed_on_blog, live .*edited there: body$/m);
      await call("pull_post", { post: `id:${id}` });
      text = text.replace(word, typed);
      expect(textOf(site, A.path)).toBe(text);
      expect(await status()).toContain("a.md | live");
    }
  } finally {
    await browser.close();
  }
}

/** The body of the draft that a folder without one gets, which must publish as the post is. */
async function pulledAnew(server, id) {
  const writing = await writingTo(server, {});
  await writing.call("pull_post", { post: `id:${id}`, ...A });
  expect(await writing.publish()).toMatchObject({ action: "unchanged" });
  return { ...writing, body: textOf(writing.site, A.path).split("\n---\n\n")[1].trimEnd() };
}

describe.skipIf(isWordPressMissing()).each(WORDPRESS_VERSIONS)("the %s WordPress", (version) => {
  const isCurrent = version === "current";
  let wordpress: WordPress;
  const stored = (id) => unmarkedPost(wordpress, id);
  const notesOf = async (id) => JSON.parse((await stored(id)).meta.footnotes || "[]");
  const asVisitor = async (id) => (await fetch(`${wordpress.home}/?rest_route=/wp/v2/posts/${id}`)).text();
  beforeAll(async () => {
    wordpress = await startWordPress(version);
  });
  beforeEach(() => wordpress.empty());
  afterAll(() => wordpress?.stop());

  test.each(["editor", "author"])("gets the blocks that it has, which pull back, for an %s", async (role) => {
    const files = { "a.md": draft("Forms", FORMS), ...CHART };
    const { publish } = await writingTo(wordpress, files, { key: wordpress.keys[role] });
    const { id, url, note } = await publish();
    expect(note).toBeUndefined();

    const html = await page(url);
    expect(html).toContain('<figcaption class="wp-element-caption">Boats &amp; nets, by season</figcaption>');
    expect(html).toContain("Apart from <em>gulls</em>, and C:\\Users.");
    for (const [, target] of html.matchAll(/href="#((?:footnote|[\da-f]{8}-)[^"]*)"/g))
      expect(html).toContain(`id="${target}"`);
    const { raw } = (await stored(id)).content;
    for (const block of ["wp:footnotes", "wp:details"]) expect(raw.includes(block), block).toBe(isCurrent);
    expect(raw.includes("wp:html")).toBe(!isCurrent);
    expect(await publish()).toMatchObject({ action: "unchanged" });

    const { body } = await pulledAnew(wordpress, id);
    const withoutDetails = (text) => text.replace(/(<!-- wp:html -->\n)?<details>.*<\/details>.*?\n\n/s, "");
    const even = isCurrent ? String : withoutDetails;
    expect(even(body.replace(STORED_CHART, "<Sales chart.png>").replace("\\&c", "&c"))).toBe(even(FORMS));
  });

  test.skipIf(skipsChromium)("its editor changes only what is typed", { timeout: 600_000 }, () =>
    expectOnlyTypedWords(wordpress, wordPressEditor, FORMS, [
      "harbour",
      "season",
      ...(isCurrent ? ["gulls"] : []),
    ]),
  );

  test("names and titles an upload, and leaves a stored file where it is", async () => {
    const files = { "a.md": draft("One", "![](<Sales chart.png>)"), ...CHART };
    const { call, publish } = await writingTo(wordpress, files);
    await publish();
    expect(await wordpress.api("GET", "media")).toMatchObject([
      { source_url: expect.stringMatching(STORED_CHART), title: { rendered: "Sales chart" } },
    ]);
    const copy = { "b.md": draft("Two", "![](copy.png)"), "copy.png": CHART["Sales chart.png"] };
    const other = await writingTo(wordpress, copy);
    await other.publish({ path: "b.md" });
    expect(await wordpress.uploads()).toHaveLength(1);
    await other.call("undo_publish", { path: "b.md" });
    await call("undo_publish");
    expect(await wordpress.uploads()).toEqual([]);
  });

  describe.runIf(isCurrent)("its own footnotes", () => {
    const mark = (id, number) =>
      `<sup data-fn="${id}" class="fn"><a href="#${id}" id="${id}-link">${number}</a></sup>`;
    const paragraph = (text) => `<!-- wp:paragraph -->\n<p>${text}</p>\n<!-- /wp:paragraph -->`;
    const setNotes = (id, notes, more = {}) =>
      wordpress.api("POST", `posts/${id}`, { meta: { footnotes: JSON.stringify(notes) }, ...more });
    const NOTED = draft("Noted", "A claim.[^why]\n\n[^why]: The reason.");

    test("are pulled as markdown, and an edit leaves the rest of them as it is", async () => {
      const content = [
        paragraph(`One <a href="https://example.com/" target="_blank">claim</a>${mark("aa", 1)} here.`),
        paragraph(`Another${mark("bb", 2)} there.`),
        '<!-- wp:footnotes {"fontSize":"small"} /-->',
        paragraph("The end."),
      ].join("\n\n");
      const notes = [
        { content: 'From <a href="https://example.com/" target="_blank">teh book</a>.', id: "aa" },
        { content: "Hearsay.", id: "bb" },
      ];
      const { id } = await wordpress.api("POST", "posts", { title: "Old", status: "publish", content });
      await setNotes(id, notes);
      const { site, call, publish, body } = await pulledAnew(wordpress, id);
      expect(body).toBe(
        "One [claim](https://example.com/)[^1] here.\n\nAnother[^2] there.\n\n[^1]: From [teh book](https://example.com/).\n\n[^2]: Hearsay.\n\nThe end.",
      );

      edit(site, "teh", "the", A.path);
      edit(site, " here.", " and[^new] here.", A.path);
      edit(site, "The end.", "[^new]: Added.\n\nThe end.", A.path);
      await publish();
      const [first, added, last] = await notesOf(id);
      expect([first, added.content, last]).toEqual([
        { ...notes[0], content: notes[0].content.replace("teh", "the") },
        "Added.",
        notes[1],
      ]);
      expect((await stored(id)).content.raw).toBe(
        content.replace(" here.", ` and${mark(added.id, 2)} here.`).replace(mark("bb", 2), mark("bb", 3)),
      );

      await call("undo_publish");
      expect([(await stored(id)).content.raw, await notesOf(id)]).toEqual([content, notes]);
    });

    test("count as the body when they are edited or added on the site", async () => {
      const { site, call, publish, preview, status } = await writingTo(wordpress, { "a.md": NOTED });
      const { id } = await publish();
      const [note] = await notesOf(id);
      const reworded = { ...note, content: "The better reason." };
      await setNotes(id, [reworded]);
      expect(await status()).toContain("changed_on_blog");
      expect(await preview()).toMatch(/would be lost.*better/s);

      const { raw } = (await stored(id)).content;
      const content = raw
        .replace("A claim", `A${mark("new", 1)} claim`)
        .replace(/>1(?=<\/a><\/sup><\/p>)/, ">2");
      await setNotes(id, [{ content: "Just <em>one</em>.", id: "new" }, reworded], { content });
      await call("pull_post", { post: id });
      expect(textOf(site, A.path)).toBe(
        draft("Noted", "A[^1] claim.[^why]\n\n[^why]: The better reason.\n\n[^1]: Just *one*."),
      );
      expect(await publish()).toMatchObject({ action: "unchanged" });
    });

    test("are not used behind a password, since the API shows them to anyone", async () => {
      const { site, call, publish } = await writingTo(wordpress, { "a.md": NOTED });
      const { id } = await publish();
      const before = await notesOf(id);
      edit(site, "title: Noted", "title: Noted\npassword: open-sesame", A.path);
      await publish();
      expect(await asVisitor(id)).not.toContain("The reason");
      expect((await stored(id)).content.raw).toContain("The reason");
      expect(await publish()).toMatchObject({ action: "unchanged" });

      await call("undo_publish");
      expect(await notesOf(id)).toEqual(before);
      await wordpress.api("POST", `posts/${id}`, { password: "set-by-hand" });
      expect(await asVisitor(id)).toContain("The reason");
    });

    test.each([
      ["publishing a hidden post", "draft: true", (text) => text.replace("\ndraft: true", "")],
      ["a new title", "lang: en", (text) => text.replace("title: Noted", "title: Renamed")],
      ["a new body", "lang: en", (text) => text.replace("claim", "boast")],
    ])(
      "leave the API with %s and its undo, if a password was set on the site",
      async (_write, header, change) => {
        const text = NOTED.replace("title: Noted", `title: Noted\n${header}`);
        const { site, call, publish } = await writingTo(wordpress, { "a.md": text });
        const { id } = await publish();
        await wordpress.api("POST", `posts/${id}`, { password: "set-by-hand" });
        await call("pull_post", { post: id });
        site.write({ "a.md": change(readFileSync(path.join(site.folder, A.path), "utf8")) });
        expect(await publish()).toMatchObject({ action: "updated", status: "published" });
        expect(await asVisitor(id)).not.toContain("The reason");
        expect(await publish()).toMatchObject({ action: "unchanged" });

        expect((await call("undo_publish")).structured.note ?? "").not.toContain("stored");
        const { content, meta, status } = await stored(id);
        expect(content.raw + meta.footnotes).toContain("The reason");
        if (status === "publish") expect(await asVisitor(id)).not.toContain("The reason");
      },
    );

    test.each([
      ["a note of two paragraphs", "A[^1]\n\n[^1]: The reason.\n\n    And more."],
      ["a note with two marks", "A[^1] and B[^1]\n\n[^1]: The reason."],
      ["a mark that the editor would not find", "- [ ] A[^1]\n\n[^1]: The reason."],
      ["what may be a paywall", "[gated-part]\n\nA[^1]\n\n[/gated-part]\n\n[^1]: The reason."],
    ])("are not used for %s", async (_name, body) => {
      const { publish } = await writingTo(wordpress, { "a.md": draft("Noted", body) });
      const { id, url, note, notices } = await publish();
      expect(notices).toContain("Footnotes are HTML.");
      expect([await notesOf(id), note ?? ""]).toEqual([[], expect.not.stringContaining("stored")]);
      expect(await page(url)).toContain("The reason");
      expect(await publish()).toMatchObject({ action: "unchanged" });
    });
  });
});

describe.skipIf(isGhostMissing())("Ghost", () => {
  // Ghost has no footnotes of its own.
  const BODY = `${FORMS.replace(/\n\n\[\^.*|\[\^\d\]/g, "")}\n\n${TITLED_CODE}`;
  let ghost: Ghost;
  const nodesOf = async (id) =>
    JSON.parse((await ghost.api("GET", `posts/${id}/?formats=lexical`)).posts[0].lexical).root.children;
  beforeAll(async () => {
    ghost = await startGhost();
  });
  beforeEach(() => ghost.empty());
  afterAll(() => ghost?.stop());

  test("gets its own cards, which pull back", async () => {
    const { publish, preview } = await writingTo(ghost, { "a.md": draft("Forms", BODY), ...CHART });
    expect(await preview()).not.toContain("count.js");
    const { id, url, note } = await publish();
    expect(note).toBeUndefined();
    expect(await nodesOf(id)).toMatchObject([
      { type: "paragraph" },
      { type: "image", src: expect.stringMatching(STORED_CHART), caption: "Boats &amp; nets, by season" },
      { type: "callout", backgroundColor: "yellow" },
      { type: "toggle", heading: "The whole catch" },
      { type: "codeblock", language: "js", caption: "count.js" },
    ]);
    const html = await page(url);
    expect(html).toMatch(/width="1400" height="500" srcset="[^"]*size\/w600/);
    expect(html).toContain("<strong>Mind the tide</strong><br>It turns <em>quickly</em>");
    expect(await publish()).toMatchObject({ action: "unchanged" });

    const pulled = await pulledAnew(ghost, id);
    expect(pulled.body.replace(STORED_CHART, "<Sales chart.png>")).toBe(BODY);
    const before = JSON.stringify(await nodesOf(id));
    for (const word of ["season", "boots", "Plaice"]) edit(pulled.site, word, `${word} too`, A.path);
    await pulled.publish();
    expect(JSON.stringify(await nodesOf(id))).toBe(before.replace(/season|boots|Plaice/g, "$& too"));
  });

  test.each([
    ["a callout with a list", "> [!note]\n> - One\n> - Two"],
    ["details that start open", "<details open><summary>More</summary>Text</details>"],
    ["details with a highlight", "> [!note]- More\n> Some ==marked== text"],
    ["details with a nested list", "> [!note]- More\n> - One\n>   - Two"],
    ["details with code", "> [!note]- More\n> ```\n> code\n> ```"],
  ])("keeps %s as HTML", async (_name, body) => {
    const { publish } = await writingTo(ghost, { "a.md": draft("Forms", body) });
    expect(await nodesOf((await publish()).id)).toMatchObject([{ type: "html" }]);
  });

  test.skipIf(skipsChromium)("its editor changes only what is typed", { timeout: 600_000 }, () =>
    expectOnlyTypedWords(ghost, ghostEditor, BODY, ["harbour", "season"]),
  );
});
