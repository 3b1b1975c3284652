// How much of real posts can be edited as text in each site's own editor.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { connect } from "@draftwire/testing/client";
import { closeDatabases } from "@draftwire/testing/databases";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import type { SiteServer } from "@draftwire/testing/sites";
import { isWordPressMissing, startWordPress } from "@draftwire/testing/wordpress";
import { launchChromium, skipsChromium } from "../../packages/publish-server/test/support/chromium.ts";
import { causeOf, paragraphsIn } from "../editors/paragraphs.ts";
import {
  type EditorBlock,
  type OpenEditor,
  openGhostEditor,
  openWordPressEditor,
} from "../editors/readings.ts";
import { printTable, verdict } from "../harness/report.ts";
import { using } from "../harness/sessions.ts";
import type { BenchInputs, Suite } from "../harness/suite.ts";

const POSTS_PER_BLOG: number = Number(process.env.DRAFTWIRE_BENCH_POSTS ?? 20);
const TARGET = 0.9;
const PATIENCE_MS = 120_000;
/** A folder of posts need not have their images, and a post with a missing one is blocked. */
const LOCAL_IMAGE = /(?<=!\[[^\]]*\]\(|<img [^<>]*src=["'])(?!https?:)[^\s)"']+/g;
const EMBEDDED_IMAGE = /!\[\[[^\]|]+\.(?:png|jpe?g|gif|svg|webp)(\|[^\]]*)?\]\]/g;

const SITES = [
  ["WordPress, oldest", isWordPressMissing, () => startWordPress("oldest"), openWordPressEditor],
  ["WordPress, current", isWordPressMissing, () => startWordPress("current"), openWordPressEditor],
  ["Ghost", isGhostMissing, startGhost, openGhostEditor],
] as const;

interface Measured {
  readonly blog: string;
  readonly posts: number;
  readonly blocked: number;
  readonly blocks: readonly EditorBlock[];
}

export const run: Suite = async (inputs) => {
  if (inputs.draftFolders.length === 0 || skipsChromium) {
    console.log("The editors are measured only in Chromium, on the real posts of `--drafts`.\n");
    return;
  }
  try {
    for (const [name, isMissing, start, openEditor] of SITES) {
      if (isMissing()) continue;
      const site = await start();
      try {
        report(name, await measure(inputs, site, openEditor));
      } finally {
        await site.stop();
      }
    }
  } finally {
    await closeDatabases();
  }
};

/** By path: posts at even steps through the folder, with their images on the site. */
function sampleOf(folder: string, { home }: SiteServer): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(?:mdx?|markdown)$/.test(file))
    .sort();
  const step = Math.max(1, files.length / POSTS_PER_BLOG);
  const chosen = files.filter((_file, index) => index % step < 1);
  const textOf = (file: string): string =>
    readFileSync(path.join(folder, file), "utf8")
      .replace(EMBEDDED_IMAGE, "![$1](a.png)")
      .replace(LOCAL_IMAGE, `${home}/a.png`);
  return Object.fromEntries(chosen.map((file) => [file, textOf(file)]));
}

async function measure(inputs: BenchInputs, site: SiteServer, openEditor: OpenEditor): Promise<Measured[]> {
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage();
    tab.setDefaultTimeout(PATIENCE_MS);
    tab.on("dialog", (dialog) => dialog.accept());
    const open = await openEditor(tab, site);
    const results: Measured[] = [];
    for (const folder of inputs.draftFolders) {
      await site.empty();
      const sample = sampleOf(folder, site);
      const ids = await publish(inputs, site, sample);
      const blocks: EditorBlock[] = [];
      for (const id of ids) blocks.push(...(await open(id)));
      const blocked = Object.keys(sample).length - ids.length;
      results.push({ blog: path.basename(folder), posts: ids.length, blocked, blocks });
    }
    return results;
  } finally {
    await browser.close();
  }
}

/** Gives the ids of the posts that were not blocked. */
function publish(
  { scratch }: BenchInputs,
  site: SiteServer,
  files: Record<string, string>,
): Promise<string[]> {
  const started = connect(
    "publish",
    [scratch.folder(files), "--site", site.home, "--data", scratch.folder()],
    {
      env: { DRAFTWIRE_SITE_KEY: site.key, BROWSER: "none" },
      onForm: () => ({ action: "accept", content: { confirm: true } }),
    },
  );
  return using(started, async (session) => {
    const ids: string[] = [];
    for (const file of Object.keys(files)) {
      const reply = await session.call("publish_draft", { path: file });
      const id = /^Created (?:post|page) (\S+)/.exec(reply.text)?.[1];
      if (id) ids.push(id);
    }
    return ids;
  });
}

function count(blocks: readonly EditorBlock[]): number {
  return blocks.reduce((sum, { html }) => sum + paragraphsIn(html), 0);
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function report(site: string, results: readonly Measured[]): void {
  const all: Measured = {
    blog: "All",
    posts: results.reduce((sum, { posts }) => sum + posts, 0),
    blocked: results.reduce((sum, { blocked }) => sum + blocked, 0),
    blocks: results.flatMap(({ blocks }) => blocks),
  };
  const rows = [...results, all].map(({ blog, posts, blocked, blocks }) => {
    const share = count(blocks.filter(({ isText }) => isText)) / count(blocks);
    const invalid = blocks.filter(({ isInvalid }) => isInvalid).length;
    const target = verdict(`at least ${percent(TARGET)}`, share >= TARGET);
    return [blog, posts, blocked, count(blocks), percent(share), invalid, target];
  });
  printTable(site, ["Blog", "Posts", "Blocked", "Paragraphs", "As text", "Invalid blocks", "Target"], rows);

  const byCause = new Map<string, number>();
  for (const { html } of all.blocks.filter(({ isText }) => !isText))
    byCause.set(causeOf(html), (byCause.get(causeOf(html)) ?? 0) + paragraphsIn(html));
  const causes = [...byCause].filter(([, paragraphs]) => paragraphs > 0).sort((a, b) => b[1] - a[1]);
  printTable(
    `${site}: the rest`,
    ["In", "Paragraphs", "Share"],
    causes.map(([cause, paragraphs]) => [cause, paragraphs, percent(paragraphs / count(all.blocks))]),
  );
}
