import type { Git } from "../git/git.ts";
import type { Change } from "./summary.ts";

/** Counting lines is most of the cost of a large diff, so its later pages reuse the summary of the first. */
let recent: { readonly key: string; readonly changes: readonly Change[] } | undefined;

function keyOf(git: Git, pins: readonly string[], paths: readonly string[]): string {
  return JSON.stringify([git.repository.gitDirectory, git.hasContents, pins, paths]);
}

/** Only for a comparison of commits, which cannot change. */
export function rememberChanges(
  git: Git,
  pins: readonly string[],
  paths: readonly string[],
  changes: readonly Change[],
): void {
  recent = { key: keyOf(git, pins, paths), changes };
}

export function recallChanges(
  git: Git,
  pins: readonly string[],
  paths: readonly string[],
): readonly Change[] | undefined {
  const isLaterPage = git.paging.position !== undefined;
  return isLaterPage && recent?.key === keyOf(git, pins, paths) ? recent.changes : undefined;
}
