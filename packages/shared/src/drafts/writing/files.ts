import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  type Stats,
  truncateSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { attempt } from "es-toolkit";
import { codeOf, messageOf, UserError } from "../../errors.ts";
import { log } from "../../log.ts";
import { versionOf } from "../folder/file.ts";
import type { LockFile } from "./lock.ts";

/** A file as it was read under the lock. */
export interface Original {
  readonly bytes: Buffer;
  readonly stats: Stats;
}

/** The one failure after which a file is neither as it was nor as wanted. */
export class HalfWrittenError extends UserError {}

const LOOKS_AFTER_MS = [20, 500, 5000];

export function conflict(): UserError {
  return new UserError(
    "The draft has changed since that version. Read it again, then redo the change on the new text.",
  );
}

function fill({ descriptor }: LockFile, bytes: Buffer): void {
  writeFileSync(descriptor, bytes);
  fsyncSync(descriptor);
}

/**
 * Puts `bytes` in the place of a file in one step, unless someone has saved it since it was read. `rescue` gets
 * a save that went into the replaced file too late to be left in place.
 */
export function replaceFile(
  lockFile: LockFile,
  file: string,
  { bytes: before, stats }: Original,
  bytes: Buffer,
  rescue: (saved: Buffer) => void,
): void {
  // A rename asks only for the folder's permission, and would go past a read-only file.
  accessSync(file, constants.W_OK);
  takeOwnerAndMode(lockFile, stats);
  fill(lockFile, bytes);
  // The person's editor takes no lock, so this comes after the slow steps.
  if (!readFileSync(file).equals(before) || !existsSync(lockFile.file)) throw conflict();
  // A rename would part the file from its other hard links.
  if (stats.nlink > 1) overwrite(file, before, bytes);
  else exchange(lockFile, file, before, bytes, rescue);
}

/** A save can still land between the last look and the rename, so the replaced file is looked at afterwards. */
function exchange(
  { file: filled, oldLink, newLink }: LockFile,
  file: string,
  before: Buffer,
  bytes: Buffer,
  rescue: (saved: Buffer) => void,
): void {
  if (!renameOver(filled, file, oldLink)) return;
  if (readFileSync(oldLink).equals(before)) {
    watchReplaced(oldLink, before, rescue);
    return;
  }
  // The very file goes back, as the editor may not have finished writing to it.
  const [failure] = attempt(
    () => renameOver(oldLink, file, newLink) && watchReplaced(newLink, bytes, rescue),
  );
  if (!failure) throw conflict();
  watchReplaced(oldLink, before, rescue);
}

/** Says whether the replaced file lives on at `aside`. FAT and many network drives have no links. */
function renameOver(from: string, to: string, aside: string): boolean {
  const [failure] = attempt(() => linkSync(to, aside));
  if (codeOf(failure) === "ENOENT") throw conflict();
  renameSync(from, to);
  return !failure;
}

/** An editor that opened the file before it was replaced goes on writing to it. */
function watchReplaced(link: string, expected: Buffer, rescue: (saved: Buffer) => void): void {
  const watch = async (descriptor: number): Promise<void> => {
    let known = expected;
    for (const milliseconds of LOOKS_AFTER_MS) {
      await delay(milliseconds, undefined, { ref: false });
      const held = Buffer.alloc(fstatSync(descriptor).size);
      readSync(descriptor, held, { position: 0 });
      if (held.length > 0 && !held.equals(known)) rescue(held);
      known = held;
    }
  };
  const [, descriptor] = attempt(() => openSync(link, "r"));
  if (descriptor === null) return;
  watch(descriptor)
    .catch((error: unknown) => log("warn", `A save to a replaced draft was not kept: ${messageOf(error)}`))
    .finally(() => closeSync(descriptor));
}

/** Never empties the file first: its blocks stay its own, so the old text still fits when the disk is full. */
function overwrite(file: string, before: Buffer, bytes: Buffer): void {
  const put = (content: Buffer): void => {
    writeFileSync(file, content, { flag: "r+", flush: true });
    truncateSync(file, content.length);
  };
  try {
    put(bytes);
  } catch (error) {
    attempt(() => put(before));
    if (readFileSync(file).equals(before)) throw error;
    throw new HalfWrittenError(
      `Writing stopped halfway (${codeOf(error)}), so the file is damaged. Its text is saved: free some disk space, then call restore_draft with version ${versionOf(before)}.`,
    );
  }
}

function takeOwnerAndMode({ descriptor }: LockFile, { uid, gid, mode }: Stats): void {
  const own = fstatSync(descriptor);
  try {
    if (own.uid !== uid || own.gid !== gid)
      fchownSync(descriptor, process.getuid?.() === 0 ? uid : own.uid, gid);
  } catch {
    // Only a member may give a file to a group. Editors save such a file all the same.
  }
  if (own.mode !== mode) fchmodSync(descriptor, mode & 0o7777);
}

export function createFile(lockFile: LockFile, file: string, bytes: Buffer): void {
  fill(lockFile, bytes);
  addName(lockFile.file, file);
}

export function moveFile(from: string, to: string): void {
  addName(from, to);
  try {
    unlinkSync(from);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    attempt(() => unlinkSync(to));
    throw error;
  }
}

/** Unlike a rename, a link fails when the name is taken. */
function addName(from: string, to: string): void {
  if (attempt(() => linkSync(from, to))[0] === null) return;
  const taken = lstatSync(to, { throwIfNoEntry: false, bigint: true });
  // FAT and many network drives have no links.
  if (!taken) renameSync(from, to);
  // An earlier try may have made the link and been unable to remove either name.
  else if (taken.nlink < 2 || taken.ino !== lstatSync(from, { bigint: true }).ino) {
    throw new UserError("That path already exists and was left as it is. Choose another.");
  }
}
