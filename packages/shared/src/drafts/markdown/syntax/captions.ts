// An image that is alone in its paragraph shows its title as a caption.
import { escapeUTF8 as escapeHtml } from "entities/escape";
import type { MarkdownIt, Token } from "markdown-it";
import { embedHtml, titleOf } from "./embeds.ts";

/** The image of the paragraph that opens at this index, if it is all that the paragraph has and it has a title. */
function captionedImage(tokens: readonly Token[], index: number): Token | undefined {
  const open = tokens[index];
  const children = tokens[index + 1]?.children ?? [];
  // The items of a tight list are no paragraphs, and a footnote's last one ends with a link back.
  if (open?.type !== "paragraph_open" || open.hidden || tokens[index + 2]?.type !== "paragraph_close")
    return undefined;
  const isLinked = children.length === 3 && children[0]?.type === "link_open";
  const image = isLinked ? children[1] : children.length === 1 ? children[0] : undefined;
  if (image?.type !== "image" || !titleOf(image)?.trim()) return undefined;
  const src = String(image.attrGet("src"));
  return embedHtml(src, src, { alt: "" }) === undefined ? image : undefined;
}

export function captions(md: MarkdownIt): void {
  const { rules } = md.renderer;
  rules.paragraph_open = (tokens, index, options, _env, renderer) => {
    const open = tokens[index];
    const image = captionedImage(tokens, index);
    if (!open || !image) return renderer.renderToken(tokens, index, options);
    image.meta = { ...image.meta, isCaptioned: true };
    return `<figure${renderer.renderAttrs(open)}>`;
  };
  rules.paragraph_close = (tokens, index, options, _env, renderer) => {
    const image = captionedImage(tokens, index - 2);
    if (!image) return renderer.renderToken(tokens, index, options);
    return `<figcaption>${escapeHtml(titleOf(image) ?? "")}</figcaption></figure>\n`;
  };
}
