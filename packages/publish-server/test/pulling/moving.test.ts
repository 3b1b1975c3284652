// A blog is pulled with its images and published to another, and readers get the same there.
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { png } from "@draftwire/testing/png";
import { isWordPressMissing, startWordPress } from "@draftwire/testing/wordpress";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { documentOf, parent } from "../../src/blogs/ghost/lexical.ts";
import { machine, machineFolders } from "../support/machines.ts";
import { closeRepositories, TestRepository } from "../support/repositories.ts";
import { draft } from "../support/site.ts";
import { buildSite, HUGO_SITE } from "../support/static-sites.ts";

const wordsOf = (html: string) =>
  DomUtils.textContent(parseDocument(html.replaceAll("<", " <")))
    .split(/\s+/)
    .filter(Boolean);
const valuesOf = (html: string, element: string, attribute: string) =>
  DomUtils.getElementsByTagName(element, parseDocument(html)).map(({ attribs }) => attribs[attribute]);
const blogOf = ({ home, key }) => ({ flags: () => ["--site", home], env: { DRAFTWIRE_SITE_KEY: key } });

describe.skipIf(isWordPressMissing() || isGhostMissing() || HUGO_SITE.isMissing())("moving a blog", () => {
  let wordpress: Awaited<ReturnType<typeof startWordPress>>;
  let ghost: Awaited<ReturnType<typeof startGhost>>;
  const asked: string[] = [];
  const stranger = createServer((request, response) => {
    asked.push(String(request.url));
    response.end(png(5, 5));
  });
  let elsewhere: string;
  beforeAll(async () => {
    [wordpress, ghost] = await Promise.all([startWordPress("current"), startGhost()]);
    await wordpress.php(
      "$wp_rewrite->set_permalink_structure('/%year%/%postname%/'); flush_rewrite_rules(false);",
    );
    await once(stranger.listen(0, "127.0.0.1"), "listening");
    elsewhere = `http://127.0.0.1:${stranger.address().port}`;
  });
  afterAll(async () => {
    stranger.close();
    await Promise.all([wordpress?.stop(), ghost?.stop(), closeRepositories()]);
    await closeDatabases();
    machineFolders.remove();
  });
  beforeEach(() => Promise.all([wordpress.empty(), ghost.empty()]));

  async function succeeds(work: Promise<{ code: number; output: string }>): Promise<string> {
    const { code, output } = await work;
    expect(code, output).toBe(0);
    return output;
  }

  /** Leaves the post `first` on the site, with two images. */
  function seed(site) {
    const files = { "first.md": draft("First", "![](a.png)\n\n![](b.png)", "date: 2020-01-01T10:00:00Z") };
    return succeeds(
      machine(blogOf(site), { ...files, "a.png": png(20, 10), "b.png": png(30, 10) }).publish("*.md"),
    );
  }

  const onGhost = async (slug) => (await ghost.api("GET", `posts/slug/${slug}/?formats=html`)).posts[0];
  const onWordPress = async (slug) => (await wordpress.api("GET", `posts?slug=${slug}`))[0];

  /** The same files, from a machine that publishes to another blog. */
  function publishAll(from, blog) {
    const names = readdirSync(from.folder, { recursive: true })
      .map(String)
      .filter((name) => name.includes("."));
    const files = names.map((name) => [name, readFileSync(path.join(from.folder, name))]);
    return succeeds(machine(blog, Object.fromEntries(files)).publish("**"));
  }

  async function fillWordPress() {
    await seed(wordpress);
    const [a, b] = await wordpress.api("GET", "media?orderby=id&order=asc");
    const first = await onWordPress("first");
    const content = "<!-- wp:paragraph -->\n<p>Shared words.</p>\n<!-- /wp:paragraph -->";
    const pattern = await wordpress.api("POST", "blocks", { title: "Shared", content, status: "publish" });
    const posts = {
      blocks: `<!-- wp:paragraph -->\n<p>See <a href="${first.link}#top">this</a> and <a href="${wordpress.home}/?p=${first.id}">that</a>.</p>\n<!-- /wp:paragraph -->\n\n<!-- wp:image {"id":${a.id},"align":"wide"} -->\n<figure class="wp-block-image alignwide"><img src="${a.source_url}" alt="A" class="wp-image-${a.id}"/><figcaption>By <em>Ann</em></figcaption></figure>\n<!-- /wp:image -->\n\n<!-- wp:gallery {"linkTo":"none"} -->\n<figure class="wp-block-gallery"><!-- wp:image {"id":${b.id}} -->\n<figure class="wp-block-image"><img src="${b.source_url}" alt="B"/></figure>\n<!-- /wp:image --></figure>\n<!-- /wp:gallery -->\n\n<!-- wp:block {"ref":${pattern.id}} /-->`,
      classic: `One line\nand another.\n\n[caption id="attachment_${a.id}" align="alignleft" width="20"]<a href="${a.source_url}"><img class="size-full" src="${a.source_url}" alt="A" width="20" height="10" /></a> Some <em>fine</em> words[/caption]\n\n[caption width="20" caption="Older words"]<img src="${b.source_url}" alt="B" title="b" />[/caption]\n\n[gallery ids="${b.id},${a.id}"]\n\nThe end.`,
      odd: `<img src="${elsewhere}/x.png" alt=""> <img src="${wordpress.home}/wp-content/uploads/gone.png" alt="">\n\nhttps://www.youtube.com/watch?v=abc\n\n<!--nextpage-->\n\nMore.`,
    };
    for (const [slug, content] of Object.entries(posts)) {
      const values = {
        title: `An <em>${slug}</em> post`,
        date_gmt: "2021-06-30T23:30:00",
        featured_media: b.id,
      };
      await wordpress.api("POST", "posts", { ...values, slug, content, status: "publish" });
    }
  }

  it("from WordPress, to Ghost and to Hugo", async () => {
    await wordpress.api("POST", "settings", { timezone: "Asia/Tokyo" });
    await fillWordPress();
    const writer = machine(blogOf(wordpress), {});
    const pulled = await succeeds(writer.run("pull", "--all", "--images", "--yes"));
    expect(pulled).toMatch(/still leads to this blog: \S+gone.png is answered with 404/);
    expect(pulled).toContain("To save beside them: 2 files.");
    expect(asked).toEqual([]);
    expect(writer.read("blocks.md")).toContain("[this](first.md#top) and [that](./first.md)");
    expect(writer.read("odd.md")).toContain("\nhttps://www.youtube.com/watch?v=abc\n");

    expect(await publishAll(writer, blogOf(ghost))).toMatch(
      /Its address changes from \S+classic.*page break/s,
    );
    const hugo = new TestRepository(HUGO_SITE.files);
    await publishAll(writer, { flags: () => ["--repository", hugo.clone] });
    const root = await buildSite(HUGO_SITE, hugo.checkout());
    const onHugo = (slug) =>
      readFileSync(path.join(root, "posts", slug, "index.html"), "utf8").split("<article>")[1];
    for (const slug of ["blocks", "classic"]) {
      const [old, moved] = [await onWordPress(slug), await onGhost(slug)];
      expect(moved).toMatchObject({ title: `An ${slug} post`, published_at: "2021-06-30T23:30:00.000Z" });
      expect(moved.feature_image).toContain(ghost.home);
      for (const html of [moved.html, onHugo(slug)]) {
        expect(wordsOf(html)).toEqual(wordsOf(old.content.rendered));
        expect(valuesOf(html, "img", "src")).toHaveLength(
          valuesOf(old.content.rendered, "img", "src").length,
        );
        expect(html).not.toMatch(new RegExp(`${wordpress.home}|wp:`));
      }
      const oldPath = new URL(old.link).pathname;
      expect(readFileSync(path.join(root, oldPath, "index.html"), "utf8")).toContain(`/posts/${slug}/`);
    }
    const first = `${ghost.home}/first/`;
    expect(valuesOf((await onGhost("blocks")).html, "a", "href")).toEqual([`${first}#top`, first]);
  });

  it("leaves each draft its post's, to edit, merge and publish there", async () => {
    await fillWordPress();
    const raw = async (slug) =>
      (await wordpress.api("GET", `posts?slug=${slug}&context=edit`))[0].content.raw
        .replace(/"metadata":\{.*?\}|<!--draftwire:.*?-->|\{\} /g, "")
        .replace(" {} ", " ");
    const [before, uploads] = [await raw("classic"), await wordpress.uploads()];
    const writer = machine(blogOf(wordpress), {});
    await succeeds(writer.run("pull", "classic", "--yes"));
    await succeeds(writer.run("pull", "--all", "--images", "--yes"));
    expect(writer.read("classic.md")).not.toContain(wordpress.home);
    expect(await writer.status()).not.toMatch(/\| changed/);
    expect(await succeeds(writer.run("pull", "--all", "--images", "--yes"))).toContain("4 unchanged");
    expect(await succeeds(writer.run("pull", "blocks", "--images", "--yes"))).toContain("Nothing to pull");
    expect(await succeeds(writer.publish("blocks.md"))).toContain("Nothing to write");

    const typed = writer.read("classic.md").replace("One line", "A line");
    writer.write({ "classic.md": typed });
    const { id } = await onWordPress("classic");
    await wordpress.api("POST", `posts/${id}`, { content: before.replace("The end", "The finish") });
    await succeeds(writer.run("pull", "classic", "--yes"));
    expect(writer.read("classic.md")).toBe(typed.replace("The end", "The finish"));
    await succeeds(writer.publish("classic.md"));
    expect(await raw("classic")).toBe(before.replace("One line", "A line").replace("The end", "The finish"));
    expect(await wordpress.uploads()).toEqual(uploads);

    writeFileSync(path.join(writer.folder, /cover: (.*)/.exec(typed)[1]), png(40, 10));
    expect(await writer.status()).toMatch(/blocks.md \| changed/);
  });

  it("from Ghost to WordPress, with its cards, but not a paid post", async () => {
    await seed(ghost);
    const first = await onGhost("first");
    const [a, b] = valuesOf(first.html, "img", "src");
    const size = { width: 20, height: 10, row: 0 };
    const cards = [
      {
        type: "gallery",
        caption: "Two doors",
        images: [a, b].map((src) => ({ ...size, src, fileName: "d.png" })),
      },
      { type: "callout", calloutText: "Mind the step %%now%%", calloutEmoji: "🙂", backgroundColor: "pink" },
      { type: "button", buttonText: "Go back", buttonUrl: first.url },
      { type: "codeblock", code: "a\n\n  b", language: "shell session" },
      {
        type: "bookmark",
        url: "https://example.com/a",
        metadata: { title: "Example", description: "About it" },
      },
      parent("aside", [{ type: "extended-text", text: "Aside words", format: 0, version: 1 }]),
    ];
    const lexical = documentOf(cards.map((card) => ({ version: 1, ...card })));
    const post = { title: "Cards", slug: "cards", lexical, status: "published" };
    await ghost.api("POST", "posts/", { posts: [post] });
    const writer = machine(blogOf(ghost), {});
    await succeeds(writer.run("pull", "--all", "--images", "--yes"));
    expect(await succeeds(writer.publish("cards.md"))).toContain("Nothing to write");

    await publishAll(writer, blogOf(wordpress));
    const { rendered } = (await onWordPress("cards")).content;
    expect(wordsOf(rendered.replace(/<img [^>]*alt="🙂"[^>]*>/, "🙂"))).toEqual(
      wordsOf((await onGhost("cards")).html),
    );
    expect(valuesOf(rendered, "img", "src").filter((src) => src.startsWith(wordpress.home))).toHaveLength(2);
    expect(rendered).not.toContain(ghost.home);

    await ghost.api("POST", "posts/", {
      posts: [{ ...post, slug: "paid", title: "Paid", visibility: "paid" }],
    });
    await succeeds(writer.run("pull", "paid", "--images", "--yes"));
    const moved = await machine(blogOf(wordpress), { "paid.md": writer.read("paid.md") }).publish("paid.md");
    expect(moved.output).toMatch(/blocked.*paying members/s);
  });

  it("pulls a WordPress draft that has no slug as unchanged, into the folder that --only names", async () => {
    await wordpress.api("POST", "posts", { title: "Not Yet", content: "Soon.", status: "draft" });
    const writer = machine(blogOf(wordpress), { "Blog/.keep": "" }, ["--only", "Blog"]);
    await succeeds(writer.run("pull", "--all", "--yes"));
    expect(await writer.status()).toMatch(/Blog\/not-yet.md \| (?!changed)/);
    expect(await succeeds(writer.publish("Blog/not-yet.md"))).toContain("Nothing to write");

    const second = machine(blogOf(wordpress), { "not-yet.md": `${writer.read("Blog/not-yet.md")}\nMore.\n` });
    expect(await second.publish("not-yet.md")).toMatchObject({ code: 1 });
    expect(await wordpress.api("GET", "posts?status=any")).toHaveLength(1);
  });

  it("leaves nothing to publish again on a WordPress that was empty", async () => {
    const files = { "a.md": draft("A", "See [it](b.md#top)."), "b.md": draft("B", "And [back](a.md).") };
    const writer = machine(blogOf(wordpress), files);
    await succeeds(writer.publish("*.md"));
    expect(await writer.status()).toContain("(2 live)");
  });
});
