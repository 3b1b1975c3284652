import { omit, pick } from "es-toolkit";
import { transliterate } from "transliteration";
import * as z from "zod";
import { GATE } from "../../blog/audience.ts";
import type { Preview } from "../../blog/blog.ts";
import type { PostWrite } from "../../blog/declaration.ts";
import { RefusedError } from "../../blog/failures.ts";
import type { FieldName } from "../../blog/fields.ts";
import { isPending, type MediaStore } from "../../blog/media-store.ts";
import {
  type EntryType,
  type PostFields,
  type StoredPost,
  type Tag,
  type Taxonomy,
  typeOf,
} from "../../blog/post.ts";
import { urlOf } from "../../blog/urls.ts";
import type { Remark } from "../../remarks/remark.ts";
import { type Client, ifRefused, type Query } from "../site/client.ts";
import { siteAuthors, siteTerms, TRIMMED, WHOLE_SECONDS } from "../site/declarations.ts";
import { commentsAsDependents } from "../site/dependents.ts";
import { allPages, byLists } from "../site/paging.ts";
import type { Site, SiteFacts, SiteWrite, Term } from "../site/site.ts";
import { first, literal, readPage } from "./api.ts";
import { audienceValues, ghostAudiences } from "./audiences.ts";
import { hasBareGate } from "./bare-gate.ts";
import { GHOST_BODY } from "./body.ts";
import { calloutKindRemarks } from "./callout-kinds.ts";
import { withEmbeds } from "./embeds.ts";
import { withImageSizes } from "./image-sizes.ts";
import { internalTagValues, partTags } from "./internal-tags.ts";
import { addsCard, nodesKeeping } from "./kept.ts";
import { documentOf, type LexicalNode, toHtml } from "./lexical.ts";
import { withMark } from "./marks.ts";
import {
  awaitedNewsletter,
  decodePost,
  type GhostPost,
  isInternal,
  nodesOfPost,
  orderOf,
  postSchema,
  statusOf,
  tagSchema,
  WHOLE,
  whyItMails,
} from "./posts.ts";
import { holdingText } from "./search.ts";
import { coverNotices, heldSettings, settingValues } from "./settings.ts";
import { uploadsOf } from "./uploads.ts";

const STATUSES = {
  live: "published",
  scheduled: "scheduled",
  published: "published,scheduled",
  draft: "draft,sent",
};
const ANY_STATUS = "status:[draft,published,scheduled,sent]";
const ROUTES: Readonly<Record<EntryType, string>> = { post: "posts", page: "pages" };
/** The places for text that are no field of ours. */
const FOREIGN_TEXT = /^(twitter|codeinjection)_|^(og_title|og_description|email_subject)$/;
/** The places of a tag that only someone in Ghost fills. */
const TAG_TEXT = /^(meta|og|twitter|codeinjection)_|^(description|feature_image|canonical_url|accent_color)$/;
/** With room for a number. */
const LONGEST_SLUG = 180;

const RESERVED_SLUG = /^(ghost|rss|amp)$/;
const ROOTED_ADDRESS = /(?<=<\w+\s[^<>]*?(?:href|src|poster)=")\/[^"]*/g;
const EXACT_COVER_WORDS = ["feature_image_alt", "feature_image_caption"];
const withId = z.object({ id: z.string() });

export class Ghost implements Site {
  readonly facts: SiteFacts;

  readonly media: MediaStore;
  readonly holds: Site["holds"];
  private readonly client: Client;
  /** Empty for an integration. */
  private readonly role: string;
  private readonly allowsScripts: boolean;
  private readonly records: WeakMap<StoredPost, GhostPost> = new WeakMap();

  constructor(client: Client, facts: SiteFacts, role: string, allowsScripts: boolean) {
    this.client = client;
    this.facts = facts;
    this.role = role;
    this.allowsScripts = allowsScripts;
    this.media = uploadsOf(client);
    const held = {
      fields: {
        title: { ...TRIMMED, maxLength: 255 },
        html: {},
        excerpt: { maxLength: 300 },
        cover: { stored: (url: string) => this.absolute(url) },
        author: siteAuthors(facts, true),
        canonical: { stored: (url: string) => this.absolute(url), maxLength: 2000 },
        internal_tags: {},
        tag_order: {},
        ...heldSettings((url) => this.absolute(url)),
      },
      slugs: {
        spell: (slug: string) => slugOf(slug) || "post",
        holders: (slugs: readonly string[]) => this.slugHolders(slugs),
        isReserved: (slug: string) => RESERVED_SLUG.test(slug),
      },
      terms: { tags: { ...siteTerms(this, "tags", slugOf), maxLength: 191 } },
    };
    this.holds = {
      ...held,
      pages: held,
      body: GHOST_BODY,
      dates: WHOLE_SECONDS,
      audiences: ghostAudiences(client, role),
      adapt: async (write, remarks) => this.adapt(write, remarks),
    };
  }

  private async slugHolders(slugs: readonly string[]): Promise<Map<string, string>> {
    const schema = withId.extend({ slug: z.string() });
    const read = (kind: string): Promise<z.infer<typeof schema>[]> =>
      byLists(slugs, (list) => this.all(schema, kind, { filter: among("slug", list), fields: "id,slug" }));
    return new Map(
      (await Promise.all([read("posts"), read("pages")])).flat().map(({ slug, id }) => [slug, id]),
    );
  }

  postsWith(
    type: EntryType,
    field: "id" | "slug" | "title",
    values: readonly string[],
  ): Promise<StoredPost[]> {
    const usable = field === "id" ? values.filter((id) => /^[0-9a-f]{24}$/.test(id)) : values;
    return byLists(usable, (list) => this.posts(type, among(field, list)));
  }

  async idsMarked(type: EntryType, text: string): Promise<string[]> {
    const filter = `${ANY_STATUS}+codeinjection_foot:~${literal(text)}`;
    const posts = await this.all(withId, ROUTES[type], { filter, fields: "id", order: "id asc" });
    return posts.map(({ id }) => id);
  }

  /** It needs no sign-in, and shows the text for members too. */
  previewOf({ creationStamp: uuid }: StoredPost): Preview {
    return { url: `${this.facts.home}/p/${uuid}/`, isOpen: true };
  }

  editorUrlOf(post: StoredPost): string {
    return `${this.client.address}ghost/#/editor/${typeOf(post)}/${post.id}`;
  }

  async list(
    ...[{ type = "post", text, visibility, tag }, page, limit]: Parameters<Site["list"]>
  ): ReturnType<Site["list"]> {
    const filter = [
      visibility ? `status:[${STATUSES[visibility]}]` : ANY_STATUS,
      tag && `tag:${literal(tag.slug)}`,
      text && holdingText(text, this.facts.home),
    ];
    const query = {
      filter: filter.filter(Boolean).join("+"),
      formats: "plaintext",
      include: "tags,authors,tiers",
      order: "published_at desc,id desc",
      page,
      limit,
    };
    const { items, total } = await readPage(this.client, postSchema, ROUTES[type], query);
    return { total, posts: items.map((post) => this.decoded(type, post)) };
  }

  async terms(): Promise<Term[]> {
    const schema = tagSchema.extend({ count: z.object({ posts: z.number() }) });
    const tags = await this.all(schema, "tags", { include: "count.posts", order: "id asc" });
    return tags
      .filter((tag) => !isInternal(tag))
      .map(({ count, ...tag }) => ({ ...tag, posts: count.posts }));
  }

  async createTerm(_taxonomy: Taxonomy, { slug, name }: Tag): Promise<string> {
    return (
      await this.client.data(first("tags", withId), "tags", {
        method: "POST",
        json: { tags: [{ slug, name }] },
      })
    ).id;
  }

  async removeTermIfUnused(_taxonomy: Taxonomy, id: string): Promise<void> {
    const query = { filter: `tags.id:${literal(id)}`, fields: "id", limit: 1 };
    for (const kind of ["posts", "pages"])
      if ((await readPage(this.client, withId, kind, query)).total > 0) return;
    const tag = await this.client.data(first("tags", z.record(z.string(), z.unknown())), `tags/${id}`);
    if (Object.entries(tag).some(([key, value]) => value && TAG_TEXT.test(key))) return;
    await this.client.call(z.undefined(), `tags/${id}`, { method: "DELETE" });
  }

  async dependents(post: StoredPost): Promise<string[]> {
    const query = { filter: `post_id:${literal(post.id)}`, limit: 1 };
    const total = (await readPage(this.client, withId, "comments", query).catch(ifRefused))?.total;
    const isMailed = this.records.get(post)?.email;
    return [...commentsAsDependents(total), ...(isMailed ? ["an email that links to it"] : [])];
  }

  foreignText(post: StoredPost): string[] {
    const record = this.records.get(post);
    const values = { ...record, codeinjection_foot: withMark(record?.codeinjection_foot, undefined) };
    return Object.entries(values).flatMap(([key, value]) => (value && FOREIGN_TEXT.test(key) ? [key] : []));
  }

  /** Ghost stores an address that starts at the site's root with its origin. */
  private absolute(url: string): string {
    return /^\/(?!\/)/.test(url) && !isPending(url) ? new URL(this.facts.home).origin + url : url;
  }

  private adapt(write: PostWrite, remarks: Remark[]): PostFields {
    const { fields, existing } = write;
    const record = existing && this.records.get(existing);
    const present = (): readonly LexicalNode[] => (record && nodesOfPost(record)) ?? [];
    let { html = "" } = fields;
    if (html !== existing?.html) {
      if (!this.allowsScripts && addsCard(html, existing?.html ?? "")) remarks.push({ code: "unknownCard" });
      remarks.push(...calloutKindRemarks(html));
      const nodes = nodesKeeping(html, present());
      html = toHtml(nodes).replace(ROOTED_ADDRESS, (url) => this.absolute(url));
    }
    const gated = fields.audience.kind !== "public" && GATE.test(html) ? nodesKeeping(html, present()) : [];
    if (hasBareGate(gated)) html = toHtml(gated.filter(({ type }) => type !== "paywall"));
    const mail = record && whyItMails(record, statusOf(fields));
    const newsletter = record && awaitedNewsletter(record);
    if (mail) remarks.push(mail);
    else if (newsletter && fields.status === "published") remarks.push({ code: "mailsAsSet", newsletter });
    if (fields.type === "page" && !existing && /^(Author|Contributor)$/.test(this.role))
      remarks.push({ code: "roleForbids", limit: `Ghost lets no key of the role ${this.role} make a page.` });
    remarks.push(...coverNotices(write));
    const { tags, internal } = partTags(write, remarks);
    const extra = { ...fields.extra, internal_tags: internal, tag_order: orderOf(tags) };
    return { ...fields, html, tags, extra };
  }

  exactValues(post: StoredPost): Record<string, unknown> {
    const { lexical, mobiledoc, feature_image_alt, feature_image_caption } = this.records.get(post) ?? {};
    const body = lexical || !mobiledoc ? { lexical: lexical ?? undefined } : { mobiledoc, lexical: null };
    return { ...body, feature_image_alt, feature_image_caption };
  }

  async prepare(
    { existing, fields, changed, termIds, exact, imageSizes, mark }: SiteWrite,
    notices: Remark[],
  ): Promise<() => Promise<StoredPost>> {
    const record = existing && this.records.get(existing);
    const status = changed.includes("status") || changed.includes("date") ? statusOf(fields) : undefined;
    const mail = record && status && whyItMails(record, status);
    if (mail) throw new RefusedError(mail);
    if (record && status === "draft" && record.status === "scheduled" && awaitedNewsletter(record))
      notices.push({ code: "newsletterDropped" });

    const type = typeOf(fields);
    const exactBody = omit(exact, EXACT_COVER_WORDS);
    const settings = settingValues(fields, exact.feature_image_caption);
    const body = changed.includes("html") && !exact.lexical && !exact.mobiledoc;
    const present = (record && nodesOfPost(record)) ?? [];
    const drafted = body && withImageSizes(nodesKeeping(fields.html ?? "", present), imageSizes);
    const nodes = drafted && (await withEmbeds(this.client, drafted, present, notices));
    // By id: a name that differs in case or accents would rename the site's tag.
    const ownIds = fields.tags.map(({ slug }) => record?.tags.find((tag) => tag.slug === slug)?.id);
    const internal = await internalTagValues(this.client, fields.extra.internal_tags, record);
    const tagging = { tags: [...(termIds.tags ?? ownIds).map((id) => ({ id })), ...internal] };
    const authors = this.facts.authors;
    const named = (fields.extra.author ?? "")
      .split(", ")
      .flatMap((slug) => authors.find((each) => each.slug === slug) ?? []);
    const state = { status: record?.status === "sent" ? undefined : status };
    // Ghost fails on an author's new post that names any audience, even the default one.
    const setsAudience = changed.includes("audience") && !this.holds.audiences.isFixed;
    // By field: what is sent when that changes.
    const values: Record<FieldName, object | false> = {
      title: { title: fields.title },
      slug: { slug: fields.slug },
      status: state,
      audience: setsAudience && (await audienceValues(this.client, fields.audience)),
      date: { ...state, published_at: fields.date ?? null },
      tags: tagging,
      excerpt: { custom_excerpt: fields.excerpt ?? null },
      // Ghost keeps the words of a cover that was removed, and would show them with the next.
      cover: {
        feature_image: fields.cover ?? null,
        ...settings.cover_alt_text,
        ...settings.cover_caption_text,
        ...pick(exact, EXACT_COVER_WORDS),
      },
      html: { ...(nodes && { lexical: documentOf(nodes) }), ...exactBody },
      author: named.length > 0 && { authors: named.map(({ id }) => ({ id })) },
      canonical: { canonical_url: fields.extra.canonical || null },
      internal_tags: tagging,
      tag_order: tagging,
      ...settings,
    };
    const marking = { codeinjection_foot: withMark(record?.codeinjection_foot, mark) };
    const json = Object.assign(marking, ...changed.map((name) => values[name]));
    return async () => {
      // Some versions of Ghost ignore new nodes for as long as the post is stored as Mobiledoc.
      const isOld = nodes && record?.mobiledoc && !record.lexical;
      const current = isOld ? await this.write(type, record, {}, { convert_to_lexical: "true" }) : record;
      const leavesSite = current?.status === "published" && status === "scheduled";
      return this.decoded(
        type,
        await (leavesSite ? this.reschedule(type, current, json, notices) : this.write(type, current, json)),
      );
    };
  }

  /** A live post reaches the schedule only by way of a draft. Its values go with the first step, so a refusal leaves it live. */
  private async reschedule(
    type: EntryType,
    record: GhostPost,
    values: object,
    notices: Remark[],
  ): Promise<GhostPost> {
    const hidden = await this.write(type, record, { ...values, status: "draft" });
    try {
      return await this.write(type, hidden, { status: "scheduled", published_at: hidden.published_at });
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      notices.push({ code: "notRescheduled", cause: error.message });
      return hidden;
    }
  }

  async remove(post: StoredPost): Promise<void> {
    await this.client.call(z.undefined(), `${ROUTES[typeOf(post)]}/${post.id}`, { method: "DELETE" });
  }

  /** Without `newsletter` in the query, Ghost mails nothing that it was not told to before. */
  private write(
    type: EntryType,
    record: GhostPost | undefined,
    values: object,
    query: Query = {},
  ): Promise<GhostPost> {
    const route = ROUTES[type];
    return this.client.data(first(route, postSchema), record ? `${route}/${record.id}` : route, {
      method: record ? "PUT" : "POST",
      query: { ...WHOLE, ...query },
      json: { [route]: [{ ...values, updated_at: record?.updated_at }] },
    });
  }

  private async posts(type: EntryType, filter: string): Promise<StoredPost[]> {
    const records = await this.all(postSchema, ROUTES[type], {
      ...WHOLE,
      filter: `${ANY_STATUS}+${filter}`,
      order: "id asc",
    });
    return records.map((record) => this.decoded(type, record));
  }

  private all<Item>(schema: z.ZodType<Item>, kind: string, query: Query): Promise<Item[]> {
    return allPages((page) => readPage(this.client, schema, kind, { ...query, page }));
  }

  private decoded(type: EntryType, record: GhostPost): StoredPost {
    const read = decodePost(type, record);
    const { urlPattern, pageUrlPattern, zone } = this.facts;
    const url = type === "page" ? pageUrlPattern : urlPattern;
    const post = { ...read, url: read.url ?? urlOf({ url, zone }, read) };
    this.records.set(post, record);
    return post;
  }
}

function among(field: string, values: readonly string[]): string {
  return `${field}:[${values.map(literal).join()}]`;
}

function slugOf(text: string): string {
  const words = transliterate(text).toLowerCase().replaceAll("'", "").match(/\w+/g) ?? [];
  return words.join("-").slice(0, LONGEST_SLUG).replace(/-$/, "");
}
