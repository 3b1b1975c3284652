// Merges that once leaked a comment, lost an edit or made a false conflict.
import { closeDatabases } from "@draftwire/testing/databases";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PNG } from "../support/articles.ts";
import { EDITED_BLOGS, type EditedBlog } from "../support/edited-blogs.ts";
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
