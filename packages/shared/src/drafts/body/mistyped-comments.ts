import type { Revision } from "../markdown/revision.ts";
import { covers, matchesOf } from "../markdown/spans.ts";
import type { Report } from "./findings.ts";

/** `<!--` as smart punctuation respells it, or with a hyphen missing. */
const MISTYPED_OPENER = /(?<!\\)<!(?!--)[-\u2010-\u2015\u2212]+/g;

/** Such a comment would be published as text. Its words are private, so only its mark is named. */
export function reportMistypedComments(revision: Revision, report: Report): void {
  for (const { 0: mark, index } of matchesOf(MISTYPED_OPENER, revision.markdown)) {
    if (!covers(revision.survey.verbatim(), index)) report("mistypedComment", mark, index);
  }
}
