import { mkdirSync } from "node:fs";
import path from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { type Database, openDatabase } from "../database/database.ts";
import { inodeOf } from "../database/inode.ts";
import { parseTarget } from "../database/target.ts";
import { type LedgerTables, migrate } from "./migrations.ts";

export type LedgerDatabase = Database<LedgerTables>;

/** Where the ledger lives: a file in the data directory, made by the first write, or a shared PostgreSQL. */
export class LedgerStore {
  private readonly url: string | undefined;
  private readonly file: string;
  private opening: Promise<LedgerDatabase> | undefined;
  private openedInode: bigint | undefined;

  constructor(dataDirectory: string, url: string | undefined) {
    if (url !== undefined && !/^postgres(ql)?:\/\//i.test(url)) {
      throw new UserError("--ledger takes a PostgreSQL URL. To move the local ledger, use --data <dir>.");
    }
    this.url = url;
    this.file = path.join(dataDirectory, "ledger.db");
  }

  get name(): string {
    return this.url === undefined ? this.file : "in PostgreSQL";
  }

  /** Undefined while nothing has been recorded, so that reading creates no file. */
  async existing(): Promise<LedgerDatabase | undefined> {
    return this.url !== undefined || inodeOf(this.file) !== undefined ? this.writable() : undefined;
  }

  writable(): Promise<LedgerDatabase> {
    // A file that was deleted or replaced has to be migrated anew.
    if (this.openedInode !== undefined && this.openedInode !== inodeOf(this.file)) void this.close();
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  async close(): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    this.openedInode = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }

  private async open(): Promise<LedgerDatabase> {
    // The ledger holds the text of hidden posts.
    if (this.url === undefined) mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
    const database = await openDatabase<LedgerTables>(parseTarget(this.url ?? this.file), { create: true });
    try {
      await migrate(database, this.name);
    } catch (error) {
      await database.close();
      throw error;
    }
    if (this.url === undefined) this.openedInode = inodeOf(this.file);
    return database;
  }
}
