import type { PrivateFile } from "../folder/private-files.ts";
import type { Reference } from "../links/targets.ts";
import type { Finding } from "./findings.ts";

/** What the plan and `check_drafts` both say. An embedded file blocks the post, and a link shows as its text. */
export function privateFileFinding({ path, reason }: PrivateFile, { isEmbed }: Reference): Finding {
  return isEmbed
    ? { kind: "privateFile", subject: `${path}, as ${reason}` }
    : { kind: "unlinked", subject: `${path}, which is not copied, as ${reason}` };
}
