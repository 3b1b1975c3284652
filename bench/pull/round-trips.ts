import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { builtServer } from "@draftwire/testing/client";
import { closeDatabases } from "@draftwire/testing/databases";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { isWordPressMissing, startWordPress } from "@draftwire/testing/wordpress";
import Sqlite from "better-sqlite3";
import { type BodyFormat, PLAIN_HTML } from "../../packages/publish-server/src/blog/body-format.ts";
import { GHOST_BODY } from "../../packages/publish-server/src/blogs/ghost/body.ts";
import { WORDPRESS_BODY } from "../../packages/publish-server/src/blogs/wordpress/body.ts";
import { piecesOf } from "../../packages/publish-server/src/pulling/pieces.ts";
import { printTable } from "../harness/report.ts";
import type { BenchInputs } from "../harness/suite.ts";
import { type FilledBlog, ghostBlog, type RealPost, sqlBlog, wordPressBlog } from "./blogs.ts";

const POSTS = 200;
const NEW_WORD = "zyxwvut";
/** A word between spaces, outside any tag, link or card. */
const WORD = /(?<= )[\p{Ll}\p{Lo}]{4,}(?= )(?![^<>\n]*>)/gu;

/** Pulls real posts, changes one word in each, publishes them, and compares what readers get. */
export async function benchRoundTrips(inputs: BenchInputs): Promise<void> {
  const posts = inputs.exports.flatMap(postsIn);
  if (posts.length === 0) return console.log("No --export file was given, so no real posts are pulled.\n");
  const some = (all: readonly RealPost[]): RealPost[] =>
    all.filter(
      (_, index) =>
        index === 0 ||
        Math.floor((index * POSTS) / all.length) > Math.floor(((index - 1) * POSTS) / all.length),
    );
  const [classic, blocks] = [
    posts.filter(({ html }) => WORDPRESS_BODY.hasBareParagraphs(html)),
    posts.filter(({ html }) => !WORDPRESS_BODY.hasBareParagraphs(html)),
  ];
  const rows: (string | number)[][] = [];
  // Other blogs get the posts as WordPress shows them.
  const shown: RealPost[] = [];
  try {
    if (isWordPressMissing()) return;
    const wordpress = await startWordPress();
    try {
      for (const [name, chosen] of Object.entries({ blocks: some(blocks), classic: some(classic) })) {
        const blog = await wordPressBlog(wordpress, inputs.scratch, chosen);
        for (const { slug, body } of await blog.pages())
          shown.push({ title: "", ...chosen[Number(slug.slice(5))], html: body });
        rows.push(await roundTrip(`WordPress, ${name}`, blog, WORDPRESS_BODY, inputs));
      }
    } finally {
      await wordpress.stop();
    }
    rows.push(await roundTrip("SQL, HTML", await sqlBlog(inputs.scratch, some(shown)), PLAIN_HTML, inputs));
    if (isGhostMissing()) return;
    const ghost = await startGhost();
    try {
      rows.push(await roundTrip("Ghost", await ghostBlog(ghost, some(shown)), GHOST_BODY, inputs));
    } finally {
      await ghost.stop();
    }
  } finally {
    await closeDatabases();
    const columns = [
      "Blog",
      "Posts",
      "Blocks",
      "In markdown",
      "Unchanged as pulled",
      "Same but for the word",
      "Pull, ms",
    ];
    printTable("Real posts pulled, edited by one word and published", columns, rows);
  }
}

/** The posts of a WordPress export that have a word to change. */
function postsIn(file: string): RealPost[] {
  return Array.from(readFileSync(file, "utf8").matchAll(/<item>.*?<\/item>/gs)).flatMap(([item]) => {
    const texts = (name: string, attributes: string = ""): string[] =>
      Array.from(item.matchAll(new RegExp(`<${name}${attributes}>(.*?)</${name}>`, "gs")), ([, text = ""]) =>
        text.replace(/<!\[CDATA\[(.*?)\]\]>/gs, "$1"),
      );
    const [[title = ""], [html = ""], [type]] = [
      texts("title"),
      texts("content:encoded"),
      texts("wp:post_type"),
    ];
    const tags = texts("category", ' domain="post_tag"[^>]*');
    return type === "post" && html.search(WORD) >= 0 ? { title, html, tags } : [];
  });
}

async function roundTrip(
  name: string,
  blog: FilledBlog,
  format: BodyFormat,
  { scratch }: BenchInputs,
): Promise<(string | number)[]> {
  const [folder, data] = [scratch.folder(), scratch.folder()];
  const run = (command: string, operand: string): Promise<string> =>
    new Promise((resolve) => {
      const words = [
        builtServer("publish"),
        command,
        folder,
        operand,
        "--yes",
        "--data",
        data,
        ...blog.flags,
      ];
      const env = { PATH: process.env.PATH, DRAFTWIRE_SITE_KEY: blog.key };
      execFile(process.execPath, words, { env, maxBuffer: 1e9 }, (error, stdout, stderr) => {
        if (error)
          console.log(`${name}, ${command}: ${(stdout + stderr).replace(/^update .*\n/gm, "").slice(-3000)}`);
        resolve(stdout);
      });
    });
  const before = await blog.pages();
  const started = performance.now();
  await run("pull", "--all");
  const elapsed = performance.now() - started;
  const ledger = new Sqlite(path.join(data, "ledger.db"), { readonly: true });
  const pieces = ledger
    .prepare<[], { html: string }>("select fields ->> 'html' as html from draftwire_pulls")
    .all()
    .flatMap(({ html }) => piecesOf(html, { runsShortcodes: format === WORDPRESS_BODY }, format));
  ledger.close();
  const unchanged = Number(/(\d+) unchanged/.exec(await run("publish", "**"))?.[1]);

  const words = before.map(({ slug }, index) => {
    const file = path.join(folder, `${slug}.md`);
    const text = readFileSync(file, "utf8");
    const prose = text.replace(/<script.*?<\/script>/gs, (script) => "_".repeat(script.length));
    const found = [...prose.matchAll(WORD)].filter((match) => match.index > text.indexOf("\n---\n"));
    const { 0: word, index: at = 0 } = found[(index * 7919) % found.length] ?? { 0: "" };
    if (word) writeFileSync(file, text.slice(0, at) + NEW_WORD + index + text.slice(at + word.length));
    return word;
  });
  await run("publish", "**");
  const after = await blog.pages();
  const same = before.filter(({ slug, body, rest }, index) => {
    const [page, word = ""] = [after[index], words[index]];
    // A page may quote other posts.
    const restored =
      page?.body.replace(new RegExp(`${NEW_WORD}(\\d+)`, "g"), (_, post) => words[post] ?? "") ?? "";
    if (page?.body.includes(NEW_WORD + index) && restored === body && page.rest === rest) return true;
    const [was, is] = restored === body ? [rest, page?.rest ?? ""] : [body, restored];
    const at = Math.max(0, was.split("").findIndex((sign, place) => sign !== is[place]) - 60);
    console.log(
      `${name}, ${slug}, "${word}":`,
      was === is ? "no word changed" : [was.slice(at, at + 200), is.slice(at, at + 200)],
    );
    return false;
  });
  const share = (100 * pieces.filter(({ isHtml }) => !isHtml).length) / pieces.length;
  return [name, before.length, pieces.length, `${share.toFixed(1)}%`, unchanged, same.length, elapsed];
}
