// Markdown that the blog stores was not written for Draftwire, which would take parts of it out.
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers, type Span } from "@draftwire/shared/drafts/markdown/spans";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { hunksOf } from "../comparing/hunks.ts";
import type { Article } from "../render/article.ts";
import { addsScripts } from "../render/sanitiser/scripts.ts";

/** Renders this text as the draft's body. */
export type Render = (body: string) => Promise<Article>;

export interface EditedMarkdown {
  /** To be stored. */
  readonly markdown: string;
  readonly before: Article;
  readonly after: Article;
  /** True when all that rendering would take out of the blog's text is still there. */
  readonly isWhole: boolean;
}

const ESCAPED_PERCENTS = "%\\%";

/** The blog's markdown as a draft has it: readers see its `%%`, so that must open no comment. */
export function asDrafted(stored: string, dialect: Dialect): string {
  const markdown = withLineFeeds(stored);
  if (!markdown.includes("%%")) return markdown;
  const code = Revision.of(markdown, dialect).survey.verbatim();
  return markdown.replace(/%(?=%)/g, (sign, at: number) => (covers(code, at) ? sign : "%\\"));
}

/** The `typed` text as it is rendered, but for the changes that rendering would also make to the `stored` one. */
export async function editedMarkdown(
  stored: string,
  typed: string,
  render: Render,
  dialect: Dialect,
): Promise<EditedMarkdown> {
  const drafted = asDrafted(stored, dialect);
  const [before, after] = [await render(drafted), await render(typed)];
  const own = changesOf(drafted, before.markdown);
  const held = new Set(own.map(({ key }) => key));
  const kept = held.size > 0 ? changesOf(typed, after.markdown).filter(({ key }) => held.has(key)) : [];
  const restored =
    kept
      .map(({ start, was }, index) => after.markdown.slice(kept[index - 1]?.end ?? 0, start) + was)
      .join("") + after.markdown.slice(kept.at(-1)?.end ?? 0);
  // Read as HTML, as some parser might, what is put back must not frame a script of the writer's.
  const isSafe = kept.length === 0 || !addsScripts(restored, drafted, after.markdown);
  const text = (isSafe ? restored : after.markdown).trimEnd();
  const isWhole = isSafe && kept.length >= own.length;
  if (text.trim() === drafted.trim()) return { markdown: stored, before, after, isWhole: true };

  const isEscaped = drafted.includes(ESCAPED_PERCENTS) && !stored.includes(ESCAPED_PERCENTS);
  const lines = (isEscaped ? text.replace(/%\\(?=%)/g, "%") : text).split("\n");
  const markdown =
    lines.join(stored.includes("\r\n") ? "\r\n" : "\n") + stored.slice(stored.trimEnd().length);
  return { markdown, before, after, isWhole };
}

/** What rendering made of `was`, and where that stands in the rendered text. */
interface Change extends Span {
  readonly was: string;
  readonly key: string;
}

/** Compares lines, and then the words of those that differ. */
function changesOf(typed: string, rendered: string): Change[] {
  const between = (was: string, now: string, offset: number, [unit, ...finer]: RegExp[]): Change[] => {
    const [first, second] = unit ? [was.match(unit) ?? [], now.match(unit) ?? []] : [[], []];
    const hunks = unit && hunksOf(first, second);
    if (!hunks) return [{ start: offset, end: offset + now.length, was, key: `${was}\0${now}` }];
    const starts = [offset];
    for (const { length } of second) starts.push((starts.at(-1) ?? 0) + length);
    return hunks.flatMap(({ start, end, from, to }) =>
      between(first.slice(start, end).join(""), second.slice(from, to).join(""), starts[from] ?? 0, finer),
    );
  };
  return between(typed.trimEnd(), rendered.trimEnd(), 0, [/[^\n]*\n|[^\n]+/g, /\s+|\S+/g]);
}
