// Not every generator can hide a post, and its file may be public. So hiding removes the file, and the commit
// says so in a line of its message. That is how any clone tells a hidden post from a deleted one.
import type { Git } from "../git/git.ts";
import type { Tree } from "../git/tree.ts";

const TRAILER = "Draftwire-Hidden: ";
const TRAILERS = new RegExp(`^${TRAILER}([\\da-f]+) (.+)$`, "gm");

/** `path` is from the site's folder, and `blob` is the post as it is to be kept. */
export function hidingTrailer(path: string, blob: string): string {
  return `${TRAILER}${blob} ${path}`;
}

/** By path: the blob of each post whose file was last touched by a commit that hid it. */
export async function removedPosts(git: Git, tree: Tree): Promise<Map<string, string>> {
  const log = ["log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8"];
  const hidings = await git.list([
    ...log,
    "--format=%H%n%B",
    "--fixed-strings",
    `--grep=${TRAILER}`,
    tree.commit,
    "--",
  ]);
  const removed = new Map<string, string>();
  const seen = new Set<string>();
  for (const message of hidings) {
    const commit = message.slice(0, message.indexOf("\n"));
    const hidden = [...message.matchAll(TRAILERS)].filter(
      ([, , path = ""]) => !tree.has(path) && !seen.has(path),
    );
    if (hidden.length === 0) continue;
    const names = ["--format=", "--name-only", "--relative", "--no-renames"];
    const touchedSince = new Set(await git.list([...log, ...names, `${commit}..${tree.commit}`, "--"]));
    for (const [, blob = "", path = ""] of hidden) {
      seen.add(path);
      if (!touchedSince.has(path)) removed.set(path, blob);
    }
  }
  return removed;
}
