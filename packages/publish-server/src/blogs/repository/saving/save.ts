// One yes is one commit, on the remote's tip.

import { messageOf, UserError } from "@draftwire/shared/errors";
import { counted } from "@draftwire/shared/text/words";
import { groupBy } from "es-toolkit";
import { RefusedError } from "../../../blog/failures.ts";
import type { Save, SaveOptions, SaveResult } from "../../../blog/save.ts";
import { remarkOf } from "../../../remarks/failure.ts";
import type { Remark } from "../../../remarks/remark.ts";
import { findStaleSaves } from "../../stale-saves.ts";
import { isAncestor, writeCommit, writeTree } from "../git/commit.ts";
import type { Git } from "../git/git.ts";
import { bringLevel, whyNotLevel } from "../git/level.ts";
import type { Remote } from "../git/remote.ts";
import { type HiddenPost, hidingTrailer } from "../posts/removed.ts";
import { Snapshot } from "../posts/snapshot.ts";
import { nameOf } from "../site/post-text.ts";
import { type Change, Changes, type Sources, unnamedAmong } from "./changes.ts";
import { faultOfWhole } from "./whole-check.ts";

/** What a save needs of its blog. */
export interface Saving extends Sources {
  readonly git: Git;
  readonly remote: Remote;
  /** Reads the remote again. Throws if the site's config is not the one that the plans were made for. */
  latest(): Promise<Snapshot>;
  /** Whether this post's file is one of the person's drafts. */
  isDraft(path: string): boolean;
}

interface Prepared {
  readonly base: Snapshot;
  /** The same as `base` where nothing is left to write. */
  readonly after: Snapshot;
  readonly changes: Changes;
  readonly results: readonly SaveResult[];
  /** Whether the clone's own branch has to follow. */
  readonly levels: boolean;
}

const MOST_TRIES = 5;
const SHORT_ID = 7;

/** Gives the results, and the site as they leave it. */
export async function pushSaves(
  blog: Saving,
  saves: readonly Save[],
  options: SaveOptions,
): Promise<{ results: SaveResult[]; after: Snapshot }> {
  for (let tries = 1; ; tries++) {
    const prepared = await prepare(blog, saves, options).catch((error: unknown) => {
      throw error instanceof UserError ? new RefusedError(remarkOf(error)) : error;
    });
    const { base, after, results } = prepared;
    if (after === base) return { results: [...results], after };
    const pushed = await blog.remote.push(after.tip.commit, base.tip);
    if (pushed.kind === "refused")
      throw new RefusedError({ code: "pushRefused", branch: base.tip.branch, reason: pushed.reason });
    if (pushed.kind === "pushed" || (await hasArrived(blog, after, pushed.kind === "unanswered"))) {
      const more = await level(blog, prepared);
      return {
        after,
        results: results.map((each) =>
          each.kind === "saved" ? { ...each, notices: [...each.notices, ...more] } : each,
        ),
      };
    }
    if (pushed.kind === "unanswered") throw new UserError(`The push got no answer: ${pushed.reason}`);
    if (pushed.kind === "failed" || tries === MOST_TRIES)
      throw new RefusedError(`git could not push: ${pushed.reason}`);
  }
}

/** Whatever git said, only the remote knows. If that cannot be asked, a push that may have arrived stays open. */
async function hasArrived({ git, remote }: Saving, { tip }: Snapshot, isInDoubt: boolean): Promise<boolean> {
  try {
    return await isAncestor(git, tip.commit, (await remote.tip()).commit);
  } catch (error) {
    if (isInDoubt || !(error instanceof UserError)) throw error;
    return false;
  }
}

/** Makes the commit, and has its posts judged and recorded. Nothing leaves the machine. */
async function prepare(blog: Saving, saves: readonly Save[], options: SaveOptions): Promise<Prepared> {
  const { git } = blog;
  const base = await blog.latest();
  const stale = await findStaleSaves(base, saves);
  const changes = new Changes(git, base, blog);
  const made = new Map<Save, Change>();
  for (const save of saves.filter((each) => !stale.has(each))) made.set(save, await changes.add(save));

  const levels = [...made.values()].some(({ path }) => blog.isDraft(path));
  const cause = levels && (await whyNotLevel(git, base.tip, [...changes.files.keys()]));
  if (cause) throw new RefusedError({ code: "cloneCannotFollow", cause });
  const after = await commitOf(git, base, changes, [...made.values()]);
  const fault = await faultOfWhole(git, base, after);
  if (fault) throw new RefusedError({ code: "breaksBuild", cause: fault });

  const { commit, branch } = after.tip;
  const notices: Remark[] =
    after === base ? [] : [{ code: "pushed", commit: commit.slice(0, SHORT_ID), branch }];
  const results = saves.map((save): SaveResult => {
    const change = made.get(save);
    if (!change) return { kind: "stale", cause: stale.get(save) ?? "post" };
    return { kind: "saved", post: after.files.get(change.path)?.post, receipt: change.receipt, notices };
  });
  options.signal?.throwIfAborted();
  await options.beforeSending?.();
  await options.beforeCommit(results);
  return { base, after, changes, results, levels };
}

async function commitOf(
  git: Git,
  base: Snapshot,
  changes: Changes,
  made: readonly Change[],
): Promise<Snapshot> {
  const changesNothing = [...changes.files].every(([path, blob]) => base.tree.entry(path)?.blob === blob);
  if (changesNothing) return base;
  let tree = await writeTree(git, base.tree, changes.files);
  const unused = await unnamedAmong(git, tree, [...changes.loose]);
  for (const path of unused) changes.files.set(path, undefined);
  if (unused.length > 0) tree = await writeTree(git, base.tree, changes.files);
  const commit = await writeCommit(git, base.tree.commit, tree, messageOfCommit(made, changes.hidden));
  return Snapshot.at(git, base.site, { ...base.tip, commit, isNewBranch: false }, base);
}

/** It says nothing that the files' own names do not. */
function messageOfCommit(made: readonly Change[], hidden: ReadonlyMap<string, HiddenPost>): string {
  const deeds = Object.entries(groupBy(made, ({ deed }) => deed)).map(([deed, alike], index) => {
    const what = made.length === 1 ? nameOf(alike[0]?.path ?? "") : counted(alike.length, "post");
    return `${index === 0 ? deed : deed.toLowerCase()} ${what}`;
  });
  const trailers = Array.from(hidden, ([path, post]) => `${hidingTrailer(path, post)}\n`);
  return `${deeds.join(", ")}\n${trailers.length > 0 ? `\n${trailers.join("")}` : ""}`;
}

/** The push has happened, so a failure here is only to be told. */
async function level({ git }: Saving, { base, after, changes, levels }: Prepared): Promise<Remark[]> {
  try {
    if (levels) await bringLevel(git, base.tree, after.tip.commit, changes.files);
    return [];
  } catch (error) {
    return [{ code: "cloneLeftBehind", cause: messageOf(error) }];
  }
}
