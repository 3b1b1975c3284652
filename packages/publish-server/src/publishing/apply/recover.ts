import { messageOf } from "@draftwire/shared/errors";
import { log } from "@draftwire/shared/log";
import { compact, pick } from "es-toolkit";
import { LockedError } from "../../blog/failures.ts";
import { fingerprint } from "../../blog/fingerprint.ts";
import type { StoredPost } from "../../blog/post.ts";
import { publicUrlOf, typeOf } from "../../blog/post.ts";
import type { Change } from "../../ledger/records.ts";
import type { UntoldChange } from "../../ledger/untold.ts";
import { wordsOf } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";
import { removeMedia } from "./media.ts";
import { tellSite } from "./refresh.ts";
import { tookEffect } from "./took-effect.ts";

type Stores = Pick<Publisher, "blog" | "ledger" | "refresh">;

/** What became of a change whose answer was lost. */
export type Fate =
  | { readonly kind: "written"; readonly change: Change; readonly post: StoredPost | undefined }
  | { readonly kind: "lost" | "open"; readonly change: Change };

/** Settles what failed processes left open, unless another is at work, and gives what may still arrive. */
export async function recoverIfIdle(stores: Stores): Promise<Change[]> {
  const { ledger } = stores;
  const open = await ledger.changes.open();
  if (open.length === 0) return [];
  const awaited = await ledger
    .exclusively(() => recover(stores), { wait: false })
    .catch((error: unknown) => {
      if (error instanceof LockedError) return open;
      throw error;
    });
  const untold = awaited.length < open.length && (await tellSite(stores));
  if (untold) log("warn", wordsOf(untold, "terminal"));
  return awaited;
}

/** The same, for a caller that holds the blog's lock. */
export async function recover(stores: Stores): Promise<Change[]> {
  const fates = await findFates(stores, await stores.ledger.changes.open(), true);
  await recordFates(stores, fates);
  return fates.flatMap(({ kind, change }) => (kind === "open" ? [change] : []));
}

/** Asks the blog. `mayBeLate` is false when it has answered the save with a no. */
export async function findFates(
  { blog }: Stores,
  changes: readonly Change[],
  mayBeLate: boolean,
): Promise<Fate[]> {
  const { rollsBack, lateSaveMs } = blog.traits;
  const doubtful = changes.filter(({ phase }) => phase === "pending" || !rollsBack);
  const saves = doubtful.map(({ postId, link, detail }) => ({
    operation: detail.operation,
    postId: postId || undefined,
    slug: link?.draft.slug ?? "",
    title: link?.draft.title ?? "",
    type: typeOf(detail.left ?? {}),
    parent: detail.left?.extra.parent_page,
    wanted: detail.after,
  }));
  const posts = saves.length > 0 ? await blog.lookUp(saves) : [];
  return changes.map((change): Fate => {
    const post = posts[doubtful.indexOf(change)];
    if (doubtful.includes(change) && tookEffect(change, post))
      return { kind: "written", change: post && !change.postId ? madeAs(change, post) : change, post };
    const isRecent = Date.now() < Date.parse(change.at) + lateSaveMs;
    return { kind: mayBeLate && lateSaveMs > 0 && isRecent ? "open" : "lost", change };
  });
}

export async function recordFates(stores: Stores, fates: readonly Fate[]): Promise<void> {
  const { changes, untold } = stores.ledger;
  const those = (kind: Fate["kind"]): Change[] =>
    fates.flatMap((fate) => (fate.kind === kind ? [fate.change] : []));
  const [written, lost] = [those("written"), those("lost")];
  // First, so that no crash leaves a change settled and the site in the dark.
  if (stores.refresh) await untold.note(fates.flatMap(addressesOf));
  await changes.settle(written);
  // Images go first: if the blog fails here, the changes stay open and the next call tries again.
  await removeMedia(stores, lost);
  await changes.discard(lost.map(({ id }) => id));
  const undone = await changes.withIds(written.flatMap(({ undoes }) => undoes ?? []));
  await removeMedia(stores, undone).catch((error: unknown) =>
    log("warn", `An unused image stays: ${messageOf(error)}`),
  );
  await removeTerms(stores, [...lost, ...undone]).catch((error: unknown) =>
    log("warn", `An unused term stays: ${messageOf(error)}`),
  );
}

/** Those that these changes made, unless something uses them. */
async function removeTerms({ blog }: Stores, changes: readonly Change[]): Promise<void> {
  const terms = changes.flatMap(({ detail }) => detail.newTerms ?? []);
  if (terms.length > 0) await blog.removeUnusedTerms?.(terms);
}

/** Only those at which visitors see something else now. A hidden or scheduled post's is a secret yet. */
function addressesOf(fate: Fate): UntoldChange[] {
  if (fate.kind !== "written") return [];
  const urls = compact([fate.change.detail.urlBefore, publicUrlOf(fate.post)]);
  const wasOrIsLive = fate.change.detail.wasLive || fate.post?.visibility === "live";
  return wasOrIsLive || urls.length > 0 ? [{ change: fate.change.id, urls }] : [];
}

/** The link keeps the post as it was wanted, so whatever differs shows as an edit made on the blog. */
function madeAs(change: Change, post: StoredPost): Change {
  const { id: postId, creationStamp } = post;
  const { link, detail } = change;
  // A blog's default category is nobody's edit.
  const isDefaulted = detail.left?.categories.length === 0 && post.categories.length === 1;
  const left = detail.left && isDefaulted ? { ...detail.left, categories: post.categories } : detail.left;
  const given = isDefaulted ? pick(fingerprint(post), ["categories"]) : {};
  return {
    ...change,
    postId,
    link: link && { ...link, postId, creationStamp, stored: { ...link.stored, ...given } },
    detail: { ...detail, creationStamp, left, after: detail.after && { ...detail.after, ...given } },
  };
}
