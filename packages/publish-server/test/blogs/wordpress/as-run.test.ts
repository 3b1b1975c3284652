// WordPress as sites run it: behind caches and gateways, with plugins, other writers and lesser keys.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import { type SiteProxy, startSiteProxy } from "@draftwire/testing/site-proxy";
import {
  isWordPressMissing,
  startWordPress,
  WORDPRESS_VERSIONS,
  type WordPress,
} from "@draftwire/testing/wordpress";
import { decodeHTMLStrict } from "entities/decode";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { PNG } from "../../support/articles.ts";
import { A, page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft, runSqlite } from "../../support/site.ts";

afterAll(closeDatabases);

const WITH_IMAGE = { "a.md": draft("One", "![](a.png)"), "a.png": PNG };
const isCreate = (line) => /^POST .*v2\/posts&/.test(line);
const isUpdate = (line) => /^POST .*v2\/posts\/\d+&/.test(line);
/** As if the time in which a save could still arrive had passed. */
const ageChanges = (site) =>
  runSqlite(path.join(site.data, "ledger.db"), "update draftwire_changes set at = '2000-01-01T00:00:00Z'");

describe.skipIf(isWordPressMissing()).each(WORDPRESS_VERSIONS)("the %s WordPress", (version) => {
  let wordpress: WordPress;
  let proxy: SiteProxy;
  const writingAs = (role, files) =>
    writingTo(wordpress, files, { key: wordpress.keys[role], url: proxy.url });
  const stored = (id) => wordpress.api("GET", `posts/${id}?context=edit`);
  const rows = (type) => wordpress.database.sql(`select * from wp_posts where post_type = '${type}'`);
  const tagSlugs = async () => (await wordpress.api("GET", "tags")).map(({ slug }) => slug);
  beforeAll(async () => {
    wordpress = await startWordPress(version);
  });
  beforeEach(async () => {
    await wordpress.empty();
    proxy = await startSiteProxy(wordpress.home);
  });
  afterEach(async () => {
    await closeSites();
    await proxy.close();
  });
  afterAll(() => wordpress?.stop());

  test.each(["editor", "author"])("an %s publishes, merges, hides and undoes", async (role) => {
    const text = draft("One", "First.\n\n![Dot](a.png)\n\nLast.", "tags: [New]\ncover: a.png");
    const { site, call, publish, status } = await writingAs(role, { "a.md": text, "a.png": PNG });
    const { id, url } = await publish();
    expect(await page(url)).toContain("Last.");
    const content = (await stored(id)).content.raw.replace("Last", "Final");
    await wordpress.api("POST", `posts/${id}`, { content });
    await call("pull_post", { post: id });
    expect(readFileSync(path.join(site.folder, A.path), "utf8")).toBe(text.replace("Last", "Final"));
    await call("unpublish_post", { post: id });
    expect((await fetch(url)).status).toBe(404);
    await call("undo_publish");
    expect(await status()).toContain("a.md | live");
    await call("undo_publish");
    expect(await rows("post")).toEqual([]);
    expect(await wordpress.uploads()).toHaveLength(role === "editor" ? 0 : 1);
  });

  test("no read with the key has an address that a cache has seen or a visitor can guess", async () => {
    const addresses = [];
    proxy.hook = (_line, { method, url, headers }) => {
      if (method !== "GET" || !headers.authorization) return "pass";
      return addresses.push(url) === 1 ? { status: 502 } : "pass";
    };
    const { publish, status } = await writingAs("editor", WITH_IMAGE);
    await publish();
    await status();
    const randomParts = addresses.map((url) => /[\da-f-]{36}$/.exec(url)[0]);
    expect(new Set(randomParts).size).toBe(addresses.length);
  });

  describe("after a write that got no answer", () => {
    test("the wait counts from the post's own request, however long its uploads took", async () => {
      const { site, session, status } = await writingAs("editor", WITH_IMAGE);
      proxy.hook = (line) => {
        if (/^POST .*v2\/media&/.test(line)) ageChanges(site);
        return isCreate(line) ? { status: 504 } : "pass";
      };
      expect((await session.call("publish_draft", A)).text).toMatch(/^It is not known yet/);
      expect(await status()).toContain("may still be on its way");
      expect(await wordpress.uploads()).toHaveLength(1);
    });

    test.each([
      ["title", { title: "Theirs" }],
      ["body", { content: "<p>Theirs.</p>\n<p>Middle.</p>" }],
    ])("someone's edit of the %s is not taken for the update", async (_field, edit) => {
      const { site, session, publish, status } = await writingAs("editor", {
        "a.md": draft("One", "First.\n\nMiddle."),
      });
      const { id } = await publish();
      site.write({ "a.md": draft("One", "First.\n\nMiddle.\n\nMy new paragraph.") });
      proxy.hook = (line) => (isUpdate(line) ? { status: 502 } : "pass");
      await session.call("publish_draft", A);
      await wordpress.api("POST", `posts/${id}`, edit);
      ageChanges(site);
      await status();
      await session.call("pull_post", { post: id });
      expect(readFileSync(path.join(site.folder, A.path), "utf8")).toMatch(/Theirs.*My new paragraph/s);
    });

    test("an update that came late, and was then edited, can be undone", async () => {
      const { site, session, call, publish } = await writingAs("editor", {
        "a.md": draft("One", "First."),
      });
      const { id } = await publish();
      site.write({ "a.md": draft("One", "First.\n\nMine.") });
      proxy.hook = (line) => (isUpdate(line) ? { status: 502 } : "pass");
      await session.call("publish_draft", A);
      proxy.hook = undefined;
      const paragraph = (text) => `<!-- wp:paragraph -->\n<p>${text}</p>\n<!-- /wp:paragraph -->`;
      const content = ["Theirs.", "Mine."].map(paragraph).join("\n\n");
      await wordpress.api("POST", `posts/${id}`, { content });
      expect((await call("undo_publish")).text).toMatch(/^Restored/);
    });

    test.each([
      ["is refused", isCreate, { status: 403 }],
      ["never arrives", isCreate, { status: 502 }],
      ["stops at its tag", (line) => /^POST .*v2\/tags$/.test(line), "cut-reply"],
    ])("the new tag of a post that %s is removed", async (_case, isHit, fault) => {
      await wordpress.api("POST", "tags", { name: "Old" });
      const { site, session, status } = await writingAs("editor", {
        "a.md": draft("One", "Text", "tags: [Old, New]"),
      });
      proxy.hook = (line) => (isHit(line) ? fault : "pass");
      await session.call("publish_draft", A);
      ageChanges(site);
      await status();
      expect(await tagSlugs()).toEqual(["old"]);
    });

    test("the default category is no edit, and undo removes the new tag", async () => {
      proxy.hook = (line) => (isCreate(line) ? "cut-reply" : "pass");
      const { call, publish, status } = await writingAs("editor", {
        "a.md": draft("One", "Text", "tags: [New]"),
      });
      expect(JSON.stringify(await publish())).not.toContain("categories");
      expect(await status()).toContain("a.md | live");
      await call("undo_publish");
      expect(await tagSlugs()).toEqual([]);
    });
  });

  describe("undo", () => {
    const post = (values) => `wp_insert_post(['post_title' => 'Theirs', 'post_author' => 1, ${values}]);`;
    test.each([
      ["another's draft", "author", post("'post_content' => $image")],
      ["a reusable block", "editor", post("'post_content' => $image, 'post_type' => 'wp_block'")],
      ["a plugin's kind of entry", "editor", post("'post_content' => $image, 'post_type' => 'recipe'")],
      ["a post in the trash", "editor", post("'post_content' => $image, 'post_status' => 'trash'")],
      [
        "a backdated page",
        "editor",
        post("'post_content' => $image, 'post_type' => 'page', 'post_date' => '2020-01-01 09:00:00'"),
      ],
      ["a gallery", "editor", post(`'post_content' => "[gallery ids='99999,$id']"`)],
      ["the site's icon", "editor", "update_option('site_icon', $id);"],
    ])("keeps an image that %s uses", async (_place, role, php) => {
      wordpress.addPlugin(
        "add_action('init', fn() => register_post_type('recipe', ['show_in_rest' => true]));",
      );
      const { call, publish } = await writingAs(role, WITH_IMAGE);
      await publish();
      const [{ id, source_url }] = await wordpress.api("GET", "media");
      await wordpress.php(`kses_remove_filters(); $id = ${id}; $image = '<img src="${source_url}">'; ${php}`);
      await call("undo_publish");
      expect(await wordpress.uploads()).toEqual([source_url]);
    });

    test.each([
      ["note", "author"],
      ["webmention", "editor"],
    ])("hides a post that has a %s, for an %s", async (type, role) => {
      const { call, publish } = await writingAs(role, { "a.md": draft("One") });
      const { id } = await publish();
      await wordpress.php(
        `wp_insert_comment(['comment_post_ID' => ${id}, 'comment_type' => '${type}', 'comment_approved' => 0]);`,
      );
      expect((await call("undo_publish")).text).toMatch(/hidden.*1 comment/s);
    });

    test("hides a post whose comments cannot be counted", async () => {
      wordpress.addPlugin(
        "add_filter('rest_endpoints', fn($all) => array_diff_key($all, ['/wp/v2/comments' => 0]));",
      );
      const { call, publish } = await writingAs("editor", { "a.md": draft("One") });
      await publish();
      await call("undo_publish");
      expect(await rows("post")).toMatchObject([{ post_status: "draft" }]);
    });
  });

  describe("files", () => {
    const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
    const WITH_SVG = { "a.md": draft("One", "![](chart.svg)"), "chart.svg": SVG };

    test("one that has gone from the library is stored again", async () => {
      const { publish, preview } = await writingAs("editor", WITH_IMAGE);
      await publish();
      const [{ id }] = await wordpress.api("GET", "media");
      await wordpress.api("DELETE", `media/${id}?force=true`);
      expect(await preview()).toContain("a.png is missing");
      const { url } = await publish();
      const [file] = await wordpress.uploads();
      expect(await page(url)).toContain(file);
      expect(await publish()).toMatchObject({ action: "unchanged" });
    });

    test("a type that the site does not take is named with its file", async () => {
      const { session } = await writingAs("editor", WITH_SVG);
      expect((await session.call("publish_draft", A)).text).toMatch(/not allowed to upload.*chart\.svg/s);
    });

    test("that blocks the plan where the library shows it, unless a plugin allows the type", async () => {
      await wordpress.php(
        "wp_insert_attachment(['post_title' => 'Old', 'post_mime_type' => 'image/png'], 'old.png');",
      );
      const { publish, preview } = await writingAs("editor", WITH_SVG);
      expect(await preview()).toMatch(/takes no .svg files.*chart\.svg/s);
      wordpress.addPlugin("add_filter('upload_mimes', fn($types) => $types + ['svg' => 'image/svg+xml']);");
      expect(await publish()).toMatchObject({ action: "created" });
    });

    test.each([3, 9])("one of %d MB, over a limit of PHP's, is named with that cause", async (megabytes) => {
      const { session } = await writingAs("editor", {
        "a.md": draft("One", "[Slides](slides.pdf)"),
        "slides.pdf": Buffer.concat([Buffer.from("%PDF-1.4\n"), randomBytes(megabytes * 2 ** 20)]),
      });
      expect((await session.call("publish_draft", A)).text).toMatch(
        /^Nothing was written.*upload_max_filesize.*slides\.pdf/s,
      );
    });
  });

  describe("rights", () => {
    test("an editor who is denied raw HTML is told beforehand", async () => {
      await wordpress.api("POST", "posts", { title: "Earlier", status: "publish" });
      wordpress.addPlugin("define('DISALLOW_UNFILTERED_HTML', true);");
      const { preview } = await writingAs("editor", { "a.md": draft("One", "- [x] Done") });
      expect(await preview()).toContain("will strip: <input>");
    });

    test("a user who may not write posts is refused", async () => {
      wordpress.addPlugin("add_filter('user_has_cap', fn() => ['read' => true]);");
      const { preview } = await writingAs("author", WITH_IMAGE);
      expect(await preview()).toContain("may not write posts");
    });

    test("an author's numeric entities reach readers as they were typed", async () => {
      const typed = "It&#039;s &#x27; &#8217; &amp;";
      const { publish } = await writingAs("author", {
        "a.md": draft('"On &#039;"', `\`\`\`html\n${typed}\n\`\`\``),
      });
      const html = await page((await publish()).url);
      expect(decodeHTMLStrict(/<code[^>]*>(.*?)<\/code>/s.exec(html)[1])).toBe(typed);
      expect(decodeHTMLStrict(/<h1[^>]*post-title[^>]*>(.*?)<\/h1>/s.exec(html)[1])).toBe("On &#039;");
      expect(await publish()).toMatchObject({ action: "unchanged" });
    });
  });

  describe("plugins", () => {
    test("the body of a page builder's post is not changed, though its title is", async () => {
      wordpress.addPlugin(
        "register_post_meta('post', '_elementor_edit_mode', ['show_in_rest' => true, 'single' => true, 'auth_callback' => '__return_true']);",
      );
      const { site, session, publish } = await writingAs("editor", { "a.md": draft("One", "Old") });
      const { id } = await publish();
      await wordpress.api("POST", `posts/${id}`, { meta: { _elementor_edit_mode: "builder" } });
      site.write({ "a.md": draft("One", "New") });
      expect(await session.call("publish_draft", A)).toMatchObject({
        isError: true,
        text: expect.stringContaining("Elementor"),
      });
      site.write({ "a.md": draft("Two", "Old") });
      expect(await publish()).toMatchObject({ action: "updated" });
    });

    test("a language that is not set, and a tag's twin in another language, are told", async () => {
      await wordpress.api("POST", "tags", { name: "Voyage" });
      wordpress.addPlugin(`
          add_action('rest_api_init', fn() => register_rest_route('pll/v1', '/languages', ['callback' => 'time', 'permission_callback' => 'time']));
          add_action('rest_after_insert_post', function ($post) {
            $twin = wp_insert_term('Voyage', 'post_tag', ['slug' => 'voyage-en']);
            wp_set_post_terms($post->ID, [$twin['term_id']]);
          });`);
      const { publish, preview } = await writingAs("editor", {
        "a.md": draft("Un", "Texte", "lang: fr\ntags: [Voyage]"),
      });
      expect(await preview()).toMatch(/Polylang.*default language/);
      expect((await publish()).note).toContain("voyage-en");
    });

    test.each([
      ["before every answer", 'echo "<b>Deprecated</b>: old() in [p.php]<br />\\n";'],
      ["at each save", `add_action('save_post', function () { echo 'Warning: no key "a" in p.php'; });`],
      ["after every answer", `register_shutdown_function(function () { echo "\\n<!-- {cached} -->"; });`],
    ])("what one prints %s is passed over", async (_when, plugin) => {
      for (const title of ["Old", "Older"])
        await wordpress.api("POST", "posts", { title, status: "publish" });
      wordpress.addPlugin(plugin);
      const { call, publish, status } = await writingAs("editor", WITH_IMAGE);
      expect(await publish()).toMatchObject({ action: "created" });
      expect(await status()).toContain("a.md | live");
      expect((await call("list_posts", { limit: 1 })).text).toMatch(/^3 posts/);
      await call("undo_publish");
      expect(await rows("post")).toHaveLength(2);

      const stranger = await writingTo(wordpress, WITH_IMAGE, { key: "editor:wrong" });
      expect(await stranger.preview()).toContain("wrong or revoked");
    });

    test("a route that one has removed is named", async () => {
      wordpress.addPlugin(
        "add_filter('rest_endpoints', fn($all) => array_diff_key($all, ['/wp/v2/users/me' => 0]));",
      );
      const { preview } = await writingAs("editor", WITH_IMAGE);
      expect(await preview()).toMatch(/users\/me.*plugin/);
    });
  });
});
