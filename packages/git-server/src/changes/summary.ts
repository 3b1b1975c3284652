import { UserError } from "@draftwire/shared/errors";
import { counted } from "@draftwire/shared/text/words";
import { shortId, showName } from "../format/text.ts";
import type { Git } from "../git/git.ts";
import { unquoteName } from "../git/names.ts";
import type { Output } from "../git/output.ts";
import { NO_FILE } from "../git/settings.ts";

export const MAX_FILES = 200_000;
export const SUBMODULE_MODE = "160000";
export const LINK_MODE = "120000";
const FILE_KINDS: Readonly<Record<string, string>> = {
  [SUBMODULE_MODE]: "submodule",
  [LINK_MODE]: "symlink",
};

/** One file of a diff. */
export interface Change {
  /** Git's letter, or `?` for an untracked file. */
  readonly status: string;
  readonly path: string;
  /** Where a renamed or copied file came from. */
  readonly from?: string;
  /** The line with which git starts this file's patch. */
  readonly header: string;
  readonly oldMode: string;
  readonly newMode: string;
  readonly oldId: string;
  /** All zeros where git has to read the file on disk. */
  readonly newId: string;
  readonly added: number;
  readonly deleted: number;
  readonly isBinary: boolean;
  /** The clean filter without which the file on disk cannot be compared. */
  readonly neededFilter?: string;
}

/** Every setting that shapes a diff, so that no config does. */
export const DIFF_OPTIONS: readonly string[] = [
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--no-prefix",
  "--no-relative",
  `-O${NO_FILE}`,
  "--submodule=short",
  // Looking inside a submodule would run git there, with that repository's own filters.
  "--ignore-submodules=dirty",
];
export const PATCH_OPTIONS: readonly string[] = [
  "--unified=3",
  "--inter-hunk-context=0",
  "--diff-algorithm=myers",
];

/** The options for output that `readChanges` reads, with the patches after it if asked. */
export function summaryOptions(git: Git, withPatches: boolean): string[] {
  if (!git.hasContents) return ["--raw", "--no-renames"];
  return ["--raw", "--numstat", "--find-renames", ...(withPatches ? PATCH_OPTIONS : [])];
}

/** Reads up to the first patch or the next commit. */
export async function readChanges(git: Git, output: Output): Promise<Change[]> {
  const entries: string[] = [];
  const counts: string[] = [];
  while (/[\n:\d-]/.test((await output.peek()) ?? "")) {
    const line = (await output.line()) ?? "";
    if (line !== "") (line.startsWith(":") ? entries : counts).push(line);
    if (entries.length > MAX_FILES) throw tooManyFiles();
  }

  const changes: Change[] = [];
  let next = 0;
  for (const entry of entries) {
    const [details = "", oldName = "", newName] = entry.split("\t");
    const [oldMode = "", newMode = "", oldId = "", newId = "", status = ""] = details.slice(1).split(" ");
    const [added, deleted, name] = counts[next]?.split("\t") ?? [];
    const hasCounts = name !== undefined && (newName !== undefined || name === oldName);
    if (hasCounts) next += 1;
    // A file that was only touched has an entry but no counts.
    else if (git.hasContents && status === "M" && oldMode === newMode && isZeros(newId)) continue;
    changes.push({
      status: status.charAt(0),
      path: unquoteName(newName ?? oldName),
      ...(newName !== undefined && { from: unquoteName(oldName) }),
      header: `diff --git ${oldName} ${newName ?? oldName}`,
      oldMode,
      newMode,
      oldId,
      newId,
      added: (hasCounts && Number(added)) || 0,
      deleted: (hasCounts && Number(deleted)) || 0,
      isBinary: hasCounts && added === "-",
    });
  }
  return changes;
}

export function tooManyFiles(): UserError {
  return new UserError(
    `More than ${MAX_FILES} files differ, which is the limit. Narrow the call with paths.`,
  );
}

export function isZeros(id: string): boolean {
  return /^0+$/.test(id);
}

export function isReadFromDisk({ status, newId }: Change): boolean {
  return status !== "D" && status !== "U" && isZeros(newId);
}

export function namesOf(changes: readonly Change[]): string[] {
  return changes.flatMap(({ path, from }) => (from === undefined ? [path] : [path, from]));
}

/** `3 files changed +10 -2, 1 untracked (?)`. */
export function totals(changes: readonly Change[]): string {
  const untracked = changes.filter(({ status }) => status === "?").length;
  const uncertain = changes.filter(({ neededFilter }) => neededFilter !== undefined).length;
  const sum = (key: "added" | "deleted"): number => changes.reduce((total, each) => total + each[key], 0);
  return [
    `${counted(changes.length - untracked - uncertain, "file")} changed${lineCounts(sum("added"), sum("deleted"))}`,
    ...(uncertain > 0 ? [`${uncertain} not compared`] : []),
    ...(untracked > 0 ? [`${untracked} untracked (?)`] : []),
  ].join(", ");
}

export function summaryLine(change: Change, remark: string | undefined): string {
  const { status, path, from, added, deleted, newMode, oldMode } = change;
  const name = from === undefined ? showName(path) : `${showName(from)} -> ${showName(path)}`;
  const counts = [oldMode, newMode].includes(SUBMODULE_MODE) ? "" : lineCounts(added, deleted);
  const remarks = [status === "U" ? "in conflict" : modeRemark(change), remark].filter(Boolean).join("; ");
  return `${status} ${name}${counts}${remarks && ` (${remarks})`}\n`;
}

function lineCounts(added: number, deleted: number): string {
  return `${added > 0 ? ` +${added}` : ""}${deleted > 0 ? ` -${deleted}` : ""}`;
}

function modeRemark({ status, oldMode, newMode, oldId, newId }: Change): string | undefined {
  if (status === "T") return `${FILE_KINDS[oldMode] ?? "file"} -> ${FILE_KINDS[newMode] ?? "file"}`;
  const kind = FILE_KINDS[newMode] ?? FILE_KINDS[oldMode];
  if (kind === "submodule") {
    return `submodule ${[oldId, newId]
      .filter((id) => !isZeros(id))
      .map(shortId)
      .join(" -> ")}`.trim();
  }
  if (kind !== undefined) return kind;
  if (isZeros(oldMode)) return newMode === "100755" ? "executable" : undefined;
  return oldMode === newMode || isZeros(newMode) ? undefined : `mode ${oldMode} -> ${newMode}`;
}
