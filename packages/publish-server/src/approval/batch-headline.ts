import { counted } from "@draftwire/shared/text/words";
import { compact, countBy, uniq } from "es-toolkit";
import type { Plan } from "../publishing/plan/plan.ts";
import { exposesEdits, overwrites, widens } from "../publishing/plan/plan.ts";
import type { Headline, Verb } from "./proposal.ts";

/** The gravest first: it names the button. */
const VERBS: readonly Verb[] = [
  "Delete",
  "Overwrite",
  "Restore",
  "Publish",
  "Schedule",
  "Take offline",
  "Save hidden",
  "Pull",
];

const FATES: readonly Headline["fate"][] = [
  "deleted",
  "restored",
  "live",
  "pushed",
  "scheduled",
  "taken offline",
  "hidden",
  "copied",
  "merged",
];

const DEEDS: Record<Plan["kind"], string> = {
  publish: "be written to",
  unpublish: "be hidden on",
  undo: "go back one step on",
  pull: "be pulled from",
};

/** All that decides about several posts. */
export function batchHeadline(plans: readonly Plan[], each: readonly Headline[]): Omit<Headline, "fate"> {
  const count = (test: (headline: Headline) => unknown): number => each.filter(test).length;
  const kind = plans[0]?.kind ?? "publish";
  const verb = verbOf(kind, each);
  const fates = tally(FATES.map((fate) => [count((headline) => headline.fate === fate), fate]));
  const readers = readersTally(each);
  const effect = readers ? `${fates}; ${readers}` : fates;
  const blog = each[0]?.blog ?? "";
  const writing = verb === "Overwrite" ? "Write" : verb;
  return {
    verb,
    action: kind === "undo" ? "Undo the last change to" : writing,
    title: counted(each.length, "post"),
    predicate: `will ${DEEDS[kind]} ${blog}: ${effect}.`,
    effect,
    readers: undefined,
    blog,
    loss: lossTally(plans) || undefined,
  };
}

/** An undo that deletes some posts and restores others is neither a deleting nor a restoring. */
function verbOf(kind: Plan["kind"], each: readonly Headline[]): Verb {
  const verbs = uniq(each.map(({ verb }) => verb));
  if (kind === "undo" && verbs.length > 1) return "Undo";
  return VERBS.find((verb) => verbs.includes(verb)) ?? "Publish";
}

/** For a batch whose posts are all left out. */
export function emptyHeadline(blog: string): Omit<Headline, "fate"> {
  return {
    verb: "Publish",
    action: "Write",
    title: "No post",
    predicate: `will change on ${blog}.`,
    effect: "Nothing is left to write",
    readers: undefined,
    blog,
    loss: undefined,
  };
}

/** `for everyone` where that holds for all, or `3 for everyone, 1 for members`. */
function readersTally(each: readonly Headline[]): string {
  const counts = Object.entries(
    countBy(compact(each.map(({ readers }) => readers)), (readers) => `for ${readers}`),
  );
  const [first] = counts;
  if (first?.[1] === each.length) return first[0];
  return tally(counts.map(([readers, count]) => [count, readers]));
}

function lossTally(plans: readonly Plan[]): string {
  const count = (test: (plan: Plan) => boolean): number => plans.filter(test).length;
  return tally(
    [
      [count(widens), "opened to more readers"],
      [count(overwrites), "overwritten: text that is only on the blog will be lost"],
      [count(exposesEdits), "with edits made on the blog that will go live"],
    ],
    "; ",
  );
}

/** `3 live, 1 hidden`, without those of which there are none. */
export function tally(counts: readonly (readonly [number, string])[], separator: string = ", "): string {
  return counts.flatMap(([count, what]) => (count > 0 ? `${count} ${what}` : [])).join(separator);
}
