import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { DraftFolder } from "../../../src/drafts/folder/folder.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const read = (content, path = "post.md", others = {}) =>
  new DraftFolder(scratch.folder({ [path]: content, ...others })).read(path);
const yaml = (keys, body = "Text.\n") => `---\n${keys}\n---\n${body}`;
const titled = (keys) => read(yaml(`title: T\n${keys}`));
const meaning = ({ title, slug, date, tags, status, excerpt, body, problems }) => ({
  title,
  slug,
  instant: date?.instant,
  tags,
  status,
  excerpt,
  body,
  problems,
});

describe("formats", () => {
  const clean = yaml(
    "title: Café 😀\ndate: 2024-01-02\ntags: [a, b]\ndraft: true\nsummary: Short",
    "\nText.\n",
  );
  const json =
    '{\n"title": "Café 😀", "date": "2024-01-02", "tags": ["a", "b"], "draft": true, "summary": "Short", "x": "}"\n}';
  test.each([
    ["YAML", clean],
    [
      "TOML",
      '+++\ntitle = "Café 😀"\ndate = 2024-01-02\ndraft = true\nsummary = "Short"\n[taxonomies]\ntags = ["a", "b"]\n+++\nText.\n',
    ],
    ["JSON", `${json}\nText.\n`],
    ["JSON between dashes", `---json\n${json}\n---\nText.\n`],
    ["Hexo's, with no opening dashes", clean.slice(4)],
    [
      "Pelican's, with no dashes",
      "Title: Café 😀\nDate: 2024-01-02\nTags: a, b\nStatus: draft\nSummary:\n    Short\n\nText.\n",
    ],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${clean}`],
    ["UTF-16LE", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${clean}`, "utf16le").swap16()],
    ["blank lines above", `\n \n${clean}`],
    ["spaces after the fences", clean.replaceAll("---", "--- ")],
    ["capital keys", clean.replace(/^\w/gm, (letter) => (letter === "T" ? letter : letter.toUpperCase()))],
    ["a no-break space after a colon", clean.replace("draft: ", "draft:\u00a0")],
  ])("%s reads like the others", (_name, content) => {
    expect(meaning(read(content))).toEqual({
      title: "Café 😀",
      slug: "post",
      instant: new Date("2024-01-02Z"),
      tags: ["a", "b"],
      status: "draft",
      excerpt: "Short",
      body: "Text.\n",
      problems: [],
    });
  });

  test.each([
    ["Windows-1252", Buffer.from("# Title\n\ncafé\n", "latin1"), /not valid UTF-8: line 3/],
    ["UTF-16 without a mark", Buffer.from("# Title\n", "utf16le"), /UTF-16/],
    ["over 10 MB", "x".repeat(10 * 1024 * 1024 + 1), /limit is 10 MB/],
  ])("a file in %s has no text, and says why", (_name, content, message) => {
    expect(read(content)).toMatchObject({
      text: "",
      status: "draft",
      problems: [{ severity: "error", message: expect.stringMatching(message) }],
    });
  });

  test("a pasted NUL is left out, with a warning", () => {
    expect(read("# T\n\nab\0cd\n")).toMatchObject({
      body: "abcd\n",
      problems: [{ severity: "warning", line: 3 }],
    });
  });

  const bomb = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`);
  test.each([
    [yaml("date: 2024-01-02\ntitle: A: B"), 3, /title: A: B.*quotes/],
    ["---\ntitle: A\n\nText.\n", 1, /never closed/],
    ["---js\n{ title: process.exit(1) }\n---\n", 1, /never run/],
    ['+++\ntitle = "A"\ndraft = yes\n+++\n', 3, /TOML header is broken/],
    ['{\n"title": "A",\n}\n', 3, /JSON header is broken/],
    [yaml("title: A\ndraft: true\ndraft: false"), 4, /duplicated/],
    [`<!-- note -->\n${yaml("draft: true", "# T\n")}`, 2, /must come first/],
    ["—\ntitle: T\n—\n# T\n", 1, /must come first/],
    ["title: T\ndraft: true\n# T\n", 1, /between two lines of ---/],
    ['title = "T"\n+++\n# T\n', 1, /between two lines of ---/],
    [yaml("title:A"), 2, /space after the colon/],
    [yaml("title: !!js/function x"), 2, /broken/],
    [yaml(`k0: &k0 x\n${bomb.join("\n")}`), 2, /expand past/],
    [yaml("a: &a [*a]"), 2, /expand past|broken/],
    [yaml(`title: ${"x".repeat(100_001)}`), 2, /limit is 100000/],
  ])("broken header %# stays readable, with its cause and line", (text, line, message) => {
    expect(read(text)).toMatchObject({
      text,
      status: "draft",
      problems: [{ severity: "error", line, message: expect.stringMatching(message) }],
    });
  });
});

describe("titles", () => {
  test.each([
    ["# Heading\n\nText.\n", "Heading", "Text.\n", 3],
    ["Heading\n=======\nText.\n", "Heading", "Text.\n", 3],
    ["# Use `a_b*` and **Vec\\<T>** &amp; C#\nText.\n", "Use a_b* and Vec<T> & C#", "Text.\n", 2],
    [yaml("title: Same", "\n# same\n\nText.\n"), "Same", "Text.\n", 7],
    [yaml("title: Key", "# Other\n"), "Key", "# Other\n", 4],
    [yaml("title: 1.10"), "1.10", "Text.\n", 4],
    [yaml("title: 007"), "007", "Text.\n", 4],
    [yaml("title: True"), "True", "Text.\n", 4],
    [yaml("title: >\n  Two\n  lines"), "Two lines", "Text.\n", 6],
    ["Title: Rust: issue #5\n\n# Part\n\n---\n", "Rust: issue #5", "# Part\n\n---\n", 3],
    ["Title: Alone", "Alone", "", 1],
    ["+++\ntitle = 1.10\n+++\nText.\n", "1.10", "Text.\n", 4],
  ])("%j", (text, title, body, bodyLine) => {
    expect(read(text)).toMatchObject({ title, body, bodyLine, problems: [] });
  });

  test.each(["```\n# comment\n```\n\n# Part\nText.\n", "Note: this is prose\n\n# Part\n"])(
    "a heading below other text stays in the body: %j",
    (text) => {
      expect(read(text)).toMatchObject({ title: undefined, body: text, problems: [{ kind: "noTitle" }] });
    },
  );

  test("a title that a comment cuts short is reported", () => {
    expect(read(yaml("title: Issue #5 notes")).problems).toEqual([
      {
        severity: "warning",
        kind: "yamlComment",
        line: 2,
        message: expect.stringContaining('"#5 notes" as a comment'),
      },
    ]);
    expect(read(yaml('title: "Issue #5 notes"'))).toMatchObject({ title: "Issue #5 notes", problems: [] });
  });

  test.each(['"{{title}}"', "<% tp.file.title %>"])("the placeholder %s is reported", (title) => {
    expect(read(yaml(`title: ${title}`)).problems).toMatchObject([{ severity: "warning", line: 2 }]);
  });

  test("only in an Obsidian vault is the file's name a title", () => {
    expect(read("## Part\n", "My note.md")).toMatchObject({
      title: undefined,
      problems: [{ severity: "error" }],
    });
    expect(read("## Part\n", "My note.md", { ".obsidian/app.json": "{}" })).toMatchObject({
      title: "My note",
      problems: [],
    });
  });
});

test.each([
  ["a/My Trip/index.md", "", "my-trip", undefined],
  ["2019-9-3-Name.MARKDOWN", "", "name", "2019-09-03"],
  ["2020-01-02-trip/index.mdx", "", "trip", "2020-01-02"],
  ["posts/trip/index.qmd", "", "trip", undefined],
  ["blog/2021/08-02-trip.md", "", "trip", "2021-08-02"],
  ["blog/2021/08-02-trip/index.md", "", "trip", "2021-08-02"],
  ["2023-12-05-a.md", "date: 12/5/2023", "a", "2023-12-05"],
  ["2023-05-12-a.md", "date: 12/5/2023", "a", "2023-05-12"],
  ["blog/2021/10-tips.md", "", "10-tips", undefined],
  ["a.md", 'date: "[[2024-01-02]]"', "a", "2024-01-02"],
  ["a.md", "date: “2024-01-02”", "a", "2024-01-02"],
  ["a.md", "date: 2024-01-02 00:30:00 +0100 CET", "a", "2024-01-01"],
  ["a.md", "date: Tue Jan 02 2024 23:00:00 GMT-0800 (Pacific Standard Time)", "a", "2024-01-03"],
  ["你好 世界.md", "", "你好-世界", undefined],
  ["Cafe\u0301's.md", "", "cafes", undefined],
  ["2020-01-02-a.md", "slug: My_Post\ndate: 2021-03-04", "my_post", "2021-03-04"],
  ["a.md", "path: 2025/06/20/update", "2025-06-20-update", "2025-06-20"],
  ["a.md", "permalink: /blog/hello.html", "hello", undefined],
  ["a.md", "permalink: /:year/:title/\npubDate: Jul 08 2022", "a", "2022-07-08"],
])("slug and date of %s with %j", (path, keys, slug, day) => {
  const draft = read(yaml(`title: T\n${keys}`), path);
  expect([draft.slug, draft.date?.instant.toISOString().slice(0, 10), draft.problems]).toEqual([
    slug,
    day,
    [],
  ]);
});

test.each([
  [yaml('title: T\ndate: "{{date}}"'), "{{date}}"],
  [yaml("title: T\ndate: {{date}}"), "{{date}}"],
  [yaml("title: T\ndate: 01/02/2024"), "01/02/2024"],
  ['+++\ntitle = "T"\ndate = 2024-02-30\n+++\n', "2024-02-30"],
])("a bad date is an error that names the value: %j", (text, value) => {
  expect(read(text)).toMatchObject({
    date: undefined,
    problems: [{ severity: "error", line: 3, message: expect.stringContaining(value) }],
  });
});

test.each([
  ["tags: one", ["one"]],
  ["tags:", []],
  ["tags:\n- \n- a", ["a"]],
  ["tags: [“a”, ‘b’]", ["a", "b"]],
  ["tags: [{label: a, permalink: /x}, {name: b}]", ["a", "b"]],
  ["tags: a, b", ["a", "b"]],
  ["tags: 前端，后端", ["前端", "后端"]],
  ['tags: "#a #b"', ["a", "b"]],
  ["tags: [C, C++, C#, c, 1.10, 2024]", ["C", "C++", "C#", "1.10", "2024"]],
])("%j", (keys, tags) => {
  expect(titled(keys)).toMatchObject({ tags, problems: [] });
});

test.each([
  "tags: two words",
  "tags: #a #b",
  "tags:\n  - #a\n  - b",
  "draft: maybe",
  "draft:",
  "published: [x]",
])("%j is not guessed at silently", (keys) => {
  expect(titled(keys).problems).toMatchObject([{ severity: "warning", line: 3 }]);
});

test.each([
  "draft: true",
  'draft: "true"',
  "draft: yes",
  "draft: 1",
  "draft: maybe",
  "draft:",
  "draft: false\nDraft: true",
  "published: false",
  "publish: no",
  "published: later",
  "status: draft",
  "status:\n  - Draft",
  "private: true",
  "unlisted: true",
  "hidden: true",
  "draft:true",
])("%j is a draft", (keys) => {
  expect(titled(keys).status).toBe("draft");
});

test.each(["", "draft: false", 'draft: "false"', "draft: No", "published: true", "published: 2024-01-02"])(
  "%j is ready",
  (keys) => {
    expect(titled(keys)).toMatchObject({ status: "ready", problems: [] });
  },
);

test("a name with another day settles no ambiguous date", () => {
  const { problems } = read(yaml("title: T\ndate: 12/5/2023"), "2023-12-06-a.md");
  expect(problems).toMatchObject([{ severity: "error", line: 3 }]);
});

test("a _drafts folder outranks the header", () => {
  expect(read(yaml("title: T\ndraft: false"), "site/_drafts/a.md").status).toBe("draft");
});

test("the excerpt is a header key, or the text before the marker", () => {
  for (const key of ["description", "summary", "excerpt", "subtitle"])
    expect(titled(`${key}: Short`).excerpt).toBe("Short");
  expect(read("# T\n\n![](a.png)\nA **bold** [start](x).\n\n> More.\n<!-- more -->\nRest").excerpt).toBe(
    "A bold start. More.",
  );
  expect(read(yaml("title: T\nexcerpt_separator: <!--end-->", "Lead.\n<!--end-->\nRest")).excerpt).toBe(
    "Lead.",
  );
  expect(read("# T\n\nType `<!-- more -->` here.").excerpt).toBeUndefined();
});

test.each([
  ["header-img: img/a.jpg", { cover: "img/a.jpg" }],
  ["header: {overlay_image: /a.jpg}", { cover: "/a.jpg" }],
  ["hero: Welcome. Come in", { cover: undefined }],
  ["spoiler: Short", { excerpt: "Short" }],
])("a theme's key %j", (keys, fields) => {
  expect(titled(keys)).toMatchObject(fields);
});
