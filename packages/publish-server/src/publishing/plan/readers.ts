// What a plan would show to people who cannot read it now.
import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { oneLine } from "@draftwire/shared/text/words";
import { isWider, readersOf } from "../../blog/audience.ts";
import type { BodyFormat } from "../../blog/body-format.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import { openedText } from "./opened-text.ts";

/** The remarks on a post that would have more readers, whole or in part. */
export function widenings(
  existing: PostFields | undefined,
  wanted: PostFields | undefined,
  format: BodyFormat,
): Remark[] {
  if (!existing || !wanted) return [];
  const from = existing.audience.kind === "public" ? "some readers" : readersOf(existing.audience);
  if (isWider(wanted.audience, existing.audience))
    return [{ code: "widerAudience", from, to: readersOf(wanted.audience) }];
  const opened = openedText(existing, wanted, format);
  return opened === undefined ? [] : [{ code: "textOpens", from, words: oneLine(opened, 100) }];
}

/** Names the files, other than images, of a hidden post that comes back. `media` are the names that the blog has them under. */
export function filesShownAgain(
  existing: PostFields,
  wanted: PostFields | undefined,
  media: readonly string[],
): Remark[] {
  const isComingOut = existing.status === "draft" && wanted?.status === "published";
  const names = isComingOut ? media.filter((name) => !IMAGE.test(name)) : [];
  return names.length > 0 ? [{ code: "filesShownAgain", names }] : [];
}
