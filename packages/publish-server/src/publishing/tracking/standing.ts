// What a link keeps of whether its draft was meant for readers.
import type { Draft } from "@draftwire/shared/drafts/draft";
import { optInAmong } from "@draftwire/shared/drafts/folder/opt-in";
import { marksIn } from "@draftwire/shared/drafts/header/marks";
import type { Link } from "../../ledger/records.ts";

/** To show a note that is not ready is no choice to show it once it is private. */
export function standingOf({ status, hold }: Draft): Link["draft"]["status"] {
  return hold?.isPrivate ? "private" : status;
}

/** The header key with which the note asks to be published. */
export function optInKeyOf({ path, header }: Draft): string | undefined {
  return optInAmong(path, marksIn(header))?.key;
}
