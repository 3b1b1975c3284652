import { readFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import { GHOST_OWNER, type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { png } from "@draftwire/testing/png";
import { startSiteProxy } from "@draftwire/testing/site-proxy";
import { decodeHTMLStrict } from "entities/decode";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { PNG } from "../../support/articles.ts";
import { launchChromium, skipsChromium } from "../../support/chromium.ts";
import { PRIVATE_COMMENTS } from "../../support/old-posts.ts";
import { A, CODE_SAMPLE, EVERY_BLOCK, page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft, runSqlite, TestSite } from "../../support/site.ts";

describe.skipIf(isGhostMissing())("a running Ghost", () => {
  let ghost: Ghost;
  const stored = async (id) => (await ghost.api("GET", `posts/${id}/?formats=lexical,html`)).posts[0];
  const make = async (kind, values) => (await ghost.api("POST", `${kind}/`, { [kind]: [values] }))[kind][0];
  const edit = async (id, values, query = "") =>
    ghost.api("PUT", `posts/${id}/${query}`, {
      posts: [{ ...values, updated_at: (await stored(id)).updated_at }],
    });
  beforeAll(async () => {
    ghost = await startGhost();
  });
  beforeEach(() => ghost.empty());
  afterEach(async () => {
    vi.unstubAllEnvs();
    await closeSites();
  });
  afterAll(async () => {
    await ghost?.stop();
    await closeDatabases();
  });

  test("shows the text above the fold once, however long it is", async () => {
    const opening = `An opening.${" More words.".repeat(40)}`;
    const { publish } = await writingTo(ghost, {
      "a.md": draft("A", `${opening}\n\n<!-- more -->\n\nThe rest.`),
    });
    const { id, url } = await publish();

    expect((await stored(id)).custom_excerpt).toBeNull();
    expect(/<main.*<\/article>/s.exec(await page(url))[0].match(/An opening\./g)).toHaveLength(1);
  });

  test("changes only the edited words of a pulled post, in its text and its cards", async () => {
    const text = (words) => ({ type: "extended-text", version: 1, format: 0, text: words });
    const link = {
      type: "link",
      version: 1,
      url: "https://example.com/",
      target: "_blank",
      children: [text("a link")],
    };
    const children = [
      {
        type: "paragraph",
        version: 1,
        format: "center",
        children: [text("Fix teh word by "), link, { ...link, children: [] }],
      },
      { type: "markdown", version: 1, markdown: "## Own\n\nIn teh *card*.\n\n<script>a()</script>\n" },
      {
        type: "callout",
        version: 1,
        calloutText: "<p>Mind teh gap</p>",
        calloutEmoji: "",
        backgroundColor: "blue",
      },
      { type: "html", version: 1, html: '<div onclick="b()">Press teh button</div>' },
      {
        type: "image",
        version: 1,
        src: "https://example.com/a.png",
        width: 9,
        height: null,
        cardWidth: "regular",
      },
    ];
    const lexical = JSON.stringify({ root: { type: "root", version: 1, children } });
    const { id } = await make("posts", {
      title: "Old",
      status: "published",
      lexical,
      tags: ["Z", "#inner", "A"],
      meta_title: "Meta",
    });
    const before = await stored(id);
    const { site, session, call, publish } = await writingTo(ghost, {});
    await call("pull_post", { post: "old", ...A });
    expect(await publish()).toMatchObject({ action: "unchanged" });
    const pulled = readFileSync(path.join(site.folder, A.path), "utf8");
    expect(pulled).toContain("\n## Own\n");

    site.write({ "a.md": pulled.replace("Mind", "\\u003cimg src=x onerror=c()\\u003e") });
    expect((await session.call("publish_draft", A)).text).toContain("may hold scripts");
    site.write({ "a.md": pulled.replaceAll("teh", "the") });
    await publish();
    const after = await stored(id);
    expect(after).toMatchObject({
      html: before.html.replaceAll("teh", "the"),
      tags: before.tags,
      meta_title: "Meta",
    });
    expect(JSON.parse(after.lexical)).toMatchObject({
      root: { children: JSON.parse(JSON.stringify(children).replaceAll("teh", "the")) },
    });
  });

  test("leaves out the comments that are typed in a pulled post's cards, and keeps the blog's own marks", async () => {
    const own = "100%% of teh {# time #}";
    const children = [
      {
        type: "callout",
        version: 1,
        calloutText: `<p>${own}</p>`,
        calloutEmoji: "",
        backgroundColor: "blue",
      },
      { type: "toggle", version: 1, heading: "Open teh door", content: `<p>${own}</p>` },
      { type: "markdown", version: 1, markdown: `${own}\n\n<!-- its note -->\n\nIn teh card.\n` },
      { type: "markdown", version: 1, markdown: "Only teh words." },
      { type: "html", version: 1, html: `<div>${own}</div>` },
    ];
    const lexical = JSON.stringify({ root: { type: "root", version: 1, children } });
    const { id } = await make("posts", { title: "Old", status: "published", lexical });
    const { site, session, call, publish } = await writingTo(ghost, {});
    await call("pull_post", { post: "old", ...A });
    expect(await publish()).toMatchObject({ action: "unchanged" });
    const pulled = readFileSync(path.join(site.folder, A.path), "utf8");

    for (const [index, comment] of PRIVATE_COMMENTS.entries()) {
      site.write({ "a.md": pulled.replaceAll("teh", `${comment} word${index}`) });
      await publish();
      expect(JSON.parse((await stored(id)).lexical).root.children, comment).toMatchObject(
        JSON.parse(JSON.stringify(children).replaceAll("teh", `word${index}`)),
      );
    }

    // This one starts in a markdown card, and ends in the next.
    site.write({ "a.md": pulled.replace("In teh", "In %%SECRET").replace("Only teh", "SECRET%% the") });
    expect((await session.call("publish_draft", A)).text).toContain("has its partner in another paragraph");
    expect((await stored(id)).lexical).not.toContain("SECRET");
  });

  test("replaces a pulled embed whose address is changed", async () => {
    const embed = {
      type: "embed",
      version: 1,
      url: "https://vimeo.com/1",
      embedType: "video",
      html: "<b>One</b>",
    };
    const lexical = JSON.stringify({ root: { type: "root", version: 1, children: [embed] } });
    const { id } = await make("posts", { title: "Old", lexical });
    const { site, call, publish } = await writingTo(ghost, {});
    await call("pull_post", { post: id, ...A });
    const pulled = readFileSync(path.join(site.folder, A.path), "utf8");
    site.write({ "a.md": pulled.replace("https://vimeo.com/1", "https://example.com/2") });
    expect(await publish()).toMatchObject({ status: "draft" });
    expect((await stored(id)).html).toMatch(/^<p><a href="https:\/\/example.com\/2"/);
  });

  test("merges an edit made in Ghost into the draft that made the post", async () => {
    const text = draft("All", EVERY_BLOCK);
    const { site, call, publish } = await writingTo(ghost, { "a.md": text, "wide.png": PNG });
    const { id } = await publish();
    await edit(id, { lexical: (await stored(id)).lexical.replace("Deeper", "Lower") });
    await call("pull_post", { post: id });
    expect(readFileSync(path.join(site.folder, A.path), "utf8")).toBe(text.replace("Deeper", "Lower"));
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  test("serves a post with its cover, excerpt, canonical address and tags, none of them renamed", async () => {
    for (const name of ["PostgreSQL", "Café", "#news"]) await make("tags", { name });
    const header =
      "tags: [postgresql, Cafe, News, 中文]\ncover: a.png\ndescription: In short\ncanonical_url: https://example.com/first\nauthor: Owner";
    const { call, publish, status } = await writingTo(ghost, {
      "a.md": draft("Q&A", "[Home](/about/)", header),
      "a.png": PNG,
    });
    const { id, url } = await publish();
    expect(url).toBe(`${ghost.home}/a/`);
    expect(await page(url)).toContain('<link rel="canonical" href="https://example.com/first">');
    const post = await stored(id);
    expect(post).toMatchObject({ custom_excerpt: "In short", feature_image: (await ghost.uploads())[0] });
    expect(post.tags.map(({ name, slug }) => `${name} ${slug}`)).toEqual([
      "PostgreSQL postgresql",
      "Café cafe",
      "News news",
      "中文 zhong-wen",
    ]);
    expect(await publish()).toMatchObject({ action: "unchanged" });
    expect(await status()).toContain("a.md | live");
    expect((await call("list_posts", { query: "Q&A", tag: "cafe", status: "published" })).text).toContain(id);
    expect((await call("list_posts", { query: `it's "none" \\` })).text).not.toContain(id);

    await call("undo_publish");
    expect((await ghost.api("GET", "tags/?order=id")).tags.map(({ name }) => name)).toEqual([
      "PostgreSQL",
      "Café",
      "#news",
    ]);
  });

  test("makes its own cards, and HTML cards of what those would lose", { timeout: 400_000 }, async () => {
    const proxy = await startSiteProxy(ghost.home);
    const player = JSON.stringify({
      type: "video",
      html: '<iframe src="https://www.youtube.com/embed/abc"></iframe>',
    });
    proxy.hook = (line) => (line.includes("/oembed/") ? { status: 200, body: player } : "pass");
    const files = { "a.md": draft("Every block", EVERY_BLOCK), "wide.png": png(2625, 300) };
    const { publish, preview, status } = await writingTo(ghost, files, { url: proxy.url });
    const { id, url } = await publish();
    const kinds = async () =>
      JSON.parse((await stored(id)).lexical).root.children.map(({ type }) => type.replace("extended-", ""));
    const planned = await kinds();
    expect([...new Set(planned)].sort().join(" ")).toBe(
      "codeblock embed heading horizontalrule html image list paragraph quote",
    );
    const html = await page(url);
    for (const part of [
      "<li>One<ul><li>Under it<ol><li>Deeper</li></ol></li></ul></li><li>Two</li>",
      '<ol start="3">',
      "<kbd>key</kbd>",
      'id="notes--more"',
      "youtube.com/embed/abc",
      'type="checkbox"',
      'colspan="2"',
      "A <em>caption</em>",
    ])
      expect(html).toContain(part);
    expect(decodeHTMLStrict(/<code class="language-sh">(.*?)<\/code>/s.exec(html)[1])).toBe(
      CODE_SAMPLE.trimEnd(),
    );
    expect(await publish()).toMatchObject({ action: "unchanged" });

    if (!skipsChromium) {
      const browser = await launchChromium();
      try {
        const tab = await browser.newPage();
        tab.setDefaultTimeout(100_000);
        const data = { username: GHOST_OWNER.email, password: GHOST_OWNER.password };
        await tab.request.post(`${ghost.home}/ghost/api/admin/session/`, {
          data,
          headers: { origin: ghost.home },
        });
        await tab.goto(`${ghost.home}/ghost/#/editor/post/${id}`);
        await tab.waitForSelector('[data-kg-card="codeblock"]');
        const cards = await tab
          .locator("[data-kg-card]")
          .evaluateAll((all) => all.map(({ dataset }) => dataset.kgCard));
        const expected = planned.filter((kind) => !/paragraph|heading|list|quote/.test(kind));
        // The page holds a second, hidden editor.
        expect(cards.slice(0, expected.length)).toEqual(expected);
      } finally {
        await browser.close();
      }
    }
    expect(await status(), await preview()).toContain("a.md | live");
    await proxy.close();
  });

  test("leaves an address a link when it cannot be embedded, and says so", async () => {
    const { publish } = await writingTo(ghost, { "a.md": draft("One", "https://youtu.be/abc") });
    expect((await publish()).note).toContain("could not embed");
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  test.each([
    ["rss", "rss-2"],
    ["about", "about-2"],
    ["привет", "privet"],
  ])("says beforehand what the slug %s becomes, and is live there", async (typed, slug) => {
    await make("pages", { title: "About" });
    const { publish, preview } = await writingTo(ghost, {
      "a.md": draft("Mine", "My own text", `slug: ${typed}`),
    });
    expect(await preview()).toMatch(new RegExp(`slug (is|as) "${slug}"`));
    expect(await publish()).toMatchObject({ url: `${ghost.home}/${slug}/` });
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  test("takes a live post to the schedule and back", async () => {
    const { site, call, publish } = await writingTo(ghost, {
      "a.md": draft("One", "Text", "date: 2020-01-01"),
    });
    const { id, url } = await publish();
    site.write({ "a.md": draft("One", "Text", "date: 2099-01-01") });
    expect(await publish()).toMatchObject({ status: "scheduled", url });
    expect((await fetch(url)).status).toBe(404);
    await call("undo_publish");
    expect(await stored(id)).toMatchObject({ status: "published", published_at: "2020-01-01T00:00:00.000Z" });
  });

  test("sends no newsletter, not even one that was scheduled in Ghost", async () => {
    const { site, session, publish, preview } = await writingTo(ghost, {
      "a.md": draft("One", "Text", "date: 2099-01-01"),
    });
    const { id } = await publish();
    await ghost.database.sql("update posts set newsletter_id = (select id from newsletters limit 1)");
    site.write({ "a.md": draft("One", "Other text", "date: 2099-01-01") });
    expect(await preview()).toContain("is mailed to the readers");
    await publish();
    site.write({ "a.md": draft("One", "Other text", "date: 2020-01-01") });
    expect(await session.call("publish_draft", A)).toMatchObject({
      isError: true,
      text: expect.stringContaining("would mail"),
    });
    await edit(id, { status: "draft", email_only: true });
    expect(await preview({ ...A, status: "published" })).toContain("as an email only");
    expect(await ghost.database.sql("select id from emails")).toEqual([]);
  });

  test.each(["its receipt", "its fields alone"])(
    "undoes a takeover by %s, cards and the order of tags included",
    async (means) => {
      const text = {
        type: "extended-text",
        version: 1,
        text: "Old",
        format: 3,
        detail: 0,
        mode: "normal",
        style: "",
      };
      const children = [
        { type: "paragraph", version: 1, direction: "ltr", format: "", indent: 0, children: [text] },
        { type: "markdown", version: 1, markdown: "A *card* --> here" },
        { type: "email", version: 1, html: "<p>For subscribers</p>" },
        { type: "paywall", version: 1 },
      ];
      const lexical = JSON.stringify({
        root: { type: "root", version: 1, direction: null, format: "", indent: 0, children },
      });
      const { id } = await make("posts", {
        title: "Old",
        slug: "a",
        status: "published",
        lexical,
        tags: ["Z", "#wide", "A"],
      });
      const before = await stored(id);
      const { site, call, publish } = await writingTo(ghost, { "a.md": draft("New", "Text", "tags: [B]") });
      await publish({ ...A, post: "a" });
      expect((await stored(id)).tags.map(({ name }) => name)).toEqual(["B", "#wide"]);
      if (means !== "its receipt")
        runSqlite(
          `${site.data}/ledger.db`,
          "update draftwire_changes set detail = json_remove(detail, '$.receipt')",
        );
      expect((await call("undo_publish")).text).not.toContain("\n");
      const after = await stored(id);
      expect(after).toMatchObject({
        title: "Old",
        html: before.html,
        ...(means === "its receipt" && { lexical }),
      });
      expect(JSON.parse(after.lexical).root.children.slice(1)).toEqual(children.slice(1));
      expect(after.tags.map(({ name }) => name)).toEqual(["Z", "A", "#wide"]);
    },
  );

  test("keeps the email-only card of a Mobiledoc post, which it has Ghost convert before the edit", async () => {
    const mobiledoc = JSON.stringify({
      version: "0.3.1",
      atoms: [["soft-return", "", {}]],
      markups: [["b"], ["a", ["href", "https://example.com/"]]],
      cards: [
        ["email", { html: "<p>For subscribers</p>" }],
        ["code", { code: "a()", language: "js" }],
      ],
      sections: [
        [1, "h2", [[0, [], 0, "Head"]]],
        [
          1,
          "p",
          [
            [0, [], 0, "Fix teh "],
            [0, [1, 0], 1, "bold"],
            [0, [], 1, " link"],
            [1, [], 0, 0],
            [0, [], 0, "now"],
          ],
        ],
        [10, 0],
        [3, "ul", [[[0, [], 0, "Item"]]]],
        [10, 1],
      ],
    });
    // Ghost converts whatever its API is given, which shows how the post is to read.
    const { id } = await make("posts", { title: "Old", status: "published", mobiledoc });
    const { html } = await stored(id);
    await ghost.database.sql("update posts set lexical = null, mobiledoc = ?", mobiledoc);
    const proxy = await startSiteProxy(ghost.home);
    const { site, call, publish } = await writingTo(ghost, {}, { url: proxy.url });
    await call("pull_post", { post: id, ...A });
    expect(await publish()).toMatchObject({ action: "unchanged" });

    site.write({ "a.md": readFileSync(path.join(site.folder, A.path), "utf8").replace("teh", "the") });
    await publish();
    expect(await stored(id)).toMatchObject({
      html: html.replace("teh", "the"),
      lexical: expect.stringContaining("For subscribers"),
    });
    const writes = proxy.requests.filter((line) => line.startsWith("PUT"));
    expect(writes.map((line) => line.includes("convert_to_lexical=true"))).toEqual([true, false]);
    expect(await publish()).toMatchObject({ action: "unchanged" });
    expect((await call("undo_publish")).text).not.toContain("\n");
    expect((await stored(id)).html).toBe(html);
    await proxy.close();
  });

  test("takes the old cover's alt text and credit away with it, and undo brings them back", async () => {
    const covered = (name) => ({ "a.md": draft("One", "Text", `cover: https://example.com/${name}.png`) });
    const { site, call, publish, preview } = await writingTo(ghost, covered("old"));
    const { id } = await publish();
    const words = { feature_image_alt: "A lake", feature_image_caption: "By <b>Ann</b>" };
    await edit(id, words);
    site.write(covered("new"));
    expect(await preview()).toContain('go with it: "A lake", "By Ann"');
    await publish();
    expect(await stored(id)).toMatchObject({ feature_image_alt: null, feature_image_caption: null });
    await call("undo_publish");
    expect(await stored(id)).toMatchObject(words);
  });

  test("makes a tag that is typed with # an internal one, and renames none", async () => {
    await make("tags", { name: "#Podcast" });
    const { site, call, publish, status } = await writingTo(ghost, {
      "a.md": draft("One", "Text", 'tags: ["#podcast", Talk]'),
    });
    const { id } = await publish();
    const tags = async () => (await stored(id)).tags.map(({ name, visibility }) => `${name} ${visibility}`);
    expect(await tags()).toEqual(["Talk public", "#Podcast internal"]);
    expect(await publish()).toMatchObject({ action: "unchanged" });
    site.write({ "a.md": draft("One", "Text", 'tags: ["#wide", Talk]') });
    await publish();
    expect(await tags()).toEqual(["Talk public", "#Podcast internal", "#wide internal"]);
    expect(await status()).toContain("a.md | live");
    await call("undo_publish");
    expect(await tags()).toEqual(["Talk public", "#Podcast internal"]);
  });

  test("leaves a post live when it refuses the values that would reschedule it", async () => {
    const { site, session, publish } = await writingTo(ghost, { "a.md": draft("One") });
    const { id } = await publish();
    site.write({ "a.md": draft("One", "Text", "date: 2099-01-01\ncanonical_url: not an address") });
    expect((await session.call("publish_draft", A)).text).toMatch(/^Nothing was written/);
    expect(await stored(id)).toMatchObject({ status: "published" });
  });

  test.each([403, 501])("hides a post on undo when its comments are answered with %d", async (status) => {
    const proxy = await startSiteProxy(ghost.home);
    proxy.hook = (line) => (line.includes("/comments/") ? { status } : "pass");
    const { call, publish } = await writingTo(ghost, { "a.md": draft("One") }, { url: proxy.url });
    const { id } = await publish();
    await call("undo_publish");
    expect(await stored(id)).toMatchObject({ status: "draft" });
    await proxy.close();
  });

  test("refuses Ghost 5 by name, before it sends the key", async () => {
    const proxy = await startSiteProxy(ghost.home);
    proxy.hook = () => ({
      status: 200,
      body: JSON.stringify({ site: { url: ghost.home, version: "5.130" } }),
    });
    const { preview } = await writingTo(ghost, { "a.md": draft("One") }, { url: proxy.url });
    expect(await preview()).toContain("runs Ghost 5.130, and Draftwire needs Ghost 6");
    expect(proxy.requests.filter((line) => !line.endsWith("/site/"))).toEqual([]);
    await proxy.close();
  });

  test("notices edits that leave Ghost's own version alone", async () => {
    const { publish, status } = await writingTo(ghost, { "a.md": draft("One") });
    await edit((await publish()).id, { tags: ["Added"] });
    expect(await status()).toContain("edited there: tags");
  });

  test("init says where to get a key, checks it, and saves only the address", async () => {
    const site = new TestSite({ "a.md": draft("One") });
    const init = () => site.run("init", "--site", `${ghost.home}/ghost/#/dashboard`);
    expect(await init()).toMatchObject({
      code: 1,
      output: expect.stringMatching(/Ghost answers.*integrations\/new/s),
    });
    vi.stubEnv(
      "DRAFTWIRE_SITE_KEY",
      ghost.key.replace(/.$/, (last) => (last === "0" ? "1" : "0")),
    );
    expect(await init()).toMatchObject({ code: 1, output: expect.stringContaining("wrong or revoked") });
    vi.stubEnv("DRAFTWIRE_SITE_KEY", ghost.key);
    const { output } = await init();
    expect(output).toMatch(/The key works.*"DRAFTWIRE_SITE_KEY": "\*\*\*".*Next/s);
    expect(output).not.toContain(ghost.key.slice(-20));
    expect((await site.run("doctor")).output).toContain(`Posts go to Ghost at ${ghost.home}`);
    expect((await site.run("publish", "a.md", "--yes")).output).toContain(`${ghost.home}/a/`);
    expect((await site.run("status", "--db", ghost.database.url)).output).toMatch(
      /database of a Ghost site.*--site/,
    );
  });
});
