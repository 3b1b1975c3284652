// What a plan would show to people who cannot read it now.
import { oneLine } from "@draftwire/shared/text/words";
import { isWider, readersOf } from "../../blog/audience.ts";
import type { BodyFormat } from "../../blog/body-format.ts";
import { fingerprint } from "../../blog/fingerprint.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Tracked } from "../tracking/track.ts";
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

/** A limited post that was deleted on the blog has no audience left to keep, and its draft need not name one. */
export function revivalWidenings({ draft, link, post }: Tracked, wanted: PostFields): Remark[] {
  // The public's fingerprint is empty.
  const former = post ? undefined : link?.stored.audience;
  if (!former || former === fingerprint(wanted).audience) return [];
  const namesLimit = draft.audiences.some(({ kind }) => kind !== "public");
  return namesLimit
    ? []
    : [{ code: "widerAudience", from: "some readers only", to: readersOf(wanted.audience) }];
}
