import { counted } from "@draftwire/shared/text/words";

/** `total` is undefined where the site does not tell the key. Then there may be some, and the post is kept. */
export function commentsAsDependents(total: number | undefined): string[] {
  if (total === undefined) return ["an unknown number of comments"];
  return total > 0 ? [counted(total, "comment")] : [];
}
