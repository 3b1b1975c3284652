// What a file that goes as it is would give away, and what publishing would otherwise have taken out.
import { findHeader } from "@draftwire/shared/drafts/header/block";
import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { canonicalJson } from "@draftwire/shared/text/json";
import { type PostText, postTextOf } from "../site/post-text.ts";

export interface Comment {
  /** In the file's text. */
  readonly offset: number;
  readonly typed: string;
}

export function commentsOf(post: PostText, dialect: Dialect): Comment[] {
  const body = post.text.slice(post.bodyStart);
  const inBody = withoutComments(body, dialect).hidden.map(({ start, end }) => {
    const typed = body.slice(start, end);
    return { offset: post.bodyStart + start + typed.search(/\S|$/), typed: typed.trim() };
  });
  return [...commentsInHeader(post), ...inBody];
}

/** A `#` starts a comment where the header means the same without the rest of its line. */
function commentsInHeader({ path, text, bodyStart, values }: PostText): Comment[] {
  const header = text.slice(0, bodyStart);
  const meaning = canonicalJson(values);
  const marks = Array.from(header.matchAll(/(?=((?:#|%%|<!--).*))/g), ({ 1: typed = "", index }) => ({
    offset: index,
    typed,
  }));
  return marks.filter(({ offset, typed }) => {
    if (!typed.startsWith("#")) return true;
    const without = header.slice(0, offset) + header.slice(offset + typed.length);
    return findHeader(without) !== undefined && canonicalJson(postTextOf(path, without).values) === meaning;
  });
}
