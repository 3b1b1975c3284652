import { UserError } from "@draftwire/shared/errors";
import { digest } from "@draftwire/shared/text/digest";
import { counted, oneLine } from "@draftwire/shared/text/words";
import { Page } from "../format/page.ts";
import { changedSinceLastPage, pin, positionOf } from "../format/position.ts";
import { showName, showRevision } from "../format/text.ts";
import type { Git } from "../git/git.ts";
import { pathspecs } from "../git/names.ts";
import { NEWLINE, NUL, type Output } from "../git/output.ts";
import { GitFailure } from "../git/process.ts";
import { entryOnDisk, hasSubmodules } from "../git/working-tree.ts";
import { refuseUnknownPaths } from "../input/missing-paths.ts";
import { repositoryPaths } from "../input/paths.ts";
import { findCommit, oneRevision, resolveCommit } from "../input/revisions.ts";

export interface GrepQuery {
  readonly pattern: string;
  readonly revision?: string;
  readonly paths?: readonly string[];
  readonly limit: number;
}

interface Match {
  readonly path: string;
  readonly line: string;
  readonly text: string;
}

/** Of a longer line, only the part around the match is shown. */
const EXCERPT_BYTES = 240;
const OPTIONS = [
  "-z",
  "-I",
  "--line-number",
  "--column",
  "--no-color",
  "--no-textconv",
  "--no-recurse-submodules",
];

export async function grep(git: Git, query: GrepQuery): Promise<string> {
  if (/[\r\n]|^$/.test(query.pattern))
    throw new UserError("Argument pattern must be one line, and not empty.");
  const typed = query.revision ?? (git.repository.hasWorkingTree ? undefined : "HEAD");
  const revision = typed === undefined ? undefined : oneRevision(typed);
  const paths = repositoryPaths(git.repository, query.paths);
  const [pinned, seenText = "0", offset = "0", anchor] = positionOf(git.paging);
  const commit = pinned || (revision && (await resolveCommit(git, revision)));
  const seen = Number(seenText);
  const scope = commit ? `at ${showRevision(revision ?? "", commit)}` : "in the working tree's tracked files";

  if (hasSubmodules(git.repository)) git.notes.push("Submodules are not searched.");

  const write = async (output: Output): Promise<string> => {
    const page = new Page(git.paging, git.notes);
    const found: string[] = [];
    let count = 0;
    for await (const match of readMatches(git, output, commit)) {
      if (count++ < seen) continue;
      const mark = digest(`${match.path}\0${match.line}`, 4);
      if (found.length === 0 && anchor !== undefined && anchor !== mark) break;
      const block = `${match.path === found.at(-1) ? "" : `${showName(match.path)}\n`}${match.line}\t${match.text}\n`;
      const stop =
        found.length < query.limit ? page.writeTogether(block, found.length ? 0 : Number(offset)) : 0;
      if (stop !== undefined) {
        const title = `Matching lines ${seen + 1}-${stop ? count : count - 1} ${scope}; more follow.`;
        return page.finish(title, [pin(commit ?? ""), count - 1, stop, mark]);
      }
      found.push(match.path);
    }
    if (anchor !== undefined && found.length === 0) throw changedSinceLastPage("The files");
    if (anchor !== undefined)
      return page.finish(`Matching lines ${seen + 1}-${count} ${scope}; that is all.`);
    if (paths.length > 0 && (count === 0 || paths.length > 1)) {
      await refuseUnknownPaths(git, paths, found, [commit ?? (await findCommit(git, "HEAD")) ?? []].flat());
    }
    if (count > 0) return page.finish(`${counted(count, "matching line")} ${scope}.`);
    const hint = query.pattern.includes("\\n") ? " A pattern cannot span lines." : "";
    return page.finish(`No matching lines ${scope}.${hint}`);
  };

  const search = async (syntax: string): Promise<string> => {
    // The pattern goes in on stdin, where nothing can take it for an option.
    const args = [
      "grep",
      ...OPTIONS,
      syntax,
      "-f",
      "-",
      ...(commit ? [commit] : []),
      "--",
      ...pathspecs(paths),
    ];
    // Otherwise `$` misses the end of a CRLF line.
    const lineEnds = syntax === "--perl-regexp" && query.pattern.includes("$") ? "(*ANYCRLF)" : "";
    try {
      return await git.read({ args, input: `${lineEnds}${query.pattern}\n`, mayFindNothing: true }, write);
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      if (error.stderr.includes("USE_LIBPCRE")) {
        git.notes.push("This git has no Perl regexes, so the pattern was read as a POSIX extended one.");
        return search("--extended-regexp");
      }
      if (/pcre2\w*match failed/.test(error.stderr)) {
        throw new UserError(
          "The pattern needs too much backtracking. Simplify it, or narrow the call with paths.",
        );
      }
      const problem = /^fatal: In '-' at 1, '.*': (.*)/.exec(error.stderr)?.[1];
      if (problem === undefined || syntax === "--fixed-strings") throw error;
      git.notes.push(`Searched as plain text, since it is no valid regex: ${oneLine(problem, 80)}.`);
      return search("--fixed-strings");
    }
  };
  return search("--perl-regexp");
}

async function* readMatches(git: Git, output: Output, commit: string | undefined): AsyncGenerator<Match> {
  let last = { path: "", isInside: false };
  for (let name = await output.field(NUL); name !== undefined; name = await output.field(NUL)) {
    const path = commit ? name.slice(commit.length + 1) : name;
    const line = (await output.field(NUL)) ?? "";
    const text = await readExcerpt(output, Number(await output.field(NUL)));
    // On disk, git grep follows a link that has taken a tracked folder's place.
    if (path !== last.path) last = { path, isInside: commit !== undefined || !isBehindLink(git, path) };
    if (last.isInside) yield { path, line, text };
  }
}

function isBehindLink(git: Git, path: string): boolean {
  return (
    entryOnDisk(git.repository, path.includes("\uFFFD") ? path.replace(/[^/]*$/, ".") : path) === undefined
  );
}

async function readExcerpt(output: Output, column: number): Promise<string> {
  const start = column > EXCERPT_BYTES / 2 ? column - EXCERPT_BYTES / 2 : 0;
  const kept: Buffer[] = [];
  let length = 0;
  for await (const piece of output.until(NEWLINE)) {
    const part = piece.subarray(Math.max(0, start - length), Math.max(0, start + EXCERPT_BYTES - length));
    if (part.length > 0) kept.push(part);
    length += piece.length;
  }
  // A cut may fall inside a character.
  let text = Buffer.concat(kept).toString().trim();
  if (start > 0) text = text.replace(/^\uFFFD*/, "…");
  return length > start + EXCERPT_BYTES ? `${text.replace(/\uFFFD$/, "")}…` : text;
}
