import type { Draft } from "@draftwire/shared/drafts/draft";
import { UserError } from "@draftwire/shared/errors";
import type { Paging } from "@draftwire/shared/text/cursor";
import { textPage } from "@draftwire/shared/text/paging";

export interface Page {
  readonly text: string;
  readonly start: number;
  /** The next page's position. */
  readonly next: string | undefined;
}

/** Throws the reason for a file whose text cannot be had. */
export function checkReadable({ path, text, problems }: Draft): void {
  const cause = text === "" ? problems.find(({ line }) => line === undefined) : undefined;
  if (cause) throw new UserError(`${path}: ${cause.message}`);
}

/** A page of `text`, which is all or part of a draft. Pages of two versions are never joined. */
export function pageOf(text: string, version: string, paging: Paging, maxBytes: number): Page {
  const [offset, pagedVersion = version] = paging.position?.split("-") ?? [0];
  if (pagedVersion !== version) {
    throw new UserError("The draft has changed since the previous page. Read it again without the cursor.");
  }
  const start = Number(offset);
  const page = textPage(text, start, maxBytes);
  const end = start + page.length;
  return { text: page, start, next: end < text.length ? `${end}-${version}` : undefined };
}
