import path from "node:path";
import { NotFoundError } from "@draftwire/shared/errors";
import { nearest } from "@draftwire/shared/text/nearest";
import { quoted } from "@draftwire/shared/text/words";
import { shortId, showName } from "../format/text.ts";
import type { Git } from "../git/git.ts";
import { exactPathspec, pathspec, unquoteName } from "../git/names.ts";
import { entryOnDisk } from "../git/working-tree.ts";

/**
 * Git answers a mistyped path with silence, which reads as "no changes". This throws for a path that is not
 * among `found`, on disk, or in `revisions`: in their own files or, for a log, anywhere in their history.
 */
export async function refuseUnknownPaths(
  git: Git,
  paths: readonly string[],
  found: readonly string[],
  revisions: readonly string[],
  place: "version" | "history" = "version",
): Promise<void> {
  for (const name of paths) {
    if (/[*\uFFFD]/.test(name) || entryOnDisk(git.repository, name)) continue;
    if (found.some((file) => file === name || file.startsWith(`${name}/`))) continue;
    const traces =
      place === "history"
        ? [lastChange(git, name, revisions)]
        : revisions.map((each) => typeAt(git, each, name));
    if ((await Promise.all(traces)).some(Boolean)) continue;
    const magic = name.startsWith(":") ? " Pathspec magic is not read; only * is a wildcard." : "";
    const hint = await nearestPath(git, name, revisions.at(-1));
    throw new NotFoundError(`No file or folder ${quoted(name)} is in this ${place}.${hint}${magic}`);
  }
}

/** Whether the path is a folder at `revision`, or was one when it was deleted. */
export async function wasFolder(git: Git, revision: string, name: string): Promise<boolean> {
  const type = await typeAt(git, revision, name);
  const removal = type === undefined ? await lastChange(git, name, [revision]) : undefined;
  return (removal === undefined ? type : await typeAt(git, `${removal}^`, name)) === "tree";
}

async function typeAt(git: Git, revision: string, name: string): Promise<string | undefined> {
  const [entry] = await git.lines({ args: ["ls-tree", `${revision}^{commit}`, "--", exactPathspec(name)] });
  return entry?.split(" ")[1];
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
