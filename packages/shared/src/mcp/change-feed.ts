import type { Server } from "@modelcontextprotocol/server";
import { messageOf } from "../errors.ts";
import { log } from "../log.ts";
import type { ResourceChange, ServerDefinition } from "./definition.ts";

type Listener = (change: ResourceChange) => void;

/** Shares a server's one watcher among its clients, and starts it only when the first one listens. */
export class ChangeFeed {
  private readonly definition: ServerDefinition;
  private readonly listeners: Set<Listener> = new Set();
  private watching: Promise<void> | undefined;

  constructor(definition: ServerDefinition) {
    this.definition = definition;
  }

  /** Resolves once changes are being seen. Adding a listener twice is harmless. */
  async add(listener: Listener): Promise<void> {
    this.listeners.add(listener);
    this.watching ??= this.definition
      .watch?.((change) => {
        for (const each of this.listeners) each(change);
      })
      .catch((error: unknown) => {
        this.watching = undefined;
        log("warn", `Changes are not being watched: ${messageOf(error)}`);
      });
    await this.watching;
  }

  remove(listener: Listener): void {
    this.listeners.delete(listener);
  }
}

export function notifyChange(server: Server, change: ResourceChange): void {
  const sent =
    change.kind === "list"
      ? server.sendResourceListChanged()
      : server.sendResourceUpdated({ uri: change.uri });
  sent.catch((error: unknown) => log("debug", `A change was not delivered: ${messageOf(error)}`));
}

/** Before 2026-07-28 the server itself tracks subscribers. Returns the function that starts the reports. */
export function handleSubscriptions(server: Server, feed: ChangeFeed): () => Promise<void> {
  const subscribed = new Set<string>();
  const listener: Listener = (change) => {
    if (change.kind === "list" || subscribed.has(change.uri)) notifyChange(server, change);
  };
  server.setRequestHandler("resources/subscribe", async ({ params }) => {
    subscribed.add(params.uri);
    await feed.add(listener);
    return {};
  });
  server.setRequestHandler("resources/unsubscribe", ({ params }) => {
    subscribed.delete(params.uri);
    return {};
  });
  server.onclose = () => feed.remove(listener);
  return () => feed.add(listener);
}
