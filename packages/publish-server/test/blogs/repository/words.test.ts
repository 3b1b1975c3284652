// Whatever is accepted builds, and its page has the draft's words. Each generator builds all posts at once.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { closeRepositories, TestRepository } from "../../support/repositories.ts";
import { draft } from "../../support/site.ts";
import { buildSite, HUGO_SITE, STATIC_SITES } from "../../support/static-sites.ts";

afterAll(closeRepositories);

const SEED = Number(process.env.SEED ?? 1);
const PHRASES = [
  ...[
    "plain words",
    "Vec<String>",
    "<username>",
    "a < b > c",
    "AT&T",
    "&lt;b&gt;",
    "\\<i\\>",
    "5 * 3",
    "snake_case_name",
  ],
  ...[
    "**bold**",
    "*slanted*",
    "**bold *and* more**",
    "~~struck~~",
    "==marked==",
    "C#",
    "100%",
    "a\\|b",
    "[brackets]",
  ],
  ...[
    "`code`",
    "`` `tick` ``",
    "```` ``` ````",
    "`<!--more-->`",
    "`{{ .Title }}`",
    "`{% if %}`",
    "`<T>`",
    "`a_b*c`",
  ],
  ...["<kbd>Ctrl</kbd>", "H<sub>2</sub>O", "one<br>two", "[link](https://example.org/a_(b)?c=1&d=2)"],
  ...[
    "[sale](https://example.org/50%off)",
    "[six](http://[::1]:80/)",
    "https://example.org/a%zz",
    "[note](obsidian://open)",
  ],
];
const line = fc
  .array(fc.constantFrom(...PHRASES), { minLength: 1, maxLength: 3 })
  .map((all) => `Say ${all.join(" and ")} now`);
const SHAPES: ((a: string, b: string) => string)[] = [
  (a, b) => `${a}\n${b}`,
  (a, b) => `## ${a}\n\n${b}`,
  (a, b) => `- ${a}\n  - ${b}`,
  (a, b) => `3. ${a}\n4. ${b}`,
  (a, b) => `> ${a}\n>\n> ${b}`,
  (a, b) => `> [!tip] ${a}\n> ${b}`,
  (a, b) => `> [!faq]- ${a}\n> ${b}`,
  (a, b) => `| Head | Other |\n|---|---|\n| ${a} | ${b}<p/>More |`,
  (a, b) => `---\n\n${a}\n\n---\n\n${b}`,
  (a, b) => `+++\n${a}\n+++\n\n${b}`,
  (a, b) => `~~~text\n${a}\n~~~\n\n${b}`,
];
const block = fc.tuple(fc.constantFrom(...SHAPES), line, line).map(([shape, a, b]) => shape(a, b));
const GENERATED = fc
  .sample(fc.array(block, { minLength: 1, maxLength: 3 }), { seed: SEED, numRuns: 80 })
  .map((all) => all.join("\n\nThen\n\n"));
/** This project's own manual. Its links to files lead nowhere on a site, so they are made web addresses. */
const REAL = ["machines", "moving", "repository"].map((name) =>
  readFileSync(new URL(`../../../../../docs/${name}.md`, import.meta.url), "utf8")
    .replace(/^# .*\n/, "")
    .replace(/\]\((?=[\w./-]+\.md)/g, "](https://example.org/"),
);
const BODIES = [...GENERATED, ...REAL];

const REFUSED = [
  "http://localhost:PORT/admin",
  "postgres://user:pass@host:port/db",
  "git@example.org:me/x.git",
];
const OTHERS = {
  links: `${REFUSED.map((address) => `[it](${address})`).join(" ")} [six](http://[::1]:80/?a=1&b=2) ==x==`,
  video: "See ![](https://www.youtube.com/watch?v=NnTvZWp5Q7o) here.",
  notes: "One[^é] two[^b].\n\n[^é]: Accent\n[^b]: Plain",
  headings: "[Down](#date--time)\n\n## Date & time\n\nText.",
};
/** As on a site in several languages, where Hugo parses every address. */
const HOOKS = '[markup.goldmark.renderHooks.link]\nuseEmbedded = "always"\n';
const hugoWith = (name: string, config: string) => ({
  ...HUGO_SITE,
  name,
  files: { ...HUGO_SITE.files, "hugo.toml": HUGO_SITE.files["hugo.toml"] + config },
});
const SITES = [
  hugoWith("Hugo", HOOKS),
  hugoWith("Hugo with HTML", `${HOOKS}[markup.goldmark.renderer]\nunsafe = true\n`),
  ...STATIC_SITES.filter((site) => site !== HUGO_SITE),
];

/** Without what a generator's typography changes. */
function wordsOf(html: string): string {
  const parted = html.replace(/<\/?(?:p|br|li|t[dh]|h\d|pre|div|summary|blockquote)\b/g, " $&");
  return DomUtils.textContent(parseDocument(parted))
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replaceAll("…", "...")
    .replace(/[–—]|-{2,3}/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

for (const site of SITES) {
  describe.skipIf(site.isMissing())(site.name, () => {
    let repository: TestRepository;
    let root: string;

    const articleOf = (name: string): string => {
      const pattern = new RegExp(`/${name}(?:/index)?\\.html$`);
      const file = readdirSync(root, { recursive: true })
        .map(String)
        .find((each) => pattern.test(each));
      return /<article>(.*)<\/article>/s.exec(readFileSync(path.join(root, file ?? name), "utf8"))?.[1] ?? "";
    };

    beforeAll(async () => {
      const posts = [...BODIES.map((body, index) => [`post-${index}`, body]), ...Object.entries(OTHERS)];
      const drafts = posts.map(([name, body]) => [`${name}.md`, draft(name, body, "date: 2024-01-01")]);
      repository = new TestRepository(site.files, Object.fromEntries(drafts));
      const { text } = await (await repository.serve()).call("publish_draft", { paths: ["*.md"] });
      expect(text).toMatch(new RegExp(`^Wrote ${posts.length} posts`));
      root = await buildSite(site, repository.checkout());
    }, 180_000);

    it("shows the words of every post", () => {
      const differing = BODIES.map((body, index) => ({
        body,
        typed: wordsOf(parseMarkdown(body).toHtml()),
        shown: wordsOf(articleOf(`post-${index}`)),
      })).filter(({ typed, shown }) => typed !== shown);
      expect(
        differing[0]?.shown,
        `${differing.length} differ, such as:\n${differing[0]?.body.slice(0, 900)}\n`,
      ).toBe(differing[0]?.typed);
    });

    it("keeps an address that Go refuses, as a link or else as text", async () => {
      const page = parseDocument(articleOf("links"));
      const links = DomUtils.getElementsByTagName("a", page).map(({ attribs }) => decodeURI(attribs.href));
      expect(links.at(-1)).toBe("http://[::1]:80/?a=1&b=2");
      if (site.name !== "Hugo") return expect(links).toHaveLength(REFUSED.length + 1);
      expect(DomUtils.textContent(page)).toContain("it (git@example.org:me/x.git)");
      repository.write({ "links.md": draft("links", `More ${OTHERS.links}`) });
      const { text } = await (await repository.serve()).call("preview_publish", { path: "links.md" });
      expect(text).toMatch(/may refuse, shown as text: .*\(line 5\)/);
    });

    it("shows a player, the footnotes, and a heading that its link leads to", () => {
      expect(articleOf("video")).toMatch(site.name === "Hugo" ? /<a href="https:[^"]*youtube/ : /<iframe /);
      expect(wordsOf(articleOf("notes"))).toMatch(/^[^^]*Accent[^^]*Plain[^^]*$/);
      expect(articleOf("headings")).toContain('id="date--time"');
    });
  });
}
