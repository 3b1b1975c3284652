import { tmpdir } from "node:os";
import type { Finding } from "@draftwire/shared/cli/program";
import { describeFailure } from "@draftwire/shared/failure";
import type { CallContext } from "@draftwire/shared/mcp/context";
import { openPaging } from "@draftwire/shared/text/cursor";
import { shortId } from "./format/text.ts";
import type { Git } from "./git/git.ts";
import { checkedVersion, personalLaunch } from "./git/installation.ts";
import { findCommit } from "./input/revisions.ts";
import type { Repositories } from "./repositories.ts";

export async function diagnose(repositories: Repositories): Promise<Finding[]> {
  const context: CallContext = {
    signal: new AbortController().signal,
    paging: openPaging("doctor", undefined, 0),
    caller: undefined,
    progress: () => {},
  };
  const installation = await findingsOf(async () => {
    const launch = personalLaunch(tmpdir());
    return [
      { level: "ok", message: `git ${await checkedVersion(launch, context.signal)} at ${launch.binary}` },
    ];
  });
  if (installation.some(({ level }) => level === "problem")) return installation;
  // With none served, the attempt to use one says how to add it.
  const names = repositories.names.length > 0 ? repositories.names : [undefined];
  const checks = names.map((name) => findingsOf(() => repositories.use(name, context, checkRepository)));
  return [...installation, ...(await Promise.all(checks)).flat()];
}

async function findingsOf(check: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    return [{ level: "problem", message: describeFailure(error) }];
  }
}

async function checkRepository(git: Git): Promise<Finding[]> {
  const { root, subfolder, hasWorkingTree, settings } = git.repository;
  const head = await findCommit(git, "HEAD");
  const kind = hasWorkingTree ? "repository" : "bare repository";
  const findings: Finding[] = [
    { level: "ok", message: `${root} is a ${kind} ${head ? `at ${shortId(head)}` : "with no commits yet"}` },
  ];
  if (subfolder) {
    findings.push({ level: "warning", message: `${subfolder} is a subfolder; all of ${root} is served` });
  }
  if (git.shallowCommits().size > 0) {
    const message = `${root} is a shallow clone, so log and blame stop early`;
    findings.push({ level: "warning", message, fix: "Run git fetch --unshallow there" });
  }
  if (settings.isPartialClone) {
    const message = `${root} is a partial clone; contents that were never fetched cannot be shown`;
    findings.push({ level: "warning", message, fix: "Clone it without --filter" });
  }
  return findings;
}
