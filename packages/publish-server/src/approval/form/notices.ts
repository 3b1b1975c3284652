// The one place that decides which notices a form may shorten, or only count.
import type { Weight } from "../../remarks/entry.ts";
import { groupLines, type RemarkGroup } from "../../remarks/groups.ts";
import { headlineOfRemark, weightOf } from "../../remarks/remark.ts";
import { noticesOf, type Proposal } from "../proposal.ts";
import type { Warning } from "./warnings.ts";

export interface FormNotices {
  /** What becomes public. These head the form, beside the losses. */
  readonly disclosures: readonly Warning[];
  /** Text that the post will lack. Each is shown whole. */
  readonly omissions: readonly string[];
  /** Shown as far as there is room. */
  readonly others: readonly string[];
  /** Of the notices that do not head the form, post by post. */
  readonly count: number;
}

export function formNoticesOf(proposal: Proposal): FormNotices {
  const groups = noticesOf(proposal);
  const weighing = (weight: Weight): RemarkGroup[] =>
    groups.filter(({ remark }) => weightOf(remark) === weight);
  const omissions = groupLines(weighing("omission"), "person");
  const others = groupLines(weighing("notice"), "person");
  const ofPosts = proposal.posts.flatMap(({ notices }) => notices);
  return {
    disclosures: weighing("disclosure").map(disclosureOf),
    omissions,
    others,
    count: proposal.batch
      ? ofPosts.filter((remark) => weightOf(remark) !== "disclosure").length
      : omissions.length + others.length,
  };
}

function disclosureOf({ remark, subjects: [first, ...others] }: RemarkGroup): Warning {
  const words = headlineOfRemark(remark).replace(/\.$/, "");
  if (first === undefined) return { text: words, brief: words };
  const more = others.length > 0 ? `, and ${others.length} more` : "";
  return { text: `${words} (${first}${more})`, brief: words };
}
