import { counted, oneLine } from "@draftwire/shared/text/words";
import { DRAFT_STATES, type DraftState, stateWord } from "../../publishing/states.ts";
import type { DraftStatus } from "../../publishing/status.ts";
import type { Reader } from "../../remarks/entry.ts";
import { wordsOf } from "../../remarks/remark.ts";

export interface StatusView {
  readonly summary: string;
  readonly items: readonly DraftStatus[];
}

/** What needs a decision comes before what is settled. */
const ORDER: readonly DraftState[] = [
  "changed_on_blog",
  "changed",
  "new",
  "scheduled",
  "unpublished",
  "live",
];

export function viewStatus(all: readonly DraftStatus[], state: DraftState | undefined): StatusView {
  const counts = DRAFT_STATES.flatMap((each) => {
    const those = all.filter(({ states }) => states[0] === each);
    return those.length > 0 ? [`${those.length} ${stateWord(each, those[0]?.isBuiltLater)}`] : [];
  });
  const total = `${counted(all.length, "draft")}${counts.length > 0 ? ` (${counts.join(", ")})` : ""}`;
  const items = all
    .filter(({ states }) => state === undefined || states.includes(state))
    .sort((a, b) => ORDER.indexOf(a.states[0]) - ORDER.indexOf(b.states[0]));
  return { summary: state === undefined ? total : `${items.length} ${state} of ${total}`, items };
}

export function statusLine(status: DraftStatus, reader: Reader): string {
  const { path, post, remarks, blocker } = status;
  const states = status.states.map((state) => stateWord(state, status.isBuiltLater));
  const blocked = blocker ? [`cannot be published: ${oneLine(wordsOf(blocker, reader), 80)}`] : [];
  const where = post ? [`post ${post.id}${post.url === undefined ? "" : ` ${post.url}`}`] : [];
  return [path, states.join(", "), ...where, ...remarks, ...blocked].join(" | ");
}
