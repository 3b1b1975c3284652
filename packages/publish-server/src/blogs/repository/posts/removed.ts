// Not every generator can hide a post, and its file may be public. So hiding removes the file, and the commit
// says so in a line of its message. That is how any clone tells a hidden post from a deleted one.
import { type Mark, parseMark, spellMark } from "../../../blog/mark.ts";
import type { Git } from "../git/git.ts";
import type { Tree } from "../git/tree.ts";

const TRAILER = "Draftwire-Hidden: ";
const TRAILERS = new RegExp(`^${TRAILER}([\\da-f]+)(?::(\\S+))? (.+)$`, "gm");

export interface HiddenPost {
  /** Its file, as it is to be kept. */
  readonly blob: string;
  /** In place of the one in that file, which does not know of the hiding. */
  readonly mark: Mark | undefined;
}

/** `path` is from the site's folder. */
export function hidingTrailer(path: string, { blob, mark }: HiddenPost): string {
  return `${TRAILER}${blob}${mark ? `:${spellMark(mark)}` : ""} ${path}`;
}

/** By path: each post whose file was last touched by a commit that hid it. */
export async function removedPosts(git: Git, tree: Tree): Promise<Map<string, HiddenPost>> {
  const log = ["log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8"];
  const hidings = await git.list([
    ...log,
    "--format=%H%n%B",
    "--fixed-strings",
    `--grep=${TRAILER}`,
    tree.commit,
    "--",
  ]);
  const removed = new Map<string, HiddenPost>();
  const seen = new Set<string>();
  for (const message of hidings) {
    const commit = message.slice(0, message.indexOf("\n"));
    const hidden = [...message.matchAll(TRAILERS)].filter(
      ([, , , path = ""]) => !tree.has(path) && !seen.has(path),
    );
    if (hidden.length === 0) continue;
    const names = ["--format=", "--name-only", "--relative", "--no-renames"];
    const touchedSince = new Set(await git.list([...log, ...names, `${commit}..${tree.commit}`, "--"]));
    for (const [, blob = "", mark, path = ""] of hidden) {
      seen.add(path);
      if (!touchedSince.has(path)) removed.set(path, { blob, mark: parseMark(mark) });
    }
  }
  return removed;
}
