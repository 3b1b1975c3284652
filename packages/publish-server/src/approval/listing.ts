// A batch as text, for a preview or a terminal.
import { counted, oneLine } from "@draftwire/shared/text/words";
import { countBy, uniq } from "es-toolkit";
import type { Batch } from "../publishing/plan/batch.ts";
import type { Plan } from "../publishing/plan/plan.ts";
import { isDue, subjectOf } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import type { Reader } from "../remarks/entry.ts";
import type { Remark } from "../remarks/remark.ts";
import { linesOf } from "../remarks/remark.ts";
import type { FactName } from "./facts.ts";
import { proposalText } from "./proposal-text.ts";
import { propose } from "./propose.ts";

const LISTED_FACTS: readonly FactName[] = [
  "draft",
  "title",
  "undoes",
  "slug",
  "status",
  "limit",
  "date",
  "tags",
];

/** Each step, with the words that count it. */
const STEPS = {
  new: "new",
  update: "to update",
  restore: "to restore",
  hide: "to hide",
  delete: "to delete",
  copy: "to copy",
  merge: "to merge",
  unchanged: "unchanged",
  blocked: "blocked",
};
type Step = keyof typeof STEPS;

const COUNTED: Record<Plan["kind"], readonly Step[]> = {
  publish: ["new", "update"],
  unpublish: ["hide"],
  undo: ["restore", "hide", "delete"],
  pull: ["copy", "merge"],
};

/** Each post that would be written, and then those that are blocked. What would be lost is shown whole. */
export async function batchListing(
  publisher: Publisher,
  { plans }: Batch,
  reader: Reader,
): Promise<string[]> {
  const lines: string[] = [];
  for (const plan of plans.filter(isDue)) {
    const proposal = propose(plan, publisher);
    const cells = LISTED_FACTS.flatMap(
      (wanted) => proposal.facts.find(({ name }) => name === wanted)?.value ?? [],
    );
    const hasLosses = plan.losses.length > 0;
    lines.push(
      hasLosses
        ? `\n${await proposalText(proposal, reader, true)}\n`
        : entryOf(plan, cells.join(" | "), plan.notices, reader),
    );
  }
  const blocked = plans.filter(({ blockers }) => blockers.length > 0);
  return [...lines, ...blocked.map((plan) => entryOf(plan, subjectOf(plan), plan.blockers, reader))];
}

/** Where the batch goes, and how many posts meet each end. */
export function batchSummary(
  { destination, refresh, folder }: Publisher,
  { plans, omissions, leftOut = [] }: Batch,
  reader: Reader,
): string[] {
  const counts = countBy(plans, stepOf);
  const kind = plans[0]?.kind ?? "publish";
  const kinds = uniq([kind, ...plans.map((plan) => plan.kind)]);
  const steps: Step[] = [...kinds.flatMap((each) => COUNTED[each]), "unchanged", "blocked"];
  const tallies = steps.map((step) => `${counts[step] ?? 0} ${STEPS[step]}`);
  if (leftOut.length > 0) tallies.push(`${leftOut.length} left out`);
  return [
    ...linesOf(omissions, reader),
    `${destination}: ${tallies.join(", ")}.`,
    ...movingLines(plans.filter(isDue)),
    ...(kind === "pull" ? [`Drafts go to ${folder.root()}. The blog does not change.`] : []),
    ...(refresh && kind !== "pull" ? [`Refresh: ${refresh.place}`] : []),
  ];
}

/** For a blog that is moved: what comes along, and for how many posts something does not. */
function movingLines(due: readonly Plan[]): string[] {
  const files = uniq(
    due.flatMap((plan) => (plan.kind === "pull" ? (plan.files ?? []) : [])).map(({ path }) => path),
  );
  const countOf = (wanted: Remark["code"], what: string): string[] => {
    const count = due.filter(({ notices }) => notices.some(({ code }) => code === wanted)).length;
    return count > 0 ? [`${what}, as listed above: ${counted(count, "post")}.`] : [];
  };
  return [
    ...(files.length > 0 ? [`To save beside them: ${counted(files.length, "file")}.`] : []),
    ...countOf("staysWithBlog", "With links or files that are not copied"),
    ...countOf("newAddress", "With a new address"),
  ];
}

function stepOf(plan: Plan): Step {
  if (!isDue(plan)) return plan.blockers.length > 0 ? "blocked" : "unchanged";
  if (plan.kind === "pull") return plan.effect === "merge" ? "merge" : "copy";
  if (plan.kind === "undo") return plan.effect === "remove" ? "delete" : plan.effect;
  if (plan.kind === "unpublish") return "hide";
  return plan.existing ? "update" : "new";
}

function entryOf(plan: Plan, about: string, remarks: readonly Remark[], reader: Reader): string {
  const below = linesOf(remarks, reader).map((line) => `           ${oneLine(line, 10_000)}`);
  return [`${stepOf(plan).padEnd(7)}  ${about}`, ...below].join("\n");
}
