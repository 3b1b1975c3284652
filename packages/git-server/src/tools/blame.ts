import { cursorArgument } from "@draftwire/shared/mcp/arguments";
import * as z from "zod";
import { pathArgument, revisionArgument } from "./arguments.ts";
import { type GitTool, gitTool } from "./define.ts";

export const blameTool: GitTool = gitTool({
  name: "git_blame",
  title: "Blame",
  description:
    "Who last changed each line of a file. Returns numbered lines under their commits. For all earlier changes too, use git_log with lines.",
  input: {
    path: pathArgument().describe("From the repository root"),
    lines: z.string().optional().describe("10,20 or a function name"),
    revision: revisionArgument().optional().describe("Ref or commit id; default: working tree"),
    cursor: cursorArgument(),
  },
  run: async (git, query) => (await import("../queries/blame.ts")).blame(git, query),
});
