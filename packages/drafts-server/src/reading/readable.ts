import type { Draft } from "@draftwire/shared/drafts/draft";
import { UserError } from "@draftwire/shared/errors";

/** Throws the reason for a file whose text cannot be had. */
export function checkReadable({ path, text, problems }: Draft): void {
  const cause = text === "" ? problems.find(({ line }) => line === undefined) : undefined;
  if (cause) throw new UserError(`${path}: ${cause.message}`);
}
