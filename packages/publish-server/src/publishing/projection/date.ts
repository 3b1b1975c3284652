import type { Declaration } from "../../blog/declaration.ts";
import type { PostFields, PostStatus } from "../../blog/post.ts";
import type { Account } from "./account.ts";

/** The draft's date, or else the post's, or else the moment that the post first needs one. */
export function chooseDate(
  { content, existing, holds: { dates }, remarks }: Account,
  status: PostStatus,
  now: Date,
): string | undefined {
  if (!dates || (status === "draft" && dates.whileHidden === "never")) return undefined;
  if (dates.setByBlog !== undefined) {
    if (content.date) remarks.push({ code: "dateSetByBlog", place: dates.setByBlog });
    if (existing?.date) return existing.date;
  }
  if (content.date) return dates.stored(content.date);
  if (existing?.date) return existing.date;
  const goesLive = status === "published" && existing?.status !== "published";
  const needsDate = goesLive || (!existing && dates.whileHidden !== "optional");
  return needsDate ? dates.stored(now) : undefined;
}

/** The post as hiding leaves it. */
export function hidden(post: PostFields, { dates }: Declaration): PostFields {
  return { ...post, status: "draft", date: dates?.whileHidden === "never" ? undefined : post.date };
}
