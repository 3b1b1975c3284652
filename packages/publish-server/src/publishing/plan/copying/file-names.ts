import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { versionOf } from "@draftwire/shared/drafts/folder/file";
import { pathOfUrl } from "@draftwire/shared/text/urls";
import { attempt } from "es-toolkit";

const FOLDER = "images";
/** Room for a version and an extension, at three bytes a letter. */
const LONGEST_NAME = 70;

/** Names the copies of a blog's files. No name is given to two files, nor that of another file in the folder. */
export class FileNames {
  private readonly root: string;
  private readonly place: string;
  /** By path in lower case, since some file systems know no other: the path, and the version that is to be there. */
  private readonly given: Map<string, { path: string; version: string }> = new Map();

  /** `place` is the folder of new drafts, as it starts their paths. */
  constructor(root: string, place: string) {
    this.root = root;
    this.place = place;
  }

  /** The file's own name, or else that with its version. */
  pathFor(url: string, version: string): string {
    const { name, ext } = path.posix.parse(pathOfUrl(url));
    const stem = [...name.normalize().replace(/[^\p{L}\p{N}_-]+/gu, "-")].slice(0, LONGEST_NAME).join("");
    const plain = `${this.place}${FOLDER}/${stem}${ext}`;
    const chosen = this.isFreeFor(plain, version) ? plain : `${this.place}${FOLDER}/${stem}-${version}${ext}`;
    const entry = this.given.get(chosen.toLowerCase()) ?? { path: chosen, version };
    this.given.set(chosen.toLowerCase(), entry);
    return entry.path;
  }

  private isFreeFor(relative: string, version: string): boolean {
    const promised = this.given.get(relative.toLowerCase());
    if (promised) return promised.version === version;
    const file = path.join(this.root, relative);
    return !existsSync(file) || attempt(() => versionOf(readFileSync(file)))[1] === version;
  }
}
