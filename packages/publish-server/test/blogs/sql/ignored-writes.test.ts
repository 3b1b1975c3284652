// A database can answer yes and do nothing.
import { randomBytes } from "node:crypto";
import { closeDatabases, createBlog, createDatabase, isMissing } from "@draftwire/testing/databases";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

describe.skipIf(isMissing("postgres"))("row-level security", () => {
  async function secured(table, commands) {
    const database = await createBlog("postgres");
    const user = `writer_${randomBytes(4).toString("hex")}`;
    const policies = commands.map(
      (command) =>
        `create policy may_${command} on ${table} for ${command} ${command === "insert" ? "with check" : "using"} (true);`,
    );
    await database.script(`create user ${user};
      grant all on all tables in schema public to ${user};
      alter table ${table} enable row level security;
      ${policies.join("\n")}`);
    const site = new TestSite(
      { "a.md": draft("One", "Text.", "tags: [x]") },
      { ...database, url: database.url.replace("postgres@", `${user}@`) },
    );
    await site.run("publish", "a.md", "--yes");
    site.write({ "a.md": draft("Two") });
    return site;
  }

  it.each([
    ["posts", "DELETE", ["select", "insert", "update"], ["undo", "a.md"]],
    ["posts", "UPDATE", ["select", "insert", "delete"], ["publish", "a.md"]],
    ["posts", "UPDATE", ["select", "insert", "delete"], ["unpublish", "a"]],
    ["post_tags", "DELETE", ["select", "insert", "update"], ["publish", "a.md"]],
  ])(
    "on %s with no policy for %s is named, and nothing changes (%#)",
    async (table, command, others, call) => {
      const site = await secured(table, others);
      const before = await site.dump();
      const cause = new RegExp(
        `Row-level security on ${table} has no policy that lets this user ${command}.*"may_select"`,
      );
      expect(await site.run(...call, "--yes")).toMatchObject({
        code: 1,
        output: expect.stringMatching(cause),
      });
      expect([before[0].length, await site.dump()]).toEqual([1, before]);
      expect(await site.run("doctor")).toMatchObject({ code: 1, output: expect.stringMatching(cause) });
    },
  );

  it("with no policy at all is not taken for an empty blog", async () => {
    const site = await secured("posts", []);
    for (const command of ["doctor", "status"])
      expect(await site.run(command)).toMatchObject({
        code: 1,
        output: expect.stringContaining("Row-level security on posts"),
      });
  });
});

it.each([
  ["delete", ["undo", "a.md"]],
  ["update", ["publish", "a.md"]],
])("a trigger that swallows the %s is named", async (statement, call) => {
  const site = new TestSite({ "a.md": draft("One") });
  await site.run("publish", "a.md", "--yes");
  site.write({ "a.md": draft("Two") });
  await site.sql(`create trigger keep before ${statement} on posts begin select raise(ignore); end`);
  expect((await site.run(...call, "--yes")).output).toMatch(
    /Nothing was written\. posts ignored the \w+\. Check its triggers/,
  );
  expect(await site.posts()).toMatchObject([{ title: "One" }]);
});

it.skipIf(isMissing("mysql"))(
  "a table that cannot roll back keeps a part, which is reported and can be undone",
  async () => {
    const database = await createDatabase(
      "mysql",
      `create table posts (id int auto_increment primary key, slug varchar(80), title varchar(80), body_markdown text) engine = MyISAM;
    create table tags (id int auto_increment primary key, name varchar(40)) engine = MyISAM;
    create table post_tags (post_id int, tag_id int) engine = MyISAM;
    create trigger refuse before insert on post_tags for each row signal sqlstate '45000' set message_text = 'no tags today';`,
    );
    const site = new TestSite({ "a.md": draft("One", "Text.", "tags: [x]") }, database);
    expect((await site.run("publish", "a.md", "--yes")).output).toMatch(
      /Created post 1[\s\S]*changed the tags.*Removed: “x”.*no tags today/,
    );
    expect((await site.run("undo", "a.md", "--yes", "--overwrite")).output).toContain("Deleted post 1");
    expect(await site.posts()).toEqual([]);
  },
);
