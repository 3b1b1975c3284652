import { once } from "es-toolkit";
import type { Approvals } from "../approval/approvals.ts";
import type { Connections, OpenBlog } from "../connections.ts";
import type { Publisher } from "../publishing/publisher.ts";
import type { Settings } from "../settings.ts";

/** What the tools of one server share. Each part loads on first use, so the handshake pays for none. */
export interface Services {
  connections(): Promise<Connections>;
  approvals(): Promise<Approvals>;
  publisher(): Promise<Publisher>;
  close(): Promise<void>;
}

export function createServices(settings: Settings, open?: OpenBlog): Services {
  const closers: (() => Promise<void>)[] = [];
  const connections = once(async () => {
    const opened = new (await import("../connections.ts")).Connections(settings, open);
    closers.push(() => opened.close());
    return opened;
  });
  const approvals = once(async () => {
    const opened = new (await import("../approval/approvals.ts")).Approvals(settings);
    closers.unshift(() => opened.reviews.closeAll());
    return opened;
  });
  return {
    connections,
    approvals,
    publisher: async () => (await connections()).publisher(),
    close: async () => {
      for (const close of closers) await close();
    },
  };
}
