import { cursorArgument, limitArgument } from "@draftwire/shared/mcp/arguments";
import * as z from "zod";
import { pathsArgument, revisionArgument } from "./arguments.ts";
import { type GitTool, gitTool } from "./define.ts";

export const logTool: GitTool = gitTool({
  name: "git_log",
  title: "Commit history",
  description:
    "Find or count commits: when, why and by whom something changed. Returns one line each (id, author, subject) by day, newest first; a range marks cherry-picks that its older side has. Filters combine. To read one commit use git_show.",
  input: {
    revision: revisionArgument()
      .optional()
      .describe("Name from git_refs, commit id, or range v1..v2; default HEAD"),
    paths: pathsArgument().describe(
      "Files, folders or *.ext, from the repository root; !x leaves out; one file is followed through renames",
    ),
    author: z.string().optional().describe("Part of name or email"),
    not_author: z.string().optional().describe("As author, to leave out, such as [bot]"),
    since: z.string().optional().describe("By commit date: 2026-03-01 or 2 weeks ago"),
    until: z.string().optional().describe("As since; the day is included"),
    message: z.string().optional().describe("Text in the message"),
    code: z.string().optional().describe("Text that a commit added or removed"),
    lines: z.string().optional().describe("History of 10,20 or of a function name, in the one file in paths"),
    no_merges: z.boolean().optional().describe("Leave out merge commits"),
    detail: z.enum(["line", "message", "files", "patch"]).optional().describe("Each adds to the one before"),
    count_by: z.enum(["author", "file", "month"]).optional().describe("Commit counts in place of commits"),
    oldest_first: z.boolean().optional().describe("With limit 1: the first commit"),
    limit: limitArgument(20).unwrap().optional().describe("Default 20 (counts: 10); a full page for a range"),
    cursor: cursorArgument(),
  },
  run: async (git, query) => (await import("../queries/log.ts")).log(git, query),
});
