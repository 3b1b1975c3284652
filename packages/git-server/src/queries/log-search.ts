import { UserError } from "@draftwire/shared/errors";
import type { Period } from "@draftwire/shared/text/period";
import { escapeRegExp } from "es-toolkit";
import { DIFF_OPTIONS, summaryOptions } from "../changes/summary.ts";
import { showName } from "../format/text.ts";
import { type Commit, logCommand } from "../git/commits.ts";
import type { Git } from "../git/git.ts";
import { exactPathspec } from "../git/names.ts";
import { collect } from "../git/output.ts";
import { contentOnDisk, entryOnDisk } from "../git/working-tree.ts";
import { isLineNumbers, lineOffsets, selectLines } from "../input/lines.ts";
import { wasFolder } from "../input/missing-paths.ts";
import type { Paths } from "../input/paths.ts";
import { explainingRevisions, type Range, rangeArgument } from "../input/revisions.ts";
import { readStoredFile, sourceOf } from "../input/stored-files.ts";
import { cherryMarking } from "./cherry-picks.ts";

export interface LogQuery {
  readonly revision?: string;
  readonly paths?: readonly string[];
  readonly author?: string;
  readonly not_author?: string;
  readonly since?: string;
  readonly until?: string;
  readonly message?: string;
  readonly code?: string;
  readonly lines?: string;
  readonly no_merges?: boolean;
  readonly detail?: "line" | "message" | "files" | "patch";
  readonly count_by?: "author" | "file" | "month";
  readonly oldest_first?: boolean;
  readonly limit?: number;
}

/** What is looked at, which is the same for every page. */
export interface Scope {
  readonly range: Range;
  readonly paths: Paths;
  readonly period: Period;
  /** Whether one file is followed through its renames. */
  readonly follows: boolean;
  readonly traced: { readonly lines: string; readonly subject: string } | undefined;
  /** The ids of commits to leave out. */
  readonly omitted?: ReadonlySet<string> | undefined;
}

/** Which commits a page needs, counted in the whole answer. */
export interface Window {
  /** How far back to walk, where that is further than the period's start. */
  readonly floor?: number;
  readonly skip: number;
  readonly count: number;
}

/** A `git log` command, and what is left for its reader to do. */
export interface Search {
  readonly args: readonly string[];
  /** Commits to pass over, which git has not skipped itself. */
  readonly skip: number;
  /** Whether one file is followed. Git then lists every merge, whatever it changed. */
  readonly follows: boolean;
  /** Whether each commit is followed by its changes, and by their patches. */
  readonly hasChanges: boolean;
  readonly hasPatches: boolean;
  accepts(commit: Commit): boolean;
  /** The same search for another file, among the commits newer than `commit`. */
  argsAfter(commit: Commit, path: string): string[];
}

export async function scopeOf(
  git: Git,
  { lines, code }: LogQuery,
  range: Range,
  paths: Paths,
): Promise<Omit<Scope, "period">> {
  const traced = lines === undefined ? undefined : await traceLines(git, lines, range, paths, code);
  return { range, paths, traced, follows: !traced && (await isOneFile(git, range, paths)) };
}

export function planSearch(git: Git, query: LogQuery, scope: Scope, window: Window): Search {
  const { author, not_author: unwanted, message, code, detail = "line" } = query;
  const { range, paths, period, follows, traced, omitted } = scope;
  const { floor } = window;
  const { since, until } = period;
  // Git notices a rename only in a commit that passes its filters, so it would lose the trail.
  const filtersHere = follows && [author, message, until].some((filter) => filter !== undefined);
  // It also counts from the newer end, whatever the order.
  const dropsHere =
    follows || query.oldest_first || [floor, unwanted, omitted].some((each) => each !== undefined);
  // Its --skip counts commits before looking at their changes.
  const skipsHere = dropsHere || traced !== undefined || code !== undefined;
  const listsFiles = !traced && (detail === "files" || detail === "patch");
  const hasPatches = detail === "patch" && (traced !== undefined || git.hasContents);
  const countsFiles = !traced && query.count_by === "file";

  const args = [...logCommand(detail === "line" && !filtersHere ? "subject" : "whole"), ...DIFF_OPTIONS];
  if (since !== undefined) args.push(`--max-age=${floor ?? since}`);
  if (!dropsHere && Number.isFinite(window.count))
    args.push(`--max-count=${window.count + (skipsHere ? window.skip : 0)}`);
  if (!skipsHere) args.push(`--skip=${window.skip}`);
  if (!filtersHere) {
    if (until !== undefined) args.push(`--min-age=${until}`);
    if (author !== undefined) args.push(`--author=${inAnyCase("author", author)}`);
    if (message !== undefined) args.push(`--grep=${inAnyCase("message", message)}`);
    args.push("--extended-regexp");
  }
  if (query.no_merges) args.push("--no-merges");
  if (code !== undefined) args.push(...pickaxe(code));
  if (listsFiles) args.push(...summaryOptions(git, hasPatches));
  else if (follows || countsFiles) args.push("--raw", ...(git.hasContents ? [] : ["--no-renames"]));
  const filtering = [...args];
  if (follows) args.push("--follow");
  else if (query.oldest_first) args.push("--reverse");
  // By itself, --follow leaves out every merge, even one that rewrote the file to settle a conflict.
  if (follows && !git.repository.settings.isPartialClone) args.push("--diff-merges=combined");
  // Joined to its option, a name such as --template.md would be taken for one by simple-git.
  if (traced) args.push("-L", traced.lines, ...(hasPatches ? [] : ["--no-patch"]));
  args.push(
    ...(marksPicks(git, query, scope) ? cherryMarking(range) : [rangeArgument(range)]),
    "--",
    ...(traced ? [] : paths.specs),
  );

  return {
    args,
    argsAfter: ({ id, committedAt }, path) => [
      ...filtering,
      ...["--no-merges", "--full-history", `--max-age=${committedAt}`, rangeArgument(range), `^${id}`],
      ...["--", exactPathspec(path)],
    ],
    skip: skipsHere ? window.skip : 0,
    follows,
    hasChanges: listsFiles || follows || countsFiles,
    hasPatches,
    accepts: (commit) =>
      commit.committedAt >= (since ?? 0) &&
      commit.committedAt <= (until ?? Number.POSITIVE_INFINITY) &&
      !omitted?.has(commit.id) &&
      !(unwanted && holds(`${commit.author} <${commit.email}>`, unwanted)) &&
      (!filtersHere ||
        (holds(`${commit.author} <${commit.email}>`, author) && holds(commit.message, message))),
  };
}

/** Paths and dates would also narrow what git compares, so such a search needs a second command for its cherry-picks. */
export function marksPicks(
  git: Git,
  { count_by }: LogQuery,
  { range, paths, period, omitted }: Scope,
): boolean {
  const isNarrowed = paths.specs.length > 0 || (period.since ?? period.until) !== undefined;
  return (
    range.dots === ".." && !isNarrowed && !count_by && !omitted && !git.repository.settings.isPartialClone
  );
}

async function isOneFile(git: Git, range: Range, { named: [path], specs }: Paths): Promise<boolean> {
  if (path === undefined || specs.length > 1 || /[*\uFFFD]/.test(path) || !git.hasContents) return false;
  const isFolder =
    entryOnDisk(git.repository, path)?.isDirectory() ??
    (await explainingRevisions(git, [range.to], () => wasFolder(git, range.to, path)));
  return !isFolder;
}

async function traceLines(
  git: Git,
  lines: string,
  range: Range,
  paths: Paths,
  code: string | undefined,
): Promise<Scope["traced"]> {
  const [path, ...others] = paths.named;
  if (path === undefined || others.length > 0) {
    throw new UserError("With lines, paths must name exactly one file. git_grep finds a function's file.");
  }
  if (code !== undefined)
    throw new UserError('Give lines or code, not both. With lines, detail "patch" shows the code.');
  const source = await readStoredFile(git, range.to, path, (file) => sourceOf(path, file));
  const { first, last } = selectLines(lines, path, source, lineOffsets(source).length - 1);
  if (range.to === "HEAD" && isLineNumbers(lines) && (await differsOnDisk(git, path, source, last))) {
    git.notes.push(
      "Line numbers are those in HEAD; the file on disk differs there. git_show with file gives HEAD's.",
    );
  }
  return {
    lines: `${first},${last}:${path}`,
    subject: ` that changed lines ${first}-${last} of ${showName(path)}`,
  };
}

async function differsOnDisk(git: Git, path: string, committed: Buffer, lineCount: number): Promise<boolean> {
  const { bytes } = await collect(contentOnDisk(git.repository, path), committed.length * 2);
  const start = (source: Buffer): string => source.toString("latin1").split(/\r?\n/, lineCount).join("\n");
  return bytes.length > 0 && !bytes.equals(committed) && start(bytes) !== start(committed);
}

function pickaxe(code: string): string[] {
  if (!code.includes("--")) return [`-S${code}`];
  // As plain text, simple-git would take something like --template for an option.
  return ["--pickaxe-regex", `-S${escapeRegExp(code).replaceAll("-", "[-]")}`];
}

/** A regex for the text. Git's own flag for ignoring case would apply to `code` too. */
function inAnyCase(argument: string, text: string): string {
  if (text.includes("\n")) throw new UserError(`Argument ${argument} holds a line break. Give one line.`);
  return escapeRegExp(text).replace(/\p{L}/gu, (letter) => {
    const forms = [...new Set([letter, letter.toLowerCase(), letter.toUpperCase()])];
    return letter < "\x80" ? `[${forms.join("")}]` : `(${forms.join("|")})`;
  });
}

function holds(text: string, wanted: string | undefined): boolean {
  return wanted === undefined || text.toLowerCase().includes(wanted.toLowerCase());
}
