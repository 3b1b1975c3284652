import { Writable } from "node:stream";
import { INVALID_REQUEST, type Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { log } from "../log.ts";
import { notifyChange } from "./change-feed.ts";
import type { ResourceChange } from "./definition.ts";
import { limitLines } from "./line-limit.ts";
import type { Service } from "./service.ts";

/** Above the largest draft, even when every character of it is escaped. */
const MAX_MESSAGE_MB = 64;

/** Serves until stdin closes or a signal arrives. Running calls are aborted by then. */
export function serveOverStdio(service: Service): Promise<void> {
  const lines = limitLines(MAX_MESSAGE_MB * 1024 * 1024, (id) => {
    const message = `A message may hold at most ${MAX_MESSAGE_MB} MB. This one was dropped; send less at once.`;
    log("warn", message);
    transport
      .send({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } })
      .catch(transport.onerror);
  });
  const transport = new StdioServerTransport(lines, claimStdout(), {
    maxBufferSize: Number.POSITIVE_INFINITY,
  });
  process.stdin.on("error", (error) => lines.destroy(error)).pipe(lines);
  let server: Server | undefined;
  const connection = serveStdio(
    ({ era }) => {
      server = service.createServer(era);
      return server;
    },
    { transport, onerror: (error) => log("warn", error.message) },
  );

  // The SDK answers subscriptions/listen before any handler sees it, and filters what is then sent.
  const forward = (change: ResourceChange): void => server && notifyChange(server, change);
  const { onmessage, onclose } = transport;
  transport.onmessage = (message) => {
    if ("method" in message && message.method === "subscriptions/listen") {
      void service.changes.add(forward).then(() => onmessage?.(message));
    } else {
      onmessage?.(message);
    }
  };

  return new Promise((resolve) => {
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => void connection.close());
  });
}

/** Returns the only way to the real stdout; whatever else prints there, a dependency too, goes to stderr. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const protocol = new Writable({
    decodeStrings: false,
    write: (chunk: string, _encoding, done) => write(chunk, done),
  });
  // Each message that waits for a slow reader adds listeners.
  protocol.setMaxListeners(0);
  process.stdout.on("error", (error) => protocol.destroy(error));
  return protocol;
}
