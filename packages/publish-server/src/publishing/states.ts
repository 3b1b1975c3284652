export const DRAFT_STATES = [
  "new",
  "live",
  "scheduled",
  "unpublished",
  "changed",
  "changed_on_blog",
] as const;
/** Of a site that others build, only the push is known. */
export function stateWord(state: DraftState, isBuiltLater: boolean | undefined): string {
  return state === "live" && isBuiltLater ? "pushed" : state;
}

export type DraftState = (typeof DRAFT_STATES)[number];
