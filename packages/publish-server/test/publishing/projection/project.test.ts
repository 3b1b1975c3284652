import { closeDatabases, createBlog, createDatabase, isMissing, KINDS } from "@draftwire/testing/databases";
import { afterAll, afterEach, expect, it } from "vitest";
import { GIF, PNG } from "../../support/articles.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const A = { path: "a.md" };
const PDF = "%PDF-1.4\n%%EOF\n";

it("names the keys that the blog does not store, also inside one that it does, and takes no og_image for the cover", async () => {
  const header =
    "type: page\nlang: fr\ncomments: false\nog_image: b.gif\nimage:\n  path: a.png\n  alt: A door\nempty:";
  const site = new TestSite({ "a.md": draft("A", "Text.", header), "a.png": PNG, "b.gif": GIF });
  const { text } = await (await site.serve()).call("publish_draft", A);
  expect(text).toContain("This blog has no pages, so this is a post");
  expect(text).toContain("not used by this blog: lang, comments, og_image, image.alt.");
  expect(await site.posts()).toMatchObject([{ cover_image: expect.stringMatching(/\.png$/) }]);
});

it.each([{}, { ".obsidian/app.json": "{}" }])("stores no comment of a header, beside %j", async (vault) => {
  const header =
    'tags: ["one %%SECRET%%", "%%SECRET%%"]\ndescription: Short <!-- SECRET -->\nslug: a %%SECRET%%';
  const site = new TestSite({ ...vault, "a.md": draft("Hello %%SECRET%%", "{{ page.title }}", header) });
  await site.run("publish", "a.md", "--yes");
  expect(await site.dump()).toMatchObject([
    [{ title: "Hello", slug: "a", excerpt: "Short" }],
    [{ name: "one" }],
    [{}],
  ]);
  expect(JSON.stringify(await site.dump())).not.toMatch(/secret/i);
});

it("titles a note of a Quartz site by its name, and leaves a heading in mid-text where it is", async () => {
  const site = new TestSite({
    "quartz.config.ts": "",
    "content/My note.md": "Opening.\n\n# A part\n\nMore.\n",
  });
  await site.run("publish", "**", "--yes");
  expect(await site.posts()).toMatchObject([
    { title: "My note", body_html: expect.stringContaining("A part</h1>") },
  ]);
});

it("names each file that is no image in the question, until the post has it", async () => {
  const names = [
    "tax return 2026.pdf",
    "a-report-with-quite-a-long-name.pdf",
    "one-more-with-a-long-name.pdf",
  ];
  const body = `![](a.png) ${names.map((name) => `[[${name}]]`).join(" ")}`;
  const files = Object.fromEntries(names.map((name) => [`papers/${name}`, PDF + name]));
  const site = new TestSite({ "a.md": draft("A", body), "b.md": draft("B"), "a.png": PNG, ...files });
  const session = await site.serve();
  await session.call("publish_draft", { paths: ["*.md"] });
  expect(site.forms[0]).toMatch(/^Goes public: papers\/tax return 2026\.pdf/);
  for (const name of names) expect(site.forms[0]).toContain(`papers/${name}`);
  site.write({ "a.md": draft("A", `${body} More.`) });
  await session.call("publish_draft", A);
  expect(site.forms[1]).not.toContain("Goes public");
});

it("reads a header's tag as a name, and an argument's as a slug", async () => {
  const files = { "a.md": draft("A", "Text.", "tags: [c]"), "b.md": draft("B") };
  const site = new TestSite(files, await createBlog("sqlite"));
  await site.sql("insert into tags (name, slug) values ('C#', 'c')");
  await site.run("publish", "a.md", "--yes");
  await site.run("publish", "b.md", "--yes", "--tag", "c");
  const names = await site.sql("select name from tags join post_tags on tags.id = tag_id order by post_id");
  expect(names).toEqual([{ name: "c" }, { name: "C#" }]);
});

it("tells tags apart by the signs that they start with, or says that the blog cannot", async () => {
  const files = {
    "a.md": draft("A", "Text.", 'tags: ["@media", media, __init__]'),
    "b.md": draft("B", "Other.", "tags: [init, media]"),
  };
  const site = new TestSite(files);
  for (const name of ["a.md", "b.md"])
    expect((await site.run("publish", name, "--yes")).output).not.toContain("changed");
  const rows = await site.sql(
    "select name from tags join post_tags on tags.id = tag_id order by post_id, name",
  );
  expect(rows.map(({ name }) => name)).toEqual(["@media", "__init__", "media", "init", "media"]);

  const database = await createDatabase(
    "sqlite",
    "create table posts (id integer primary key, title text, slug text, markdown text, tags json);\ninsert into posts values (1, 'T', 't', 'Text', '[\"x\"]');",
  );
  const { output } = await new TestSite(files, database).run("publish", "a.md", "--yes");
  expect(output).toContain('cannot tell the tag "media" from "@media"');
});

it.for(KINDS)("gives a new tag a slug that is free, on %s", async (kind, { skip }) => {
  if (isMissing(kind)) skip();
  const site = new TestSite({ "a.md": draft("A", "Text.", "tags: [C]") }, await createBlog(kind));
  await site.sql("insert into tags (name, slug) values ('C#', 'c'), ('C++', 'c-2')");
  const tags = async () => (await site.sql("select name, slug from tags order by slug")).map(Object.values);
  await site.run("publish", "a.md", "--yes");
  expect(await site.sql("select name from tags join post_tags on tags.id = tag_id")).toEqual([{ name: "C" }]);
  expect((await tags())[2]).toEqual(["C", "c-3"]);
  await site.run("undo", "a.md", "--yes");
  expect(await tags()).toEqual([
    ["C#", "c"],
    ["C++", "c-2"],
  ]);
});
