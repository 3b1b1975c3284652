// The images that a header names besides its cover, such as the one for shared links.

import { isBlocker, sentenceOf } from "@draftwire/shared/drafts/body/findings";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { quoted } from "@draftwire/shared/text/words";
import { uniqBy } from "es-toolkit";
import type { Declaration } from "../../blog/declaration.ts";
import { fieldNamed } from "../../blog/fields.ts";
import { firstEntry } from "../../blog/header-keys.ts";
import type { Article } from "../../render/article.ts";
import type { ArticleRenderer } from "../../render/renderer.ts";

/** The article with the address and the file of each. One that is neither on the web nor in the folder gets the cause. */
export async function withHeaderImages(
  renderer: ArticleRenderer,
  holds: Declaration,
  draft: Draft,
  article: Article,
): Promise<Article> {
  let result = article;
  for (const name of Object.keys(holds.fields)) {
    const { setting, keys = [] } = fieldNamed(name);
    const typed = setting === "image" ? firstEntry(draft.header, keys)?.value : undefined;
    if (typeof typed !== "string") continue;
    const { url, file, problem } = await renderer.headerImage(draft, typed.trim());
    if (url === undefined) {
      const fault =
        problem && isBlocker(problem)
          ? sentenceOf(problem)
          : `${quoted(typed)} is neither a web address nor an image in the drafts folder.`;
      result = { ...result, headerImageFaults: { ...result.headerImageFaults, [name]: fault } };
      continue;
    }
    const media = uniqBy([...result.media, ...(file ? [file] : [])], (each) => each.name);
    result = { ...result, media, headerImages: { ...result.headerImages, [name]: url } };
  }
  return result;
}
