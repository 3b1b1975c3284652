import { describe, expect, it } from "vitest";
import { useReviews } from "../../support/reviewing.ts";
import { draft, TestSite } from "../../support/site.ts";

describe("the review page of several posts", () => {
  const { review } = useReviews();
  const input = { paths: ["*.md"] };

  it("lists every post, shows each on request, and writes all on one click", async () => {
    const site = new TestSite({
      "a.md": draft("Alpha <b>", "First text."),
      "b.md": draft("Beta", "Second text.", "draft: true"),
      "bad.md": "No title.",
    });
    const { page, reply, errors } = await review(site, { input, viewport: { width: 375, height: 700 } });

    expect(await page.locator("h1").innerText()).toBe(
      "2 posts will be written to the embedded blog: 1 live, 1 hidden; 1 for everyone.",
    );
    expect(await page.locator("ol b").allInnerTexts()).toEqual(["Alpha <b>", "Beta"]);
    expect(await page.locator(".notices").first().innerText()).toMatch(/1 blocked.*bad\.md.*No title/s);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);

    await page.getByRole("link", { name: "Alpha" }).click();
    await page.getByRole("link", { name: "Next" }).click();
    await page.frameLocator("iframe").getByText("Second text.").waitFor();
    expect(await page.getByRole("button").allInnerTexts()).toEqual(["Leave out"]);
    await page.getByRole("link", { name: "Back to all posts" }).click();
    await page.getByRole("button", { name: "Publish" }).click();

    expect((await reply).text).toContain("Wrote 2 posts.");
    expect(await page.locator(".ending li").allInnerTexts()).toEqual([
      "Alpha <b> is live on the embedded blog.",
      "Beta is on the embedded blog, hidden from readers.",
    ]);
    expect(errors).toEqual([]);
  });

  it("shows what the blog would lose first, with no click", async () => {
    const site = new TestSite({ "a.md": draft("A"), "z.md": draft("Z", "Mine.") });
    await site.run("publish", "z.md", "--yes");
    await site.sql("update posts set title = 'A co-author wrote this'");
    const { page } = await review(site, { input });

    expect(await page.locator("ol > li").first().innerText()).toMatch(
      /^Z.*What the blog would lose.*co-author wrote this/s,
    );
    expect(await page.locator(".bar button").allInnerTexts()).toEqual([
      "Keep the blog’s edits",
      "Overwrite",
      "Cancel",
    ]);
  });

  it("offers the new list when a glob has gained a draft", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const { page } = await review(site, { input });
    site.write({ "c.md": draft("C") });
    await page.getByRole("button", { name: "Publish" }).click();

    await page.getByRole("heading", { name: "3 posts" }).waitFor();
    expect(await site.posts()).toEqual([]);
  });

  it("says what joined, left or changed, also where the count stays", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B"), "c.md": draft("C") });
    const { page } = await review(site, { input });
    site.write({ "a.md": draft("A", "Other."), "b.md": "No title.", "d.md": draft("D") });
    await page.getByRole("button", { name: "Publish" }).click();

    await page.getByText("The list has changed").waitFor();
    expect(await page.locator(".banner li").allInnerTexts()).toEqual([
      "New in this list: d.md",
      "Now blocked: b.md",
      "Draft changed: a.md",
    ]);
    expect(await site.posts()).toEqual([]);
  });

  it("shows a post's new text when its own page is reloaded, though the list has shifted", async () => {
    const site = new TestSite({ "b.md": draft("Beta", "Old words."), "c.md": draft("Gamma") });
    const { page } = await review(site, { input });
    await page.getByRole("link", { name: "Beta" }).click();
    await page.frameLocator("iframe").getByText("Old words.").waitFor();
    site.write({ "a.md": draft("Alpha"), "b.md": draft("Beta", "New words.") });
    await page.reload();
    await page.frameLocator("iframe").getByText("New words.").waitFor();
  });

  it("names each blocked draft above a long list and at the end, and has its buttons first for the keyboard", async () => {
    const names = Array.from({ length: 60 }, (_, n) => `p${String(n).padStart(2, "0")}.md`);
    const broken = ["p10.md", "p20.md", "p30.md", "p40.md", "p50.md"];
    const site = new TestSite(Object.fromEntries(names.map((name) => [name, draft(name)])));
    await site.run("publish", "p59.md", "--yes");
    await site.sql("update posts set title = 'Theirs'");
    site.write(Object.fromEntries(broken.map((name) => [name, "No title."])));
    const { page, reply } = await review(site, { input });

    for (const name of broken) {
      const { y } = await page.locator(".notices li", { hasText: name }).boundingBox();
      expect(y).toBeLessThan(650);
    }
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    expect(await page.locator(":focus").innerText()).toBe("Overwrite");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Done" }).waitFor();
    for (const told of [await page.locator(".message").innerText(), (await reply).text])
      for (const name of broken) expect(told).toContain(`${name}: `);
  });

  it("writes the others when the post that was edited on the blog is left out", async () => {
    const site = new TestSite({ "a.md": draft("A"), "z.md": draft("Z") });
    await site.run("publish", "z.md", "--yes");
    await site.sql("update posts set title = 'Theirs'");
    const { page, reply, errors } = await review(site, { input });
    await page.getByRole("button", { name: "Leave out: Z" }).click();
    await page.getByRole("heading", { name: "1 post will" }).waitFor();
    expect(await page.locator(".bar button").allInnerTexts()).toEqual(["Cancel", "Publish"]);
    await page.getByRole("button", { name: "Publish" }).click();

    expect((await reply).text).toMatch(/^Wrote 1 post\..*\nLeft out: z\.md: The person's choice/);
    expect((await site.posts()).map(({ title }) => title)).toEqual(["Theirs", "A"]);
    expect(errors).toEqual([]);
  });

  it("calls an undo that deletes some posts and restores others an undo, and can put an earlier change back in", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    await site.run("publish", "*.md", "--yes");
    site.write({ "b.md": draft("B", "Moved.", "slug: moved"), "c.md": draft("C") });
    await site.run("publish", "*.md", "--yes");
    const { page, reply } = await review(site, { tool: "undo_publish", input });

    expect(await page.title()).toBe("Undo the last change to 2 posts · Draftwire");
    expect(await page.locator(".notices").last().innerText()).toContain("b.md: The post's address changes");
    expect(await page.locator(".entry").allInnerTexts()).toEqual([
      expect.stringMatching(/^B\s+Takes back the update of \d{4}-/),
      expect.stringMatching(/^C\s+Takes back the first publish of .*deleted/s),
      expect.stringMatching(/^A\s+Takes back the first publish of .*Left out\s+Put back/s),
    ]);
    await page.getByRole("button", { name: "Put back: A" }).click();
    await page.getByRole("heading", { name: "2 deleted, 1 restored" }).waitFor();
    await page.getByRole("button", { name: "Undo" }).click();
    await reply;
    expect(await site.posts()).toMatchObject([{ slug: "b" }]);
  });
});
