import { cursorArgument, limitArgument } from "@draftwire/shared/mcp/arguments";
import { type GitTool, gitTool } from "./define.ts";

export const statusTool: GitTool = gitTool({
  name: "git_status",
  title: "Status",
  description:
    "Where work stands: branch, upstream, staged, unstaged, untracked and conflicted files, any merge or rebase under way. For the changed text use git_diff.",
  input: { limit: limitArgument(200), cursor: cursorArgument() },
  run: async (git, { limit }) => (await import("../queries/status.ts")).status(git, limit),
});
