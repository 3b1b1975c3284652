import type { Paging } from "@draftwire/shared/text/cursor";
import { oneLine } from "@draftwire/shared/text/words";
import { audienceWord } from "../../blog/audience.ts";
import { fieldNamed, nameFields } from "../../blog/fields.ts";
import { statusWord, type Tag } from "../../blog/post.ts";
import type { HistoryEntry } from "../../ledger/records.ts";
import type { Publisher } from "../../publishing/publisher.ts";
import { editedOnBlog, findPost, lastChangeTo, linkTo } from "../../publishing/tracking/track.ts";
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
  const isHtml = post.markdown === undefined || (wantsHtml && post.html !== undefined);
  const facts: [string, string | undefined][] = [
    ["id", post.id],
    ["title", post.title],
    ["slug", post.slug],
    ["status", statusWord(post.visibility)],
    ["visibility", audienceWord(post.audience)],
    ["date", post.date],
    ["url", post.url],
    ["tags", slugs(post.tags)],
    ["categories", slugs(post.categories)],
    ["excerpt", post.excerpt],
    ["cover", post.cover],
    ...Object.entries(post.extra).filter(([name]) => fieldNamed(name).keys && !fieldNamed(name).isSecret),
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
