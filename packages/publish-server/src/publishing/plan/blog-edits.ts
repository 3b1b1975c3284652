// What was edited on the blog since Draftwire left the post, and what a write would keep of that.
import { difference, intersection, union } from "es-toolkit";
import { BODY_FIELDS, type FieldName } from "../../blog/fields.ts";
import { changedFields, differingFields, type Fingerprint, fingerprint } from "../../blog/fingerprint.ts";
import type { PostFields } from "../../blog/post.ts";
import { readingOf } from "../../comparing/reading.ts";
import type { Publisher } from "../publisher.ts";
import { postAsLeft } from "../tracking/as-left.ts";
import type { Tracked } from "../tracking/track.ts";

export interface BlogEdits {
  /** The fingerprint of the post that they are edits of. */
  readonly since: Fingerprint | undefined;
  /** An editor that only saves the same body in its own spelling has edited nothing. */
  readonly edited: readonly FieldName[];
  /** Those with edits that the write lacks. */
  readonly lost: readonly FieldName[];
  /** Those that the write would only respell, though the writer has asked for no other spelling. */
  readonly alike: readonly FieldName[];
}

export async function blogEditsOf(
  publisher: Publisher,
  { draft, link, post, lookalike }: Tracked,
  wanted: PostFields,
): Promise<BlogEdits> {
  const none = { since: link?.stored, edited: [], lost: [], alike: [] };
  if (lookalike && post) return { ...none, alike: await bodiesAlike(publisher, wanted, post) };
  if (!link || !post) return none;
  const beforeMerge = draft.version === link.draft.version ? undefined : link.beforeMerge;
  // Another release may spell the same draft otherwise.
  const respeltByUs =
    draft.version === link.draft.version
      ? intersection(differingFields(link.sent, fingerprint(wanted)), BODY_FIELDS)
      : [];
  const isAsLeft = !beforeMerge && differingFields(link.stored, fingerprint(post)).length === 0;
  if (isAsLeft && respeltByUs.length === 0) return none;

  const { isAlike, lostEdits, undoesEdits } = await import("../../comparing/compare.ts");
  const reading = readingOf(publisher.blog);
  let since = link.stored;
  let left = await postAsLeft(publisher, post, since, [wanted]);
  if (beforeMerge) {
    // The draft was restored, or an editor that had it open saved over the merge.
    const earlier = await postAsLeft(publisher, post, beforeMerge, [wanted]);
    if (undoesEdits({ left: earlier, onBlog: left.fields, wanted }, reading)) {
      since = beforeMerge;
      left = earlier;
    }
  }
  const saved = differingFields(since, fingerprint(post));
  const bodies = saved.filter((name) => BODY_FIELDS.includes(name));
  const respelt = difference(bodies, left.unknown).filter((name) =>
    isAlike(name, left.fields, post, reading),
  );
  const alike = union(bodies, respeltByUs).filter((name) => isAlike(name, wanted, post, reading));
  const lost = [...lostEdits({ left, onBlog: post, wanted }, reading).keys()];
  const edited = difference(saved, respelt);
  if (!link.isFromMark) return { since, edited, lost, alike };

  // A mark has no copy of the text. What the draft has as the post does was merged on another machine.
  // Any other difference may be the editor's, even a passage that only the draft has.
  const unmerged = difference(changedFields(wanted, post), alike);
  const merged = difference(left.unknown, unmerged);
  return {
    since,
    edited: difference(edited, merged),
    lost: union(lost, intersection(left.unknown, unmerged)),
    alike,
  };
}

/** The forms of the body that the two only spell differently. */
async function bodiesAlike({ blog }: Publisher, wanted: PostFields, post: PostFields): Promise<FieldName[]> {
  const differing = intersection(changedFields(wanted, post), BODY_FIELDS);
  if (differing.length === 0) return [];
  const { isAlike } = await import("../../comparing/compare.ts");
  return differing.filter((name) => isAlike(name, wanted, post, readingOf(blog)));
}
