import { existsSync, renameSync } from "node:fs";
import path from "node:path";
import { ERAS } from "@draftwire/testing/client";
import { closeDatabases } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import { escapeUTF8 } from "entities/escape";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { FakeBrowser } from "../../support/browser.ts";
import { BLOCK_POST, LOOKALIKES } from "../../support/old-posts.ts";
import { blogWith, edit, OLD, textOf } from "../../support/pulling.ts";
import { afterReading, closeSites, runSqlite } from "../../support/site.ts";

const scratch = new Scratch();
afterEach(async () => {
  await closeSites();
  scratch.remove();
});
afterAll(closeDatabases);

describe("a pulled post", () => {
  const MARKDOWN =
    'Fix teh "typo".\r\n\r\n%% shown %% [[as typed]] ![](img/a.png)\r\n\r\n<script>a()</script>\r\n';
  const HTML =
    '<p class="x">Fix teh “typo”.</p>\n<p>%% shown %% [[as typed]] <img src="img/a.png"></p><script>a()</script>';

  it.each([
    ["HTML", { html: BLOCK_POST }, "live"],
    ["markdown", { markdown: MARKDOWN }, "archived"],
    ["both", { markdown: MARKDOWN, html: HTML }, "live"],
    ["markdown with %% around the word", { markdown: "%% Fix teh word %%\n\n%% open, `%%`\n" }, "live"],
    ["markdown under its own title", { markdown: "# A starred title: 1\n\nFix teh typo." }, "live"],
  ])("changes by one word on a blog that stores %s", async (_name, body, state) => {
    const { site, call, pull, post } = await blogWith(body, { state });
    const before = await post();
    expect((await pull()).structured).toMatchObject({ action: "pulled", path: "old.md" });
    expect(textOf(site)).toContain("seo_title: For search");
    expect((await call("publish_draft")).structured).toMatchObject({ action: "unchanged" });

    edit(site, "teh", "the");
    const { structured } = await call("publish_draft");
    expect(JSON.stringify(await post())).toBe(JSON.stringify(before).replaceAll("teh", "the"));
    expect(structured).toMatchObject({ action: "updated", status: state === "live" ? "published" : "draft" });
    expect(structured.notices).toBeUndefined();
    expect((await call("publish_draft")).structured).toMatchObject({ action: "unchanged" });
    await call("undo_publish");
    expect(await post()).toEqual(before);
  });

  it("keeps text that looks like a dialect, also where it is edited", async () => {
    const html = LOOKALIKES.map((text) => `<p>${escapeUTF8(text)} teh end</p>`).join("\n");
    const { site, call, pull, post } = await blogWith({ html });
    await pull();
    expect(textOf(site)).not.toContain("<p>");
    site.write({ "old.md": textOf(site).replaceAll("teh", "the") });
    await call("publish_draft");
    expect((await post()).html).toBe(html.replaceAll("teh", "the"));
  });

  it.each([
    ["a heading", "Parts needed", "Parts wanted"],
    ["a list", "Clips", "Screws"],
    ["code", "measure", "gauge"],
    ["a block beside a script", "Count along", "Count aloud"],
    ["a shortcode", "7,8", "7,9"],
    ["an address", "example.com", "example.org"],
  ])("keeps the markup of %s that is edited", async (_name, from, to) => {
    const { site, call, pull, post } = await blogWith({ html: BLOCK_POST });
    await pull();
    edit(site, from, to);
    expect((await call("publish_draft")).structured.notices).toBeUndefined();
    expect((await post()).html).toBe(BLOCK_POST.replace(from, to));
  });

  it("tells blocks with the same text apart", async () => {
    const html = [1, 2, 3].map((n) => `<p data-n="${n}">The same text</p>`).join("\n");
    const { site, call, pull, post } = await blogWith({ html });
    await pull();
    edit(site, "same", "other");
    await call("publish_draft");
    expect((await post()).html).toBe(html.replace("same", "other"));
  });

  it("takes new, moved, deleted and commented blocks", async () => {
    const [one, two, three] = [
      '<p data-n="1">One</p>',
      '<script src="/2.js"></script>',
      "<ul><li>Three</li></ul>",
    ];
    const { site, call, pull, post } = await blogWith({ html: `${one}${two}${three}<p>Four</p><hr>` });
    await pull();
    edit(
      site,
      `One\n\n${two}\n\n- Three\n\nFour\n\n---`,
      `${two}\n\n*New*\n\nOne\n\n<!--\n\nFour\n\n-->\n\n\`\`\`\n\n- Three\n\n\`\`\``,
    );
    await call("publish_draft");
    expect((await post()).html).toBe(
      `${two}\n\n<p><em>New</em></p>\n\n${one}\n\n<pre><code>\n- Three\n\n</code></pre>`,
    );
  });

  it.each([
    ["html", "return 1 < 2;", "return added();"],
    ["html", "count()", "added()"],
    ["html", "Count along", "Count <img src=x onerror=added()> along"],
    ["html", "We rewired", "<script>added()</script>\n\nWe rewired"],
    ["markdown", "return 1 < 2;", "return added();"],
    ["markdown", "Count along", "Count <script>added()</script> along"],
  ])("gains no script: in %s, %s becomes %s", async (column, from, to) => {
    const { site, session, pull, post } = await blogWith({
      [column]: BLOCK_POST.replace("    <script>", "<script>"),
    });
    await pull();
    edit(site, from, to);
    expect((await session.call("preview_publish", OLD)).text).toMatch(/Removed for safety|blocked/);
    await session.call("publish_draft", OLD);
    expect((await post())[column]).not.toContain("added");
  });

  it("lets no text run on into a script that the post left open", async () => {
    const { site, session, pull, post } = await blogWith({ html: "<p>Text</p><script>a();" });
    await pull();
    site.write({ "old.md": `${textOf(site)}\nadded()\n` });
    expect((await session.call("publish_draft", OLD)).text).toContain("would change a script");
    expect((await post()).html).not.toContain("added");
  });

  it("loses a script that is deleted from a block", async () => {
    const { site, call, pull, post } = await blogWith({ html: BLOCK_POST });
    await pull();
    const script = /<script>.*<\/script>/.exec(BLOCK_POST)[0];
    edit(site, script, "");
    await call("publish_draft");
    expect((await post()).html).toBe(BLOCK_POST.replace(script, ""));
  });
});

describe("pulling", () => {
  it.each(ERAS)("asks first, and writes nothing on a no (%s host)", async (era) => {
    const onForm = () => afterReading({ action: "decline" });
    const { site, pull } = await blogWith({ html: "<p>Text</p>" }, { era, onForm });
    expect((await pull()).text).toContain("The person said no");
    expect(site.forms[0]).toContain("Writes the new file old.md");
    expect(existsSync(path.join(site.folder, "old.md"))).toBe(false);
  });

  it("asks on the review page where the host has no forms", async () => {
    const browser = new FakeBrowser(scratch);
    const { site, pull } = await blogWith({ html: "<p>Text</p>" }, { onForm: undefined, env: browser.env });
    const reply = pull();
    const tab = await browser.nextTab();
    expect(await tab.text()).toContain("The blog does not change");
    await tab.click("Pull");
    expect((await reply).text).toContain("Pulled post 1 into old.md");
    expect(textOf(site)).toContain("Text");
  });

  it("replaces no other file, and finds its draft after a rename", async () => {
    const { site, session, pull } = await blogWith({ html: "<p>Text</p>" });
    site.write({ "old.md": "# Mine" });
    expect((await session.call("pull_post", { post: "1", path: "old.md" })).text).toContain("left as it is");
    expect((await session.call("pull_post", { post: "1", path: "../out.md" })).isError).toBe(true);
    expect((await pull()).structured.path).toBe("old-1.md");
    expect(textOf(site)).toBe("# Mine");
    renameSync(path.join(site.folder, "old-1.md"), path.join(site.folder, "new.md"));
    expect((await pull()).structured).toMatchObject({ action: "unchanged", path: "new.md" });
    expect(site.forms).toHaveLength(1);
  });

  it("exports a blog in the terminal, and goes on after a break", async () => {
    const { site } = await blogWith({ html: "<p>Text</p>" });
    await site.sql(
      "with recursive n(i) as (select 2 union select i + 1 from n where i < 120) insert into posts (id, title, slug, state, html) select i, 'Post ' || i, 'p' || i, 'live', '<p>' || i || '</p>' from n",
    );
    expect(await site.run("pull", "--all")).toMatchObject({
      code: 1,
      output: expect.stringContaining("--yes"),
    });
    expect((await site.run("pull", "p2", "p3", "--yes")).output).toContain("2 new drafts");
    // As if the process had died between writing a file and linking it.
    runSqlite(path.join(site.data, "ledger.db"), "delete from draftwire_links where post_id = '3'");
    expect((await site.run("pull", "--all", "--yes")).output).toContain(
      "118 new drafts, 0 merged, 2 unchanged.",
    );
    expect(existsSync(path.join(site.folder, "p3-3.md"))).toBe(false);
    expect((await site.run("publish", "**", "--yes")).output).toContain("120 unchanged");
  });
});
