import { differingFields, fingerprint } from "../blog/fingerprint.ts";
import type { StoredPost } from "../blog/post.ts";
import type { Link } from "../ledger/records.ts";

/**
 * Whether a post is the one that was recorded under its id. A deleted post's id, and after a restored backup
 * any id, can go to another post, which may even have the same title.
 */
export function isSamePost(
  post: StoredPost,
  known: Pick<Link, "creationStamp" | "stored"> | undefined,
): boolean {
  if (!known) return false;
  const changed = differingFields(known.stored, fingerprint(post));
  // Some blogs let people edit the creation time.
  if (!changed.includes("markdown") && !changed.includes("html")) return true;
  if (known.creationStamp !== undefined && post.creationStamp !== undefined)
    return known.creationStamp === post.creationStamp;
  const keepsName = !changed.includes("title") || (post.slug !== undefined && !changed.includes("slug"));
  // Hiding or showing a post may set its date.
  return keepsName && (!changed.includes("date") || changed.includes("status"));
}
