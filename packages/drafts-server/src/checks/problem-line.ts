import type { DraftProblem } from "@draftwire/shared/drafts/draft";

/** A problem, in a result that is about one draft. */
export function problemLine({ severity, line, message }: DraftProblem): string {
  return `${severity}${line === undefined ? "" : ` on line ${line}`}: ${message}`;
}
