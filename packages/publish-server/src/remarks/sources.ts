// What there is to say of a blog that is a site's source: its history keeps every text, and others build it later.
import { blocker, disclosure, failure, notice, passing } from "./entry.ts";

interface Placed {
  readonly line?: number | undefined;
}

function at({ line }: Placed): string {
  return line === undefined ? "" : `Line ${line}: `;
}

const NEVER_PUSHED = "is never pushed, since the site may show it and its history would keep it";

const AS_IT_IS = "The site's own file goes as it is";

export const SOURCE_REMARKS = {
  hiddenNeverPushed: blocker<{ hold: string | undefined }>(
    ({ hold }) => `A hidden post ${NEVER_PUSHED}.${hold ? ` This one is not ready: ${hold}.` : ""}`,
    { remedy: () => passing("status", "published", (argument) => `To show it, pass ${argument}.`) },
  ),
  privateNeverPushed: blocker<{ reason: string }>(
    ({ reason }) => `A private note ${NEVER_PUSHED}. This one is private: ${reason}.`,
  ),
  futureNeverPushed: blocker<{ date: string }>(
    ({ date }) => `A post with a future date ${NEVER_PUSHED}. Publish it after ${date}, or change the date.`,
  ),
  historyKeeps: disclosure(() => "The repository's history keeps the text, for anyone who can read that."),
  breaksBuild: blocker<Placed & { cause: string }>(
    (facts) => `${at(facts)}It could break the site's build: ${facts.cause}.`,
    { variant: ({ cause }) => cause },
  ),
  misbuilt: notice<Placed & { cause: string }>((facts) => `${at(facts)}${facts.cause}.`, {
    variant: ({ cause }) => cause,
  }),
  describedByOpening: notice(
    () => "The site needs a description, and the draft has none, so its opening is used.",
  ),
  uncheckedMdx: blocker(
    () => "MDX is code, and Draftwire cannot tell whether the site would build it. Push this file yourself.",
  ),
  commentGoesAlong: blocker<Placed>(
    (facts) => `${at(facts)}${AS_IT_IS}, so anyone could read this comment. Remove it.`,
  ),
  markGoesAlong: blocker<Placed & { reason: string }>(
    (facts) => `${at(facts)}${AS_IT_IS}, and ${facts.reason}. To publish it, change that.`,
  ),
  unfitFile: blocker<Placed & { file: string; objection: string }>(
    (facts) => `${at(facts)}${facts.file} would go as it is, and ${facts.objection}.`,
    { variant: ({ file }) => file },
  ),
  ignoredByGit: blocker<{ file: string }>(({ file }) => `git ignores ${file}, so it is not pushed.`),
  notAmongPosts: blocker<{ folder: string }>(
    ({ folder }) => `This file of the site is none of its posts, which are in ${folder}.`,
  ),
  ownFileMoved: blocker<{ from: string }>(
    ({ from }) => `The site has this post as ${from}. Commit and push the move with git.`,
  ),
  cloneCannotFollow: blocker<{ cause: string }>(
    ({ cause }) =>
      `The drafts are the clone's own files, and git pull would fail there after this push. ${cause}`,
  ),
  cloneLeftBehind: notice<{ cause: string }>(
    ({ cause }) =>
      `The clone's branch could not be moved to that commit: ${cause} Run git add for these files, then git pull.`,
  ),
  pullsWithGit: blocker(() => "The drafts are the site's own files, so git pull brings this post."),
  pushed: notice<{ commit: string; branch: string }>(
    ({ commit, branch }) => `Commit ${commit} on ${branch}.`,
  ),
  pushRefused: failure<{ branch: string; reason: string }>(
    ({ branch, reason }) =>
      `The push to ${branch} was refused: ${reason} If that branch is protected, set "branch" in draftwire.json to another, and merge from there.`,
  ),
};
