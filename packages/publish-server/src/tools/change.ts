import { UserError } from "@draftwire/shared/errors";
import type { ToolContext, ToolResult } from "@draftwire/shared/mcp/tool";
import type { ChangeRequest } from "../approval/approvals.ts";
import type { Services } from "./services.ts";

/** Plans a change, asks the person, and applies it on a yes. */
export async function change(
  services: Services,
  request: ChangeRequest,
  context: ToolContext,
): Promise<ToolResult> {
  const { outcomeText, structuredOutcome } = await import("../approval/outcome-text.ts");
  const approvals = await services.approvals();
  const outcome = await approvals.confirm(
    await services.publisher(),
    request,
    await context.forms(),
    context,
  );
  if ("form" in outcome) return outcome;
  const text = outcomeText(outcome, "model");
  if (!outcome.ok) throw new UserError(text);
  const structured = structuredOutcome(outcome);
  return structured ? { text, structured } : text;
}
