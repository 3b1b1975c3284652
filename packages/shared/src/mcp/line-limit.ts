import { Transform } from "node:stream";

const NEWLINE = 0x0a;
/** How much of each end of a long line is searched for the request's id. */
const EDGE_BYTES = 256;
const ID = String.raw`"id"\s*:\s*(-?\d+|"[ !#-[\]-~]*")`;
const OTHER_MEMBER = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_FIRST = new RegExp(String.raw`^\s*\{\s*(?:${OTHER_MEMBER}\s*,\s*)*${ID}`);
const ID_LAST = new RegExp(String.raw`${ID}(?:\s*,\s*${OTHER_MEMBER})*\s*\}\s*$`);

/**
 * Passes lines on, but drops one longer than `maxBytes` and reports the id of its request, which clients
 * write before or after the parameters. The SDK would close the connection instead.
 */
export function limitLines(
  maxBytes: number,
  onDropped: (id: string | number | undefined) => void,
): Transform {
  let parts: Buffer[] = [];
  let length = 0;
  let head: string | undefined;

  const collect = (part: Buffer): void => {
    parts.push(part);
    length += part.length;
    if (length <= maxBytes) return;
    const kept = Buffer.concat(parts);
    head ??= kept.toString("latin1", 0, EDGE_BYTES);
    parts = [Buffer.from(kept.subarray(-EDGE_BYTES))];
  };

  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        collect(chunk.subarray(start, end + 1));
        if (head === undefined) for (const part of parts) this.push(part);
        else onDropped(findId(head, Buffer.concat(parts).toString("latin1")));
        [parts, length, head, start] = [[], 0, undefined, end + 1];
      }
      if (start < chunk.length) collect(chunk.subarray(start));
      done();
    },
  });
}

function findId(head: string, tail: string): string | number | undefined {
  const id = (ID_FIRST.exec(head) ?? ID_LAST.exec(tail))?.[1];
  if (id === undefined) return undefined;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}
