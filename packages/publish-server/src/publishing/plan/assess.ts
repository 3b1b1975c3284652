import path from "node:path";
import { byKind, isBlocker, isOmission } from "@draftwire/shared/drafts/body/findings";
import type { Draft, FileProblem } from "@draftwire/shared/drafts/draft";
import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { difference, intersection, partition, union } from "es-toolkit";
import { isWider } from "../../blog/audience.ts";
import type { PostContent } from "../../blog/content.ts";
import type { FieldName } from "../../blog/fields.ts";
import { fieldNamed, nameFields, unrecordedTexts } from "../../blog/fields.ts";
import { changedFields, fingerprint, isSameHash } from "../../blog/fingerprint.ts";
import type { PostFields } from "../../blog/post.ts";
import { isFuture, movesTo, type StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import type { Remark } from "../../remarks/remark.ts";
import { byWeight } from "../../remarks/remark.ts";
import type { Article, MediaFile } from "../../render/article.ts";
import type { Entry } from "../projection/entries.ts";
import type { Projection } from "../projection/project.ts";
import type { Publisher } from "../publisher.ts";
import { isVersionOf, sharesText } from "../tracking/likeness.ts";
import { isRewritten } from "../tracking/matching.ts";
import { isBehindItsPost, type Tracked } from "../tracking/track.ts";
import type { BlogEdits } from "./blog-edits.ts";
import { commentsInColumns } from "./columns.ts";
import { frontPageRemarks } from "./front-page.ts";
import { gateBlockers, gateNotices } from "./gate.ts";
import { type LimitedOrphan, lostLimits } from "./lost-limits.ts";
import type { Placement } from "./placement.ts";
import type { PublishPlan } from "./plan.ts";
import { holdRemarks, lostOptIn } from "./private-notes.ts";
import { widenings } from "./readers.ts";
import { addressChange, conflictRemark, type SlugConflict } from "./slug-conflicts.ts";

/** Everything that was looked up about one draft. */
export interface Evidence {
  readonly tracked: Tracked;
  readonly placement: Placement;
  readonly entry: Entry;
  readonly article: Article;
  readonly content: PostContent;
  readonly addedTags: readonly string[];
  readonly isPulled: boolean;
  readonly projection: Projection;
  readonly blogEdits: BlogEdits;
  readonly conflict: SlugConflict | undefined;
  /** A post with the same title and another text, which no draft of this folder made. */
  readonly namesake: StoredPost | undefined;
  readonly orphans: readonly LimitedOrphan[];
  readonly formerOptIn: Link | undefined;
  /** The earlier draft of this batch that wants the same slug. */
  readonly rival: string | undefined;
}

/** Decides whether the draft can and need be written, and what the person has to know first. */
export function assess(publisher: Publisher, root: string, evidence: Evidence): PublishPlan {
  const { tracked, placement, article, content, addedTags, projection, blogEdits } = evidence;
  const { draft, post } = tracked;
  const wanted = projection.fields;
  const adopted = adoptable(evidence, root);
  const link = post && tracked.link;
  const changing = changingFields(evidence);
  const isUnchanged = adopted !== undefined || (post !== undefined && changing.length === 0);
  const rewritten = link ? movedSince(link, wanted) : [];
  const media = mediaUsed(article, wanted);
  const isComingOut =
    post &&
    wanted.status === "published" &&
    (post.status === "draft" || isWider(wanted.audience, post.audience));
  const isInPost = ({ name, url }: MediaFile): boolean =>
    Boolean(link?.media.includes(name) || (post?.html ?? post?.markdown)?.includes(url));
  const newFiles = media
    .filter((file) => !IMAGE.test(file.name) && (isComingOut || !isInPost(file)))
    .map(({ source }) => path.relative(root, source).replaceAll(path.sep, "/"));

  // Words in a setting that an earlier release did not know were put there on the blog.
  const unrecorded = link ? unrecordedTexts(post, link.stored) : [];
  const lost = intersection(union(blogEdits.lost, unrecorded), changing);
  const isUntouched = link?.draft.version === draft.version;
  const newSettings = changing.filter(
    (name) => isUntouched && fieldNamed(name).setting && !Object.hasOwn(link.stored, name),
  );
  const remarks: Remark[] = [
    ...(isUnchanged
      ? []
      : [...widenings(post, wanted, publisher.blog.holds.body), ...lossesOf(tracked, lost)]),
    ...lostLimits(tracked, wanted, evidence.orphans),
    ...(newFiles.length > 0 ? [{ code: "publicFiles", paths: newFiles } as const] : []),
    ...evidence.entry.remarks,
    ...identityRemarks(publisher, evidence),
    ...frontPageRemarks(post, wanted),
    ...holdRemarks(tracked, wanted, isUnchanged),
    ...(isUnchanged ? [] : lostOptIn(tracked, wanted, evidence.formerOptIn)),
    ...problemRemarks(draft, "warning"),
    ...bodyRemarks(article, wanted),
    ...gateBlockers(draft, article, publisher.blog.traits.runsShortcodes),
    ...gateNotices(article.html),
    ...commentsInColumns(draft),
    ...projection.remarks,
    ...(adopted ? [] : slugBlockers(root, evidence)),
    ...(isUnchanged ? [] : visibilityBlockers(publisher, evidence)),
  ];
  const errors = problemRemarks(draft, "error");
  return {
    kind: "publish",
    draft,
    article,
    content,
    wanted,
    media,
    newFiles,
    isDatedNow: placement.isDatedNow,
    isDraftAhead: difference(changing, newSettings).some(
      (name) => rewritten.includes(name) || !blogEdits.lost.includes(name),
    ),
    newSettings,
    blogEdits,
    addedTags,
    isPulled: evidence.isPulled,
    existing: post ?? adopted,
    link,
    formerLink: link ? undefined : (tracked.link ?? tracked.replaces),
    isUnchanged,
    ...byWeight(remarks),
    // What follows from a header that could not be read would only bury the cause.
    ...(errors.length > 0 && { blockers: errors }),
  };
}

/** An image of the header that the blog has no place for is not copied. */
function mediaUsed(
  { media, cover, headerImages = {}, html }: Article,
  wanted: PostFields,
): readonly MediaFile[] {
  const inHeader: [typed: string | undefined, stored: string | undefined][] = [
    [cover, wanted.cover],
    ...Object.entries(headerImages).map(([name, url]): [string, string | undefined] => [
      url,
      wanted.extra[name],
    ]),
  ];
  return media.filter(({ url }) => {
    const uses = inHeader.filter(([typed]) => typed === url);
    return uses.length === 0 || uses.some(([, stored]) => stored) || html.includes(url);
  });
}

function problemRemarks({ problems }: Draft, severity: FileProblem["severity"]): Remark[] {
  const code = severity === "error" ? "draftError" : "draftWarning";
  return problems.filter((problem) => problem.severity === severity).map((problem) => ({ code, problem }));
}

function bodyRemarks({ findings, markdownFindings = [] }: Article, wanted: PostFields): Remark[] {
  const [blockers, notices] = partition(findings, isBlocker);
  const groups = [notices, wanted.html === undefined ? markdownFindings : [], blockers].flatMap(byKind);
  return groups.map((group) => {
    if (isBlocker(group)) return { code: "bodyBlocker", group };
    return { code: isOmission(group) ? "bodyOmission" : "bodyNotice", group };
  });
}

/** A post that already holds exactly this draft: the ledger was lost, or the folder is a copy. */
function adoptable(
  { tracked, conflict, placement, projection }: Evidence,
  root: string,
): StoredPost | undefined {
  if (tracked.post || !conflict || conflict.owner?.folder === root) return undefined;
  const differing = changedFields(projection.fields, conflict.post);
  return differing.every((name) => name === "date" && placement.isDatedNow) ? conflict.post : undefined;
}

/** The one rule for whether publishing would change a post. */
function changingFields({ tracked: { post, link }, projection, blogEdits }: Evidence): FieldName[] {
  if (!post) return [];
  const differing = changedFields(projection.fields, post);
  if (!link) return difference(differing, blogEdits.alike);
  // The blog may have rewritten what was sent last time; sending the same again would change nothing.
  const moved = [...movedSince(link, projection.fields), ...blogEdits.edited];
  return difference(differing, blogEdits.alike).filter(
    (name) => name === "status" || name === "audience" || moved.includes(name),
  );
}

/** The fields that are not as they were last sent, or were never sent. */
function movedSince({ sent }: Link, wanted: PostFields): FieldName[] {
  return Object.entries(fingerprint(wanted)).flatMap(([name, hash]) =>
    isSameHash(sent[name], hash) ? [] : name,
  );
}

function slugBlockers(root: string, { tracked, conflict, rival, projection }: Evidence): Remark[] {
  if (conflict) return [conflictRemark(root, conflict, tracked)];
  const { slug } = projection.fields;
  return rival === undefined || slug === undefined ? [] : [{ code: "slugOfRival", slug, rival }];
}

function visibilityBlockers({ blog }: Publisher, { content, tracked, projection }: Evidence): Remark[] {
  const { cannotHide, holdsFutureDates } = blog.traits;
  if (projection.fields.status === "draft") {
    if (!cannotHide || tracked.post?.status === "draft") return [];
    return [{ code: "cannotStoreHidden", ...cannotHide, hold: tracked.draft.hold?.reason }];
  }
  const date = content.date?.toISOString() ?? projection.fields.date;
  const staysLive = !content.date && tracked.post?.visibility === "live";
  if (holdsFutureDates || staysLive || date === undefined || !isFuture(date)) return [];
  return [{ code: "futureDate", date, canHide: !cannotHide }];
}

function lossesOf({ post, link, replaces, lookalike }: Tracked, lost: readonly FieldName[]): Remark[] {
  if (!post) return [];
  const { id, title } = post;
  if (replaces) return [{ code: "replacesOrphan", id, title, source: replaces.path }];
  if (lookalike) return [{ code: "replacesLookalike", id, title, twins: lookalike.twins }];
  if (!link) return [{ code: "replacesPost", id, title }];
  return lost.length > 0 ? [{ code: "editsLost", id, fields: nameFields(lost) }] : [];
}

function identityRemarks({ blog }: Publisher, { tracked, content, entry, namesake }: Evidence): Remark[] {
  const { draft, link, post } = tracked;
  const notices: Remark[] = [];
  if (link && !post && tracked.isOutOfReach) notices.push({ code: "postOutOfReach", id: link.postId });
  // A link has no path once its draft has gone on to another post. This draft then only resembles that one.
  else if (link?.path && !post) {
    const source = link.path === draft.path ? undefined : link.path;
    notices.push({ code: "postWasDeleted", id: link.postId, source });
  }
  if (namesake) notices.push({ code: "sameTitle", id: namesake.id });
  if (!post) return notices;
  if (movesTo(post, { slug: content.slug, parent: entry.parent })) notices.push(addressChange(blog, post));
  if (link && link.path !== draft.path) notices.push({ code: "draftRenamed", from: link.path });
  if (link && isRewritten(draft, link) && !isVersionOf(post, draft))
    notices.push({ code: "fileReused", title: post.title });
  if (isBehindItsPost(tracked)) notices.push({ code: "draftIsBehind" });
  else if (link?.isFromMark && link.draft.version !== draft.version && !sharesText(post, draft))
    notices.push({ code: "madeElsewhere" });
  return notices;
}
