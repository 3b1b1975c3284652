import { moreLine, type Paging } from "@draftwire/shared/text/cursor";
import { fitLines, HEADING_BYTES } from "@draftwire/shared/text/paging";
import { counted, oneLine } from "@draftwire/shared/text/words";
import { limitWord } from "../../blog/audience.ts";
import type { PostPage } from "../../blog/blog.ts";
import { type EntryType, type PostSummary, statusWord } from "../../blog/post.ts";

export function viewPostList({ total, posts, hasMore }: PostPage, type: EntryType, paging: Paging): string {
  if (total === 0) return `No ${type}s match.`;
  const lines = fitLines(posts, postLine, paging.maxBytes - HEADING_BYTES);
  const last = posts[lines.length - 1];
  const goesOn = last !== undefined && (hasMore || lines.length < posts.length);
  return [
    `${counted(total, type)}, newest first${lines.length < total ? `; showing ${lines.length}` : ""}.`,
    ...(goesOn ? [moreLine(paging, last.position)] : []),
    "id | slug | status | date | title | tags",
    ...lines,
  ].join("\n");
}

function stateOf(post: PostSummary): string {
  const status = post.audience.kind === "private" ? "hidden" : statusWord(post);
  const limit = limitWord(post.audience);
  return limit === undefined ? status : `${status}, visibility: ${oneLine(limit)}`;
}

function postLine(post: PostSummary): string {
  const { id, slug = "-", date = "-", title, tags } = post;
  const tagSlugs = tags.length > 0 ? [tags.map((tag) => tag.slug).join(", ")] : [];
  return [id, slug, stateOf(post), date.slice(0, 10), oneLine(title), ...tagSlugs].join(" | ");
}
