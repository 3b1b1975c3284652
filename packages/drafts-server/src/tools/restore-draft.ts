import { UserError } from "@draftwire/shared/errors";
import { cursorArgument, limitArgument } from "@draftwire/shared/mcp/arguments";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import * as z from "zod";
import type { Workspace } from "../workspace.ts";

export function restoreDraftTool(workspace: Workspace): Tool {
  return defineTool({
    name: "restore_draft",
    title: "Restore a draft",
    description:
      "Undo a change to a draft's text: bring back a version that it replaced. The present text is saved first, so this can be undone too. Returns the diff. Without version, only lists the saved versions.",
    kind: "change",
    input: {
      path: z.string().optional().describe("Leave out to undo an edit of several drafts"),
      version: z.string().optional().describe(`From that list or an edit's result, or "previous"`),
      limit: limitArgument(20),
      cursor: cursorArgument(),
    },
    async run({ path, version, limit }, context): Promise<string> {
      if (path === undefined) {
        if (!version)
          throw new UserError("Pass a draft's path, or the version that an edit of several drafts gave.");
        return (await workspace.jointEditor()).restore(version.trim(), context);
      }
      const editor = await workspace.editor();
      return version ? editor.restore(path, version, context) : editor.history(path, limit, context.paging);
    },
  });
}
