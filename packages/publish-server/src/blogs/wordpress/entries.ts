// Reads and writes posts and pages, which have a route each.
import { UserError } from "@draftwire/shared/errors";
import { uniq } from "es-toolkit";
import * as z from "zod";
import { RefusedError } from "../../blog/failures.ts";
import { type EntryType, type PostSummary, type StoredPost, typeOf } from "../../blog/post.ts";
import { type Client, type Query, SiteRefusal } from "../site/client.ts";
import { escaped } from "../site/html.ts";
import { allPages, byLists, type Page } from "../site/paging.ts";
import type { Site, SiteFacts } from "../site/site.ts";
import { destroy, readAll, readPage, withId } from "./api.ts";
import type { Covers } from "./covers.ts";
import { readByDate } from "./listing.ts";
import { type Pages, stepWithoutSlug } from "./pages.ts";
import {
  coverOf,
  decodePost,
  postSchema,
  SUMMARY,
  type Surroundings,
  termsOf,
  WHOLE,
  type WordPressPost,
} from "./posts.ts";
import { asHtml, type Rights, scopeOf } from "./rights.ts";
import type { Terms } from "./terms.ts";

export const ROUTES: Readonly<Record<EntryType, string>> = { post: "posts", page: "pages" };

const STATUSES = {
  live: "publish",
  scheduled: "future",
  published: "publish,future",
  draft: "draft,pending,private",
};
/** For more titles than this, one search each costs more than reading the newest posts' titles. */
const MOST_SEARCHES = 3;
const RECENT_POSTS = 300;

interface Parts {
  readonly client: Client;
  readonly facts: SiteFacts;
  readonly rights: Rights;
  readonly terms: Terms;
  readonly pages: Pages;
  readonly covers: Covers;
  /** The id of the page that lists the posts, where the site tells it. */
  readonly postsPage: number | undefined;
}

export class Entries {
  private readonly parts: Parts;
  private readonly records: WeakMap<StoredPost, WordPressPost> = new WeakMap();
  private readonly rawCaptions: WeakMap<StoredPost, string> = new WeakMap();

  constructor(parts: Parts) {
    this.parts = parts;
  }

  recordOf(post: StoredPost | undefined): WordPressPost | undefined {
    return post && this.records.get(post);
  }

  /** The HTML of its cover's caption. */
  rawCaptionOf(post: StoredPost): string | undefined {
    return this.rawCaptions.get(post);
  }

  async with(
    type: EntryType,
    field: "id" | "slug" | "title",
    values: readonly string[],
    status?: string,
  ): Promise<StoredPost[]> {
    if (!this.mayEdit(type)) return [];
    if (field === "title") return this.with(type, "id", await this.idsTitled(type, uniq(values)));
    const usable = field === "id" ? values.filter((id) => /^[1-9]\d{0,14}$/.test(id)) : values;
    const filter = field === "id" ? "include" : "slug";
    return this.decoded(
      await byLists(usable, (list) => this.read(type, { [filter]: list.join(), ...(status && { status }) })),
    );
  }

  /** A search looks into the blocks' comments too. */
  async idsMarked(type: EntryType, text: string): Promise<string[]> {
    if (!this.mayEdit(type)) return [];
    const query = { ...this.scope(type), context: "edit", _fields: "id", search: text };
    return (await readAll(this.parts.client, withId, ROUTES[type], query)).map(({ id }) => String(id));
  }

  async list(
    ...[{ type = "post", text, visibility, tag }, page, size]: Parameters<Site["list"]>
  ): Promise<{ total: number; posts: PostSummary[] }> {
    // The route would pass over a filter by tag.
    if (!this.mayEdit(type) || (type === "page" && tag)) return { total: 0, posts: [] };
    const status = visibility ? STATUSES[visibility] : "any";
    const query = { ...SUMMARY, ...this.scope(type), status, search: text, tags: tag?.id };
    const { items, total } = await readByDate(this.parts.client, ROUTES[type], query, page, size);
    return { total, posts: items.map((post) => decodePost(post, { authors: [] })) };
  }

  /** Whether a post or page that `with` does not give is there all the same. */
  async isOutOfReach(id: string): Promise<boolean> {
    for (const type of ["post", "page"] as const) {
      const seesAll = this.mayEdit(type) && this.scope(type).author === undefined;
      if (!seesAll && (await this.isThere(type, id))) return true;
    }
    return false;
  }

  async write(type: EntryType, id: string | undefined, json: unknown): Promise<StoredPost> {
    const call = { method: "POST", query: WHOLE, json } as const;
    const record = await this.parts.client.data(
      postSchema,
      id ? `${ROUTES[type]}/${id}` : ROUTES[type],
      call,
    );
    // The write is done, so a read that is refused now must not pass for a refusal of the write.
    const surroundings = await this.surroundingsOf([record]).catch((error: unknown) => {
      throw error instanceof RefusedError ? new UserError(error.message) : error;
    });
    return this.remembered(record, surroundings);
  }

  remove(post: StoredPost): Promise<void> {
    return destroy(this.parts.client, `${ROUTES[typeOf(post)]}/${post.id}`);
  }

  private mayEdit(type: EntryType): boolean {
    return type === "post" || Boolean(this.parts.rights.edit_pages);
  }

  private scope(type: EntryType): Query {
    return scopeOf(type, this.parts.rights, this.parts.facts.user);
  }

  private async isThere(type: EntryType, id: string): Promise<boolean> {
    try {
      const schema = z.object({ status: z.string() });
      const query = { _fields: "status" };
      return (await this.parts.client.data(schema, `${ROUTES[type]}/${id}`, { query })).status !== "trash";
    } catch (error) {
      // Another's hidden post is forbidden, where a deleted one is not found.
      const status = error instanceof SiteRefusal ? error.answer.status : undefined;
      if (status !== 403 && status !== 404) throw error;
      return status === 403;
    }
  }

  private async idsTitled(type: EntryType, titles: readonly string[]): Promise<string[]> {
    const schema = postSchema.pick({ id: true, title: true });
    const query = { ...this.scope(type), context: "edit", _fields: "id,title.raw" };
    const read = (more: Query): Promise<Page<z.infer<typeof schema>>> =>
      readPage(this.parts.client, schema, ROUTES[type], { ...query, ...more });
    const search = async (title: string): Promise<z.infer<typeof schema>[]> =>
      (await read({ search: escaped(title), orderby: "relevance" })).items;
    const found =
      titles.length > MOST_SEARCHES
        ? await allPages((page) => read({ page }), RECENT_POSTS)
        : (await Promise.all(titles.map(search))).flat();
    const wanted = new Set(titles.flatMap((title) => [title, escaped(title), asHtml(title)]));
    return found.flatMap(({ id, title }) => (wanted.has(title.raw) ? [String(id)] : []));
  }

  private read(type: EntryType, query: Query): Promise<WordPressPost[]> {
    return readAll(this.parts.client, postSchema, ROUTES[type], { ...WHOLE, ...this.scope(type), ...query });
  }

  private async decoded(records: readonly WordPressPost[]): Promise<StoredPost[]> {
    const surroundings = await this.surroundingsOf(records);
    return records.map((record) => this.remembered(record, surroundings));
  }

  private remembered(record: WordPressPost, surroundings: Surroundings): StoredPost {
    const { facts, postsPage } = this.parts;
    const isAtHome = record.link.replace(/\/$/, "") === facts.home.replace(/\/$/, "");
    const isFrontPage = record.type === "page" && (isAtHome || record.id === postsPage);
    const post = { ...decodePost(record, surroundings), ...(isFrontPage && { isFrontPage }) };
    this.records.set(post, record);
    const caption = surroundings.captions?.get(coverOf(record)?.id ?? 0);
    if (caption !== undefined) this.rawCaptions.set(post, caption);
    return post;
  }

  /** Each is read only where one of these records needs it. */
  private async surroundingsOf(records: readonly WordPressPost[]): Promise<Surroundings> {
    const { facts, terms, pages, covers } = this.parts;
    const hasSubcategory = records.flatMap(termsOf).some(({ _links }) => _links?.up);
    const captioned = records
      .flatMap((record) => coverOf(record) ?? [])
      .filter(({ caption }) => caption.rendered);
    const [categories, pagePaths, captions] = await Promise.all([
      hasSubcategory ? terms.all("categories") : [],
      records.some(({ parent }) => parent) ? pages.paths() : undefined,
      covers.rawCaptions(captioned.map(({ id }) => id)),
    ]);
    return {
      authors: facts.authors,
      categoryPaths: new Map(categories.map(({ id, name }) => [Number(id), name])),
      pathOfPage: (id) => pagePaths?.get(id) ?? stepWithoutSlug(id),
      captions,
    };
  }
}
