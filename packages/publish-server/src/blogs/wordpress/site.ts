import { slugify } from "@draftwire/shared/drafts/slug";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { deburr, uniq } from "es-toolkit";
import * as z from "zod";
import type { PostWrite } from "../../blog/declaration.ts";
import { RefusedError } from "../../blog/failures.ts";
import type { FieldName } from "../../blog/fields.ts";
import { isPending } from "../../blog/media-store.ts";
import type { PostFields, StoredPost, Tag, Taxonomy } from "../../blog/post.ts";
import { visibilityOf } from "../../blog/post.ts";
import { urlOf } from "../../blog/urls.ts";
import type { Remark } from "../../remarks/remark.ts";
import { type Client, ifRefused, type Query, SiteRefusal } from "../site/client.ts";
import { siteAuthors, siteTerms, TRIMMED, WHOLE_SECONDS } from "../site/declarations.ts";
import { commentsAsDependents } from "../site/dependents.ts";
import { escaped } from "../site/html.ts";
import { allPages, byLists } from "../site/paging.ts";
import type { Site, SiteFacts, SiteWrite, Term } from "../site/site.ts";
import { withImageIds, withMark } from "./annotations.ts";
import { destroy, readPage } from "./api.ts";
import { toBlocks } from "./blocks.ts";
import { WORDPRESS_BODY } from "./body.ts";
import { dashNotices } from "./dashes.ts";
import { isOwnFile, Library } from "./library.ts";
import { readByDate } from "./listing.ts";
import { pluginNotices, whyBodyIsUnseen } from "./plugins.ts";
import {
  decodePost,
  decodeTerm,
  postSchema,
  protects,
  SUMMARY,
  shortened,
  termSchema,
  WHOLE,
  type WordPressPost,
} from "./posts.ts";
import { checkRights, keepingNumericEntities, type Rights } from "./rights.ts";

const STATUSES = {
  live: "publish",
  scheduled: "future",
  published: "publish,future",
  draft: "draft,pending,private",
};
/** For more titles than this, one search each costs more than reading the newest posts' titles. */
const MOST_SEARCHES = 3;
const RECENT_POSTS = 300;

const RESERVED_SLUG = /^(feed|rdf|rss2?|atom|embed)$/;
const withId = z.object({ id: z.number() });

export class WordPress implements Site {
  readonly facts: SiteFacts;

  readonly media: Library;
  readonly holds: Site["holds"];
  private readonly client: Client;
  private readonly rights: Rights;
  /** The posts that the key may change. */
  private readonly scope: Query;
  /** Of its API. They show which plugins it runs. */
  private readonly namespaces: readonly string[];
  private readonly records: WeakMap<StoredPost, WordPressPost> = new WeakMap();
  private knownDefault: string | undefined;

  constructor(client: Client, facts: SiteFacts, rights: Rights, scope: Query, namespaces: readonly string[]) {
    this.client = client;
    this.facts = facts;
    this.rights = rights;
    this.scope = scope;
    this.namespaces = namespaces;
    this.media = new Library(client, Boolean(rights.edit_others_posts));
    this.holds = {
      fields: {
        title: TRIMMED,
        html: {},
        excerpt: {},
        cover: {},
        author: siteAuthors(facts, false),
        password: {
          maxLength: 255,
          takes: {
            place: "WordPress, which would not ask for it",
            read: (value) => (protects(String(value)) ? String(value) : undefined),
          },
        },
      },
      body: WORDPRESS_BODY,
      slugs: {
        spell: (slug) => slugOf(slug) || "post",
        holders: (slugs) => this.slugHolders(slugs),
        isReserved: (slug) => RESERVED_SLUG.test(slug),
      },
      dates: WHOLE_SECONDS,
      terms: {
        tags: siteTerms(this, "tags", slugOf),
        categories: { ...siteTerms(this, "categories", slugOf), usual: () => this.defaultCategory() },
      },
      audiences: { kinds: ["private", "password"] },
      adapt: (write, remarks, isAsStored) => this.adapt(write, remarks, isAsStored),
    };
  }

  /** Where addresses hold a post's id, which a new one lacks, WordPress leads from this one to the post. */
  urlBySlug(slug: string): string | undefined {
    const { home, urlPattern = "{id}" } = this.facts;
    return urlPattern.includes("{id}") ? `${home}/?name=${encodeURIComponent(slug)}` : undefined;
  }

  /** WordPress lets a post take a page's slug, and then shows the page at that address. */
  private async slugHolders(slugs: readonly string[]): Promise<Map<string, string>> {
    const schema = withId.extend({ slug: z.string().transform(decodedIfValid), link: z.string() });
    const read = (kind: string, status: string): Promise<z.infer<typeof schema>[]> =>
      byLists(slugs, (list) =>
        this.all(schema, kind, { slug: list.join(), status, _fields: "id,slug,link" }),
      );
    const [posts, pages] = await Promise.all([
      read("posts", "any"),
      read("pages", "publish").catch(ifRefused),
    ]);
    const url = this.facts.urlPattern ?? `${this.facts.home}/{slug}/`;
    const inTheWay = (pages ?? []).filter(
      ({ slug, link }) => urlOf({ url }, { slug, date: undefined })?.toLowerCase() === link.toLowerCase(),
    );
    return new Map([...posts, ...inTheWay].map(({ slug, id }) => [slug, String(id)]));
  }

  async postsWith(field: "id" | "slug" | "title", values: readonly string[]): Promise<StoredPost[]> {
    if (field === "title") return this.postsWith("id", await this.idsTitled(uniq(values)));
    const usable = field === "id" ? values.filter((id) => /^[1-9]\d{0,14}$/.test(id)) : values;
    return byLists(usable, (list) => this.posts({ [field === "id" ? "include" : "slug"]: list.join() }));
  }

  postsInTrash(ids: readonly string[]): Promise<StoredPost[]> {
    return byLists(ids, (list) => this.posts({ include: list.join(), status: "trash" }));
  }

  async postMarked(operation: string): Promise<StoredPost | undefined> {
    const found = await this.posts({ search: operation });
    return found.find((post) => this.records.get(post)?.content?.raw.includes(operation));
  }

  async list(...[{ text, visibility, tag }, page, size]: Parameters<Site["list"]>): ReturnType<Site["list"]> {
    const status = visibility ? STATUSES[visibility] : "any";
    const query = { ...SUMMARY, ...this.scope, status, search: text, tags: tag?.id };
    const { items, total } = await readByDate(this.client, query, page, size);
    return { total, posts: items.map((post) => decodePost(post, [])) };
  }

  async terms(taxonomy: Taxonomy): Promise<Term[]> {
    const schema = termSchema.extend({ count: z.number() });
    const terms = await this.all(schema, taxonomy, { _fields: "id,slug,name,taxonomy,count" });
    return terms.map((term) => ({ ...decodeTerm(term), id: String(term.id), posts: term.count }));
  }

  async createTerm(taxonomy: Taxonomy, { slug, name }: Tag): Promise<string> {
    return String(
      (await this.client.data(withId, taxonomy, { method: "POST", json: { slug, name: asHtml(name) } })).id,
    );
  }

  async removeTermIfUnused(taxonomy: Taxonomy, id: string): Promise<void> {
    if (!this.rights.manage_categories) return;
    const { total } = await readPage(this.client, withId, "posts", {
      [taxonomy]: id,
      status: "any,trash",
      _fields: "id",
    });
    const { count } = await this.client.data(z.object({ count: z.number() }), `${taxonomy}/${id}`);
    if (total + count === 0) await destroy(this.client, `${taxonomy}/${id}`);
  }

  async dependents(id: string): Promise<string[]> {
    // Notes, pingbacks and webmentions are comments of other types.
    const query = { post: id, status: "all", type: "all", per_page: 1, _fields: "id" };
    const page = await readPage(this.client, withId, "comments", query).catch(ifRefused);
    return commentsAsDependents(page?.total);
  }

  foreignText(post: StoredPost): string[] {
    const meta = Object.entries(this.records.get(post)?.meta ?? {});
    return meta.filter(([, value]) => typeof value === "string" && /\w\s+\w/.test(value)).map(([key]) => key);
  }

  /** That of a new post which names none, if the key may know it. */
  private async defaultCategory(): Promise<string | undefined> {
    if (!this.rights.manage_options || this.knownDefault) return this.knownDefault;
    const settings = await this.client
      .data(z.object({ default_category: z.number() }), "settings")
      .catch(ifRefused);
    const term =
      settings &&
      (await this.client.data(termSchema, `categories/${settings.default_category}`).catch(ifRefused));
    this.knownDefault = term && decodedIfValid(term.slug);
    return this.knownDefault;
  }

  private async adapt(write: PostWrite, remarks: Remark[], isAsStored: boolean): Promise<PostFields> {
    const { fields, existing } = write;
    let { html = "", cover } = fields;
    if (html !== existing?.html && !isAsStored) html = toBlocks(html);
    if (html !== existing?.html && !this.rights.unfiltered_html) html = keepingNumericEntities(html);
    const unseen = existing && html !== existing.html && whyBodyIsUnseen(this.records.get(existing));
    if (unseen) remarks.push(unseen);
    if (cover && cover !== existing?.cover && !(await this.canFeature(cover))) {
      remarks.push({ code: "coverNotInLibrary" });
      cover = existing?.cover;
    }
    if (fields.slug !== existing?.slug && /^\d+$/.test(fields.slug ?? ""))
      remarks.push({ code: "slugLikeDate" });
    remarks.push(...pluginNotices(this.namespaces, write));
    const newTerms = [...fields.tags, ...fields.categories].filter(({ isNew }) => isNew);
    if (newTerms.length > 0 && !isForEveryoneNow(fields))
      remarks.push({ code: "termsListed", names: newTerms.map(({ name }) => name) });
    const adapted = { ...fields, html, cover };
    remarks.push(...dashNotices(fields), ...checkRights(this.rights, adapted, existing));
    return adapted;
  }

  private async canFeature(url: string): Promise<boolean> {
    // A file of ours that has gone from the library is stored again.
    const isOurs = url.startsWith(this.facts.home) && isOwnFile(url);
    return isOurs || isPending(url) || (await this.media.idOf(url)) !== undefined;
  }

  exactValues(post: StoredPost): Record<string, unknown> {
    const { title, content, excerpt, status } = this.records.get(post) ?? {};
    return { title: title?.raw, content: content?.raw, excerpt: excerpt?.raw, status };
  }

  async prepare({
    existing,
    fields,
    changed,
    termIds,
    exact,
    operation,
  }: SiteWrite): Promise<() => Promise<StoredPost>> {
    const { html = "", cover, date, status, audience } = fields;
    const isNewBody = existing && changed.includes("html") && exact.content === undefined;
    const unseen = isNewBody && whyBodyIsUnseen(this.records.get(existing));
    if (unseen) throw new RefusedError(unseen);
    const isDue = changed.some((name) => ["html", "status", "audience"].includes(name));
    const files = isDue ? await this.media.describe(html, isForEveryoneNow(fields)) : undefined;
    const content = withImageIds(html, (url) => files?.get(url)?.id);
    const author =
      this.facts.authors.find(({ slug }) => slug === fields.extra.author)?.id ??
      /^user (\d+)$/.exec(fields.extra.author ?? "")?.[1];
    const isPrivate = audience.kind === "private";
    const state = { status: status === "published" ? "publish" : "draft" };
    const dating = (date || existing) && { date_gmt: date?.slice(0, 19) ?? null };
    // By field: what is sent when that changes.
    const values: Record<FieldName, unknown> = {
      title: { title: asHtml(fields.title) },
      slug: { slug: fields.slug ?? "" },
      status: state,
      // To be private is a status of its own.
      audience: existing?.audience.kind === "private" && state,
      date: dating,
      tags: { tags: termIds.tags },
      // An empty list would take the default one away.
      categories: (fields.categories.length > 0 || existing) && { categories: termIds.categories },
      excerpt: { excerpt: asHtml(fields.excerpt ?? "") },
      cover: changed.includes("cover") && { featured_media: (cover && (await this.media.idOf(cover))) || 0 },
      html: { content: existing ? content : withMark(content, operation) },
      author: { author },
      password: { password: fields.extra.password },
    };
    const json = Object.assign(
      {},
      ...changed.map((name) => values[name]),
      exact,
      isPrivate && { status: "private" },
    );
    return async () => {
      const post = await this.write(existing?.id, json);
      // A dated draft cannot be told from an undated one until it has been saved twice.
      const saved = !existing && date && !post.date ? await this.write(post.id, dating) : post;
      await this.media.follow(saved, existing);
      return saved;
    };
  }

  async isOutOfReach(id: string): Promise<boolean> {
    if (this.scope.author === undefined) return false;
    try {
      const schema = z.object({ status: z.string() });
      const { status } = await this.client.data(schema, `posts/${id}`, { query: { _fields: "status" } });
      return status !== "trash";
    } catch (error) {
      // Another's hidden post is forbidden, where a deleted one is not found.
      const status = error instanceof SiteRefusal ? error.answer.status : undefined;
      if (status !== 403 && status !== 404) throw error;
      return status === 403;
    }
  }

  async remove(id: string): Promise<void> {
    const [post] = await this.postsWith("id", [id]);
    await destroy(this.client, `posts/${id}`);
    if (post) await this.media.release(post);
  }

  private async write(id: string | undefined, json: unknown): Promise<StoredPost> {
    const call = { method: "POST", query: WHOLE, json } as const;
    return this.decoded(await this.client.data(postSchema, id ? `posts/${id}` : "posts", call));
  }

  private async idsTitled(titles: readonly string[]): Promise<string[]> {
    const schema = postSchema.pick({ id: true, title: true });
    const query = { ...this.scope, context: "edit", _fields: "id,title.raw" };
    const found =
      titles.length > MOST_SEARCHES
        ? await allPages((page) => readPage(this.client, schema, "posts", { ...query, page }), RECENT_POSTS)
        : await Promise.all(
            titles.map(
              async (title) =>
                (
                  await readPage(this.client, schema, "posts", {
                    ...query,
                    search: escaped(title),
                    orderby: "relevance",
                  })
                ).items,
            ),
          );
    const wanted = new Set(titles.flatMap((title) => [title, escaped(title), asHtml(title)]));
    return found.flat().flatMap(({ id, title }) => (wanted.has(title.raw) ? [String(id)] : []));
  }

  private async posts(query: Query): Promise<StoredPost[]> {
    return (await this.all(postSchema, "posts", { ...WHOLE, ...this.scope, ...query })).map((post) =>
      this.decoded(post),
    );
  }

  private all<Item>(schema: z.ZodType<Item>, path: string, query: Query): Promise<Item[]> {
    return allPages((page) => readPage(this.client, schema, path, { ...query, orderby: "id", page }));
  }

  private decoded(record: WordPressPost): StoredPost {
    const post = decodePost(record, this.facts.authors);
    this.records.set(post, record);
    return post;
  }
}

function asHtml(text: string): string {
  return keepingNumericEntities(escaped(text));
}

function isForEveryoneNow(fields: PostFields): boolean {
  return visibilityOf(fields, true) === "live" && fields.audience.kind === "public";
}

function slugOf(text: string): string {
  return shortened(deburr(text.split("_").map(slugify).join("_")));
}
