import type { Git } from "../git/git.ts";
import { exactPathspec } from "../git/names.ts";
import { RENAME_LIMIT } from "../git/settings.ts";
import { type Change, DIFF_OPTIONS, namesOf, readChanges, summaryOptions } from "./summary.ts";

export function noteRenameLimit(git: Git, changes: readonly Change[]): void {
  const count = (letter: string): number => changes.filter(({ status }) => status === letter).length;
  if (count("A") * count("D") <= RENAME_LIMIT ** 2) return;
  git.notes.push(
    "Too many files to find every rename: some A and D may be one file. git_log with its path tells.",
  );
}

/** Held to one of a renamed file's names, git reports it as added or deleted. This finds the other name. */
export async function withRenames(
  git: Git,
  sides: readonly string[],
  named: readonly string[],
  changes: readonly Change[],
): Promise<readonly Change[]> {
  const halves = namesOf(changes.filter(({ status, path }) => "AD".includes(status) && named.includes(path)));
  // Another name's content may not have been fetched.
  if (halves.length === 0 || git.repository.settings.isPartialClone) return changes;
  const renames = (options: readonly string[], paths: readonly string[]): Promise<Change[]> => {
    const args = [
      "diff",
      ...DIFF_OPTIONS,
      ...options,
      "--diff-filter=R",
      ...sides,
      "--",
      ...paths.map(exactPathspec),
    ];
    return git.read({ args }, (output) => readChanges(git, output));
  };
  const pairs = (await renames(["--raw", "--find-renames"], [])).filter((rename) =>
    namesOf([rename]).some((name) => halves.includes(name)),
  );
  if (pairs.length === 0) return changes;
  const counted = await renames(summaryOptions(git, false), namesOf(pairs));
  const whole = changes.map(
    (change) => counted.find((rename) => namesOf([rename]).includes(change.path)) ?? change,
  );
  return [...new Set(whole)];
}
