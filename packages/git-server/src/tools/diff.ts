import { cursorArgument } from "@draftwire/shared/mcp/arguments";
import * as z from "zod";
import { pathsArgument, revisionArgument } from "./arguments.ts";
import { type GitTool, gitTool } from "./define.ts";

export const diffTool: GitTool = gitTool({
  name: "git_diff",
  title: "Compare",
  description:
    "Review a branch, a release or (no arguments) uncommitted work. Returns every changed file, then patches; lockfiles and generated files are one line unless named in paths. For one commit use git_show.",
  input: {
    base: revisionArgument()
      .optional()
      .describe("Older side, from git_refs or git_log; compared from the merge base, like a pull request"),
    head: revisionArgument().optional().describe("Newer side; default: working tree with untracked files"),
    staged: z.boolean().optional().describe("Only what is staged"),
    direct: z.boolean().optional().describe("Compare with base itself, not the merge base"),
    paths: pathsArgument(),
    detail: z.enum(["summary", "patch"]).optional().describe("Default patch"),
    cursor: cursorArgument(),
  },
  run: async (git, query) => (await import("../queries/diff.ts")).diff(git, query),
});
