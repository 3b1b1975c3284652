// Merges that once leaked a comment, lost an edit or made a false conflict.
import { closeDatabases } from "@draftwire/testing/databases";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { toHtml } from "../../src/blogs/ghost/lexical.ts";
import { PNG } from "../support/articles.ts";
import { EDITED_BLOGS, type EditedBlog } from "../support/edited-blogs.ts";
import { FOR_PAYING } from "../support/generated-edits.ts";
import { textOf } from "../support/pulling.ts";
import { closeSites, draft } from "../support/site.ts";

const LOST = "would be lost";

afterAll(async () => {
  await closeSites();
  await closeDatabases();
});

describe.each(EDITED_BLOGS)("a merge on $name", ({ name, start, isMissing }) => {
  describe.skipIf(isMissing)("of one edit", () => {
    let blog: EditedBlog;
    let opened: Awaited<ReturnType<EditedBlog["open"]>>;
    let count = 0;
    beforeAll(async () => {
      blog = await start();
      opened = await blog.open({ "pic.png": PNG });
    });
    afterAll(() => blog?.stop());

    /** A new post with this body. */
    async function post(body: string) {
      const { site, session } = opened;
      const [path, title] = [`p${++count}.md`, `Post ${count}`];
      const call = async (tool, input = { path }) => {
        const reply = await session.call(tool, input);
        expect(reply.isError, reply.text).toBe(false);
        return reply;
      };
      const save = (text) => site.write({ [path]: draft(title, text) });
      save(body);
      const { id } = (await call("publish_draft")).structured;
      return {
        save,
        plan: async () => (await call("preview_publish")).text,
        /** Edits the HTML, or the markdown where the blog has no other. */
        async editOnBlog(from: string | RegExp, html: string, markdown: string = html) {
          const stored = await blog.read(id);
          const [column, to] = stored.html === undefined ? ["markdown", markdown] : ["html", html];
          expect(stored[column]).toMatch(from);
          await blog.write(id, { [column]: stored[column].replace(from, to) });
        },
        /** Gives the draft's body afterwards. */
        async pull() {
          await call("pull_post", { post: `id:${id}` });
          return textOf(site, path).slice(draft(title, "").length - 1, -1);
        },
        /** Gives every stored form of the body. */
        async publish() {
          await call("publish_draft");
          return Object.values(await blog.read(id));
        },
      };
    }

    it.each([
      ["a footnote", "A claim.[^why]\n\n[^why]: Teh reason.\n\nLast."],
      ["an unpadded table", "|a|b|\n|-|-|\n|Teh|x|"],
      ["a heading under a table of contents", "[TOC]\n\n## Teh start\n\nText."],
      ["a paragraph that ends in a comment", "Teh end. %%SECRET%%\n\nNext <!-- SECRET -->"],
      ["a paragraph beside a sized image", "![One|240](pic.png)\n\nTeh text."],
    ])("changes one word in %s", async (_place, body) => {
      const { editOnBlog, pull, plan } = await post(body);
      await editOnBlog(/Teh(?![^<]*<\/a>)/, "The");
      expect(await pull()).toBe(body.replace("Teh", "The"));
      expect(await plan()).not.toContain(LOST);
    });

    it.each(["%%SECRET%%", "<!-- SECRET -->"])(
      "keeps %s private when the blog makes code of the words around it",
      async (comment) => {
        const { editOnBlog, pull, publish } = await post(`Run git status ${comment} --short now.`);
        await editOnBlog(/git status\s+--short/, "<code>git status --short</code>", "`git status --short`");
        expect(await pull()).toContain(comment);
        for (const body of await publish()) expect(body).toMatch(/^(?!.*SECRET).*(?:<code>|`)git status/s);
      },
    );

    it("keeps a comment private when the blog makes a code block of its paragraph", async () => {
      const { editOnBlog, pull, publish } = await post("First.\n\nmake %%SECRET%% all\n\nLast.");
      const paragraph =
        /(?:<!-- wp:paragraph -->\n)?(?:<p>)?make\s+all(?:<\/p>)?(?:\n<!-- \/wp:paragraph -->)?/;
      await editOnBlog(paragraph, "<pre><code>make all\n</code></pre>", "```\nmake all\n```");
      expect(await pull()).toMatch(/```\nmake all\n```.*%%SECRET%%/s);
      for (const body of await publish()) expect(body).not.toContain("SECRET");
    });

    it("keeps an unused footnote private when the blog takes its label", async () => {
      const { editOnBlog, pull, publish } = await post("A claim.\n\n[^1]: SECRET");
      await editOnBlog("claim.", "claim.[^1]", "claim.[^1]\n\n[^1]: A source.");
      expect(await pull()).toContain("SECRET");
      for (const body of await publish()) expect(body).not.toContain("SECRET");
    });

    it("does not bring back a block that the writer deleted and the blog only moved", async () => {
      const [first, second, third] = ["Alpha comes first.", "Beta stays put.", "Gamma stays too."];
      const { editOnBlog, save, pull } = await post([first, second, third].join("\n\n"));
      await editOnBlog(/(Alpha[^<\n]*)(.*)(Beta[^<\n]*)(.*)(Gamma[^<\n]*)/s, "$3$2$5$4$1");
      save(`${second}\n\n${third}`);
      expect((await pull()).replace(/^<<<<<<<.*^>>>>>>>/ms, "")).not.toContain(first);
    });

    it("is a loss if the blog moved a block whose words the writer changed", async () => {
      const { editOnBlog, save, plan, pull } = await post(
        "Alpha opens.\n\nBeta follows.\n\nGamma goes here.",
      );
      await editOnBlog(/(Alpha[^<\n]*)(.*)(Beta[^<\n]*)(.*)(Gamma[^<\n]*)/s, "$5$2$1$4$3");
      save("Alpha opens.\n\nBeta follows.\n\nGamma goes there.");
      expect(await plan()).toContain(LOST);
      expect(await pull()).toBe("Gamma goes there.\n\nAlpha opens.\n\nBeta follows.");
    });

    it("takes the writer's word into paragraphs that the blog made a list of", async () => {
      const { editOnBlog, save, pull } = await post("Buy milk today.\n\nBuy eggs too.\n\nCall mother later.");
      const items = ["Buy milk today.", "Buy eggs too.", "Call mother later."];
      await editOnBlog(/.+/s, `<ul><li>${items.join("</li><li>")}</li></ul>`, `- ${items.join("\n- ")}`);
      save("Buy milk today.\n\nBuy bread too.\n\nCall mother later.");
      expect((await pull()).replace(/\n+/g, "\n")).toBe(
        "- Buy milk today.\n- Buy bread too.\n- Call mother later.",
      );
    });

    it.each([
      [
        "blog",
        "The first half stays. A second part gets a new word.",
        "The first half stays.\n\nA second part gets a new word.",
      ],
      [
        "writer",
        "The first half stays.\n\nA second part gets a word.",
        "The first half stays.\n\nA second part gets a new word.",
      ],
    ])("takes the other side's word into a paragraph that the %s split", async (side, mine, merged) => {
      const { editOnBlog, save, pull } = await post("The first half stays. A second part gets a word.");
      if (side === "writer") await editOnBlog("a word", "a new word");
      else
        await editOnBlog(
          /.+/s,
          "<p>The first half stays.</p><p>A second part gets a word.</p>",
          merged.replace("new ", ""),
        );
      save(mine);
      expect(await pull()).toBe(merged);
    });

    it.each([
      ["Read [the next part](part-2.md) soon.", "Read **[the next part](part-2.md)** soon."],
      ["Read [[Part two|the next part]] soon.", "Read **[[Part two|the next part]]** soon."],
    ])("keeps the link to an unpublished post in %s", async (body, bold) => {
      opened.site.write({ "part-2.md": draft("Part two") });
      const { editOnBlog, pull, plan } = await post(body);
      await editOnBlog("the next part", "<strong>the next part</strong>", "**the next part**");
      expect(await pull()).toBe(bold);
      await editOnBlog(/.+/s, '<div class="box">Read the next part soon.</div>');
      const merged = await pull();
      expect(merged).toMatch(/"box">Read <a href="(?:part-2|Part%20two)\.md">the next part<\/a> soon/);
      expect(await plan()).not.toContain(LOST);
    });

    it
      .skipIf(/markdown|Ghost/.test(name))
      .each([
        "See [Part two](part-2.md), as Part two is next.",
        "See [[Part two]], as Part two is next.",
        "See [Part two][next], as Part two is next.\n\n[next]: part-2.md",
      ])("takes a style for the paragraph of %s", async (body) => {
      opened.site.write({ "part-2.md": draft("Part two"), "Part two.md": draft("Second") });
      const { editOnBlog, pull, save, plan, publish } = await post(`${body}\n\nLast.`);
      await editOnBlog("<p>See", '<p class="has-drop-cap">See');
      const merged = await pull();
      expect(merged).toMatch(/drop-cap">See <a href="(?:part-2|Part%20two)\.md">Part two<\/a>, as Part two/);
      save(merged.replace("Last", "Final"));
      expect(await plan()).not.toContain(LOST);
      expect((await publish()).at(-1)).toContain('drop-cap">See Part two, as');
    });

    it.skipIf(/markdown/.test(name)).each([
      ["Run `git status` now.", "git status", "git</code> <code>status", "Run `git` `status` now."],
      ["Was ~~ten~~ ~~dollars~~.", "</s> <s>", " ", "Was ~~ten dollars~~."],
      ["Hit <kbd>Ctrl C</kbd>.", "Ctrl C", "Ctrl</kbd> <kbd>C", "Hit <kbd>Ctrl</kbd> <kbd>C</kbd>."],
    ])("sees which side of a tag a space is on, in %s", async (body, from, to, merged) => {
      const { editOnBlog, pull, plan } = await post(body);
      await editOnBlog(from, to);
      expect(await plan()).toContain(LOST);
      expect(await pull()).toBe(merged);
    });

    it.skipIf(/markdown|Ghost/.test(name))("keeps all of a link's rel", async () => {
      const { editOnBlog, pull, save, publish } = await post("See [x](https://a.example/).\n\nLast.");
      await editOnBlog("<a ", '<a target="_blank" rel="noreferrer noopener" ');
      save((await pull()).replace("Last", "Final"));
      expect((await publish()).at(-1)).toContain('rel="noreferrer noopener"');
    });

    it.runIf(name === "SQL with both")("writes no half of a paragraph's tags", async () => {
      const { editOnBlog, pull, save, publish } = await post(
        "Release on Monday.\n\nSee [x](https://a.example/).",
      );
      await editOnBlog(/Monday(.*)<a /s, 'Friday$1<a rel="sponsored" ');
      await opened.site.sql("update posts set markdown = replace(markdown, 'Monday', 'Friday')");
      expect(await pull()).toBe("Release on Friday.\n\nSee [x](https://a.example/).");
      save("Out on Friday.\n\nSee [x](https://a.example/).");
      expect((await publish()).at(-1)).toMatch(/Out on Friday.*rel="sponsored"/s);
    });

    describe.runIf(name === "Ghost")("a card that is for some readers", () => {
      const OFFER = '<div class="offer">Coupon PAID50</div>';
      const HTML_CARD = /<!--kg-card-begin.*end: html-->/s;
      const cardOf = (fields) => toHtml([{ version: 1, html: OFFER, ...fields }]).trim();
      const paid = cardOf({ type: "html", visibility: FOR_PAYING });

      it.each([paid, cardOf({ type: "email" })])("comes into the draft whole: %s", async (card) => {
        const { editOnBlog, pull, save, plan, publish } = await post(`Intro.\n\n${OFFER}\n\nEnd.`);
        await editOnBlog(HTML_CARD, card);
        expect(await plan()).toMatch(/anyone can read them: “Coupon PAID50”/);
        expect(await pull()).toBe(`Intro.\n\n${card}\n\nEnd.`);
        save(`Hello.\n\n${card.replace("Coupon", "Code")}\n\nEnd.`);
        expect((await publish())[0]).toContain(card.replace("Coupon", "Code"));
      });

      it("is a conflict where the writer changed its words", async () => {
        const { editOnBlog, pull, save } = await post(OFFER);
        await editOnBlog(HTML_CARD, paid);
        save(OFFER.replace("Coupon", "Code"));
        expect(await pull()).toContain(`Code PAID50</div>\n=======\n${paid}\n>>>>>>>`);
      });

      it("is a loss, and no blocker, once the blog has opened it", async () => {
        const { editOnBlog, pull, save, plan, publish } = await post(`Intro.\n\n${OFFER}`);
        await editOnBlog(HTML_CARD, paid);
        save((await pull()).replace("Intro", "Hello"));
        await editOnBlog(paid, OFFER);
        expect(await plan()).toMatch(/^(?!.*scripts).*would be lost/s);
        await pull();
        expect(await plan()).not.toContain(LOST);
        expect((await publish())[0]).toContain(OFFER);
      });
    });

    it.runIf(name === "WordPress")("keeps a table's layout when it gets a row", async () => {
      const { editOnBlog, pull, save, plan, publish } = await post("| a | b |\n|--|-:|\n| 1 | 2 |");
      await editOnBlog(/\{.*"hasFixedLayout":false\} (.*)<table/s, '$1<table class="has-fixed-layout"');
      save(`${await pull()}\n| 3 | 4 |`);
      expect(await plan()).not.toContain(LOST);
      expect((await publish())[0]).toMatch(/has-fixed-layout.*data-align="right">4/s);
    });

    const blank = name === "WordPress" ? "<!-- wp:paragraph -->\n<p></p>\n<!-- /wp:paragraph -->" : "<p></p>";
    // Markdown that a blog stores has no place for either.
    it.skipIf(/markdown|both/.test(name)).each([
      ["a blank paragraph", blank, /<p>(?:<br>)?<\/p>/],
      ["HTML with a comment", '<div class="ad"><!-- slot -->Ad</div>', /class="ad"/],
    ])("keeps %s that was added on the blog", async (_what, added, kept) => {
      const { editOnBlog, pull, save, plan, publish } = await post("First.\n\nLast.");
      await editOnBlog(/(?:<!-- wp:paragraph -->\n)?<p>Last/, `${added}\n$&`);
      expect(await plan()).toContain(LOST);
      save((await pull()).replace("Last", "Final"));
      expect(await plan()).not.toContain(LOST);
      expect((await publish()).at(-1)).toMatch(kept);
    });

    it.runIf(name === "WordPress").each([
      [
        "Text *here* ok.",
        /<!-- wp:paragraph.*?-->\n<p>/,
        '<!-- wp:paragraph {"dropCap":true} -->\n<p class="has-drop-cap">',
        /"dropCap":true.*\n<p class="has-drop-cap">Text <em>here/,
      ],
      [
        "![A cat](pic.png)",
        /<!-- wp:image \{(.*)\n<figure class="wp-block-image/,
        '<!-- wp:image {"align":"center",$1\n<figure class="wp-block-image aligncenter',
        /"align":"center".*\n<figure class="wp-block-image aligncenter/,
      ],
      [
        '<figure><img src="pic.png" alt="A cat"><figcaption>Asleep</figcaption></figure>',
        /<!-- wp:image \{(.*)\n<figure class="wp-block-image/,
        '<!-- wp:image {"align":"center","className":"is-style-rounded",$1\n<figure class="wp-block-image aligncenter is-style-rounded',
        /"align":"center".*\n<figure class="wp-block-image aligncenter is-style-rounded/,
      ],
    ])("keeps the editor's own block when %s gets a style", async (body, from, to, kept) => {
      const { editOnBlog, pull, save, publish } = await post(`${body}\n\nLast.`);
      await editOnBlog(from, to);
      const merged = await pull();
      expect(merged).not.toContain("http");
      save(merged.replace("Last", "Final").replace("ok", "fine").replace("cat", "dog"));
      expect((await publish())[0]).toMatch(kept);
    });

    it.runIf(name === "SQL with HTML")("closes a tag that the writer renames in a pulled block", async () => {
      const { site, session } = opened;
      const html = '<div class="box">It is <del>true</del>.</div>';
      await site.sql("insert into posts (id, title, slug, html) values (900, 'Old', 'old', ?)", html);
      await session.call("pull_post", { post: "old" });
      site.write({ "old.md": textOf(site, "old.md").replaceAll("del>", "s>") });
      await session.call("publish_draft", { path: "old.md" });
      expect((await blog.read("900")).html).toMatch(/<(del|s)>true<\/\1>/);
    });

    it.runIf(name === "Ghost")("takes the order of tags", async () => {
      const { site, session } = opened;
      site.write({ "tagged.md": draft("Tagged", "Text.", "tags: [one, two]") });
      const { id } = (await session.call("publish_draft", { path: "tagged.md" })).structured;
      await blog.write(id, { html: "<p>Text.</p>" }, { tags: [{ name: "two" }, { name: "one" }] });
      await session.call("pull_post", { post: `id:${id}` });
      expect(textOf(site, "tagged.md")).toBe(draft("Tagged", "Text.", "tags: [two, one]"));
    });

    it.runIf(name === "Ghost")("keeps a markdown card that was added there", async () => {
      const { editOnBlog, pull, save, publish } = await post("First.\n\nLast.");
      const card = '<!--kg-card {"type":"markdown","version":1,"markdown":"Card **text**"}-->';
      await editOnBlog("<p>Last", `${card}\n$&`);
      save((await pull()).replace("Last", "Final"));
      expect((await publish())[0]).toMatch(/"type":"markdown".*Card \*\*text\*\*.*Final/s);
    });

    it.runIf(name === "SQL with both")("adds nothing twice that only the HTML got", async () => {
      const { editOnBlog, pull, save, publish } = await post("First.\n\nLast.");
      await editOnBlog("<p>Last", '<script src="/x.js"></script><p>New.</p>$&');
      await pull();
      save((await pull()).replace("Last", "Final"));
      for (const body of await publish()) expect(body.match(/New\./g)).toHaveLength(1);
    });

    it.runIf(name === "SQL with both")("makes no conflict of two columns that disagree", async () => {
      const { editOnBlog, pull, plan } = await post("Some odd text.");
      await editOnBlog("odd text", "odd words");
      await opened.site.sql("update posts set markdown = replace(markdown, 'odd text', 'odd stuff')");
      expect(await pull()).toBe(await pull());
      expect(await plan()).toContain(LOST);
    });

    it("is needless once the writer has copied the edit by hand", async () => {
      const { editOnBlog, save, plan } = await post("Teh first.\n\nSecond.");
      await editOnBlog("Teh", "The");
      expect(await plan()).toContain(LOST);
      save("The first.\n\nSecond, and more.");
      expect(await plan()).not.toContain(LOST);
    });

    it.runIf(name === "SQL with both").each(["html", "markdown"])(
      "brings an edit of the %s alone into both columns",
      async (column) => {
        const { pull, publish } = await post("Teh first.");
        await opened.site.sql(`update posts set ${column} = replace(${column}, 'Teh first.', 'The first.')`);
        expect(await pull()).toBe("The first.");
        for (const body of await publish()) expect(body).toContain("The first.");
      },
    );

    it.runIf(name === "SQL with HTML")("takes a new cover without a conflict", async () => {
      const { site, session } = opened;
      site.write({ "cover.md": draft("Covered", "Text.", "cover: pic.png") });
      await session.call("publish_draft", { path: "cover.md" });
      await site.sql("update posts set cover = 'https://example.com/new.png' where slug = 'cover'");
      await session.call("pull_post", { post: "cover" });
      expect(textOf(site, "cover.md")).toBe(draft("Covered", "Text.", "cover: https://example.com/new.png"));
    });

    it.runIf(name === "WordPress")("leaves a code shortcode as code when a line is added", async () => {
      const { site, session } = opened;
      const code =
        '[code language="python"]\ndef f(x):\n    if x:\n        return "a" * 2\n\n    return 0\n[/code]';
      site.write({ "seed.md": draft("Seed") });
      const { id } = (await session.call("publish_draft", { path: "seed.md" })).structured;
      await blog.write(id, { html: `<!-- wp:shortcode -->\n${code}\n<!-- /wp:shortcode -->` });
      await session.call("pull_post", { post: `id:${id}` });
      site.write({
        "seed.md": textOf(site, "seed.md").replace("    return 0", '    print("b")\n    return 0'),
      });
      await session.call("publish_draft", { path: "seed.md" });
      expect((await blog.read(id)).html).toContain(
        code.replace("    return 0", '    print("b")\n    return 0'),
      );
    });
  });
});
