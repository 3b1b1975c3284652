import { readersOf, readersOfPost } from "../blog/audience.ts";
import { type Visibility, visibilityOf } from "../blog/post.ts";
import { timeIn } from "../blog/times.ts";
import type { Plan } from "../publishing/plan/plan.ts";
import { overwrites } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { headlineOfRemark } from "../remarks/remark.ts";
import type { Headline } from "./proposal.ts";
import { pullHeadline } from "./propose-pull.ts";
import { spokenTime } from "./wording.ts";

type Effect = Pick<Headline, "verb" | "action" | "predicate" | "effect" | "fate" | "readers">;

const FATES = {
  Publish: "live",
  Schedule: "scheduled",
  "Save hidden": "hidden",
  "Take offline": "taken offline",
  Delete: "deleted",
  Restore: "restored",
} as const;

export function headlineOf(plan: Plan, publisher: Publisher): Headline {
  if (plan.kind === "pull") return pullHeadline(plan, publisher);
  const isOverwrite = overwrites(plan) && plan.wanted !== undefined;
  return {
    ...effectOf(plan, publisher),
    ...(isOverwrite && { verb: "Overwrite", action: "Overwrite with" }),
    title: (plan.wanted ?? plan.existing)?.title ?? "",
    blog: publisher.shortName,
    loss: plan.losses.map(headlineOfRemark).join(". ") || undefined,
  };
}

/** A post that nobody will see has no readers to name, but its limit is still told. */
function readersAfter(
  { existing, wanted }: Plan,
  to: Visibility | undefined,
): { name: string; clause: string } | undefined {
  const post = wanted ?? existing;
  if (!post) return undefined;
  const name = readersOf(post.audience);
  if (wanted && (to !== "draft" || wanted.audience.kind === "private"))
    return { name, clause: `, for ${readersOfPost(post)}` };
  if (post.audience.kind === "public") return undefined;
  return { name, clause: `; it ${wanted ? "is" : "was"} for ${name}` };
}

/** Goes by what readers will see, whichever tool was called. */
function effectOf(plan: Plan, { blog: { traits }, shortName: blog }: Publisher): Effect {
  const { kind, existing, wanted, link } = plan;
  const from = existing?.visibility;
  const to = wanted && visibilityOf(wanted, traits.holdsFutureDates);
  const as = (verb: keyof typeof FATES, effect: string, predicate: string, action: string = verb): Effect => {
    const readers = readersAfter(plan, to);
    const asPage = !existing && wanted?.type === "page" ? ", as a page" : "";
    const forWhom = asPage + (readers?.clause ?? "");
    return {
      verb,
      action,
      effect: effect + forWhom,
      fate: verb === "Publish" && traits.isBuiltLater ? "pushed" : FATES[verb],
      readers: readers?.name,
      predicate: `will ${predicate}${forWhom}.`,
    };
  };
  if (traits.isBuiltLater) {
    const removal = `be removed from ${blog} by a commit that is pushed now`;
    if (!wanted) return as("Delete", "Its removal is pushed now", removal);
    if (to === "draft") return as("Take offline", "Its removal is pushed now", removal);
    if (kind === "undo" && from !== "draft")
      return as(
        "Restore",
        "Its earlier version is pushed now",
        `be pushed to ${blog} in its earlier version now`,
      );
    const action = from === "live" && kind === "publish" && (link || plan.verbatim) ? "Update" : "Publish";
    return as("Publish", "Is pushed now", `be pushed to ${blog} now`, action);
  }
  if (!wanted) return as("Delete", "Is deleted now, for good", `be deleted from ${blog}`);
  const goesBack = `go back to its earlier version on ${blog} now`;
  if (kind === "undo" && from === "live" && to === "live")
    return as("Restore", "Its earlier version goes live now", goesBack);
  if (kind === "undo" && from === "draft" && to === "draft")
    return as("Restore", "Goes back to its earlier version, hidden", `${goesBack}, and stay hidden`);
  if (to === "draft" && from === "live")
    return as("Take offline", "Goes offline now", `go offline now, and stay hidden on ${blog}`);
  if (to === "draft" && from === "scheduled")
    return as("Save hidden", "No longer scheduled", `no longer be scheduled, and stay hidden on ${blog}`);
  if (to === "draft")
    return as("Save hidden", "Does not go live", `be saved on ${blog}, hidden from readers`);
  if (to === "scheduled") {
    const [time, spoken] = [timeIn, spokenTime].map((write) => write(traits.zone, wanted.date ?? ""));
    if (kind === "undo" && from === "scheduled")
      return as("Restore", `Its earlier version goes live ${time}`, `${goesBack}, and go live on ${spoken}`);
    return from === "live"
      ? as("Schedule", `Offline until ${time}`, `be offline on ${blog} until ${spoken}`)
      : as("Schedule", `Goes live ${time}`, `go live on ${blog} on ${spoken}`);
  }
  if (from !== "live" || (kind === "publish" && !link))
    return as("Publish", "Goes live now", `go live on ${blog} now`);
  return as("Publish", "Goes live now", `be updated on ${blog} now`, "Update");
}
