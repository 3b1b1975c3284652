import { createInterface } from "node:readline/promises";
import { UserError } from "@draftwire/shared/errors";
import { ANSWER_WINDOW_MS } from "@draftwire/shared/mcp/forms";
import { Connections } from "../connections.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { remarkOf } from "../remarks/failure.ts";
import { wordsOf } from "../remarks/remark.ts";
import type { Settings } from "../settings.ts";

export interface Consent {
  readonly yes: boolean;
  readonly overwrite: boolean;
  readonly post?: string | undefined;
}

export async function withPublisher(
  settings: Settings,
  work: (publisher: Publisher) => Promise<number>,
): Promise<number> {
  const connections = new Connections(settings);
  try {
    connections.folder.root();
    return await work(await connections.publisher());
  } catch (error) {
    throw inTerminalWords(error);
  } finally {
    await connections.close();
  }
}

/** An error's own message is the model's, and may name tools. */
export function inTerminalWords(error: unknown): unknown {
  return error instanceof UserError
    ? new UserError(wordsOf(remarkOf(error), "terminal"), { cause: error })
    : error;
}

export async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new UserError(
      "Nothing was written: there is no terminal to ask on. Run this in a terminal, or pass --yes.",
    );
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const asked = terminal.question(`${question} [y/N] `, { signal: AbortSignal.timeout(ANSWER_WINDOW_MS) });
  const answer = await Promise.race([asked.catch(() => ""), closed]);
  terminal.close();
  const isYes = /^y(es)?$/i.test(answer.trim());
  if (!isYes) console.log("Nothing was written.");
  return isYes;
}

/** A log gets a line now and then, and none for a job that is soon over. */
const LOG_EVERY_MS = 2000;
let loggedAt: number = Date.now();

export function showProgress(done: number, total: number): void {
  const width = 30;
  const bar = "#".repeat(Math.round((done / total) * width)).padEnd(width, "-");
  if (process.stderr.isTTY) process.stderr.write(`\r[${bar}] ${done}/${total}${done === total ? "\n" : ""}`);
  else if (done < total && Date.now() - loggedAt >= LOG_EVERY_MS) {
    loggedAt = Date.now();
    console.error(`${done}/${total}`);
  }
}
