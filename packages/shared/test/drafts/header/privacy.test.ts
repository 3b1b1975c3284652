import { describe, expect, test } from "vitest";
import { parseDraft } from "../../../src/drafts/parse.ts";

const parse = (text, isVault = false) => parseDraft("a.md", text, { isVault, holdsOnlyDrafts: false });
const yaml = (keys) => `---\n${keys}\n---\nText.\n`;
const titled = (keys, isVault = false) => parse(yaml(`title: T\n${keys}`), isVault);
const blocked = { severity: "error", message: expect.stringMatching(/in quotes/) };

describe("passwords", () => {
  test.each([
    ...[
      "password: #1sesame",
      "password: # sesame",
      "password:\n  #1sesame",
      "password: &sesame123",
      "password: &open sesame",
      "password: *sesame123",
      "password: !sesame123",
      "password: ! sesame",
      "password: open #sesame",
      'password: "sesame',
      "password:sesame",
      "password:\n  *sesame",
      "dg-password: @sesame",
      "passphrase: *sesame",
      "params:\n  password: #1sesame",
      "params: {password: &sesame}",
    ].map((keys) => yaml(`title: T\n${keys}`)),
    '{"title": "T", "password": sesame}\nText.\n',
    '{\n"title": "T",\n"password": "sesame",,\n}\nText.\n',
    '+++\ntitle = "T"\npassword = sesame\n+++\nText.\n',
    '+++\ntitle = "T"\npassword = 1.10\n+++\nText.\n',
    '+++\ntitle = "T"\npassword = 1_000\n+++\nText.\n',
    '{"title": "T", "password": 1e3}\nText.\n',
  ])("%j blocks, and is not repeated", (text) => {
    const { title, status, hold, problems } = parse(text);
    expect({ title, status, problems }).toMatchObject({ title: "T", status: "draft", problems: [blocked] });
    expect(JSON.stringify([hold, problems])).not.toContain("sesame");
  });

  test.each([
    ["0123", "0123"],
    ["1e3", "1e3"],
    ["1.10", "1.10"],
    ["a#b&c", "a#b&c"],
    ['"#1 a" # a comment', "#1 a"],
    ["sesame%%123%%", "sesame%%123%%"],
    ["a<!--b", "a<!--b"],
  ])("%s is used as typed", (typed, password) => {
    expect(titled(`password: ${typed}`)).toMatchObject({ audiences: [{ password }], problems: [] });
  });

  test.each([
    "password:\n# a comment\nlayout: post",
    "draft: false #done",
    "status: # optional",
    "seo:\n  status: #x",
    "note: |\n  password: #1",
  ])("%j is harmless", (keys) => {
    expect(titled(keys)).toMatchObject({ status: "ready", audiences: [], problems: [] });
  });
});

test.each([
  "visibility: #paid",
  "visibility: &paid",
  "status: #draft",
  "tiers:\n- gold\n- #silver",
  "audience:\n  - #members",
  "build:\n  render: #never",
])("the mark %j, which YAML swallows, blocks", (keys) => {
  expect(titled(keys).problems).toContainEqual(expect.objectContaining(blocked));
});

test.each([
  ["audience: [members]", [{ kind: "members" }]],
  ["audience: [developers, paid]", [{ kind: "paid" }]],
  ["audience: [developers]", []],
  ["paywall: hard", [{ kind: "paid" }]],
  ["paywall: none", []],
  ["paywall:", []],
  ["isPremium: true", [{ kind: "paid" }]],
  ["is_paid: yes", [{ kind: "paid" }]],
  ["isPaid: false", []],
  ["encrypt: true", [{ kind: "password" }]],
  ["encrypted: true", [{ kind: "password" }]],
  ["dg-password: x", [{ kind: "password", password: "x" }]],
  ["passphrase: x", [{ kind: "password", password: "x" }]],
])("%j asks for these readers", (keys, audiences) => {
  expect(titled(keys)).toMatchObject({ audiences, problems: [] });
});

test("isPrivate is private", () => {
  expect(titled("isPrivate: true").hold).toEqual({
    reason: "its header has isPrivate: true",
    isPrivate: true,
  });
});

describe.each([false, true])("comments in values (in a vault: %s)", (isVault) => {
  test.each([
    "description: Nice trip <!-- ask SEC about #3 first -->",
    "description: Nice trip %% ask SEC about #3 first %%",
    "description: The <!-- sequence in HTML",
    "tags: [a <!-- one, two -->]",
    "tags: [a %% one, two %%]",
  ])("%j blocks", (keys) => {
    expect(titled(keys, isVault).problems).toContainEqual(
      expect.objectContaining({ severity: "error", kind: "unclosedAside", line: 3 }),
    );
  });

  test("an unclosed one is no part of the title, and a mark in code is", () => {
    expect(parse(yaml("title: Trip <!-- SEC"), isVault).title).toBe("Trip");
    expect(parse(yaml("title: The `<!--` mark"), isVault)).toMatchObject({
      title: "The `<!--` mark",
      problems: [],
    });
  });
});

describe("what plain text cannot hold is named", () => {
  test.each([
    [
      "# Review of [Dune](https://x.test/1) ![cover](a.png)\n",
      'the link to "https://x.test/1", the image "a.png"',
      1,
    ],
    ["# T ![[a.png]] [[Dune]]\n", 'the embed "![[a.png]]", the link "[[Dune]]"', 1],
    ["# T[^1]\n\n[^1]: Note.\n", 'the footnote "[^1]"', 1],
    ["# T^[A note.]\n", "a footnote", 1],
    ["# [T][t]\n\n[t]: https://x.test/1\n", 'the link to "https://x.test/1"', 1],
    ["# T <img src=a.png>\n", 'the tag "<img src=a.png>"', 1],
    ["---\ntitle: T\n---\n\n# [T](https://x.test/1)\n", 'the link to "https://x.test/1"', 5],
    [
      yaml('title: T\ndescription: "See [this](https://x.test/1) ![x](b.png)"'),
      'the link to "https://x.test/1", the image "b.png"',
      3,
    ],
  ])("%j", (text, lost, line) => {
    expect(parse(text, true).problems).toMatchObject([
      { severity: "warning", line, message: expect.stringContaining(`leaves out ${lost}.`) },
    ]);
  });

  test.each(["# `[a](b)` and <em>c</em> [1]", "# <https://x.test>", "# T <!-- [a](b) -->"])(
    "%j loses nothing",
    (text) => {
      expect(parse(text).problems).toEqual([]);
    },
  );
});

test.each([
  ["status: private", true],
  ["post_status: Private", true],
  ["status: [draft, private]", true],
  ["status: 🔒 private", true],
  ["status: draft", false],
])("%j holds a note back, as private: %s", (keys, isPrivate) => {
  expect(titled(keys)).toMatchObject({
    hold: { isPrivate },
    audiences: isPrivate ? [{ kind: "private" }] : [],
    problems: [],
  });
});

test.each([
  ["description: How to write {# comments #} in Jinja", true],
  ["description: A {#note #}", true],
  ["description: A {% # note %}", true],
  ["description: A {{/* see #5 */}}", true],
  ["tags:\n  - a {>> see #5 <<}", true],
  ['description: "How to write {# comments, too #} in Jinja"', false],
  ["description: Plain # {# old #}", false],
  ["description: Sets {a, b} # why", false],
])("whether YAML cuts a comment in %j: %s", (keys, isCut) => {
  const errors = titled(keys).problems.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject(isCut ? [{ kind: "unclosedAside" }] : []);
});
