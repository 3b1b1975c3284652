// What neither kind of site can make of a header.
import { IMAGE, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import type { PostWrite } from "../../blog/declaration.ts";
import { fieldNamed } from "../../blog/fields.ts";
import { firstEntry } from "../../blog/header-keys.ts";
import type { Remark } from "../../remarks/remark.ts";
import { unlinkableTargets } from "./captions.ts";

export function headerRemarks(write: PostWrite): Remark[] {
  return [...imageBlockers(write), ...captionNotices(write)];
}

/** A site takes any file for these, and shows a broken picture. */
function imageBlockers({ fields, existing }: PostWrite): Remark[] {
  const images = [
    { name: "cover", url: fields.cover, present: existing?.cover },
    { name: "share_image", url: fields.extra.share_image, present: existing?.extra.share_image },
  ];
  return images
    .filter(({ url, present }) => url !== undefined && url !== present && isOtherMedia(url))
    .map(({ name }) => ({ code: "notAnImage", field: fieldNamed(name).label }));
}

function isOtherMedia(url: string): boolean {
  const path = url.replace(/[?#].*/, "");
  return MEDIA.test(path) && !IMAGE.test(path);
}

function captionNotices({ fields, header }: PostWrite): Remark[] {
  const typed = firstEntry(header, fieldNamed("cover_caption_text").keys ?? [])?.value;
  // A caption that stays as it is typed was pulled, and the blog has those brackets as text.
  if (typeof typed !== "string" || !fields.cover || typed.trim() === fields.extra.cover_caption_text)
    return [];
  const targets = unlinkableTargets(typed);
  return targets.length > 0 ? [{ code: "captionLinksLeftOut", targets }] : [];
}
