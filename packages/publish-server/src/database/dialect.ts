import { log } from "@draftwire/shared/log";
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  DummyDriver,
  MysqlAdapter,
  MysqlIntrospector,
  MysqlQueryCompiler,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { explain } from "./failures.ts";
import type { Connection, Pool } from "./pool.ts";
import type { Target } from "./target.ts";

const PARTS = {
  sqlite: { Adapter: SqliteAdapter, Compiler: SqliteQueryCompiler, Introspector: SqliteIntrospector },
  postgres: { Adapter: PostgresAdapter, Compiler: PostgresQueryCompiler, Introspector: PostgresIntrospector },
  mysql: { Adapter: MysqlAdapter, Compiler: MysqlQueryCompiler, Introspector: MysqlIntrospector },
};

/** Kysely over one of our pools, with every statement logged and every failure explained. */
export function dialectOf(target: Target, pool: Pool): Dialect {
  const { Adapter, Compiler, Introspector } = PARTS[target.kind];
  return {
    createAdapter: () => new Adapter(),
    createQueryCompiler: () => new Compiler(),
    createIntrospector: (query) => new Introspector(query),
    createDriver: () => new PoolDriver(target, pool),
  };
}

class PoolConnection implements DatabaseConnection {
  readonly connection: Connection;
  private readonly target: Target;

  constructor(target: Target, connection: Connection) {
    this.target = target;
    this.connection = connection;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    log("debug", `sql ${sql.replace(/\n\s*/g, " ")}`);
    try {
      return await this.connection.run(sql, parameters);
    } catch (error) {
      throw explain(error, this.target);
    }
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery(query);
  }
}

class PoolDriver extends DummyDriver {
  private readonly target: Target;
  private readonly pool: Pool;

  constructor(target: Target, pool: Pool) {
    super();
    this.target = target;
    this.pool = pool;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    try {
      return new PoolConnection(this.target, await this.pool.acquire());
    } catch (error) {
      throw explain(error, this.target);
    }
  }

  override async releaseConnection(held?: DatabaseConnection): Promise<void> {
    if (held instanceof PoolConnection) held.connection.release();
  }

  override async beginTransaction(): Promise<void> {
    throw new Error("Transactions start with Database.transaction, which takes the lock");
  }
}
