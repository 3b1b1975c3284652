// What the real WordPress and the real Ghost of the tests have in common.
import type { ChildProcess } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";

export interface SiteServer {
  readonly home: string;
  /** For DRAFTWIRE_SITE_KEY, with every right. */
  readonly key: string;
  /** Calls its API directly, as its own editor would. Rejects unless it succeeds. */
  api<Result>(method: string, path: string, body?: unknown): Promise<Result>;
  /** The addresses of the uploaded files, without their smaller copies. */
  uploads(): Promise<string[]>;
  /** Removes every post, page, tag and upload. */
  empty(): Promise<void>;
  stop(): Promise<void>;
}

export async function callJson<Result>(
  url: string,
  method: string,
  headers: Record<string, string>,
  body: unknown,
): Promise<Result> {
  // A test that blocks for a while would find a kept connection timed out.
  const all = { ...headers, "content-type": "application/json", connection: "close" };
  const response = await fetch(url, { method, headers: all, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url} gave ${response.status}: ${text.slice(0, 500)}`);
  return JSON.parse(text || "null");
}

export async function untilUp(
  url: string,
  child: ChildProcess,
  output: () => string = () => "",
): Promise<void> {
  for (const deadline = Date.now() + 170_000; ; await delay(100)) {
    // A request that arrives while the server boots may never be answered.
    const response = await fetch(url, { signal: AbortSignal.timeout(10_000) }).catch(() => undefined);
    if (response?.ok) return;
    if (child.exitCode === null && Date.now() < deadline) continue;
    child.kill("SIGKILL");
    throw new Error(`${url} did not come up. ${output().slice(-2000)}`);
  }
}
