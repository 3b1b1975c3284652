import { nameIdentity } from "@draftwire/shared/text/look-alikes";
import { groupBy, maxBy, uniqBy } from "es-toolkit";
import { allSummaries } from "../../blog/all-posts.ts";
import type { Blog } from "../../blog/blog.ts";
import type { PostSummary } from "../../blog/post.ts";

/** For more titles than this, one search each costs more than listing all posts. */
const MOST_SEARCHES = 3;

/** The live posts that wikilinks name, where the folder has no such note. */
export class TitledPosts {
  private readonly blog: Blog;
  private readonly found: Map<string, PostSummary[]> = new Map();
  /** By title, until it is looked up: the drafts that link to it. */
  private readonly asked: Map<string, Set<string>> = new Map();

  constructor(blog: Blog) {
    this.blog = blog;
  }

  /** None also for a title that is yet to be looked up. */
  fitting(title: string, from: string): PostSummary[] {
    const known = this.found.get(title);
    if (!known && title.trim() !== "")
      this.asked.set(title, (this.asked.get(title) ?? new Set<string>()).add(from));
    return known ?? [];
  }

  /** Gives the drafts whose links have found a post. */
  async lookUpAsked(): Promise<string[]> {
    const asked = [...this.asked];
    if (asked.length === 0) return [];
    this.asked.clear();
    const live = await this.candidatesFor(asked.map(([title]) => title.trim()));
    const byTitle = new Map(Object.entries(groupBy(live, ({ title }) => keyOf(title))));
    const bySlug = new Map(Object.entries(groupBy(live, ({ slug = "" }) => keyOf(slug))));
    return asked.flatMap(([title, linkers]) => {
      const named = [byTitle, bySlug].flatMap((posts) => posts.get(keyOf(title)) ?? []);
      this.found.set(
        title,
        uniqBy(named, ({ id }) => id),
      );
      return named.length > 0 ? [...linkers] : [];
    });
  }

  /** All posts that fit are among them, however many titles are asked for. */
  private async candidatesFor(titles: readonly string[]): Promise<PostSummary[]> {
    const { blog } = this;
    const texts = titles.map(searchTextOf);
    const searches = texts.length > MOST_SEARCHES || texts.includes(undefined) ? [undefined] : texts;
    const found = await Promise.all([
      blog
        .postsAt(titles.map((title) => ({ slug: title.toLowerCase(), title })))
        .then((holders) => holders.flat()),
      ...searches.map((text) => allSummaries(blog, { text, visibility: "live" })),
    ]);
    return found.flat().filter(({ visibility }) => visibility === "live");
  }
}

/** Its longest run of plain words, which every blog finds in any letter case. Undefined if it has none. */
function searchTextOf(title: string): string | undefined {
  return maxBy(title.match(/[a-z\d][a-z\d ]{2,}[a-z\d]/gi) ?? [], ({ length }) => length);
}

/** Equal for two ways of typing one title. */
function keyOf(title: string): string {
  const folded = nameIdentity(title).trim().toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return `/${folded}`;
}
