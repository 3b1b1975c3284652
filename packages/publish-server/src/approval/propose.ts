import { quoted } from "@draftwire/shared/text/words";
import { once } from "es-toolkit";
import type { MediaStore } from "../blog/media-store.ts";
import { originOf } from "../blog/urls.ts";
import type { BlogPlan, Plan, UndoPlan } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { comparisonOf, editsAtStake } from "./comparison.ts";
import { factsOf } from "./facts.ts";
import { withOwnFileNames } from "./pending-files.ts";
import { type PostProposal, type Preview, previewOfPost, storedFiles } from "./proposal.ts";
import { proposePull } from "./propose-pull.ts";

const UNDONE: Record<string, string> = {
  update: "last update",
  replace: "replacement",
  unpublish: "unpublishing",
};

/** A plan as a person reads it. */
export function propose(planned: Plan, publisher: Publisher): PostProposal {
  if (planned.kind === "pull") return proposePull(planned, publisher);
  const plan = planned.kind === "publish" ? withOwnFileNames(planned, publisher.folder.root()) : planned;
  return {
    heading: headingOf(plan),
    facts: factsOf(plan, publisher),
    slug: plan.wanted?.slug,
    losses: plan.losses,
    editsAtStake: editsAtStake(plan),
    files: plan.kind === "publish" ? plan.newFiles : [],
    notices: plan.notices,
    compare: once(() => comparisonOf(plan, publisher)),
    preview: previewOf(plan, publisher.blog.media),
  };
}

function headingOf(plan: BlogPlan): string {
  if (plan.kind === "unpublish") return `Unpublish post ${plan.existing.id}: hide it, without deleting`;
  if (plan.kind === "undo") return undoHeading(plan);
  if (plan.existing && plan.link) return `Update post ${plan.existing.id}`;
  if (plan.existing) return `Replace post ${plan.existing.id} ${quoted(plan.existing.title)} with this draft`;
  return plan.wanted.status === "draft" ? "Save a new post, hidden" : "Publish a new post";
}

function undoHeading({ existing, change, effect }: UndoPlan): string {
  if (effect === "restore") return `Undo the ${UNDONE[change.action]} of post ${existing.id}`;
  return `Undo the first publish of post ${existing.id}: ${effect === "remove" ? "delete" : "unpublish"} it`;
}

function previewOf(plan: BlogPlan, store: MediaStore | undefined): Preview {
  const earlier = plan.kind === "undo" ? plan.change.detail.linkBefore : undefined;
  const stored = storedFiles([...(plan.link?.media ?? []), ...(earlier?.media ?? [])], store);
  const blogOrigin = originOf(plan.existing?.url);
  if (plan.kind !== "publish") return { ...previewOfPost(plan.wanted ?? plan.existing, stored), blogOrigin };
  const { html, cover, media } = plan.article;
  return { title: plan.content.title, html, cover, media: [...media, ...stored], blogOrigin };
}
