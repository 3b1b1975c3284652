import type { PostFields, StoredPost } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";

/** A site whose front page is hidden shows visitors nothing at its own address. */
export function frontPageRemarks(existing: StoredPost | undefined, wanted: PostFields): Remark[] {
  if (!existing?.isFrontPage || existing.status === "draft") return [];
  return wanted.status === "draft" ? [{ code: "hidesFrontPage" }] : [];
}
