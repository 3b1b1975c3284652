// What every kind of blog has to do, seen through a real client.
import { closeDatabases } from "@draftwire/testing/databases";
import { writeFiles } from "@draftwire/testing/files";
import { afterAll, describe, expect, it } from "vitest";
import { PNG } from "../support/articles.ts";
import { CONTRACT_BLOGS, closeContractBlogs, scratch, serveBlog } from "../support/contract-blogs.ts";
import { startHook } from "../support/refresh-hook.ts";
import { draft, YES } from "../support/site.ts";

afterAll(async () => {
  await closeContractBlogs();
  await closeDatabases();
});

const A = { path: "a.md" };

for (const { kind, isMissing, isSource, create } of CONTRACT_BLOGS) {
  describe.skipIf(isMissing)(kind, () => {
    const shown = isSource ? "pushed" : "live";

    async function start(text = draft("One", "First ![](a.png)", "tags: [x, y]")) {
      const blog = await create();
      const place = { folder: scratch.folder({ "a.md": text, "a.png": PNG }), data: scratch.folder() };
      const write = (files) => writeFiles(place.folder, files);
      return {
        blog,
        write,
        session: await serveBlog(blog, place),
        serve: (options) => serveBlog(blog, place, options),
      };
    }

    it("tells the site a post's old and new address", async () => {
      const [{ write, serve }, hook] = [await start(draft("One")), await startHook()];
      const session = await serve({ env: { DRAFTWIRE_REFRESH: hook.address } });
      const first = (await session.call("publish_draft", A)).structured.url;
      write({ "a.md": draft("One", "Some text.", "slug: moved") });
      const second = (await session.call("publish_draft", A)).structured.url;
      // WordPress's plain addresses hold no slug.
      expect(second).toMatch(/moved|\?p=/);
      expect(hook.urls()).toEqual([[first], [...new Set([first, second])]]);
    });

    it("publishes, updates and hides a post, and takes each step back", async () => {
      const { blog, write, session } = await start();
      const states = [await blog.posts()];
      await session.call("publish_draft", A);
      const [image] = await blog.images();
      expect(await blog.posts()).toEqual([
        {
          slug: "a",
          title: "One",
          html: `<p>First <img src="${image}" alt=""></p>\n`,
          isLive: true,
          tags: ["x", "y"],
        },
      ]);
      expect((await session.call("publish_draft", A)).structured.action).toBe("unchanged");
      expect((await session.call("publish_status")).text).toContain(`a.md | ${shown}`);

      states.push(await blog.posts());
      write({ "a.md": draft("Two", "Second ![](a.png)", "tags: [y, z]") });
      await session.call("publish_draft", A);
      expect(await blog.posts()).toMatchObject([
        { title: "Two", html: expect.stringContaining(image), tags: ["y", "z"] },
      ]);
      states.push(await blog.posts());
      await session.call("unpublish_post", { post: "a" });
      expect(await blog.posts()).toMatchObject([{ title: "Two", isLive: false }]);

      for (const [step, state] of states.reverse().entries()) {
        expect(await blog.images()).toEqual(isSource && step === 0 ? [] : [image]);
        await session.call("undo_publish", A);
        expect(await blog.posts()).toEqual(state);
      }
      expect(await blog.images()).toEqual(blog.keepsImages ? [image] : []);
    });

    it("saves only over the version that the person was shown, and leaves no image of a save that it drops", async () => {
      const { blog, write, session, serve } = await start(draft("One"));
      await session.call("publish_draft", A);
      write({ "a.md": draft("Two", "![](a.png)") });
      const editing = await serve({ onForm: () => blog.retitle("Edited").then(() => YES) });
      expect(await editing.call("publish_draft", A)).toMatchObject({
        isError: true,
        text: expect.stringContaining("changed on the blog"),
      });
      expect(await blog.posts()).toMatchObject([{ title: "Edited" }]);
      expect(await blog.images()).toHaveLength(blog.keepsImages ? 1 : 0);
      expect((await session.call("preview_publish", A)).text).toContain("would be lost: title");
    });

    it("writes no post whose image changed after the question", async () => {
      const { blog, write, serve } = await start();
      const onForm = () => {
        write({ "a.png": "not an image" });
        return YES;
      };
      expect((await (await serve({ onForm })).call("publish_draft", A)).text).toMatch(
        /^Nothing was written.*a\.png changed/,
      );
      expect([await blog.posts(), await blog.images()]).toEqual([[], []]);
    });

    it("is found out when it drops a paragraph, which is quoted", async () => {
      const { blog, write, session } = await start(draft("One", "First."));
      await session.call("publish_draft", A);
      await blog.misbehave("drops");
      write({ "a.md": draft("One", "First, anew.\n\nSecond paragraph.\n\nThird.") });
      const reply = await session.call("publish_draft", A);
      expect(reply.text).toMatch(/does not keep all of the body. (Removed|Changed): “Second paragraph.”/);
      expect(reply.isError).toBe(true);
      // A database takes the write back, and a site cannot.
      const isKept = (await blog.posts())[0].html.includes("Third.");
      expect(reply.text).toMatch(isKept ? /^Updated/ : /^Nothing was written/);
      expect((await session.call("publish_status")).text).toContain(`a.md | changed, ${shown}`);
    });

    it.each(["One", "Two"])(
      "is found out when it ignores the new text of a post titled %s",
      async (title) => {
        const { blog, write, session } = await start(draft("One", "First."));
        await session.call("publish_draft", A);
        await blog.misbehave("ignores");
        write({ "a.md": draft(title, "Other words.") });
        const reply = await session.call("publish_draft", A);
        expect([reply.isError, reply.text]).toEqual([
          true,
          expect.stringMatching(/ignored the update.*Other words/),
        ]);
        const isRetitled = (await blog.posts())[0].title === "Two";
        expect(reply.text).toMatch(isRetitled ? /^Updated/ : /^Nothing was written/);
        expect((await session.call("publish_status")).text).toContain(`a.md | changed, ${shown}`);
      },
    );

    it.skipIf(isSource)(
      "is found out when it widens an audience, and the post is not left for all to read",
      async () => {
        const { blog, write, session } = await start();
        write({ "a.md": draft("One", "First.", blog.limit) });
        await session.call("publish_draft", A);
        await blog.misbehave("widens");
        write({ "a.md": draft("One", "A secret.", blog.limit) });
        const reply = await session.call("publish_draft", A);
        expect([reply.isError, reply.text]).toEqual([
          true,
          expect.stringContaining("made the post live for everyone"),
        ]);
        expect(await blog.posts()).toMatchObject([{ isLive: false }]);
      },
    );

    it("blocks a limit on readers that it cannot enforce, whatever the status", async () => {
      const { blog, write, session } = await start();
      const unenforced = blog.limit.startsWith("password") ? "access: paid" : "password: sesame";
      for (const header of [unenforced, "visibility: Gold", `visibility: public\n${unenforced}`]) {
        write({ "a.md": draft("One", "A secret.", header) });
        for (const status of [undefined, "published", "draft"]) {
          const { text } = await session.call("publish_draft", { ...A, status });
          expect(text).toMatch(/^Nothing was written. a.md is blocked/);
          expect(text).not.toContain("sesame");
        }
      }
      expect(await blog.posts()).toEqual([]);
    });

    it("tells the site no address of a post that readers cannot see", async () => {
      const { write, serve } = await start(draft("One", "Soon.", "draft: true"));
      const hook = await startHook();
      const session = await serve({ env: { DRAFTWIRE_REFRESH: hook.address } });
      await session.call("publish_draft", A);
      write({ "a.md": draft("One", "Soon.", "slug: shown") });
      const { url } = (await session.call("publish_draft", A)).structured;
      expect(hook.urls()).toEqual([[url]]);
    });

    it("makes one post when three processes say yes at once", async () => {
      const { blog, session, serve } = await start();
      const sessions = [session, await serve(), await serve()];
      const replies = await Promise.all(sessions.map((each) => each.call("publish_draft", A)));
      expect(replies.filter(({ text }) => text.startsWith("Created"))).toHaveLength(1);
      expect([(await blog.posts()).length, (await blog.images()).length]).toEqual([1, 1]);
    });
  });
}
