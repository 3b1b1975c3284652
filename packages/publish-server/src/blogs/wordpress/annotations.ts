// What a save adds to a body, and a read takes out again, because the plan cannot know it.
import { withoutMark } from "./marks.ts";

const IMAGE = /<!-- wp:image (?:\{([^\n]*?)\} )?-->(\n<figure[^\n]*?<img) (?=src="([^"]*)")/g;
const IMAGE_WITH_ID =
  /<!-- wp:image \{"id":(\d+),?([^\n]*?)\} -->(\n<figure[^\n]*?<img) class="wp-image-\1" /g;

/** With its id in the library, an image is served in the size that the screen needs. */
export function withImageIds(html: string, idOf: (url: string) => number | undefined): string {
  return html.replace(IMAGE, (all, others: string | undefined, start: string, url: string) => {
    const id = others?.includes('"id":') ? undefined : idOf(url);
    return id
      ? `<!-- wp:image {"id":${id}${others ? `,${others}` : ""}} -->${start} class="wp-image-${id}" `
      : all;
  });
}

export function withoutAnnotations(html: string): string {
  return withoutMark(html).replace(
    IMAGE_WITH_ID,
    (_all, _id, others: string, start: string) => `<!-- wp:image ${others && `{${others}} `}-->${start} `,
  );
}
