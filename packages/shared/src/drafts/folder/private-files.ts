import { join, posix } from "node:path";
import { relativeInside } from "../../paths.ts";
import { MARKDOWN } from "../file-kinds.ts";
import type { Mark } from "../header/marks.ts";
import { holdByPath } from "../header/readiness.ts";
import type { Located } from "./boundary.ts";
import type { DraftFolder } from "./folder.ts";
import { namesIn } from "./sites.ts";
import { Surroundings } from "./surroundings.ts";

/** The name of a bundle's or a section's own note, in any language. */
export const INDEX: RegExp = /^_?index(?:\.[\w-]+)?\.\w+$/i;
/** With one of these, nobody knows whom a note is for. */
const UNREAD_HEADER = ["unreadable", "brokenHeader", "misplacedHeader", "misreadMark", "nearMark"];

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
  private readonly folder: DraftFolder;
  private readonly root: string;
  private readonly bundleReasons: Map<string, string | undefined> = new Map();
  private readonly surroundings: Surroundings;

  constructor(folder: DraftFolder) {
    this.folder = folder;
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
    for (let end = file.indexOf("/", shared.length); end >= 0; end = file.indexOf("/", end + 1)) {
      const reason = this.bundleReason(file.slice(0, end));
      if (reason) return reason;
    }
    return undefined;
  }

  /** Why the header of a folder's own note keeps the folder's files private. */
  private bundleReason(bundle: string): string | undefined {
    if (!this.bundleReasons.has(bundle)) {
      const notes = namesIn(join(this.root, bundle)).filter(
        (name) => INDEX.test(name) && MARKDOWN.test(name),
      );
      this.bundleReasons.set(bundle, notes.map((name) => this.noteReason(`${bundle}/${name}`)).find(Boolean));
    }
    return this.bundleReasons.get(bundle);
  }

  private noteReason(path: string): string | undefined {
    const { problems, ownReadiness } = this.folder.load({ path, file: join(this.root, path) }).draft;
    if (problems.some(({ kind }) => UNREAD_HEADER.includes(kind)))
      return `it belongs to ${path}, whose header cannot be read`;
    const reason = this.inheritedReason(path, ownReadiness.marks);
    // What the site says of it has been weighed already, against what it says of the draft.
    if (reason === undefined || reason === this.inheritedReason(path)) return undefined;
    return `it belongs to ${path}, which is not public because ${reason}`;
  }

  /** Why the site or the vault would keep a note at this path, with these marks of its own, from the public. */
  private inheritedReason(path: string, marks: readonly Mark[] = []): string | undefined {
    const { hold, audiences } = this.surroundings.readinessAlone({ path, marks, fixedHold: undefined });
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
