import { UserError } from "@draftwire/shared/errors";
import { moreLine, type Paging } from "@draftwire/shared/text/cursor";
import { digest } from "@draftwire/shared/text/digest";
import { HEADING_BYTES, textPage } from "@draftwire/shared/text/paging";

/** One page of a long text. The cursor fails if the text has changed, rather than skip or repeat a part. */
export function documentPage(text: string, paging: Paging): string {
  const mark = digest(text, 6);
  const [offset = "0", seen = mark] = paging.position?.split("-") ?? [];
  if (seen !== mark) throw new UserError("This changed since the previous page. Call again without cursor.");
  const start = Number(offset);
  const page = textPage(text, start, paging.maxBytes - HEADING_BYTES);
  const end = start + page.length;
  if (page.length === text.length) return page;
  const more = end < text.length ? [moreLine(paging, `${end}-${mark}`)] : [];
  return [`Characters ${start + 1}-${end} of ${text.length}.`, ...more, page].join("\n");
}
