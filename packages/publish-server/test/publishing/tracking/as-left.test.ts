import { statSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, it, onTestFinished } from "vitest";
import { Connections } from "../../../src/connections.ts";
import { applyPlans } from "../../../src/publishing/apply/apply.ts";
import { planDrafts } from "../../../src/publishing/plan/publish.ts";
import { postAsLeft } from "../../../src/publishing/tracking/as-left.ts";
import { closeSites, draft, prose, runSqlite, TestSite } from "../../support/site.ts";

afterEach(closeSites);

async function start(body = "First.") {
  const site = new TestSite({ "a.md": draft("One", body) });
  await site.run("publish", "a.md", "--yes");
  const settings = { folder: site.folder, ignore: [], dataDirectory: site.data, timeoutMs: 20_000 };
  const connections = new Connections(settings);
  onTestFinished(() => connections.close());
  const publisher = await connections.publisher();
  const asLeft = async (likely) => {
    const [{ existing, link }] = await planDrafts(publisher, [publisher.folder.read("a.md")], {});
    return postAsLeft(publisher, existing, link.stored, likely);
  };
  return { site, publisher, asLeft, ledger: path.join(site.data, "ledger.db") };
}

const EDIT = "update posts set title = 'Theirs', body_markdown = 'Edited.'";
const FIRST = { fields: { title: "One", markdown: expect.stringContaining("First.") }, unknown: [] };

it("is the post before the blog's edits, also where they were hidden along with it", async () => {
  const { site, asLeft } = await start();
  await site.sql(EDIT);
  expect(await asLeft()).toMatchObject(FIRST);
  await site.run("unpublish", "a", "--yes");
  expect(await asLeft()).toMatchObject({ ...FIRST, fields: { ...FIRST.fields, status: "draft" } });
});

it("is the earlier publish after an overwrite is undone", async () => {
  const { site, asLeft } = await start();
  await site.sql(EDIT);
  site.write({ "a.md": draft("Two", "Second.") });
  await site.run("publish", "a.md", "--yes", "--overwrite");
  await site.run("undo", "a.md", "--yes");
  expect(await asLeft()).toMatchObject(FIRST);
});

it("names the fields of which a ledger has no copy, and takes others from a version that matches", async () => {
  const { site, asLeft, ledger } = await start();
  runSqlite(ledger, "update draftwire_changes set detail = json_remove(detail, '$.left')");
  await site.sql(EDIT);
  const { fields, unknown } = await asLeft();
  expect([fields.title, unknown]).toEqual(["Theirs", ["title", "markdown"]]);
  expect(await asLeft([{ ...fields, title: "One", markdown: "Second." }])).toMatchObject({
    fields: { title: "One", markdown: "Edited." },
    unknown: ["markdown"],
  });
});

it("costs under 10 kB an update of one word in a post of 20 kB", async () => {
  const words = prose(1, 2900).split(" ");
  const text = () => words.map((word, index) => word + (index % 60 === 59 ? "\n\n" : " ")).join("");
  const { site, publisher, asLeft, ledger } = await start(text());
  const updates = 250;
  for (let count = 1; count <= updates; count++) {
    words[(count * 37) % words.length] = prose(count, 1);
    site.write({ "a.md": draft("One", text()) });
    await applyPlans(publisher, await planDrafts(publisher, [publisher.folder.read("a.md")], {}), {
      name: "me",
      route: "terminal",
    });
  }
  await site.sql(EDIT);
  expect((await asLeft()).fields.markdown.trim()).toBe(text().trim());
  runSqlite(ledger, "pragma wal_checkpoint(truncate)");
  expect(statSync(ledger).size / updates).toBeLessThan(10_000);
});
