import { readFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import { png } from "@draftwire/testing/png";
import {
  isWordPressMissing,
  startWordPress,
  WORDPRESS_VERSIONS,
  type WordPress,
} from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { searchPlugin } from "../../support/both-sites.ts";
import { A, page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

afterAll(closeDatabases);

const B = { path: "b.md" };
const textOf = (site, file = A.path) => readFileSync(path.join(site.folder, file), "utf8");
const pageDraft = (title, header = "") => draft(title, `On ${title}.`, `type: page\n${header}`.trim());

describe.skipIf(isWordPressMissing()).each(WORDPRESS_VERSIONS)("the %s WordPress", (version) => {
  let wordpress: WordPress;
  const writing = (files, role = "editor") => writingTo(wordpress, files, { key: wordpress.keys[role] });
  const make = async (route, values) =>
    (await wordpress.api("POST", route, { status: "publish", ...values })).id;
  const stored = (id, route = "posts") => wordpress.api("GET", `${route}/${id}?context=edit`);
  beforeAll(async () => {
    wordpress = await startWordPress(version);
    await wordpress.php(
      "$GLOBALS['wp_rewrite']->set_permalink_structure('/%postname%/'); flush_rewrite_rules(false);",
    );
  });
  beforeEach(() => wordpress.empty());
  afterEach(closeSites);
  afterAll(() => wordpress?.stop());

  describe("pages", () => {
    test("a batch makes parents first, and one slug under two of them", async () => {
      await make("posts", { title: "Any" });
      const { session, call, site, status } = await writing({
        "a.md": pageDraft("Crew", "slug: team\nparent: '[[Boats]]'"),
        "b.md": pageDraft("Staff", "slug: team\nparent: shop"),
        "c.md": `${pageDraft("Cook", "parent: boats/team")}\nSee [staff](b.md).`,
        "boats.md": pageDraft("Boats"),
        "shop.md": pageDraft("Shop"),
      });
      expect((await call("publish_draft", { paths: ["*.md"] })).text).toMatch(/^Wrote 5 posts\. /);
      expect(await page(`${wordpress.home}/boats/team/c/`)).toContain(`href="${wordpress.home}/shop/team/"`);
      expect((await status()).match(/\| live/g)).toHaveLength(5);

      expect((await session.call("read_post", { post: "team" })).text).toMatch(
        /more than one.*at (boats|shop)\/team/,
      );
      site.write({ "d.md": pageDraft("Mate", "parent: team"), "e.md": pageDraft("Lost", "parent: boat") });
      const { text } = await session.call("preview_publish", { paths: ["d.md", "e.md"] });
      expect(text).toMatch(/parent to one of \w+\/team, \w+\/team/);
      expect(text).toMatch(/no page "boat" .* Did you mean "?boats/);
    });

    test("a page moves to another parent and back, and never under itself", async () => {
      await make("pages", { title: "Boats" });
      const { site, call, publish, preview, status } = await writing({
        "a.md": pageDraft("Crew", "parent: boats"),
      });
      const { id, url } = await publish();
      site.write({ "a.md": pageDraft("Crew", "parent: a") });
      expect(await preview()).toContain('no page "a" that this one can stand under');
      site.write({ "a.md": pageDraft("Crew", "parent: /") });
      expect(await preview()).toContain("links to the old one will break");
      expect((await publish()).url).toBe(`${wordpress.home}/a/`);
      expect((await call("undo_publish")).structured.url).toBe(url);

      site.write({ "a.md": pageDraft("Crew", "parent: boats") });
      await wordpress.api("POST", `pages/${id}`, { parent: await make("pages", { title: "Shop" }) });
      await call("pull_post", { post: id });
      expect(textOf(site)).toBe(pageDraft("Crew", "parent: shop"));
      expect(await status()).toContain("a.md | live");
    });

    test("a page takes no post's address, and a slug that both have is never guessed at", async () => {
      const post = await make("posts", { title: "A post", slug: "a" });
      const { session, publish } = await writing({ "a.md": pageDraft("A page") });
      const { id, url } = await publish();
      expect(url).toBe(`${wordpress.home}/a-2/`);
      await wordpress.api("POST", `pages/${id}`, { slug: "a" });
      const { text } = await session.call("unpublish_post", { post: "a" });
      expect(text).toContain(`"id:${post}" for "A post" or "id:${id}" for "A page", the page at a`);
    });

    test("what a page cannot hold is named", async () => {
      const { session, publish } = await writing({
        "a.md": pageDraft("A", "tags: [x]\ncategories: [y]\nsticky: true"),
      });
      expect((await publish()).notices).toEqual([
        "Header keys not used by this blog's pages: tags, categories, sticky.",
      ]);
      expect((await session.call("publish_draft", { ...A, tags: ["x"] })).text).toContain(
        "A page has no tags",
      );
      expect(await wordpress.api("GET", "tags")).toEqual([]);
    });

    test("a page with a password or a private one is kept from visitors", async () => {
      const { call, publish } = await writing({
        "a.md": pageDraft("Locked", "password: sesame"),
        "b.md": pageDraft("Ours", "visibility: private"),
      });
      expect(await page((await publish()).url)).not.toContain("On Locked");
      const { id, url, status } = await publish(B);
      expect([status, (await fetch(url)).status]).toEqual(["private", 404]);
      expect((await call("read_post", { post: id })).text).toContain("status: private\nvisibility: private");
      const elsewhere = await writing({});
      expect((await elsewhere.call("pull_post", { post: id })).structured.status).toBe("private");
    });

    test("undo hides a page that has one under it, and leaves the front page alone", async () => {
      const { session, call, publish } = await writing({
        "a.md": pageDraft("Boats"),
        "b.md": pageDraft("Home"),
      });
      const [parent, front] = [await publish(), await publish(B)];
      const child = await make("pages", { title: "Crew", parent: parent.id });
      expect((await call("undo_publish")).text).toContain("since it now has 1 page under it");
      expect((await stored(child, "pages")).parent).toBe(Number(parent.id));

      await wordpress.api("POST", "settings", { show_on_front: "page", page_on_front: front.id });
      const { text } = await session.call("undo_publish", B);
      const home = await page(`${wordpress.home}/`);
      const hiding = (await call("unpublish_post", { post: front.id })).text;
      await wordpress.api("POST", "settings", { show_on_front: "posts", page_on_front: 0 });
      expect(text).toMatch(/^Nothing was written.*as its front page/s);
      expect(home).toContain("On Home.");
      expect(hiding).toContain("Visitors will not find");
    });
  });

  describe("subcategories", () => {
    const tree = async () =>
      (await wordpress.api("GET", "categories?orderby=id"))
        .slice(1)
        .map(({ name, parent }) => [name, parent]);
    const category = (name, parent = 0) => make("categories", { name, parent });

    test("a path picks one of two with the same name, and the bare name is refused", async () => {
      const travel = await category("Notes", await category("Travel"));
      const cooking = await category("Notes", await category("Cooking"));
      const { site, call, publish, preview, status } = await writing({
        "a.md": draft("A", "Text.", "categories: [Notes]"),
      });
      expect(await preview()).toContain('may mean "Travel/Notes" or "Cooking/Notes"');
      site.write({ "a.md": draft("A", "Text.", "categories: [cooking/notes]") });
      const { id } = await publish();
      expect((await stored(id)).categories).toEqual([cooking]);
      // Once the post has one of them, the bare name means that one.
      site.write({ "a.md": draft("A", "Text.", "categories: [Notes]") });
      expect(await status()).toContain("a.md | live");

      await wordpress.api("POST", `posts/${id}`, { categories: [travel] });
      await call("pull_post", { post: id });
      expect(textOf(site)).toContain("categories: [Travel/Notes]");
      expect(await status()).toContain("a.md | live");
    });

    test("a category with that very name wins, and a new path is made from the top and undone", async () => {
      const [whole, travel] = [await category("CI/CD"), await category("Travel")];
      const before = await tree();
      const header = "categories: [CI/CD, Travel/Asia/Notes, Home/Notes]";
      const { call, publish, status } = await writing({ "a.md": draft("A", "Text.", header) });
      const { id, note } = await publish();
      const names = await Promise.all(
        (await stored(id)).categories.map(async (each) => (await stored(each, "categories")).link),
      );
      expect(note).toBeUndefined();
      expect(names.map((link) => link.split("/category/")[1]).sort()).toEqual([
        "ci-cd/",
        "home/notes-2/",
        "travel/asia/notes/",
      ]);
      expect((await stored(id)).categories).toContain(whole);
      expect(await tree()).toContainEqual(["Asia", travel]);
      expect(await status()).toContain("a.md | live");
      await call("undo_publish");
      expect(await tree()).toEqual(before);
    });
  });

  describe("settings", () => {
    test("comments are as the site has them, until the header says", async () => {
      const { site, call, publish } = await writing({ "a.md": draft("A", "Text.") });
      const { id } = await publish();
      expect((await stored(id)).comment_status).toBe("open");
      site.write({ "a.md": draft("A", "Text.", "comments: false") });
      await publish();
      expect((await call("read_post", { post: id })).text).toContain("comments: false");
      await call("undo_publish");
      expect((await stored(id)).comment_status).toBe("open");
    });

    test("a featured post gives that up for a password, and gets it back", async () => {
      const { site, call, publish } = await writing({ "a.md": draft("A", "Text.", "featured: true") });
      const { id } = await publish();
      site.write({ "a.md": draft("A", "Text.", "featured: true\npassword: sesame") });
      expect((await publish()).notices).toEqual([
        "Not set: featured. WordPress features no post that has a password.",
      ]);
      expect(await stored(id)).toMatchObject({ sticky: false, password: "sesame" });
      await call("undo_publish");
      expect(await stored(id)).toMatchObject({ sticky: true, password: "" });
    });

    test("what the key or the site cannot set is named, and its file is not uploaded", async () => {
      wordpress.addPlugin(searchPlugin(["page"]));
      const header = "sticky: true\nseo_title: Found\nog_image: a.png";
      const { publish, status } = await writing(
        { "a.md": draft("A", "Text.", header), "a.png": png(9, 9) },
        "author",
      );
      expect((await publish()).notices).toEqual([
        "Not set: sticky. That takes the key of an editor.",
        "Not set: seo_title, og_image. WordPress needs a plugin for that, and none offers it in the API for posts.",
      ]);
      expect(await wordpress.uploads()).toEqual([]);
      expect(await status()).toContain("a.md | live");
    });

    test("a setting that was not known when the post was written is no edit, and its words are not lost unseen", async () => {
      const { site, call, publish, preview, status } = await writing({
        "a.md": draft("A", "Text.", "meta_title: Mine"),
        "b.md": draft("B", "Text."),
      });
      const posts = [await publish(), await publish(B)];
      wordpress.addPlugin(searchPlugin(["post"]));
      for (const { id } of posts)
        await wordpress.api("POST", `posts/${id}`, { meta: { _yoast_wpseo_title: "Theirs" } });

      expect(await status()).toMatch(
        /a.md \| live .*publishing again would also set: search title\nb.md \| live/,
      );
      expect(await preview()).toContain("Those edits would be lost: search title.");
      expect((await call("undo_publish", B)).text).toContain("Deleted");
      expect(site.forms.at(-1)).toContain("Text added on the blog will be lost");
    });

    test("a cover that another post has keeps its words, whatever a header or a body says", async () => {
      const { publish, status } = await writing({
        "a.md": draft("A", "Text.", "date: 2020-01-01\ncover: a.png\ncover_caption: It's mine..."),
        "b.md": draft("B", "![In the body](a.png)", "cover: a.png\ncover_caption: Theirs"),
        "a.png": png(9, 9),
      });
      const { id } = await publish();
      expect((await publish(B)).notices.join()).toContain(
        `Not set: cover_caption. WordPress keeps these with the image, and post ${id} has`,
      );
      const file = await stored((await stored(id)).featured_media, "media");
      expect(file).toMatchObject({ alt_text: "", caption: { raw: "It's mine..." } });
      expect((await status()).match(/\| live/g)).toHaveLength(2);
    });
  });
});
