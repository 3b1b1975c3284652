import { createPool, type PoolOptions, type ResultSetHeader } from "mysql2/promise";
import { CONNECT_TIMEOUT_MS, type Connection, LOCK_WAIT_SECONDS, POOL_SIZE, type Pool } from "./pool.ts";
import type { ServerTarget } from "./target.ts";
import { type Tls, withTls } from "./tls.ts";

/**
 * Strict mode refuses what would be cut. Naming the whole mode also clears NO_BACKSLASH_ESCAPES, under which
 * the driver's quoting would be unsafe, and allows the zero dates that old schemas rely on.
 */
const SESSION_SETTINGS = `set session sql_mode = 'STRICT_ALL_TABLES', time_zone = '+00:00', autocommit = 1,
  innodb_lock_wait_timeout = ${LOCK_WAIT_SECONDS}, lock_wait_timeout = ${LOCK_WAIT_SECONDS}`;

export function openMysql(target: ServerTarget): Promise<Pool> {
  return withTls(target, (tls) => poolOf(settingsOf(target, tls)));
}

function settingsOf({ host, port, user, password, database }: ServerTarget, tls?: Tls): PoolOptions {
  return {
    ...(host.startsWith("/") ? { socketPath: host } : { host, port }),
    user,
    password,
    database,
    charset: "utf8mb4_general_ci",
    connectionLimit: POOL_SIZE,
    connectTimeout: CONNECT_TIMEOUT_MS,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    flags: ["-LOCAL_FILES"],
    ssl: tls && {
      ...tls.files,
      rejectUnauthorized: tls.verifies !== "nothing",
      verifyIdentity: tls.verifies === "host",
    },
  };
}

function poolOf(settings: PoolOptions): Pool {
  const pool = createPool(settings);
  const prepared = new WeakSet<object>();
  const acquire = async (): Promise<Connection> => {
    const client = await pool.getConnection();
    if (!prepared.has(client.connection)) {
      await client.query(SESSION_SETTINGS).catch((error: unknown) => {
        client.destroy();
        throw error;
      });
      prepared.add(client.connection);
    }
    return {
      run: async (statement, parameters) => {
        const [result] = await client.query<ResultSetHeader>(statement, [...parameters]);
        if (Array.isArray(result)) return { rows: result };
        return { rows: [], insertId: BigInt(result.insertId), numAffectedRows: BigInt(result.affectedRows) };
      },
      release: () => client.release(),
    };
  };
  return { acquire, end: () => pool.end() };
}
