// What questions and results say on both sites, and what an undo leaves of other people's words.
import { png } from "@draftwire/testing/png";
import { tokensOf } from "@draftwire/testing/tokens";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { BOTH_SITES } from "../../support/both-sites.ts";
import { A, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

const FILES = { "cover.png": png(40, 20), "private/p.png": png(30, 20), "workbook.pdf": "%PDF-1.4\n%%EOF\n" };

describe.skipIf(BOTH_SITES.some(({ isMissing }) => isMissing)).each(BOTH_SITES)(
  "$name",
  ({ isGhost, start }) => {
    let blog: Awaited<ReturnType<typeof start>>;
    const limit = isGhost ? "visibility: paid" : "password: sesame";
    const writing = (header, body = "Text.") =>
      writingTo(blog.server, { "a.md": draft("The long version", body, header), ...FILES });
    const tags = async () =>
      isGhost ? (await blog.server.api("GET", "tags/")).tags : blog.server.api("GET", "tags");
    const editTag = ({ id }, values) =>
      isGhost
        ? blog.server.api("PUT", `tags/${id}/`, { tags: [values] })
        : blog.server.api("POST", `tags/${id}`, values);
    beforeAll(async () => {
      blog = await start();
    });
    beforeEach(() => blog.empty());
    afterEach(closeSites);
    afterAll(() => blog?.server.stop());

    test("an undo keeps the new tags that someone has described or renamed", async () => {
      const { call, publish } = await writing("tags: [Described, Renamed, Untouched, C#]");
      await publish();
      const made = await tags();
      const tag = (wanted) => made.find(({ slug }) => slug === wanted);
      await editTag(tag("described"), { name: "Described", description: "By a colleague" });
      await editTag(tag("renamed"), { name: "Better name", slug: "renamed" });
      await call("undo_publish");
      expect((await tags()).map(({ slug }) => slug).sort()).toEqual(["described", "renamed"]);
    });

    test.runIf(!isGhost).each(["caption", "description", "title", "alt_text", "nothing"])(
      "an undo keeps a file only if someone has written on it: %s",
      async (place) => {
        const { call, publish } = await writing("", "![Boats &  ice](cover.png)");
        await publish();
        const [{ id }] = await blog.server.api("GET", "media");
        await blog.server.api("POST", `media/${id}`, { [place]: "By a colleague" });
        await call("undo_publish");
        expect(await blog.server.uploads()).toHaveLength(place === "nothing" ? 0 : 1);
      },
    );

    test("a limit is in the questions that show the post to nobody", async () => {
      const readers = isGhost ? "for paying members" : "for those who have its password";
      const { site, call, publish } = await writing(`${limit}\ndraft: true`);
      const { id } = await publish();
      const elsewhere = await writingTo(blog.server, {});
      await elsewhere.call("pull_post", { post: id });
      await publish({ ...A, status: "published" });
      await call("unpublish_post", { post: id });
      for (let step = 0; step < 3; step++) await call("undo_publish");
      expect(site.forms.at(-1)).toContain("Is deleted now");
      for (const form of [...site.forms, ...elsewhere.site.forms]) expect(form).toContain(readers);
    });

    test.each([
      ["gone.png", /Not set: og_image\. No such image file.*gone\.png/],
      ["private/p.png", /Not set: og_image\. Private files are never copied.*p\.png/],
    ])("og_image: %s is named with its cause", async (file, notice) => {
      const text = await (await writing(`og_image: ${file}`)).preview();
      expect(text).toMatch(notice);
      expect(text).not.toContain("not used");
    });

    test.each(["cover", "og_image"])("a PDF for %s blocks", async (key) => {
      const { session } = await writing(`${key}: workbook.pdf`);
      expect(await session.call("publish_draft", A)).toMatchObject({
        isError: true,
        text: expect.stringContaining("has to be an image"),
      });
    });

    test("a caption links within the site, and has only the words of a link to a file or note", async () => {
      const caption = "By [Ann](/about/), see [tax](private/tax.pdf) and [[private/Diary|more]]";
      const { site, publish } = await writing(`cover: cover.png\ncover_caption: "${caption}"`);
      const { id, note } = await publish();
      expect(site.forms[0]).toMatch(/just the words of: .*tax\.pdf.*Diary/);
      expect((await blog.settingsOf("post", id)).caption).toMatch(
        /^By <a href="[^"]*\/about\/">Ann<\/a>, see tax and more$/,
      );
      expect(note).toBeUndefined();
      expect(await publish()).toMatchObject({ action: "unchanged" });
    });

    test("a form has all unused keys, and the new categories", async () => {
      const keys = Array.from({ length: 20 }, (_, index) => `unknown${index}`);
      const header = keys.map((key) => `${key}: 1`).join("\n");
      const { site, publish } = await writing(`categories: [Lakes]\n${header}`);
      await publish();
      expect(site.forms[0]).toContain(keys.join(", "));
      if (!isGhost) expect(site.forms[0]).toContain("Categories: Lakes (new)");
    });

    test("the result of a hidden, limited post with many notices names each in 150 tokens", async () => {
      const header = `${limit}\ndraft: true\ncover: cover.png\ncover_caption: By Ann\ntags: [sea]`;
      const { call } = await writing(header, "[The workbook](workbook.pdf) says so.[^1]\n\n[^1]: Page 2.");
      const { text } = await call("publish_draft");
      expect(text).toMatch(/Preview: .*workbook\.pdf.*draft: true/s);
      expect(tokensOf(JSON.stringify(A) + text)).toBeLessThanOrEqual(150);
    });
  },
);
