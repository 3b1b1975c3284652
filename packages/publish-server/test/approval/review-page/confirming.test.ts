import { setTimeout as delay } from "node:timers/promises";
import { ERAS } from "@draftwire/testing/client";
import { Scratch } from "@draftwire/testing/files";
import { afterEach, describe, expect, it } from "vitest";
import { FakeBrowser, ReviewTab } from "../../support/browser.ts";
import { afterReading, closeSites, draft, TestSite, YES } from "../../support/site.ts";

const scratch = new Scratch();
afterEach(async () => {
  await closeSites();
  scratch.remove();
});

const A = { path: "a.md" };
const NEVER = () => new Promise(() => {});

async function start({ args = [], ...options } = {}) {
  const site = new TestSite({ "a.md": draft("First post", "Hello.") });
  const browser = new FakeBrowser(scratch);
  const session = await site.serve({
    onForm: undefined,
    ...options,
    env: browser.env,
    args: [...args, "--log-level", "debug"],
  });
  return { site, browser, session };
}

describe.each(ERAS)("confirming on the review page (%s host)", (era) => {
  it.each([
    ["has no forms", {}],
    ["declines at once", { onForm: () => ({ action: "decline" }) }],
    ["cancels at once", { onForm: () => ({ action: "cancel" }) }],
    ["has forms, under --confirm browser", { onForm: () => YES, args: ["--confirm", "browser"] }],
  ])("is the way on when the host %s, and its address stays secret", async (_name, options) => {
    const { site, browser, session } = await start({ era, ...options });
    const call = session.call("publish_draft", A);
    const tab = await browser.nextTab();
    expect(await tab.text()).toContain("First post");
    expect(await site.posts()).toEqual([]);
    await tab.click("Publish");

    const reply = await call;
    expect(reply.structured).toMatchObject({ action: "created" });
    const history = await session.call("read_post", { post: "a" });
    expect(history.text).toContain("(review page)");
    const everything = JSON.stringify([
      reply,
      history,
      await session.call("publish_status"),
      session.stderr(),
    ]);
    expect(everything).not.toContain(new URL(tab.address).host);
  });

  it("is where an overwrite is confirmed, even if the host has forms", async () => {
    const { site, browser, session } = await start({ era, onForm: () => YES });
    await site.run("publish", "a.md", "--yes");
    await site.sql("update posts set title = 'Theirs'");
    const call = session.call("publish_draft", A);
    await (await browser.nextTab()).click("Overwrite");
    expect((await call).structured).toMatchObject({ action: "updated", title: "First post" });
    expect(site.forms).toEqual([]);
  });

  it.each([false, true])(
    "is where the person goes who asks for it in the form (yes ticked too: %s)",
    async (confirm) => {
      const onForm = () => afterReading({ action: "accept", content: { confirm, show_page: true } });
      const { site, browser, session } = await start({ era, onForm });
      const call = session.call("publish_draft", A);
      const tab = await browser.nextTab();
      expect(await site.posts()).toEqual([]);
      await tab.click("Publish");
      expect((await call).structured).toMatchObject({ action: "created" });
    },
  );

  it("is not needed by a host that answers only the form's first field", async () => {
    const { browser, session } = await start({ era, onForm: () => YES });
    expect((await session.call("publish_draft", A)).structured).toMatchObject({ action: "created" });
    expect(browser.addresses()).toEqual([]);
  });

  it("is where several posts are confirmed, even if the host has forms", async () => {
    const { site, browser, session } = await start({ era, onForm: () => YES });
    site.write({ "b.md": draft("Second post") });
    const call = session.call("publish_draft", { paths: ["*.md"] });
    await (await browser.nextTab()).click("Publish");
    expect((await call).text).toContain("Wrote 2 posts");
    expect(site.forms).toEqual([]);
  });

  it("takes Cancel for a no", async () => {
    const { site, browser, session } = await start({ era });
    const call = session.call("publish_draft", A);
    await (await browser.nextTab()).click("Cancel");
    expect((await call).text).toContain("The person said no");
    expect(await site.posts()).toEqual([]);
  });

  it("opens no page after a person's no in the form", async () => {
    const { browser, session } = await start({ era, onForm: () => afterReading({ action: "decline" }) });
    expect((await session.call("publish_draft", A)).text).toContain("The person said no");
    expect(browser.addresses()).toEqual([]);
  });

  it("honours a click after the call returned, and tells how the review ended", async () => {
    const { site, browser, session } = await start({ era, args: ["--confirm-wait", "1"] });
    expect((await session.call("publish_draft", A)).text).toContain("A review page is open");
    await session.call("publish_draft", A);
    expect(new Set(browser.addresses()).size).toBe(1);
    expect((await session.call("publish_status")).text).toContain("Review (publish a.md): open");

    await (await browser.nextTab()).click("Publish");
    await expect
      .poll(async () => (await session.call("publish_status")).text)
      .toContain("Review (publish a.md): Created post 1");
    expect(await site.posts()).toHaveLength(1);
  });

  it("takes a yes only for the version that was shown, and the call waits for the new one", async () => {
    const { site, browser, session } = await start({ era });
    const call = session.call("publish_draft", A);
    const tab = await browser.nextTab();
    site.write({ "a.md": draft("First post", "Not what was shown.") });
    expect(await tab.click("Publish")).toContain("Nothing was written");
    expect(await site.posts()).toEqual([]);
    await new ReviewTab((await fetch(tab.address)).url).click("Publish");
    expect((await call).structured).toMatchObject({ action: "created" });
  });

  it("ends the review when the call is cancelled", async () => {
    const { browser, session } = await start({ era });
    const cancel = new AbortController();
    const call = session.call("publish_draft", A, cancel.signal);
    const tab = await browser.nextTab();
    await tab.text();
    cancel.abort();
    await expect(call).rejects.toThrow();
    await expect.poll(() => tab.text(), { timeout: 10_000 }).toContain("the request was cancelled");
  });
});

it("reports progress while it waits", async () => {
  const { session } = await start({ era: "modern", args: ["--confirm-wait", "2"] });
  const messages = [];
  await session.client.callTool(
    { name: "publish_draft", arguments: A },
    { onprogress: ({ message }) => messages.push(message) },
  );
  expect(messages).toContain("Waiting for the person at the review page");
});

it("takes the place of a form that is never answered", async () => {
  const { site, browser, session } = await start({ onForm: NEVER, args: ["--confirm-wait", "1"] });
  expect((await session.call("publish_draft", A)).text).toContain("A review page is open");
  await (await browser.nextTab()).click("Publish");
  expect(await site.posts()).toHaveLength(1);
});

it("opens when a 2026-07-28 host asks again without having answered", async () => {
  const { site, browser, session } = await start({ era: "modern", onForm: NEVER });
  void session.call("publish_draft", A).catch(() => {});
  while (site.forms.length === 0) await delay(10);
  const again = session.call("publish_draft", A);
  await (await browser.nextTab()).click("Publish");
  expect((await again).structured).toMatchObject({ action: "created" });
});

it("serves unpublish and undo, and shows an update's diff", async () => {
  const { site, browser, session } = await start();
  await site.run("publish", "a.md", "--yes");
  site.write({ "a.md": draft("First post", "Goodbye.") });
  const steps = [
    ["publish_draft", A, "Publish", /Hello.*Goodbye/, "updated"],
    ["unpublish_post", { post: "a" }, "Take offline", /will go offline now/, "unpublished"],
    ["undo_publish", A, "Publish", /will go live/, "restored"],
    ["undo_publish", A, "Restore", /will go back to its earlier version/, "restored"],
  ];
  for (const [tool, input, button, shown, action] of steps) {
    const call = session.call(tool, input);
    const tab = await browser.nextTab();
    expect(await tab.text()).toMatch(shown);
    await tab.click(button);
    expect((await call).structured).toMatchObject({ action });
  }
});
