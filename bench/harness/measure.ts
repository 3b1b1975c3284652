import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Each contender's median. They take turns, so a change in the machine's load hits all alike. */
export async function interleaved(
  rounds: number,
  contenders: readonly ((round: number) => Promise<number>)[],
): Promise<number[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) samples[index]?.push(await contender(round));
  }
  return samples.map(median);
}

/** A process's resident memory in MB: now, or at its highest where the system records that (Linux). */
export function memoryMb(pid: number | null, when: "now" | "peak"): number {
  const status = `/proc/${pid}/status`;
  const kilobytes = existsSync(status)
    ? new RegExp(`${when === "peak" ? "VmHWM" : "VmRSS"}:\\s+(\\d+)`).exec(readFileSync(status, "utf8"))?.[1]
    : execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" });
  return Number(kilobytes) / 1024;
}
