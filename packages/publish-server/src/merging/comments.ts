// A comment outlives the words around it.
import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import { countBy } from "es-toolkit";

/** Some of a draft, and what is private in it. */
export interface Typed {
  readonly text: string;
  readonly hidden: readonly Span[];
}

export function typedIn({ text, hidden }: Typed, { start, end }: Span): Typed {
  const inside = hidden.filter((span) => span.start >= start && span.end <= end);
  return {
    text: text.slice(start, end),
    hidden: inside.map((span) => ({ start: span.start - start, end: span.end - start })),
  };
}

export function commentsOf({ text, hidden }: Typed): string[] {
  return hidden.map(({ start, end }) => text.slice(start, end).trim());
}

/** Each on a line of its own. One that needs its surroundings, as a remark in a formula does, gets marks of its own. */
export function commentLines(typed: Typed): string[] {
  return commentsOf(typed).map((comment) => {
    if (withoutComments(comment).revision.markdown.trim() === "") return comment;
    return comment.includes("-->") ? `%% ${comment} %%` : `<!-- ${comment} -->`;
  });
}

/** Whether all that was private is still there, and still private. */
export function keepsPrivate(before: Typed, after: Typed): boolean {
  const hidden = commentsOf(after).join("\n");
  const counts = Object.entries(countBy(commentsOf(before), (comment) => `:${comment}`));
  return counts.every(([key, count]) => hidden.split(key.slice(1)).length > count);
}
