import type { Draft } from "@draftwire/shared/drafts/draft";
import { NotFoundError } from "@draftwire/shared/errors";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { quoted } from "@draftwire/shared/text/words";
import type { Blog } from "../blog/blog.ts";
import type { StoredPost } from "../blog/post.ts";
import type { Link } from "../ledger/records.ts";
import type { Site } from "../site.ts";
import { differingFields, type FieldName, fingerprint } from "./fingerprint.ts";
import { isOrphan, traceRenames } from "./renames.ts";

/** A draft and the post that it made. */
export interface Tracked {
  readonly draft: Draft;
  /** Its `path` is the old one if the draft was renamed. Without `post`, the post was deleted on the blog. */
  readonly link: Link | undefined;
  readonly post: StoredPost | undefined;
  /** A vanished draft that this one looks like, though not enough to take over its post. */
  readonly resembles: Link | undefined;
}

/** Finds each draft's post, through renames, in a fixed number of queries. */
export async function track({ folder, blog, ledger }: Site, drafts: readonly Draft[]): Promise<Tracked[]> {
  const links = await ledger.linksOf(
    folder.root(),
    drafts.map((draft) => draft.path),
  );
  const unlinked = drafts.filter((draft) => !links.has(draft.path));
  const orphanIds =
    unlinked.length > 0 ? (await ledger.linkedFiles()).filter(isOrphan).map((file) => file.postId) : [];
  const orphanLinks = await ledger.linksTo(orphanIds);
  const renames = traceRenames(
    unlinked,
    orphanIds.flatMap((id) => orphanLinks.get(id) ?? []),
  );

  const traced = drafts.map((draft) => {
    const rename = renames.get(draft.path);
    const link = links.get(draft.path) ?? (rename?.isCertain ? rename.link : undefined);
    return { draft, link, resembles: link ? undefined : rename?.link };
  });
  const posts = await postsById(
    blog,
    traced.flatMap(({ link }) => link?.postId ?? []),
  );
  return traced.map((item) => {
    const post = item.link && posts.get(item.link.postId);
    return { ...item, post: post && item.link && isSamePost(post, item.link) ? post : undefined };
  });
}

export async function postsById(
  blog: Pick<Blog, "postsById">,
  ids: readonly string[],
): Promise<Map<string, StoredPost>> {
  const posts = ids.length > 0 ? await blog.postsById(ids) : [];
  return new Map(posts.map((post) => [post.id, post]));
}

/** SQLite gives a deleted post's id to the next one. Some blogs let people edit the creation time, too. */
export function isSamePost(
  post: StoredPost,
  { birthmark, stored }: Pick<Link, "birthmark" | "stored">,
): boolean {
  const changed = differingFields(stored, fingerprint(post));
  const keepsName = !changed.includes("title") || (post.slug !== undefined && !changed.includes("slug"));
  const keepsBody = !changed.includes("markdown") && !changed.includes("html");
  return keepsName || keepsBody || (birthmark !== undefined && birthmark === post.birthmark);
}

/** The fields that someone changed on the blog since Draftwire last wrote the post. */
export function editedOnBlog(post: StoredPost, link: Link): FieldName[] {
  return differingFields(link.stored, fingerprint(post));
}

/** The link of the draft that made this post, if any. */
export async function linkTo({ ledger }: Site, post: StoredPost): Promise<Link | undefined> {
  const link = (await ledger.linksTo([post.id])).get(post.id);
  return link && isSamePost(post, link) ? link : undefined;
}

/** A post by its slug or id. `id:12` and `slug:12` settle the rare case where both exist. */
export async function findPost(blog: Blog, reference: string): Promise<StoredPost> {
  const [, kind, value = reference] = /^(id|slug):(.+)$/.exec(reference) ?? [];
  const bySlug = kind === "id" ? [] : ((await blog.postsAt([{ slug: value, title: value }]))[0] ?? []);
  const byId = kind === "slug" ? [] : await blog.postsById([value]);
  const [post, ...others] = new Map([...bySlug, ...byId].map((each) => [each.id, each])).values();
  if (post && others.length === 0) return post;
  if (post) {
    const choices = [post, ...others].map(({ id, title }) => `"id:${id}" for ${quoted(title)}`);
    throw new NotFoundError(`${quoted(reference)} names more than one post. Pass ${choices.join(" or ")}.`);
  }
  const recent = await blog.listPosts({ limit: 1000 });
  const hint = didYouMean(
    value,
    recent.posts.flatMap(({ slug }) => slug ?? []),
  );
  throw new NotFoundError(
    `The blog has no post with the slug or id ${quoted(reference)}.${hint} list_posts shows them.`,
  );
}
