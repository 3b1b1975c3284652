import { UserError } from "@draftwire/shared/errors";
import { cursorArgument } from "@draftwire/shared/mcp/arguments";
import * as z from "zod";
import { pathArgument, pathsArgument, revisionArgument } from "./arguments.ts";
import { type GitTool, gitTool } from "./define.ts";

export const showTool: GitTool = gitTool({
  name: "git_show",
  title: "Show a commit or file",
  description:
    "Read one commit (message, files, patch) or, with file, a file or folder as it was then. Across commits use git_diff.",
  input: {
    revision: revisionArgument().optional().describe("Id from git_log or git_blame, or a ref; default HEAD"),
    paths: pathsArgument().describe("Limit the patch to these"),
    file: pathArgument().optional().describe("Path from the repository root"),
    lines: z.string().optional().describe("Of file: 10,20 or a function name"),
    cursor: cursorArgument(),
  },
  async run(git, { revision: typed = "HEAD", paths, file: named, lines }): Promise<string> {
    // Git's own way to name a file is `revision:path`.
    const [, revision = typed, file = named] = (named === undefined && /^([^:{]+):(.*)$/s.exec(typed)) || [];
    if (file !== undefined && paths?.length)
      throw new UserError("Give file (its content) or paths (their patch), not both.");
    if (file !== undefined)
      return (await import("../queries/show-file.ts")).showFile(git, revision, file, lines);
    if (lines !== undefined) throw new UserError("lines needs file. For the history of lines use git_log.");
    return (await import("../queries/show.ts")).showCommit(git, revision, paths);
  },
});
