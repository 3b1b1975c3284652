import { digest } from "@draftwire/shared/text/digest";
import type { Blog } from "../../blog/blog.ts";
import { fingerprint } from "../../blog/fingerprint.ts";
import type { Plan } from "./plan.ts";

/** Equal for two plans only if a yes to one is a yes to the other. The time of planning is left out. */
export function planDigest(plan: Plan, blog: Blog): string {
  const basis = [
    blog.identity.proofs[0],
    plan.kind,
    plan.existing?.id,
    plan.existing && fingerprint(plan.existing),
  ];
  return digest(JSON.stringify([basis, particulars(plan)]), 32);
}

function particulars(plan: Plan): unknown {
  if (plan.kind === "unpublish") return undefined;
  if (plan.kind === "pull") return plan.effect === "none" ? undefined : [plan.place.file, plan.text];
  if (plan.kind === "undo") return [plan.change.id, plan.effect];
  const { draft, content, isDatedNow, wanted } = plan;
  const date = isDatedNow ? "now" : content.date;
  return [draft.path, draft.version, date, fingerprint({ ...wanted, date: undefined }), plan.verbatim];
}
