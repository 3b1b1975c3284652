import { writeFileSync } from "node:fs";
import { request } from "node:http";
import path from "node:path";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { Reviews } from "../../../src/approval/review-page/reviews.ts";
import { Failure } from "../../../src/remarks/failure.ts";
import { PNG, renderBody } from "../../support/articles.ts";
import { FakeBrowser } from "../../support/browser.ts";
import { LIVE, liveAt, questionOf } from "../../support/proposals.ts";

const scratch = new Scratch();
const opens: Reviews[] = [];
afterAll(() => scratch.remove());
afterEach(async () => {
  for (const reviews of opens.splice(0)) await reviews.closeAll();
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const APPROVE = { method: "POST", body: "decision=approve" };

async function open(BROWSER: string, question = questionOf()) {
  vi.stubEnv("BROWSER", BROWSER);
  const reviews = new Reviews();
  opens.push(reviews);
  return { review: await reviews.open(question, async () => question), apply: question.apply, reviews };
}

async function opened(question = questionOf()) {
  const browser = new FakeBrowser(scratch);
  return { ...(await open(browser.env.BROWSER, question)), tab: await browser.nextTab() };
}

function statusWithHost(address: string, host: string, method: string) {
  return new Promise((resolve, reject) => {
    request(address, { method, headers: { host } }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(method === "POST" ? APPROVE.body : undefined);
  });
}

describe("deciding", () => {
  test.each([
    ["Publish", 1, "is live on staging"],
    ["Cancel", 0, "changed nothing on staging"],
  ])("%s counts once, and the page goes on saying so", async (button, writes, message) => {
    const { apply, tab } = await opened();
    expect(tab.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{48}$/);
    expect(await tab.text()).toContain("“Tags like <b> & more” will go live");
    expect(await tab.click(button)).toContain(message);
    expect(await (await fetch(tab.address, APPROVE)).text()).toContain(message);
    expect(apply).toHaveBeenCalledTimes(writes);
  });

  test("more clicks, and a cancelled call, while it is carried out change nothing", async () => {
    const slowly = () => new Promise((resolve) => setTimeout(resolve, 1000, LIVE));
    const { review, apply, tab } = await opened(questionOf({ apply: slowly }));
    const first = tab.click("Publish");
    await expect.poll(() => apply, { interval: 5, timeout: 10_000 }).toHaveBeenCalled();
    review.withdraw("it was cancelled");
    const second = await fetch(tab.address, { method: "POST", body: "decision=cancel" });
    expect(await second.text()).toContain("is live");
    expect(await first).toContain("is live");
    expect(await review.outcome).toBe(LIVE);
    expect(apply).toHaveBeenCalledOnce();
  });

  test.each([
    ["https://example.com/a?b&c", "https://example.com/a?b&amp;c"],
    ["javascript:a()", undefined],
  ])("the post's address %s is linked only if it is on the web", async (url, link) => {
    const { tab } = await opened(questionOf({ apply: async () => liveAt(url) }));
    expect(/<a [^>]*href="(.*?)"/.exec(await (await fetch(tab.address, APPROVE)).text())?.[1]).toBe(link);
  });

  test("a failure is shown, without what is meant for the model", async () => {
    const failure = new Failure({ code: "noPost", reference: "a", hint: "" });
    const { tab } = await opened(questionOf({ apply: () => Promise.reject(failure) }));
    expect(await tab.click("Publish")).toMatch(
      /did not go as planned .* The blog has no post with the slug or id "a"\.$/,
    );
  });

  test("a click after the computer slept past the deadline is too late", async () => {
    const { review, apply, tab, reviews } = await opened();
    vi.setSystemTime(Date.now() + 601_000);
    expect(await (await fetch(tab.address, APPROVE)).text()).toContain("This review expired");
    expect(await review.outcome).toMatchObject({ ok: false });
    expect(reviews.report()).toEqual([expect.stringContaining("expired")]);
    expect(apply).not.toHaveBeenCalled();
  });
});

test("only a POST from the page to its own secret address decides", async () => {
  const { apply, tab } = await opened();
  const { origin, port } = new URL(tab.address);
  const preview = await tab.previewAddress();
  const status = async (address: string, init?: RequestInit) => (await fetch(address, init)).status;

  expect(await status(tab.address, { ...APPROVE, headers: { origin: "https://example.com" } })).toBe(403);
  expect(await status(tab.address, { ...APPROVE, headers: { origin: "null" } })).toBe(403);
  expect(await statusWithHost(tab.address, `example.com:${port}`, "GET")).toBe(403);
  expect(await statusWithHost(tab.address, `example.com:${port}`, "POST")).toBe(403);
  expect(await status(`${tab.address}?decision=approve`)).toBe(200);
  expect(await status(tab.address, { ...APPROVE, body: `${APPROVE.body}&${"a".repeat(2000)}` })).toBe(413);
  expect(await status(tab.address, { ...APPROVE, method: "PUT" })).toBe(405);
  expect(await status(tab.address, { method: "POST" })).toBe(400);
  for (const address of [
    `${origin}/`,
    `${origin}/${"0".repeat(48)}`,
    preview,
    preview.replace(/\/0\/local$/, ""),
  ]) {
    expect(await status(address, APPROVE)).toBe(404);
  }
  expect(apply).not.toHaveBeenCalled();
  expect(await tab.click("Publish")).toContain("is live");
});

test("the preview serves the planned images and no other file", async () => {
  const { html, media } = await renderBody(scratch, "![](a.png)\n", {
    files: { "posts/a.png": PNG, "posts/b.png": PNG },
  });
  const { tab } = await opened(questionOf({ preview: { title: "Post", html, cover: undefined, media } }));
  const [, image] = /<img src="([^"]+)"/.exec(await tab.previewHtml());
  expect(Buffer.from(await (await fetch(image)).arrayBuffer())).toEqual(PNG);
  expect((await fetch(new URL("b.png", image))).status).toBe(404);
  writeFileSync(media[0].source, "private");
  expect(await (await fetch(image)).text()).toContain("changed after the plan");
});

describe("opening the browser", () => {
  test.each(["none", path.join(scratch.folder(), "missing-browser")])(
    "BROWSER=%s opens nothing",
    async (name) => {
      expect((await open(name)).review).toBeUndefined();
    },
  );

  test.runIf(process.platform === "linux" && !process.env.WSL_DISTRO_NAME)(
    "the system's opener is used only with a display",
    async () => {
      const folder = scratch.folder();
      writeFileSync(path.join(folder, "xdg-open"), "#!/bin/sh\nexit 0\n", { mode: 0o755 });
      vi.stubEnv("PATH", folder);
      vi.stubEnv("WAYLAND_DISPLAY", "");
      vi.stubEnv("DISPLAY", "");
      expect((await open("")).review).toBeUndefined();
      vi.stubEnv("DISPLAY", ":99");
      expect((await open("")).review).toBeDefined();
    },
  );

  test("an opener that fails leaves nothing to answer", async () => {
    const browser = new FakeBrowser(scratch, "process.exit(3);");
    expect((await open(browser.env.BROWSER)).review).toBeUndefined();
    expect(await (await browser.nextTab()).text()).toContain("There is no review here");
  });

  test("an opener may run until the page is answered", async () => {
    const staying =
      "while (await fetch(address + '?check').then(({ status }) => status === 204, () => false)) await new Promise((go) => setTimeout(go, 50));";
    const browser = new FakeBrowser(scratch, staying);
    const { review } = await open(browser.env.BROWSER);
    await (await browser.nextTab()).click("Cancel");
    expect((await review.outcome).remarks).toEqual([{ code: "saidNo" }]);
  });

  test("BROWSER may be a list of command lines, which get none of our secrets", async () => {
    vi.stubEnv("DRAFTWIRE_DB_PASSWORD", "secret");
    const browser = new FakeBrowser(scratch, "if (process.env.DRAFTWIRE_DB_PASSWORD) process.exit(1);");
    const failing = new FakeBrowser(scratch, "process.exit(1);");
    const line = `"${process.execPath}" "${browser.env.BROWSER}" --new-tab %s`;
    expect((await open([failing.env.BROWSER, line].join(path.delimiter))).review).toBeDefined();
    expect(await (await browser.nextTab()).text()).toContain("will go live");
  });
});
