import { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { marked } from "marked";
import type { Browser, Page } from "playwright-core";
import showdown from "showdown";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ArticleRenderer } from "../../src/render/renderer.ts";
import { SETTINGS } from "../support/articles.ts";
import { launchChromium, skipsChromium } from "../support/chromium.ts";
import { DISGUISED, SCRIPTED } from "../support/scripts.ts";

const KNOWN = [...SCRIPTED.map(([body]) => body), ...DISGUISED];
const FRAGMENTS = [
  ..."<>\"'`=/\\|[]() \t\f\0",
  ...[
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\n    ",
    "\n```\n",
    "\n| a |\n| - |\n| ",
    "\n[^1]: ",
    "[^1]",
    "\n[a]: ",
    "[a]",
    ...[
      "`",
      "``",
      "$",
      "$$",
      "%%",
      "\n:::tip\n",
      "\n!!! note\n    ",
      "\n~~~\n",
      "\n```a b\n",
      "<code>",
      "</code>",
    ],
    ...["https://example.com/", "`<img src=/x onerror=ran()>`", "\n```\n<img src=/x onerror=ran()>\n```\n"],
    "[[post|",
    "]]",
  ],
  ...[
    "script",
    "style",
    "svg",
    "math",
    "mtext",
    "noscript",
    "textarea",
    "title",
    "select",
    "table",
    "template",
    "xmp",
    "foreignObject",
    "div",
  ].flatMap((name) => [`<${name}>`, `</${name}>`, `<${name} `]),
  ...["<!--", "-->", "--!>", "<![CDATA[", "]]>", "<?", "</", "<iframe src=https://example.com>", "</iframe>"],
  ...[
    '<p title="',
    '">',
    "<img src=/x ",
    " onerror=ran()",
    "<img src=/x onerror=ran()>",
    "<a href=",
    "javascript:ran()",
    "&#106;avascript:ran()",
    "[a](",
  ],
];

const PARSERS = {
  marked: (markdown) => marked.parse(markdown),
  "markdown-it": (markdown) => new MarkdownIt({ html: true, linkify: true }).render(markdown),
  showdown: (markdown) =>
    new showdown.Converter({ tables: true, simplifiedAutoLink: true }).makeHtml(markdown),
};

function mixtures(seed: number, numRuns: number): string[] {
  const piece = fc.oneof({ arbitrary: fc.constantFrom(...FRAGMENTS), weight: 8 }, fc.constantFrom(...KNOWN));
  const body = fc.array(piece, { minLength: 2, maxLength: 16, size: "max" }).map((pieces) => pieces.join(""));
  return fc.sample(body, { seed, numRuns });
}

/** Runs in the browser: parses each text as part of a page, and returns what could run in it. */
function findScripts(texts: string[]): string[][] {
  const scriptsIn = (root): string[] =>
    [...root.querySelectorAll("*")].flatMap((element) => [
      ...(/^(script|object|embed|base|meta)$/.test(element.localName) ? [element.localName] : []),
      ...(element.content?.nodeType ? scriptsIn(element.content) : []),
      ...[...element.attributes]
        .filter(({ name, value }) => {
          if (name.startsWith("on") || name === "srcdoc") return value.includes("ran()");
          if (name === "attributeName") return value === "href";
          return /(href|src|action)$/.test(name) && URL.parse(value)?.protocol === "javascript:";
        })
        .map(({ name }) => name),
    ]);
  return texts.map((text) => {
    const page = `<article>${text}</article><footer title="a">'b'</footer>`;
    // `<noscript>` is read differently with scripting off and on.
    const inert = new DOMParser().parseFromString(page, "text/html");
    const live = document.createElement("div");
    live.innerHTML = page;
    return [...scriptsIn(inert), ...scriptsIn(live)];
  });
}

describe.skipIf(skipsChromium)("rendered posts in Chromium", () => {
  const scratch = new Scratch();
  const folder = new DraftFolder(scratch.folder({ "post.md": "# Post\n" }));
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
    await page.route("**/*", (route) => route.abort());
  });
  afterAll(async () => {
    await browser?.close();
    scratch.remove();
  });

  async function renderAll(bodies: readonly string[], allowsScripts = false) {
    const renderer = new ArticleRenderer(folder, {
      ...SETTINGS,
      allowsScripts,
      urlOfDraft: () => "/post",
    });
    const draft = folder.read("post.md");
    return Promise.all(bodies.map((body) => renderer.render({ ...draft, body })));
  }

  async function unsafe(bodies: readonly string[], form: "html" | "markdown", allowsScripts = false) {
    const texts = (await renderAll(bodies, allowsScripts)).map((article) => article[form]);
    const found = await page.evaluate(findScripts, texts);
    return bodies.filter((_, index) => found[index].length > 0);
  }

  async function runs(allowsScripts: boolean) {
    const tab = await browser.newPage();
    await tab.route("**/*", (route) => route.abort());
    const articles = await renderAll(KNOWN, allowsScripts);
    await tab.evaluate(
      async (posts) => {
        window.runs = 0;
        const load = (html) =>
          new Promise((resolve) => {
            const frame = document.createElement("iframe");
            frame.srcdoc = `<script>function ran() { top.runs++ }</script>${html}`;
            frame.onload = resolve;
            document.body.append(frame);
          });
        for (const html of posts) await load(html);
      },
      articles.map(({ html }) => html),
    );
    return tab.evaluate(() => window.runs);
  }

  test("nothing runs when they load, though it would if scripts were allowed", async () => {
    expect(await runs(true)).toBeGreaterThan(15);
    expect(await runs(false)).toBe(0);
  });

  test("the HTML holds nothing that could run later", async () => {
    expect(await unsafe(KNOWN, "html")).toEqual([]);
  });

  test("nor does the markdown, for a parser that passes every tag through", async () => {
    expect(await unsafe(KNOWN, "markdown")).toEqual([]);
    for (const { markdown } of await renderAll(KNOWN)) expect(markdown).not.toMatch(/\][(:]\s*javascript/i);
  });

  test.each(Object.keys(PARSERS))("nor does the markdown under %s", async (name) => {
    const bodies = [...KNOWN, ...mixtures(12, 1500)];
    const scripted = async (texts: string[]) => {
      const found = await page.evaluate(findScripts, texts.map(PARSERS[name]));
      return texts.filter((_, index) => found[index].length > 0);
    };
    expect((await scripted(KNOWN)).length).toBeGreaterThan(20);
    expect(await scripted((await renderAll(bodies)).map(({ markdown }) => markdown))).toEqual([]);
  });

  test("nor does any seeded mixture of markup", async () => {
    const bodies = mixtures(11, 3000);
    expect((await unsafe(bodies.slice(0, 200), "html", true)).length).toBeGreaterThan(20);
    expect(await unsafe(bodies, "html")).toEqual([]);
    const givenUp = (await renderAll(bodies)).filter(({ findings }) =>
      findings.some(({ kind }) => kind === "tangled"),
    );
    expect(givenUp.length).toBeLessThan(4);
  });
});
