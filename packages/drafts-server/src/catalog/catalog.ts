import { MARKDOWN } from "@draftwire/shared/drafts/boundary";
import type { DraftFolder } from "@draftwire/shared/drafts/folder";
import { counted, oneLine } from "@draftwire/shared/text/words";
import { type Entry, entryOf } from "./entry.ts";
import { forEachPaced } from "./pace.ts";
import { isSameStamp, stampOf } from "./stamp.ts";

/** The folder at one moment. */
export interface Snapshot {
  /** Sorted by path. */
  readonly entries: readonly Entry[];
  /** A line for the top of a result, if something had to be left out. */
  readonly notes: readonly string[];
}

/** The drafts, in memory. Every use compares each file's stamp, and rereads only the files that changed. */
export class Catalog {
  readonly folder: DraftFolder;
  private byPath: Map<string, Entry> = new Map();
  private sorted: readonly Entry[] = [];
  private running: Promise<unknown> = Promise.resolve();
  private waiting: Promise<Snapshot> | undefined;

  constructor(folder: DraftFolder) {
    this.folder = folder;
  }

  /** A scan that is under way may have passed a file saved since, so callers share only the next one. */
  current(): Promise<Snapshot> {
    this.waiting ??= this.running.then(() => {
      this.waiting = undefined;
      return this.scan();
    });
    this.running = this.waiting.catch(() => undefined);
    return this.waiting;
  }

  private async scan(): Promise<Snapshot> {
    const skips: string[] = [];
    const files = this.folder.boundary().walk(MARKDOWN, (path, reason) => skips.push(`${path}: ${reason}`));
    const entries: Entry[] = [];
    let isChanged = false;
    await forEachPaced(files, (located) => {
      // Stamped before it is read, so that a save in between is seen next time.
      const stamp = stampOf(located.file);
      const known = this.byPath.get(located.path);
      const isCurrent = known?.isSettled && isSameStamp(known.stamp, stamp);
      entries.push(isCurrent ? known : entryOf(this.folder.load(located).draft, located.file, stamp));
      isChanged ||= !isCurrent;
    });
    if (isChanged || entries.length !== this.sorted.length) {
      this.sorted = entries.sort((a, b) => (a.path < b.path ? -1 : 1));
      this.byPath = new Map(entries.map((entry) => [entry.path, entry]));
    }
    const notes = skips
      .slice(0, 1)
      .map((first) => `Left out ${counted(skips.length, "path")}, such as ${oneLine(first, 120)}.`);
    return { entries: this.sorted, notes };
  }
}
