// Makes a commit from objects alone, beside the person's index and working tree.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { type Git, reasonOf } from "./git.ts";
import type { Tree } from "./tree.ts";

/** By path from the site's folder: the file's new blob, or undefined to remove it. */
export type Changes = ReadonlyMap<string, string | undefined>;

/** These features would write beside the person's own index, or leave files out of ours. */
const PLAIN_INDEX = ["core.splitIndex", "core.fsmonitor", "core.sparseCheckout", "index.sparse"].flatMap(
  (name) => ["-c", `${name}=false`],
);

/** The blob as `git add` would make it at that path, with the clone's line endings and filters. */
export function blobOf(
  git: Git,
  file: string,
  bytes: string | Uint8Array,
  use: "store" | "compare",
): Promise<string> {
  const command = ["hash-object", ...(use === "store" ? ["-w"] : []), "--stdin", `--path=${file}`];
  return git.text(["-c", "core.safecrlf=false", ...command], { input: bytes });
}

/** Puts the changes into the index that `env` names, or else into the person's own. */
export async function stage(
  git: Git,
  base: Tree,
  changes: Changes,
  env?: Record<string, string>,
): Promise<void> {
  const prefix = await git.text(["rev-parse", "--show-prefix"]);
  const noBlob = "0".repeat(base.commit.length);
  const lines = [...changes].map(([file, blob]) => {
    const mode = base.entry(file)?.mode === "100755" ? "100755" : "100644";
    return `${blob ? `${mode} ${blob}` : `0 ${noBlob}`}\t${prefix}${file}\0`;
  });
  const settings = env ? PLAIN_INDEX : [];
  await git.text([...settings, "update-index", "-z", "--index-info"], { input: lines.join(""), env });
}

/** Gives the id of the tree that `base` becomes. */
export async function writeTree(git: Git, base: Tree, changes: Changes): Promise<string> {
  for (const file of changes.keys()) {
    // git would replace it without a word.
    const obstacle = base.obstacleTo(file);
    if (obstacle)
      throw new UserError(`${file} cannot be written, since ${obstacle} is a submodule or a link.`);
  }
  const folder = await mkdtemp(path.join(tmpdir(), "draftwire-index-"));
  const env = { GIT_INDEX_FILE: path.join(folder, "index") };
  try {
    await git.text([...PLAIN_INDEX, "read-tree", base.commit], { env });
    await stage(git, base, changes, env);
    return await git.text([...PLAIN_INDEX, "write-tree"], { env });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Under the person's own name, and signed if their commits are. `commit-tree` does not read that setting. */
export async function writeCommit(git: Git, parent: string, tree: string, message: string): Promise<string> {
  const signs = await signsCommits(git);
  const command = ["commit-tree", ...(signs ? ["-S"] : []), "-p", parent, tree];
  const ran = await git.run([...ONLY_OWN_NAME, ...command], { input: message });
  if (ran.isOk) return ran.output.toString().trim();
  const signing =
    " Your commits are signed, and Draftwire cannot ask for a passphrase: unlock the key in its agent.";
  throw new UserError(
    (await missingIdentity(git)) ?? `git cannot make the commit: ${reasonOf(ran)}${signs ? signing : ""}`,
  );
}

export async function signsCommits(git: Git): Promise<boolean> {
  return (await git.textIfAny(["config", "--type=bool", "commit.gpgsign"])) === "true";
}

/** git would otherwise make up an address from the account's and the machine's names. */
const ONLY_OWN_NAME = ["-c", "user.useConfigOnly=true"];

/** What to do about it, if git does not know who the person is. */
export async function missingIdentity(git: Git): Promise<string | undefined> {
  const { isOk } = await git.run([...ONLY_OWN_NAME, "var", "GIT_COMMITTER_IDENT"]);
  return isOk
    ? undefined
    : `git does not know who you are. Set user.name and user.email with git config in ${git.folder}.`;
}

export async function isAncestor(git: Git, earlier: string, later: string): Promise<boolean> {
  return (await git.run(["merge-base", "--is-ancestor", earlier, later])).isOk;
}
