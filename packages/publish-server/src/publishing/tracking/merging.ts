import { dialectsIn } from "@draftwire/shared/drafts/body/dialects";
import { withOurSide } from "@draftwire/shared/drafts/conflicts";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import type { AsLeft } from "../../blog/as-left.ts";
import type { StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import { mergeDraft } from "../../pulling/merge-draft.ts";
import type { Publisher } from "../publisher.ts";
import { postAsLeft } from "./as-left.ts";

/** The draft's file with what was edited on the blog since `link` was made. */
export async function mergeEdits(
  publisher: Publisher,
  draft: Draft,
  post: StoredPost,
  link: Pick<Link, "draft" | "stored">,
): Promise<{ left: AsLeft; text: string }> {
  const { folder, blog } = publisher;
  const { traits } = blog;
  const left = await postAsLeft(publisher, post, link.stored);
  const sides = { draft, base: left.fields, unknown: left.unknown, post, last: link.draft };
  const parse = (text: string): Pick<Draft, "excerpt" | "cover"> => folder.parse(draft.path, () => text);
  return {
    left,
    text: mergeDraft(
      sides,
      parse,
      dialectsIn(folder, traits.runsShortcodes)(draft),
      blog.holds.body,
      traits.zone,
    ),
  };
}

/**
 * Whether a draft still has words that the blog changed before its last merge: it was restored, or an editor that
 * had it open saved over the merge. Words that the writer has changed once more do not count.
 */
export async function lacksMerge(
  publisher: Publisher,
  draft: Draft,
  post: StoredPost,
  link: Link,
): Promise<boolean> {
  const unmerged = link.pulled?.unmerged;
  if (!unmerged || draft.version === link.draft.version) return false;
  if (draft.version === unmerged.draft.version) return true;
  if (draft.problems.some(({ severity }) => severity === "error")) return false;
  const merged = { ...post, ...(await postAsLeft(publisher, post, link.stored)).fields };
  const { text } = await mergeEdits(publisher, draft, merged, unmerged);
  const words = (each: string): string => each.replace(/\s+/g, " ").trim();
  return words(withOurSide(withLineFeeds(text))) !== words(draft.text);
}
