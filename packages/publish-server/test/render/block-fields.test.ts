import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { closeDatabases } from "@draftwire/testing/databases";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { PLAIN_HTML } from "../../src/blog/body-format.ts";
import { EDITOR_FORMATS } from "../../src/blogs/body-formats.ts";
import { GHOST_BODY } from "../../src/blogs/ghost/body.ts";
import { commentJson } from "../../src/blogs/site/html.ts";
import { WORDPRESS_BODY } from "../../src/blogs/wordpress/body.ts";
import { bodyOf } from "../../src/pulling/pieces.ts";
import { prepareBody } from "../../src/render/block-fields/prepare.ts";
import { PRIVATE_COMMENTS } from "../support/old-posts.ts";
import { blogWith, edit } from "../support/pulling.ts";
import { closeSites, draft, TestSite } from "../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const card = (fields) => `<!--kg-card ${commentJson(fields)}-->`;
const prepare = (body, format, stored = "") =>
  prepareBody(Revision.of(body, { isVault: true }), { format, knownFormats: EDITOR_FORMATS, stored });

describe.each([
  ["a Ghost card", GHOST_BODY, (text) => `<!--kg-card {"type":"callout","calloutText":"${text}"}-->`],
  ["a WordPress block", WORDPRESS_BODY, (text) => `<!-- wp:search {"label":"${text}"} /-->`],
])("in the fields of %s", (_name, format, block) => {
  it.each([...PRIVATE_COMMENTS, "\\u003c!-- SECRET --\\u003e"])("%s is left out", (comment) => {
    for (const typed of [`Mind ${comment} the gap`, `${comment} Mind the gap`, `Mind the gap ${comment}`])
      expect(prepare(block(typed), format)).toEqual({ body: block("Mind the gap"), findings: [] });
  });

  it("a comment that needs a line of its own is left out", () => {
    expect(prepare(block("One\\n[//]: # (SECRET)\\nTwo"), format).body).toBe(block("One\\n\\nTwo"));
    expect(prepare(block("One\\n[//]: # (SECRET)"), format).body).toBe(block("One\\n"));
  });

  it.each(["One\\n\\n    Two COMMENT", "`One COMMENT`", "$One COMMENT$", "One\\n~~~\\nTwo COMMENT"])(
    "what would be code in markdown shelters no comment: %s",
    (text) => {
      const { body } = prepare(block(text.replace("COMMENT", "%%SECRET%% too")), format);
      expect(body).toBe(block(text.replace("COMMENT", "too")));
    },
  );

  it("a comment with no end blocks, by its line", () => {
    const { body, findings } = prepare(`Text.\n\n${block("Mind %% SECRET")}`, format);
    expect(findings).toMatchObject([{ kind: "unclosed", line: 3 }]);
    expect(body).not.toContain("SECRET");
  });

  it.each(["100%% sure", "a %%b%% c", "{# a #} {% comment %} {{/* b */}} {::comment}"])(
    "the blog's own %s stays, beside a comment",
    (text) => {
      const html = block(`${text}, teh end`);
      const pulled = bodyOf({ html }, {}, format);
      const { body, findings } = prepare(pulled.replace("teh", "%%SECRET%% the"), format, html);

      expect(Object.values(JSON.parse(/\{.*\}/.exec(body)[0]))).toContain(`${text}, the end`);
      expect(findings).toEqual([]);
    },
  );

  it("the blog's own marks stay in a draft that has them unescaped", () => {
    const edited = block("a %%b%% d");
    expect(prepare(edited, format, block("a %%b%% c")).body).toBe(edited);
    expect(prepare(block("100%% sure"), format, block("100%% sure")).findings).toEqual([]);
  });

  it("nothing changes where the block is a code sample", () => {
    const sample = `\`\`\`html\n${block("%%shown%%")}\n\`\`\``;
    expect(prepare(sample, format).body).toBe(sample);
    expect(prepare(sample, PLAIN_HTML)).toEqual({ body: sample, findings: [] });
  });

  it("a comment is left out although another one, above it, holds half a fence", () => {
    const { body } = prepare(`%%\n\`\`\`\n%%\n\n${block("a %%SECRET%%")}`, format);
    expect(body).toContain(block("a"));
  });
});

it("keeps the code in a card as it is typed", () => {
  const sample = card({ type: "codeblock", code: 'printf("%%d %%s")', caption: "A sample" });
  expect(prepare(sample, GHOST_BODY)).toEqual({ body: sample, findings: [] });
});

describe("on a blog with another editor", () => {
  const membersOnly = { web: { nonMember: false, memberSegment: "status:-free" } };
  const RESTRICTED = [
    card({ type: "email", html: "<p>SECRET</p>" }),
    card({ type: "email-cta", html: "<p>SECRET</p>" }),
    card({ type: "html", html: "SECRET", visibility: membersOnly }),
    card({ type: "call-to-action", textValue: "SECRET", visibility: { showOnWeb: false } }),
    '<!--kg-card {"type":"email","html":"<p>SECRET</p> <!-- a note -->"}-->',
    '<!-- KG-CARD {"type":"email","html":"SECRET"} -->',
    '<!--kg-card {"type":"email","html":"a "SECRET""}-->',
    '<!-- wp:paragraph {"metadata":{"blockVisibility":false}} -->\n<p>SECRET</p>\n<!-- /wp:paragraph -->',
    "<!-- wp:jetpack/paywall /-->\n\nSECRET",
  ];

  it("a block that is not for every reader blocks the post, by its line", async () => {
    const files = RESTRICTED.map((block, index) => [
      `${index}.md`,
      draft(`Post ${index}`, `Free.\n\n${block}`),
    ]);
    const site = new TestSite(Object.fromEntries(files));
    const session = await site.serve();

    for (const [path, text] of files) {
      const reply = await session.call("publish_draft", { path });
      expect(reply.text, text).toMatch(/not for every reader.*\(line 7\)/);
    }
    expect(await site.posts()).toEqual([]);
  });

  it("any other block that would be invisible is left out of both columns, and named by its line", async () => {
    const blocks = [
      "- One",
      card({ type: "signup", header: "UNSEEN" }),
      "- Two",
      '<!-- wp:search {"label":"UNSEEN"} /-->',
      `%%\n${RESTRICTED[0]}\n%%`,
    ];
    const site = new TestSite({ "a.md": draft("A", blocks.join("\n\n")) });
    const { output } = await site.run("publish", "a.md", "--yes");

    const [post] = await site.posts();
    expect(JSON.stringify(post)).not.toMatch(/UNSEEN|SECRET|kg-card|wp:|left out/);
    expect(post.body_html.match(/<ul>/g)).toHaveLength(2);
    expect(output).toContain("left out: Ghost's signup card (line 7), WordPress's search block (line 11).");
  });

  it("a card becomes HTML without its comments, and none gets into the excerpt", async () => {
    const callout = '<!--kg-card {"type":"callout","calloutText":"Mind <!-- SECRET --> this"}-->';
    const site = new TestSite({
      "a.md": draft("A", `${callout}\n\nText.`),
      "b.md": draft("B", `${card({ type: "signup", header: "UNSEEN" })}\n\nText.\n\n<!-- more -->\n\nRest.`),
    });
    await site.run("publish", "*.md", "--yes");

    const posts = await site.posts();
    expect(posts).toMatchObject([
      { body_html: expect.stringContaining("<p>Mind this</p>") },
      { excerpt: "Text." },
    ]);
    expect(JSON.stringify(posts)).not.toMatch(/SECRET|UNSEEN/);
  });

  it("each site refuses the other's blocks, and keeps its own", () => {
    const kindsOn = (format, block) => prepare(block, format).findings.map(({ kind }) => kind);
    expect(kindsOn(WORDPRESS_BODY, RESTRICTED[0])).toEqual(["restrictedBlock"]);
    expect(kindsOn(GHOST_BODY, RESTRICTED[0])).toEqual([]);
    expect(kindsOn(GHOST_BODY, RESTRICTED.at(-1))).toEqual(["restrictedBlock"]);
    expect(kindsOn(WORDPRESS_BODY, RESTRICTED.at(-1))).toEqual([]);
  });

  it("a pulled post keeps the blocks that it has, without the writer's comments", async () => {
    const html = '<h1>Old</h1>\n<p>Fix teh word</p>\n<!-- wp:search {"label":"Find"} /-->';
    const { site, call, pull, post } = await blogWith({ html }, { title: "Old" });
    await pull();
    edit(site, "teh", "the");
    edit(site, "Find", "Find %%SECRET%%");
    await call("publish_draft");

    expect((await post()).html).toBe(html.replace("teh", "the"));
  });
});
