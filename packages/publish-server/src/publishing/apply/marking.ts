// The mark that a change leaves on its post.
import { omit } from "es-toolkit";
import type { Declaration } from "../../blog/declaration.ts";
import { fieldNamed } from "../../blog/fields.ts";
import { changedFields, type Fingerprint, fingerprint } from "../../blog/fingerprint.ts";
import { type Mark, parseMark, sourceOf } from "../../blog/mark.ts";
import { fittedTo } from "../../blog/marked-fields.ts";
import type { PostFields, StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import type { BlogPlan } from "../plan/plan.ts";
import { isNewerThan, markOf } from "../tracking/marked-links.ts";

/** `link` is the one that the change leaves, and `now` is when it was begun. Undefined where no draft is known to have made the post. */
export function markFor(
  plan: BlogPlan,
  link: Link | undefined,
  now: number,
  holds: Declaration,
): Mark | undefined {
  const { existing } = plan;
  if (plan.kind === "undo" && plan.effect !== "hide") return parseMark(plan.change.detail.markBefore);
  const writtenAt = Math.max(now, (existing?.mark?.writtenAt ?? 0) + 1, (plan.link?.markedAt ?? 0) + 1);
  const blank = (source: string): Mark => ({ source, writtenAt, hashes: {} });
  if (plan.kind === "publish") {
    const stored = existing ? { ...fingerprint(existing), ...link?.stored } : expectedOf(plan.wanted, holds);
    return link && markOf({ ...link, stored }, blank(sourceOf(plan.draft.path)));
  }
  const present = existing?.mark;
  if (link?.path && !(present && isNewerThan(present, link))) return markOf(link, blank(sourceOf(link.path)));
  return plan.wanted && carriedMark(plan.existing, plan.wanted, writtenAt);
}

/** The post's own mark, for a change of its state alone. Edits that were made on the blog still show as such. */
export function carriedMark(post: StoredPost, wanted: PostFields, writtenAt: number): Mark | undefined {
  return post.mark && fittedTo({ ...post.mark, writtenAt }, wanted, changedFields(post, wanted));
}

/** Of a new post. It has no words that it is not given, but its blog may choose a date and a category for it. */
function expectedOf(wanted: PostFields, { fields }: Declaration): Fingerprint {
  const given = fingerprint(wanted);
  const texts = Object.keys(fields).filter((name) => fieldNamed(name).setting === "text");
  const chosenThere = ["date", "categories"].filter((name) => given[name] === "");
  return omit({ ...Object.fromEntries(texts.map((name) => [name, ""])), ...given }, chosenThere);
}
