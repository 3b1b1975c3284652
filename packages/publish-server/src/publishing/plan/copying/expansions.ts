// Some blocks name their files where publishing copies none from: in a card's fields, or by a number in the library.
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers, matchesOf } from "@draftwire/shared/drafts/markdown/spans";
import { uniqBy } from "es-toolkit";
import type { Blog } from "../../../blog/blog.ts";
import type { StoredPost } from "../../../blog/post.ts";
import { addressesTypedIn, type DraftText, type Expansion } from "../../../pulling/copies.ts";
import { parted } from "../../../pulling/header.ts";
import { onOneLine } from "../../../render/block-fields/prepare.ts";

/** With any escapes that a pull has given it. */
const GALLERY = /\\?\[gallery(?: [^\]\n]*)?\](?![(:[])/g;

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
  const found: [stored: string, html: string | undefined][] = [];
  for (const markup of blog.holds.body.ownMarkup ?? [])
    for (const match of outsideCode(markup.pattern)) found.push([match[0], markup.portable(match)]);
  for (const [shortcode] of blog.galleryOf ? outsideCode(GALLERY) : [])
    found.push([shortcode, await blog.galleryOf?.(post, shortcode.replaceAll("\\", ""))]);

  const namesOwn = (text: string): boolean => addressesTypedIn({ ...draft, text }).some(isOwn);
  const expansions = found.flatMap(([stored, html]) =>
    html && namesOwn(html) && !namesOwn(stored) ? { stored, typed: onOneLine(html) } : [],
  );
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
