// Jobs on posts that have no draft, each in a few calls.
import { connect } from "@draftwire/testing/client";
import { tokensOf } from "@draftwire/testing/tokens";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { database, MARKED_BLOGS, machine, machineFolders } from "../support/machines.ts";
import { closeRepositories, GIT_ENV } from "../support/repositories.ts";
import { draft, YES } from "../support/site.ts";

const sessions = [];
afterAll(async () => {
  await Promise.all(sessions.map((session) => session.close()));
  machineFolders.remove();
  await closeRepositories();
});

const [OLD, NEW] = ["https://old.example/guide?a=1&b=2", "https://new.example/guide?a=1&b=2"];
const DATED = "date: 2020-01-02";
const POSTS = {
  ...Object.fromEntries(
    ["one", "two", "three"].map((name) => [
      `${name}.md`,
      draft(`Post ${name}`, `Read [the guide](${OLD}) on ${name}.`, `${DATED}\ntags: [howto]`),
    ]),
  ),
  "bare.md": draft("It's Bare", "Walnuts grow on *tall* trees.", DATED),
  "twin.md": draft("Twin", "The first of two.", `${DATED}\ntags: [howto]`),
  "twin-2.md": draft("Twin", "Another with that name.", `${DATED}\ntags: [howto]`),
};

const SQL = { name: "SQL", isMissing: false, start: async () => ({ stop: () => {}, fresh: database }) };

for (const { name, isMissing, start } of [...MARKED_BLOGS, SQL]) {
  describe.skipIf(isMissing)(`on ${name}`, () => {
    let kind: Awaited<ReturnType<typeof start>>;
    let blog: Awaited<ReturnType<typeof kind.fresh>>;
    beforeAll(async () => {
      kind = await start();
      blog = await kind.fresh();
      await kind.server?.php?.(
        "$wp_rewrite->set_permalink_structure('/%year%/%postname%/'); flush_rewrite_rules(false);",
      );
      const { code, output } = await machine(blog, POSTS).publish("*.md");
      expect(code, output).toBe(0);
    });
    afterAll(() => kind?.stop());

    async function serve(files = {}) {
      const { folder, flags } = machine(blog, files);
      const spent = { questions: 0, tokens: 0 };
      const onForm = () => {
        spent.questions++;
        return YES;
      };
      const env = { ...GIT_ENV, ...blog.env, BROWSER: "none" };
      const publish = await connect("publish", [folder, ...flags], { env, onForm });
      const drafts = await connect("drafts", [folder, "--write", "--data", machineFolders.folder()]);
      sessions.push(publish, drafts);
      const call = async (tool, input) => {
        const { text, isError } = await (tool === "edit_draft" ? drafts : publish).call(tool, input);
        expect(isError, text).toBe(false);
        spent.tokens += tokensOf(`${tool} ${JSON.stringify(input)} ${text}`);
        return text;
      };
      return { call, spent };
    }

    it("a link is changed in every post that has it", async () => {
      const { call, spent } = await serve();
      expect(await call("pull_post", { query: OLD })).toMatch(/^3 new drafts/);
      expect(await call("edit_draft", { paths: ["**"], edits: [{ old: OLD, new: NEW }] })).toContain(
        "3 places in 3",
      );
      expect(await call("publish_draft", { paths: ["**"] })).toMatch(/^Wrote 3 posts/);
      expect(spent.questions).toBe(2);
      expect(spent.tokens).toBeLessThan(500);
      expect(await call("list_posts", { query: OLD })).toBe("No posts match.");
      expect(await call("list_posts", { query: NEW })).toMatch(/^3 posts.*\n {2}.*new\.example/s);
      expect(await (await serve()).call("pull_post", { posts: ["one", "bare", "one"] })).toMatch(
        /^2 new drafts/,
      );
    });

    it("a list gives the untagged posts, each address, and the words around a match", async () => {
      const { call } = await serve();
      const untagged = await call("list_posts", { untagged: true });
      expect(untagged).toMatch(/ \| bare \| .* \| - \| \S*\/bare\/?$/m);
      expect(untagged).not.toContain("howto");
      for (const query of ["-walnuts", "draftwire"])
        expect(await call("list_posts", { query })).toBe("No posts match.");
      expect(await call("list_posts", { query: "walnuts" })).toMatch(
        /\n {2}Walnuts grow on \*?tall\*? trees/,
      );
    });

    it("a wikilink finds the one live post of that title, and a plan lists links to posts that are not there", async () => {
      const listed = await (await serve()).call("list_posts", { query: "walnuts" });
      const [address] = /\S*\/bare\/?$/m.exec(listed);
      const [gone, later] = ["gone", "later"].map((slug) => address.replace("bare", slug));
      const body = `[[it’s bare]], [[Twin]], [[Nothing]], [a](${address}#top), [b](${gone}), [c](${later}), [d](https://example.net/gone/).`;
      const { call } = await serve({
        "new.md": draft("New", body, DATED),
        "later.md": draft("Later", "Soon.", DATED),
      });

      const alone = await call("preview_publish", { path: "new.md" });
      expect(alone).toContain(`where no post is live: ${gone}, ${later}.`);
      expect(alone).toMatch(/shown as their text: \[\[Twin\]\] fits 2 posts.*\[\[Nothing\]\]/);
      expect(await call("publish_draft", { paths: ["*.md"] })).toContain(`where no post is live: ${gone}.`);
      expect(await call("read_post", { post: "new" })).toMatch(/it’s bare\]\([^)]*bare|bare[^>]*>it’s bare/);
      expect(await call("publish_status", {})).not.toMatch(/\| changed/);
    });
  });
}
