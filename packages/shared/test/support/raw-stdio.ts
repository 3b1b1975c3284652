import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { INITIALIZE } from "./messages.ts";

/** A server's pipes with no SDK in between, for input that no client would send. */
export function spawnRaw(command, args, options = {}) {
  const child = spawn(command, args, options);
  const closed = once(child, "close");
  onTestFinished(() => void child.kill());
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  /** Throws if stdout holds a line that is not JSON. */
  const messages = () =>
    output.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const answer = async (id) => {
    const find = () => messages().find((message) => message.id === id);
    await expect.poll(find, { timeout: 60_000, interval: 10 }).toBeDefined();
    return find();
  };
  const request = (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return answer(message.id);
  };
  return { child, closed, output, messages, answer, request, initialize: () => request(INITIALIZE) };
}
