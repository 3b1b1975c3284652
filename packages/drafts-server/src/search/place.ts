import { lineAt, nextLineStart } from "@draftwire/shared/text/lines";
import { fold } from "../catalog/fold.ts";

const STEPS = [4096, 256, 16, 1];

/** Where a match stands in `text`, given all that lies above it in the folded text. */
export function placeOf(text: string, foldedAbove: Buffer): { line: number; offset: number } {
  const above = foldedAbove.toString("latin1");
  const line = lineAt(above, above.length);
  let [offset, left] = [afterLines(text, line - 1), above.length - above.lastIndexOf("\n") - 1];
  for (const step of STEPS) {
    while (offset < text.length) {
      const size = Buffer.byteLength(fold(text.slice(offset, offset + step)));
      if (size > left) break;
      [offset, left] = [offset + step, left - size];
    }
  }
  return { line, offset };
}

export function afterLines(text: string, count: number): number {
  let offset = 0;
  for (let line = 0; line < count; line++) offset = nextLineStart(text, offset);
  return offset;
}
