import { isBlocker, summarised } from "@draftwire/shared/drafts/body/findings";
import type { DraftProblem } from "@draftwire/shared/drafts/draft";
import { unusedKeys } from "@draftwire/shared/drafts/header/fields";
import { quoted } from "@draftwire/shared/text/words";
import type { Projection } from "../../blog/blog.ts";
import { differingFields, type FieldName, fingerprint, nameFields } from "../../blog/fingerprint.ts";
import { isFuture, type PostContent, type StoredPost } from "../../blog/post.ts";
import type { Article } from "../../render/article.ts";
import type { Publisher } from "../publisher.ts";
import { isRewritten } from "../tracking/matching.ts";
import { editedOnBlog, type Tracked } from "../tracking/track.ts";
import type { Placement } from "./placement.ts";
import type { PublishPlan } from "./plan.ts";
import { describeConflict, type SlugConflict } from "./slug-conflicts.ts";

/** Everything that was looked up about one draft. */
export interface Evidence {
  readonly tracked: Tracked;
  readonly placement: Placement;
  readonly article: Article;
  readonly content: PostContent;
  readonly addedTags: readonly string[];
  readonly projection: Projection;
  readonly conflict: SlugConflict | undefined;
  /** A post with the same title and another text, which no draft of this folder made. */
  readonly namesake: StoredPost | undefined;
  /** The earlier draft of this batch that wants the same slug. */
  readonly rival: string | undefined;
}

/** Decides whether the draft can and need be written, and what the person has to know first. */
export function assess(publisher: Publisher, root: string, evidence: Evidence): PublishPlan {
  const { tracked, placement, article, content, addedTags, projection } = evidence;
  const { draft, post } = tracked;
  const adopted = adoptable(evidence, root);
  const link = post && tracked.link;
  const changing = changingFields(evidence);
  const isUnchanged = adopted !== undefined || (post !== undefined && changing.length === 0);
  const edited = post && link ? editedOnBlog(post, link) : [];
  const rewritten = link ? differingFields(link.sent, fingerprint(projection.fields)) : [];
  const problems = (severity: DraftProblem["severity"]): string[] =>
    draft.problems
      .filter((problem) => problem.severity === severity)
      .map(({ line, message }) => (line === undefined ? message : `Line ${line}: ${message}`));

  const errors = problems("error");
  const blockers = [...summarised(article.findings.filter(isBlocker)), ...projection.blockers];
  if (!adopted) blockers.push(...slugBlockers(publisher, root, evidence));
  if (!isUnchanged) blockers.push(...visibilityBlockers(publisher, evidence));

  const lost = edited.filter((name) => changing.includes(name));
  const loss = isUnchanged ? undefined : describeLoss(publisher, tracked, lost);
  return {
    kind: "publish",
    draft,
    article,
    content,
    wanted: projection.fields,
    isDatedNow: placement.isDatedNow,
    isDraftAhead: changing.some((name) => rewritten.includes(name) || !edited.includes(name)),
    addedTags,
    newTerms: projection,
    existing: post ?? adopted,
    link,
    formerLink: link ? undefined : (tracked.link ?? tracked.replaces),
    isUnchanged,
    overwrites: loss !== undefined,
    notices: [
      ...(loss ? [loss] : []),
      ...identityNotices(publisher, evidence),
      ...holdNotices(evidence),
      ...problems("warning"),
      ...summarised(article.findings.filter((finding) => !isBlocker(finding))),
      ...(projection.fields.html === undefined ? summarised(article.markdownFindings ?? []) : []),
      ...projection.notices,
      ...unusedKeyNotices(evidence),
    ],
    // What follows from a header that could not be read would only bury the cause.
    blockers: errors.length > 0 ? errors : blockers,
  };
}

/** A post that already holds exactly this draft: the ledger was lost, or the folder is a copy. */
function adoptable(
  { tracked, conflict, placement, projection }: Evidence,
  root: string,
): StoredPost | undefined {
  if (tracked.post || !conflict || conflict.owner?.folder === root) return undefined;
  const differing = differingFields(fingerprint(projection.fields), fingerprint(conflict.post));
  return differing.every((name) => name === "date" && placement.isDatedNow) ? conflict.post : undefined;
}

/** The one rule for whether publishing would change a post. */
function changingFields({ tracked: { post, link }, projection }: Evidence): FieldName[] {
  if (!post) return [];
  const wanted = fingerprint(projection.fields);
  const differing = differingFields(wanted, fingerprint(post));
  if (!link) return differing;
  // The blog may have rewritten what was sent last time; sending the same again would change nothing.
  const moved = [...differingFields(link.sent, wanted), ...editedOnBlog(post, link)];
  return differing.filter((name) => name === "status" || moved.includes(name));
}

function slugBlockers(publisher: Publisher, root: string, evidence: Evidence): string[] {
  const { tracked, conflict, rival, projection } = evidence;
  if (conflict) return [describeConflict(publisher, root, conflict, tracked)];
  const { slug } = projection.fields;
  if (rival === undefined || slug === undefined) return [];
  return [`The slug ${quoted(slug)} is also that of ${rival}. Set another slug in one draft's header.`];
}

function visibilityBlockers(
  { blog, argument }: Publisher,
  { content, tracked, projection }: Evidence,
): string[] {
  const { whyNotHidable, holdsFutureDates } = blog.traits;
  if (content.status === "draft") {
    if (!whyNotHidable || tracked.post?.status === "draft") return [];
    const { hold } = tracked.draft;
    const remedy = hold ? `The file is marked as a draft (${hold.reason}); pass` : "Pass";
    return [
      `The post cannot be stored as a draft. ${whyNotHidable} ${remedy} ${argument("status", "published")} to make it live.`,
    ];
  }
  const date = content.date?.toISOString() ?? projection.fields.date;
  const staysLive = !content.date && tracked.post?.visibility === "live";
  if (holdsFutureDates || staysLive || !isFuture(date)) return [];
  const hide = whyNotHidable ? "" : `, or pass ${argument("status", "draft")} to store it hidden`;
  return [
    `The date ${date} is in the future, and this blog would show the post at once. Publish it then, change the date${hide}.`,
  ];
}

function describeLoss(
  { pullAdvice }: Publisher,
  { post, link, replaces }: Tracked,
  lost: readonly FieldName[],
): string | undefined {
  if (!post) return undefined;
  const replacing = `This replaces post ${post.id} (${quoted(post.title)})`;
  if (replaces) {
    return `${replacing}, made from ${replaces.path || "another file"}, with other text. For a new post instead, give this draft another slug in its header.`;
  }
  if (!link) return `${replacing}, which this draft did not make.`;
  if (lost.length === 0) return undefined;
  return `The post was edited on the blog since it was published. Those edits would be lost: ${nameFields(lost)}. ${pullAdvice(post.id)}`;
}

function holdNotices({ tracked: { draft, link, post }, content }: Evidence): string[] {
  if (!draft.hold || (link && post?.status === content.status)) return [];
  const lead =
    content.status === "draft" ? "Not ready, so the post is hidden" : "The file is marked as a draft";
  return [`${lead}: ${draft.hold.reason}.`];
}

function unusedKeyNotices({ tracked, projection: { headerKeys } }: Evidence): string[] {
  const unused = headerKeys ? unusedKeys(tracked.draft, headerKeys) : [];
  return unused.length > 0 ? [`Header keys not used by this blog: ${unused.join(", ")}.`] : [];
}

function identityNotices({ argument, blog }: Publisher, { tracked, content, namesake }: Evidence): string[] {
  const { draft, link, post } = tracked;
  const notices: string[] = [];
  if (link && !post) notices.push(`Post ${link.postId}, made from this draft, was deleted on the blog.`);
  if (namesake) {
    notices.push(
      `Post ${namesake.id} has the same title. To replace it instead, pass ${argument("post", `id:${namesake.id}`)}.`,
    );
  }
  if (!post) return notices;
  if (post.slug !== undefined && post.slug !== content.slug) {
    const fate = blog.traits.redirects ? "the site redirects the old one" : "links to the old one will break";
    notices.push(`The post's address changes; ${fate}.`);
  }
  if (link && link.path !== draft.path)
    notices.push(`This draft was ${link.path || "renamed"}; it keeps that post.`);
  if (link && isRewritten(draft, link)) {
    notices.push(
      `This file was published as ${quoted(post.title)}. If it now holds another post, give it a new name first.`,
    );
  }
  return notices;
}
