import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { dialectsIn } from "@draftwire/shared/drafts/body/dialects";
import { conflictIn } from "@draftwire/shared/drafts/conflicts";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import type { Located } from "@draftwire/shared/drafts/folder/boundary";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { slugify } from "@draftwire/shared/drafts/slug";
import { UserError } from "@draftwire/shared/errors";
import { nameFields } from "../../blog/fields.ts";
import { sourceOf } from "../../blog/mark.ts";
import type { StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import { isSamePost } from "../../ledger/same-post.ts";
import { headerOf } from "../../pulling/header.ts";
import { bodyOf } from "../../pulling/pieces.ts";
import { remarkOf } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import { byWeight } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { isFileGone } from "../tracking/matching.ts";
import { isBehindItsPost, track } from "../tracking/track.ts";
import type { Batch } from "./batch.ts";
import { type Linked, planMerge } from "./merge.ts";
import type { PublishPlan, PullPlan } from "./plan.ts";
import { planEachAlone } from "./publish.ts";

type Base = Pick<
  PullPlan,
  "kind" | "existing" | "wanted" | "link" | "isUnchanged" | "notices" | "losses" | "blockers"
>;

/** What is known of the folder while its posts' pulls are planned. */
interface Pulling {
  readonly publisher: Publisher;
  /** The paths of all drafts. */
  readonly listed: ReadonlySet<string>;
  /** The paths that earlier plans of the batch will write. */
  readonly claimed: Set<string>;
  dialectOf(draft: Pick<Draft, "path">): Dialect;
}

/** One plan a post. `typedPath` names the new draft of one post. The posts' drafts are found in a fixed number of queries. */
export async function planPulls(
  publisher: Publisher,
  posts: readonly StoredPost[],
  typedPath?: string,
): Promise<Batch & { readonly plans: readonly PullPlan[] }> {
  const { folder, ledger, blog } = publisher;
  const known = await ledger.links.to(posts.map(({ id }) => id));
  const linkOf = (post: StoredPost): Link | undefined =>
    isSamePost(post, known.get(post.id)) ? known.get(post.id) : undefined;
  const listed = folder.paths();
  const ids = new Set(posts.map(({ id }) => id));
  const tracked = (await track(publisher, likelyDrafts(folder, listed, posts, linkOf)))
    .filter(({ post }) => post && ids.has(post.id))
    // What another machine has published since is to come into such a draft, as an editor's words would.
    .map((each) => (isBehindItsPost(each) ? { ...each, link: each.outdatedLink } : each));
  const publishing = await planEachAlone(publisher, tracked);
  const byPost = new Map(publishing.map((plan) => [plan.existing?.id, plan]));

  const dialectOf = dialectsIn(folder, blog.traits);
  const pulling: Pulling = { publisher, listed: new Set(listed), claimed: new Set(), dialectOf };
  const plans: PullPlan[] = [];
  for (const post of posts) {
    if (blog.ownFiles?.covers(post)) {
      plans.push(blocked(post, { code: "pullsWithGit" }));
      continue;
    }
    const own = byPost.get(post.id);
    if (own && !own.link && typedPath === undefined) {
      plans.push(planBesideLookalike(own, post));
      continue;
    }
    const planning =
      own?.link && own.existing
        ? planIntoDraft(publisher, own, { draft: own.draft, link: own.link, post: own.existing }, typedPath)
        : planNewDraft(pulling, post, linkOf(post), typedPath);
    plans.push(
      await planning.catch((error: unknown) => {
        if (error instanceof UserError) return blocked(post, remarkOf(error));
        throw error;
      }),
    );
  }
  return { patterns: posts.map(({ id }) => `id:${id}`), plans, omissions: [] };
}

/** The drafts that may be these posts'. */
function likelyDrafts(
  folder: Publisher["folder"],
  listed: readonly string[],
  posts: readonly StoredPost[],
  linkOf: (post: StoredPost) => Link | undefined,
): Draft[] {
  const links = posts.flatMap((post) => linkOf(post) ?? []);
  // A draft that is not where it was may have been renamed.
  if (links.some(isFileGone)) return listed.map((each) => folder.read(each));
  const linked = new Set(links.map((link) => link.path));
  if (links.length === posts.length)
    return listed.flatMap((each) => (linked.has(each) ? folder.read(each) : []));

  const sources = new Set(posts.map(({ mark }) => mark?.source));
  const slugs = new Set(posts.map(({ slug = "" }) => slugify(slug)));
  const titles = new Set(posts.map(({ title }) => title));
  const mayBeTheirs = ({ path, slug, title = "" }: Draft): boolean =>
    linked.has(path) || sources.has(sourceOf(path)) || slugs.has(slugify(slug)) || titles.has(title);
  return listed.map((each) => folder.read(each)).filter(mayBeTheirs);
}

/** Without a record of the post as it was published, nothing says which side made a difference. */
function planBesideLookalike({ draft, isUnchanged }: PublishPlan, post: StoredPost): PullPlan {
  if (!isUnchanged) return blocked(post, { code: "lookalikeDiffers", id: post.id, path: draft.path });
  return { ...baseOf(post), effect: "none", path: draft.path, draft, isUnchanged };
}

function baseOf(existing: StoredPost): Base {
  return { kind: "pull", existing, wanted: existing, link: undefined, isUnchanged: false, ...byWeight([]) };
}

function blocked(post: StoredPost, blocker: Remark): PullPlan {
  return { ...baseOf(post), effect: "none", path: undefined, draft: undefined, blockers: [blocker] };
}

async function planIntoDraft(
  publisher: Publisher,
  before: PublishPlan,
  linked: Linked,
  typedPath: string | undefined,
): Promise<PullPlan> {
  const { draft, link, post } = linked;
  if (typedPath !== undefined && path.posix.normalize(typedPath) !== draft.path)
    return blocked(post, { code: "hasAnotherDraft", id: post.id, path: draft.path });
  const problem = draft.problems.find(({ severity }) => severity === "error");
  if (problem && before.blogEdits.edited.length > 0)
    return blocked(post, { code: "cannotMergeYet", path: draft.path, problem });

  const base = { ...baseOf(post), draft, link, path: draft.path };
  const merge = problem ? undefined : await planMerge(publisher, linked, before);
  if (!merge) return { ...base, effect: "none", isUnchanged: true };
  const notices: Remark[] = [];
  if (conflictIn(merge.text)) notices.push({ code: "mergeConflicts" });
  if (merge.unmerged.length > 0) notices.push({ code: "partlyMerged", fields: nameFields(merge.unmerged) });
  return { ...base, ...merge, effect: "merge", place: publisher.folder.locate(draft.path), notices };
}

/** `owner` is the link of a draft that is not in this folder any more. */
async function planNewDraft(
  { publisher, listed, claimed, dialectOf }: Pulling,
  post: StoredPost,
  owner: Link | undefined,
  typedPath: string | undefined,
): Promise<PullPlan> {
  const { folder, blog } = publisher;
  if (owner && !isFileGone(owner) && (owner.folder !== folder.root() || !listed.has(owner.path)))
    return blocked(post, {
      code: "draftIsElsewhere",
      id: post.id,
      file: path.join(owner.folder, owner.path),
    });
  const name = folder.placeForNewDrafts() + (slugify(post.slug ?? post.title).slice(0, 80) || "post");
  const choices = typedPath === undefined ? [`${name}.md`, `${name}-${slugify(post.id)}.md`] : [typedPath];
  const text = `${headerOf(post, blog.traits.zone)}\n${bodyOf(post, dialectOf({ path: choices[0] ?? "" }), blog.holds.body)}`;
  for (const choice of choices.filter((each) => !claimed.has(each))) {
    const place = await placeFor(publisher, choice, text);
    if (!place) continue;
    claimed.add(choice);
    return { ...baseOf(post), effect: "create", path: place.path, place, text };
  }
  return blocked(post, { code: "fileNameTaken", paths: choices });
}

/** Undefined where another file has that name. */
async function placeFor(
  { folder, ledger }: Publisher,
  name: string,
  text: string,
): Promise<Located | undefined> {
  const root = folder.root();
  if (!existsSync(path.join(root, name))) return folder.vacancy(name);
  // A pull that was cut short has written the file, and not yet linked it.
  const found = folder.boundary().find(name, MARKDOWN);
  const isFree = found && !(await ledger.links.from(root, [found.path])).has(found.path);
  return isFree && readFileSync(found.file, "utf8") === text ? found : undefined;
}
