import { intersection, pick } from "es-toolkit";
import { BODY_FIELDS } from "../../blog/fields.ts";
import { carryChanges, fingerprint } from "../../blog/fingerprint.ts";
import { type Mark, spellMark } from "../../blog/mark.ts";
import type { PostFields, StoredPost } from "../../blog/post.ts";
import type { Save } from "../../blog/save.ts";
import type { Link, NewChange } from "../../ledger/records.ts";
import type { BlogPlan, PublishPlan } from "../plan/plan.ts";
import { isNewerThan } from "../tracking/marked-links.ts";
import { recordOf } from "../tracking/matching.ts";
import { optInKeyOf, standingOf } from "../tracking/standing.ts";

/** A post as a plan wants it, or as the blog has stored it. */
type Result = PostFields & Partial<Pick<StoredPost, "id" | "creationStamp" | "mark">>;

/** What the blog is asked to do for a plan. */
export function saveOf(plan: BlogPlan, mark: Mark | undefined): Save {
  if (plan.kind === "publish")
    return {
      mark,
      kind: "write",
      fields: plan.wanted,
      header: plan.content.header,
      verbatim: plan.verbatim,
      existing: plan.existing,
      imageSizes: new Map(plan.media.flatMap(({ url, size }) => (size ? [[url, size]] : []))),
    };
  const { existing, wanted } = plan;
  if (plan.kind === "unpublish" || plan.effect === "hide") return { mark, kind: "hide", existing };
  return { mark, kind: "undo", existing, wanted, receipt: plan.change.detail.receipt };
}

/** What the ledger keeps of a plan that leaves the post as `result`, or removes it. */
export function changeOf(root: string, plan: BlogPlan, result: Result | undefined): NewChange {
  const { existing } = plan;
  const postId = result?.id ?? existing?.id ?? "";
  const creationStamp = result?.id === undefined ? existing?.creationStamp : result.creationStamp;
  const after = result && fingerprint(result);
  const detail = {
    before: existing,
    after,
    left: result,
    creationStamp,
    linkBefore: plan.link,
    markBefore: existing?.mark && spellMark(existing.mark),
    newMedia: [],
  };
  if (plan.kind === "publish") {
    const action = !existing ? "create" : plan.link ? "update" : "replace";
    const link = result && linkOf(root, plan, { ...result, id: postId, creationStamp });
    return { postId, action, link, undoes: undefined, detail };
  }
  // Where only the state changes, edits that were made on the blog before still show as such.
  const followsState = (link: Link | undefined): Link | undefined => {
    if (!link || !after) return undefined;
    const isBehind = existing?.mark && isNewerThan(existing.mark, link);
    const markedAt = isBehind ? link.markedAt : result?.mark?.writtenAt;
    return { ...link, stored: carryChanges(link.stored, fingerprint(plan.existing), after), markedAt };
  };
  if (plan.kind === "unpublish") {
    // With the note's state on record, its post is shown again once it is ready again.
    const link = withDraftStatus(followsState(plan.link), plan.note && standingOf(plan.note));
    return { postId, action: "unpublish", link, undoes: undefined, detail };
  }
  const { change, effect, place } = plan;
  const { linkBefore } = change.detail;
  const link =
    effect === "hide" || change.action === "unpublish"
      ? withDraftStatus(followsState(plan.link), linkBefore?.draft.status)
      : linkBefore;
  return { postId, action: "undo", link: link && result && { ...link, ...place }, undoes: change.id, detail };
}

function withDraftStatus(
  link: Link | undefined,
  status: Link["draft"]["status"] | undefined,
): Link | undefined {
  return link && status ? { ...link, draft: { ...link.draft, status } } : link;
}

export function linkOf(root: string, plan: PublishPlan, post: Result & { readonly id: string }): Link {
  const { draft, link, article } = plan;
  // A pulled draft keeps some edits of the blog's without having them, and a pull still has to bring those.
  const stillUnseen =
    link?.pulled && plan.isUnchanged
      ? pick(link.stored, intersection(plan.blogEdits.edited, BODY_FIELDS))
      : {};
  return {
    postId: post.id,
    folder: root,
    path: draft.path,
    draft: recordOf(draft, article.typedPaths),
    addedTags: [...plan.addedTags],
    media: link && plan.isUnchanged ? link.media : plan.media.map(({ name }) => name),
    basis: article.basis,
    optedInWith: optInKeyOf(draft) ?? (link ?? plan.formerLink)?.optedInWith,
    sent: fingerprint(plan.wanted),
    stored: { ...fingerprint(post), ...stillUnseen },
    creationStamp: post.creationStamp,
    markedAt: post.mark?.writtenAt,
    pulled: plan.isUnchanged && link ? link.pulled : pulledAfterWrite(plan),
    beforeMerge: plan.isUnchanged ? link?.beforeMerge : undefined,
    hasUnsentText: undefined,
    // Of a post that it did not make, Draftwire cannot know that it was never shown.
    wasLive: post.status === "published" || (link?.wasLive ?? plan.existing !== undefined),
  };
}

function pulledAfterWrite({ isPulled, link }: PublishPlan): Link["pulled"] {
  return isPulled ? { ...link?.pulled, rendersAnew: undefined } : undefined;
}
