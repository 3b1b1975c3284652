import type { Completer } from "@draftwire/shared/mcp/definition";
import type { Repositories } from "./repositories.ts";

export function completeRepository(repositories: Repositories): Completer {
  return async (typed) => matching(typed, repositories.names);
}

/** Completes a ref, or the last side of a range. */
export function completeRevision(repositories: Repositories): Completer {
  return (typed, { repo }, context) =>
    repositories.use(repo || undefined, context, async (git) => {
      const { refNames } = await import("./input/revisions.ts");
      const [start = ""] = /^.*\.\./.exec(typed) ?? [];
      return matching(typed.slice(start.length), [...(await refNames(git)), "HEAD"]).map(
        (name) => start + name,
      );
    });
}

export function completeFile(repositories: Repositories): Completer {
  return (typed, { repo, revision }, context) =>
    repositories.use(repo || undefined, context, async (git) => {
      const { oneRevision } = await import("./input/revisions.ts");
      const { pathsAt } = await import("./input/missing-paths.ts");
      return matching(typed, await pathsAt(git, oneRevision(revision || "HEAD"), ["-r"]));
    });
}

/** Those that start with what is typed, then those that hold it. */
function matching(typed: string, names: readonly string[]): string[] {
  const wanted = typed.toLowerCase();
  const at = (name: string): number => name.toLowerCase().indexOf(wanted);
  return [...names.filter((name) => at(name) === 0), ...names.filter((name) => at(name) > 0)];
}
