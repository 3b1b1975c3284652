import path from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { relativeInside } from "@draftwire/shared/paths";
import { quoted } from "@draftwire/shared/text/words";
import * as z from "zod";
import type { Repository } from "../git/repository.ts";
import { entryOnDisk } from "../git/working-tree.ts";

export const ONLY_STAR = "Pathspec magic is not read; only * is a wildcard. List the paths that you want.";

/** A path as git names it: from the root, with forward slashes. The root itself is empty. */
export function repositoryPath(repository: Repository, typed: string): string {
  const name = unquoted(typed);
  const [inside] = [repository.root, repository.typedRoot].flatMap(
    (root) => relativeInside(root, path.resolve(repository.root, name)) ?? [],
  );
  if (inside === undefined || name.includes("\0")) {
    throw new UserError(
      `${quoted(typed)} is outside the repository. Give a path relative to ${repository.root}`,
    );
  }
  if (/(^|\/)\.git(\/|$)/i.test(inside)) {
    throw new UserError(`${quoted(typed)} is in git's own folder. Give the path of a tracked file.`);
  }
  // A name that looks the same may be stored composed or decomposed.
  const forms = new Set([inside, inside.normalize("NFC"), inside.normalize("NFD")]);
  return (forms.size > 1 && [...forms].find((form) => entryOnDisk(repository, form))) || inside;
}

/** Empty when the paths cover the whole repository. */
export function repositoryPaths(repository: Repository, typed: readonly string[] = []): string[] {
  const paths = new Set(typed.map((each) => repositoryPath(repository, each)));
  if (!paths.has("")) return [...paths];
  const exclusion = [...paths].find((each) => /^[:!]/.test(each) && !entryOnDisk(repository, each));
  if (exclusion !== undefined)
    throw new UserError(`No file or folder is named ${quoted(exclusion)}. ${ONLY_STAR}`);
  return [];
}

/** Results show a name with control characters as a JSON string. */
function unquoted(typed: string): string {
  try {
    return typed.startsWith('"') ? z.string().parse(JSON.parse(typed)) : typed;
  } catch {
    return typed;
  }
}
