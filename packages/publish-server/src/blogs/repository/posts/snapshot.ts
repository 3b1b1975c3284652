import { slugify } from "@draftwire/shared/drafts/slug";
import { groupBy, once, zip } from "es-toolkit";
import type { BlogReader } from "../../../blog/blog.ts";
import type { PostAddress, StoredPost, Tag, Taxonomy } from "../../../blog/post.ts";
import type { Git } from "../git/git.ts";
import type { Tip } from "../git/remote.ts";
import { readBlobs, Tree } from "../git/tree.ts";
import { isPostFile } from "../site/places.ts";
import { type PostText, postTextOf } from "../site/post-text.ts";
import type { Site } from "../site/site.ts";
import { decodePost } from "./decode.ts";
import { removedPosts } from "./removed.ts";

export interface PostFile extends PostText {
  readonly blob: string;
  readonly hasCrlf: boolean;
  /** True where hiding has taken it out, so that only the history has it. */
  readonly isRemoved: boolean;
  readonly post: StoredPost;
}

/** A site's posts at one commit. */
export class Snapshot implements BlogReader {
  readonly site: Site;
  readonly tip: Tip;
  readonly tree: Tree;
  readonly files: ReadonlyMap<string, PostFile>;
  readonly posts: readonly StoredPost[];

  private constructor(site: Site, tip: Tip, tree: Tree, files: readonly PostFile[]) {
    this.site = site;
    this.tip = tip;
    this.tree = tree;
    this.files = new Map(files.map((file) => [file.path, file]));
    this.posts = files.map(({ post }) => post);
  }

  /** What an `earlier` one has of the same files is not read again. */
  static async at(git: Git, site: Site, tip: Tip, earlier?: Snapshot): Promise<Snapshot> {
    const tree = await Tree.at(git, tip.commit);
    const present = tree.paths.map((path) => ({
      path,
      blob: tree.entry(path)?.blob ?? "",
      isRemoved: false,
    }));
    const hidden = await removedPosts(git, tree);
    const removed = Array.from(hidden, ([path, { blob }]) => ({
      path,
      blob,
      isRemoved: true,
    }));
    const files: PostFile[] = [];
    const unread: typeof present = [];
    for (const entry of [...present, ...removed].filter(({ path }) => isPostFile(tree, site.folder, path))) {
      const known = earlier?.files.get(entry.path);
      if (known?.blob === entry.blob && !known.isRemoved && !entry.isRemoved) files.push(known);
      else unread.push(entry);
    }
    for (const [entry, bytes] of zip(
      unread,
      await readBlobs(
        git,
        unread.map(({ blob }) => blob),
      ),
    )) {
      // A shallow clone lacks the text of a post that was hidden long ago.
      if (!bytes) continue;
      const text = postTextOf(entry.path, bytes.toString());
      const post = decodePost(text, site, entry.isRemoved);
      files.push({
        ...text,
        ...entry,
        hasCrlf: bytes.includes("\r\n"),
        post: entry.isRemoved ? { ...post, mark: hidden.get(entry.path)?.mark } : post,
      });
    }
    return new Snapshot(site, tip, tree, files);
  }

  /** The files that the site's build takes. */
  readonly built: () => readonly PostFile[] = once(() =>
    [...this.files.values()].filter(({ post }) => post.visibility === "live"),
  );

  /** On some file systems, two paths that differ only in case are one. */
  private readonly lowerPaths: () => ReadonlySet<string> = once(
    () => new Set([...this.tree.paths, ...this.files.keys()].map((path) => path.toLowerCase())),
  );

  private readonly bySlug: () => ReadonlyMap<string, StoredPost[]> = once(
    () => new Map(Object.entries(groupBy(this.posts, ({ slug = "" }) => `/${slugify(slug)}`))),
  );

  isTaken(path: string): boolean {
    return this.lowerPaths().has(path.toLowerCase());
  }

  /** With repeats. Those of the site's build come first, so that their spelling counts. */
  terms(taxonomy: Taxonomy): Tag[] {
    return [
      ...this.built().map(({ post }) => post),
      ...this.posts.filter(({ visibility }) => visibility !== "live"),
    ].flatMap((post) => post[taxonomy]);
  }

  async postsById(ids: readonly string[]): Promise<StoredPost[]> {
    return ids.flatMap((id) => this.files.get(id)?.post ?? []);
  }

  async postsAt(addresses: readonly PostAddress[]): Promise<StoredPost[][]> {
    return addresses.map(({ slug }) => this.bySlug().get(`/${slugify(slug)}`) ?? []);
  }

  async dependents(): Promise<string[]> {
    return [];
  }
}
