// Plans a pull into the draft that a post has. What publishing the merged draft would lose stays on the list of losses.

import type { Draft } from "@draftwire/shared/drafts/draft";
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { compact, difference, intersection, pick, sortBy, union } from "es-toolkit";
import type { AsLeft } from "../../blog/as-left.ts";
import type { BodyFormat } from "../../blog/body-format.ts";
import { BODY_FIELDS, type FieldName, withField } from "../../blog/fields.ts";
import { carryChanges, changedFields, differingFields, fingerprint } from "../../blog/fingerprint.ts";
import type { PostFields, StoredPost } from "../../blog/post.ts";
import { originOf } from "../../blog/urls.ts";
import { isAlike, passagesBetween, undoesEdits } from "../../comparing/compare.ts";
import { isChange } from "../../comparing/passages.ts";
import { readingOf } from "../../comparing/reading.ts";
import type { Link } from "../../ledger/records.ts";
import { type MergedDraft, mergeDraft, withPlainTypography } from "../../merging/merge-draft.ts";
import { addressesIn } from "../../pulling/article.ts";
import { withCopies } from "../../pulling/copies.ts";
import type { LinkedBody } from "../../render/renderer.ts";
import type { Publisher } from "../publisher.ts";
import { postAsLeft } from "../tracking/as-left.ts";
import { recordOf } from "../tracking/matching.ts";
import { textDigest } from "../tracking/wording.ts";
import { rendererFor } from "./articles.ts";
import { asOnBlog, draftText, parsedAs } from "./as-on-blog.ts";
import { DraftUrls } from "./draft-urls.ts";
import type { Merge, PublishPlan, PullPlan } from "./plan.ts";
import { planEachAlone } from "./publish.ts";

export interface Linked {
  readonly draft: Draft;
  readonly link: Link;
  readonly post: StoredPost;
}

/** A link that the merged draft could get, and what publishing it would then do. */
interface Outcome {
  readonly next: Link;
  readonly after: PublishPlan;
}

/** `before` is what publishing the draft would do as it is. Undefined where the draft has all that the post says. */
export async function planMerge(
  publisher: Publisher,
  linked: Linked,
  before: PublishPlan,
): Promise<Merge | undefined> {
  const { draft, link, post } = linked;
  // A draft that does not say who may read its post would be public anywhere else.
  const lacksAudience = post.audience.kind !== "public" && draft.audiences.length === 0;
  const edited = union(before.blogEdits.edited, lacksAudience ? ["audience"] : []);
  if (edited.length === 0) return undefined;

  const { since = link.stored } = before.blogEdits;
  const left = await postAsLeft(publisher, post, since, [before.wanted]);
  const own = writersFields(linked, left, before.wanted);
  const merged = await mergedDraft(publisher, linked, left, own);
  const { next, after } = await bestOutcome(
    publisher,
    { draft, link: { ...link, stored: since }, post },
    left,
    merged,
  );
  const unmerged = difference(after.blogEdits.lost, merged.disputed);
  return {
    text: merged.text,
    next: withoutEditsOf(unmerged, next, { ...link, stored: since }),
    left,
    edited,
    unmerged,
    ownVersion: own.reduce((fields, name) => withField(fields, name, before.wanted), left.fields),
    article: after.article,
  };
}

/** The fields that the draft has neither as it had them, nor as the blog has them now. */
function writersFields({ link, post }: Linked, left: AsLeft, wanted: PostFields): FieldName[] {
  const notAsSent = differingFields(link.sent, fingerprint(wanted));
  const notAsLeft = union(changedFields(left.fields, wanted), left.unknown);
  return intersection(intersection(notAsSent, notAsLeft), changedFields(post, wanted));
}

async function mergedDraft(
  publisher: Publisher,
  { draft: typed, link, post }: Linked,
  left: AsLeft,
  own: readonly FieldName[],
): Promise<MergedDraft> {
  const { blog } = publisher;
  const draft = await asOnBlog(publisher, typed, link.pulled);
  const urls = new DraftUrls(publisher, [{ draft, link, post, replaces: undefined }]);
  const renderer = await rendererFor(publisher, urls, [draft]);
  // Only a pulled draft names the blog's files as the blog does. In any other, such a name is a local path.
  const isHeld = (address: string): boolean => link.pulled !== undefined || !draft.text.includes(address);
  const held = new Set([...addressesIn(left.fields), ...addressesIn(post)].filter(isHeld));
  const read = (body: string): Promise<LinkedBody> => renderer.link(draft, { body, held });
  // A first reading shows which other drafts it links to.
  await read(draft.body);
  await urls.lookUpAsked();

  const merged = await mergeDraft(
    { draft, left, post, own, zone: blog.traits.zone, isUntouched: isBodyAsSent(typed, link) },
    {
      format: blog.holds.body,
      dialect: renderer.dialectOf(draft),
      origin: originOf(post.url ?? blog.urlOf(post)),
      read,
    },
  );
  const asTyped = (text: string): string =>
    withCopies(draftText(publisher, draft.path, text), link.pulled ?? {});
  return { ...merged, text: asTyped(merged.text), settled: asTyped(merged.settled) };
}

/** The plan of a pull into this draft, with another text that says the same. */
export async function rewriting(
  publisher: Publisher,
  plan: PullPlan & Omit<Linked, "post">,
  text: string,
  pulled: Link["pulled"],
): Promise<PullPlan> {
  const { draft, link, existing: post } = plan;
  const [before, last] =
    plan.effect === "merge" ? [parsedAs(publisher, draft.path, plan.text), plan.next] : [draft, link];
  const next: Link = {
    ...last,
    draft: recordAfter(last, before, parsedAs(publisher, draft.path, text)),
    hasUnsentText: plan.effect === "merge" ? last.hasUnsentText : !isBodyAsSent(draft, link),
    basis: undefined,
    pulled,
  };
  if (plan.effect === "merge") return { ...plan, text, next };
  const [publishing] = await planEachAlone(publisher, [{ draft, link, post, replaces: undefined }]);
  if (!publishing) throw new Error("A draft with a post got no plan.");
  const { article, wanted: ownVersion } = publishing;
  const merge = {
    text,
    next,
    left: { fields: post, unknown: [] },
    edited: [],
    unmerged: [],
    ownVersion,
    article,
  };
  return {
    ...plan,
    ...merge,
    effect: "merge",
    place: publisher.folder.locate(draft.path),
    isUnchanged: false,
  };
}

/** Whether the body has no changes but those that merges have made. */
function isBodyAsSent(draft: Draft, link: Link): boolean {
  return !link.hasUnsentText && textDigest(draft.body) === link.draft.textDigest;
}

/** A draft stays the sole source of its post where it can. Else it is published into the blog's own markup from now on. */
async function bestOutcome(
  publisher: Publisher,
  linked: Linked,
  left: AsLeft,
  merged: MergedDraft,
): Promise<Outcome> {
  const { link, post } = linked;
  const reading = readingOf(publisher.blog);
  const lossesOf = ({ after }: Outcome): number => after.blogEdits.lost.length;
  const changesOf = ({ after }: Outcome): number =>
    BODY_FIELDS.flatMap((name) => passagesBetween(name, post, after.wanted, reading)).filter(isChange).length;

  const needsPost = link.pulled !== undefined || hasMarkdownCard(merged.settled, reading.format);
  const plain = needsPost ? undefined : await outcomeOf(publisher, linked, merged, undefined);
  if (plain && lossesOf(plain) === 0 && changesOf(plain) === 0) return plain;
  const rendersAnew = link.pulled?.rendersAnew || merged.isHtmlAhead || isHtmlBehind(publisher, left, post);
  const pulled = await outcomeOf(publisher, linked, merged, {
    ...link.pulled,
    rendersAnew: rendersAnew || undefined,
  });
  // Of two that are as good, the first.
  const [best = pulled] = sortBy(compact([plain, pulled]), [lossesOf, changesOf]);
  return best;
}

/** Such a card can only be written back into the post that has it. */
function hasMarkdownCard(text: string, { markdownCards }: BodyFormat): boolean {
  return markdownCards !== undefined && new RegExp(markdownCards.fencedPattern, "").test(text);
}

/** Whether the blog's markdown has edits that its HTML lacks. */
function isHtmlBehind({ blog }: Publisher, left: AsLeft, post: StoredPost): boolean {
  if (!post.html || !post.markdown || left.fields.markdown === post.markdown) return false;
  const withHtml = (html: string): PostFields => ({ ...post, html: withPlainTypography(html) });
  const rendered = ({ markdown = "" }: PostFields): PostFields =>
    withHtml(parseMarkdown(withLineFeeds(markdown)).toHtml());
  const versions = {
    left: { fields: rendered(left.fields), unknown: [] },
    onBlog: rendered(post),
    wanted: withHtml(post.html),
  };
  return undoesEdits(versions, readingOf(blog));
}

async function outcomeOf(
  publisher: Publisher,
  { draft, link, post }: Linked,
  merged: MergedDraft,
  pulled: Link["pulled"],
): Promise<Outcome> {
  const { folder, blog } = publisher;
  const settled = parsedAs(publisher, draft.path, merged.settled);
  const stored = fingerprint(post);
  const next: Link = {
    ...link,
    folder: folder.root(),
    path: draft.path,
    draft: recordAfter(link, draft, settled),
    addedTags: link.addedTags.filter((added) => post.tags.some(({ slug }) => slug === added)),
    basis: undefined,
    sent: carryChanges(link.sent, link.stored, stored),
    stored,
    creationStamp: post.creationStamp,
    markedAt: post.mark?.writtenAt,
    isFromMark: undefined,
    wasLive: link.wasLive || post.status === "published",
    pulled,
    beforeMerge: link.stored,
    hasUnsentText: !isBodyAsSent(draft, link),
  };
  // As if the blog's edits were still unseen, so that the plan tells which of them the merged draft lacks.
  const unseen = { ...next, stored: link.stored, beforeMerge: undefined };
  const [after] = await planEachAlone(publisher, [
    { draft: settled, link: unseen, post, replaces: undefined },
  ]);
  if (!after) throw new Error("A draft with a post got no plan.");
  // A body that publishing would only respell counts as sent.
  const alike = BODY_FIELDS.filter((name) => isAlike(name, after.wanted, post, readingOf(blog)));
  return { next: { ...next, sent: { ...next.sent, ...pick(fingerprint(after.wanted), alike) } }, after };
}

/** What the writer has changed and not yet published still has to count as changed. */
function recordAfter({ draft: last }: Link, before: Draft, after: Draft): Link["draft"] {
  const [old, record] = [recordOf(before), recordOf(after)];
  return {
    ...record,
    slug: record.slug === old.slug ? last.slug : record.slug,
    date: record.date === old.date ? last.date : record.date,
    status: last.status,
  };
}

/** The link, as one that has not seen the blog's edits of these fields. */
function withoutEditsOf(fields: readonly FieldName[], next: Link, { sent, stored }: Link): Link {
  // The body's two forms go together, so that pulling again gives the same draft.
  const names = intersection(fields, BODY_FIELDS).length > 0 ? union(fields, BODY_FIELDS) : fields;
  return {
    ...next,
    sent: { ...next.sent, ...pick(sent, names) },
    stored: { ...next.stored, ...pick(stored, names) },
  };
}
