import { difference } from "es-toolkit";
import { BODY_FIELDS, comparedText, type FieldName } from "../../blog/fields.ts";
import { differingFields, fingerprint, fits } from "../../blog/fingerprint.ts";
import type { RecordedFields, StoredPost } from "../../blog/post.ts";
import type { Change, ChangeDetail } from "../../ledger/records.ts";
import { isSamePost } from "../../ledger/same-post.ts";

/**
 * Whether the post, as it is now, shows that a change with no answer was written. In doubt it was not: the draft's
 * edits are then still due, whereas a merge would take their absence for the blog's wish, and delete them.
 */
export function tookEffect({ postId, detail }: Change, post: StoredPost | undefined): boolean {
  const { before, after, creationStamp } = detail;
  if (after === undefined)
    return !post || !before || !isSamePost(post, { creationStamp, stored: fingerprint(before) });
  if (!post) return false;
  if (fits(post, after) || !postId) return true;
  if (!before) return isSamePost(post, { creationStamp, stored: after });
  // Someone has edited the post, before or after our write. Only the fields that we were to change can tell which.
  const ours = differingFields(fingerprint(before), after);
  const notAsWanted = differingFields(after, fingerprint(post));
  return (
    ours.length > 0 && ours.every((name) => !notAsWanted.includes(name) || hasNewLines(post, name, detail))
  );
}

/** Whether a body has every line that the change was to add to it, of which there is at least one. */
function hasNewLines(post: StoredPost, name: FieldName, { before, left }: ChangeDetail): boolean {
  if (!BODY_FIELDS.includes(name) || !before || !left) return false;
  const linesOf = (version: RecordedFields): string[] => (comparedText(version, name) ?? "").split("\n");
  const added = difference(linesOf(left), linesOf(before));
  // Markup alone, such as the start of a list, is not ours for certain.
  const hasWords = added.some((line) => /[\p{L}\p{N}]/u.test(line.replace(/<[^<>]*>/g, "")));
  return hasWords && difference(added, linesOf(post)).length === 0;
}
