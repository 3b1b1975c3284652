import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { IS_WINDOWS, post, scratch, serve, serveFaulty, versionIn } from "../support/served.ts";

/** Every file of a folder, by its path. */
function contentsOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(path.join(folder, name)).isFile(),
  );
  return Object.fromEntries(
    names.map((name) => [name.replaceAll(path.sep, "/"), readFileSync(path.join(folder, name), "utf8")]),
  );
}

/** Each row is a paragraph before the move and, if it changes, after it. */
const paragraphs = (rows, side) => `# Title\n\n${rows.map((row) => row.at(side)).join("\n\n")}\n`;

test("links to a draft follow it, each in its own style, and come back with it", async () => {
  const rows = [
    ["[a](old.md) [b](./old.md#part 'Title')", "[a](../2027/new.md) [b](../2027/new.md#part 'Title')"],
    ["[c](old) [d](<old.md?x=1>)", "[c](../2027/new) [d](<../2027/new.md?x=1>)"],
    [
      "[e](/posts/old.md) [f](@/posts/old.md) [g](/posts/old/)",
      "[e](/2027/new.md) [f](@/2027/new.md) [g](/2027/new/)",
    ],
    ["[h]({filename}/posts/old.md) [i](old.html)", "[h]({filename}/2027/new.md) [i](../2027/new.html)"],
    [
      "[j][ref]\n\n[ref]: old.md 'T'\n[unused]: <old.md>",
      "[j][ref]\n\n[ref]: ../2027/new.md 'T'\n[unused]: <../2027/new.md>",
    ],
    [
      "[[old]] [[Old#Part|words]] ![[posts/old]] [[old.md]]",
      "[[new]] [[new#Part|words]] ![[2027/new]] [[new.md]]",
    ],
    ["| a |\n| - |\n| [[old\\|x]] [y](old.md) |", "| a |\n| - |\n| [[new\\|x]] [y](../2027/new.md) |"],
    [
      "> - <a href='old.md#x'>k</a> ^[[l](old.md)]",
      "> - <a href='../2027/new.md#x'>k</a> ^[[l](../2027/new.md)]",
    ],
    [
      '[m]({{< ref "old.md#x" >}}) [n]({% link posts/old.md %})',
      '[m]({{< ref "new.md#x" >}}) [n]({% link 2027/new.md %})',
    ],
    [
      "{% post_link old Words %} [o]({{ site.baseurl }}/posts/old/)",
      "{% post_link new Words %} [o]({{ site.baseurl }}/2027/new/)",
    ],
    [
      "`[p](old.md)` <code>[[old]]</code> old.md [q](https://example.com/posts/old.md) [r](older.md) [s](../old.md)",
    ],
    ["```\n[t](old.md)\n```"],
  ];
  const files = (side) => ({
    "posts/links.md": `---\nsee: "[[${side ? "new" : "old"}]]"\n---\n${paragraphs(rows, side)}`.replaceAll(
      "\n",
      "\r\n",
    ),
    [side ? "2027/new.md" : "posts/old.md"]: "# Moved\n",
    "posts/older.md": "# Older\n",
  });
  const { ok, folder } = await serve(files(0));
  expect(await ok("move_draft", { path: "posts/old.md", to: "2027/new.md" })).toContain(
    "Rewrote 24 links in posts/links.md.",
  );
  expect(contentsOf(folder)).toEqual(files(-1));
  await ok("restore_draft", { path: "posts/links.md", version: "previous" });
  expect(contentsOf(folder)["posts/links.md"]).toBe(files(0)["posts/links.md"]);
});

test("the relative links in a draft go on leading to the same files", async () => {
  const rows = [
    [
      "import Chart from './Chart'\nimport a from '../assets/a.png'",
      "import Chart from '../Chart'\nimport a from '../../assets/a.png'",
    ],
    [
      "[![a](img/a%20b.png)](b.md) ![b](<img/a b.png>)",
      "[![a](../img/a%20b.png)](../b.md) ![b](<../img/a b.png>)",
    ],
    ["[data](data.csv) [me](a.mdx#top) [c](sub/c.md)", "[data](../data.csv) [me](z.mdx#top) [c](c.md)"],
    ['<video poster=c.png src="c.mp4"></video>', '<video poster=../c.png src="../c.mp4"></video>'],
    ['<img srcset="c.png 1x, img/a%20b.png 2x">', '<img srcset="../c.png 1x, ../img/a%20b.png 2x">'],
    ['{{< figure alt="c.png" src="c.png" >}}', '{{< figure alt="c.png" src="../c.png" >}}'],
    ["[[b]] ![[c.png|200]] ![r](/c.png) [up](#top) [dead](gone.md) ![w](https://example.com/c.png)"],
  ];
  const others = {
    "b.md": "# B\n",
    "sub/c.md": "# C\n",
    "img/a b.png": "1",
    "c.png": "2",
    "c.mp4": "3",
    "data.csv": "4",
    "Chart.jsx": "5",
  };
  const draft = (side, up) =>
    post(
      `title: c.png\ncover:\n  image: ${up}c.png # why\nimages: ["${up}img/a b.png"]`,
      paragraphs(rows, side),
    );
  const { ok, folder, version } = await serve({ ...others, "a.mdx": draft(0, "") });
  const reply = await ok("move_draft", { path: "a.mdx", to: "sub/z.mdx" });
  expect(contentsOf(folder)).toEqual({ ...others, "sub/z.mdx": draft(-1, "../") });
  expect(versionIn(reply)).toBe(await version("sub/z.mdx"));
});

test("a name is escaped as each link needs", async () => {
  const { ok, saved } = await serve({
    "café.md": "# Moved\n",
    "a.md": "[a](caf%C3%A9.md) [b](<café.md>) [c](café.md) [[café]]",
  });
  await ok("move_draft", { path: "café.md", to: "thé (new).md" });
  expect(saved("a.md")).toBe(
    "[a](th%C3%A9%20%28new%29.md) [b](<thé (new).md>) [c](thé%20%28new%29.md) [[thé (new)]]",
  );
});

test.each([
  ["[[tips]]", "[Bug] C# tips.md"],
  ["[[tips|words]]", "a|b.md"],
  ["![[tips#Part]]", "x^2.md"],
  ["[[notes/tips]]", "C#/tips.md"],
  ['---\nsee: "[[tips]]"\n---\n', "[Bug] tips.md"],
  ["{% post_link tips %}", "two words.md"],
])("a move that would break %j is refused first", async (link, to) => {
  const files = { "notes/tips.md": "# Tips\n", "a.md": `${link}\n\n[fine](notes/tips.md)\n` };
  const { refused, folder } = await serve(files);
  const reply = await refused("move_draft", { path: "notes/tips.md", to });
  expect(reply).toMatch(/Nothing was moved.*\na\.md: "(notes\/)?tips"\nChoose|cannot\. Choose another path/);
  expect(contentsOf(folder)).toEqual(files);
});

test("a path that wikilinks cannot spell is taken where no link has to", async () => {
  const { ok, saved } = await serve({
    "tips.md": "# T\n",
    "idea.md": "# I\n",
    "a.md": "[t](tips.md) [[idea]]",
  });
  await ok("move_draft", { path: "tips.md", to: "[Bug] C# tips.md" });
  await ok("move_draft", { path: "idea.md", to: "C#/idea.md" });
  expect(saved("a.md")).toBe("[t]([Bug]%20C%23%20tips.md) [[idea]]");
  expect(await ok("check_drafts", { path: "a.md" })).not.toContain("Dead link");
});

test("a canvas that names a moved file is named, unless its name is not served", async () => {
  const canvas = (...nodes) => JSON.stringify({ nodes, edges: [] });
  const card = (file) => ({ type: "file", file });
  const vault = scratch.folder({
    ".obsidian/app.json": "{}",
    "blog/posts/trip/index.md": "# Trip\n",
    "blog/posts/trip/map.png": "",
    "blog/posts/plan.canvas": canvas(card("blog/posts/trip/index.md"), card("blog/posts/trip/map.png")),
    "blog/posts/text.canvas": canvas({ type: "text", text: "See\n[[trip/index]] and ![[map.png]]" }),
    "blog/posts/other.canvas": canvas(card("old/posts/trip/index.md")),
    "blog/diary/secret.canvas": canvas(card("blog/posts/trip/index.md")),
  });
  const { ok } = await serve(path.join(vault, "blog"), ["--only", "posts"]);
  const reply = await ok("move_draft", { path: "posts/trip/index.md", to: "posts/oslo/index.md" });
  expect(reply.slice(reply.indexOf("These canvases")).split("\n")).toEqual([
    "These canvases still name the old path; mend them in Obsidian:",
    "A canvas outside --only.",
    'posts/plan.canvas: "blog/posts/trip/index.md" is now posts/oslo/index.md.',
    'posts/plan.canvas: "blog/posts/trip/map.png" is now posts/oslo/map.png.',
    'posts/text.canvas: "trip/index" is now posts/oslo/index.md.',
  ]);
});

test("paths that a move breaks and does not rewrite are named", async () => {
  const { ok } = await serve({
    ".obsidian/app.json": "{}",
    "n/Old.md": '<p style="background: url(./p.png)">A</p>\n\n![](q.png) `absent.png`\n',
    "n/p.png": "",
    "n/q.png": "",
    "b.md": "---\nnext: n/Old.md\n---\n[Old](n/Old.md)\n\n```dataview\n[[Old|it]] [[b]]\n```\n",
  });
  const reply = await ok("move_draft", { path: "n/Old.md", to: "m/New.md" });
  expect(reply.slice(reply.indexOf("These no longer lead")).split("\n").slice(1)).toEqual([
    'b.md: "Old" meant what is now m/New.md.',
    'b.md: "n/Old.md" meant what is now m/New.md.',
    'm/New.md: "./p.png" meant what is now n/p.png.',
  ]);
});

test("a wikilink gains a folder only where its name would mean another note", async () => {
  const { ok, saved } = await serve({
    ".obsidian/app.json": "{}",
    "x/idea.md": "One",
    "y/deep/plan.md": "Two",
    "z/a.md": "[[idea]] [[plan]]",
  });
  expect(await ok("move_draft", { path: "x/idea.md", to: "w/idea.md" })).toContain("No link needed");
  await ok("move_draft", { path: "w/idea.md", to: "w/plan.md" });
  expect(saved("z/a.md")).toBe("[[plan]] [[deep/plan]]");
});

test("an address on the site changes only when the slug or the date does", async () => {
  const links = (day, name) =>
    `[a](/${day.replaceAll("-", "/")}/${name}.html) [b]({% post_url ${day}-${name} %}) [c](/blog/fixed/)`;
  const { ok, saved } = await serve({
    "_posts/2024-01-31-old.md": "# A\n",
    "blog/fixed.md": post("title: B\nslug: fixed"),
    "about.md": links("2024-01-31", "old"),
  });
  await ok("move_draft", { path: "_posts/2024-01-31-old.md", to: "_posts/2025-02-01-new.md" });
  await ok("move_draft", { path: "blog/fixed.md", to: "blog/renamed.md" });
  expect(saved("about.md")).toBe(links("2025-02-01", "new"));
});

const trip = (at, up) => ({
  [`${at}/index.md`]: `# Trip\n![a](./map.png) [b](data/route.gpx) [c](${up}other.md)\n`,
  [`${at}/index.fr.md`]: `# Voyage\n[c](${up}other.md) [en](index.md)\n`,
  [`${at}/map.png`]: "map",
  [`${at}/data/route.gpx`]: "route",
  [`${at}/.hidden`]: "kept",
  "other.md": `# Other\n[a](${at}/) [b](${at}/index.md) ![c](${at}/map.png) [d](${at}/data/route.gpx) [[${path.basename(at)}]]\n`,
});

test("a bundle moves with all its files, its translations and their saved versions", async () => {
  const { ok, folder, saved } = await serve(trip("trip", "../"));
  expect(await ok("move_draft", { path: "trip/index.md", to: "2027/oslo/index.md" })).toContain(
    "with 4 other files of trip/",
  );
  expect(contentsOf(folder)).toEqual(trip("2027/oslo", "../../"));
  await ok("move_draft", { path: "2027/oslo/index.md", to: "trip/index.md" });
  expect(contentsOf(folder)).toEqual(trip("trip", "../"));
  await ok("restore_draft", { path: "trip/index.fr.md", version: "previous" });
  expect(saved("trip/index.fr.md")).toContain("../../other.md");
});

test("a folder stays if it holds other drafts or the draft stops being its index, and Hexo's moves along", async () => {
  const { ok, folder } = await serve({
    ...{
      "docs/index.md": "![a](a.png) [b](b.md)",
      "docs/a.png": "",
      "docs/b.md": "[up](./index.md) [up](./)",
    },
    ...{ "trip/index.md": "![a](map.png)", "trip/map.png": "" },
    ...{ "hexo.md": "{% asset_img h.png %} ![h](h.png)", "hexo/h.png": "" },
  });
  expect(await ok("move_draft", { path: "docs/index.md", to: "guide/index.md" })).toContain(
    "holds other drafts",
  );
  expect(await ok("move_draft", { path: "trip/index.md", to: "flat.md" })).toContain("files stayed in trip/");
  await ok("move_draft", { path: "hexo.md", to: "old/post.md" });
  expect(contentsOf(folder)).toEqual({
    ...{
      "guide/index.md": "![a](../docs/a.png) [b](../docs/b.md)",
      "docs/a.png": "",
      "docs/b.md": "[up](../guide/index.md) [up](../guide/)",
    },
    ...{ "flat.md": "![a](trip/map.png)", "trip/map.png": "" },
    ...{ "old/post.md": "{% asset_img h.png %} ![h](h.png)", "old/post/h.png": "" },
  });
});

test("a bundle never merges into a folder, moves into itself, or brings out what is ignored", async () => {
  const files = { ...trip("trip", "../"), "taken/map.png": "another" };
  const { refused, folder, file } = await serve(files, ["--ignore", "trip/data"]);
  const refusal = (to) => refused("move_draft", { path: "trip/index.md", to });
  expect(await refusal("taken/index.md")).toContain("taken/ already exists");
  expect(await refusal("trip/in/index.md")).toContain("is inside it");
  expect(await refusal("new/index.md")).toContain("leaves out trip/data/route.gpx");
  expect(contentsOf(folder)).toEqual(files);
  if (IS_WINDOWS) return;
  symlinkSync("../taken/map.png", file("trip/soft.png"));
  expect(await refusal("a/b/index.md")).toContain("soft.png is a link");
});

test("a move that fails changes nothing, and a draft that cannot be rewritten is named", async () => {
  const failing = (pattern) =>
    serveFaulty(
      trip("trip", "../"),
      "renameSync",
      `if (${pattern}.test(args[1])) fail("EIO"); return real(...args);`,
    );
  const input = { path: "trip/index.md", to: "a/b/index.md" };
  const [first, second] = await Promise.all([failing("/b$/"), failing("/other/")]);
  expect(await first.refused("move_draft", input)).toContain("EIO");
  expect(contentsOf(first.folder)).toEqual(trip("trip", "../"));
  expect(await second.ok("move_draft", input)).toMatch(/Rewrote 2 links.*not rewritten.*\nother\.md: .*EIO/s);
});

test.each([1, 2, 3, 4])(
  "killed at its rename number %i, a move loses nothing, and moving back mends all",
  async (kill) => {
    const dying = await serveFaulty(
      trip("trip", "../"),
      "renameSync",
      `if (calls === ${kill}) process.kill(process.pid, "SIGKILL"); return real(...args);`,
    );
    await expect(dying.call("move_draft", { path: "trip/index.md", to: "a/b/index.md" })).rejects.toThrow(
      /closed/i,
    );
    const { ok, folder } = await serve(dying.folder);
    if (kill > 1) await ok("move_draft", { path: "a/b/index.md", to: "trip/index.md" });
    const left = Object.entries(contentsOf(folder)).filter(([name]) => !name.includes(".draftwire-lock"));
    expect(Object.fromEntries(left)).toEqual(trip("trip", "../"));
  },
);

test("a move or an edit says when it changes who may read a draft, or the files that it speaks for", async () => {
  const { ok } = await serve({
    "paid/paid.json": '{"visibility":"paid"}',
    "paid/p.md": "# P",
    "private/q.md": "# Q",
    "diary/_index.md": "---\ncascade:\n  private: true\n---\n",
    "diary/day.md": "# Day",
    "diary/x.png": "",
    "own.md": "---\ntitle: Own\nvisibility: members\n---\n",
  });
  const open = "is now neither private nor limited to some readers.";
  const move = (from, to) => ok("move_draft", { path: from, to });
  expect(await move("paid/p.md", "2024/p.md")).toContain(
    `It was for paying members (paid/paid.json has visibility: paid) and ${open}`,
  );
  expect(await move("private/q.md", "drafts/q.md")).toContain(
    `It was private (it is in a private folder) and ${open}`,
  );
  expect(await move("diary/_index.md", "diary.md")).toContain(
    `diary/day.md was private and ${open}\ndiary/x.png was a private file and is now a file that any draft may publish.`,
  );
  const moved = await move("own.md", "mine.md");
  expect(moved).not.toContain("It was");
  const edit = { path: "mine.md", version: versionIn(moved), set: { visibility: "public" } };
  expect(await ok("edit_draft", edit)).toMatch(/It was for members .* and is now for everyone/);
});

test("a move names the stale paths of any kind of file, of folders, and of the draft's address", async () => {
  const { ok } = await serve({
    "posts/a.md": [
      "---\ntitle: A\ndownload: data.csv\ncategory: demo\n---",
      '{% include_relative part.html %} [all](img/) {{< gallery dir="shots" >}}',
      "```js file=./code.js\nrequire('./sample.js')\n```",
      "A demo of `sample.js`, Node.js and/or missing.csv.",
    ].join("\n\n"),
    ...Object.fromEntries(
      ["data.csv", "part.html", "img/x.png", "shots/x.png", "demo/x.png", "code.js", "sample.js"].map(
        (name) => [`posts/${name}`, ""],
      ),
    ),
    "other.md":
      '# O\n\n{{< article link="/posts/a/" >}} <Link to="/posts/a">a</Link> <a id="x">a</a> [kept](/posts/a/)',
  });
  const result = await ok("move_draft", { path: "posts/a.md", to: "archive/b.md" });
  expect(result.split("\n").filter((line) => line.includes(" meant what "))).toEqual([
    'archive/b.md: "./code.js" meant what is now posts/code.js.',
    'archive/b.md: "data.csv" meant what is now posts/data.csv.',
    'archive/b.md: "img/" meant what is now posts/img.',
    'archive/b.md: "part.html" meant what is now posts/part.html.',
    'archive/b.md: "shots" meant what is now posts/shots.',
    'other.md: "/posts/a" meant what is now archive/b.md.',
    'other.md: "/posts/a/" meant what is now archive/b.md.',
  ]);
});
