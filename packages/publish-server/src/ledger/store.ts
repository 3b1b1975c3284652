import { accessSync, chmodSync, constants, existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "@draftwire/shared/errors";
import type { Kysely } from "kysely";
import { DriverError, LockedError } from "../blog/failures.ts";
import { type Database, openDatabase } from "../database/database.ts";
import { inodeOf } from "../database/inode.ts";
import { parseTarget } from "../database/target.ts";
import type { Settings } from "../settings.ts";
import { LEDGER_LOCK, migrate, NewerLedgerError } from "./migrations.ts";
import type { LedgerTables } from "./tables.ts";

export type LedgerQuery = Kysely<LedgerTables>;

/** The ledger holds the text of hidden posts. */
const OWNER_ONLY = 0o600;

/** The file or, while it is missing, the folder in which it or its own folder would be made. */
function nearestExisting(file: string): string {
  const parent = path.dirname(file);
  return existsSync(file) || parent === file ? file : nearestExisting(parent);
}

/** Where the ledger lives: a file in the data directory, made by the first write, or a shared PostgreSQL. */
export class LedgerStore {
  private readonly url: string | undefined;
  private readonly file: string;
  private readonly timeoutMs: number;
  private opening: Promise<Database<LedgerTables>> | undefined;
  private openedInode: bigint | undefined;
  /** By blog. A lock is held while the ledger is written, so it has a connection of its own. */
  private readonly locks: Map<string, Database<LedgerTables>> = new Map();

  constructor({ dataDirectory, ledgerUrl: url, timeoutMs }: Settings) {
    if (url !== undefined && !/^postgres(ql)?:\/\//i.test(url)) {
      throw new UserError("--ledger takes a PostgreSQL URL. To move the local ledger, use --data <dir>.");
    }
    this.url = url;
    this.file = path.join(dataDirectory, "ledger.db");
    this.timeoutMs = timeoutMs;
  }

  get name(): string {
    return this.url === undefined ? this.file : "in PostgreSQL";
  }

  get exists(): boolean {
    return this.url !== undefined || inodeOf(this.file) !== undefined;
  }

  /** Gives nothing while nothing has been recorded, so that reading creates no file. */
  read<Row>(select: (query: LedgerQuery) => Promise<Row[]>): Promise<Row[]> {
    return this.explaining(async () => (this.exists ? select((await this.database()).query) : []));
  }

  /** Throws what the first write would, as far as that can be known without making a file. */
  checkWritable(): Promise<void> {
    return this.explaining(async () => {
      if (this.exists) await this.database();
      else await (await openDatabase({ kind: "sqlite", file: ":memory:" })).close();
      if (this.url === undefined) accessSync(nearestExisting(this.file), constants.W_OK);
    });
  }

  write<Result>(work: (query: LedgerQuery) => Promise<Result>): Promise<Result> {
    return this.explaining(async () => (await this.database()).transaction(LEDGER_LOCK, work));
  }

  /** Keeps out every other process that shares this ledger and would change this blog. The lock dies with its holder. */
  async exclusively<Result>(blog: string, wait: boolean, work: () => Promise<Result>): Promise<Result> {
    const file = path.join(path.dirname(this.file), "locks", blog);
    const lock = this.locks.get(blog) ?? (await this.explaining(() => this.connect(file)));
    if (!this.locks.has(blog)) this.locks.set(blog, lock);
    return lock.holdLock(`draftwire-${blog}`, work, { wait });
  }

  async close(): Promise<void> {
    await Promise.all([this.closeLedger(), ...[...this.locks.values()].map((lock) => lock.close())]);
  }

  private database(): Promise<Database<LedgerTables>> {
    // A file that was deleted or replaced has to be migrated anew.
    if (this.openedInode !== undefined && this.openedInode !== inodeOf(this.file)) void this.closeLedger();
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  private async closeLedger(): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    this.openedInode = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }

  private connect(file: string): Promise<Database<LedgerTables>> {
    // The site's server may be another user, who has to get through to the embedded blog and its images.
    if (this.url === undefined) mkdirSync(path.dirname(file), { recursive: true });
    const target = parseTarget(this.url ?? file);
    return openDatabase(target, { create: true, mode: OWNER_ONLY, timeoutMs: this.timeoutMs });
  }

  private async open(): Promise<Database<LedgerTables>> {
    const database = await this.connect(this.file);
    try {
      const isMigrated = await migrate(database, this.name);
      if (isMigrated && this.url === undefined) chmodSync(this.file, OWNER_ONLY);
    } catch (error) {
      await database.close();
      throw error;
    }
    if (this.url === undefined) this.openedInode = inodeOf(this.file);
    return database;
  }

  private async explaining<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if ([DriverError, LockedError, NewerLedgerError].some((kind) => error instanceof kind)) throw error;
      const cause = messageOf(error instanceof UserError ? (error.cause ?? error) : error);
      const wayOut =
        this.url === undefined
          ? "If its disk is full, free some space. If it is damaged, restore it from a backup or move it aside"
          : "Put that right, or leave out --ledger and DRAFTWIRE_LEDGER";
      throw new UserError(
        `The ledger ${this.name} cannot be used: ${cause.replace(/\.$/, "")}. ${wayOut}. With a new ledger, posts can be unpublished and published, but earlier changes cannot be undone.`,
        { cause: error },
      );
    }
  }
}
