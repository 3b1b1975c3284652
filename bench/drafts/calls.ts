import type { Session } from "@draftwire/shared/testing/client";
import type { Scratch } from "@draftwire/shared/testing/files";
import { connectOver, type Transport } from "../harness/sessions.ts";

export function connectDrafts(
  folder: string,
  scratch: Scratch,
  transport: Transport = "stdio",
): Promise<Session> {
  return connectOver(transport, "drafts", [folder, "--write", "--data", scratch.folder()]);
}
