import { digest } from "@draftwire/shared/text/digest";
import { Kysely, sql } from "kysely";
import { dialectOf } from "./dialect.ts";
import { explain, lockedOut } from "./failures.ts";
import { LOCK_WAIT_SECONDS, type Pool } from "./pool.ts";
import type { DatabaseKind, Target } from "./target.ts";

export interface Database<Tables> {
  readonly kind: DatabaseKind;
  /** Takes a connection of its own, so it does not see an open transaction's changes. */
  readonly query: Kysely<Tables>;
  /** Commits if `work` resolves. Keeps out every other transaction of this name, in any process. */
  transaction<Result>(lockName: string, work: (trx: Kysely<Tables>) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** Connects. `create` lets a missing SQLite file, and its folder, be made. */
export async function openDatabase<Tables>(
  target: Target,
  { create = false }: { readonly create?: boolean } = {},
): Promise<Database<Tables>> {
  const pool = await openPool(target, create).catch((error: unknown) => {
    throw explain(error, target);
  });
  const query = new Kysely<Tables>({ dialect: dialectOf(target, pool) });
  // Waiting here, not in the database, leaves the pool's connections to the transaction that has the lock.
  let queue: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;
  return {
    kind: target.kind,
    query,
    transaction: (lockName, work) => {
      const result = queue.then(() =>
        query.connection().execute((trx) => exclusively(target, trx, lockName, work)),
      );
      queue = result.catch(() => undefined);
      return result;
    },
    close: () => {
      closing ??= pool.end();
      return closing;
    },
  };
}

async function openPool(target: Target, create: boolean): Promise<Pool> {
  if (target.kind === "sqlite") return (await import("./sqlite.ts")).openSqlite(target, create);
  if (target.kind === "postgres") return (await import("./postgres.ts")).openPostgres(target);
  return (await import("./mysql.ts")).openMysql(target);
}

async function exclusively<Tables, Result>(
  target: Target,
  trx: Kysely<Tables>,
  lockName: string,
  work: (trx: Kysely<Tables>) => Promise<Result>,
): Promise<Result> {
  // MySQL's locks are server-wide, and their names are short.
  const lock = digest(`draftwire ${target.kind === "sqlite" ? "" : target.database} ${lockName}`, 15);
  try {
    await begin(target, trx, lock);
    const result = await work(trx);
    await sql`commit`.execute(trx);
    return result;
  } catch (error) {
    // This fails only where the transaction is already gone.
    await sql`rollback`.execute(trx).catch(() => undefined);
    throw error;
  } finally {
    if (target.kind === "mysql") await sql`do release_lock(${lock})`.execute(trx).catch(() => undefined);
  }
}

async function begin<Tables>(target: Target, trx: Kysely<Tables>, lock: string): Promise<void> {
  if (target.kind === "sqlite") {
    await sql`begin immediate`.execute(trx);
  } else if (target.kind === "postgres") {
    await sql
      .raw(`begin isolation level read committed; set local lock_timeout = '${LOCK_WAIT_SECONDS}s'`)
      .execute(trx);
    await sql`select pg_advisory_xact_lock(${BigInt(`0x${lock}`)})`.execute(trx);
  } else {
    const taking = sql<{ taken: number | null }>`select get_lock(${lock}, ${LOCK_WAIT_SECONDS}) as taken`;
    if ((await taking.execute(trx)).rows[0]?.taken !== 1) throw lockedOut(target);
    await sql`begin`.execute(trx);
  }
}
