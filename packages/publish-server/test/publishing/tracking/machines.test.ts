// The same drafts and the same blog, from data directories that know nothing of each other.
import { renameSync, rmSync } from "node:fs";
import path from "node:path";
import { closeDatabases, createDatabase, isMissing } from "@draftwire/testing/databases";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { PNG } from "../../support/articles.ts";
import { database, MARKED_BLOGS, machine, machineFolders, type SharedBlog } from "../../support/machines.ts";
import { closeRepositories } from "../../support/repositories.ts";
import { draft, prose } from "../../support/site.ts";

afterAll(async () => {
  machineFolders.remove();
  await closeRepositories();
  await closeDatabases();
});

const textOf = (ending: string, header = "") =>
  draft("Alpha", `Opening words. %%mine%%\n\n![A cat](cat.png)\n\n${prose(1, 20)}\n\n${ending}`, header);
const FILES = {
  "a.md": textOf("First ending.", "cover: cat.png"),
  "b.md": draft("Beta", "See [the first](a.md)."),
  "cat.png": PNG,
};
const withEnding = (ending: string) => ({ ...FILES, "a.md": textOf(ending, "cover: cat.png") });

for (const { name, isMissing: cannotRun, start } of MARKED_BLOGS) {
  describe.skipIf(cannotRun)(`on ${name}`, () => {
    let kind: Awaited<ReturnType<typeof start>>;
    let blog: SharedBlog;
    let first: ReturnType<typeof machine>;
    beforeAll(async () => {
      kind = await start();
    });
    afterAll(() => kind?.stop());
    beforeEach(async () => {
      blog = await kind.fresh();
      first = machine(blog, FILES);
      expect(await first.publish("*.md")).toMatchObject({ code: 0 });
    });
    const postWith = async (text: string) => (await blog.bodies()).filter((body) => body.includes(text));

    it("a new machine has the same status, writes nothing, and pulls no second file", async () => {
      await first.run("unpublish", "b", "--yes");
      first.write({ "c.md": draft("Gamma") });
      const bodies = await blog.bodies();
      const second = machine(blog, { ...FILES, "c.md": draft("Gamma") });

      expect(await second.status()).toBe(await first.status());
      expect((await second.run("pull", "a", "b", "--yes")).code).toBe(0);
      expect((await second.publish("a.md", "b.md")).code).toBe(0);
      expect(second.names()).toEqual(first.names());
      expect(second.read("a.md")).toBe(FILES["a.md"]);
      expect(await blog.bodies()).toEqual(bodies);
    });

    it("three new checkouts update one post, and so does the first machine after them", async () => {
      const [before] = await postWith("First ending");
      const image = /[^"(\\]+\.png/.exec(before.slice(before.indexOf("Opening")))[0];
      for (const ending of ["Second ending.", "Third ending.", "Fourth ending."])
        expect(await machine(blog, withEnding(ending)).publish()).toMatchObject({ code: 0 });
      expect((await first.run("publish", "a.md")).output).toContain("may be the older version");

      first.write(withEnding("Fourth ending."));
      expect(await first.status()).not.toMatch(/\| changed/);
      first.write(withEnding("Last ending."));
      expect(await first.publish()).toMatchObject({ code: 0 });
      expect(await postWith("ending")).toEqual([expect.stringContaining("Last ending.")]);
      expect((await postWith("ending"))[0]).toContain(image);
    });

    it("a pull brings what another machine has published", async () => {
      await machine(blog, withEnding("Second ending.")).publish();
      await first.run("pull", "a", "--yes");
      expect(first.read("a.md")).toBe(withEnding("Second ending.")["a.md"]);
    });

    it.each([
      ["adds", "Opening words.", "Opening words. The editor's own."],
      ["removes", "Opening words.", "Opening"],
    ])("what an editor %s is not undone without a person's yes", async (_deed, from, to) => {
      await blog.edit("a", from, to);
      const bodies = await blog.bodies();
      const second = machine(blog, FILES);
      expect(await second.status()).toBe(await first.status());
      expect(await second.status()).toContain("changed_on_blog");

      for (const each of [second, machine(blog, withEnding("Second ending."))])
        expect(await each.publish()).toMatchObject({
          code: 1,
          output: expect.stringContaining("would be lost"),
        });
      expect(await blog.bodies()).toEqual(bodies);

      await second.run("pull", "a", "--yes");
      expect(second.read("a.md")).toBe(FILES["a.md"].replace(from, to));
      const third = machine(blog, { ...FILES, "a.md": second.read("a.md") });
      expect(await third.status()).toBe(await second.status());
    });

    it("a draft that was changed on both sides keeps both through a pull", async () => {
      await blog.edit("a", "Opening words.", "The editor's opening.");
      const second = machine(blog, withEnding("Second ending."));
      await second.run("pull", "a", "--yes");
      for (const text of ["The editor's opening.", "Second ending.", "%%mine%%"])
        expect(second.read("a.md")).toContain(text);
    });

    it("a copy of the post leads to one question", async () => {
      await blog.duplicate("a");
      const second = machine(blog, withEnding("Second ending."));
      expect(await second.publish()).toMatchObject({
        code: 1,
        output: expect.stringContaining("may be a copy"),
      });
      expect(await postWith("Second ending")).toEqual([]);

      await second.publish("a.md", "--overwrite");
      expect(await machine(blog, withEnding("Third ending.")).publish()).toMatchObject({ code: 0 });
      expect([(await postWith("Third ending")).length, (await postWith("First ending")).length]).toEqual([
        1, 1,
      ]);
    });

    it("another text under the same file name is asked about", async () => {
      const stranger = machine(blog, { "a.md": draft("Shopping", prose(2, 20)) });
      expect((await stranger.publish()).code).toBe(1);
      expect(await postWith("First ending")).toHaveLength(1);
    });

    it("a draft that has another name or slug keeps its post", async () => {
      const renamed = machine(blog, FILES);
      renameSync(path.join(renamed.folder, "a.md"), path.join(renamed.folder, "alpha.md"));
      expect((await renamed.publish("alpha.md")).code).toBe(0);
      expect((await machine(blog, { ...FILES, "a.md": textOf("Moved.", "slug: new") }).publish()).code).toBe(
        0,
      );
      expect(await postWith("Opening")).toEqual([expect.stringContaining("Moved.")]);
    });

    it("an undo leaves the post as every machine knew it", async () => {
      const [bodies, status] = [await blog.bodies(), await first.status()];
      const second = machine(blog, withEnding("Second ending."));
      await second.publish();
      expect((await machine(blog, FILES).run("undo", "a.md", "--yes")).code).toBe(1);
      expect((await second.run("undo", "a.md", "--yes")).code).toBe(0);
      expect(await blog.bodies()).toEqual(bodies);
      expect([await first.status(), await machine(blog, FILES).status()]).toEqual([status, status]);
    });

    it("several machines that publish a new draft at once make one post", async () => {
      const machines = [1, 2, 3].map(() => machine(blog, { "c.md": draft("Gamma", "At once.") }));
      await Promise.all(machines.map((each) => each.publish("c.md")));
      expect(await postWith("At once")).toHaveLength(1);
      for (const each of machines) expect(await each.status()).toMatch(/c\.md \| (live|pushed)/);
    });
  });
}

describe("on a database", () => {
  let blog: SharedBlog;
  beforeEach(async () => {
    blog = await database();
  });

  it("unchanged drafts are linked again, with their images, links and hidden posts", async () => {
    const files = { ...FILES, "c.md": draft("Gamma", "Hidden.", "draft: true") };
    const first = machine(blog, files);
    expect(await first.publish("*.md")).toMatchObject({ code: 0 });
    const bodies = await blog.bodies();
    const second = machine(blog, files);

    expect(await second.status()).toBe(await first.status());
    await second.run("pull", "--all", "--yes");
    expect(second.names()).toEqual(first.names());
    expect((await second.publish("*.md")).code).toBe(0);
    expect(await blog.bodies()).toEqual(bodies);
    second.write(withEnding("Second ending."));
    expect((await second.publish()).code).toBe(0);
  });

  it("a changed draft gets one question, which shows the difference", async () => {
    await machine(blog, FILES).publish();
    const second = machine(blog, withEnding("Second ending."));
    const { code, output } = await second.publish();

    expect(code).toBe(1);
    expect(output).toMatch(/nothing shows that this draft made it/);
    expect(output).toMatch(/First.*Second/s);
    expect((await second.run("pull", "a", "--yes")).output).toContain("nothing shows which side changed");
    expect((await second.publish("a.md", "--overwrite")).code).toBe(0);
    expect(await blog.bodies()).toEqual([expect.stringContaining("Second ending.")]);
  });

  it("drafts that were pulled on one machine are their posts' on another", async () => {
    await machine(blog, FILES).publish();
    await blog.edit("a", "<img ", '<img width="10" data-own="1" ');
    const puller = machine(blog, {});
    await puller.run("pull", "--all", "--yes");
    const second = machine(blog, { "a.md": puller.read("a.md") });
    expect(await second.status()).toBe(await puller.status());
  });

  it.skipIf(isMissing("postgres"))("checkouts in different places can share a ledger", async () => {
    const shared = ["--ledger", (await createDatabase("postgres")).url];
    for (const ending of ["First ending.", "Second ending.", "Third ending."]) {
      const checkout = machine(blog, withEnding(ending), shared);
      expect(await checkout.publish()).toMatchObject({ code: 0 });
      rmSync(checkout.folder, { recursive: true });
    }
    expect(await blog.bodies()).toEqual([expect.stringContaining("Third ending.")]);
  });
});
