import type { Git } from "./git.ts";

/** After so many older commits in a row, the rest of the history is taken to be older too. */
const OLDER_IN_A_ROW = 50;

/**
 * Git ends a walk at the first commit older than `since`, though a wrong clock or a rebase that kept its dates
 * can put newer ones behind it. This is the time to walk back to instead.
 */
export function walkFloor(git: Git, range: string, since: number): Promise<number> {
  return git.read({ args: ["rev-list", "--timestamp", range, "--"] }, async (dates) => {
    let floor = since;
    let oldest = since;
    for (let older = 0; older < OLDER_IN_A_ROW; ) {
      const line = await dates.line();
      if (line === undefined) break;
      const time = Number.parseInt(line, 10);
      oldest = Math.min(oldest, time);
      older = time < since ? older + 1 : 0;
      if (older === 0) floor = oldest;
    }
    return floor;
  });
}
