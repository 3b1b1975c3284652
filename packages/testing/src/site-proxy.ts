// An HTTP proxy on 127.0.0.1 that stands for whatever can go wrong between Draftwire and a site.
import { once } from "node:events";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { freePort } from "./database-servers.ts";
import type { Fault } from "./proxy.ts";

/** What makes each read's address unlike any other. */
const RANDOM_PART = /[?&]draftwire=[\w-]+$/;

/** Given in place of the site's answer. */
export interface StandIn {
  readonly status: number;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: string;
  /** The site gets the request all the same. */
  readonly isDelivered?: boolean;
}

export interface SiteProxy {
  readonly url: string;
  /** Sees each request as its method and decoded path without the random part, and may change its headers. */
  hook: ((line: string, request: IncomingMessage) => Fault | StandIn | undefined) | undefined;
  readonly requests: string[];
  /** Resolves once the site has finished all that was passed on. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

export async function startSiteProxy(home: string): Promise<SiteProxy> {
  const underWay = new Set<Promise<unknown>>();
  const forward = async (from: IncomingMessage, body: Buffer): Promise<[IncomingMessage, Buffer]> => {
    const headers = { ...from.headers, host: new URL(home).host, connection: "close" };
    const outgoing = request(home + from.url, { method: from.method, headers }).end(body);
    const answer = await new Promise<IncomingMessage>((resolve, reject) =>
      outgoing.on("response", resolve).on("error", reject),
    );
    return [answer, await buffer(answer)];
  };
  const server = createServer((from, to) => {
    const work = async (): Promise<void> => {
      const body = await buffer(from);
      const line = `${from.method} ${decodeURIComponent(from.url ?? "").replace(RANDOM_PART, "")}`;
      proxy.requests.push(line);
      const fault = proxy.hook?.(line, from) ?? "pass";
      const isDelivered =
        typeof fault === "string" ? fault !== "cut" && fault !== "stall" : fault.isDelivered;
      const [answer, bytes] = isDelivered ? await forward(from, body) : [];
      if (typeof fault !== "string") to.writeHead(fault.status, fault.headers).end(fault.body);
      else if (fault.startsWith("cut")) to.destroy();
      else if (fault === "pass") to.writeHead(answer?.statusCode ?? 502, answer?.headers).end(bytes);
    };
    const done: Promise<unknown> = work()
      .catch(() => to.destroy())
      .finally(() => underWay.delete(done));
    underWay.add(done);
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const proxy: SiteProxy = {
    url: `http://127.0.0.1:${port}`,
    hook: undefined,
    requests: [],
    idle: async () => void (await Promise.all(underWay)),
    close: async () => server.close().closeAllConnections(),
  };
  return proxy;
}
