import type { Paging } from "@draftwire/shared/text/cursor";
import { oneLine } from "@draftwire/shared/text/words";
import { audienceWord } from "../../blog/audience.ts";
import { fieldNamed, nameFields } from "../../blog/fields.ts";
import { type StoredPost, statusWord, type Tag } from "../../blog/post.ts";
import { previewOf, previewRemark } from "../../blog/preview.ts";
import type { HistoryEntry } from "../../ledger/records.ts";
import type { Publisher } from "../../publishing/publisher.ts";
import { findPost } from "../../publishing/tracking/find-posts.ts";
import { editedOnBlog, lastChangeTo, linkTo } from "../../publishing/tracking/track.ts";
import { wordsOf } from "../../remarks/remark.ts";
import { documentPage } from "./document.ts";

const HISTORY_SHOWN = 10;

/** A stored post with its history, a page at a time. */
export async function viewPost(
  publisher: Publisher,
  reference: string,
  wantsHtml: boolean,
  paging: Paging,
): Promise<string> {
  const post = await findPost(publisher.blog, reference);
  const link = await linkTo(publisher, post);
  const history =
    link || (await lastChangeTo(publisher, post, link))
      ? await publisher.ledger.changes.history(post.id)
      : [];
  const edited = link ? editedOnBlog(post, link) : [];
  const preview = previewOf(publisher.blog, post);
  const isHtml = post.markdown === undefined || (wantsHtml && post.html !== undefined);
  const facts: [string, string | undefined][] = [
    ["id", post.id],
    ["type", post.type === "page" ? "page" : undefined],
    ["title", post.title],
    ["slug", post.slug],
    ["status", statusWord(post)],
    ["visibility", audienceWord(post.audience)],
    ["date", post.date],
    ["url", post.url],
    ["preview", preview && `${preview.url} (${wordsOf(previewRemark(preview, post), "model")})`],
    ["editor", publisher.blog.editorUrlOf?.(post)],
    ["tags", slugs(post.tags)],
    ["categories", slugs(post.categories)],
    ["excerpt", post.excerpt],
    ["cover", post.cover],
    ...headerFacts(post),
    ["draft", link ? link.path : "none"],
    ["edited on the blog since", nameFields(edited)],
  ];
  const lines = [
    ...facts.flatMap(([name, value]) => (value ? [`${name}: ${oneLine(value, 500)}`] : [])),
    ...historyLines(history),
    `body (${isHtml ? "HTML" : "markdown"}):`,
    (isHtml ? post.html : post.markdown) ?? "",
  ];
  return documentPage(lines.join("\n"), paging);
}

/** The post's other fields, by the header keys that set them. */
function headerFacts(post: StoredPost): [string, string][] {
  return Object.entries(post.extra).flatMap(([name, value]): [string, string][] => {
    const { keys: [key] = [], isSecret, usual } = fieldNamed(name);
    return key === undefined || isSecret || value === usual?.(post) ? [] : [[key, value]];
  });
}

function historyLines(history: readonly HistoryEntry[]): string[] {
  if (history.length === 0) return [];
  const heading =
    history.length > HISTORY_SHOWN ? `last ${HISTORY_SHOWN} of ${history.length} changes` : "newest first";
  const entries = history
    .slice(0, HISTORY_SHOWN)
    .map(
      ({ at, action, approver, route, phase }) =>
        `  ${at.slice(0, 19)}Z ${action} by ${oneLine(approver, 80)} (${route})${phase === "undone" ? ", undone" : ""}`,
    );
  return [`history (${heading}):`, ...entries];
}

function slugs(tags: readonly Tag[]): string {
  return tags.map(({ slug }) => slug).join(", ");
}
