import type { QueryResult } from "kysely";

/** How long a statement waits for another writer. Well under the minute after which hosts give up. */
export const LOCK_WAIT_SECONDS = 15;
export const CONNECT_TIMEOUT_MS = 10_000;
export const POOL_SIZE = 4;

export interface Connection {
  run<Row>(statement: string, parameters: readonly unknown[]): Promise<QueryResult<Row>>;
  release(): void;
}

/**
 * What each driver provides. In rows, dates, JSON and arrays are the database's own text, and an integer
 * is a number, or a string where a number would round it.
 */
export interface Pool {
  acquire(): Promise<Connection>;
  end(): Promise<void>;
}

export function exactInteger(value: bigint | string): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
