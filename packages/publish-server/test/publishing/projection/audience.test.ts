// Who can read a post, as a signed-out visitor of a real site finds it.

import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { closeDatabases } from "@draftwire/testing/databases";
import { type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { isWordPressMissing, startWordPress, type WordPress } from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { PNG } from "../../support/articles.ts";
import { runWith } from "../../support/configured.ts";
import { A, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const GATED = "Free words.\n\n<!--members-only-->\n\nSecret words.";
const fetched = async (url) => (await fetch(url)).text();
const fileIn = (site, name) => readFileSync(path.join(site.folder, name), "utf8");

async function expectBlockedElsewhere(text) {
  const other = new TestSite({ "a.md": text });
  const { code, output } = await other.run("publish", "a.md", "--yes", "--status", "published");
  expect([code, output]).toEqual([1, expect.stringContaining("is blocked")]);
  expect(await other.posts()).toEqual([]);
}

describe.skipIf(isGhostMissing())("Ghost", () => {
  let ghost: Ghost;
  beforeAll(async () => {
    ghost = await startGhost();
    for (const name of ["Gold", "Paid"])
      await ghost.api("POST", "tiers/", {
        tiers: [{ name, monthly_price: 500, yearly_price: 5000, currency: "usd" }],
      });
  });
  beforeEach(() => ghost.empty());
  afterAll(() => ghost?.stop());

  const stored = async () => (await ghost.api("GET", "posts/?include=tiers")).posts[0];
  const edit = async (values) => {
    const { id, updated_at } = await stored();
    await ghost.api("PUT", `posts/${id}/`, { posts: [{ ...values, updated_at }] });
  };
  /** All that the site gives a visitor of the post. */
  const shown = async () =>
    (await Promise.all(["a/", "rss/", ""].map((page) => fetched(`${ghost.home}/${page}`)))).join();

  it.each([
    ["", "members", "members"],
    ["visibility: members", "members", "members"],
    ["access: paid", "paid", "paying members"],
    ["visibility: gold", "tiers", "members of Gold"],
  ])("keeps what follows the gate from visitors, with the header %j", async (header, visibility, readers) => {
    const { site, publish } = await writingTo(ghost, { "a.md": draft("A", GATED, header) });
    await publish({ ...A, status: "published" });
    expect(site.forms[0]).toContain(`Goes live now, for ${readers} (opening for everyone).`);
    expect(await stored()).toMatchObject({ status: "published", visibility });
    expect(await shown()).toContain("Free words.");
    expect(await shown()).not.toContain("Secret words");
  });

  it("keeps a post's audience until the draft names another, and treats a wider one as a loss", async () => {
    const { site, call, publish, status } = await writingTo(ghost, {
      "a.md": draft("A", "Secret words.", "visibility: paid"),
    });
    expect(await publish()).toMatchObject({ visibility: "paid" });
    site.write({ "a.md": draft("A", "Secret words, anew.") });
    await publish({ ...A, status: "published" });
    expect(await shown()).not.toContain("Secret words");
    expect((await call("list_posts", {})).text).toContain("published, visibility: paid");
    expect((await call("read_post", { post: "a" })).text).toContain("visibility: paid");
    expect(await status()).toContain("for paying members");

    site.write({ "a.md": draft("A", "Secret words, anew.", "visibility: public") });
    const { code, output } = await runWith(
      { DRAFTWIRE_SITE_KEY: ghost.key },
      site,
      "publish",
      "a.md",
      "--yes",
    );
    expect([code, output]).toEqual([1, expect.stringContaining("More people can read the post")]);
    await publish();
    expect(site.forms.at(-1)).toMatch(/^More readers: everyone \(was: paying members\)/);
    expect(await shown()).toContain("Secret words");
    await call("undo_publish");
    expect(await shown()).not.toContain("Secret words");
  });

  it("says so when the gate moves down", async () => {
    const { site, publish, preview } = await writingTo(ghost, { "a.md": draft("A", GATED) });
    await publish();
    site.write({ "a.md": draft("A", `A new opening.\n\n${GATED}`) });
    expect(await preview()).not.toContain("anyone can read them");
    site.write({ "a.md": draft("A", "Free words.\n\nSecret words.\n\n<!--members-only-->\n\nMore.") });
    expect(await preview()).toContain("where anyone can read them: “Secret words.”");
  });

  it("lets an author's key publish for the usual readers, and for no others", async () => {
    const files = { "a.md": draft("A"), "b.md": draft("B", "Secret words.", "visibility: paid") };
    const { publish, preview } = await writingTo(ghost, files, { key: await ghost.staffKey("Author") });
    expect(await publish()).toMatchObject({ action: "created", status: "published" });
    expect(await preview({ path: "b.md" })).toContain("This key may not choose who reads a post");
  });

  it("blocks only the draft whose tier a contributor's key cannot see", async () => {
    const files = {
      "a.md": draft("A", "Text.", "draft: true"),
      "b.md": draft("B", "Other.", "visibility: Gold"),
    };
    const { preview } = await writingTo(ghost, files, { key: await ghost.staffKey("Contributor") });
    expect(await preview({ paths: ["*.md"] })).toContain("1 new, 0 to update, 0 unchanged, 1 blocked");
  });

  it("does not bring a deleted paid post back for everyone unasked", async () => {
    const { site, publish, preview } = await writingTo(ghost, {
      "a.md": draft("A", "Text.", "visibility: paid"),
    });
    await publish();
    await ghost.empty();
    expect(await preview()).not.toContain("More people");
    site.write({ "a.md": draft("A", "Text.") });
    expect(await preview()).toContain("More people can read the post: everyone");
    site.write({ "a.md": draft("A", "Text.", "visibility: members") });
    expect(await preview()).toContain("members, where it was for paying members");
    site.write({ "a.md": draft("A", "Text.", "visibility: Gold") });
    expect(await preview()).not.toContain("More people");
  });

  it("does not bring a paid post that was undone back for everyone unasked", async () => {
    const text = "The first of several long and secret sentences.";
    const { site, call, publish, preview } = await writingTo(ghost, {
      "a.md": draft("A", text, "visibility: paid"),
      "c.md": draft("C"),
    });
    await publish();
    await call("undo_publish");
    expect(await preview()).not.toContain("More people");
    site.write({ "a.md": draft("A", "Other words.") });
    expect(await preview()).toContain("More people can read the post: everyone, where it was for paying");
    expect(await preview({ path: "c.md" })).not.toContain("paying");
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "b.md": draft("B", text) });
    expect(await preview({ path: "b.md" })).toMatch(/repeats most of post \w+, which was for paying/);
  });

  it("says so when a draft that was renamed and edited would open its paid post's text", async () => {
    const text = "The first of several long and secret sentences.\n\nThe second of them, which is as long.";
    const { site, publish, preview } = await writingTo(ghost, {
      "a.md": draft("A", text),
      "c.md": draft("C"),
    });
    await publish();
    await edit({ visibility: "paid" });
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "b.md": draft("B", `${text}\n\nOne more line.`) });
    expect(await preview({ path: "b.md" })).toMatch(
      /is for everyone, and repeats most of post \w+, which is for paying/,
    );
    expect(await preview({ path: "c.md" })).not.toContain("repeats most");
  });

  it.each([
    "",
    "%% a teaser goes here %%\n\n",
    "<!--kg-card-begin: html-->\n<!-- a teaser goes here -->\n<!--kg-card-end: html-->\n\n",
    "<!--kg-card-begin: html-->\n<script>track()</script>\n<!--kg-card-end: html-->\n\n",
    "![](https://example.com/a.png)\n\n",
  ])("gives the public API no paid text when only %j stands above the gate", async (opening) => {
    const text = draft(
      "A",
      `${opening}<!--members-only-->\n\nSecret words.\n\n<!--members-only-->\n\nMore.`,
      "visibility: paid",
    );
    const { publish } = await writingTo(ghost, { "a.md": text });
    expect(await publish()).toMatchObject({ visibility: "paid" });
    const [, key] = /data-key="(\w+)"/.exec(await fetched(ghost.home));
    const answer = await fetched(
      `${ghost.home}/ghost/api/content/posts/slug/a/?key=${key}&formats=html,plaintext`,
    );
    expect(JSON.parse(answer).posts).toMatchObject([{ title: "A" }]);
    expect(answer).not.toContain("Secret words");
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  it.each([
    "> <!--members-only-->\n> Secret words.",
    "> Free.\n> <!-- Members-Only -->\n> Secret words.",
    "<div>\n<!--members-only-->\nSecret words.\n</div>",
    "| a | b |\n|---|---|\n| 1 <!--members-only--> | Secret words |",
  ])("keeps from visitors what follows the gate inside %j", async (body) => {
    const { publish } = await writingTo(ghost, { "a.md": draft("A", `${body}\n\nSecret words again.`) });
    await publish();
    const [, key] = /data-key="(\w+)"/.exec(await fetched(ghost.home));
    const api = await fetched(`${ghost.home}/ghost/api/content/posts/?key=${key}&formats=html,plaintext`);
    expect(api + (await shown())).not.toContain("Secret words");
  });

  it("gives the public API no paid text when only a card for email is left above the gate", async () => {
    const html = (text) => ({ type: "html", version: 1, html: `<p>${text}</p>` });
    const email = { type: "email", version: 1, html: "<p>Hello</p>" };
    const children = [email, html("Opening"), { type: "paywall", version: 1 }, html("Secret words")];
    const lexical = JSON.stringify({ root: { type: "root", version: 1, children } });
    await ghost.api("POST", "posts/", {
      posts: [{ title: "A", status: "published", visibility: "paid", lexical }],
    });
    const { site, call, publish } = await writingTo(ghost, {});
    await call("pull_post", { post: "a" });
    site.write({ "a.md": fileIn(site, "a.md").replace(/^.*Opening.*$/m, "") });
    expect(await publish()).toMatchObject({ action: "updated" });
    const [, key] = /data-key="(\w+)"/.exec(await fetched(ghost.home));
    const answer = await fetched(`${ghost.home}/ghost/api/content/posts/?key=${key}&formats=html,plaintext`);
    expect(answer).not.toContain("Secret words");
  });

  it("says that a paid post's opening is for everyone, and that its files outlast an undo", async () => {
    const text = draft("A", `![](c.png)\n\n${GATED}`, "visibility: paid");
    const { site, call } = await writingTo(ghost, { "a.md": text, "c.png": PNG });
    expect((await call("publish_draft", A)).text).toContain("paying members (opening for everyone)");
    expect(site.forms.at(-1)).toContain("(opening for everyone)");
    await call("undo_publish", A);
    expect(site.forms.at(-1)).toContain("images and files stay");
  });

  it("says that the opening's footnotes are behind the gate", async () => {
    const { preview } = await writingTo(ghost, {
      "a.md": draft("A", `A claim.[^1]\n\n[^1]: Its source.\n\n${GATED}`),
    });
    expect(await preview()).toContain("those of its opening are behind");
  });

  it("says so when the text of a card for members becomes part of a public post", async () => {
    const visibility = { web: { nonMember: false, memberSegment: "status:-free" } };
    const card = { type: "html", version: 1, html: "<p>Your code is X50</p>", visibility };
    const lexical = JSON.stringify({ root: { type: "root", version: 1, children: [card] } });
    await ghost.api("POST", "posts/", { posts: [{ title: "A", status: "published", lexical }] });
    const { site, call, preview } = await writingTo(ghost, {});
    await call("pull_post", { post: "a" });
    const pulled = fileIn(site, "a.md");
    site.write({ "a.md": `${pulled}\nAn ending.\n` });
    expect(await preview()).not.toContain("anyone can read them");
    site.write({ "a.md": pulled.replace(/<!--kg-card.*-->/, "Use X50.") });
    expect(await preview()).toContain("where anyone can read them: “Use X50.”");
  });

  it("follows the site's default only where the draft does not say", async () => {
    await ghost.setDefaultAudience("paid");
    onTestFinished(() => ghost.setDefaultAudience("public"));
    const files = {
      "a.md": draft("A", "Open words.", "visibility: public"),
      "b.md": draft("B"),
      "c.md": draft("C", GATED),
    };
    const { site, publish, call } = await writingTo(ghost, files);
    await publish();
    expect(await shown()).toContain("Open words.");
    await call("publish_draft", { paths: ["b.md", "c.md"] });
    expect(site.forms[1]).toContain("2 live; for paying members");
    const { posts } = await ghost.api("GET", "posts/?order=slug");
    expect(posts.map(({ visibility }) => visibility)).toEqual(["public", "paid", "paid"]);
  });

  it.each([
    ["paid", [], "visibility: paid"],
    ["tiers", ["Gold"], "visibility: Gold"],
    ["tiers", ["Paid"], "visibility: tiers"],
  ])(
    "marks the pulled draft of a post for %s %j, which no other blog then takes",
    async (visibility, names, mark) => {
      const tiers = (await ghost.api("GET", "tiers/")).tiers.filter(({ name }) => names.includes(name));
      await ghost.api("POST", "posts/?source=html", {
        posts: [{ title: "A", html: "<p>Secret words.</p>", status: "published", visibility, tiers }],
      });
      const { site, call, publish } = await writingTo(ghost, {});
      await call("pull_post", { post: "a" });
      expect(fileIn(site, "a.md")).toContain(mark);
      expect(await publish()).toMatchObject({ action: "unchanged" });
      await expectBlockedElsewhere(fileIn(site, "a.md"));
    },
  );

  it("merges an audience that was changed on the site into the key that the draft has", async () => {
    const { site, call, publish, preview } = await writingTo(ghost, {
      "a.md": draft("A", "Text.", "access: members"),
    });
    await publish();
    await edit({ visibility: "paid" });
    expect(await preview()).toContain(
      "More people can read the post: members, where it was for paying members.",
    );
    await call("pull_post", { post: "a" });
    expect(fileIn(site, "a.md")).toBe(draft("A", "Text.", "visibility: paid"));
    expect(await publish()).toMatchObject({ action: "unchanged" });
  });

  it.each([
    [draft("A", GATED, "visibility: public"), "unclear who may read"],
    [draft("A", "Text.", "visibility: Silver"), 'no audience or tier "Silver"'],
    [
      draft("A", "Text.", "tier: members"),
      'no tier "members", and its header has tier: members. In its place',
    ],
    [draft("A", "Text.", "tiers: [Tin, Lead]"), "its header has tiers: [Tin, Lead]."],
    [draft("A", "Text.", "visibility: private"), "cannot keep a post to"],
    [draft("A", GATED.replace("members-only", "members only")), "Line 7: <!--members only--> hides nothing"],
    [draft("A", GATED.replace("members", "memebers")), "Line 7: <!--memebers-only--> hides nothing"],
    [draft("A", "---\nvisibility: paid\n---\n\nText."), "show them: visibility: paid (line 6)."],
    [draft("A", "Text.", "visiblity: paid"), 'Did you mean "visibility"?'],
  ])("blocks %j", async (text, cause) => {
    const { session } = await writingTo(ghost, { "a.md": text });
    expect((await session.call("publish_draft", A)).text).toContain(cause);
    expect(await stored()).toBeUndefined();
  });
});

describe.skipIf(isWordPressMissing())("WordPress", () => {
  let wordpress: WordPress;
  beforeAll(async () => {
    wordpress = await startWordPress();
  });
  beforeEach(() => wordpress.empty());
  afterAll(() => wordpress?.stop());

  const stored = async () => (await wordpress.api("GET", "posts?status=any&context=edit"))[0];
  const shown = async () => {
    const pages = [`?p=${(await stored()).id}`, "?feed=rss2", "", "?rest_route=/wp/v2/posts"];
    return (await Promise.all(pages.map((page) => fetched(`${wordpress.home}/${page}`)))).join();
  };

  it("sets a password with the text, and tells it to nobody", async () => {
    const { site, session, call } = await writingTo(wordpress, {
      "a.md": draft("A", "Secret words.", "password: sesame"),
    });
    const replies = [await call("preview_publish"), await call("publish_draft")];
    expect(await stored()).toMatchObject({ status: "publish", password: "sesame" });
    expect(await shown()).not.toContain("Secret words");

    site.write({ "a.md": draft("A", "Secret words.", "password: sesame2") });
    replies.push(await call("preview_publish"), await call("publish_draft"));
    expect(await stored()).toMatchObject({ password: "sesame2" });
    expect(site.forms[1]).toContain("gets another password");
    replies.push(
      await call("undo_publish"),
      await call("read_post", { post: "a" }),
      await call("list_posts", {}),
    );
    expect(await stored()).toMatchObject({ password: "sesame" });
    expect(replies.at(-1).text).toContain("visibility: password");
    expect(JSON.stringify([replies, site.forms, session.stderr()])).not.toContain("sesame");
  });

  it("lists the images of a limited post to no visitor, and finds them again", async () => {
    const { site, call, publish } = await writingTo(wordpress, {
      "a.md": draft("A", "![Layoffs](c.png)", "password: sesame\ncover: c.png"),
      "c.png": PNG,
    });
    await publish();
    site.write({ "a.md": draft("A", "More. ![Layoffs](c.png)", "password: sesame\ncover: c.png") });
    expect(await publish()).not.toHaveProperty("note");
    expect(JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`))).toEqual([]);
    const files = await wordpress.api("GET", "media?status=private");
    expect(files).toHaveLength(1);
    expect((await fetch(files[0].source_url)).status).toBe(200);
    await call("undo_publish");
    await call("undo_publish");
    expect(await wordpress.api("GET", "media?status=private")).toEqual([]);
  });

  it("lists a post's images only while anyone can read the post", async () => {
    const { site, publish } = await writingTo(wordpress, { "c.png": PNG });
    const listedAfter = async (header) => {
      site.write({ "a.md": draft("A", "![Layoffs](c.png)", header) });
      await publish();
      return JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`)).length;
    };
    expect(await listedAfter("draft: true")).toBe(0);
    expect(await listedAfter("date: 2099-01-01")).toBe(0);
    expect(await listedAfter("date: 2020-01-01")).toBe(1);
    expect(await listedAfter("password: sesame")).toBe(0);
    expect(await listedAfter("visibility: public")).toBe(1);
    expect(await listedAfter("visibility: private")).toBe(0);
  });

  it("lists no file of a post that was taken down, nor one that left it before it went live", async () => {
    const { site, publish, call } = await writingTo(wordpress, {
      "a.md": draft("A", "![](c.png)"),
      "c.png": PNG,
    });
    const listed = async () => JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`));
    await publish();
    expect(await listed()).toHaveLength(1);
    await call("unpublish_post", { post: "a" });
    expect(await listed()).toEqual([]);
    site.write({ "a.md": draft("A", "Only text.") });
    await publish({ ...A, status: "published" });
    expect(await listed()).toEqual([]);
  });

  it("shows no words of a private post with an image that a public one shares", async () => {
    const { publish } = await writingTo(wordpress, {
      "a.md": draft("A", "![Secret words](c.png)", "visibility: private"),
      "b.md": draft("B", "![A walk](c.png)", "cover: c.png"),
      "c.png": PNG,
    });
    await publish();
    const page = await fetched((await publish({ path: "b.md" })).url);
    expect(page).toContain("A walk");
    expect(page).not.toContain("Secret words");
  });

  it("does not bring back for everyone a post that got a password on the site and was trashed", async () => {
    const { publish, preview } = await writingTo(wordpress, { "a.md": draft("A") });
    const { id } = await publish();
    await wordpress.api("POST", `posts/${id}`, { password: "sesame" });
    await wordpress.api("DELETE", `posts/${id}`);
    expect(await preview()).toContain("everyone, where it was for those who have its password");
  });

  it("says that visitors can list the new tags of a private post, and does not call it a draft", async () => {
    const { call, publish, preview } = await writingTo(wordpress, {
      "a.md": draft("A", "Text.", "visibility: private\ntags: [Layoffs]"),
      "b.md": draft("B", "Other.", "tags: [Walks]"),
    });
    expect(await preview()).toContain('to any visitor at once, whoever can read the post: "Layoffs"');
    expect(await preview({ path: "b.md" })).not.toContain("any visitor");
    await publish();
    expect((await call("list_posts", {})).text).toContain("| hidden, visibility: private |");
  });

  it.each(["draft: true", "visibility: private"])(
    "gives visitors a public post's cover that a post with %j shares, whichever came first",
    async (header) => {
      const { call, publish } = await writingTo(wordpress, {
        "a.md": draft("A", "![](c.png)", header),
        "b.md": draft("B", "Other.", "cover: c.png"),
        "c.md": draft("C", "More. ![](c.png)", header),
        "c.png": PNG,
      });
      const listed = async () => JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`));
      await publish();
      expect(await listed()).toEqual([]);
      await publish({ path: "b.md" });
      expect(await listed()).toHaveLength(1);
      await publish({ path: "c.md" });
      expect(await listed()).toHaveLength(1);
      await call("unpublish_post", { post: "b" });
      expect(await listed()).toEqual([]);
    },
  );

  it.each(["", "draft: true"])(
    "lists no file of a hidden post once another with %j is undone",
    async (header) => {
      const { call, publish } = await writingTo(wordpress, {
        "a.md": draft("A", "![](c.png)", "draft: true"),
        "b.md": draft("B", "Other. ![](c.png)", header),
        "c.png": PNG,
      });
      await publish();
      await publish({ path: "b.md" });
      await call("undo_publish", { path: "b.md" });
      expect(JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`))).toEqual([]);
      expect(await wordpress.api("GET", "media?status=private")).toHaveLength(1);
    },
  );

  it("unlists a file that a public post drops, and lists it again with an undo", async () => {
    const { site, publish, call } = await writingTo(wordpress, {
      "a.md": draft("A", "![](c.png)"),
      "c.png": PNG,
    });
    const listed = async () => JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`));
    await publish();
    site.write({ "a.md": draft("A", "Only text.") });
    await publish();
    expect(await listed()).toEqual([]);
    await call("undo_publish", A);
    expect(await listed()).toHaveLength(1);
  });

  it("unlists the files that a post drops as it gets a password", async () => {
    const { site, publish } = await writingTo(wordpress, { "a.md": draft("A", "![](c.png)"), "c.png": PNG });
    await publish();
    site.write({ "a.md": draft("A", "Only text.", "password: sesame") });
    await publish();
    expect(JSON.parse(await fetched(`${wordpress.home}/?rest_route=/wp/v2/media`))).toEqual([]);
  });

  it("does not take a post that the key may not edit for a deleted one", async () => {
    const { site, publish } = await writingTo(wordpress, {
      "a.md": draft("A"),
      "b.md": draft("B", "Other."),
    });
    await publish({ ...A, status: "draft" });
    await publish({ path: "b.md" });
    const asAuthor = async (...args) =>
      (await runWith({ DRAFTWIRE_SITE_KEY: wordpress.keys.author }, site, ...args)).output;
    expect((await asAuthor("status")).match(/may not edit/g)).toHaveLength(2);
    expect(await asAuthor("publish", "*.md", "--yes")).toContain(
      "0 new, 0 to update, 0 unchanged, 2 blocked",
    );
    await wordpress.empty();
    expect((await asAuthor("status")).match(/was deleted/g)).toHaveLength(2);
  });

  it("makes a post private in a batch too, so that it stays so without the key", async () => {
    const { site, publish, call } = await writingTo(wordpress, { "a.md": draft("A", "Words.") });
    await publish();
    site.write({ "a.md": draft("A", "Words.", "visibility: private") });
    await call("publish_draft", { paths: ["*.md"] });
    site.write({ "a.md": draft("A", "Secret words.") });
    await publish();
    expect(await stored()).toMatchObject({ status: "private" });
  });

  it("keeps a private post private under any status, until the draft says public", async () => {
    const { site, publish } = await writingTo(wordpress, {
      "a.md": draft("A", "Secret words.", "visibility: private"),
    });
    expect(await publish({ ...A, status: "published" })).toMatchObject({ visibility: "private" });
    site.write({ "a.md": draft("A", "Secret words, anew.") });
    await publish({ ...A, status: "published" });
    expect(await stored()).toMatchObject({ status: "private" });
    await setTimeout(1100);
    expect(await publish()).toMatchObject({ action: "unchanged" });
    expect(await shown()).not.toContain("Secret words");
    site.write({ "a.md": draft("A", "Secret words, anew.", "visibility: public") });
    await publish();
    expect(site.forms.at(-1)).toMatch(/^More readers: everyone/);
    expect(await shown()).toContain("Secret words");
  });

  it.each([
    [{ status: "publish", password: "sesame" }, "visibility: password"],
    [{ status: "private" }, "visibility: private"],
  ])("marks the pulled draft of %j, and an edit of it keeps that", async (limit, mark) => {
    await wordpress.api("POST", "posts", { title: "A", slug: "a", content: "Secret words.", ...limit });
    const { site, call, publish } = await writingTo(wordpress, {});
    await call("pull_post", { post: "a" });
    const text = fileIn(site, "a.md");
    expect(text).toContain(mark);
    expect(text).not.toContain("sesame");
    site.write({ "a.md": text.replace("words", "words too") });
    expect(await publish()).toMatchObject({ action: "updated" });
    expect(await stored()).toMatchObject(limit);
    await expectBlockedElsewhere(text);
  });

  it.each([
    [draft("A", GATED), "cannot keep a post to members"],
    [draft("A", "Text.", "visibility: password"), "has none yet"],
    [draft("A", "Text.", "password: 0"), "would not ask for it"],
  ])("blocks %j", async (text, cause) => {
    const { session } = await writingTo(wordpress, { "a.md": text });
    expect((await session.call("publish_draft", A)).text).toContain(cause);
    expect(await stored()).toBeUndefined();
  });
});

describe("a blog that has only public posts", () => {
  it("takes no post whose site hands an audience down to it", async () => {
    const site = new TestSite({ "paid/paid.json": '{ "visibility": "paid" }', "paid/a.md": draft("A") });
    const { output } = await site.run("publish", "**", "--yes", "--status", "published");
    expect(output).toContain("cannot keep a post to paying members, and paid/paid.json has visibility: paid");
  });

  it("takes a post with access: free, and tells each cause of a batch apart", async () => {
    const site = new TestSite({
      "a.md": draft("A", "One.", "access: free"),
      "b.md": draft("B", "Two.", "draft: true"),
      "c.md": draft("C", "Three.", "status: idea"),
      "d.md": draft("D", "Four.", "status: idea"),
    });
    const { code, output } = await site.run("publish", "*.md", "--yes");
    expect(code).toBe(0);
    expect(output).toMatch(/b\.md: Not ready.*draft: true/);
    expect(output).toMatch(/c\.md, and 1 more like it: Not ready.*status: idea/);
  });

  it("hides a live post whose draft has become private", async () => {
    const site = new TestSite({ "a.md": draft("A") });
    await site.run("publish", "a.md", "--yes");
    site.write({ "a.md": draft("A", "Some text.", "visibility: private") });
    expect((await site.run("publish", "a.md", "--yes")).output).not.toContain("--status published");
    expect((await site.run("publish", "a.md", "--yes", "--status", "published")).code).toBe(1);
    expect(await site.posts()).toMatchObject([{ published: 0 }]);
  });
});
