// What the person can do on the page besides saying yes or no, and what the model is told of it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import { FakeBrowser } from "../../support/browser.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

const scratch = new Scratch();
afterEach(async () => {
  await closeSites();
  scratch.remove();
});

const KEEP = "Keep the blog’s edits";
const A = { path: "a.md" };
const ALL = { paths: ["*.md"] };
const BRIEFLY = ["--confirm-wait", "1"];
const text = (first = "First.", last = "Last.") =>
  draft("Post", `${first}\n\nMiddle.\n\n${last}`, "excerpt: Short.");

async function asking(site, args = []) {
  const browser = new FakeBrowser(scratch);
  const session = await site.serve({ onForm: undefined, env: browser.env, args });
  const ask = async (input, tool = "publish_draft") => {
    const reply = session.call(tool, input);
    reply.catch(() => undefined);
    return { reply, tab: await browser.nextTab() };
  };
  return { ask, session };
}

/** Each of the drafts is published, and then has its last paragraph changed on the blog. */
async function editedOnBlog(...names) {
  const site = new TestSite(
    Object.fromEntries(names.map((name) => [name, text().replace("Post", `Post ${name[0]}`)])),
  );
  await site.run("publish", "*.md", "--yes");
  await site.sql(
    "update posts set body_markdown = replace(body_markdown, 'Last.', 'Theirs.'), body_html = replace(body_html, 'Last.', 'Theirs.')",
  );
  const read = (name) => readFileSync(path.join(site.folder, name), "utf8");
  const edit = (name, from, to) => site.write({ [name]: read(name).replace(from, to) });
  return { site, read, edit };
}

const post = (tab, body) => fetch(tab.address, { method: "POST", body });
const titles = async (site) => (await site.posts()).map(({ title }) => title).sort();

describe("keeping the blog's edits", () => {
  it("merges them into the draft, and writes the new plan only on a yes of its own", async () => {
    const { site, read, edit } = await editedOnBlog("a.md");
    edit("a.md", "First.", "Mine.");
    const before = await site.dump();
    const { tab, reply } = await (await asking(site)).ask(A);

    const next = await tab.click(KEEP);
    expect(next).toMatch(/^The blog's edits were merged into a\.md\..* Cancel Publish$/);
    expect(read("a.md")).toContain("Mine.\n\nMiddle.\n\nTheirs.");
    await post(tab, "decision=approve");
    expect(await site.dump()).toEqual(before);

    await (await tab.reloaded()).click("Publish");
    expect((await reply).structured).toMatchObject({
      action: "updated",
      note: expect.stringMatching(/merged into a\.md.*the file has changed, from version \w+ to \w+/),
    });
    expect(await site.posts()).toMatchObject([{ body_html: expect.stringMatching(/Mine.*Theirs/s) }]);
  });

  it("ends the review where nothing is left to publish", async () => {
    const { site, read } = await editedOnBlog("a.md");
    const { tab, reply } = await (await asking(site)).ask(A);
    expect(await tab.click(KEEP)).toContain("Edits kept, and nothing left to publish");
    expect(read("a.md")).toContain("Theirs.");
    expect((await reply).structured).toMatchObject({
      action: "unchanged",
      note: expect.stringContaining("merged into a.md"),
    });
  });

  it("waits while a conflict is resolved, and tells the model of it meanwhile", async () => {
    const { site, read, edit } = await editedOnBlog("a.md");
    edit("a.md", "Last.", "Mine.");
    const { ask, session } = await asking(site, BRIEFLY);
    const { tab } = await ask(A);

    expect(await tab.click(KEEP)).toMatch(/has to be fixed first.*both sides changed the same words/);
    expect(read("a.md")).toMatch(/Mine\..*Theirs\./s);
    expect((await session.call("publish_status")).text).toMatch(/merged into a\.md.*both sides changed/);
    await post(tab, "decision=approve");
    expect(await site.posts()).toMatchObject([{ body_html: expect.stringContaining("Theirs.") }]);

    site.write({ "a.md": text("First.", "Ours.") });
    expect(await (await tab.reloaded()).click("Publish")).toMatch(/^✓ Published(?!.*both sides)/);
  });

  it("still lists as a loss an edit that has no place in the draft", async () => {
    const site = new TestSite({
      "a.md": draft("Post", "First.\n\nA claim.[^1]\n\nLast.\n\n[^1]: Teh source."),
    });
    await site.run("publish", "a.md", "--yes");
    await site.sql(
      "update posts set body_html = replace(replace(body_html, 'Last.', 'Theirs.'), 'Teh', 'The')",
    );
    site.write({ "a.md": draft("Post", "First.\n\nLast.") });
    const { tab } = await (await asking(site)).ask(A);

    expect(await tab.click(KEEP)).toMatch(
      /What the blog would lose(?!.*Theirs.*Your changes).*The source.*Overwrite/,
    );
    expect(readFileSync(path.join(site.folder, "a.md"), "utf8")).toBe(draft("Post", "First.\n\nTheirs."));
  });

  it("is offered again if the draft goes back to its text before the merge", async () => {
    const { site, read, edit } = await editedOnBlog("a.md");
    edit("a.md", "First.", "Mine.");
    const unmerged = read("a.md");
    const { tab } = await (await asking(site)).ask(A);
    await tab.click(KEEP);
    site.write({ "a.md": unmerged });
    expect(await tab.text()).toMatch(
      /Edits made on the blog will be lost.* Keep the blog’s edits Overwrite Cancel$/,
    );
  });

  it("is told to the model after a no too", async () => {
    const { site, edit } = await editedOnBlog("a.md");
    edit("a.md", "First.", "Mine.");
    const { tab, reply } = await (await asking(site)).ask(A);
    await tab.click(KEEP);
    expect(await tab.click("Cancel")).toContain("merged into a.md");
    expect((await reply).text).toMatch(/said no.*merged into a\.md/s);
  });

  it("merges nothing that was not shown", async () => {
    const { site, read } = await editedOnBlog("a.md");
    const { tab } = await (await asking(site)).ask(A);
    await tab.text();
    await site.sql("update posts set title = 'Unseen'");
    expect(await (await post(tab, "decision=keep")).text()).toContain("The post changed on the blog");
    expect(read("a.md")).not.toMatch(/Theirs|Unseen/);
  });

  it("is the only answer that counts, if Overwrite follows it at once", async () => {
    const { site, edit } = await editedOnBlog("a.md");
    edit("a.md", "First.", "Mine.");
    const before = await site.dump();
    const { tab } = await (await asking(site)).ask(A);
    await Promise.all([
      post(tab, "decision=keep"),
      post(tab, "decision=keep"),
      post(tab, "decision=approve"),
    ]);
    expect(await site.dump()).toEqual(before);
  });

  it("takes each post of a batch its own way, and none that is left out", async () => {
    const { site, read, edit } = await editedOnBlog("a.md", "b.md", "c.md", "d.md");
    edit("a.md", "First.", "Mine.");
    edit("b.md", "Last.", "Mine.");
    const { tab, reply } = await (await asking(site)).ask(ALL);
    await tab.click("Leave out: Post d");

    const next = await (await tab.reloaded()).click(KEEP);
    expect(next).toMatch(
      /merged into a\.md, b\.md, c\.md\..*Now blocked: b\.md No longer in this list: c\.md/,
    );
    expect(read("d.md")).not.toContain("Theirs.");
    await (await tab.reloaded()).click("Publish");
    expect((await reply).text).toMatch(
      /^Wrote 1 post\..*Blocked: b\.md.*Left out: d\.md.*merged into a\.md, b\.md, c\.md/s,
    );
    for (const { body_html } of await site.posts()) expect(body_html).toContain("Theirs.");
  });

  it("saves them in the draft before an undo takes them off the blog, and is not offered twice", async () => {
    const { site, read } = await editedOnBlog("a.md");
    const { tab, reply } = await (await asking(site)).ask(A, "undo_publish");
    expect(await tab.click(KEEP)).toMatch(/merged into a\.md.* Cancel Delete$/);
    await (await tab.reloaded()).click("Delete");
    expect((await reply).structured).toMatchObject({ action: "deleted" });
    expect(read("a.md")).toContain("Theirs.");
  });
});

describe("leaving posts out", () => {
  const NAMES = ["a", "b", "c", "d"];

  it("writes exactly those that stay, as they were shown, with no link to a post that is not there", async () => {
    const some = fc.subarray(NAMES);
    const cases = fc.record({
      links: fc.tuple(some, some, some, some),
      leftOut: fc.subarray(NAMES, { minLength: 1, maxLength: 3 }),
    });
    const property = fc.asyncProperty(cases, async ({ links, leftOut }) => {
      const bodyOf = (index) => `See ${links[index].map((name) => `[${name}](${name}.md)`).join(", ")}.`;
      const site = new TestSite(
        Object.fromEntries(NAMES.map((name, index) => [`${name}.md`, draft(name, bodyOf(index))])),
      );
      const { tab, reply } = await (await asking(site)).ask(ALL);
      for (const name of leftOut) await tab.click(`Leave out: ${name}`);
      await post(tab, "decision=approve");
      expect(await site.posts()).toEqual([]);
      await (await tab.reloaded()).click("Publish");
      await reply;

      const staying = NAMES.filter((name) => !leftOut.includes(name));
      expect(await titles(site)).toEqual(staying);
      for (const { title, body_html } of await site.posts()) {
        const linked = Array.from(body_html.matchAll(/href="\/posts\/(\w+)"/g), ([, name]) => name);
        expect(linked).toEqual(links[NAMES.indexOf(title)].filter((name) => staying.includes(name)));
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 6 });
  });

  it("says which posts change with it, and can be taken back", async () => {
    const site = new TestSite({ "a.md": draft("A", "See [B](b.md)."), "b.md": draft("B") });
    const { tab } = await (await asking(site)).ask(ALL);
    expect(await tab.click("Leave out: B")).toMatch(/^Other posts have changed too\..*changed: a\.md/);
    await tab.click("Put back: B");
    await (await tab.reloaded()).click("Publish");
    expect(await site.posts()).toMatchObject([{ body_html: expect.stringContaining('href="/posts/b"') }, {}]);
  });

  it("offers no yes once all are left out", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const { tab } = await (await asking(site)).ask(ALL);
    await tab.click("Leave out: A");
    expect(await tab.click("Leave out: B")).toMatch(/No post will change.* Cancel Not written/);
    await post(await tab.reloaded(), "decision=approve");
    expect(await tab.click("Put back: B")).toContain("1 post will be written");
  });

  it("holds when the model asks again", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const { ask } = await asking(site, BRIEFLY);
    await (await ask(ALL)).tab.click("Leave out: A");
    await (await ask(ALL)).tab.click("Publish");
    expect(await titles(site)).toEqual(["B"]);
  });
});

it.each(["decision=keep", "decision=retry", "leave=0", "include=0"])(
  "takes %s only from the page itself",
  async (body) => {
    const { site, read } = await editedOnBlog("a.md");
    const { tab } = await (await asking(site)).ask(A);
    const fromElsewhere = await fetch(tab.address, { method: "POST", body, headers: { origin: "null" } });
    await fetch(`${tab.address}?${body}`);
    expect(fromElsewhere.status).toBe(403);
    expect(read("a.md")).not.toContain("Theirs.");
  },
);

describe("a newer request about some of the same posts", () => {
  const files = { "a.md": draft("A"), "b.md": draft("B"), "c.md": draft("C") };
  const WITHOUT_C = { paths: ["*.md", "!c.md"] };

  it("replaces the first", async () => {
    const site = new TestSite(files);
    const { ask } = await asking(site, BRIEFLY);
    const first = await ask(ALL);
    const second = await ask(WITHOUT_C);
    expect(await (await post(first.tab, "decision=approve")).text()).toContain(
      "No longer in this list: c.md",
    );
    expect(await site.posts()).toEqual([]);
    await second.tab.click("Publish");
    await post(first.tab, "decision=approve");
    expect(await titles(site)).toEqual(["A", "B"]);
  });

  it("ends the first even if it has nothing to write", async () => {
    const site = new TestSite(files);
    await site.run("publish", "a.md", "b.md", "--yes");
    const { ask, session } = await asking(site, BRIEFLY);
    const { tab } = await ask(ALL);
    await session.call("publish_draft", WITHOUT_C);
    expect(await tab.text()).toContain("a newer request took its place");
  });

  it.each([
    ["another request", async (_site, ask) => (await ask(WITHOUT_C, "undo_publish")).tab.click("Restore")],
    ["a terminal", (site) => site.run("undo", "*.md", "--yes")],
  ])("never turns an undo into a further step, after %s has undone", async (_name, undoElsewhere) => {
    const site = new TestSite(files);
    await site.run("publish", "*.md", "--yes");
    site.write(
      Object.fromEntries(Object.entries(files).map(([name, content]) => [name, `${content}More.\n`])),
    );
    await site.run("publish", "*.md", "--yes");
    const { ask } = await asking(site, BRIEFLY);
    const { tab } = await ask(ALL, "undo_publish");
    await undoElsewhere(site, ask);

    expect(await tab.html()).not.toContain("<button");
    expect(await titles(site)).toEqual(["A", "B", "C"]);
  });
});
