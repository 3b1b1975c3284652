import type { ServerContext } from "@modelcontextprotocol/server";
import { messageOf } from "../errors.ts";
import { log } from "../log.ts";
import type { Paging } from "../text/cursor.ts";
import { callerOf } from "./caller.ts";
import type { CallContext } from "./context.ts";

export function createCallContext(context: ServerContext, paging: Paging): CallContext {
  const { signal, notify, _meta } = context.mcpReq;
  const progressToken = _meta?.progressToken;
  let progress = 0;
  return {
    signal,
    paging,
    caller: callerOf(context),
    progress(message: string): void {
      if (progressToken === undefined || signal.aborted) return;
      progress += 1;
      notify({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(
        (error: unknown) => log("debug", `Progress was not delivered: ${messageOf(error)}`),
      );
    },
  };
}
