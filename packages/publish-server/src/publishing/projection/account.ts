import type { KeyPath } from "@draftwire/shared/drafts/draft";
import type { PostContent } from "../../blog/content.ts";
import type { Declaration } from "../../blog/declaration.ts";
import type { StoredPost } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";

/** A draft, and the post that it would replace. */
export interface Request {
  readonly content: PostContent;
  readonly existing: StoredPost | undefined;
}

/** What is noted while one draft is projected. */
export interface Account extends Request {
  readonly holds: Declaration;
  readonly remarks: Remark[];
  /** The header's values that have found a field. All others are named as left out. */
  readonly storedKeys: KeyPath[];
}

export function checkLength(
  { holds, remarks }: Account,
  subject: string,
  text: string,
  most: number | undefined,
): void {
  if (most === undefined || text.length <= most) return;
  const { length } = [...text];
  if (length > most) remarks.push({ code: "tooLong", blog: holds.name, subject, length, most });
}
