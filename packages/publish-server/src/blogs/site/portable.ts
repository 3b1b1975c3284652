// Plain HTML for what the editors have blocks of their own for.
import { embedHtml } from "@draftwire/shared/drafts/markdown/syntax/embeds";
import { escaped, tag } from "./html.ts";

export interface GalleryImage {
  readonly src: string;
  readonly alt: string;
  /** HTML. */
  readonly caption?: string | undefined;
  readonly href?: string | undefined;
}

/** `content` and `caption` are HTML. */
export function figureHtml(content: string, caption: string | undefined): string {
  return `<figure>${content}${caption ? `<figcaption>${caption}</figcaption>` : ""}</figure>`;
}

/** `words` is HTML. */
export function linkHtml(href: string, words: string = escaped(href)): string {
  return `${tag("a", { href })}${words}</a>`;
}

export function galleryHtml(images: readonly GalleryImage[], caption?: string): string {
  const figures = images.map(({ src, alt, caption, href }) => {
    const image = tag("img", { src, alt });
    return figureHtml(href ? linkHtml(href, image) : image, caption);
  });
  return figureHtml(figures.join(""), caption).replace("<figure>", '<figure class="gallery">');
}

/** A player where there is one that needs no script, and else a link. */
export function playerHtml(url: string): string {
  return embedHtml(url, url, { alt: "" }) ?? linkHtml(url);
}
