import { posix } from "node:path";
import { MARKDOWN, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import type { Located } from "@draftwire/shared/drafts/folder/boundary";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { INDEX, PrivateFiles } from "@draftwire/shared/drafts/folder/private-files";
import { readersOf } from "../editing/readers.ts";
import type { Relocation } from "./relocation.ts";

/** Notes, before a move, who may read the other drafts and media that it carries, or that its draft speaks for. */
export class Dependents {
  private readonly folder: DraftFolder;
  private readonly move: Relocation;
  /** Each ends in a slash, or is empty for the served folder. */
  private readonly folders: readonly string[];
  private readonly before: ReadonlyMap<string, string>;

  constructor(folder: DraftFolder, move: Relocation) {
    this.folder = folder;
    this.move = move;
    const { from, to, carried } = move;
    const spokenFor = [from.path, to.path]
      .filter((path) => INDEX.test(posix.basename(path)))
      .map((path) => path.slice(0, path.lastIndexOf("/") + 1));
    this.folders = carried ? [...spokenFor, carried.from, carried.to] : spokenFor;
    this.before = this.readers();
  }

  /** After the move: a line for each whose readers have changed. */
  changes(): string[] {
    const after = this.readers();
    return [...this.before].flatMap(([oldPath, old]) => {
      const path = this.move.pathAfter(oldPath);
      const fresh = after.get(path) ?? old;
      return fresh === old || path === this.move.to.path ? [] : [`${path} was ${old} and is now ${fresh}.`];
    });
  }

  private readers(): Map<string, string> {
    const readers = new Map<string, string>();
    if (this.folders.length === 0) return readers;
    const { folder } = this;
    const [surroundings, privateFiles] = [folder.surroundings(), new PrivateFiles(folder)];
    const isInside = ({ path }: Located): boolean => this.folders.some((each) => path.startsWith(each));
    for (const draft of Array.from(folder.boundary().walk(MARKDOWN)).filter(isInside))
      readers.set(draft.path, readersOf(surroundings.readinessOf(folder.load(draft).draft.ownReadiness)));
    for (const file of Array.from(folder.boundary().walk(MEDIA)).filter(isInside)) {
      const isKept = privateFiles.keptFrom("any.md", file) !== undefined;
      readers.set(file.path, isKept ? "a private file" : "a file that any draft may publish");
    }
    return readers;
  }
}
