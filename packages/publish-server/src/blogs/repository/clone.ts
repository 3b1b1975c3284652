import { existsSync, realpathSync } from "node:fs";
import { UserError } from "@draftwire/shared/errors";
import { Git, reasonOf } from "./git/git.ts";
import { Remote } from "./git/remote.ts";

/** The person's own clone. */
export interface Clone {
  /** Runs in the site's folder. */
  readonly git: Git;
  readonly remote: Remote;
  /** The site's folder within the repository, with a final slash. Empty at the top. */
  readonly prefix: string;
}

export async function openClone(
  folder: string,
  branch: string | undefined,
  timeoutMs: number,
): Promise<Clone> {
  if (!existsSync(folder))
    throw new UserError(`There is no folder ${folder}. --repository takes your own clone of the site.`);
  const git = new Git(realpathSync(folder), timeoutMs);
  const ran = await git.run(["rev-parse", "--is-inside-work-tree", "--show-prefix"]);
  const [isInside, prefix = ""] = ran.output.toString().split("\n");
  if (isInside !== "true")
    throw new UserError(
      `${folder} is in no git clone${ran.isOk ? "." : `: ${reasonOf(ran)}`} Clone the site's repository, and name that folder.`,
    );
  return { git, prefix, remote: await Remote.of(git, branch) };
}
