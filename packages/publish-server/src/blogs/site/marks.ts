// What a site's answer to a write can show to be wrong with the post's mark.
import { messageOf } from "@draftwire/shared/errors";
import { log } from "@draftwire/shared/log";
import { compact } from "es-toolkit";
import type { BlogReader } from "../../blog/blog.ts";
import { spellMark } from "../../blog/mark.ts";
import { fittedTo, withBodyAsStored } from "../../blog/marked-fields.ts";
import { addressOf, type PostFields, type StoredPost } from "../../blog/post.ts";
import type { Site } from "./site.ts";

/** A site may store a field otherwise than it was sent, which other machines would take for someone's edit. */
export async function withFittingMark(site: Site, post: StoredPost): Promise<StoredPost> {
  const mark = post.mark && withBodyAsStored(fittedTo(post.mark, post), post);
  if (!post.mark || !mark || spellMark(mark) === spellMark(post.mark)) return post;
  try {
    const write = { existing: post, fields: post, changed: [], termIds: {}, exact: {}, isUndo: false, mark };
    const send = await site.prepare(write, []);
    return await send();
  } catch (error) {
    log("warn", `Other machines will take post ${post.id} for edited: ${messageOf(error)}`);
    return post;
  }
}

/**
 * Two machines that publish one new draft at once both find its slug free. The post that got the slug is the one to
 * stay or, if both got it, the earlier.
 */
export async function isSecondOfTwo(
  blog: BlogReader,
  wanted: PostFields,
  made: StoredPost,
): Promise<boolean> {
  if (!made.mark) return false;
  // The post is made, and a read that fails now must not pass for a refusal of that.
  const [holders = []] = await blog.postsAt(compact([addressOf(wanted)])).catch(() => []);
  const isEarlier = ({ id }: StoredPost): boolean => id.localeCompare(made.id, "en", { numeric: true }) < 0;
  return holders
    .filter(({ id, mark }) => id !== made.id && mark?.source === made.mark?.source)
    .some((other) => made.slug !== other.slug || isEarlier(other));
}
