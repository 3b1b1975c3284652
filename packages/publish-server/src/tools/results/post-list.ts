import { moreLine, type Paging } from "@draftwire/shared/text/cursor";
import { fitLines, HEADING_BYTES } from "@draftwire/shared/text/paging";
import { counted, oneLine } from "@draftwire/shared/text/words";
import { compact } from "es-toolkit";
import { limitWord } from "../../blog/audience.ts";
import type { PostPage } from "../../blog/blog.ts";
import { type EntryType, type PostSummary, statusWord } from "../../blog/post.ts";

/** `snippets` are by id. */
export function viewPostList(
  { total, posts, hasMore }: PostPage,
  type: EntryType,
  paging: Paging,
  snippets?: ReadonlyMap<string, string>,
): string {
  if (total === 0) return `No ${type}s match.`;
  const lines = fitLines(
    posts,
    (post) => postLine(post, snippets?.get(post.id)),
    paging.maxBytes - HEADING_BYTES,
  );
  const last = posts[lines.length - 1];
  const goesOn = last !== undefined && (hasMore || lines.length < posts.length);
  return [
    `${counted(total, type)}, newest first${lines.length < total ? `; showing ${lines.length}` : ""}.`,
    ...(goesOn ? [moreLine(paging, last.position)] : []),
    "id | slug | status | date | title | tags | address",
    ...lines,
  ].join("\n");
}

function stateOf(post: PostSummary): string {
  const status = post.audience.kind === "private" ? "hidden" : statusWord(post);
  const limit = limitWord(post.audience);
  return limit === undefined ? status : `${status}, visibility: ${oneLine(limit)}`;
}

function postLine(post: PostSummary, snippet: string | undefined): string {
  const { id, slug = "-", date = "-", title, tags, url, visibility } = post;
  const address = visibility === "draft" ? undefined : url;
  const tagSlugs = tags.map((tag) => tag.slug).join(", ");
  const rest = address ? [tagSlugs || "-", address] : compact([tagSlugs]);
  const row = [id, slug, stateOf(post), date.slice(0, 10), oneLine(title), ...rest].join(" | ");
  return snippet ? `${row}\n  ${snippet}` : row;
}
