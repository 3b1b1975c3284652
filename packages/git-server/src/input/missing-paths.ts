import path from "node:path";
import { NotFoundError } from "@draftwire/shared/errors";
import { nearest } from "@draftwire/shared/text/nearest";
import { quoted } from "@draftwire/shared/text/words";
import { shortId, showName } from "../format/text.ts";
import type { Git } from "../git/git.ts";
import { pathspec, unquoteName } from "../git/names.ts";
import { entryOnDisk } from "../git/working-tree.ts";

/**
 * Git answers a mistyped path with silence, which reads as "no changes".
 * This throws for a path that is not among `found`, on disk, or in the history of `revisions`.
 */
export async function refuseUnknownPaths(
  git: Git,
  paths: readonly string[],
  found: readonly string[],
  revisions: readonly string[],
): Promise<void> {
  for (const name of paths) {
    if (name.includes("*") || entryOnDisk(git.repository, name)) continue;
    if (found.some((file) => file === name || file.startsWith(`${name}/`))) continue;
    if (revisions.length > 0 && (await lastChange(git, name, revisions))) continue;
    const magic = name.startsWith(":") ? " Pathspec magic is not read; only * is a wildcard." : "";
    const hint = await nearestPath(git, name, revisions.at(-1));
    throw new NotFoundError(`No file or folder ${quoted(name)} is in this history.${hint}${magic}`);
  }
}

/** Says where a file went that `commit` does not have. */
export async function missingFile(
  git: Git,
  name: string,
  commit: string,
  label: string,
): Promise<NotFoundError> {
  const removal = await lastChange(git, name, [commit]);
  const absence = `${quoted(name)} is not in ${label}.`;
  if (removal) {
    const id = shortId(removal);
    return new NotFoundError(`${absence} ${id} deleted or renamed it; use revision "${id}^".`);
  }
  if (entryOnDisk(git.repository, name)) {
    return new NotFoundError(
      `${absence} It is newer, or untracked; git_log with paths shows if it was committed.`,
    );
  }
  return new NotFoundError(`${absence}${await nearestPath(git, name, commit)}`);
}

async function lastChange(git: Git, name: string, revisions: readonly string[]): Promise<string | undefined> {
  return (await git.lines({ args: ["rev-list", "-1", ...revisions, "--", pathspec(name)] }))[0];
}

async function nearestPath(git: Git, name: string, revision: string | undefined): Promise<string> {
  const names = revision === undefined ? [] : await pathsAt(git, revision, ["-r", "-t"]);
  const match = nearest(name, names) ?? nearest(path.posix.basename(name), names);
  return match === undefined
    ? " Paths start at the repository's root."
    : ` Did you mean "${showName(match)}"?`;
}

export async function pathsAt(git: Git, tree: string, options: readonly string[]): Promise<string[]> {
  return (await git.lines({ args: ["ls-tree", "--name-only", ...options, tree] })).map(unquoteName);
}
