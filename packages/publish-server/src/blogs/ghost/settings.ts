// A post's settings, which Ghost's pages have too.
import { compact } from "es-toolkit";
import type { HeldField, PostWrite } from "../../blog/declaration.ts";
import { type FieldName, fieldNamed } from "../../blog/fields.ts";
import { firstEntry } from "../../blog/header-keys.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import { captionHtml, storedCaption } from "../site/captions.ts";

const COVER_WORDS = ["cover_alt_text", "cover_caption_text"];

/** `absolute` gives an address as Ghost stores it. */
export function heldSettings(absolute: (url: string) => string): Record<FieldName, HeldField> {
  return {
    featuring: { initial: "false" },
    cover_alt_text: { initial: "", maxLength: 191 },
    cover_caption_text: { initial: "", stored: (text) => storedCaption(text, absolute) },
    search_title: { initial: "", maxLength: 300 },
    search_description: { initial: "", maxLength: 500 },
    share_image: { initial: "", maxLength: 2000, stored: absolute },
  };
}

/** By field: what is sent when that changes. `exactCaption` is the HTML that an undo brings back. */
export function settingValues({ extra }: PostFields, exactCaption: unknown): Record<FieldName, object> {
  return {
    featuring: { featured: extra.featuring === "true" },
    cover_alt_text: { feature_image_alt: extra.cover_alt_text || null },
    cover_caption_text: {
      feature_image_caption: exactCaption ?? (captionHtml(extra.cover_caption_text ?? "") || null),
    },
    search_title: { meta_title: extra.search_title || null },
    search_description: { meta_description: extra.search_description || null },
    share_image: { og_image: extra.share_image || null },
  };
}

/** Quotes the words that go with the old cover, where the header has none in their place. */
export function coverNotices({ fields, existing, header }: PostWrite): Remark[] {
  if (!existing || fields.cover === existing.cover) return [];
  const unnamed = COVER_WORDS.filter((name) => !firstEntry(header, fieldNamed(name).keys ?? []));
  const words = compact(unnamed.map((name) => existing.extra[name]));
  return words.length > 0 ? [{ code: "coverWordsCleared", words }] : [];
}
