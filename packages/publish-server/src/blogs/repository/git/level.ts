// Where the drafts are the clone's own files, a push behind its back would break the person's next `git pull`.
// So their branch is brought level with it, and no draft is touched.

import type { Changes } from "./commit.ts";
import { isAncestor, stage } from "./commit.ts";
import type { Git } from "./git.ts";
import type { Tip } from "./remote.ts";
import type { Tree } from "./tree.ts";

const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

/** Why the clone could not follow a commit of these files on this tip, as a sentence and what to do. Undefined if it could. */
export async function whyNotLevel(
  git: Git,
  { branch, commit }: Tip,
  files: readonly string[],
): Promise<string | undefined> {
  const checkedOut = await git.textIfAny(["symbolic-ref", "--quiet", "HEAD"]);
  if (checkedOut !== `refs/heads/${branch}`) return `The clone is not on the branch ${branch}. Switch to it.`;
  for (const ref of UNFINISHED) {
    if (await git.textIfAny(["rev-parse", "--quiet", "--verify", ref]))
      return "The clone is in the middle of a merge. Finish it.";
  }
  if (!(await isAncestor(git, "HEAD", commit)))
    return `The clone has commits that ${branch} on the remote lacks. Push them first.`;
  const incoming = await git.list(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "HEAD", commit]);
  if (incoming.length === 0) return undefined;
  const status = await git.list(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
  const prefix = await git.text(["rev-parse", "--show-prefix"]);
  const edited = new Set([
    ...status.map((line) => line.slice("XY ".length)),
    ...files.map((file) => prefix + file),
  ]);
  const clash = incoming.find((file) => edited.has(file));
  return clash && `${clash} has changed both on the remote and in the clone. Commit it, and run git pull.`;
}

/** Moves the branch and the index to `commit`, which made these changes to `base`. */
export async function bringLevel(git: Git, base: Tree, commit: string, changes: Changes): Promise<void> {
  if ((await git.text(["rev-parse", "HEAD"])) !== base.commit)
    await git.text(["merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", base.commit]);
  // A merge would delete the draft of a post that is hidden, and overwrite that of one that is taken back.
  await stage(git, base, changes);
  await git.text(["update-ref", "-m", "draftwire: pushed", "HEAD", commit, base.commit]);
  // Without --force, this writes only the files that the working tree lacks.
  const added = [...changes].flatMap(([file, blob]) => (blob && !base.has(file) ? `${file}\0` : []));
  await git.run(["checkout-index", "--quiet", "-z", "--stdin"], { input: added.join("") });
  // Without the files' times, some commands take the new entries for edits.
  await git.run(["update-index", "-q", "--refresh"]);
}
