import { closeDatabases, createDatabase } from "@draftwire/testing/databases";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { isWellFormed } from "../../../../src/blogs/sql/values/well-formed.ts";
import { asXhtml } from "../../../../src/blogs/sql/values/xhtml.ts";
import { openSite, write } from "../../../support/blogs.ts";
import { closeSites, draft, TestSite } from "../../../support/site.ts";

const scratch = new Scratch();
afterEach(closeSites);
afterAll(async () => {
  await closeDatabases();
  scratch.remove();
});

const SVG = 'xmlns="http://www.w3.org/2000/svg"';
const SPELLINGS = [
  ["<p>a<br>b</p><HR>", "<p>a<br />b</p><hr />"],
  ["<img src=a.png alt='\"x\" <y>'>", '<img src="a.png" alt="&quot;x&quot; &lt;y>" />'],
  ["<video controls></video>", '<video controls=""></video>'],
  [
    "<p>&nbsp;&copy 1 &amp; R&D &made; &#91;x] &#0; &LT;</p>",
    "<p>&#160;&#169; 1 &amp; R&amp;D &amp;made; &#91;x] &#65533; &#60;</p>",
  ],
  ['<a href="?a&copy=1&b">1 < 2 ]]></a>', '<a href="?a&amp;copy=1&amp;b">1 &lt; 2 ]]&gt;</a>'],
  ["<ul><li>a<li>b</ul><p>c", "<ul><li>a</li><li>b</li></ul><p>c</p>"],
  ["<!--more--><!-- a -- b -->\f", "<!--more--><!-- a - - b -->\ufffd"],
  ['<svg viewBox="0 0 1 1"><clipPath/></svg>', `<svg viewBox="0 0 1 1" ${SVG}><clipPath></clipPath></svg>`],
  ["<math><mi>x</mi></math>", '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi></math>'],
  ["<script>a < b && c</script>", "<script>/*<![CDATA[*/a < b && c/*]]>*/</script>"],
  ["<p class='a'>b<br/><![CDATA[<&]]></p>", "<p class='a'>b<br/><![CDATA[<&]]></p>"],
];

test.each(SPELLINGS)("%j is written as XML", (html, xhtml) => {
  expect(asXhtml(html)).toBe(xhtml);
});

test("whatever is written is well-formed, and stays the same when it is written again", () => {
  const loose = ["<p>", "</p>", "</br>", "<b>", "</i>", "<table>", "<td>", "&", " < ", "text", "\n"];
  const pieces = fc.array(fc.constantFrom(...SPELLINGS.map(([html]) => html), ...loose));
  const property = fc.property(pieces, (parts) => {
    const once = asXhtml(parts.join(""));
    expect([isWellFormed(once), asXhtml(once)]).toEqual([true, once]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

const blogOf = (...bodies) =>
  createDatabase(
    "sqlite",
    `create table posts (id integer primary key, title text, slug text, content text, published boolean);
    insert into posts (title, slug, content, published) values
    ${bodies.map((body, index) => `('Post ${index}', 'post-${index}', '${body}', true)`)};`,
  );
const CLOSED = "<p>One<br/>two</p>";

test.each([
  ["all are XHTML", [CLOSED, "<p>Plain</p>"], {}, "<br />"],
  ["one is longer than a sample", [CLOSED, `<div>${"<p>a &amp; b</p>".repeat(3000)}</div>`], {}, "<br />"],
  ["they show nothing either way", ["<p>Plain</p>"], {}, "<br>"],
  ["one has an open tag", [CLOSED, "<p>a<br>b</p>"], {}, "<br>"],
  ["one has an entity of HTML", [CLOSED, "<p>&nbsp;</p>"], {}, "<br>"],
  ["one has a bare attribute", [CLOSED, "<details open>a</details>"], {}, "<br>"],
  ["the mapping says no", [CLOSED], { posts: { columns: { content: { xhtml: false } } } }, "<br>"],
])("a new body follows the rows where %s", async (_name, bodies, mapping, tag) => {
  const database = await blogOf(...bodies);
  const blog = await openSite(scratch, database, mapping);
  onTestFinished(() => blog.close());
  await write(blog, { html: "<p>a<br>b</p>" });
  expect((await database.sql("select content from posts order by id")).at(-1).content).toBe(
    `<p>a${tag}b</p>`,
  );
});

test("on such a blog, neither a new post nor a pulled one shows as changed", async () => {
  const body = "One  \ntwo\n\n![A](https://example.com/a.png)\n\n---\n\n- [x] done";
  const site = new TestSite({ "a.md": draft("Hello", body) }, await blogOf(CLOSED));
  const session = await site.serve();
  expect(await session.call("publish_draft", { path: "a.md" })).toMatchObject({ isError: false });
  expect(await session.call("pull_post", { post: "post-0", path: "old.md" })).toMatchObject({
    isError: false,
  });
  const rows = await site.posts();
  expect(rows[1].content).toMatch(/<br \/>.*<img [^>]* \/>.*<hr \/>.*<input [^>]* \/>/s);
  expect(isWellFormed(rows[1].content)).toBe(true);

  site.forms.length = 0;
  for (const path of ["a.md", "old.md"]) await session.call("publish_draft", { path });
  expect([site.forms, await site.posts()]).toEqual([[], rows]);
  expect((await session.call("publish_status", {})).text).not.toMatch(/changed/);
});
