import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { attempt } from "es-toolkit";
import type { BodyFormat } from "../blog/body-format.ts";
import type { PostFields } from "../blog/post.ts";
import { type Slice, split } from "../comparing/slices.ts";
import { withEscapedMarks } from "../render/block-fields/typed-comments.ts";
import { withMarkdownNotes } from "./notes.ts";
import { asDrafted } from "./own-markdown.ts";
import type { Piece } from "./piece.ts";
import { htmlInMarkdown, markdownOf } from "./to-markdown.ts";

export function piecesOf(html: string, dialect: Dialect, format: BodyFormat): Piece[] {
  const slices = split(html, format, format.hasBareParagraphs(html));
  const pieces = slices.map((slice) => pieceOf(slice, dialect, format));
  return withMarkdownNotes(pieces, dialect, format);
}

export function pieceOf(slice: Slice, dialect: Dialect, format: BodyFormat): Piece {
  const source = withEscapedMarks(slice.source, format);
  const shown = format.asRendered?.(slice.source) ?? slice.shown;
  const markdown =
    fencedCard(source, dialect, format) ??
    format.asTyped(source) ??
    converted(withEscapedMarks(shown, format), dialect, format);
  return { ...slice, markdown: markdown ?? htmlInMarkdown(source), isHtml: markdown === undefined };
}

/** Undefined unless the block holds its own markdown. */
function fencedCard(source: string, dialect: Dialect, { markdownCards }: BodyFormat): string | undefined {
  const typed = markdownCards?.markdownOf(source);
  return typed === undefined ? undefined : markdownCards?.fenced(asDrafted(typed, dialect));
}

/** The converter gives up on some trees, such as one nested thousands deep. */
function converted(html: string, dialect: Dialect, format: BodyFormat): string | undefined {
  const markdown = attempt(() => markdownOf(html, dialect, format.annotations))[1] ?? undefined;
  // A comment that names its elements would stand above markdown, with nothing to close it.
  return markdown && format.namesElements(markdown) ? undefined : markdown;
}

/** The markdown that the blog stores, unless the post was written in HTML. */
export function ownMarkdown({ markdown, html }: PostFields): string | undefined {
  return markdown === undefined || (markdown.trim() === "" && html) ? undefined : markdown;
}

/** A post's body as a draft has it. */
export function bodyOf(post: PostFields, dialect: Dialect, format: BodyFormat): string {
  const own = ownMarkdown(post);
  const body =
    own === undefined ? joined(piecesOf(post.html ?? "", dialect, format)) : asDrafted(own, dialect);
  return `${body.replace(/^\s*\n/, "").trimEnd()}\n`;
}

export function joined(pieces: readonly Piece[]): string {
  return pieces.map(({ markdown }) => markdown).join("\n\n");
}
