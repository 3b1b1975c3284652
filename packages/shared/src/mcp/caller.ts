import type { ServerContext } from "@modelcontextprotocol/server";
import type { RemoteCaller } from "./context.ts";

export const READ_SCOPE = "draftwire:read";
export const WRITE_SCOPE = "draftwire:write";

/** The HTTP layer passes every request an `authInfo` whose `clientId` identifies the caller. */
export function callerOf(context: ServerContext): RemoteCaller | undefined {
  if (context.http === undefined) return undefined;
  const { authInfo } = context.http;
  return { id: authInfo?.clientId ?? "anonymous", mayWrite: authInfo?.scopes.includes(WRITE_SCOPE) ?? false };
}
