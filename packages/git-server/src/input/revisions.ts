import { NotFoundError, UserError } from "@draftwire/shared/errors";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { quoted } from "@draftwire/shared/text/words";
import type { Git } from "../git/git.ts";
import { GitFailure } from "../git/process.ts";
import { entryOnDisk } from "../git/working-tree.ts";

export class NoCommitsError extends NotFoundError {}

export interface Range {
  readonly from: string | undefined;
  readonly dots: string;
  readonly to: string;
}

/** Splits `a..b` and `a...b`; a single revision has no `from`. */
export function parseRange(typed: string): Range {
  const [from = "", dots, to, ...extra] = typed.trim().split(/(\.{2,3})(?![^{]*\})/);
  if (dots === undefined || extra.length > 0) return { from: undefined, dots: "", to: oneRevision(typed) };
  return { from: oneRevision(from || "HEAD"), dots, to: oneRevision(to || "HEAD") };
}

export function sidesOf({ from, to }: Range): string[] {
  return from === undefined ? [to] : [from, to];
}

/** The range as one argument of git, in which no name can be taken for a file or a tree. */
export function rangeArgument(range: Range): string {
  return sidesOf(range)
    .map((side) => `${side}^{commit}`)
    .join(range.dots);
}

/** Admits only what can name one commit, so that git reads it as neither an option nor a file. */
export function oneRevision(typed: string): string {
  const revision = typed.trim();
  const outsideBraces = revision.replace(/\{[^{}]*\}/g, "");
  if (outsideBraces.includes("..")) {
    throw new UserError(`${quoted(typed)} is not one commit. For a range, use git_log or git_diff.`);
  }
  if (/^[-^]|^$|\p{Cc}/u.test(revision) || /[:\s]/.test(outsideBraces)) {
    throw new UserError(
      `${quoted(typed)} is not a revision. Give a branch, a tag or a commit id, such as main or HEAD~2; files go in their own argument.`,
    );
  }
  return revision;
}

/** The commit's id, or undefined if the name stands for none. */
export async function findCommit(git: Git, revision: string): Promise<string | undefined> {
  return (await git.objectIds([`${revision}^{commit}`]))[0];
}

export async function resolveCommit(git: Git, revision: string): Promise<string> {
  const id = await findCommit(git, revision);
  if (id === undefined) throw await unknownRevision(git, revision);
  return id;
}

/** Lets `work` hand names straight to git, and spends the time to look them up only once that has failed. */
export async function explainingRevisions<Result>(
  git: Git,
  revisions: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof GitFailure) for (const revision of revisions) await resolveCommit(git, revision);
    throw error;
  }
}

export async function unknownRevision(git: Git, revision: string): Promise<NotFoundError> {
  const [, name = "", steps = ""] = /^(.*?)((?:[~^]|@\{).*)?$/.exec(revision) ?? [];
  const shallow = git.shallowCommits().size > 0 ? " This is a shallow clone; it may lack that commit." : "";
  if (steps !== "" && (await findCommit(git, name || "HEAD"))) {
    return new NotFoundError(
      `${name || "HEAD"} exists, but ${quoted(revision)} leads to no commit.${shallow}`,
    );
  }
  if (name === "HEAD") return new NoCommitsError("The current branch has no commits yet.");
  const [names, [object]] = await Promise.all([refNames(git), git.objectIds([`${name}^{object}`])]);
  if (object)
    return new NotFoundError(`${quoted(name)} stands for a tree or a file's content, not a commit.`);
  if (entryOnDisk(git.repository, name)) {
    return new NotFoundError(
      `${quoted(name)} is a path, not a revision. Give it in paths, or as git_show's file.`,
    );
  }
  const otherDefault = { main: "master", master: "main" }[name];
  const meant = otherDefault && names.includes(otherDefault) ? otherDefault : name;
  return new NotFoundError(
    `No commit, branch or tag is named ${quoted(name)}.${didYouMean(meant, ["HEAD", ...names])} git_refs lists the names.${shallow}`,
  );
}

/** Branches and tags, newest first. */
export function refNames(git: Git): Promise<string[]> {
  const kinds = ["refs/heads", "refs/remotes", "refs/tags"];
  return git.lines({
    args: ["for-each-ref", "--sort=-creatordate", "--format=%(refname:lstrip=2)", ...kinds],
  });
}

/** What branches are usually merged into: the remote's default branch, or else one with a usual name. */
export async function mainBranch(git: Git): Promise<string> {
  const args = ["symbolic-ref", "-q", "--short", "refs/remotes/origin/HEAD"];
  const [[remoteDefault], names] = await Promise.all([
    git.lines({ args, mayFindNothing: true }),
    refNames(git),
  ]);
  const found = [remoteDefault, "main", "master", "trunk", "develop"].find(
    (name) => name && names.includes(name),
  );
  if (found === undefined) throw new UserError("No branch is plainly the main one. Give base.");
  return found;
}
