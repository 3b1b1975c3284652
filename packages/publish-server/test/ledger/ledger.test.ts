import { chmodSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases, createDatabase, isMissing } from "@draftwire/testing/databases";
import Sqlite from "better-sqlite3";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { closeSites, draft, prose, runSqlite, TestSite } from "../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const A = { path: "a.md" };

async function published() {
  const site = new TestSite({ "a.md": draft("One", "First.", "tags: [x]") });
  await site.run("publish", "a.md", "--yes");
  return { site, ledger: path.join(site.data, "ledger.db") };
}

it("refuses a ledger from a newer release and leaves it untouched", async () => {
  const { site, ledger } = await published();
  runSqlite(ledger, "update draftwire_format set version = 99");
  const bytes = readFileSync(ledger);
  site.write({ "a.md": draft("One", "Second.") });
  const reply = await (await site.serve()).call("publish_draft", A);

  expect(reply).toMatchObject({
    isError: true,
    text: expect.stringMatching(/format 99, from a newer Draftwire/),
  });
  expect(readFileSync(ledger).equals(bytes)).toBe(true);
  expect(site.forms).toEqual([]);
});

describe("after the ledger is lost", () => {
  it("finds the post of an unchanged draft again, and updates it from then on", async () => {
    const { site, ledger } = await published();
    rmSync(ledger);
    const session = await site.serve();
    expect((await session.call("publish_draft", A)).structured).toMatchObject({
      action: "unchanged",
      id: "1",
    });
    site.write({ "a.md": draft("One", "Second.") });
    expect((await session.call("publish_draft", A)).structured).toMatchObject({ action: "updated", id: "1" });
  });

  it.skipIf(process.platform === "win32")(
    "neither duplicates the post of a changed draft nor replaces it unseen",
    async () => {
      const { site, ledger } = await published();
      const session = await site.serve();
      expect((await session.call("publish_status")).text).toContain("live");
      rmSync(ledger);
      site.write({ "a.md": draft("One", "Second.") });
      const before = await site.dump();

      expect((await session.call("publish_status")).text).toContain(
        "nothing shows that this draft made its post",
      );
      expect(await site.run("publish", "a.md", "--yes")).toMatchObject({
        code: 1,
        output: expect.stringContaining("--overwrite"),
      });
      expect(await site.dump()).toEqual(before);
    },
  );

  it("does not duplicate the post of a draft that was renamed", async () => {
    const { site, ledger } = await published();
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "b.md": draft("One", "First.", "tags: [x]") });
    await site.run("publish", "b.md", "--yes");
    rmSync(ledger);
    await site.run("publish", "b.md", "--yes");
    expect(await site.posts()).toHaveLength(1);
  });
});

describe("a change that was recorded but never settled", () => {
  async function interrupted() {
    const { site, ledger } = await published();
    const [{ link }] = runSqlite(ledger, "select link from draftwire_links");
    const blog = readFileSync(path.join(site.data, "blog.db"));
    site.write({ "a.md": draft("One", "Second.") });
    await site.run("publish", "a.md", "--yes");
    runSqlite(ledger, "update draftwire_changes set phase = 'pending' where action = 'update'");
    runSqlite(ledger, "update draftwire_links set link = ?", link);
    return { site, blog };
  }

  it("counts if the blog committed it", async () => {
    const { site } = await interrupted();
    expect((await site.run("status")).output).toContain("a.md | live");
    expect((await site.run("undo", "a.md", "--yes")).output).toContain("Restored post 1");
  });

  it("is forgotten if the blog did not", async () => {
    const { site, blog } = await interrupted();
    writeFileSync(path.join(site.data, "blog.db"), blog);
    expect((await site.run("status")).output).toContain("a.md | changed, live");
    expect((await site.run("undo", "a.md", "--yes")).output).toContain("Deleted post 1");
  });
});

it.skipIf(isMissing("postgres"))("keeps the ledger in PostgreSQL when told to", async () => {
  const shared = await createDatabase("postgres");
  const site = new TestSite({ "a.md": draft("One") });
  site.flags.push("--ledger", shared.url);
  await site.run("publish", "a.md", "--yes");

  expect(await shared.sql("select action, phase from draftwire_changes")).toEqual([
    { action: "create", phase: "done" },
  ]);
  expect((await (await site.serve({ era: "modern" })).call("undo_publish", A)).text).toContain(
    "Deleted post 1",
  );
});

it.skipIf(process.platform === "win32")(
  "is its owner's alone, whatever the umask, and so is one from an earlier release",
  async () => {
    const { site, ledger } = await published();
    expect(statSync(ledger).mode & 0o077).toBe(0);
    rmSync(ledger);
    new Sqlite(ledger)
      .exec(readFileSync(new URL("../fixtures/formats/1/ledger.sql", import.meta.url), "utf8"))
      .close();
    chmodSync(ledger, 0o644);
    await site.run("status");
    expect(statSync(ledger).mode & 0o077).toBe(0);
  },
);

it.each([
  [
    "damaged",
    (ledger) => writeFileSync(ledger, "These are only words, and there are enough of them to fill a header."),
  ],
  [
    "full",
    (ledger) =>
      runSqlite(
        ledger,
        "create trigger full before insert on draftwire_changes begin select raise(abort, 'database or disk is full'); end",
      ),
  ],
])("names the way out when it is %s, and that way works", async (_name, spoil) => {
  const { site, ledger } = await published();
  site.flags.push("--db", path.join(site.data, "blog.db"));
  await site.run("publish", "a.md", "--yes");
  spoil(ledger);
  expect(await site.run("unpublish", "a", "--yes")).toMatchObject({
    code: 1,
    output: expect.stringMatching(/ledger .* cannot be used.*move it aside/),
  });
  expect(await site.posts()).toMatchObject([{ published: 1 }]);
  renameSync(ledger, `${ledger}.old`);
  expect((await site.run("unpublish", "a", "--yes")).code).toBe(0);
  expect(await site.posts()).toMatchObject([{ published: 0 }]);
});

it("keeps under 10 kB for a one-word update of a 20 kB post, and undoes each exactly", async () => {
  const words = prose(1, 3000).split(" ");
  const site = new TestSite({});
  const session = await site.serve();
  const states = [];
  for (let round = 0; round < 120; round++) {
    words[(round * 997) % words.length] = `é${round}`;
    site.write({ "a.md": draft("One", words.join(" ")) });
    states.push(await site.dump());
    await session.call("publish_draft", A);
  }
  expect(statSync(path.join(site.data, "ledger.db")).size).toBeLessThan(120 * 10_000);
  for (const state of states.reverse()) {
    await session.call("undo_publish", A);
    expect(await site.dump()).toEqual(state);
  }
});
