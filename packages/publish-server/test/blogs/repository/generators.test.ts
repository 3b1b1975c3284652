// Publishes through a bare remote, builds with the real generator, and reads the pages.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { tokensOf } from "@draftwire/testing/tokens";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PNG } from "../../support/articles.ts";
import { closeRepositories, TestRepository } from "../../support/repositories.ts";
import { draft } from "../../support/site.ts";
import { buildSite, STATIC_SITES } from "../../support/static-sites.ts";

afterAll(closeRepositories);

const CODE = `token: \${{ secrets.X }}\n\n{% if a %} {{< nope >}} {{% nope %}}\n\${#list[@]} "#}"`;
const FIRST = `Some *words* %%a private aside%% and [[Second]].

\`\`\`yaml
${CODE}
\`\`\`

![A dot](a.png)`;

/** Each as it is typed, and the text that readers have to get. */
const SHOWN = [
  [
    "Prose with {{ name }}, {% if x %} and {{< tag >}}.",
    "Prose with {{ name }}, {% if x %} and {{< tag >}}.",
  ],
  ["Inline `{% raw %}{{ a }}{% endraw %}` and `{{`.", "Inline {% raw %}{{ a }}{% endraw %} and {{."],
  ["See [a | b](https://example.org/x) & more.", "See a | b & more."],
  ["> [!note] Mind\n> The gap.", "Mind The gap."],
  ["A ==marked== word.", "A marked word."],
  ["<details><summary>More</summary>\n\nFolded *text*.\n\n</details>", "More Folded text."],
  ["| Sign | Code |\n|---|---|\n| Or | `a\\|b` |", "Sign Code Or a|b"],
  ["- Outer\n\t- Inner `{{ x }}`", "Outer Inner {{ x }}"],
  ["- [x] Done", "Done"],
  ["![[a.png|40]]\n*text below*", "text below"],
  ["Before\n| A | B |\n|---|---|\n| c* | d* |", "Before A B c* d*"],
  ["A star* and another* one.", "A star* and another* one."],
  ["```js {1,3\nlet a;\n```", "let a;"],
  ["    indented {{ code }}", "indented {{ code }}"],
  ["## Heading {with braces}", "Heading {with braces}"],
  ["A claim.[^1] Another.^[An inline note]\n\n[^1]: Proof", "Proof"],
  ['Text {: onclick="alert(1)" odd}', "odd}"],
];

const DRAFTS = {
  ".obsidian/app.json": "{}",
  "a.png": PNG,
  "First.md": draft(
    '"First: <one> & only"',
    FIRST,
    "date: 2024-03-01 12:00 +00:00\ntags: [x, y/z]\ncover: a.png\naliases: [hush]\npublished: true",
  ),
  "Second.md": draft(
    "2024-01-01",
    `One line\nand the next.\n\n${SHOWN.map(([typed]) => typed).join("\n\nThen\n\n")}\n\n$x_1^2$ at https://example.org/bare`,
    "date: 2024-03-02 02:00 +00:00\ncategories: [Travel]",
  ),
  "Moved.md": draft("Moved", "Words.", "date: 2024-01-05"),
  "Gone.md": draft("Gone", "Soon gone."),
};

for (const site of STATIC_SITES) {
  describe.skipIf(site.isMissing())(site.name, () => {
    const urls: Record<string, string> = {};
    let repository: TestRepository;
    let root: string;
    let reply: { text: string; structured: unknown };

    const fileAt = (address: string) =>
      path.join(
        root,
        decodeURI(new URL(address, "https://example.com").pathname).replace(/\/$/, "/index.html"),
      );
    const pageOf = (name: string) => parseDocument(readFileSync(fileAt(urls[name]), "utf8"));
    const all = (tag: string, within) => DomUtils.getElementsByTagName(tag, within);
    const textOf = (tag: string, within) => DomUtils.textContent(all(tag, within)[0]);

    beforeAll(async () => {
      repository = new TestRepository(site.files, DRAFTS);
      const session = await repository.serve();
      const batch = await session.call("publish_draft", { paths: ["*.md"] });
      expect(batch.text).toMatch(/^Wrote 4 posts/);
      for (const [, name, url] of batch.text.matchAll(/^(\w+)\.md: created, pushed, (\S+)/gm))
        urls[name] = url;
      repository.write({ "Moved.md": draft("Moved", "Words.", "date: 2024-01-05\nslug: Élan 2.0") });
      reply = await session.call("publish_draft", { path: "Moved.md" });
      urls.Moved = reply.structured.url;
      await session.call("unpublish_post", { post: "gone" });
      root = await buildSite(site, repository.checkout());
    }, 120_000);

    it("shows the title, date, text and code at the address that the result gave", () => {
      const page = pageOf("First");
      expect([textOf("h1", page), textOf("time", page), textOf("p", page)]).toEqual([
        "First: <one> & only",
        "2024-03-01",
        "Some words and Second.",
      ]);
      expect(textOf("pre", page).trim()).toBe(CODE);
    });

    it("serves the image, and links to the other post's page", () => {
      const page = pageOf("First");
      const images = all("img", page).map(({ attribs }) => readFileSync(fileAt(attribs.src)));
      expect(images).toEqual(site.name === "Astro" ? [PNG, PNG] : [PNG]);
      expect(`https://example.com${all("a", page)[0].attribs.href}`).toBe(urls.Second);
    });

    it.each(SHOWN)("shows %j as the writer saw it", (_typed, shown) => {
      const bare = (text: string) => text.replace(/[“”]/g, '"').replace(/\s+/g, "");
      expect(bare(textOf("article", pageOf("Second")))).toContain(bare(shown));
    });

    it("leaves no markdown as typed, and keeps line breaks, bare links and formulas", () => {
      const page = pageOf("Second");
      expect(textOf("article", page)).not.toMatch(/\[!note|==|\[\^|\^\[|\[x\]|\*text|\\/);
      expect(textOf("article", page)).toContain("An inline note");
      expect([all("br", page).length, all("table", page).length, all("ul", page).length]).toEqual([2, 2, 3]);
      expect(all("a", page).map(({ attribs }) => attribs.href)).toContain("https://example.org/bare");
      expect(DomUtils.findAll(({ attribs }) => "onclick" in attribs, page.children)).toEqual([]);
      // This Hugo site drops HTML.
      if (site.name === "Hugo") expect(textOf("article", page)).toContain("$x_1^2$");
      else expect(all("msubsup", page)).toHaveLength(1);
    });

    it("moves a post whose slug changed, and has no page for one that is hidden", () => {
      expect(urls.Moved).toContain("/elan-2-0");
      expect(textOf("h1", pageOf("Moved"))).toBe("Moved");
      expect(existsSync(fileAt(urls.Gone))).toBe(false);
    });

    it("pushes no comment and no key that the site has no use for", () => {
      expect(repository.everything()).not.toMatch(/private aside|hush|published: true/);
    });

    it("says pushed and never live, with the commit, within 150 tokens", () => {
      expect(reply.text).toMatch(/: pushed, expected at https:.*\nCommit [\da-f]{7} on main\./);
      expect([reply.text, JSON.stringify(reply.structured), ...repository.forms].join()).not.toMatch(
        /\blive\b/,
      );
      expect(tokensOf(`publish_draft {"path":"Moved.md"}${reply.text}`)).toBeLessThanOrEqual(150);
    });
  });
}
