import path from "node:path";
import { describe, expect, test } from "vitest";
import { PNG } from "../../support/articles.ts";
import { skipsChromium } from "../../support/chromium.ts";
import { useReviews } from "../../support/reviewing.ts";
import { draft, prose, runSqlite, TestSite } from "../../support/site.ts";

const PARAGRAPHS = Array.from({ length: 20 }, (_, index) => `${prose(index, 40)}.`);
const BODY = PARAGRAPHS.join("\n\n");
const PHONE = { width: 375, height: 667 };

/** A site whose `a.md` was published as `first`, and now is `second`. */
async function edited(first, second = first, files = {}) {
  const site = new TestSite({ "a.md": first, ...files });
  await site.run("publish", "a.md", "--yes");
  site.write({ "a.md": second });
  return site;
}

/** Leaves the ledger as format 1 had it. */
function forgetCopies(site) {
  runSqlite(
    path.join(site.data, "ledger.db"),
    "update draftwire_changes set detail = json_remove(detail, '$.left')",
  );
}

const texts = (page, selector) => page.locator(selector).allInnerTexts();
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function isInView(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const viewport = locator.page().viewportSize();
  return x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
}

describe.skipIf(skipsChromium)("the review page", () => {
  const { review } = useReviews();

  describe("of an overwrite", () => {
    const SENTENCE = "A correction by the editor.";
    const mine = draft("Post", `My new opening.\n\n${BODY}`);

    test.each([
      ["body_markdown", `char(10) || '${SENTENCE}'`],
      ["body_html", `'<p>${SENTENCE}</p>'`],
    ])("quotes what was added to %s first, apart from the writer's change", async (column, added) => {
      const site = await edited(draft("Post", BODY), mine);
      await site.sql(`update posts set ${column} = ${column} || ${added}`);
      const { page } = await review(site);

      expect(await texts(page, ".changes h2")).toEqual(["What the blog would lose", "Your changes"]);
      expect(await texts(page, ".loss .passage")).toEqual([SENTENCE]);
      expect(await isInView(page.getByText(SENTENCE))).toBe(true);
      expect(await texts(page, ".own :is(ins, del)")).toEqual(["My new opening."]);
      await button(page, "Overwrite").click();
      await page.getByRole("heading", { name: "Overwritten" }).waitFor();
      expect(JSON.stringify(await site.posts())).not.toContain(SENTENCE);
    });

    test("says that it cannot tell whose words they are where the ledger kept no copy", async () => {
      const site = await edited(draft("Post", BODY), mine);
      forgetCopies(site);
      await site.sql(`update posts set body_markdown = body_markdown || '${SENTENCE}'`);
      const { page } = await review(site);
      expect(await page.locator(".loss").innerText()).toContain("cannot tell who wrote them");
      expect(await texts(page, ".loss ins")).toEqual([expect.stringContaining(SENTENCE)]);
    });

    test.each([true, false])(
      "quotes the edits that deleting a post would lose (copy in the ledger: %s)",
      async (hasCopy) => {
        const site = await edited(draft("Post", "Mine."));
        if (!hasCopy) forgetCopies(site);
        await site.sql(`update posts set body_markdown = body_markdown || char(10) || '${SENTENCE}'`);
        const { page } = await review(site, { tool: "undo_publish" });
        expect(await texts(page, ".loss ins")).toEqual(hasCopy ? [SENTENCE] : ["Mine.", SENTENCE]);
        expect(await texts(page, "button")).toEqual(["Keep the blog’s edits", "Delete", "Cancel"]);
      },
    );

    test("is a plain update when the writer has already copied the blog's edit", async () => {
      const site = await edited(draft("Post", BODY), `${mine}\n${SENTENCE}\n`);
      await site.sql(`update posts set body_markdown = body_markdown || char(10) || '${SENTENCE}'`);
      const { page } = await review(site);
      expect(await page.locator(".loss").count()).toBe(0);
      expect(await texts(page, "button")).toEqual(["Cancel", "Publish"]);
    });

    test("says first that it replaces another's post", async () => {
      const site = await edited(draft("Other"), undefined, { "b.md": draft("Mine", "My words.") });
      await site.sql(
        "insert into posts (slug, title, body_markdown, body_html) values ('x', 'Theirs', 'By hand', '<p>By hand</p>')",
      );
      const { page } = await review(site, { input: { path: "b.md", post: "x" } });
      expect(await page.locator("body").innerText()).toMatch(
        /^Replaces a post that this draft did not make: “Theirs”/,
      );
      expect(await texts(page, ".loss ins")).toEqual(["Theirs", "By hand"]);
    });
  });

  test("marks a changed word in its sentence, through a new paragraph, rewrapping and a moved section", async () => {
    const section = "## Notes\n\nThese come last now.";
    const first = `${section}\n\n${PARAGRAPHS.slice(0, 10).join("\n\n")}\n\nThe quick brown fox jumps over the dog.\n\n${PARAGRAPHS.slice(10).join("\n\n")}`;
    const second = `${first.replace(`${section}\n\n`, "").replace("The quick brown", "A paragraph above.\n\nThe quick red").replaceAll(" ", "\n")}\n\n${section}`;
    const { page, errors } = await review(await edited(draft("Post", first), draft("Post", second)));

    expect(await texts(page, "del")).toEqual(["brown"]);
    expect(await texts(page, "ins")).toEqual(["A paragraph above.", "red"]);
    expect(await texts(page, ".edited")).toEqual([
      expect.stringMatching(/^The quick brown\sred fox jumps over the dog\.$/),
    ]);
    expect(await texts(page, ".moved > *")).toEqual(["Moved here", "Notes", "1 more moved paragraph"]);
    expect(await texts(page, ".same summary")).toEqual([
      "10 unchanged paragraphs",
      "10 unchanged paragraphs",
    ]);
    expect(await isInView(page.locator(".edited"))).toBe(true);
    expect(await page.getByText(PARAGRAPHS[0]).isVisible()).toBe(false);
    await page.locator("summary").first().click();
    expect(await page.getByText(PARAGRAPHS[0]).isVisible()).toBe(true);
    expect(errors).toEqual([]);
  });

  const CONFIG = {
    "draftwire.json":
      '{ "version": 1, "name": "Notes", "zone": "Europe/Berlin", "url": "https://example.com/{slug}" }',
  };
  test.each([
    ["Take offline", "draft: true", {}, "will go offline now", "Taken offline"],
    [
      "Take offline",
      "",
      { tool: "unpublish_post", input: { post: "a" } },
      "will go offline now",
      "Taken offline",
    ],
    [
      "Schedule",
      "date: 2099-03-05T08:00:00Z",
      {},
      "until Thursday 5 March 2099 at 09:00 (Berlin time)",
      "Scheduled",
    ],
    ["Save hidden", "", { input: { path: "b.md", status: "draft" } }, "hidden from readers", "Saved hidden"],
    ["Delete", "", { tool: "undo_publish" }, "will be deleted from Notes", "Deleted"],
  ])("names its effect: %s (%s %j)", async (verb, header, call, sentence, done) => {
    const files = { ...CONFIG, "b.md": draft("Post", "Another.") };
    const { page } = await review(await edited(draft("Post"), draft("Post", undefined, header), files), call);
    expect(await page.title()).toBe(`${verb} “Post” · Draftwire`);
    expect(await page.locator("h1").innerText()).toContain(sentence);
    expect(await texts(page, "button")).toEqual(["Cancel", verb]);
    expect(await page.locator("body").innerText()).not.toMatch(/pass post|"id:/);
    await button(page, verb).click();
    await page.getByRole("heading", { name: done }).waitFor();
    expect(await page.getByRole("link").count()).toBe(0);
  });

  test("shows the excerpt, images and a readable address, and publishes with scripts off", async () => {
    const text = draft(
      "A <b>title</b>",
      "![A dot](dot.png)",
      "slug: 慢查询\ndescription: In short.\ncover: dot.png",
    );
    const site = new TestSite({ ...CONFIG, "a.md": text, "dot.png": PNG });
    const { page, preview, errors } = await review(site, { javaScriptEnabled: false });

    expect(await texts(page, "dd")).toEqual(
      expect.arrayContaining(["https://example.com/慢查询", "In short."]),
    );
    expect(await preview.locator("h1").innerText()).toBe("A <b>title</b>");
    expect(await preview.locator("img").evaluateAll((all) => all.map((image) => image.naturalWidth))).toEqual(
      [1, 1],
    );
    await button(page, "Publish").click();
    expect(await page.getByRole("link", { name: "View the post" }).getAttribute("href")).toBe(
      encodeURI("https://example.com/慢查询"),
    );
    expect(errors).toEqual([]);
  });

  test("previews formulas and callouts, and names a video on another site without fetching it", async () => {
    const body =
      '$x^2$\n\n> [!NOTE]\n> Mind.\n\n<video src="https://example.com/a.mp4" autoplay></video>\n\nAfter.';
    const { preview, outside } = await review(new TestSite({ "a.md": draft("Post", body) }));
    for (const part of ["math msup", ".callout", "text=https://example.com/a.mp4", "text=After."])
      expect(await preview.locator(part).isVisible(), part).toBe(true);
    expect(outside).toEqual([]);
  });

  test("lays an Arabic post that starts with a Latin word out from the right, in the changes too", async () => {
    const arabic = (word) =>
      draft("Kubernetes للمبتدئين", `Kubernetes هو نظام ${word} لإدارة الحاويات.\n\n    kubectl get pods`);
    const { page, preview } = await review(await edited(arabic("قديم"), arabic("حديث")));
    const direction = (locator) => locator.evaluate((element) => getComputedStyle(element).direction);
    expect(await texts(page, "ins")).toEqual(["حديث"]);
    const parts = [
      page.locator("h1 bdi"),
      page.locator(".edited .passage"),
      preview.locator("p"),
      preview.locator("pre"),
    ];
    expect(await Promise.all(parts.map(direction))).toEqual(["rtl", "rtl", "rtl", "ltr"]);
  });

  test("lets the keyboard alone scroll a post without links and publish it, but no stray Enter", async () => {
    const site = new TestSite({ "a.md": draft("Post", BODY) });
    const { page, preview } = await review(site);
    for (const key of ["Enter", "Enter", "Tab"]) await page.keyboard.press(key);
    // The frame is another process, which the focus reaches a moment later.
    const scrolled = () => page.keyboard.press("PageDown").then(() => preview.evaluate(() => scrollY));
    await expect.poll(scrolled, { timeout: 20_000 }).toBeGreaterThan(100);
    expect(await site.posts()).toEqual([]);

    await expect
      .poll(
        async () => {
          await page.keyboard.press("Tab");
          return page.evaluate(() => document.activeElement.textContent);
        },
        { timeout: 20_000, interval: 200 },
      )
      .toBe("Publish");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Published" }).waitFor();
  });

  test("keeps the plan, the post and the buttons in view with a title of 180 characters", async () => {
    const { page } = await review(new TestSite({ "a.md": draft("Long title".repeat(18), BODY) }));
    for (const part of ["h1", "dl", "iframe", ".primary"])
      expect(await isInView(page.locator(part)), part).toBe(true);
    expect((await page.locator("iframe").boundingBox()).height).toBeGreaterThan(300);
  });

  test("fits a dark phone, with the post before the buttons", async () => {
    const site = await edited(draft("Post", "Old words."), draft("Post", `New words. ${"x".repeat(300)}`));
    const before = await site.dump();
    const { page } = await review(site, { viewport: PHONE, colorScheme: "dark" });

    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      "rgb(20, 20, 19)",
    );
    const top = async (selector) => (await page.locator(selector).boundingBox()).y;
    expect(await top("del")).toBeLessThan(await top("form"));
    expect(await isInView(button(page, "Publish"))).toBe(true);
    await button(page, "Cancel").click();
    await page.getByRole("heading", { name: "Cancelled" }).waitFor();
    expect(await site.dump()).toEqual(before);
  });
});
