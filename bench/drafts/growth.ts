import { DraftFolder } from "@draftwire/shared/drafts/folder";
import type { Scratch } from "@draftwire/shared/testing/files";
import { interleaved, memoryMb, timed } from "../harness/measure.ts";
import { printTable, verdict } from "../harness/report.ts";
import { ask, connectDrafts, using } from "./calls.ts";
import { QUERIES } from "./corpus.ts";

interface Figures {
  readonly count: number;
  readonly readDuringScan: number;
  /** The first search, a later one, tag counts, and memory. */
  readonly costs: readonly number[];
}

export async function growth(folders: ReadonlyMap<number, string>, scratch: Scratch): Promise<void> {
  const all: Figures[] = [];
  for (const [count, folder] of folders) all.push(await measure(count, folder, scratch));
  printTable(
    "Growth with the folder",
    [
      "Posts",
      "First search, ms",
      "New search, ms",
      "Tag counts, ms",
      "Peak memory, MB",
      "`read_draft` during the first scan, ms",
      "Target",
    ],
    all.map(({ count, costs, readDuringScan }, index) => {
      const smaller = all[index - 1];
      const worst = Math.max(...costs.map((cost, column) => cost / (smaller?.costs[column] ?? cost)));
      const outcome =
        smaller &&
        verdict(
          `at most ${count / smaller.count}× the row above (worst ${worst.toFixed(1)}×)`,
          worst <= count / smaller.count,
        );
      return [count, ...costs, readDuringScan, outcome ?? ""];
    }),
  );
}

function measure(count: number, folder: string, scratch: Scratch): Promise<Figures> {
  const [path] = new DraftFolder(folder).paths();
  return using(connectDrafts(folder, scratch), async (session) => {
    const search = (round: number): Promise<number> =>
      timed(() => ask(session, "list_drafts", { query: QUERIES[round] }));
    const [first, readDuringScan] = await Promise.all([
      search(0),
      timed(() => ask(session, "read_draft", { path })),
    ]);
    const warm = await interleaved(QUERIES.length, [
      search,
      () => timed(() => ask(session, "list_draft_tags")),
    ]);
    return { count, readDuringScan, costs: [first, ...warm, memoryMb(session.pid, "peak")] };
  });
}
