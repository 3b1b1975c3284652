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
    expect(await page.getByRole("button").count()).toBe(0);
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
    expect(await page.locator("button.primary").innerText()).toBe("Overwrite");
  });

  it("offers the new list when a glob has gained a draft", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const { page } = await review(site, { input });
    site.write({ "c.md": draft("C") });
    await page.getByRole("button", { name: "Publish" }).click();

    await page.getByRole("heading", { name: "3 posts" }).waitFor();
    expect(await site.posts()).toEqual([]);
  });
});
