import { posix } from "node:path";
import { relativeInside } from "../../paths.ts";
import { holdByPath } from "../header/readiness.ts";
import type { Located } from "./boundary.ts";
import type { DraftFolder } from "./folder.ts";
import { Surroundings } from "./surroundings.ts";

/** A file that a draft names and may not publish. */
export interface PrivateFile {
  /** Where it lies. For a file that is reached through a link, this is whichever end is private. */
  readonly path: string;
  /** A clause: `it is in a private folder`. */
  readonly reason: string;
}

/**
 * What keeps a note private keeps a file private, unless the draft lies in that same place. This asks the rules
 * for notes about a note with no header. It remembers what it read, so make one for each call.
 */
export class PrivateFiles {
  private readonly root: string;
  private readonly surroundings: Surroundings;

  constructor(folder: DraftFolder) {
    this.root = folder.root();
    // A note opts in by its header, which a file does not have.
    const findNoOptIn = (): undefined => undefined;
    this.surroundings = new Surroundings(this.root, folder.traits().isVault, findNoOptIn);
  }

  /** Undefined if the draft may publish the file. */
  keptFrom(draft: string, { path: listed, file }: Located): PrivateFile | undefined {
    const real = relativeInside(this.root, file) ?? listed;
    for (const path of new Set([listed, real])) {
      const reason = this.whyPrivate(path, draft);
      if (reason) return { path, reason };
    }
    return undefined;
  }

  private whyPrivate(file: string, draft: string): string | undefined {
    const shared = sharedFolder(file, draft);
    const byFolderName = holdByPath(file.slice(shared.length));
    if (byFolderName?.isPrivate) return byFolderName.reason;

    // A site's rule may name the file itself, the bundle that it belongs to, or the notes of the draft's language.
    for (const name of [posix.basename(file), "index.md", posix.basename(draft)]) {
      const reason = this.inheritedReason(posix.join(posix.dirname(file), name));
      if (reason === undefined) continue;
      const coversSharedFolder = this.inheritedReason(shared + name) === reason;
      const isDraftThere = coversSharedFolder && this.inheritedReason(draft) !== undefined;
      if (!isDraftThere) return reason;
    }
    return undefined;
  }

  /** Why the site or the vault would keep a note at this path from the public. */
  private inheritedReason(path: string): string | undefined {
    const { hold, audiences } = this.surroundings.readinessOf({ path, marks: [], fixedHold: undefined });
    return hold?.isPrivate ? hold.reason : audiences.find(({ kind }) => kind !== "public")?.reason;
  }
}

/** The deepest folder that holds both, with its closing slash. Empty for the served folder itself. */
function sharedFolder(first: string, second: string): string {
  let shared = "";
  for (const name of first.split("/").slice(0, -1)) {
    if (!second.startsWith(`${shared}${name}/`)) break;
    shared += `${name}/`;
  }
  return shared;
}
