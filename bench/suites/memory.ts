import { spawnSync } from "node:child_process";
import { builtServer } from "@draftwire/testing/client";
import { writeFiles } from "@draftwire/testing/files";
import { printTable } from "../harness/report.ts";
import type { Suite } from "../harness/suite.ts";
import { generatedPost, publishCommand } from "../publish/posts.ts";

const REPORT_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

/** The terminal's time and peak memory on folders far larger than a blog. */
export const run: Suite = async ({ scratch }) => {
  const rows: (string | number)[][] = [];
  for (const count of [5000, 50_000]) {
    const [folder, data] = [scratch.folder(), scratch.folder()];
    for (let index = 0; index < count; index++) {
      writeFiles(folder, { [`${index % 100}/post-${index}.md`]: generatedPost(index, 6) });
    }
    const publish = measured([...publishCommand(folder, data), "--yes"]);
    const status = measured([builtServer("publish"), "status", folder, "--data", data]);
    rows.push([count, ...publish, ...status]);
  }
  printTable(
    "Publishing generated drafts of 6 kB from the terminal",
    ["Drafts", "Seconds", "Peak MB", "`status`: seconds", "Peak MB"],
    rows,
  );
};

function measured(args: readonly string[]): [seconds: number, megabytes: number] {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(stderr);
  return [(performance.now() - started) / 1000, Number(stderr.trim().split("\n").at(-1)) / 1024];
}
