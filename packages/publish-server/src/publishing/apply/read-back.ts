// A write is judged by the post that the blog gives back, and not by its saying yes.

import { uniqBy } from "es-toolkit";
import { readersOf } from "../../blog/audience.ts";
import type { Blog } from "../../blog/blog.ts";
import { BODY_FIELDS, comparedText, fieldNamed, shownText } from "../../blog/fields.ts";
import { changedFields } from "../../blog/fingerprint.ts";
import type { PostFields, StoredPost, Visibility } from "../../blog/post.ts";
import { visibilityOf } from "../../blog/post.ts";
import { readingOf } from "../../comparing/reading.ts";
import type { Remark } from "../../remarks/remark.ts";
import { kindOf, weightOf } from "../../remarks/remark.ts";
import type { BlogPlan } from "../plan/plan.ts";
import { widenings } from "../plan/readers.ts";

export interface Verdict {
  /** How the post differs from the plan, in its own words. */
  readonly remarks: readonly Remark[];
  /** Present where more people can read it than the plan said. */
  readonly exposure: Remark | undefined;
  /** Present where the blog has not taken its text whole. */
  readonly damage: Remark | undefined;
}

/** What databases put in place of characters that they cannot store. */
const SUBSTITUTE = /[?\ufffd]/g;

export async function judge(blog: Blog, plan: BlogPlan, stored: StoredPost | undefined): Promise<Verdict> {
  const { traits } = blog;
  const { existing, wanted } = plan;
  const differing = wanted && stored ? changedFields(wanted, stored) : [];
  if (!wanted || !stored || differing.length === 0)
    return { remarks: [], exposure: undefined, damage: undefined };

  const { differenceIn } = await import("../../comparing/difference.ts");
  const exposure = exposureOf(wanted, stored, blog);
  const remarks: Remark[] = [];
  for (const name of differing) {
    const [sent, kept] = [shownText(wanted, name, traits), shownText(stored, name, traits)];
    // A blog may give a new post what it lacks, such as its default category.
    if (!existing && sent === "") continue;
    if (exposure && (name === "status" || name === "audience")) continue;
    const { lines, losesWords } = differenceIn(name, wanted, stored, readingOf(blog));
    const { label: field, isSecret } = fieldNamed(name);
    if (lines.length === 0 && !isSecret) continue;
    const isIgnored = existing && comparedText(existing, name) === comparedText(stored, name);
    const code = BODY_FIELDS.includes(name) && isIgnored ? "updateIgnored" : codeOf(sent, kept, losesWords);
    remarks.push({ code, field, lines: isSecret ? ["It is not the draft's"] : lines });
  }
  // The body's two forms mostly differ alike.
  const told = uniqBy(remarks, (remark) => kindOf(remark));
  return { remarks: told, exposure, damage: told.find((remark) => weightOf(remark) === "failure") };
}

function codeOf(
  sent: string,
  kept: string,
  losesWords: boolean,
): "textDropped" | "textGarbled" | "storedOtherwise" {
  const isCut = kept !== "" && sent.trim().length > kept.trim().length && sent.startsWith(kept);
  if (isCut || losesWords) return "textDropped";
  const substitutes = (text: string): number => text.match(SUBSTITUTE)?.length ?? 0;
  return substitutes(kept) > substitutes(sent) ? "textGarbled" : "storedOtherwise";
}

function exposureOf(wanted: PostFields, stored: StoredPost, { traits, holds }: Blog): Remark | undefined {
  if (stored.visibility === "draft") return undefined;
  const planned = visibilityOf(wanted, traits.holdsFutureDates);
  // A date that has only just come is no surprise.
  const isEarly = planned === "scheduled" && stored.visibility === "live" && stored.date !== wanted.date;
  const isShown = planned === "draft" || isEarly;
  if (!isShown && widenings(wanted, stored, holds.body).length === 0) return undefined;
  const stateOf = (post: PostFields, visibility: Visibility): string =>
    visibility === "draft" ? "hidden" : `${visibility} for ${readersOf(post.audience)}`;
  const gate = isShown || stored.audience.kind !== wanted.audience.kind ? "" : " with more of its text free";
  return {
    code: "shownTooWidely",
    planned: stateOf(wanted, planned),
    stored: stateOf(stored, stored.visibility) + gate,
  };
}
