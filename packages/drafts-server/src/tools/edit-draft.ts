import { UserError } from "@draftwire/shared/errors";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import * as z from "zod";
import type { Workspace } from "../workspace.ts";
import { pathArgument } from "./arguments.ts";

export function editDraftTool(workspace: Workspace): Tool {
  return defineTool({
    name: "edit_draft",
    title: "Edit a draft",
    description:
      "Replace text and set header keys in a draft, all or nothing; other bytes stay. Refused if the file changed since it was read, so put all changes in one call. Returns the new version and the diff. restore_draft undoes it. For tags use retag_drafts.",
    kind: "change",
    input: {
      path: pathArgument().optional(),
      version: z.string().optional().describe("With path; from read_draft or the last edit"),
      paths: z
        .array(z.string())
        .optional()
        .describe("In place of both: paths or globs; replaces every occurrence, returns counts"),
      edits: z
        .array(z.strictObject({ old: z.string(), new: z.string() }))
        .optional()
        .describe("Applied in order; old is exact text that occurs once"),
      set: z
        .record(z.string(), z.unknown())
        .optional()
        .describe('Header keys, like {"draft":false,"extra.toc":true}; null removes'),
    },
    documents: ["edits"],
    async run({ path, version, paths = [], edits = [], set = {} }, context): Promise<string> {
      if (paths.length > 0 && !path && !version)
        return (await workspace.jointEditor()).edit(paths, { edits, set }, context);
      if (paths.length > 0 || path === undefined || version === undefined)
        throw new UserError(
          "Pass either path and version, from read_draft, or else paths for several drafts.",
        );
      return (await workspace.editor()).edit(path, version, { edits, set }, context);
    },
  });
}
