// What the last release of format 2 left behind, seen only through the built server. Edit none of its fixtures.
import { closeDatabases, isMissing } from "@draftwire/testing/databases";
import { type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { isWordPressMissing, startWordPress, type WordPress } from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { frozenSite, frozenSqliteBlog } from "../support/format-2.ts";
import { edit, textOf } from "../support/pulling.ts";
import { closeSites } from "../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const fileOf = (slug) => ({ path: `${slug}.md` });

/**
 * `states` and `histories` are by slug. `editOpening` changes a post's "The opening" to "The start", as the blog's
 * own editor would. Each blog has a post "edited", in which a field besides the body was changed there.
 */
function keepsItsStory({ open, states, histories, editOpening }) {
  const untouched = Object.keys(states).filter((slug) => slug !== "edited");

  it("tells the post that was edited on the blog from the untouched ones", async () => {
    const { call } = await open();
    const { text } = await call("publish_status");

    const listed = Array.from(text.matchAll(/^(\w+)\.md \| (\w+)/gm), ([, slug, state]) => [slug, state]);
    expect(Object.fromEntries(listed)).toEqual(states);
  });

  it("rewrites no untouched post", async () => {
    const { call, stateOf } = await open();
    for (const slug of untouched) {
      const before = await stateOf(slug);
      expect((await call("publish_draft", fileOf(slug))).structured.action, slug).toBe("unchanged");
      expect(await stateOf(slug)).toEqual(before);
    }
  });

  it("reads each post's history", async () => {
    const { call } = await open();
    for (const [slug, history] of Object.entries(histories)) {
      const { text } = await call("read_post", { post: slug });
      const entries = text.matchAll(/(\w+) by writer \(terminal\)(, undone)?/g);
      expect(
        Array.from(entries, ([, action, undone = ""]) => action + undone),
        slug,
      ).toEqual(history);
    }
  });

  it("undoes every change, back to the post exactly as it was", async () => {
    const { call, earlier, stateOf } = await open();
    for (const slug of untouched.filter((each) => each in earlier)) {
      for (const [step, state] of earlier[slug].entries()) {
        await call("undo_publish", fileOf(slug));
        expect(await stateOf(slug), `${slug}, ${step + 1} back`).toEqual(state);
      }
    }
  });

  it("has each post as it was left, to merge the edits of both sides", async () => {
    const blog = await open();
    for (const slug of untouched.filter((each) => each !== "linked")) {
      const file = `${slug}.md`;
      edit(blog.site, "The ending", "The close", file);
      const typed = textOf(blog.site, file);
      await editOpening(blog, slug);

      await blog.call("pull_post", { post: slug });
      // A post that is not for everyone brings its mark to the draft.
      const limit = { private: "private", protected: "password", members: "members", paid: "paid" }[
        /title: Once (\w+)/.exec(typed)?.[1]
      ];
      const marked = limit ? typed.replace("\n---\n", `\nvisibility: ${limit}\n---\n`) : typed;
      expect(textOf(blog.site, file)).toBe(marked.replace("The opening", "The start"));
    }
  });
}

describe.each(["sqlite", "postgres"])("a SQLite blog with header columns, and a %s ledger", (ledger) => {
  describe.skipIf(isMissing(ledger))("of format 2", () => {
    const open = () => frozenSqliteBlog(ledger);
    keepsItsStory({
      open,
      states: {
        edited: "changed_on_blog",
        header: "live",
        hidden: "unpublished",
        linked: "live",
        long: "live",
        merged: "live",
        pulled: "live",
        undone: "live",
      },
      histories: {
        header: ["update", "create"],
        hidden: ["unpublish", "create"],
        linked: [],
        long: ["update", "update", "create"],
        merged: ["create"],
        pulled: [],
        undone: ["undo", "update, undone", "create"],
      },
      editOpening: ({ sql }, slug) =>
        sql(
          `update posts set body_markdown = replace(body_markdown, 'The opening', 'The start'),
            body_html = replace(body_html, 'The opening', 'The start') where slug = ?`,
          slug,
        ),
    });

    it("loses neither side's edit of a post that was linked without a write, of which no copy was kept", async () => {
      const { site, call, sql } = await open();
      edit(site, "The ending", "The close", "linked.md");
      await sql("update posts set body_markdown = replace(body_markdown, 'The opening', 'The start')");

      await call("pull_post", { post: "linked" });
      expect(textOf(site, "linked.md")).toMatch(/The start.*The close/s);
    });

    it("merges the edited header column alone", async () => {
      const { site, call } = await open();
      edit(site, "[wood]", "[wood, glue]", "edited.md");
      const typed = textOf(site, "edited.md");

      await call("pull_post", { post: "edited" });
      expect(textOf(site, "edited.md")).toBe(typed.replace("Sheds", "Changed on the blog"));
    });

    it("notices a draft that is put back as it was before its merge", async () => {
      const { site, call } = await open();
      edit(site, "from the blog", "that stays", "merged.md");
      edit(site, "Huts", "Sheds", "merged.md");

      expect((await call("publish_status")).text).toContain("merged.md | changed_on_blog");
    });
  });
});

describe.skipIf(isWordPressMissing())("a WordPress with a ledger of format 2", () => {
  let wordpress: WordPress;
  beforeAll(async () => {
    wordpress = await startWordPress();
  });
  afterAll(() => wordpress?.stop());

  keepsItsStory({
    open: () => frozenSite("wordpress", wordpress),
    states: {
      authored: "live",
      edited: "changed_on_blog",
      plain: "live",
      private: "unpublished",
      protected: "live",
      reopened: "live",
    },
    histories: {
      authored: ["update", "create"],
      plain: ["update", "create"],
      private: ["update", "create"],
      protected: ["update", "create"],
      reopened: ["update", "create"],
    },
    editOpening: ({ sql }, slug) =>
      sql(
        "update wp_posts set post_content = replace(post_content, 'The opening', 'The start') where post_name = ?",
        slug,
      ),
  });
});

describe.skipIf(isGhostMissing())("a Ghost with a ledger of format 2", () => {
  let ghost: Ghost;
  beforeAll(async () => {
    ghost = await startGhost();
  });
  afterAll(() => ghost?.stop());

  keepsItsStory({
    open: () => frozenSite("ghost", ghost),
    states: { authored: "live", edited: "changed_on_blog", members: "live", paid: "live", plain: "live" },
    histories: {
      authored: ["update", "create"],
      members: ["update", "create"],
      paid: ["update", "create"],
      plain: ["update", "create"],
    },
    editOpening: ({ sql }, slug) =>
      sql(
        `update posts set lexical = replace(lexical, 'The opening', 'The start'),
          html = replace(html, 'The opening', 'The start') where slug = ?`,
        slug,
      ),
  });
});
