import type { BlogReader } from "../blog/blog.ts";
import { fingerprint, fits } from "../blog/fingerprint.ts";
import { addressOf, byId, movesTo } from "../blog/post.ts";
import { type Save, wantedBy } from "../blog/save.ts";
import type { StaleCause } from "../remarks/outcomes.ts";

/** Why each save that no longer fits the blog does not. A blog calls this as close to its write as it can. */
export async function findStaleSaves(
  blog: BlogReader,
  saves: readonly Save[],
): Promise<Map<Save, StaleCause>> {
  const stale = new Map<Save, StaleCause>();
  const moves = saves.flatMap((save) => {
    const wanted = wantedBy(save);
    const address = wanted && addressOf(wanted);
    return address && (!save.existing || movesTo(save.existing, address)) ? [{ save, ...address }] : [];
  });
  const [found, holders] = await Promise.all([
    blog.postsById(saves.flatMap(({ existing }) => existing?.id ?? [])),
    blog.postsAt(moves),
  ]);
  const posts = byId(found);
  for (const [index, { save }] of moves.entries()) {
    if (holders[index]?.some(({ id, slug }) => slug !== undefined && id !== save.existing?.id))
      stale.set(save, "slug");
  }
  const check = async (save: Save): Promise<void> => {
    if (!save.existing) return;
    const post = posts.get(save.existing.id);
    const holds = post !== undefined && fits(post, fingerprint(save.existing));
    const removes = save.kind === "undo" && !save.wanted;
    if (!holds || (removes && (await blog.dependents(post.id)).length > 0)) stale.set(save, "post");
  };
  await Promise.all(saves.map(check));
  return stale;
}
