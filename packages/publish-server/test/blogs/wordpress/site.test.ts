import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { closeDatabases } from "@draftwire/testing/databases";
import { png } from "@draftwire/testing/png";
import {
  isWordPressMissing,
  startWordPress,
  WORDPRESS_PASSWORD,
  WORDPRESS_VERSIONS,
  type WordPress,
} from "@draftwire/testing/wordpress";
import Sqlite from "better-sqlite3";
import { decodeHTMLStrict } from "entities/decode";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { PNG } from "../../support/articles.ts";
import { launchChromium, skipsChromium } from "../../support/chromium.ts";
import { BLOCK_POST, CLASSIC_POST } from "../../support/old-posts.ts";
import { A, CODE_SAMPLE, EVERY_BLOCK, page, unmarkedPost, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterAll(closeDatabases);

describe.skipIf(isWordPressMissing()).each(WORDPRESS_VERSIONS)("the %s WordPress", (version) => {
  let wordpress: WordPress;
  const usePermalinks = (structure) =>
    wordpress.php(
      `$wp_rewrite->set_permalink_structure('${structure}'); create_initial_taxonomies(); flush_rewrite_rules(false);`,
    );
  const stored = (id) => unmarkedPost(wordpress, id);
  beforeAll(async () => {
    wordpress = await startWordPress(version);
    await wordpress.php(`update_option('timezone_string', 'Asia/Tokyo');
      wp_insert_user(['user_login' => 'maria', 'display_name' => 'Maria Ruiz', 'user_pass' => 'x', 'role' => 'author']);`);
  });
  beforeEach(async () => {
    await wordpress.empty();
    await usePermalinks("/%postname%/");
  });
  afterEach(async () => {
    vi.unstubAllEnvs();
    await closeSites();
  });
  afterAll(() => wordpress?.stop());

  test.each([
    ["in blocks", BLOCK_POST, "\n\n<!-- wp:paragraph -->\n<p>New text.</p>\n<!-- /wp:paragraph -->"],
    ["classic", CLASSIC_POST, "\n\n<p>New text.</p>"],
  ])("changes only what is edited in a pulled post that is %s", async (_kind, content, added) => {
    const tags = [(await wordpress.api("POST", "tags", { name: "Q&A" })).id];
    const { id } = await wordpress.api("POST", "posts", {
      title: "A &amp; <em>B</em>",
      status: "private",
      sticky: false,
      content,
      tags,
    });
    const { site, call, publish } = await writingTo(wordpress, {});
    const before = await stored(id);
    await call("pull_post", { post: String(id), ...A });
    expect(await publish()).toMatchObject({ action: "unchanged" });
    const text = readFileSync(path.join(site.folder, A.path), "utf8");
    site.write({ "a.md": `${text.replace("teh", "the")}\nNew\ntext.\n` });
    await publish();
    const { title, status, date, slug } = before;
    const raw = before.content.raw.replace("teh", "the") + added;
    expect(await stored(id)).toMatchObject({ title, status, date, slug, tags, content: { raw } });
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  test("leaves out a comment that is typed in a pulled block's attributes, and keeps the blog's own marks", async () => {
    const content =
      '<!-- wp:search {"label":"100%% of teh site"} /-->\n\n<!-- wp:search {"label":"a %%b%%"} /-->';
    const { id } = await wordpress.api("POST", "posts", { title: "Old", status: "publish", content });
    const { site, call, publish } = await writingTo(wordpress, {});
    await call("pull_post", { post: String(id), ...A });
    const pulled = readFileSync(path.join(site.folder, A.path), "utf8");

    site.write({ "a.md": pulled.replace("teh", "%%SECRET%% <!-- SECRET --> teh") });
    expect(await publish()).toMatchObject({ action: "unchanged" });
    site.write({ "a.md": pulled.replace("teh", "%%SECRET%% <!-- SECRET --> the") });
    await publish();
    const labels = (await stored(id)).content.raw.match(/\{.*\}/g).map((json) => JSON.parse(json).label);
    expect(labels).toEqual(["100%% of the site", "a %%b%%"]);
  });

  test.each(["", "/%postname%/"])(
    "links the posts of a batch to each other, with permalinks %j",
    async (structure) => {
      await wordpress.api("POST", "posts", { title: "Earlier", status: "publish" });
      await usePermalinks(structure);
      const files = {
        "a.md": draft("A", "[Next](feed.md) ![Dot](a.png)"),
        "feed.md": draft("The feed"),
        "a.png": PNG,
      };
      const { call, status } = await writingTo(wordpress, files);

      expect((await call("publish_draft", { paths: ["*.md"] })).text).toMatch(/^Wrote 2 posts\. /);
      const [{ content }] = await wordpress.api("GET", "posts?slug=a");
      const linked = await fetch(/href="([^"]+)">Next/.exec(content.rendered)[1]);
      expect(await linked.text()).toMatch(/<h1[^>]*>The feed</);
      expect(await status()).toContain("(2 live)");
    },
  );

  test("merges an edit made in WordPress into the draft that made the post", async () => {
    const text = draft("All", EVERY_BLOCK);
    const { site, call, publish } = await writingTo(wordpress, { "a.md": text, "wide.png": PNG });
    const { id } = await publish();
    const content = (await stored(id)).content.raw.replace("Deeper", "Lower");
    await wordpress.api("POST", `posts/${id}`, { content });
    await call("pull_post", { post: id });
    expect(readFileSync(path.join(site.folder, A.path), "utf8")).toBe(text.replace("Deeper", "Lower"));
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  test("serves a post with its cover, excerpt, terms and author, and undo leaves no trace", async () => {
    const header =
      "tags: [Müsli, R&D, 中文, C++]\ncategories: [Café]\nauthor: Maria Ruiz\ncover: a.png\ndescription: In <short>";
    const files = {
      "a.md": draft("'Q&A <script>alert(1)</script>'", "![A dot](a.png)", header),
      "a.png": PNG,
    };
    const { call, publish, status } = await writingTo(wordpress, files);
    const { id, url } = await publish();
    expect(url).toBe(`${wordpress.home}/a/`);
    const html = await page(url);
    expect(html).toMatch(/<h1[^>]*>Q&(amp|#038);A &lt;script&gt;alert/);
    expect(html).toMatch(/wp-post-image.*Maria Ruiz/s);
    expect((await stored(id)).excerpt.raw).toBe("In &lt;short&gt;");
    for (const archive of [
      "tag/musli",
      "tag/r-d",
      "tag/中文",
      "tag/c-plus-plus",
      "category/cafe",
      "author/maria",
    ])
      expect(await page(`${wordpress.home}/${archive}/`)).toContain(url);
    expect(await wordpress.api("GET", "media")).toMatchObject([{ alt_text: "A dot" }]);
    expect(await publish()).toMatchObject({ action: "unchanged" });
    expect(await status()).toContain("a.md | live");

    await call("undo_publish");
    // A current WordPress makes a menu when a page is first shown.
    expect(
      await wordpress.database.sql("select ID from wp_posts where post_type <> 'wp_navigation'"),
    ).toEqual([]);
    expect(await wordpress.database.sql("select slug from wp_terms")).toEqual([{ slug: "uncategorized" }]);
  });

  test("keeps an image that someone has since put on a page", async () => {
    const { call, publish } = await writingTo(wordpress, {
      "a.md": draft("One", "![](a.png)"),
      "a.png": PNG,
    });
    await publish();
    const [image] = await wordpress.api("GET", "media");
    await wordpress.api("POST", "pages", { title: "Page", featured_media: image.id });
    await call("undo_publish");
    expect(await wordpress.uploads()).toEqual([image.source_url]);
  });

  test("runs shortcodes in prose, folds and embeds, and shows code as it was typed", async () => {
    const shortcodes =
      '[audio src="https://example.com/a.mp3"]\n\n[caption width="300"]<img src="https://example.com/a.png"> A cat[/caption]';
    const inline = `[gallery] "it's" -- :) https://example.com/a`;
    const body = `Above\n\n<!-- more -->\n\n${shortcodes}\n\nhttps://youtu.be/abc\n\n\`\`\`sh\n${CODE_SAMPLE}\`\`\`\n\nRun \`${inline}\`.`;
    const { publish } = await writingTo(wordpress, { "a.md": draft("Code", body) });
    const { id, url } = await publish();
    const html = await page(url);
    expect(html).toMatch(
      /<audio class="wp-audio-shortcode".*class="wp-caption-text">A cat.*wp-block-embed__wrapper/s,
    );
    expect(html).toContain(`<span id="more-${id}">`);
    expect((await stored(id)).excerpt.rendered).toBe("<p>Above</p>\n");
    const samples = [...html.matchAll(/<code[^>]*>(.*?)<\/code>/gs)].map(([, text]) => text);
    expect(samples.join()).not.toContain("<");
    expect(samples.map((text) => decodeHTMLStrict(text))).toEqual([CODE_SAMPLE.trimEnd(), inline]);
  });

  test("schedules through WordPress's own queue", async () => {
    const { call, publish, status } = await writingTo(wordpress, {
      "a.md": draft("Soon", "Not yet", "date: 2099-01-01 09:00"),
    });
    const { id, url, ...result } = await publish();
    expect(result.status).toBe("scheduled");
    const nextRun = () => wordpress.php(`echo wp_next_scheduled('publish_future_post', [${id}]);`);
    expect(await nextRun()).toBe(String(Date.UTC(2099, 0) / 1000));
    expect((await fetch(url)).status).toBe(404);
    await call("unpublish_post", { post: "a" });
    expect(await nextRun()).toBe("");
    await call("undo_publish");
    await wordpress.php(`wp_publish_post(${id});`);
    expect(await (await fetch(url)).text()).toContain("Not yet");
    expect(await status()).toContain("a.md | live");
  });

  test("keeps a draft's date, and dates one that has none when it goes live", async () => {
    const files = {
      "a.md": draft("Dated", "Text", "draft: true\ndate: 2020-02-02"),
      "b.md": draft("Undated", "Text", "draft: true"),
    };
    const { call, publish, status } = await writingTo(wordpress, files);
    for (const path of Object.keys(files)) await publish({ path });
    expect(await status()).toContain("(2 unpublished)");
    expect((await call("read_post", { post: "a" })).text).toContain("date: 2020-02-01T15:00:00");
    expect((await call("read_post", { post: "b" })).text).not.toContain("date:");
    const { id } = await publish({ path: "b.md", status: "published" });
    expect(Date.now() - Date.parse(`${(await stored(id)).date_gmt}Z`)).toBeLessThan(120_000);
  });

  test("leads from a post's old addresses to its new one, and links posts of one batch", async () => {
    await usePermalinks("/%year%/%monthnum%/%day%/%postname%/");
    await wordpress.api("POST", "posts", {
      title: "Earlier",
      status: "publish",
      date: "2011-11-11T11:11:11",
    });
    const files = {
      "a.md": draft("One", "Text", "slug: old\ndate: 2024-03-05 01:30"),
      "b.md": draft("Two", "[One](a.md)"),
    };
    const { site, publish } = await writingTo(wordpress, files);
    vi.stubEnv("DRAFTWIRE_SITE_KEY", wordpress.key);
    expect((await site.run("publish", "*.md", "--yes")).code).toBe(0);
    let url = `${wordpress.home}/2024/03/05/old/`;
    expect(await page((await publish({ path: "b.md" })).url)).toContain(`<a href="${url}">One</a>`);
    for (const header of ["slug: new\ndate: 2024-03-05 01:30", "slug: new\ndate: 2023-01-01"]) {
      site.write({ "a.md": draft("One", "Text", header) });
      const before = url;
      ({ url } = await publish());
      const response = await fetch(before, { redirect: "manual" });
      expect([response.status, response.headers.get("location")]).toEqual([301, url]);
    }
  });

  test.each([
    ["feed", "feed-2"],
    ["about", "about-2"],
    ["очень-длинное-название-статьи-которое-не-помещается-в-адрес", "очень-длинное-название-статьи-кото"],
    ["你好-v1.2", "你好-v1-2"],
  ])("says beforehand what the slug %s becomes, and is live there", async (typed, slug) => {
    await wordpress.api("POST", "pages", { title: "About", status: "publish" });
    const { site, publish, preview } = await writingTo(wordpress, {
      "a.md": draft("Mine", "My own text", `slug: ${typed}`),
    });
    const planned = new RegExp(`slug (?:is|as) "(${slug}[^"]*)"`).exec(await preview())?.[1];
    const { url } = await publish();
    expect(decodeURI(url)).toBe(`${wordpress.home}/${planned}/`);
    expect(await page(url)).toContain("My own text");
    site.write({ "a.md": draft("Mine", "Other text", `slug: ${typed}`) });
    expect(await publish()).toMatchObject({ action: "updated", url });
  });

  test("takes a post over, passes its blocks through, and puts back exactly what was there", async () => {
    const blocks =
      '<!-- wp:group {"layout":{"type":"flex"}} -->\n<div class="wp-block-group"><!-- wp:paragraph -->\n<p>Teh text</p>\n<!-- /wp:paragraph --></div>\n<!-- /wp:group -->';
    const old = {
      title: "An <em>old</em> one",
      content: `Classic\n\n${blocks}\n\n<!-- wp:latest-posts /-->`,
      excerpt: "<b>Bold</b>",
      status: "private",
      slug: "a",
    };
    const { id } = await wordpress.api("POST", "posts", old);
    const before = await stored(id);
    const fixed = blocks.replace("Teh", "The");
    const { call, publish } = await writingTo(wordpress, {
      "a.md": draft("New", fixed, "description: Short"),
    });
    await publish({ ...A, post: "a", status: "published" });
    expect((await stored(id)).content.raw).toBe(fixed);
    await call("undo_publish");
    const { title, content, excerpt, status, date_gmt, categories } = before;
    expect(await stored(id)).toMatchObject({ title, content, excerpt, status, date_gmt, categories });
  });

  test("hides a post that has comments, where undo would delete it", async () => {
    const { call, publish } = await writingTo(wordpress, { "a.md": draft("One") });
    await wordpress.api("POST", "comments", { post: (await publish()).id, content: "Nice", status: "hold" });
    expect((await call("undo_publish")).text).toMatch(/hidden.*1 comment/s);
  });

  test("says what a role would lose or may not do, before asking", async () => {
    const files = {
      "a.md": draft("R&D", "- [x] Done\n\n`[a]` & ![](a.png)", "author: maria\ntags: [New]"),
      "b.md": draft("Two", "Text", "categories: [New]"),
      "a.png": PNG,
    };
    const author = await writingTo(wordpress, files, { key: wordpress.keys.author });
    expect(await author.preview()).toMatch(/no author "maria".*will strip: <input>/s);
    expect(await author.preview({ path: "b.md" })).toContain("may not make categories");
    expect((await stored((await author.publish()).id)).content.raw).not.toContain("<input");
    expect(await author.publish()).toMatchObject({ action: "unchanged" });
    expect(await author.status()).toContain("a.md | live");

    const contributor = await writingTo(wordpress, files, { key: wordpress.keys.contributor });
    expect(await contributor.preview()).toMatch(/may not publish.*may not upload/s);
  });

  test("names the options that readers would see with a dash", async () => {
    const body = "Pass --force, `--quiet` or <!-- more --> wait--then -- stop.";
    const { publish, preview } = await writingTo(wordpress, { "a.md": draft("Use --all", body) });
    expect(await preview()).toContain('two hyphens of "--all" and 1 other option as a dash');
    const page = await (await fetch((await publish()).url)).text();
    for (const shown of ["Use &#8211;all", "Pass &#8211;force", "<code>--quiet"])
      expect(page).toContain(shown);
  });

  test("names a slug that a plugin changed, and a plugin that mails", async () => {
    wordpress.addPlugin(`add_filter('wp_unique_post_slug', fn($slug) => $slug === 'a' ? 'the-a' : $slug);
      add_action('rest_api_init', fn() => register_rest_route('jetpack/v4', '/x', ['callback' => 'time', 'permission_callback' => 'time']));`);
    const { publish, preview } = await writingTo(wordpress, { "a.md": draft("One") });
    expect(await preview()).toContain("runs Jetpack, which may mail");
    expect(await publish()).toMatchObject({
      url: `${wordpress.home}/the-a/`,
      note: expect.stringContaining("slug as it stored the post. Changed: “a” to “the-a”"),
    });
  });

  // DRAFTWIRE_POSTS names a folder of real posts to check in place of this project's own pages.
  test.skipIf(skipsChromium)("its editor finds every block valid", { timeout: 1_200_000 }, async () => {
    const folder =
      process.env.DRAFTWIRE_POSTS ?? fileURLToPath(new URL("../../../../../docs", import.meta.url));
    const names = readdirSync(folder).filter((name) => name.endsWith(".md"));
    const posts = names.map((name) => [
      name,
      readFileSync(path.join(folder, name), "utf8").replaceAll(/\]\(images\/.*?\)/g, "](wide.png)"),
    ]);
    const { site, publish } = await writingTo(wordpress, {
      ...Object.fromEntries(posts),
      "a.md": draft("Every block", EVERY_BLOCK),
      "wide.png": png(2625, 300),
    });
    const { id, url } = await publish();
    vi.stubEnv("DRAFTWIRE_SITE_KEY", wordpress.key);
    const { output } = await site.run("publish", ...names, "--yes", "--status", "published");
    const rows = await wordpress.database.sql(
      "select post_name, post_content from wp_posts where post_type = 'post' order by ID",
    );
    // A few real posts are blocked, as for an image that is not in the folder.
    expect(rows.length, output.slice(-3000)).toBeGreaterThan(names.length * 0.9);

    const browser = await launchChromium();
    try {
      const tab = await browser.newPage({ viewport: { width: 1100, height: 800 } });
      tab.setDefaultTimeout(120_000);
      await tab.goto(url);
      expect(await tab.evaluate("document.documentElement.scrollWidth")).toBe(1100);
      expect(await tab.getAttribute(".wp-block-image img", "srcset")).toContain("1024w");
      await tab.request.post(`${wordpress.home}/wp-login.php`, {
        form: { log: "editor", pwd: WORDPRESS_PASSWORD },
      });
      await tab.goto(`${wordpress.home}/wp-admin/post.php?post=${id}&action=edit`);
      // A current editor has the post in a frame.
      const frame = 'iframe[name="editor-canvas"]';
      await tab.waitForSelector(`.wp-block-image, ${frame}`);
      const canvas = (await tab.locator(frame).count()) > 0 ? tab.frameLocator(frame) : tab;
      await canvas.locator(".wp-block-image").first().waitFor();
      expect(await canvas.locator(".block-editor-warning").count()).toBe(0);
      const found = await tab.evaluate(
        (bodies) => {
          const all = (blocks) => blocks.flatMap((block) => [block, ...all(block.innerBlocks)]);
          return bodies.map((body) =>
            all(wp.blocks.parse(body)).map(({ name, isValid, originalContent }) =>
              isValid ? name : `invalid ${originalContent}`,
            ),
          );
        },
        [...rows.map((row) => row.post_content), "<!-- wp:heading --><h3>Wrong</h3><!-- /wp:heading -->"],
      );
      expect(found.pop()).toEqual(["invalid <h3>Wrong</h3>"]);
      expect(
        found.flat().filter((name) => !name.startsWith("core/") || /freeform|missing/.test(name)),
      ).toEqual([]);
      const kinds = "paragraph more heading image list list-item html quote code table embed video separator";
      expect([...new Set(found[0])].sort()).toEqual(
        [...kinds.split(" "), ...(version === "current" ? ["details", "footnotes"] : [])]
          .map((kind) => `core/${kind}`)
          .sort(),
      );
      const html = found.flat().filter((name) => name === "core/html");
      console.log(`${found.length} posts: ${found.flat().length} blocks, ${html.length} of them HTML`);
    } finally {
      await browser.close();
    }
  });

  test("refuses its database with the command to run, which carries the released ledger over", async () => {
    const fixture = fileURLToPath(new URL("../../fixtures/formats/1/wordpress", import.meta.url));
    const site = new TestSite({ "a.png": PNG });
    const read = (name) =>
      readFileSync(path.join(fixture, name), "utf8")
        .replaceAll("/home-of-the-blog/drafts", site.folder)
        .replace("mysql://root@127.0.0.1:3306/wordpress", wordpress.database.url);
    for (const name of readdirSync(path.join(fixture, "drafts")))
      site.write({ [name]: read(`drafts/${name}`) });
    site.write({ "draftwire.json": read("draftwire.json") });
    await wordpress.database.script(read("site.sql"));
    new Sqlite(path.join(site.data, "ledger.db")).exec(read("ledger.sql")).close();
    await wordpress.php("update_option('home', 'http://blog.example');");
    try {
      expect((await site.run("status")).output).toContain("init <drafts folder> --site http://blog.example`");
      vi.stubEnv("DRAFTWIRE_SITE_KEY", wordpress.key);
      expect(await site.run("init", "--site", wordpress.home)).toMatchObject({
        code: 0,
        output: expect.stringContaining("links 3 posts"),
      });
      expect(JSON.parse(readFileSync(path.join(site.folder, "draftwire.json"), "utf8"))).toEqual({
        $schema: expect.any(String),
        version: 1,
        site: `${wordpress.home}/`,
      });

      const session = await site.serve({ env: { DRAFTWIRE_SITE_KEY: wordpress.key } });
      const text = async (tool, input) => (await session.call(tool, input)).text;
      expect(await text("publish_status")).not.toMatch(/changed_on_blog|\| new/);
      expect(await text("publish_draft", { path: "post.md" })).toMatch(/^Nothing to write/);
      site.write({ "post.md": read("drafts/post.md").replace("second text", "third text") });
      expect(await text("publish_draft", { path: "post.md" })).toMatch(/^Updated/);
      for (const path of ["post.md", "post.md", "hidden.md"])
        expect(await text("undo_publish", { path })).toMatch(/^Restored[^\n]*$/);
      expect(await text("read_post", { post: "post" })).toMatch(
        /First Q&A.*tags: one, r-d.*cover: .*\n<p>The first text/s,
      );
      expect(await text("publish_status")).not.toContain("changed_on_blog");
      for (const path of ["post.md", "hidden.md", "undated.md"])
        expect(await text("undo_publish", { path })).toMatch(/^Deleted/);
      expect(site.forms.join()).not.toContain("made on the blog");
    } finally {
      await wordpress.php(`update_option('home', '${wordpress.home}');`);
    }
  });
});
