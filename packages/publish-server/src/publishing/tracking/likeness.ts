import type { Draft } from "@draftwire/shared/drafts/draft";
import type { PostFields } from "../../blog/post.ts";

const MARKUP = /<[^<>]*>|&\w+;|\]\([^()]*\)/g;

function wordsIn(text: string): string[] {
  return (
    text
      .replace(MARKUP, " ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Any two texts share single words. */
function pairsIn(text: string): string[] {
  return wordsIn(text).map((word, index, words) => `${word} ${words[index + 1] ?? ""}`);
}

function sharesMost(earlier: readonly string[], later: readonly string[]): boolean {
  const [old, present] = [new Set(earlier), new Set(later)];
  return [...old].filter((each) => present.has(each)).length * 2 > old.size;
}

/** Whether the draft has most of the post's text. */
export function sharesText(post: PostFields, { body }: Pick<Draft, "body">): boolean {
  return sharesMost(pairsIn(post.markdown || post.html || ""), pairsIn(body));
}

/** Whether the draft has most of the post's title, or most of its text. */
export function isVersionOf(post: PostFields, draft: Pick<Draft, "title" | "body">): boolean {
  const { title = "" } = draft;
  return post.title === title || sharesMost(wordsIn(post.title), wordsIn(title)) || sharesText(post, draft);
}
