import { counted } from "@draftwire/shared/text/words";
import { type Change, readChanges } from "../changes/summary.ts";
import { writeChanges } from "../changes/write.ts";
import { commitBlock, commitLine } from "../format/commit.ts";
import { Page } from "../format/page.ts";
import { changedSinceLastPage, type Position, pin, positionOf } from "../format/position.ts";
import { clipped, showName } from "../format/text.ts";
import { type Commit, readCommit } from "../git/commits.ts";
import type { Git } from "../git/git.ts";
import type { Output } from "../git/output.ts";
import { emptyTree } from "../git/repository.ts";
import { refuseUnknownPaths } from "../input/missing-paths.ts";
import { repositoryPaths } from "../input/paths.ts";
import { explainingRevisions, NoCommitsError, parseRange, type Range } from "../input/revisions.ts";
import { type LogQuery, planSearch, type Search } from "./log-search.ts";

const OPEN_ENDED_LIMIT = 20;
const FULL_PAGE_LIMIT = 1000;

interface Job {
  readonly git: Git;
  readonly query: LogQuery;
  readonly paths: readonly string[];
  readonly search: Search;
  readonly page: Page;
}

interface Listed {
  readonly first: Commit | undefined;
  /** Commits written to their end. */
  readonly finished: number;
  /** The commit with which the next page starts, and the place inside it. */
  readonly next?: { readonly commit: Commit; readonly inside: Position };
}

export async function log(git: Git, query: LogQuery): Promise<string> {
  try {
    return await logPage(git, query);
  } catch (error) {
    if (!(error instanceof NoCommitsError)) throw error;
    return new Page(git.paging, git.notes).finish(error.message);
  }
}

async function logPage(git: Git, query: LogQuery): Promise<string> {
  const typed = parseRange(query.revision ?? "HEAD");
  const paths = repositoryPaths(git.repository, query.paths);
  const [from, to, time, seenText = "0", anchor = "", ...inside] = positionOf(git.paging);
  const range: Range = to === undefined ? typed : { from: from || undefined, dots: typed.dots, to };
  const seen = Number(seenText);
  const now = time ? new Date(Number(time) * 1000) : new Date();
  const isBounded = [range.from, query.since, query.lines].some((bound) => bound !== undefined);
  const limit = query.limit ?? (isBounded ? FULL_PAGE_LIMIT : OPEN_ENDED_LIMIT);

  const search = await planSearch(git, query, { range, paths, now, skip: seen, count: limit + 1 });
  git.noteIfShallow();
  const job: Job = { git, query, paths, search, page: new Page(git.paging, git.notes) };
  // A search is slow enough for the branch to move meanwhile, and to hide a second start of git.
  const pinsEarly = to === undefined && isFiltered(query);
  const [{ first, finished, next }, earlyPins] = await explainingRevisions(git, sidesOf(range), () =>
    Promise.all([
      git.read({ args: search.args }, (output) => listCommits(job, output, limit, inside)),
      pinsEarly ? resolvePins(git, range) : undefined,
    ]),
  );
  if (to !== undefined && !first?.id.startsWith(anchor)) throw changedSinceLastPage("The history");
  if (to === undefined && (first === undefined || paths.length > 1)) {
    await refuseUnknownPaths(git, paths, [], sidesOf(range), "history");
  }

  const scope = `in ${clipped(query.revision ?? "HEAD", 80)}${search.subject || (isFiltered(query) ? " that match" : "")}`;
  if (first === undefined) return job.page.finish(`No commits ${scope}.${reversalHint(query, range)}`);
  if (!next && to === undefined)
    return job.page.finish(`${counted(finished, "commit")} ${scope}, newest first.`);
  const last = seen + finished + (next?.inside.some((field) => field !== 0) ? 1 : 0);
  const title = `Commits ${seen + 1}-${last} ${scope}, newest first; ${next ? "more follow" : "that is all"}.`;
  if (!next) return job.page.finish(title);

  const pins = to === undefined ? (earlyPins ?? (await plainPins(git, range, first))) : [from ?? "", to];
  const pinnedTime = (query.since ?? query.until) ? Math.floor(now.getTime() / 1000) : "";
  return job.page.finish(title, [
    ...pins,
    pinnedTime,
    seen + finished,
    next.commit.id.slice(0, 4),
    ...next.inside,
  ]);
}

function sidesOf({ from, to }: Range): string[] {
  return from === undefined ? [to] : [from, to];
}

function isFiltered({ paths, author, since, until, message, code }: LogQuery): boolean {
  return [paths?.[0], author, since, until, message, code].some((filter) => filter !== undefined);
}

/** A plain log starts at its tip, which spares a start of git. */
async function plainPins(git: Git, range: Range, first: Commit): Promise<string[]> {
  return range.from === undefined ? ["", pin(first.id)] : resolvePins(git, range);
}

async function resolvePins(git: Git, range: Range): Promise<string[]> {
  const ids = await git.lines({ args: ["rev-parse", ...sidesOf(range).map((side) => `${side}^{commit}`)] });
  return [...(range.from === undefined ? [""] : []), ...ids.map(pin)];
}

function reversalHint(query: LogQuery, { from, to, dots }: Range): string {
  return dots === ".." && from !== to && !isFiltered(query) ? " A range is written older..newer." : "";
}

async function listCommits(
  job: Job,
  output: Output,
  limit: number,
  resume: readonly string[],
): Promise<Listed> {
  let first: Commit | undefined;
  let previous: Commit | undefined;
  let finished = 0;
  let toSkip = job.search.skip;
  for (let commit = await readCommit(output); commit; commit = await readCommit(output)) {
    if (!job.search.accepts(commit) || toSkip-- > 0) continue;
    first ??= commit;
    if (finished === limit) return { first, finished, next: { commit, inside: [] } };
    const inside = await writeCommit(job, output, commit, previous, commit === first ? resume : []);
    if (inside) return { first, finished, next: { commit, inside } };
    finished += 1;
    previous = commit;
  }
  return { first, finished };
}

/** A place inside a commit is an offset in its message, or an empty field and a place in its changes. */
async function writeCommit(
  { git, query, paths, search, page }: Job,
  output: Output,
  commit: Commit,
  previous: Commit | undefined,
  [offset = "0", ...inChanges]: readonly string[],
): Promise<Position | undefined> {
  const { detail = "line" } = query;
  const changes = search.hasChanges ? await readChanges(git, output) : [];
  if (offset !== "") {
    const heading = commit.day === previous?.day ? "" : `${commit.day}\n`;
    const line = commitLine(commit.shortId, commit.author, commit.message);
    const stop =
      detail === "line"
        ? page.writeTogether(`${heading}${line}${renameRemark(changes)}\n`, Number(offset))
        : page.write(commitBlock(commit), Number(offset));
    if (stop !== undefined) return [stop];
  }
  if (detail === "line" || detail === "message") return undefined;

  if (query.lines !== undefined) {
    const stop = search.hasPatches
      ? await page.pour(output.linesBefore("\0"), Number(inChanges[0] ?? 0))
      : undefined;
    return stop === undefined ? undefined : ["", stop];
  }
  const comparison = {
    changes,
    sides: [commit.parents[0] ?? emptyTree(git.repository), commit.id],
    named: paths,
    withPatches: detail === "patch" && git.hasContents,
    inline: search.hasPatches ? output : undefined,
  };
  const stop = await writeChanges(git, page, comparison, inChanges);
  return stop && ["", ...stop];
}

function renameRemark([change]: readonly Change[]): string {
  if (change?.status === "D") return " [deleted]";
  if (change?.from === undefined) return "";
  return ` [${change.status === "C" ? "copied" : "renamed"} from ${showName(change.from)}]`;
}
