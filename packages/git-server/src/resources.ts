import type { ResourceFamily } from "@draftwire/shared/mcp/definition";
import { completeFile, completeRepository, completeRevision } from "./completions.ts";
import type { Repositories } from "./repositories.ts";

const SCHEME = "draftwire-git://";

export function gitResources(repositories: Repositories): ResourceFamily[] {
  const complete = { repo: completeRepository(repositories), revision: completeRevision(repositories) };
  return [
    {
      name: "commit",
      description: "A commit with its message and patch",
      uriTemplate: `${SCHEME}{repo}/commit/{+revision}{?cursor}`,
      mimeType: "text/plain",
      complete,
      // Some hosts offer only resources that are listed.
      list: async () => ({
        entries: repositories.names.map((name) => ({
          uri: `${SCHEME}${encodeURIComponent(name)}/commit/HEAD`,
          name: `${name}: latest commit`,
        })),
        next: undefined,
      }),
      read: ({ repo, revision = "" }, context) =>
        repositories.use(repo, context, async (git) =>
          (await import("./queries/show.ts")).showCommit(git, revision),
        ),
    },
    {
      name: "file",
      description: "A file as it was at a revision",
      uriTemplate: `${SCHEME}{repo}/file/{revision}/{+path}{?cursor}`,
      mimeType: "text/plain",
      complete: { ...complete, path: completeFile(repositories) },
      read: ({ repo, revision = "", path = "" }, context) =>
        repositories.use(repo, context, async (git) =>
          (await import("./queries/show-file.ts")).showFile(git, revision, path),
        ),
    },
  ];
}
