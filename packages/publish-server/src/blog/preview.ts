import type { Remark } from "../remarks/remark.ts";
import type { Blog, Preview } from "./blog.ts";
import type { StoredPost } from "./post.ts";

/** Undefined for a live post, and on a blog that has no previews. */
export function previewOf(blog: Blog, post: StoredPost): Preview | undefined {
  return post.visibility === "live" ? undefined : blog.previewOf?.(post);
}

/** Says who can open it. */
export function previewRemark({ isOpen }: Preview, { audience }: StoredPost): Remark {
  return isOpen
    ? { code: "previewIsOpen", isLimited: audience.kind !== "public" }
    : { code: "previewNeedsSignIn" };
}
