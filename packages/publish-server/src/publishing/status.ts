import { zip } from "es-toolkit";
import { limitWord, readersOf } from "../blog/audience.ts";
import { nameFields } from "../blog/fields.ts";
import type { StoredPost } from "../blog/post.ts";
import type { Remark } from "../remarks/remark.ts";
import type { PublishPlan } from "./plan/plan.ts";
import { planEachAlone } from "./plan/publish.ts";
import { chooseEntries } from "./projection/entries.ts";
import type { Publisher } from "./publisher.ts";
import type { DraftState } from "./states.ts";
import { type Tracked, track, whyPostless } from "./tracking/track.ts";

export interface DraftStatus {
  readonly path: string;
  /** The one that most needs attention comes first: a live post whose draft changed is `changed`. */
  readonly states: readonly [DraftState, ...DraftState[]];
  readonly post: Pick<StoredPost, "id" | "url"> | undefined;
  readonly remarks: readonly string[];
  readonly isBuiltLater?: boolean | undefined;
  /** The first thing that keeps it from being published. */
  readonly blocker: Remark | undefined;
}

/** Every draft of the folder, in path order. It takes a fixed number of queries. */
export async function statusOfDrafts(publisher: Publisher): Promise<DraftStatus[]> {
  const { folder, blog, unsettled } = publisher;
  const tracked = await track(
    publisher,
    folder.paths().map((path) => folder.read(path)),
  );
  const plans = new Map((await planEachAlone(publisher, tracked)).map((plan) => [plan.draft, plan]));
  const postless = tracked.filter(({ post }) => !post).map(({ draft }) => draft);
  const entries = await chooseEntries(
    blog.holds,
    postless.map(({ header, slug }) => ({ header, slug, existing: undefined })),
  );
  const holders = await blog.postsAt(
    zip(postless, entries).map(([{ slug, title = "" }, { type, parent }]) => ({ slug, title, type, parent })),
  );
  const namesakes = await blog.recentPostsTitled(postless.flatMap(({ title }) => title ?? []));
  const linked = new Set(tracked.map(({ post }) => post?.id));
  const byTitle = new Map(namesakes.filter(({ id }) => !linked.has(id)).map((post) => [post.title, post]));
  const holderOf = new Map(
    postless.map((draft, index) => {
      const [holder, namesake] = [
        holders[index]?.[0],
        entries[index]?.type === "post" ? byTitle.get(draft.title ?? "") : undefined,
      ];
      const shared = holder?.slug === undefined ? "title" : "slug";
      return [draft, (holder ?? namesake) && `post ${(holder ?? namesake)?.id} already has its ${shared}`];
    }),
  );
  const awaited = new Set(unsettled.map(({ link, detail }) => (link ?? detail.linkBefore)?.path));
  return tracked.map((item) => {
    const plan = plans.get(item.draft);
    const status = plan
      ? { ...updateStatus(plan), isBuiltLater: blog.traits.isBuiltLater }
      : newStatus(item, holderOf.get(item.draft));
    return awaited.has(status.path) ? { ...status, remarks: ["a change may still be on its way"] } : status;
  });
}

function newStatus(tracked: Tracked, holder: string | undefined): DraftStatus {
  const { draft, link, replaces } = tracked;
  const problem = draft.problems.find(({ severity }) => severity === "error");
  const remarks = [
    link && whyPostless(tracked),
    replaces && `would replace post ${replaces.postId}, made from ${replaces.path || "another file"}`,
    holder,
    !problem && draft.hold && `marked as a draft: ${draft.hold.reason}`,
    !draft.hold && draft.audiences.find(({ kind }) => kind !== "public")?.reason,
  ];
  return {
    path: draft.path,
    states: ["new"],
    post: undefined,
    blocker: problem && { code: "draftError", problem },
    remarks: remarks.flatMap((each) => each || []),
  };
}

function updateStatus({
  draft,
  link,
  existing: post,
  isDraftAhead,
  newSettings,
  blockers,
  blogEdits,
  verbatim,
}: PublishPlan): DraftStatus {
  const { edited } = blogEdits;
  const states: [DraftState, ...DraftState[]] = [
    post?.visibility === "draft" ? "unpublished" : (post?.visibility ?? "new"),
  ];
  if (isDraftAhead || blockers.length > 0) states.unshift("changed");
  if (edited.length > 0) states.unshift("changed_on_blog");
  const remarks = [
    post?.type === "page" && "a page",
    newSettings.length > 0 && `publishing again would also set: ${nameFields(newSettings)}`,
    !link && !verbatim && isDraftAhead && "nothing shows that this draft made its post",
    edited.length > 0 && `edited there: ${nameFields(edited)}`,
    post?.visibility === "scheduled" && `for ${post.date}`,
    link && link.path !== draft.path && (link.path ? `renamed from ${link.path}` : "renamed"),
    post && limitWord(post.audience) && `for ${readersOf(post.audience)}`,
  ];
  return {
    path: draft.path,
    states,
    post: post && { id: post.id, url: post.url },
    blocker: blockers[0],
    remarks: remarks.flatMap((each) => each || []),
  };
}
