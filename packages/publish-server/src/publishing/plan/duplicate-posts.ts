import { ENTRY_TYPES, type EntryType } from "../../blog/post.ts";
import type { Article } from "../../render/article.ts";
import type { Entry } from "../projection/entries.ts";
import type { Publisher } from "../publisher.ts";
import type { Tracked } from "../tracking/track.ts";
import { ownerOf, type SlugConflict } from "./slug-conflicts.ts";

export interface Namesake extends SlugConflict {
  /** Then it is the draft's own post under another slug, as after a rename and the loss of the ledger. */
  readonly hasSameText: boolean;
}

interface Newcomer {
  readonly tracked: Tracked;
  readonly article: Article;
  readonly entry: Entry;
}

/** For each draft that would become a new post, a post of its title that no draft of this folder made. */
export async function findNamesakes(
  publisher: Publisher,
  newcomers: readonly Newcomer[],
): Promise<Map<Tracked, Namesake>> {
  const found = await Promise.all(
    ENTRY_TYPES.map((type) => {
      const ofType = newcomers.filter(({ entry }) => entry.type === type);
      return ofType.length > 0 ? namesakesAmong(publisher, type, ofType) : [];
    }),
  );
  return new Map(found.flatMap((namesakes) => [...namesakes]));
}

async function namesakesAmong(
  { folder, blog, ledger }: Publisher,
  type: EntryType,
  newcomers: readonly Newcomer[],
): Promise<Map<Tracked, Namesake>> {
  const titles = newcomers.flatMap(({ tracked }) => tracked.draft.title ?? []);
  const posts = await blog.recentPostsTitled(titles, type);
  const links = await ledger.links.to(posts.map(({ id }) => id));
  const root = folder.root();
  const unclaimed = posts.filter(({ id }) => links.get(id)?.folder !== root);
  const byTitle = new Map(unclaimed.map((post) => [post.title, post]));
  const byText = new Map(unclaimed.map((post) => [`${post.title}\0${post.markdown ?? post.html}`, post]));

  const namesakes = new Map<Tracked, Namesake>();
  for (const { tracked, article, entry } of unclaimed.length > 0 ? newcomers : []) {
    const { title = "" } = tracked.draft;
    const same = byText.get(`${title}\0${article.markdown}`) ?? byText.get(`${title}\0${article.html}`);
    const post = same ?? byTitle.get(title);
    // Each section of a site may have its own "Contact".
    if (!post || (post.extra.parent_page ?? "") !== entry.parent) continue;
    const owner = ownerOf(post, links.get(post.id));
    namesakes.set(tracked, { post, owner, shares: "title", hasSameText: same !== undefined });
  }
  return namesakes;
}
