import type { UrlParts } from "../../blog/blog.ts";
import { type PostFields, type StoredPost, visibilityOf } from "../../blog/post.ts";
import { foreseenUrl, urlPartsOf } from "../../blog/urls.ts";
import type { Publisher } from "../publisher.ts";
import { type Tracked, track } from "../tracking/track.ts";
import type { PublishPlan } from "./plan.ts";
import { TitledPosts } from "./titled-posts.ts";

type Addressed = UrlParts & Pick<PostFields, "status">;

/** The addresses that links between drafts turn into, including those of posts that the same batch makes. */
export class DraftUrls {
  private readonly publisher: Publisher;
  private readonly present: Map<string, string | undefined> = new Map();
  private readonly posts: Map<string, StoredPost | undefined> = new Map();
  private readonly promised: Map<string, string | undefined> = new Map();
  /** By the path of a link's target: the drafts that link to it. */
  private readonly linkers: Map<string, Set<string>> = new Map();

  private readonly titled: TitledPosts;

  /** `known` are drafts that need not be looked up. */
  constructor(publisher: Publisher, known: readonly Tracked[] = []) {
    this.publisher = publisher;
    this.titled = new TitledPosts(publisher.blog);
    this.learn(known);
  }

  /** Notes how the draft's post will be if its plan goes through. Gives the drafts whose links to it are now outdated. */
  promise(path: string, post: Addressed, existing: StoredPost | undefined): string[] {
    const isLive = visibilityOf(post, true) === "live";
    const kept = existing?.slug === post.slug ? this.present.get(path) : undefined;
    const foreseen = foreseenUrl(this.publisher.blog, post, existing);
    const url = isLive ? this.addressOf(post, foreseen ?? kept) : undefined;
    const isNews = url !== this.promised.get(path);
    this.promised.set(path, url);
    return isNews ? [...(this.linkers.get(path) ?? [])] : [];
  }

  /** Notes that the draft's post will have no public address. */
  withdraw(path: string): void {
    this.promised.set(path, undefined);
  }

  /** Brings a promise in line with the plan: the blog may spell the slug otherwise, or refuse the post. */
  confirm({ draft: { path }, wanted, existing, blockers }: PublishPlan): string[] {
    if (!this.promised.has(path)) return [];
    if (blockers.length === 0)
      return this.promise(path, { ...urlPartsOf(wanted), status: wanted.status }, existing);
    this.promised.delete(path);
    return [...(this.linkers.get(path) ?? [])];
  }

  /** Undefined also for a draft that is yet to be looked up. */
  urlOf(path: string, from: string): string | undefined {
    this.linkers.set(path, (this.linkers.get(path) ?? new Set<string>()).add(from));
    const url = (this.promised.has(path) ? this.promised : this.present).get(path);
    return url !== undefined && url === this.present.get(path) ? (this.linkInPost(path, from) ?? url) : url;
  }

  /** An empty site cannot show what its addresses are like. The links that its first posts got by slug stay. */
  private linkInPost(path: string, from: string): string | undefined {
    const target = this.posts.get(path);
    const url = target && this.publisher.blog.urlBySlug?.(urlPartsOf(target))?.url;
    const html = this.posts.get(from)?.html ?? "";
    return url !== undefined && [`"${url}"`, `"${url}#`].some((link) => html.includes(link))
      ? url
      : undefined;
  }

  /** None also for a title that is yet to be looked up. */
  urlsOfTitle(title: string, from: string): string[] {
    const { blog } = this.publisher;
    return this.titled.fitting(title, from).flatMap(({ url }) => (url ? (blog.linkTo?.(url) ?? url) : []));
  }

  /** Of a draft that is known, or has been looked up. */
  postOf(path: string): StoredPost | undefined {
    return this.posts.get(path);
  }

  /** Looks up, all at once, the drafts and titles that were asked about. Gives the drafts that were told wrongly of no address. */
  async lookUpAsked(): Promise<string[]> {
    return (await Promise.all([this.lookUpDrafts(), this.titled.lookUpAsked()])).flat();
  }

  private async lookUpDrafts(): Promise<string[]> {
    const { folder } = this.publisher;
    const missing = [...this.linkers.keys()].filter((path) => !this.present.has(path));
    if (missing.length === 0) return [];
    const drafts = missing.map((path) => folder.read(path));
    this.learn(await track(this.publisher, drafts));
    return missing.flatMap((path) => (this.present.get(path) ? [...(this.linkers.get(path) ?? [])] : []));
  }

  private learn(tracked: readonly Tracked[]): void {
    for (const { draft, link, post, lookalike } of tracked) {
      const isShown = (link || lookalike) && post?.visibility === "live";
      this.posts.set(draft.path, post);
      this.present.set(draft.path, isShown ? this.addressOf(urlPartsOf(post), post.url) : undefined);
    }
  }

  private addressOf(post: UrlParts, url: string | undefined): string | undefined {
    const { blog } = this.publisher;
    const bySlug = post.slug ? blog.urlBySlug?.(post) : undefined;
    return bySlug?.isNeeded ? bySlug.url : url && (blog.linkTo?.(url) ?? url);
  }
}
