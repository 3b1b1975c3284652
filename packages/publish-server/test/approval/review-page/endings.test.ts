import path from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { skipsChromium } from "../../support/chromium.ts";
import { useReviews } from "../../support/reviewing.ts";
import { draft, TestSite } from "../../support/site.ts";

const BRIEFLY = { args: ["--confirm-wait", "1"] };
const newSite = () => new TestSite({ "a.md": draft("Post", "As first shown.") });
const publish = (page) => page.getByRole("button", { name: "Publish" });
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

describe.skipIf(skipsChromium)("what became of a review", () => {
  const { review } = useReviews();

  test("a closed tab opens again on the next call", async () => {
    const { page, reply, ask } = await review(newSite(), BRIEFLY);
    await reply;
    await page.close();
    const again = await ask();
    await publish(again.page).click();
    await heading(again.page, "Published");
  });

  test("a double click writes once, and a reload, Back and a second tab all say so", async () => {
    const site = newSite();
    const { page, address } = await review(site);
    const second = await page.context().newPage();
    await second.goto(address);
    await publish(page).dblclick({ delay: 15 });
    await heading(page, "Published");
    await page.reload();
    await heading(page, "Published");
    await page.goto("about:blank");
    await page.goBack();
    await heading(page, "Published");
    await second.evaluate(() => dispatchEvent(new Event("focus")));
    await heading(second, "Published");
    expect(await site.posts()).toHaveLength(1);
  });

  test("asking again gives the time that is really left, and an expired review says that it is", async () => {
    const site = newSite();
    const { page, reply, ask, setClockAhead } = await review(site, { ...BRIEFLY, javaScriptEnabled: false });
    await reply;
    setClockAhead(555);
    const [, minutes] = /works for (\d+) more minutes/.exec((await (await ask()).reply).text);
    setClockAhead(555 + (minutes - 1) * 60);
    await page.reload();
    expect(await publish(page).count()).toBe(1);

    setClockAhead(555 + (minutes - 1) * 60 + 601);
    await publish(page).click();
    await heading(page, "This review expired");
    expect(await site.posts()).toEqual([]);
  });

  test("a page that is being read stays open", async () => {
    const site = newSite();
    const { page, setClockAhead } = await review(site, BRIEFLY);
    await page.clock.install();
    await page.reload({ waitUntil: "networkidle" });
    for (const minutes of [8, 16, 24]) {
      setClockAhead(minutes * 60);
      await Promise.all([page.waitForResponse(/state=front/), page.clock.runFor(30_000)]);
    }
    await publish(page).click();
    await heading(page, "Published");
  });

  test("a call returns early once the person has left the page, so that the model can tell them", async () => {
    const { page, reply, session, setClockAhead } = await review(newSite(), {
      args: ["--confirm-wait", "500"],
    });
    await page.reload({ waitUntil: "networkidle" });
    expect((await session.call("publish_status")).text).toContain("open, waiting");
    await page.close();
    await expect
      .poll(async () => (await session.call("publish_status")).text, { timeout: 10_000 })
      .toContain("was closed");
    setClockAhead(20);
    expect((await reply).text).toContain("the person closed the review page without an answer");
  });

  test("a write that met a lock has a button to try again, which writes once", async () => {
    const site = new TestSite({ "a.md": draft("Post"), "b.md": draft("Other") });
    await site.run("publish", "b.md", "--yes");
    const { page, reply, session } = await review(site, { args: ["--timeout", "1"] });
    const writer = new Sqlite(path.join(site.data, "blog.db"));
    writer.exec("begin immediate");
    await publish(page).click();
    await heading(page, "This did not go as planned");
    expect((await reply).text).toContain("lets the person try again");
    writer.close();

    await page.getByRole("button", { name: "Try again" }).dblclick({ delay: 15 });
    await heading(page, "Published");
    expect(await site.posts()).toHaveLength(2);
    expect((await session.call("publish_status")).text).toContain("Review (publish a.md): Created post");
  });

  test("a draft that changed is not published unseen, even by a double click, and its new version is offered", async () => {
    const site = newSite();
    const { page, reply } = await review(site);
    site.write({ "a.md": draft("Post", "Changed since.") });
    // With animations held, the moment just after the new version appears lasts for the second click.
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Animation.enable");
    await devTools.send("Animation.setPlaybackRate", { playbackRate: 0 });
    const { x, y } = await publish(page).boundingBox();
    await page.mouse.click(x + 20, y + 20);
    await page.getByText("You changed the draft").waitFor();
    await page.mouse.click(x + 20, y + 20);
    expect(await page.locator("[aria-busy]").count()).toBe(0);
    await devTools.send("Animation.setPlaybackRate", { playbackRate: 1 });
    expect(await site.posts()).toEqual([]);
    await page.frameLocator("iframe").getByText("Changed since.").waitFor();
    await publish(page).click();
    expect((await reply).structured).toMatchObject({ action: "created" });
    expect(await site.posts()).toMatchObject([{ body_html: expect.stringContaining("Changed since.") }]);
  });

  test("coming back from the editor shows a fault in the draft, and then the mended version", async () => {
    const site = newSite();
    const { page } = await review(site);
    site.write({ "a.md": draft("Post", "![](gone.png)") });
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await page.getByText("gone.png").waitFor();
    site.write({ "a.md": draft("Post", "Mended.") });
    await page.getByRole("link", { name: "Check again" }).click();
    await page.frameLocator("iframe").getByText("Mended.").waitFor();
  });

  test("an edit on the blog meanwhile turns the review into an overwrite", async () => {
    const site = newSite();
    await site.run("publish", "a.md", "--yes");
    site.write({ "a.md": draft("Post", "Second.") });
    const { page } = await review(site);
    await site.sql("update posts set title = 'Theirs'");
    await publish(page).click();
    await page.getByText("The post changed on the blog").waitFor();
    expect(await page.locator(".second").innerText()).toBe("Overwrite");
    expect(await site.posts()).toMatchObject([{ title: "Theirs" }]);
  });

  test("a replaced review says so, and leads to the newer one's end", async () => {
    const site = newSite();
    const { page, ask } = await review(site, { javaScriptEnabled: false });
    const newer = await ask("publish_draft", { path: "a.md", status: "draft" });
    await newer.page.getByText("A newer review replaced the earlier one").waitFor();
    await newer.page.getByRole("button", { name: "Save hidden" }).press("Enter");
    await newer.reply;

    await publish(page).click();
    await heading(page, "A newer review replaced this one");
    await page.getByRole("link").click();
    await heading(page, "Saved hidden");
    expect(await site.posts()).toMatchObject([{ published: 0 }]);
  });

  test("one that a terminal overtook says that it is done", async () => {
    const site = newSite();
    const { page } = await review(site);
    await site.run("publish", "a.md", "--yes");
    await publish(page).click();
    await heading(page, "Already done");
  });

  test("a tab whose server has stopped takes its buttons away", async () => {
    const { page, session } = await review(newSite());
    await session.close();
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await page.getByText("Draftwire has stopped").waitFor();
    expect(await page.getByRole("button").count()).toBe(0);
  });
});
