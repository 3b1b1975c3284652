// Which versions a change to several drafts replaced, so that one call can bring them all back.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { messageOf, NotFoundError, UserError } from "@draftwire/shared/errors";
import { digest } from "@draftwire/shared/text/digest";
import { quoted } from "@draftwire/shared/text/words";
import { attempt, orderBy } from "es-toolkit";
import * as z from "zod";

const MOST_KEPT = 50;
const NAME = /^all-[\da-f]{8}$/;

const stepSchema = z.object({ path: z.string(), before: z.string(), after: z.string() });
const recordSchema = z.object({ root: z.string(), steps: z.array(stepSchema) });

/** One draft's part in a change, with the versions that it had before and after. */
export type Step = z.infer<typeof stepSchema>;

export class ChangeRecords {
  private readonly folder: string;
  private readonly root: string;

  /** `root` is the drafts folder. */
  constructor(dataDirectory: string, root: string) {
    this.folder = path.join(dataDirectory, "versions", "changes-v1");
    this.root = root;
  }

  /** Gives the change's name. */
  keep(steps: readonly Step[]): string {
    const record = JSON.stringify({ root: this.root, steps });
    const name = `all-${digest(record, 8)}`;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(this.fileOf(name), record, { mode: 0o600, flush: true });
    } catch (error) {
      throw new UserError(
        `Nothing was written. The change cannot be recorded for undoing (${messageOf(error)}). Start the server with a --data folder that is writable and has room.`,
      );
    }
    // Another server may be tidying too.
    attempt(() => this.removeOldest());
    return name;
  }

  stepsOf(name: string): Step[] {
    const isKept = NAME.test(name) && existsSync(this.fileOf(name));
    const record = isKept && recordSchema.parse(JSON.parse(readFileSync(this.fileOf(name), "utf8")));
    if (record && record.root === this.root) return record.steps;
    throw new NotFoundError(
      `No change to several drafts is saved as ${quoted(name)}. For a version of one draft, pass its path too.`,
    );
  }

  private fileOf(name: string): string {
    return path.join(this.folder, `${name}.json`);
  }

  private removeOldest(): void {
    const records = readdirSync(this.folder)
      .map((name) => path.join(this.folder, name))
      .map((file) => ({ file, time: statSync(file).mtimeMs }));
    for (const { file } of orderBy(records, ["time"], ["desc"]).slice(MOST_KEPT))
      rmSync(file, { force: true });
  }
}
