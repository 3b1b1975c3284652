import { describe, expect, test } from "vitest";
import { readBody } from "../../../src/drafts/body/body.ts";
import { isBlocker } from "../../../src/drafts/body/findings.ts";
import { parseDraft } from "../../../src/drafts/parse.ts";

const VAULT = { isVault: true, holdsOnlyDrafts: false };
const parse = (text) => parseDraft("a.md", text, VAULT);
const blockersOf = (text) =>
  readBody(parse(text), VAULT)
    .findings.filter(isBlocker)
    .map(({ kind, subject, line }) => `${kind} ${line}: ${subject}`);
const HEADER = "---\ncreated: 2026-05-01\n---\n";

describe("a header in the text", () => {
  test.each([
    [`${HEADER}\n---\npublish: false\npassword: sesame\n---\n\nText.`, "6: publish: false", "7: a password"],
    [`${HEADER}---\nvisibility: paid\n---\n\nText.`, "5: visibility: paid"],
    [`${HEADER}visibility: paid\n---\n\nText.`, "4: visibility: paid"],
    ["# Diary\n\n---\nprivate: true\n---\n\nText.", "4: private: true"],
    ["# Diary\n\nprivate: true\n\nText.", "3: private: true"],
    ["# Diary\n\nText.\n\n—\nmood: low\nPrivate: yes\n—\n", "7: Private: yes"],
    [`${HEADER}Text.\n\n---\n\ntags:\n  - a\nvisibility:\n  - Gold\n\n---\n`, "10: visibility: Gold"],
    [`${HEADER}Text.\n\n+++\n[extra]\ndraft = true\n+++\n`, "8: draft: true"],
    [`${HEADER}Text.\n\n{\n  "draft": true,\n  "a": 1\n}\n`, "7: draft: true"],
    [`${HEADER}Text.\n\n> ---\n> status: darft\n> ---\n`, "7: status: darft"],
  ])("%j blocks, by line", (text, ...found) => {
    expect(blockersOf(text)).toEqual(found.map((each) => `strayHeader ${each}`));
  });

  test.each([
    "```yaml\n---\ndraft: true\n---\n```",
    "Text.\n\n    ---\n    draft: true\n    ---",
    "<pre>\n---\ndraft: true\n---\n</pre>",
    "%%\n---\ndraft: true\n---\n%%",
    "---\ndraft: false\nvisibility: public\nmood: low\n---",
    "Status: pending\n\nPassword: the one on the router",
    "Write this in the header, and set\ndraft: true\nto hide it.",
    "access: by the stairs",
  ])("%j is text", (body) => {
    expect(blockersOf(`${HEADER}\n${body}\n`)).toEqual([]);
  });
});

describe("a key that nearly is a mark", () => {
  const errorsOf = (keys) => parse(`---\ntitle: T\n${keys}\n---\nText.\n`).problems;

  test.each([
    ["visiblity: paid", "visibility"],
    ["pasword: sesame", "password"],
    ["darft: true", "draft"],
    ["memebers-only: true", "members_only"],
    ["wp_password: sesame", "password"],
    ["ghostVisibility: members", "Visibility"],
    ["ghost: {visibility: paid}", "visibility"],
    ["wordpress: {pasword: sesame}", "password"],
  ])("%s blocks, and names %s", (keys, meant) => {
    const errors = errorsOf(keys);
    expect(errors).toMatchObject([
      { severity: "error", line: 3, message: expect.stringContaining(`"${meant}"`) },
    ]);
    expect(JSON.stringify(errors)).not.toContain("sesame");
  });

  test.each([
    "visiblity: public",
    "publisher: Penguin",
    "craft: true",
    "passport: French",
    "cover: {hidden: true}",
    "ghost: {id: 12, status: published}",
  ])("%s is an ordinary key", (keys) => {
    expect(errorsOf(keys)).toEqual([]);
  });
});

describe("a comment with the wrong dashes", () => {
  test.each(["<!— ask legal —>", "<!– ask legal -->", "<!- ask legal ->"])("%s blocks", (comment) => {
    expect(blockersOf(`${HEADER}Text ${comment}.`)).toEqual([`mistypedComment 4: ${comment.slice(0, 3)}`]);
  });

  test("is text in code", () => {
    expect(blockersOf(`${HEADER}Never type \`<!— this —>\`.`)).toEqual([]);
  });
});
