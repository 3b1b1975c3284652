import path from "node:path";
import { NotFoundError } from "@draftwire/shared/errors";
import { nearest } from "@draftwire/shared/text/nearest";
import { quoted } from "@draftwire/shared/text/words";
import { shortId, showName } from "../format/text.ts";
import type { Git } from "../git/git.ts";
import { exactPathspec, pathspecs, unquoteName } from "../git/names.ts";
import { entryOnDisk, nestedRepositoryHolding } from "../git/working-tree.ts";
import { ONLY_STAR } from "./paths.ts";

/** Read as plain characters here, so a pattern that holds them may match nothing by mistake. */
const OTHER_PATTERN_SYNTAX = /^[:!]|[{[?]/;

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
    const isPattern = name.includes("*");
    if (name.includes("\uFFFD") || (isPattern && !OTHER_PATTERN_SYNTAX.test(name))) continue;
    const nested = nestedRepositoryHolding(git.repository, name);
    if (nested === undefined && entryOnDisk(git.repository, name)) continue;
    const start = isPattern ? name.slice(0, name.indexOf("*")) : `${name}/`;
    if (start !== "" && found.some((file) => `${file}/`.startsWith(start))) continue;
    const traces =
      place === "history" || isPattern
        ? revisions.map((each) => lastChange(git, name, each))
        : revisions.map((each) => typeAt(git, each, name));
    if ((await Promise.all(traces)).some(Boolean)) continue;
    refuseNestedPath(git, name);
    const magic = isPattern || /^[:!]/.test(name) ? ` ${ONLY_STAR}` : "";
    const hint = isPattern ? "" : await nearestPath(git, name, revisions.at(-1));
    throw new NotFoundError(`No file or folder ${quoted(name)} is in this ${place}.${hint}${magic}`);
  }
}

/** For a path that git did not find: it looks into no other repository, and does not say so. */
export function refuseNestedPath(git: Git, name: string): void {
  const nested = nestedRepositoryHolding(git.repository, name);
  if (nested === undefined) return;
  throw new NotFoundError(
    `${quoted(name)} is inside ${showName(nested)}, a submodule or repository of its own. The person can add that folder to this server's arguments.`,
  );
}

/** Whether the path is a folder at `revision`, or was one when it was deleted. */
export async function wasFolder(git: Git, revision: string, name: string): Promise<boolean> {
  const type = await typeAt(git, revision, name);
  const removal = type === undefined ? await lastChange(git, name, revision) : undefined;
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
  const removal = await lastChange(git, name, commit);
  const absence = `${quoted(name)} is not in ${label}.`;
  if (removal) {
    const id = shortId(removal);
    return new NotFoundError(`${absence} ${id} deleted or renamed it; use revision "${id}^".`);
  }
  refuseNestedPath(git, name);
  if (entryOnDisk(git.repository, name)) {
    return new NotFoundError(
      `${absence} It is newer, renamed since, or untracked; git_log with paths shows which.`,
    );
  }
  return new NotFoundError(`${absence}${await nearestPath(git, name, commit)}`);
}

async function lastChange(git: Git, name: string, revision: string): Promise<string | undefined> {
  return (await git.lines({ args: ["rev-list", "-1", revision, "--", ...pathspecs([name])] }))[0];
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
