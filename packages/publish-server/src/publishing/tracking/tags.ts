import { didYouMean } from "@draftwire/shared/text/nearest";
import type { Blog } from "../../blog/blog.ts";
import type { Tag } from "../../blog/post.ts";
import { Failure } from "../../remarks/failure.ts";

export function unknownTag(typed: string, tags: readonly Tag[], isToAdd: boolean = false): Failure {
  const named = tags.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  const hint = didYouMean(
    named?.slug ?? typed,
    tags.map(({ slug }) => slug),
  );
  return new Failure({ code: "noTag", slug: typed, hint, isToAdd });
}

export async function checkTagExists(blog: Blog, typed: string): Promise<void> {
  const tags = await blog.listTags();
  const wanted = typed.toLowerCase();
  if (!tags.some(({ slug, name }) => slug.toLowerCase() === wanted || name.toLowerCase() === wanted)) {
    throw unknownTag(typed, tags);
  }
}
