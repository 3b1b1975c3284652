import { createHash } from "node:crypto";

/** The first `length` hex digits of a SHA-256. */
export function digest(content: string | Uint8Array, length: number = 64): string {
  return createHash("sha256").update(content).digest("hex").slice(0, length);
}
