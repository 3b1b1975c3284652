import type { Draft } from "@draftwire/shared/drafts/draft";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import { isPattern, selectDrafts } from "@draftwire/shared/drafts/select";
import { NotFoundError, UserError } from "@draftwire/shared/errors";
import { oneLine } from "@draftwire/shared/text/words";
import { compact, mapAsync, maxBy, partition, uniqBy } from "es-toolkit";
import { fieldNamed, nameFields, unrecordedTexts } from "../../blog/fields.ts";
import { differingFields, fingerprint } from "../../blog/fingerprint.ts";
import type { PostAddress, PostFields, StoredPost } from "../../blog/post.ts";
import { addressOf, completed, movesTo } from "../../blog/post.ts";
import { timeIn } from "../../blog/times.ts";
import type { Change } from "../../ledger/records.ts";
import { isSamePost } from "../../ledger/same-post.ts";
import { Failure } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import { byWeight } from "../../remarks/remark.ts";
import { hidden } from "../projection/date.ts";
import type { Publisher } from "../publisher.ts";
import { findPost } from "../tracking/find-posts.ts";
import { lastChangeTo, linkTo, track, whyPostless } from "../tracking/track.ts";
import { type Batch, type LeftOut, MOST_IN_A_CALL } from "./batch.ts";
import { frontPageRemarks } from "./front-page.ts";
import { guardUndo } from "./open-previews.ts";
import { isDue, type UndoPlan } from "./plan.ts";
import { filesShownAgain, widenings } from "./readers.ts";
import { addressChange } from "./slug-conflicts.ts";
import { hidingBlockers, historyNotices } from "./unpublish.ts";

interface Target {
  readonly post: StoredPost;
  /** Where the file is there. */
  readonly draft?: Draft;
  /** True where only a glob named it. */
  readonly isSweptUp?: boolean;
}

/** Posts that are looked into at once. */
const CONCURRENCY = 8;

const CHANGE_NAMES: Record<Change["action"], string> = {
  create: "first publish",
  update: "update",
  replace: "replacement",
  unpublish: "unpublishing",
  undo: "undo",
};

/** Each of `patterns` is a glob, a draft's path, even of a file that is gone, or the slug or id of a post. */
export async function planUndoing(publisher: Publisher, patterns: readonly string[]): Promise<Batch> {
  const targets = uniqBy(await targetsOf(publisher, patterns), ({ post }) => post.id);
  await publisher.blog.rereadSchema?.();
  const planned = await mapAsync(targets, (target) => planUndo(publisher, target), {
    concurrency: CONCURRENCY,
  });
  const plans = compact(planned);
  const spent = targets.filter((_, index) => !planned[index]).map(({ post }) => post.id);
  const posts = `${spent.length > 1 ? "posts" : "post"} ${oneLine(spent.join(", "))}`;
  if (plans.length === 0) throw new Failure({ code: "nothingToUndo", posts });

  const sweptUp = new Set(targets.filter(({ isSweptUp }) => isSweptUp).map(({ post }) => post.id));
  const [earlier, meant] = splitOffEarlier(plans, sweptUp);
  const leftOut = earlier.map(
    (plan): LeftOut => ({ plan, why: { code: "earlierChange", change: changeUndoneBy(plan, publisher) } }),
  );
  const omissions: Remark[] = spent.length > 0 ? [{ code: "nothingLeftToUndo", posts }] : [];
  return { patterns, plans: meant, leftOut, omissions };
}

/** Which change it takes back, and when that was: `the update of 2027-03-05 09:00 UTC`. */
export function changeUndoneBy({ change }: UndoPlan, { blog }: Publisher): string {
  const toTheMinute = `${change.at.slice(0, "2027-03-05T09:00".length)}Z`;
  return `the ${CHANGE_NAMES[change.action]} of ${timeIn(blog.traits.zone, toTheMinute)}`;
}

/**
 * A glob stands for the last batch that was written to its posts. A post that this batch left unchanged has an
 * earlier change as its last, perhaps its first publish. Gives the plans of such posts, and then the others.
 */
function splitOffEarlier(plans: readonly UndoPlan[], sweptUp: ReadonlySet<string>): [UndoPlan[], UndoPlan[]] {
  const approvalOf = ({ change }: UndoPlan): string => change.detail.approval ?? change.at;
  const matched = plans.filter(({ existing }) => sweptUp.has(existing.id));
  const latest = maxBy(matched, ({ change }) => change.id);
  if (!latest) return [[], [...plans]];
  return partition(
    plans,
    (plan) => sweptUp.has(plan.existing.id) && isDue(plan) && approvalOf(plan) !== approvalOf(latest),
  );
}

async function targetsOf(publisher: Publisher, patterns: readonly string[]): Promise<Target[]> {
  const { folder } = publisher;
  const hasGlobs = patterns.some((each) => isPattern(folder, each));
  const selected = hasGlobs ? selectDrafts(folder, patterns) : patterns;
  if (selected.length > MOST_IN_A_CALL)
    throw new UserError(
      `That is ${selected.length} drafts, and one undo takes at most ${MOST_IN_A_CALL}. Name fewer at a time.`,
    );
  if (!hasGlobs)
    return mapAsync(selected, (subject) => postOf(publisher, subject), { concurrency: CONCURRENCY });
  const drafts = selected.map((path) => folder.read(path));
  const named = new Set(
    patterns.filter((each) => !isPattern(folder, each)).map((each) => folder.locate(each).path),
  );
  const targets = (await track(publisher, drafts)).flatMap(({ draft, link, post }) =>
    link && post ? { post, draft, isSweptUp: !named.has(draft.path) } : [],
  );
  if (targets.length > 0) return targets;
  throw new UserError("There is nothing to undo: none of these drafts has a post.");
}

/** Undefined when the post has no change left to take back. */
async function planUndo(
  publisher: Publisher,
  { post: existing, draft }: Target,
): Promise<UndoPlan | undefined> {
  const link = await linkTo(publisher, existing);
  const change = await lastChangeTo(publisher, existing, link);
  if (!change) return undefined;

  const dependents = change.action === "create" ? await publisher.blog.dependents(existing.id) : [];
  const effect = change.action !== "create" ? "restore" : dependents.length > 0 ? "hide" : "remove";
  // Taking back an unpublish, like hiding, touches only the state, so edits made on the blog stay.
  const keepsText = effect === "hide" || change.action === "unpublish";
  const edited = effect === "hide" ? [] : differingFields(change.detail.after ?? {}, fingerprint(existing));
  const foreign = effect === "remove" ? await foreignTextIn(publisher, existing, change) : [];
  const place = draft ? { folder: publisher.folder.root(), path: draft.path } : link;

  const wanted = wantedOf(publisher, existing, change, effect);

  const remarks = widenings(existing, wanted, publisher.blog.holds.body);
  if (draft?.hold?.isPrivate && existing.status === "draft" && wanted?.status === "published")
    remarks.push({ code: "undoShowsPrivate", reason: draft.hold.reason });
  remarks.push(...filesShownAgain(existing, wanted, link?.media ?? []));
  if (existing.extra.password && wanted?.extra.password && existing.extra.password !== wanted.extra.password)
    remarks.push({ code: "newPassword" });
  if (edited.length > 0)
    remarks.push({
      code: keepsText ? "undoShowsEdits" : "undoLosesEdits",
      id: existing.id,
      fields: nameFields(edited),
    });
  const address = wanted && addressOf(wanted);
  const newAddress = address && movesTo(existing, address) ? address : undefined;
  if (newAddress) remarks.push(addressChange(publisher.blog, existing));
  if (existing.isFrontPage && change.action === "create") remarks.push({ code: "isFrontPage" });
  else if (wanted) remarks.push(...frontPageRemarks(existing, wanted));
  const { media } = publisher.blog;
  if (effect === "remove" && link?.media.length && media && !media.remove)
    remarks.push({ code: "filesStay", place: media.place });
  if (change.action !== "unpublish") remarks.push(...historyNotices(publisher));
  if (foreign.length > 0) remarks.push({ code: "foreignTextLost", places: foreign });
  if (effect === "hide")
    remarks.push(
      { code: "keptForDependents", dependents },
      ...hidingBlockers(publisher, existing, dependents),
    );
  if (newAddress) remarks.push(...(await addressBlockers(publisher, existing, newAddress)));
  return guardUndo(publisher, {
    kind: "undo",
    existing,
    link,
    change,
    place: place && { folder: place.folder, path: place.path },
    effect,
    wanted,
    isUnchanged: effect === "hide" && existing.status === "draft",
    ...byWeight(remarks),
  });
}

function wantedOf(
  { blog }: Publisher,
  post: StoredPost,
  { action, detail: { before } }: Change,
  effect: UndoPlan["effect"],
): PostFields | undefined {
  if (effect === "hide") return hidden(post, blog.holds);
  if (!before) return undefined;
  return completed(
    action === "unpublish" ? { ...post, status: before.status, date: before.date } : before,
    post,
  );
}

/** The places with words that the change did not put there, and that no comparison with it would show. */
async function foreignTextIn({ blog }: Publisher, post: StoredPost, { detail }: Change): Promise<string[]> {
  const settings = unrecordedTexts(post, detail.after ?? {}).map((name) => `its ${fieldNamed(name).label}`);
  return [...(await blog.foreignText(post.id)), ...settings];
}

async function addressBlockers(
  { blog }: Publisher,
  post: StoredPost,
  address: PostAddress,
): Promise<Remark[]> {
  const { slug, parent } = address;
  const needsParent = parent && parent !== post.extra.parent_page;
  if (needsParent && !(await blog.holds.pages?.paths?.())?.includes(parent))
    return [{ code: "parentGone", parent }];
  const [holders = []] = await blog.postsAt([address]);
  const holder = holders.find(({ id }) => id !== post.id);
  return holder ? [{ code: "formerSlugTaken", slug, id: holder.id }] : [];
}

async function postOf(publisher: Publisher, subject: string): Promise<Target> {
  const { folder, ledger, blog } = publisher;
  try {
    const [tracked] = await track(publisher, [folder.read(subject)]);
    if (tracked?.link && tracked.post) return { post: tracked.post, draft: tracked.draft };
    const why = tracked?.link ? whyPostless(tracked) : "the ledger has no post made from it";
    throw new UserError(`There is nothing to undo for ${subject}: ${why}.`);
  } catch (error) {
    const isPath = MARKDOWN.test(subject);
    if (!isPath && error instanceof UserError) return { post: await findPost(blog, subject) };
    if (!(error instanceof NotFoundError)) throw error;
    const link = (await ledger.links.from(folder.root(), [subject])).get(subject);
    const [post] = link ? await blog.postsById([link.postId]) : [];
    if (post && isSamePost(post, link)) return { post };
    throw error;
  }
}
