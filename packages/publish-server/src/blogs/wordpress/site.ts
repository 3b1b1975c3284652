import { decodedIfValid } from "@draftwire/shared/text/urls";
import * as z from "zod";
import type { Preview, SlugUrl, UrlParts } from "../../blog/blog.ts";
import type { HeldField } from "../../blog/declaration.ts";
import { pathUnder } from "../../blog/paths.ts";
import type { EntryType, StoredPost, Tag, Taxonomy } from "../../blog/post.ts";
import { urlOf } from "../../blog/urls.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { siteAuthors, siteTerms, TRIMMED, WHOLE_SECONDS } from "../site/declarations.ts";
import { commentsAsDependents } from "../site/dependents.ts";
import { byLists } from "../site/paging.ts";
import type { Site, SiteFacts, SiteWrite, Term } from "../site/site.ts";
import { type Index, readAll, readPage, withId } from "./api.ts";
import { WORDPRESS_BODY } from "./body.ts";
import { Covers } from "./covers.ts";
import { Entries } from "./entries.ts";
import { Library } from "./library.ts";
import { Pages } from "./pages.ts";
import { readPlaceholder } from "./placeholders.ts";
import { protects, slugOf } from "./posts.ts";
import type { Rights } from "./rights.ts";
import { SEARCH_FIELDS, searchKeyOf } from "./search-fields.ts";
import { SETTINGS } from "./settings.ts";
import { Terms } from "./terms.ts";
import { Writer } from "./writer.ts";

const RESERVED_SLUG = /^(feed|rdf|rss2?|atom|embed)$/;
/** It would be taken for the second page of a list. */
const RESERVED_PAGE_SLUG = /^(page)?\d+$/;

const PASSWORD: HeldField = {
  maxLength: 255,
  takes: {
    place: "WordPress, which would not ask for it",
    read: (value) => (protects(String(value)) ? String(value) : undefined),
  },
};

const addressedSchema = withId.extend({ slug: z.string().transform(decodedIfValid), link: z.string() });
type Addressed = z.infer<typeof addressedSchema>;

export class WordPress implements Site {
  readonly facts: SiteFacts;

  readonly media: Library;
  readonly holds: Site["holds"];
  private readonly client: Client;
  /** Where WordPress itself is installed. */
  private readonly root: string;
  private readonly taxonomies: Terms;
  private readonly pages: Pages;
  private readonly entries: Entries;
  private readonly writer: Writer;

  constructor(client: Client, facts: SiteFacts, rights: Rights, index: Index) {
    const media = new Library(client, Boolean(rights.edit_others_posts));
    const terms = new Terms(client, rights);
    const pages = new Pages(client, rights);
    const covers = new Covers(client, rights);
    const postsPage = index.show_on_front === "page" ? index.page_for_posts : undefined;
    const entries = new Entries({ client, facts, rights, terms, pages, covers, postsPage });
    this.client = client;
    this.facts = facts;
    this.root = index.url ?? facts.home;
    this.media = media;
    this.taxonomies = terms;
    this.pages = pages;
    this.entries = entries;
    this.writer = new Writer({ client, facts, rights, index, media, entries, pages, covers });

    const fields = {
      title: TRIMMED,
      html: {},
      excerpt: {},
      cover: {},
      author: siteAuthors(facts, false),
      password: PASSWORD,
      ...SETTINGS,
    };
    const spell = (slug: string): string => slugOf(slug) || "post";
    this.holds = {
      fields: { ...fields, featuring: { initial: "false" } },
      body: WORDPRESS_BODY,
      slugs: {
        spell,
        holders: (slugs) => this.postSlugHolders(slugs),
        isReserved: (slug) => RESERVED_SLUG.test(slug),
      },
      dates: WHOLE_SECONDS,
      terms: { tags: siteTerms(this, "tags", slugOf), categories: terms.heldCategories() },
      audiences: { kinds: ["private", "password"] },
      pages: {
        fields: { ...fields, parent_page: { initial: "" } },
        slugs: {
          spell,
          holders: (paths) => this.pagePathHolders(paths),
          isReserved: (slug) => RESERVED_SLUG.test(slug) || RESERVED_PAGE_SLUG.test(slug),
        },
        terms: {},
        paths: async () => [...(await pages.paths()).values()],
      },
      adapt: (write, remarks, isAsStored) => this.writer.adapt(write, remarks, isAsStored),
    };
  }

  /** Where addresses hold a post's id, which a new one lacks, WordPress leads from this one to the post. */
  urlBySlug({ type, slug = "", parent }: UrlParts): SlugUrl | undefined {
    const { home, urlPattern = "{id}", pageUrlPattern = "{id}" } = this.facts;
    const [key, pattern] = type === "page" ? ["pagename", pageUrlPattern] : ["name", urlPattern];
    const url = urlOf({ url: `${home}/?${key}={slug}` }, { slug: pathUnder(parent, slug), date: undefined });
    return url === undefined ? undefined : { url, isNeeded: pattern.includes("{id}") };
  }

  filledIn({ id }: StoredPost, placeholder: string): Promise<string | undefined> {
    return readPlaceholder(this.client, id, placeholder);
  }

  previewOf({ type, id }: StoredPost): Preview {
    return {
      url: `${this.facts.home}/?${type === "page" ? "page_id" : "p"}=${id}&preview=true`,
      isOpen: false,
    };
  }

  editorUrlOf({ id }: StoredPost): string {
    return `${this.root}/wp-admin/post.php?post=${id}&action=edit`;
  }

  postsWith(
    type: EntryType,
    field: "id" | "slug" | "title",
    values: readonly string[],
  ): Promise<StoredPost[]> {
    return this.entries.with(type, field, values);
  }

  postsInTrash(type: EntryType, ids: readonly string[]): Promise<StoredPost[]> {
    return this.entries.with(type, "id", ids, "trash");
  }

  idsMarked(type: EntryType, text: string): Promise<string[]> {
    return this.entries.idsMarked(type, text);
  }

  isOutOfReach(id: string): Promise<boolean> {
    return this.entries.isOutOfReach(id);
  }

  list(...request: Parameters<Site["list"]>): ReturnType<Site["list"]> {
    return this.entries.list(...request);
  }

  terms(taxonomy: Taxonomy): Promise<Term[]> {
    return this.taxonomies.all(taxonomy);
  }

  createTerm(taxonomy: Taxonomy, term: Tag, parent: string | undefined): Promise<string> {
    return this.taxonomies.create(taxonomy, term, parent);
  }

  removeTermIfUnused(taxonomy: Taxonomy, id: string): Promise<void> {
    return this.taxonomies.removeIfUnused(taxonomy, id);
  }

  async dependents({ type, id }: StoredPost): Promise<string[]> {
    // Notes, pingbacks and webmentions are comments of other types.
    const query = { post: id, status: "all", type: "all", per_page: 1, _fields: "id" };
    const [comments, others] = await Promise.all([
      readPage(this.client, withId, "comments", query).catch(ifRefused),
      type === "page" ? this.pages.dependents(id) : [],
    ]);
    return [...commentsAsDependents(comments?.total), ...others];
  }

  foreignText(post: StoredPost): string[] {
    const meta = this.entries.recordOf(post)?.meta ?? {};
    const ours = ["footnotes", ...SEARCH_FIELDS.map((name) => searchKeyOf(name, meta))];
    return Object.entries(meta)
      .filter(([key, value]) => !ours.includes(key) && typeof value === "string" && /\w\s+\w/.test(value))
      .map(([key]) => key);
  }

  exactValues(post: StoredPost): Record<string, unknown> {
    return this.writer.exactValues(post);
  }

  prepare(write: SiteWrite): Promise<() => Promise<StoredPost>> {
    return this.writer.prepare(write);
  }

  async remove(post: StoredPost): Promise<void> {
    await this.entries.remove(post);
    await this.media.release(post);
  }

  /** WordPress lets a post and a page have one address, and then shows the page there. */
  private async postSlugHolders(slugs: readonly string[]): Promise<Map<string, string>> {
    const [posts, pages] = await Promise.all([
      this.withSlugs("posts", "any", slugs),
      this.withSlugs("pages", "publish", slugs).catch(ifRefused),
    ]);
    const inTheWay = (pages ?? []).filter(isAt(this.facts.urlPattern ?? `${this.facts.home}/{slug}/`));
    return new Map([...posts, ...inTheWay].map(({ slug, id }) => [slug, String(id)]));
  }

  /** Likewise, a page would take the place of a post. */
  private async pagePathHolders(paths: readonly string[]): Promise<Map<string, string>> {
    const { urlPattern, pageUrlPattern } = this.facts;
    const slugs =
      urlPattern && urlPattern === pageUrlPattern ? paths.filter((path) => !path.includes("/")) : [];
    const [holders, posts] = await Promise.all([
      this.pages.holders(paths),
      this.withSlugs("posts", "any", slugs),
    ]);
    for (const { slug, id } of posts) holders.set(slug, String(id));
    return holders;
  }

  private withSlugs(route: string, status: string, slugs: readonly string[]): Promise<Addressed[]> {
    return byLists(slugs, (list) =>
      readAll(this.client, addressedSchema, route, { slug: list.join(), status, _fields: "id,slug,link" }),
    );
  }
}

function isAt(url: string): (entry: Addressed) => boolean {
  return ({ slug, link }) => urlOf({ url }, { slug, date: undefined })?.toLowerCase() === link.toLowerCase();
}
