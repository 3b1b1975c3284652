// Some blocks name their files where publishing copies none from: in a card's fields, or by a number in the library.
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers, matchesOf } from "@draftwire/shared/drafts/markdown/spans";
import { uniqBy } from "es-toolkit";
import type { Blog } from "../../../blog/blog.ts";
import type { StoredPost } from "../../../blog/post.ts";
import { addressesTypedIn, type DraftText, type Expansion } from "../../../pulling/copies.ts";
import { parted } from "../../../pulling/header.ts";
import { onOneLine } from "../../../render/block-fields/prepare.ts";

/** Those blocks of the draft as plain HTML. `isOwn` tells the blog's own addresses. */
export async function expansionsOf(
  blog: Blog,
  post: StoredPost,
  draft: DraftText,
  isOwn: (address: string) => boolean,
): Promise<Expansion[]> {
  const { markdown, survey } = Revision.of(parted(draft.text)[1], draft.dialect);
  const outsideCode = (pattern: RegExp): RegExpExecArray[] =>
    matchesOf(pattern, markdown).filter(({ index }) => !covers(survey.code(), index));
  const namesOwn = (text: string): boolean => addressesTypedIn({ ...draft, text }).some(isOwn);
  const { ownMarkup = [], placeholders } = blog.holds.body;
  const expansions: Expansion[] = [];
  for (const { pattern, portable } of ownMarkup) {
    for (const match of outsideCode(pattern)) {
      const [stored, html] = [match[0], portable(match)];
      if (html && namesOwn(html) && !namesOwn(stored)) expansions.push({ stored, typed: onOneLine(html) });
    }
  }
  for (const [stored] of placeholders ? outsideCode(placeholders) : []) {
    const html = await blog.filledIn?.(post, stored.replaceAll("\\", ""));
    // In a box of its own, it cannot be taken for text that the post has beside it.
    if (html) expansions.push({ stored, typed: onOneLine(`<div>${html}</div>`) });
  }
  return toldApart(uniqBy(expansions, ({ stored }) => stored));
}

/** Two blocks may differ only in what their HTML leaves out. A space in the first tag then tells which is which. */
function toldApart(expansions: readonly Expansion[]): Expansion[] {
  const taken = new Set<string>();
  return expansions.map(({ stored, typed }) => {
    let own = typed;
    while (taken.has(own)) own = own.replace(">", " >");
    taken.add(own);
    return { stored, typed: own };
  });
}
