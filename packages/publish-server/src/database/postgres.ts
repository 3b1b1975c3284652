import { log } from "@draftwire/shared/log";
import pg from "pg";
import { CONNECT_TIMEOUT_MS, type Connection, exactInteger, POOL_SIZE, type Pool } from "./pool.ts";
import type { ServerTarget } from "./target.ts";
import { type Tls, withTls } from "./tls.ts";

const { BOOL, BYTEA, INT2, INT4, INT8, FLOAT4, FLOAT8 } = pg.types.builtins;
const PARSED: readonly number[] = [BOOL, BYTEA, INT2, INT4, FLOAT4, FLOAT8];

/** The driver would read dates in the local zone and drop their microseconds. */
function getTypeParser(type: number): (text: string) => unknown {
  if (type === INT8) return exactInteger;
  return PARSED.includes(type) ? pg.types.getTypeParser(type) : String;
}

export function openPostgres(target: ServerTarget): Promise<Pool> {
  return withTls(target, (tls) => createPool(target, tls));
}

function createPool({ host, port, user, password, database, options }: ServerTarget, tls?: Tls): Pool {
  const pool = new pg.Pool({
    host,
    port,
    user,
    password,
    database,
    options: options.get("options"),
    application_name: "draftwire",
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
    types: { getTypeParser },
    ssl: tls !== undefined && {
      ...tls.files,
      rejectUnauthorized: tls.verifies !== "nothing",
      ...(tls.verifies !== "host" && { checkServerIdentity: () => undefined }),
    },
  });
  // Without listeners, a dropped connection would end the process. The pool replaces it by itself.
  const noteDrop = (error: Error): void => log("info", `A database connection dropped: ${error.message}`);
  pool.on("error", noteDrop).on("connect", (client) => client.on("error", noteDrop));
  const prepared = new WeakSet<object>();
  const acquire = async (): Promise<Connection> => {
    const client = await pool.connect();
    if (!prepared.has(client)) {
      // Dates are read as text, and a server may be set to print them as 31.12.2025.
      await client.query("set datestyle to iso").catch((error: unknown) => {
        client.release(true);
        throw error;
      });
      prepared.add(client);
    }
    return {
      run: async (statement, parameters) => {
        const { rows = [], rowCount } = await client.query(statement, [...parameters]);
        return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
      },
      release: () => client.release(),
    };
  };
  return { acquire, end: () => pool.end() };
}
