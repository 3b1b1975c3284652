import { counted } from "@draftwire/shared/text/words";
import { Page } from "../format/page.ts";
import { changedSinceLastPage, type Position } from "../format/position.ts";
import { clipped } from "../format/text.ts";
import type { Commit } from "../git/commits.ts";
import type { Git } from "../git/git.ts";
import { parseRange } from "../input/revisions.ts";
import { cherryPicked } from "./cherry-picks.ts";
import { findCommits } from "./log-commits.ts";
import { type Counts, countCommits } from "./log-counts.ts";
import { listCommits } from "./log-entries.ts";
import { type Backlog, LogReader } from "./log-reader.ts";
import { type LogQuery, marksPicks, type Scope } from "./log-search.ts";

const OPEN_ENDED_LIMIT = 20;
const TOP_COUNTS = 10;
const FULL_PAGE_LIMIT = 1000;
/** More than any page holds. Git reads counts as 32-bit numbers, and a larger one wraps around. */
const HIGHEST_LIMIT = 2 ** 30;

/** One page of an answer: its heading, and where the next starts, if one does. */
export interface Outcome {
  readonly page: Page;
  readonly title: string;
  readonly isEmpty: boolean;
  readonly next?: Position;
  /** The newest commit of the history, if the page has met it. */
  readonly tip?: string;
  readonly work: Work;
}

/** What a page leaves for the next. */
export interface Work {
  readonly scope: Scope;
  readonly picked?: ReadonlySet<string>;
  readonly backlog?: Backlog;
  readonly counts?: Counts;
}

export async function commitsPage(
  git: Git,
  query: LogQuery,
  work: Work,
  place: readonly string[],
): Promise<Outcome> {
  const { scope } = work;
  const [seenText = "0", anchor, ...inside] = place;
  const seen = Number(seenText);
  const isBounded = [scope.range.from, query.since, query.lines].some((bound) => bound !== undefined);
  const limit = Math.min(query.limit ?? (isBounded ? FULL_PAGE_LIMIT : OPEN_ENDED_LIMIT), HIGHEST_LIMIT);
  const count = anchor === undefined ? limit + 1 : Number.POSITIVE_INFINITY;
  const reader = new LogReader(seen, work.backlog, count, (skip) =>
    findCommits(git, query, scope, { skip, count }),
  );
  try {
    const [first, picked] = await Promise.all([
      reader.at(0),
      work.picked ??
        scope.omitted ??
        (marksPicks(git, query, scope) ? undefined : cherryPicked(git, scope.range)),
    ]);
    if (anchor !== undefined && !first?.commit.id.startsWith(anchor))
      throw changedSinceLastPage("The history");
    const older = clipped(parseRange(query.revision ?? "HEAD").from ?? "", 50);
    if (scope.omitted?.size)
      git.notes.push(`Left out: ${counted(scope.omitted.size, "cherry-pick")} that ${older} already has.`);
    const page = new Page(git.paging, git.notes);
    const remarkOf = ({ id, isPicked }: Commit): string =>
      isPicked || picked?.has(id) ? ` [cherry-pick, already in ${older}]` : "";
    const { finished, next } = await listCommits(
      { git, query, scope, page, remarkOf },
      reader,
      limit,
      inside,
    );
    // Most first pages are the only one that is read, so they do no work for the next unless it is next to none.
    const isBrief = query.detail !== "files" && query.detail !== "patch";
    if (next && (anchor !== undefined || (isBrief && !isFiltered(query))))
      await reader.readAhead(({ patches }) => query.detail !== "patch" || patches !== undefined);

    const isWhole = !next && anchor === undefined;
    const last = seen + finished + (next?.inside.some((field) => field !== 0) ? 1 : 0);
    const subject = `${subjectOf(query, scope, isWhole && finished === 1)}, ${query.oldest_first ? "oldest" : "newest"} first`;
    return {
      page,
      title: isWhole
        ? `${counted(finished, "commit")} ${subject}.`
        : `Commits ${seen + 1}-${last} ${subject}; ${next ? "more follow" : "that is all"}.`,
      isEmpty: first === undefined,
      next: next && [seen + finished, next.commit.id.slice(0, 4), ...next.inside],
      tip: first?.commit.id,
      work: { scope, picked, backlog: reader.backlog() },
    };
  } finally {
    await reader.close();
  }
}

export async function countsPage(
  git: Git,
  query: LogQuery,
  work: Work,
  place: readonly string[],
): Promise<Outcome> {
  const { scope } = work;
  const counts = work.counts ?? (await countCommits(git, query, scope));
  const [seen = 0, offset = 0] = place.map(Number);
  const limit =
    query.limit ?? (scope.range.from || query.count_by === "month" ? FULL_PAGE_LIMIT : TOP_COUNTS);
  const page = new Page(git.paging, git.notes);
  let end = seen;
  let stop: number | undefined;
  for (const [name, commits] of counts.rows.slice(seen, seen + limit)) {
    stop = page.writeTogether(`${commits} ${name}\n`, end === seen ? offset : 0);
    if (stop !== undefined) break;
    end += 1;
  }
  const shown = end - seen < counts.rows.length ? `; here are ${seen + 1}-${stop ? end + 1 : end}` : "";
  return {
    page,
    title: `${counts.summary}, ${subjectOf(query, scope)}${shown}.`,
    isEmpty: counts.total === 0,
    next: end < counts.rows.length ? [end, stop ?? 0] : undefined,
    work: { scope, counts },
  };
}

export function subjectOf(query: LogQuery, { traced }: Scope, isOne: boolean = false): string {
  const matching = isFiltered(query) ? ` that ${isOne ? "matches" : "match"}` : "";
  const merges = query.no_merges ? ", without merges" : "";
  return `in ${clipped(query.revision ?? "HEAD", 80)}${traced?.subject ?? matching}${merges}`;
}

export function isFiltered({ paths, author, not_author, since, until, message, code }: LogQuery): boolean {
  return [paths?.[0], author, not_author, since, until, message, code].some((filter) => filter !== undefined);
}
