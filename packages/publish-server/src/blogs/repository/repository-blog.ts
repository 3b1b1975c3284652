import { posix } from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { isEqual } from "es-toolkit";
import type {
  Blog,
  BlogIdentity,
  BlogTraits,
  CountedTag,
  PostPage,
  PostQuery,
  UrlParts,
} from "../../blog/blog.ts";
import type { Declaration } from "../../blog/declaration.ts";
import type { PostAddress, StoredPost } from "../../blog/post.ts";
import type { Save, SaveOptions, SaveResult, UnansweredSave } from "../../blog/save.ts";
import { siteName } from "../../blog/site-address.ts";
import type { GivenMapping } from "../../config/format.ts";
import { type Clone, openClone } from "./clone.ts";
import { declarationOf } from "./declare.ts";
import { Tree } from "./git/tree.ts";
import { listPosts, listTags } from "./listing.ts";
import { CommitMedia } from "./media-store.ts";
import { CloneFiles } from "./own-files/own-files.ts";
import { decodePost } from "./posts/decode.ts";
import { encodePost, newPath, spellSlug } from "./posts/encode.ts";
import { Snapshot } from "./posts/snapshot.ts";
import { SAMPLE } from "./sample.ts";
import { pushSaves } from "./saving/save.ts";
import { learnSite, type Site } from "./site/site.ts";

export interface RepositoryOptions {
  /** The site's folder, in the person's clone. */
  readonly repository: string;
  readonly drafts: string | undefined;
  readonly given: GivenMapping;
  readonly timeoutMs: number;
}

/** A static site's source in git. It is read at the remote's tip, and never from the working tree. */
export class RepositoryBlog implements Blog {
  readonly identity: BlogIdentity;
  readonly destination: string;
  readonly shortName: string;
  readonly traits: BlogTraits;
  readonly holds: Declaration;
  readonly media: CommitMedia | undefined;
  readonly ownFiles: CloneFiles | undefined;
  readonly memo: undefined = undefined;
  readonly clone: Clone;
  isOutdated: boolean = false;
  snapshot: Snapshot;
  private readonly given: GivenMapping;
  /** True from opening until the first call, which need not ask the remote again. */
  private isFresh: boolean = true;

  private constructor(clone: Clone, snapshot: Snapshot, { given, drafts }: RepositoryOptions) {
    const { site, tip } = snapshot;
    const current = (): Snapshot => this.snapshot;
    const place = posix.join(clone.remote.place, clone.prefix).replace(/\/$/, "");
    this.clone = clone;
    this.snapshot = snapshot;
    this.given = given;
    // Another branch may be a copy for staging, or the same site by another way.
    this.identity = { proofs: [`git ${place} ${tip.branch}`], hints: [`git ${place}`] };
    this.destination = `${site.generator.name} site in ${place}, branch ${tip.branch}`;
    const host = siteName(site.origin + site.base);
    this.shortName = `${site.origin ? host : posix.basename(place).replace(/\.git$/, "")}${given.branch ? ` (${tip.branch})` : ""}`;
    this.traits = {
      holdsFutureDates: false,
      zone: site.zone,
      allowsScripts: given.allowScripts ?? false,
      runsShortcodes: false,
      makesExcerpts: true,
      rollsBack: true,
      savesAllAtOnce: true,
      keepsHistory: true,
      isBuiltLater: true,
      lateSaveMs: clone.remote.transferMs,
    };
    this.holds = declarationOf(current);
    this.media = site.images && new CommitMedia(current, site.images.folder);
    this.ownFiles = CloneFiles.of(clone.git, drafts, current);
  }

  /** Writes nothing but the objects that it fetches. */
  static async open(options: RepositoryOptions): Promise<RepositoryBlog> {
    const { repository, given, timeoutMs } = options;
    if (given.media?.bucket)
      throw new UserError(
        'A repository keeps its images with its posts. Remove "media.bucket" from draftwire.json.',
      );
    const clone = await openClone(repository, given.branch, timeoutMs);
    const tip = await clone.remote.tip();
    const site = await learnSite(await Tree.at(clone.git, tip.commit), given, repository);
    return new RepositoryBlog(clone, await Snapshot.at(clone.git, site, tip), options);
  }

  async catchUp(): Promise<void> {
    if (!this.isFresh) await this.latest();
    this.isFresh = false;
  }

  postsById(ids: readonly string[]): Promise<StoredPost[]> {
    return this.snapshot.postsById(ids);
  }

  postsAt(addresses: readonly PostAddress[]): Promise<StoredPost[][]> {
    return this.snapshot.postsAt(addresses.map((address) => ({ ...address, slug: spellSlug(address.slug) })));
  }

  dependents(): Promise<string[]> {
    return this.snapshot.dependents();
  }

  async postsMarked(): Promise<StoredPost[]> {
    return this.snapshot.posts.filter(({ mark }) => mark);
  }

  async recentPostsTitled(titles: readonly string[]): Promise<StoredPost[]> {
    const wanted = new Set(titles);
    return this.snapshot.posts.filter(({ title }) => wanted.has(title));
  }

  /** The header's keys that Draftwire would not have written. */
  async foreignText(id: string): Promise<string[]> {
    const { site, files } = this.snapshot;
    const file = files.get(id);
    if (!file || this.ownFiles?.covers(file.post)) return [];
    const ours = encodePost(file.post, site, id, undefined).values;
    return Object.keys(file.values).filter((key) => !Object.hasOwn(ours, key));
  }

  async listPosts(query: PostQuery): Promise<PostPage> {
    return listPosts(this.snapshot, query);
  }

  async listTags(): Promise<CountedTag[]> {
    return listTags(this.snapshot);
  }

  /** That of the file as it would be written. */
  urlOf({ id, slug, date, categories }: UrlParts): string | undefined {
    const { site, files } = this.snapshot;
    const present = id === undefined ? undefined : files.get(id);
    const { post = SAMPLE } = present ?? {};
    const fields = {
      ...post,
      slug: slug === post.slug ? slug : spellSlug(slug ?? ""),
      date,
      categories: categories ?? post.categories,
    };
    if (present && isEqual(fields, post)) return present.post.url;
    const path = present?.path ?? newPath(fields, site, (each) => this.snapshot.isTaken(each));
    return decodePost(encodePost({ ...fields, markdown: "" }, site, path, present), site).url;
  }

  /** From the site's root, so that it also works in a preview of the site. */
  linkTo(url: string): string {
    const { origin, base, setup } = this.snapshot.site;
    return url.slice(origin.length + (setup.addsBase ? base.length : 0));
  }

  async save(saves: readonly Save[], options: SaveOptions): Promise<SaveResult[]> {
    const { ownFiles, media } = this;
    const planned = this.snapshot.site;
    const saving = {
      ...this.clone,
      media: media?.waiting ?? new Map(),
      latest: async (): Promise<Snapshot> => {
        const learnt = await this.latest();
        if (learnt && rulesOf(learnt) !== rulesOf(planned))
          throw new UserError(
            "The site's config changed after the question was asked. Publish again for a new plan.",
          );
        return this.snapshot;
      },
      readOwn: (file: Parameters<CloneFiles["read"]>[0]): Buffer => {
        if (!ownFiles) throw new Error("Only a blog with own files is given any.");
        return ownFiles.read(file);
      },
      isDraft: (id: string): boolean => ownFiles?.covers({ id }) === true && ownFiles.exists(id),
    };
    try {
      const { results, after } = await pushSaves(saving, saves, options);
      this.snapshot = after;
      return results;
    } finally {
      media?.waiting.clear();
    }
  }

  async lookUp(saves: readonly UnansweredSave[]): Promise<(StoredPost | undefined)[]> {
    await this.latest();
    return saves.map(({ postId }) => this.snapshot.files.get(postId ?? "")?.post);
  }

  async close(): Promise<void> {}

  /** Reads the remote again. Gives the site as it would be learnt now, if someone else has pushed. */
  private async latest(): Promise<Site | undefined> {
    const { git, remote } = this.clone;
    const earlier = this.snapshot;
    const tip = await remote.tip();
    if (isEqual(tip, earlier.tip)) return undefined;
    const snapshot = await Snapshot.at(git, earlier.site, tip, earlier);
    const site = await learnSite(snapshot.tree, this.given, git.folder);
    const conventionsOf = (each: Site): string => JSON.stringify({ ...each, example: undefined });
    if (tip.branch !== earlier.tip.branch || conventionsOf(site) !== conventionsOf(earlier.site))
      this.isOutdated = true;
    this.snapshot = snapshot;
    return site;
  }
}

/** What decides whether a planned post builds, and where it shows. */
function rulesOf({ generator, setup, address, schema }: Site): string {
  return JSON.stringify([generator.name, setup.home, setup.markdown, setup.templates?.name, address, schema]);
}
