import { compact, difference, filterAsync, groupBy, uniq } from "es-toolkit";
import type {
  Blog,
  BlogIdentity,
  BlogTraits,
  CountedTag,
  PostPage,
  PostQuery,
  Preview,
  SlugUrl,
  UrlParts,
} from "../../blog/blog.ts";
import type { Declaration } from "../../blog/declaration.ts";
import { MARK_KEY, writeIdOf } from "../../blog/mark.ts";
import type { MediaStore } from "../../blog/media-store.ts";
import { pathUnder } from "../../blog/paths.ts";
import type { PostAddress, Tag, Taxonomy, TermSlug } from "../../blog/post.ts";
import { byId, ENTRY_TYPES, type EntryType, type StoredPost, typeOf } from "../../blog/post.ts";
import type { Save, SaveOptions, SaveResult, UnansweredSave } from "../../blog/save.ts";
import { siteName } from "../../blog/site-address.ts";
import { urlOf } from "../../blog/urls.ts";
import { bySlug } from "../../blog/vocabulary.ts";
import type { GivenMapping } from "../../config/format.ts";
import { headerRemarks } from "./header-remarks.ts";
import { listPosts } from "./listing.ts";
import { saveOne } from "./save.ts";
import type { Site } from "./site.ts";

/** A server may go on with a request long after its caller has given up. */
const TIMEOUTS_UNTIL_LOST = 5;
/** How long the site's zone, addresses, authors and the key's rights are taken as known. */
const FACTS_LAST_MS = 5 * 60_000;
/** For more drafts than this, one search each costs more than listing all marked posts. */
const MOST_SEARCHES = 2;

/** A blog behind its site's own API. */
export class SiteBlog implements Blog {
  readonly identity: BlogIdentity;
  readonly destination: string;
  readonly shortName: string;
  readonly traits: BlogTraits;
  readonly holds: Declaration;

  readonly media: MediaStore;
  readonly memo: undefined;
  readonly site: Site;

  private readonly openedAt: number = Date.now();

  constructor(site: Site, given: GivenMapping, timeoutMs: number) {
    const { kind, home, hint, zone, user } = site.facts;
    this.site = site;

    this.media = site.media;
    this.destination = `${kind} at ${home}, as ${user.slug}`;
    this.shortName = home.replace(/^https?:\/\/|\/$/g, "");
    this.identity = { proofs: [`${kind} ${siteName(home)}!`], hints: [`${kind} ${hint}?`] };
    this.holds = {
      ...site.holds,
      name: kind,
      clearsMissing: given.clearsMissing ?? false,
      adapt: async (write, remarks, isAsStored) => {
        remarks.push(...headerRemarks(write));
        return (await site.holds.adapt?.(write, remarks, isAsStored)) ?? write.fields;
      },
    };
    this.traits = {
      ...site.facts.traits,
      holdsFutureDates: true,
      zone: given.zone ?? zone,
      allowsScripts: given.allowScripts ?? false,

      makesExcerpts: true,

      rollsBack: false,
      lateSaveMs: TIMEOUTS_UNTIL_LOST * timeoutMs,
    };
  }

  get isOutdated(): boolean {
    return Date.now() > this.openedAt + FACTS_LAST_MS;
  }

  /** An id does not show its type, and each type has a route of its own. Most are posts. */
  async postsById(ids: readonly string[]): Promise<StoredPost[]> {
    const posts = await this.site.postsWith("post", "id", ids);
    const found = byId(posts);
    const others = ids.filter((id) => !found.has(id));
    return [...posts, ...(await this.site.postsWith("page", "id", others))];
  }

  outOfReach(ids: readonly string[]): Promise<string[]> {
    return filterAsync([...ids], async (id) => (await this.site.isOutOfReach?.(id)) === true, {
      concurrency: 4,
    });
  }

  async postsInTrash(ids: readonly string[]): Promise<StoredPost[]> {
    const found = await Promise.all(ENTRY_TYPES.map((type) => this.site.postsInTrash?.(type, ids) ?? []));
    return found.flat();
  }

  async postsAt(addresses: readonly PostAddress[]): Promise<StoredPost[][]> {
    const { spell } = this.site.holds.slugs;
    // A slug that was made on the site need not be one that `spell` would make.
    const spellingsOf = ({ slug }: PostAddress): string[] => uniq([slug, spell(slug)]);
    const found = await Promise.all(
      ENTRY_TYPES.map((type) => {
        const asked = addresses.filter((address) => (address.type ?? type) === type);
        return this.site.postsWith(type, "slug", asked.flatMap(spellingsOf));
      }),
    );
    const holders = new Map(Object.entries(groupBy(found.flat(), ({ slug }) => `/${slug}`)));
    return addresses.map((address) =>
      spellingsOf(address)
        .flatMap((slug) => holders.get(`/${slug}`) ?? [])
        .filter((post) => isInPlace(post, address)),
    );
  }

  postsMarked(sources: readonly string[], except: readonly string[]): Promise<StoredPost[]> {
    return this.postsWithMarks(sources.length > MOST_SEARCHES ? [MARK_KEY] : sources, except);
  }

  private async postsWithMarks(texts: readonly string[], except: readonly string[]): Promise<StoredPost[]> {
    const found = await Promise.all(
      ENTRY_TYPES.map(async (type) => {
        const ids = await Promise.all(texts.map((text) => this.site.idsMarked(type, text)));
        return this.site.postsWith(type, "id", difference(uniq(ids.flat()), except));
      }),
    );
    return found.flat().filter(({ mark }) => mark);
  }

  async recentPostsTitled(titles: readonly string[], type: EntryType = "post"): Promise<StoredPost[]> {
    const wanted = new Set(titles);
    return (await this.site.postsWith(type, "title", titles)).filter(({ title }) => wanted.has(title));
  }

  async dependents(id: string): Promise<string[]> {
    const [post] = await this.postsById([id]);
    return post ? this.site.dependents(post) : [];
  }

  async foreignText(id: string): Promise<string[]> {
    return (await this.postsById([id])).flatMap((post) => this.site.foreignText(post));
  }

  listPosts(query: PostQuery): Promise<PostPage> {
    return listPosts(this.site, query);
  }

  async listTags(): Promise<CountedTag[]> {
    return (await this.site.terms("tags")).sort((a, b) => b.posts - a.posts || bySlug(a, b));
  }

  urlOf(post: UrlParts): string | undefined {
    const { urlPattern, pageUrlPattern, zone } = this.site.facts;
    if (post.type !== "page") return urlOf({ url: urlPattern, zone }, post);
    return urlOf(
      { url: pageUrlPattern, zone },
      { ...post, slug: post.slug && pathUnder(post.parent, post.slug) },
    );
  }

  urlBySlug(post: UrlParts): SlugUrl | undefined {
    return this.site.urlBySlug?.(post);
  }

  async filledIn(post: StoredPost, placeholder: string): Promise<string | undefined> {
    return this.site.filledIn?.(post, placeholder);
  }

  previewOf(post: StoredPost): Preview {
    return this.site.previewOf(post);
  }

  editorUrlOf(post: StoredPost): string {
    return this.site.editorUrlOf(post);
  }

  async save(saves: readonly Save[], options: SaveOptions): Promise<SaveResult[]> {
    const results: SaveResult[] = [];
    for (const save of saves) results.push(await saveOne(this.site, this, save, options));
    return results;
  }

  async removeUnusedTerms(terms: readonly TermSlug[]): Promise<void> {
    for (const taxonomy of new Set(terms.map((term) => term.taxonomy))) {
      const slugs = terms.filter((term) => term.taxonomy === taxonomy).map(({ slug }) => slug);
      const unused = (await this.site.terms(taxonomy)).filter(
        (term) => slugs.includes(term.slug) && term.posts === 0 && !this.wasRenamed(taxonomy, term),
      );
      // One that stands under another was made after it, and has to go first.
      for (const { id } of unused.toReversed()) await this.site.removeTermIfUnused(taxonomy, id);
    }
  }

  /** An edit on the site may drop a new post's mark. Then its slug, which was free when it was planned, finds it. */
  async lookUp(saves: readonly UnansweredSave[]): Promise<(StoredPost | undefined)[]> {
    const posts = byId(await this.postsById(saves.flatMap(({ postId }) => postId ?? [])));
    return Promise.all(
      saves.map(async (save) => {
        if (save.postId !== undefined) return posts.get(save.postId);
        const found = await this.postsWithMarks(compact([save.operation]), []);
        const marked = found.find(({ mark }) => mark && writeIdOf(mark) === save.operation);
        return (
          marked ?? (await this.postsAt([save]))[0]?.find(({ title, mark }) => title === save.title && !mark)
        );
      }),
    );
  }

  /** Of a term that was made here, and so had the slug of its name, perhaps with a number. */
  private wasRenamed(taxonomy: Taxonomy, { slug, name }: Tag): boolean {
    const spelt = this.holds.terms[taxonomy]?.spell(name).slug;
    return slug !== spelt && slug.replace(/-\d+$/, "") !== spelt;
  }

  async close(): Promise<void> {}
}

function isInPlace(post: StoredPost, { type, parent }: PostAddress): boolean {
  const isOfType = type === undefined || type === typeOf(post);
  return isOfType && (parent === undefined || parent === (post.extra.parent_page ?? ""));
}
