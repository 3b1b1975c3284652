// Posts by the slug or id that a person or the model gives. `id:12` and `slug:12` settle the rare case where both exist.
import { NotFoundError } from "@draftwire/shared/errors";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { quoted } from "@draftwire/shared/text/words";
import { uniqBy } from "es-toolkit";
import { type Blog, typesOn } from "../../blog/blog.ts";
import { byId, pathOfPost, type StoredPost } from "../../blog/post.ts";
import { NotFoundFailure } from "../../remarks/failure.ts";

export async function findPost(blog: Blog, reference: string): Promise<StoredPost> {
  const candidatesFor = await lookUp(blog, [reference]);
  return theOnly(blog, reference, candidatesFor(reference));
}

/** Each post once, in a fixed number of queries. */
export async function findPosts(blog: Blog, references: readonly string[]): Promise<StoredPost[]> {
  const candidatesFor = await lookUp(blog, references);
  const posts: StoredPost[] = [];
  for (const reference of references) posts.push(await theOnly(blog, reference, candidatesFor(reference)));
  return uniqBy(posts, ({ id }) => id);
}

function partsOf(reference: string): { kind: string | undefined; value: string } {
  const [, kind, value = reference] = /^(id|slug):(.+)$/.exec(reference) ?? [];
  return { kind, value };
}

async function lookUp(
  blog: Blog,
  references: readonly string[],
): Promise<(reference: string) => StoredPost[]> {
  const parts = references.map(partsOf);
  const slugs = parts.filter(({ kind }) => kind !== "id").map(({ value }) => value);
  const ids = parts.filter(({ kind }) => kind !== "slug").map(({ value }) => value);
  const holders = slugs.length > 0 ? await blog.postsAt(slugs.map((slug) => ({ slug, title: slug }))) : [];
  const withSlug = new Map(slugs.map((slug, index) => [slug, holders[index] ?? []]));
  const withId = byId(ids.length > 0 ? await blog.postsById(ids) : []);
  return (reference) => {
    const { kind, value } = partsOf(reference);
    const bySlug = kind === "id" ? [] : (withSlug.get(value) ?? []);
    const identified = kind === "slug" ? undefined : withId.get(value);
    return uniqBy([...bySlug, ...(identified ? [identified] : [])], ({ id }) => id);
  };
}

async function theOnly(
  blog: Blog,
  reference: string,
  candidates: readonly StoredPost[],
): Promise<StoredPost> {
  const [post, ...others] = candidates;
  if (post && others.length === 0) return post;
  if (post) {
    const choices = candidates.map((each) => {
      const page = each.type === "page" ? `, the page at ${pathOfPost(each)}` : "";
      return `"id:${each.id}" for ${quoted(each.title)}${page}`;
    });
    throw new NotFoundError(`${quoted(reference)} names more than one post. Pass ${choices.join(" or ")}.`);
  }
  const recent = await Promise.all(typesOn(blog).map((type) => blog.listPosts({ type, limit: 1000 })));
  const hint = didYouMean(
    partsOf(reference).value,
    recent.flatMap(({ posts }) => posts).flatMap(({ slug }) => slug ?? []),
  );
  throw new NotFoundFailure({ code: "noPost", reference, hint });
}
