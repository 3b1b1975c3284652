import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { builtServer } from "@draftwire/testing/client";
import { closeDatabases, createDatabase, isMissing } from "@draftwire/testing/databases";
import { writeFiles } from "@draftwire/testing/files";
import Sqlite from "better-sqlite3";
import { afterAll, afterEach, expect, it } from "vitest";
import { closeSites, runSqlite, TestSite } from "../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

// Each folder is a data directory and its drafts as a release left them. Add one for each format; edit none.
const FIXTURES = fileURLToPath(new URL("../fixtures/formats", import.meta.url));

it.each(readdirSync(FIXTURES))(
  "opens a blog and ledger of format %s whole, in another place",
  async (format) => {
    const read = (...names) => readFileSync(path.join(FIXTURES, format, ...names), "utf8");
    const site = new TestSite({
      "post.md": read("drafts", "post.md"),
      "other.md": read("drafts", "other.md"),
    });
    for (const name of ["blog", "ledger"])
      new Sqlite(path.join(site.data, `${name}.db`)).exec(read(`${name}.sql`)).close();
    const session = await site.serve();

    expect((await session.call("publish_status")).text).toContain("(1 live, 1 unpublished)");
    expect((await session.call("read_post", { post: "post" })).text).toMatch(
      /update by writer[\s\S]*create by writer/,
    );
    expect((await session.call("publish_draft", { path: "post.md" })).structured).toMatchObject({
      action: "unchanged",
    });
    await session.call("undo_publish", { path: "other.md" });
    await session.call("undo_publish", { path: "post.md" });

    expect(site.forms.join()).not.toContain("made on the blog");
    expect((await session.call("list_posts", { status: "published" })).text).toMatch(
      /Hidden later .*\n.*First title \| one, two \| \/posts\/post$/,
    );
  },
);

it.for(["sqlite", "postgres"])(
  "opens the mapping files and %s ledger of format 1 for two sites in one table",
  async (kind, { skip }) => {
    if (isMissing(kind)) skip();
    const home = new TestSite({}).folder;
    const read = (name) =>
      readFileSync(path.join(FIXTURES, "1", "two-sites", name), "utf8").replaceAll("/home-of-the-blog", home);
    writeFiles(
      home,
      Object.fromEntries(
        ["first.json", "second.json", "drafts/first.md", "drafts/second.md"].map((name) => [
          name,
          read(name),
        ]),
      ),
    );
    new Sqlite(path.join(home, "site.db")).exec(read("site.sql")).close();
    const flags = ["--data", home];
    if (kind === "sqlite") new Sqlite(path.join(home, "ledger.db")).exec(read("ledger.sql")).close();
    else {
      const statements = read("ledger.sql")
        .replace(/^(PRAGMA|BEGIN|COMMIT|.*sqlite_sequence).*$/gm, "")
        .replace("integer primary key autoincrement", "serial primary key");
      flags.push(
        "--ledger",
        (await createDatabase(kind, `${statements}select setval('draftwire_changes_id_seq', 4);`)).url,
      );
    }
    const run = (name, command, ...args) =>
      execFileSync(
        process.execPath,
        [builtServer("publish"), command, "drafts", ...args, "--config", `${name}.json`, ...flags],
        { cwd: home, encoding: "utf8" },
      );

    for (const [name, other, id] of [
      ["first", "second", 1],
      ["second", "first", 2],
    ]) {
      expect(run(name, "status")).toContain(
        `${other}.md | new\n${name}.md | live | post ${id} https://${name}.example.com/${name}\n`,
      );
      expect(run(name, "undo", `${name}.md`, "--yes")).toContain(`Restored post ${id} "Early ${name}"`);
      expect(run(name, "publish", `${name}.md`, "--yes")).toContain(`Updated post ${id} "Later ${name}"`);
      run(name, "undo", `${name}.md`, "--yes");
      expect(run(name, "undo", `${name}.md`, "--yes")).toContain(`Deleted post ${id}`);
    }
    expect(runSqlite(path.join(home, "site.db"), "select id from posts")).toEqual([]);
  },
);
