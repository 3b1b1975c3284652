import { messageOf, UserError } from "./errors.ts";
import { log } from "./log.ts";
import { redact } from "./secrets.ts";

/** What to tell the caller about an error: no stack trace and no secret. A fault of ours is logged whole. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return redact(error.message);
  log("error", error instanceof Error ? (error.stack ?? error.message) : String(error));
  return redact(`Unexpected failure: ${messageOf(error)}. The server's log (stderr) has the details.`);
}
