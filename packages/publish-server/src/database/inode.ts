import { statSync } from "node:fs";

/** Changes when the file is replaced, as by a restored backup. An open handle would stay with the old one. */
export function inodeOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}
