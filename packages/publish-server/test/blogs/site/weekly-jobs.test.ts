// What a writer would otherwise open the dashboard for: pages, settings and previews.
import { readFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import { png } from "@draftwire/testing/png";
import { startSiteProxy } from "@draftwire/testing/site-proxy";
import { tokensOf } from "@draftwire/testing/tokens";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { BOTH_SITES } from "../../support/both-sites.ts";
import { A, page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

afterAll(closeDatabases);

const textOf = (site, file = A.path) => readFileSync(path.join(site.folder, file), "utf8");
const statusOf = async (url) => (await fetch(url)).status;
const IMAGES = { "cover.png": png(40, 20), "other.png": png(30, 20) };

describe.skipIf(BOTH_SITES.some(({ isMissing }) => isMissing)).each(BOTH_SITES)(
  "$name",
  ({ isGhost, start }) => {
    let blog: Awaited<ReturnType<typeof start>>;
    const writing = (files, role = "") =>
      writingTo(blog.server, files, { key: blog.keys[role] ?? blog.server.key });
    beforeAll(async () => {
      blog = await start();
    });
    beforeEach(() => blog.empty());
    afterEach(async () => {
      vi.unstubAllEnvs();
      await closeSites();
    });
    afterAll(() => blog?.server.stop());

    describe.each(["editor", "author"])("with an %s's key", (role) => {
      test("a post for some readers has its captioned cover and description, and is undone", async () => {
        // Ghost lets no author choose the readers, so theirs is paid by the site's default.
        if (isGhost) await blog.server.setDefaultAudience(role === "author" ? "paid" : "public");
        const header = [
          isGhost ? "visibility: paid" : "password: sesame",
          "cover: cover.png",
          "cover_alt: A harbour",
          `cover_caption: "Ann's <b> by [Ann](https://example.com/?a=1&b=2)"`,
          "meta_description: Boats & tides",
        ];
        const files = { "a.md": draft("Tides", "The secret words.", header.join("\n")), ...IMAGES };
        const { call, publish, status } = await writing(files, role);
        const { id, url, note } = await publish();
        if (isGhost) await blog.server.setDefaultAudience("public");

        expect(note).toBeUndefined();
        const shown = await page(url);
        expect(shown).not.toContain("secret words");
        expect(shown).toContain('<meta name="description" content="Boats &amp; tides">');
        expect(await blog.settingsOf("post", id)).toMatchObject({
          alt: "A harbour",
          caption: expect.stringMatching(
            /^Ann's &lt;b&gt; by <a href="https:\/\/example.com\/\?a=1&amp;b=2[^"]*">Ann<\/a>$/,
          ),
        });
        expect(await status()).toContain("a.md | live");
        await call("undo_publish");
        expect(await statusOf(url)).toBe(404);
      });

      test("a hidden post gives a preview, says who can open it, and is undone", async () => {
        const { call } = await writing({ "a.md": draft("Soon", "Early words.", "draft: true") }, role);
        const { text, structured } = await call("publish_draft");
        const { id, preview, note } = structured;
        const seen = await (await fetch(preview)).text();

        expect(text).toContain(`Preview: ${preview}`);
        expect(tokensOf(JSON.stringify(A) + text)).toBeLessThanOrEqual(150);
        expect(note).toContain(
          isGhost ? "Anyone who has the preview's address" : "only for those who are signed in",
        );
        expect(seen.includes("Early words.")).toBe(isGhost);
        const editor = isGhost ? `ghost/#/editor/post/${id}` : `wp-admin/post.php?post=${id}&action=edit`;
        expect((await call("read_post", { post: id })).text).toContain(
          `editor: ${blog.server.home}/${editor}\n`,
        );
        // Ghost tells no staff member's token whether a post has comments, so an undo never deletes one.
        const undone = (await call("undo_publish")).text;
        expect(undone).toContain(isGhost ? "The post stays, hidden" : "Deleted");
        expect(undone.includes(`Preview: ${preview}`)).toBe(isGhost);
        expect(await statusOf(preview)).toBe(isGhost ? 200 : 404);
      });
    });

    test("the About page is found, pulled, updated and undone", async () => {
      const id = await blog.make("page", { title: "About", slug: "about", text: "I sail." });
      const { site, call, publish, status } = await writing({}, "editor");
      expect((await call("list_posts", { query: "sail" })).text).toContain('pass type: "page"');
      expect((await call("list_posts", { type: "page" })).text).toContain(`${id} | about | published`);
      expect((await call("pull_post", { post: "about" })).text).toContain(`Pulled page ${id} into about.md`);
      expect(textOf(site, "about.md")).toMatch(
        /^---\ntitle: About\ntype: page\nslug: about\ndate: .*\nauthor: \w+\n---\n/,
      );
      expect(await status()).toContain("about.md | live");

      site.write({ "about.md": textOf(site, "about.md").replace("sail", "row") });
      const { url, type } = await publish({ path: "about.md" });
      expect([type, await page(url)]).toEqual(["page", expect.stringContaining("I row.")]);
      await call("undo_publish", { path: "about.md" });
      expect(await page(url)).toContain("I sail.");
    });

    test("a new page is linked to, merged, hidden and undone, and is in no list of posts", async () => {
      const text = draft("Now", "Busy.", "type: page");
      const { site, call, publish, status } = await writing({
        "a.md": text,
        "b.md": draft("Post", "See [now](a.md)."),
      });
      await publish({ paths: ["*.md"] });
      expect(site.forms.length).toBeGreaterThan(0);
      const listed = (await call("list_posts", {})).text;
      const [, id, url] = /^id: (\w+)$.*^url: (\S+)$/ms.exec((await call("read_post", { post: "a" })).text);
      const [, postUrl] = /^url: (\S+)$/m.exec((await call("read_post", { post: "b" })).text);
      const [, linked] = /See <a href="([^"]+)"/.exec(await page(postUrl));

      expect(listed).toMatch(/^1 post,/);
      expect(await (await fetch(linked)).text()).toContain("Busy.");
      await blog.edit("page", id, { title: "Today" });
      expect(await status()).toContain("a.md | changed_on_blog");
      await call("pull_post", { post: id });
      expect(textOf(site)).toBe(text.replace("Now", "Today"));
      expect((await call("unpublish_post", { post: id })).structured.preview).toBeDefined();
      expect(await statusOf(url)).toBe(404);
      await call("undo_publish");
      expect(await page(url)).toContain("Busy.");
      expect((await call("undo_publish")).text).toContain(`Deleted page ${id}`);
      expect((await call("list_posts", { type: "page" })).text).toBe("No pages match.");
    });

    test.each([
      ["post", "page"],
      ["page", "post"],
    ])("a %s stays one when its header asks for a %s", async (type, other) => {
      const { site, call, publish } = await writing({ "a.md": draft("One", "Text.", `type: ${type}`) });
      const { id } = await publish();
      site.write({ "a.md": draft("One", "Text.", `type: ${other}`) });
      expect((await publish()).note).toContain(`It is a ${type} on the blog, and stays one`);
      site.write({ "a.md": draft("One", "More.", `type: ${other}`) });
      expect(await publish()).toMatchObject({ id, action: "updated" });
      expect((await call("list_posts", { type: other })).text).toContain(`No ${other}s match`);
    });

    test("a page whose answer was lost is found, and not made twice", async () => {
      const proxy = await startSiteProxy(blog.server.home);
      proxy.hook = (line) => (/^POST .*\/pages[/&]/.test(line) ? { status: 504, isDelivered: true } : "pass");
      const files = { "a.md": draft("Now", "Busy.", "type: page") };
      const { call, publish, status } = await writingTo(blog.server, files, { url: proxy.url });
      expect(await publish()).toMatchObject({ action: "created", type: "page" });
      expect(await status()).toContain("a.md | live");
      expect((await call("list_posts", { type: "page" })).text).toMatch(/^1 page,/);
      await proxy.close();
    });

    test("pull --all brings pages too", async () => {
      await blog.make("page", { title: "About", slug: "about", text: "I sail." });
      await blog.make("post", { title: "Log", slug: "log", text: "Day one." });
      const { site } = await writing({});
      vi.stubEnv("DRAFTWIRE_SITE_KEY", blog.server.key);
      const { output } = await site.run("pull", "--all", "--yes");
      expect(output).toContain("2 new drafts");
      expect(textOf(site, "about.md")).toContain("type: page");
    });

    test("settings go both ways, stay where the draft does not name them, and are undone", async () => {
      const header =
        "sticky: yes\nseo:\n  title: Found\nogImage: other.png\ncover:\n  image: cover.png\n  alt: A harbour";
      const { site, call, publish, status } = await writing({
        "a.md": draft("One", "Text.", header),
        ...IMAGES,
      });
      const { id, notices } = await publish();
      const first = await blog.settingsOf("post", id);
      expect(notices).toBeUndefined();
      expect(first).toMatchObject({ featured: true, title: "Found", alt: "A harbour" });
      expect(await statusOf(first.image)).toBe(200);
      expect(await status()).toContain("a.md | live");

      await blog.edit("post", id, { description: "By the editor", featured: false });
      expect(await status()).toContain("edited there: featured, search description");
      await call("pull_post", { post: id });
      expect(textOf(site)).toContain(`${header.replace("yes", "false")}\nmeta_description: By the editor\n`);
      expect(await status()).toContain("a.md | live");

      site.write({ "a.md": draft("One", "Text.", 'cover: cover.png\ncover_alt: A quay\nmeta_title: ""') });
      await publish();
      const merged = { ...first, featured: false, description: "By the editor" };
      expect(await blog.settingsOf("post", id)).toEqual({ ...merged, title: "", alt: "A quay" });
      await call("undo_publish");
      expect(await blog.settingsOf("post", id)).toEqual(merged);

      const elsewhere = await writing({});
      await elsewhere.call("pull_post", { post: id, path: "a.md" });
      expect(textOf(elsewhere.site)).toContain(
        `cover_alt: A harbour\nmeta_title: Found\nmeta_description: By the editor\nog_image: ${first.image}\n`,
      );
      expect((await elsewhere.publish()).action).toBe("unchanged");
    });

    test("keys that other tools use for other things are named, and block nothing", async () => {
      const header = "type: note\nparent: Index\nfeatured: hero.jpg\ncomments: [a]\ncover_alt: None";
      const { publish } = await writing({ "a.md": draft("One", "Text.", header) });
      expect((await publish()).notices).toEqual([
        "Header keys not used by this blog: type, parent, featured, comments, cover_alt.",
      ]);
    });

    test.runIf(isGhost)("the preview of a paid, scheduled post shows all of it, and says so", async () => {
      const header = `visibility: paid\ndate: 2099-01-01\nmeta_title: ${"long ".repeat(61)}\ncomments: false`;
      const { publish } = await writing({ "a.md": draft("One", "Paid words.", header) });
      const { preview, note, notices } = await publish();
      expect(note).toBe(
        "Anyone who has the preview's address can read it in full, even the text for members.",
      );
      expect(await page(preview)).toContain("Paid words.");
      expect(notices.join()).toMatch(
        /search title is left out, since Ghost takes at most 300.*not used.*comments/,
      );
    });

    test("an author's new page is blocked before the question", async () => {
      const { site, session } = await writing({ "a.md": draft("Now", "Busy.", "type: page") }, "author");
      const { text } = await session.call("publish_draft", A);
      expect(text).toContain(isGhost ? "no key of the role Author" : "may not read or write pages");
      expect(site.forms).toEqual([]);
    });
  },
);
