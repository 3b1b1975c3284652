import { UserError } from "../errors.ts";
import { digest } from "./digest.ts";

/** One call's place in a long answer, and the room it has. */
export interface Paging {
  readonly maxBytes: number;
  /** What the previous page passed to `cursorFor`; undefined on the first page. */
  readonly position: string | undefined;
  cursorFor(position: string): string;
}

const PLAIN_POSITION = /^[\w-]+$/;

/** A cursor is a position plus a checksum of it and the query, so it cannot continue a different query. */
export function openPaging(query: string, cursor: string | undefined, maxBytes: number): Paging {
  const cursorFor = (position: string): string => {
    const encoded = PLAIN_POSITION.test(position)
      ? position
      : `~${Buffer.from(position).toString("base64url")}`;
    return `${encoded}.${digest(`${query}\0${position}`, 6)}`;
  };
  if (cursor === undefined) return { maxBytes, position: undefined, cursorFor };

  const [encoded = ""] = cursor.trim().split(".");
  const position = encoded.startsWith("~") ? Buffer.from(encoded.slice(1), "base64url").toString() : encoded;
  if (cursorFor(position) !== cursor.trim()) {
    throw new UserError(
      "This cursor does not belong to these arguments. Pass it exactly as shown, with the same arguments as the call that gave it, or leave it out to start again.",
    );
  }
  return { maxBytes, position, cursorFor };
}

/** The line that tells the model how to go on. It belongs at the top of a result: some hosts cut the end. */
export function moreLine(paging: Paging, position: string): string {
  return `For more, repeat the call with cursor: ${paging.cursorFor(position)}`;
}
