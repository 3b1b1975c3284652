import { rmSync } from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { afterReading, closeSites, draft, prose, TestSite, YES } from "../../support/site.ts";

afterEach(closeSites);

const series = () => ({
  "series/one.md": draft("One", "On to [two](two.md), and [[three]]."),
  "series/two.md": draft("Two", "Back to [one](one.md)."),
  "series/three.md": draft("Three", prose(3), "draft: true"),
  "series/later.md": draft("Later", prose(4), "date: 2099-01-01"),
  "other.md": draft("Other"),
});
const firstRows = (form) => form.split("  \n").slice(0, 3);
const titles = async (site) => (await site.posts()).map(({ title }) => title).sort();

describe("publish_draft with paths", () => {
  it("asks once, counts the posts by what readers will see, and links them to each other", async () => {
    const site = new TestSite(series());
    const reply = await (await site.serve()).call("publish_draft", { paths: ["series/*"] });

    expect(site.forms.map(firstRows)).toEqual([
      [
        "Publish 4 posts: “Later”, “One”, “Three”, “Two”. 2 notices.",
        "2 live, 1 scheduled, 1 hidden; 3 for everyone.",
        "Blog: the embedded blog.",
      ],
    ]);
    expect(reply.text).toContain("Wrote 4 posts. Blog: the embedded blog.");
    expect(reply.text).toContain("series/two.md: created, published, /posts/two");
    expect(reply.text).toMatch(/Notice: series\/one\.md: .*three/);
    const html = Object.fromEntries((await site.posts()).map((post) => [post.slug, post.body_html]));
    expect(html.one).toBe('<p>On to <a href="/posts/two">two</a>, and three.</p>\n');
    expect(html.two).toContain('href="/posts/one"');
    expect(html.other).toBeUndefined();
  });

  it("writes nothing on a no", async () => {
    const site = new TestSite(series());
    const session = await site.serve({ onForm: () => afterReading({ action: "decline" }) });
    expect((await session.call("publish_draft", { paths: ["**"] })).text).toContain(
      "The question: Publish 5 posts on",
    );
    expect(await site.posts()).toEqual([]);
  });

  it("says what it leaves out, and asks nothing when all is done", async () => {
    const site = new TestSite({
      "a.md": draft("A"),
      "b.md": draft("B"),
      "c.md": draft("C"),
      "bad.md": "No title.",
    });
    const session = await site.serve();
    await session.call("publish_draft", { path: "a.md" });
    const reply = await session.call("publish_draft", { paths: ["*.md"] });

    expect(site.forms[1]).toMatch(
      /^Publish 2 posts: “B”, “C”\..*Not written: 1 blocked, 1 unchanged \(bad\.md\)/s,
    );
    expect(reply.text).toMatch(/Blocked: bad\.md: .*No title/);
    expect(await session.call("publish_draft", { paths: ["*.md", "!bad.md"] })).toMatchObject({
      isError: false,
      text: "Nothing to write on the embedded blog: 3 unchanged.",
    });
    expect((await session.call("publish_draft", { paths: ["*.md"] })).isError).toBe(true);
    expect(site.forms).toHaveLength(2);
  });

  it("states a loss in its first row where no page can open", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const session = await site.serve();
    await session.call("publish_draft", { paths: ["*.md"] });
    await site.sql("update posts set title = 'Theirs' where slug = 'b'");
    site.write({ "a.md": draft("A", "New text.") });
    await session.call("publish_draft", { paths: ["*.md"] });

    expect(site.forms[1].split("  \n").slice(0, 3)).toEqual([
      "“B”: Edits made on the blog will be lost: title.",
      "Write 2 posts: “B”, “A”.",
      "2 live; for everyone. Blog: the embedded blog.",
    ]);
  });

  it.each([
    ["a file that appears", { "c.md": draft("C") }, ["A", "B"]],
    ["a blocked draft that is fixed", { "bad.md": draft("Fixed") }, ["A", "B"]],
    ["a draft that changes", { "b.md": draft("Unseen") }, ["A"]],
  ])("never lets a yes cover %s during the question", async (_, files, allowed) => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B"), "bad.md": "No title." });
    const session = await site.serve({
      onForm: () => {
        site.write(files);
        return YES;
      },
    });
    await session.call("publish_draft", { paths: ["*.md"] });
    expect(site.forms).toHaveLength(1);
    expect(allowed).toEqual(expect.arrayContaining(await titles(site)));
  });

  it("names the post that the blog refused, and writes the others", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B"), "c.md": draft("C") });
    const session = await site.serve();
    await session.call("publish_draft", { path: "a.md" });
    await site.sql(
      "create trigger no_b before insert on posts when new.slug = 'b' begin select raise(abort, 'not this one'); end",
    );
    const reply = await session.call("publish_draft", { paths: ["b.md", "c.md"] });

    expect(reply.isError).toBe(true);
    expect(reply.text).toMatch(
      /^Wrote 1 post; 1 failed\..*\nb\.md: Nothing was written.*not this one.*\nc\.md: created/,
    );
    expect(await titles(site)).toEqual(["A", "C"]);
  });

  it("keeps the result of 300 posts short", async () => {
    const files = Array.from({ length: 300 }, (_, n) => [
      `p${n}.md`,
      draft(`Post ${n}`, `[gone](gone${n}.md)`),
    ]);
    const site = new TestSite(Object.fromEntries(files));
    const { text } = await (await site.serve()).call("publish_draft", { paths: ["*.md"] });

    expect(text).toContain("And 280 more; publish_status lists all.");
    expect(text.match(/^Notice: .*/gm)).toEqual([expect.stringContaining("p0.md, and 299 more like it: ")]);
    expect(text.length).toBeLessThan(1500);
  });

  it.each([
    [{}, "Pass either path"],
    [{ path: "other.md", paths: ["other.md"] }, "Pass either path"],
    [{ paths: ["other.md", "series/on.md"] }, "series/one.md"],
    [{ paths: ["nowhere/*"] }, "No draft matches"],
    [{ path: "*.md" }, "*.md"],
    [{ paths: ["series/*"], post: "one" }, "takes exactly one draft"],
  ])("refuses %j before it asks", async (input, message) => {
    const site = new TestSite(series());
    const reply = await (await site.serve()).call("publish_draft", input);
    expect([reply.isError, reply.text, site.forms]).toEqual([true, expect.stringContaining(message), []]);
  });

  it("gives the terminal command for all of them to a host that cannot ask", async () => {
    const session = await new TestSite(series()).serve({ onForm: undefined });
    const reply = await session.call("publish_draft", { paths: ["series/*", "other.md"] });
    expect(reply.text).toMatch(/ publish \S+ ['"]series\/\*['"] other\.md /);
  });
});

it("previews several drafts, a line each", async () => {
  const site = new TestSite({ ...series(), "bad.md": "No title." });
  const { text } = await (await site.serve()).call("preview_publish", { paths: ["**"] });

  expect(text).toContain("5 new, 0 to update, 0 unchanged, 1 blocked.");
  expect(text).toContain("new      series/three.md | Three | three | draft, hidden");
  expect(text).toMatch(/blocked {2}bad\.md\n.*No title/);
  expect([await site.posts(), site.forms]).toEqual([[], []]);
});

describe("undo_publish with paths", () => {
  it("takes each post one step back on one yes, and passes over drafts that have none", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B"), "c.md": draft("C") });
    const session = await site.serve();
    await session.call("publish_draft", { path: "a.md" });
    const before = await site.dump();
    site.write({ "a.md": draft("A again") });
    await session.call("publish_draft", { paths: ["a.md", "b.md"] });
    const reply = await session.call("undo_publish", { paths: ["*.md"] });

    expect(firstRows(site.forms[2]).slice(0, 2)).toEqual([
      "Undo the last change to 2 posts: “A”, “B”.",
      "1 deleted, 1 restored; 1 for everyone.",
    ]);
    expect(reply.text).toContain("b.md: deleted");
    expect(await site.dump()).toEqual(before);
  });

  it("leaves out a post that the last batch did not change, unless it is named", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const session = await site.serve();
    await session.call("publish_draft", { paths: ["*.md"] });
    site.write({ "b.md": draft("B again"), "c.md": draft("C") });
    await session.call("publish_draft", { paths: ["*.md"] });
    const reply = await session.call("undo_publish", { paths: ["*.md"] });

    expect(site.forms[2]).toMatch(/Not written: 1 left out \(a\.md\).*“B”, taking back the update of \d{4}/s);
    expect(reply.text).toMatch(/Left out: a\.md: Its last change, the first publish of .* name it\./);
    expect(await titles(site)).toEqual(["A", "B"]);

    await session.call("publish_draft", { path: "c.md" });
    await session.call("undo_publish", { paths: ["*.md", "a.md"] });
    expect(await titles(site)).toEqual(["B"]);
  });

  it("takes a batch back whole, though it was written in several transactions", async () => {
    const site = new TestSite(
      Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`p${n}.md`, draft(`P${n}`)])),
    );
    await site.run("publish", "*.md", "--yes");
    await site.run("undo", "*.md", "--yes");
    expect(await titles(site)).toEqual([]);
  });

  it("goes back only one step for a post that is named twice, and finds the post of a file that is gone", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B") });
    const session = await site.serve();
    await session.call("publish_draft", { paths: ["*.md"] });
    site.write({ "a.md": draft("A again") });
    await session.call("publish_draft", { path: "a.md" });
    rmSync(path.join(site.folder, "b.md"));

    expect((await session.call("undo_publish", { paths: ["a.md", "a", "b.md"] })).isError).toBe(false);
    expect(await titles(site)).toEqual(["A"]);
  });
});

describe("in a terminal", () => {
  it("undoes a glob, but not an edit made on the blog under --yes alone", async () => {
    const site = new TestSite({ "a.md": draft("A"), "b.md": draft("B"), "c.md": draft("C") });
    await site.run("publish", "*.md", "--yes");
    await site.sql("update posts set title = 'Theirs' where slug = 'b'");
    const { code, output } = await site.run("undo", "*.md", "--yes");

    expect(output).toContain("0 to restore, 0 to hide, 2 to delete, 0 unchanged, 1 blocked.");
    expect([code, await titles(site)]).toEqual([1, ["Theirs"]]);
  });

  it("ends with the notices grouped and counted", async () => {
    const site = new TestSite({
      ...Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`p${n}.md`, draft(`P${n}`, `[x](gone${n}.md)`)])),
      "chart.md": draft("Chart", "```mermaid\ngraph TD\n```"),
    });
    const { output } = await site.run("publish", "*.md", "--yes");
    expect(output.split("Wrote 6 posts. Blog: the embedded blog.\n")[1].trimEnd().split("\n")).toEqual([
      "Notices:",
      expect.stringMatching(/^ {2}p1\.md, and 4 more like it: .*gone1\.md/),
      expect.stringMatching(/^ {2}chart\.md: .*mermaid/),
    ]);
  });
});
