import type { Paging } from "../text/cursor.ts";

/** Someone calling over HTTP. */
export interface RemoteCaller {
  /** The token's subject. */
  readonly id: string;
  readonly mayWrite: boolean;
}

/** What a tool, prompt or resource knows about the request it is serving. */
export interface CallContext {
  /** Aborts when the call is cancelled or the connection closes. */
  readonly signal: AbortSignal;
  readonly paging: Paging;
  /** Undefined over stdio, where the caller is the person at this machine. */
  readonly caller: RemoteCaller | undefined;
  /** Reports that a long call is alive, if the host asked to be told. */
  progress(message: string): void;
}
