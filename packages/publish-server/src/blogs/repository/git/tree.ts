import { UserError } from "@draftwire/shared/errors";
import { uniq, zip } from "es-toolkit";
import type { Git } from "./git.ts";

export interface Entry {
  readonly mode: string;
  readonly blob: string;
}

const ENTRY = /^(\d+) \w+ ([\da-f]+)\t(.*)$/s;

/** The files of one commit, by their paths from the site's folder. Nothing is read from the working tree. */
export class Tree {
  readonly commit: string;
  /** Of plain files: neither links nor submodules. */
  readonly paths: readonly string[];
  private readonly git: Git;
  private readonly entries: ReadonlyMap<string, Entry>;

  private constructor(git: Git, commit: string, entries: ReadonlyMap<string, Entry>) {
    this.git = git;
    this.commit = commit;
    this.entries = entries;
    this.paths = [...entries].flatMap(([path, { mode }]) => (mode.startsWith("100") ? path : []));
  }

  /** `git` runs in the site's folder. */
  static async at(git: Git, commit: string): Promise<Tree> {
    const entries = new Map<string, Entry>();
    for (const line of await git.list(["ls-tree", "-r", "-z", commit])) {
      const [, mode = "", blob = "", path = ""] = ENTRY.exec(line) ?? [];
      entries.set(path, { mode, blob });
    }
    return new Tree(git, commit, entries);
  }

  entry(path: string): Entry | undefined {
    return this.entries.get(path);
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  /** The submodule, link or file that stands where this path needs a folder. */
  obstacleTo(path: string): string | undefined {
    const names = path.split("/");
    const folders = names.slice(1).map((_name, index) => names.slice(0, index + 1).join("/"));
    return folders.find((folder) => this.has(folder));
  }

  /** By path, in the order given. Those that are not there are left out. */
  async texts(paths: readonly string[]): Promise<Map<string, string>> {
    const present = uniq(paths).filter((path) => this.has(path));
    const blobs = present.map((path) => this.entry(path)?.blob ?? "");
    const contents = await readBlobs(this.git, blobs);
    const texts = new Map<string, string>();
    for (const [path, content] of zip(present, contents)) {
      if (!content) throw new UserError(`git cannot read ${path}. Check the clone with git fsck.`);
      texts.set(path, content.toString());
    }
    return texts;
  }
}

/** One for each id, with one run of git. Undefined for an object that the clone lacks. */
export async function readBlobs(git: Git, ids: readonly string[]): Promise<(Buffer | undefined)[]> {
  if (ids.length === 0) return [];
  const output = await git.bytes(["cat-file", "--batch"], { input: `${ids.join("\n")}\n` });
  let offset = 0;
  return ids.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const size = / \w+ (\d+)\n$/.exec(output.toString("utf8", offset, start))?.[1];
    offset = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, offset - 1);
  });
}
