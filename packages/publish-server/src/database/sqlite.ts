import { mkdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf, messageOf, UserError } from "@draftwire/shared/errors";
import { oneLine } from "@draftwire/shared/text/words";
import type Sqlite from "better-sqlite3";
import type { QueryResult } from "kysely";
import { inodeOf } from "./inode.ts";
import { type Connection, exactInteger, LOCK_WAIT_SECONDS, type Pool } from "./pool.ts";
import type { FileTarget } from "./target.ts";

const CACHED_STATEMENTS = 200;

type Statement = Sqlite.Statement<unknown[], Record<string, unknown>>;

interface Handle {
  readonly driver: Sqlite.Database;
  readonly inode: bigint | undefined;
  run: Connection["run"];
}

export async function openSqlite({ file }: FileTarget, create: boolean): Promise<Pool> {
  const Driver = loadDriver();
  if (file === ":memory:") {
    const { driver, run } = connect(new Driver(file), file);
    return { acquire: async () => ({ run, release: () => {} }), end: async () => void driver.close() };
  }
  const checkFile = (): void => {
    if (create) mkdirSync(path.dirname(file), { recursive: true });
    else if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
      throw new UserError(
        `There is no database file at ${file}. Check the path; Draftwire does not create it.`,
      );
    }
  };
  checkFile();

  const open = new Set<Handle>();
  const idle: Handle[] = [];
  const take = (): Handle => {
    for (let handle = idle.pop(); handle; handle = idle.pop()) {
      if (handle.inode === inodeOf(file)) return handle;
      open.delete(handle);
      handle.driver.close();
    }
    checkFile();
    // SQLite's own wait for a lock would stop the event loop, so `whenUnlocked` does the waiting.
    const handle = connect(new Driver(file, { fileMustExist: !create, timeout: 0 }), file);
    open.add(handle);
    return handle;
  };
  return {
    acquire: async () => {
      const handle = take();
      return { run: handle.run, release: () => void idle.push(handle) };
    },
    end: async () => {
      for (const { driver } of open) driver.close();
    },
  };
}

function connect(driver: Sqlite.Database, file: string): Handle {
  driver.defaultSafeIntegers();
  const statements = new Map<string, Statement>();
  const prepare = (text: string): Statement => {
    if (statements.size > CACHED_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? driver.prepare(text);
    // Some pragmas act when they are prepared, not when they are run.
    if (!/^\s*pragma/i.test(text)) statements.set(text, statement);
    return statement;
  };
  return {
    driver,
    inode: driver.memory ? undefined : inodeOf(file),
    run: (text, parameters) => whenUnlocked(() => execute(prepare(text), parameters.map(toParameter))),
  };
}

function loadDriver(): typeof Sqlite {
  try {
    const load = createRequire(import.meta.url);
    const { version }: { version: string } = load("better-sqlite3/package.json");
    // Loading it would end the process with a segmentation fault.
    if (Number.parseInt(version, 10) >= 13 && Number(process.versions.napi) < 10) {
      throw new Error(`version ${version} needs Node 22.14 or later`);
    }
    const Driver: typeof Sqlite = load("better-sqlite3");
    new Driver(":memory:").close();
    return Driver;
  } catch (error) {
    throw new UserError(
      `The SQLite driver better-sqlite3 cannot be loaded on Node ${process.version}: ` +
        `${oneLine(messageOf(error).split("\n")[0] ?? "")}. Reinstall Draftwire with npm and the Node that runs it, ` +
        "with install scripts allowed, or move to Node 22.14 or later.",
    );
  }
}

function execute<Row>(statement: Statement, parameters: unknown[]): QueryResult<Row> {
  if (!statement.reader) {
    const { changes, lastInsertRowid } = statement.run(parameters);
    return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
  }
  const rows = statement.all(parameters);
  for (const row of rows) {
    for (const name in row) {
      const cell = row[name];
      if (typeof cell === "bigint") row[name] = exactInteger(cell);
    }
  }
  // The shape of a row is the query's claim; no driver can check it.
  return { rows: rows as Row[] };
}

/** A number is bound as a float, which a text column would keep as `1984.0`. */
function toParameter(value: unknown): unknown {
  const isWhole = typeof value === "boolean" || (typeof value === "number" && Number.isSafeInteger(value));
  return isWhole ? BigInt(value) : value;
}

async function whenUnlocked<Result>(attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + LOCK_WAIT_SECONDS * 1000;
  for (let pause = 1; ; pause = Math.min(pause * 2, 25)) {
    try {
      return attempt();
    } catch (error) {
      if (!codeOf(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      await delay(pause * (0.5 + Math.random()));
    }
  }
}
