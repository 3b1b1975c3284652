/** Its message follows the file's name: "holds …". */
export class Uncleanable extends Error {}

/** Unlike `subarray`, it refuses a part that reaches past the end. */
export function part(bytes: Buffer, start: number, length: number): Buffer {
  if (length < 0 || start + length > bytes.length) throw new RangeError();
  return bytes.subarray(start, start + length);
}

export function hasTextAt(bytes: Buffer, at: number, text: string): boolean {
  return at >= 0 && bytes.toString("latin1", at, at + text.length) === text;
}

/** Padding hides nothing, so it may stay. */
export function isPadding(bytes: Buffer): boolean {
  return bytes.every((byte) => byte === 0);
}
