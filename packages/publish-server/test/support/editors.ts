// Each site's own editor in Chromium. Saving there rewrites markup that an edit by API leaves alone.
import { GHOST_OWNER } from "@draftwire/testing/ghost";
import { WORDPRESS_PASSWORD } from "@draftwire/testing/wordpress";
import type { Browser, Frame, Page } from "playwright-core";
import { PNG } from "./articles.ts";

const PATIENCE_MS = 120_000;

/** A word, or a way to choose one from the text that the editor lets a person type in. */
type Word = string | ((editable: string) => string);

export interface Editor {
  /** Opens the post, types `to` over the word `from`, and saves. */
  retype(id: string, from: Word, to: string): Promise<void>;
}

async function newTab(browser: Browser): Promise<Page> {
  const tab = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  tab.setDefaultTimeout(PATIENCE_MS);
  // WordPress's editor makes an embed of an image that does not load, and no other site can be reached from here.
  await tab.route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => (route.request().resourceType() === "image" ? route.fulfill({ body: PNG }) : route.abort()),
  );
  tab.on("dialog", (dialog) => dialog.accept());
  return tab;
}

async function editableText(frame: Frame): Promise<string> {
  await frame.locator('p[contenteditable="true"], [contenteditable="true"] > p').first().waitFor();
  await frame.waitForTimeout(1000);
  return frame.evaluate(() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
      const { parentElement, textContent } = texts.currentNode;
      // Ghost keeps a second, hidden editor.
      if (parentElement.isContentEditable && parentElement.checkVisibility()) found.push(textContent);
    }
    return found.join(" ");
  });
}

/** Selects the word as a person would, and types over it. */
async function typeOver(frame: Frame, word: Word, to: string): Promise<void> {
  const from = typeof word === "string" ? word : word(await editableText(frame));
  const line = frame.locator('[contenteditable="true"]').getByText(from).first();
  await line.waitFor();
  // An editor moves the focus for a while after it has shown the text.
  await frame.waitForTimeout(1000);
  await line.scrollIntoViewIfNeeded();
  await line.evaluate((element) => element.closest<HTMLElement>('[contenteditable="true"]').focus());
  await frame.waitForTimeout(300);
  await line.evaluate((element, word) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.textContent.includes(word));
    const start = texts.currentNode.textContent.indexOf(word);
    getSelection().setBaseAndExtent(texts.currentNode, start, texts.currentNode, start + word.length);
  }, from);
  await frame.waitForTimeout(300);
  await frame.page().keyboard.type(to, { delay: 30 });
  await frame.getByText(to).first().waitFor({ timeout: 20_000 });
}

export async function wordPressEditor(browser: Browser, home: string): Promise<Editor> {
  const tab = await newTab(browser);
  await tab.request.post(`${home}/wp-login.php`, { form: { log: "editor", pwd: WORDPRESS_PASSWORD } });
  return {
    async retype(id, from, to) {
      await tab.goto(`${home}/wp-admin/post.php?post=${id}&action=edit`);
      await tab.waitForFunction("window.wp?.data?.select('core/block-editor')?.getBlockCount() > 0");
      await tab.evaluate("wp.data.dispatch('core/preferences').set('core/edit-post', 'welcomeGuide', false)");
      // Later versions show the post in a frame.
      const shown = await tab.waitForSelector('iframe[name="editor-canvas"], .is-root-container');
      await typeOver((await shown.contentFrame()) ?? tab.mainFrame(), from, to);
      await tab.evaluate("wp.data.dispatch('core/editor').savePost()");
    },
  };
}

export async function ghostEditor(browser: Browser, home: string): Promise<Editor> {
  const tab = await newTab(browser);
  await tab.request.post(`${home}/ghost/api/admin/session/`, {
    data: { username: GHOST_OWNER.email, password: GHOST_OWNER.password },
    headers: { origin: home },
  });
  return {
    async retype(id, from, to) {
      await tab.goto(`${home}/ghost/#/editor/post/${id}`);
      await typeOver(tab.mainFrame(), from, to);
      const saved = tab.waitForResponse(
        (response) => response.request().method() === "PUT" && response.url().includes(id),
      );
      await tab.keyboard.press("Control+s");
      await saved;
    },
  };
}
