import { UserError } from "@draftwire/shared/errors";
import type { ToolContext, ToolResult } from "@draftwire/shared/mcp/tool";
import { Approvals, type ChangeRequest } from "./approval/approvals.ts";
import type { Settings } from "./settings.ts";
import { Workspace } from "./workspace.ts";

/** Loads the desk, and with it the drafts, blog and ledger code, which the handshake does without. */
export type OpenDesk = () => Promise<Desk>;

/** What the tools of one server share. */
export class Desk {
  readonly workspace: Workspace;
  readonly approvals: Approvals;

  constructor(settings: Settings) {
    this.workspace = new Workspace(settings);
    this.approvals = new Approvals(settings);
  }

  /** Plans a change, asks the person, and applies it on a yes. */
  async change(request: ChangeRequest, context: ToolContext): Promise<ToolResult> {
    const outcome = await this.approvals.confirm(
      await this.workspace.site(),
      request,
      await context.forms(),
      context,
    );
    if ("form" in outcome) return outcome;
    if (!outcome.ok) throw new UserError(outcome.message);
    return outcome.result ? { text: outcome.message, structured: outcome.result } : outcome.message;
  }

  async close(): Promise<void> {
    await this.approvals.reviews.closeAll();
    await this.workspace.close();
  }
}
