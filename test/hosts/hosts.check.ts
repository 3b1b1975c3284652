import { setTimeout as delay } from "node:timers/promises";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, onTestFailed, test } from "vitest";
import { FakeBrowser } from "../../packages/publish-server/test/support/browser.ts";
import { closeSites, draft, TestSite } from "../../packages/publish-server/test/support/site.ts";
import { HOSTS } from "./hosts.ts";
import { startHost } from "./session.ts";

const TITLE = "A first post with a title so long that it cannot fit in one row of a terminal";
const A = { path: "a.md" };
const CORRECTION = "A correction by the editor.";
/** Longer than the time within which a no counts as the host's own. */
const READING_MS = 1000;

const scratch = new Scratch();
afterAll(async () => {
  await closeSites();
  scratch.remove();
});

function newSite() {
  return new TestSite({
    "a.md": draft(TITLE, "Some text. <script>a()</script>", "tags: [one, two]"),
    "draftwire.json": '{ "version": 1, "name": "staging" }',
  });
}

async function editOnBlog(site) {
  await site.sql(`update posts set body_markdown = body_markdown || char(10) || '${CORRECTION}'`);
  return site.posts();
}

/** Starting a host is slow, so one session goes through all the steps. */
async function inSession(host, site, browser, steps) {
  const session = await startHost(host, site, scratch, browser);
  let lastScreen = "";
  onTestFailed(() => console.log(lastScreen));
  try {
    await steps(session);
  } finally {
    lastScreen = session.screen();
    session.close();
  }
}

describe.each(Object.entries(HOSTS))("%s", (_name, host) => {
  test("writes nothing on a stray Enter or a no, publishes on a yes, and overwrites only by the page", async () => {
    const [site, browser] = [newSite(), new FakeBrowser(scratch)];
    await inSession(host, site, browser.env.BROWSER, async ({ call, shows, screen, press, model }) => {
      /** Waits until the question is up, and checks that all that decides can be seen. */
      const question = async () => {
        if (!host.yes) {
          const tab = await browser.nextTab();
          expect(await tab.text()).toMatch(
            /“A first post .*” will go live on staging now, for everyone\. 1 notice/,
          );
          return tab;
        }
        await shows(/Yes, publish/);
        expect(screen()).toMatch(
          /Publish “A first post .*…”\. 1 notice\.\s+Goes live now, for everyone\. Blog: staging\.\s+Notice: Removed for safety/,
        );
        return undefined;
      };
      const answer = async (tab, keys, button) =>
        tab ? tab.click(button) : delay(READING_MS).then(() => press(...keys));

      // The Enter that allowed the tool is followed by as many more as the host will take.
      const stray = await call("publish_draft", A);
      const waiting = await question();
      if (waiting) await press("Enter").then(() => waiting.click("Cancel"));
      while (!waiting && !stray.isOver()) {
        await press("Enter");
        // A no that comes at once moves the question to the page.
        if (browser.isWaiting()) await (await browser.nextTab()).click("Cancel");
      }
      expect(await stray.result()).toContain("Nothing was written");
      expect(await site.posts()).toEqual([]);

      const refused = await call("publish_draft", A);
      await answer(await question(), host.no, "Cancel");
      expect(await refused.result()).toContain("The person said no");
      expect(await site.posts()).toEqual([]);

      const agreed = await call("publish_draft", A);
      await answer(await question(), host.yes, "Publish");
      const result = await agreed.result();
      for (const told of [TITLE, "staging", "Removed for safety"]) expect(result).toContain(told);
      expect(await site.posts()).toMatchObject([{ title: TITLE, published: 1 }]);

      const edited = await editOnBlog(site);
      const overwrite = await call("publish_draft", A);
      const tab = await browser.nextTab();
      expect(await tab.text()).toMatch(/^Edits made on the blog will be lost.* A correction by the editor\./);
      expect(screen()).not.toContain("Yes, overwrite");
      expect(await site.posts()).toEqual(edited);
      await tab.click("Overwrite");
      expect(await overwrite.result()).toMatch(/updated/i);
      expect(JSON.stringify(await site.posts())).not.toContain(CORRECTION);
      expect(model.requests.join()).not.toContain(new URL(tab.address).pathname);
    });
  });

  test.runIf(host.yes)("says what an update changes, and leads from the form to the page", async () => {
    const [site, browser] = [newSite(), new FakeBrowser(scratch)];
    await site.run("publish", "a.md", "--yes");
    site.write({ "a.md": draft(TITLE, "Other text.", "tags: [one, two]\nslug: moved") });
    await inSession(host, site, browser.env.BROWSER, async ({ call, shows, screen, press }) => {
      const update = await call("publish_draft", A);
      await shows(/Show me the page first|Field 1\/2/);
      expect(screen()).toMatch(/Changes the slug to “moved”, the text.*Notice: The post's address changes/s);
      await press(...host.page);
      const tab = await browser.nextTab();
      expect(await site.posts()).toMatchObject([{ slug: "a" }]);
      await tab.click("Publish");
      expect(await update.result()).toMatch(/updated/i);
    });
  });

  test.runIf(host.yes)("states the loss in the form's first row where no page can open", async () => {
    const site = newSite();
    await site.run("publish", "a.md", "--yes");
    const edited = await editOnBlog(site);
    await inSession(host, site, "none", async ({ call, shows, screen, press }) => {
      const overwrite = await call("publish_draft", A);
      await shows(/Yes, overwrite/);
      expect(screen()).toMatch(
        /Edits made on the blog will be lost: body\.\s+Overwrite with “A first post .*”\. 1 notice\.\s+Goes live now, for everyone\. Blog: staging\./,
      );
      expect(await site.posts()).toEqual(edited);
      await press(...host.onlyYes);
      expect(await overwrite.result()).toMatch(/updated/i);
      expect(JSON.stringify(await site.posts())).not.toContain(CORRECTION);
    });
  });
});
