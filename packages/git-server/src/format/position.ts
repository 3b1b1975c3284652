import { UserError } from "@draftwire/shared/errors";
import type { Paging } from "@draftwire/shared/text/cursor";

/** Where the next page starts: counts, digests and pinned commit ids. */
export type Position = readonly (string | number)[];

/** Short enough to cost few tokens, and long enough to stay unique. */
export function pin(id: string): string {
  return id.slice(0, 12);
}

/** The fields of the position; none on the first page. */
export function positionOf({ position }: Paging): string[] {
  const fields = position?.split("_") ?? [];
  // Some fields become arguments of git, and a cursor's checksum is no signature.
  if (fields.every((field) => /^[0-9a-f]*$/.test(field))) return fields;
  throw new UserError("This cursor is not one that this server gave. Leave it out to start again.");
}

export function changedSinceLastPage(what: string): UserError {
  return new UserError(`${what} changed since the previous page. Leave out the cursor to start again.`);
}
