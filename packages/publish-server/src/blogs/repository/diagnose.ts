import type { Finding } from "@draftwire/shared/cli/program";
import { compact } from "es-toolkit";
import { missingIdentity, signsCommits } from "./git/commit.ts";
import { whyNotLevel } from "./git/level.ts";
import type { RepositoryBlog } from "./repository-blog.ts";

/** What was learnt of the site, and what would stand in a push's way. It pushes nothing. */
export async function repositoryFindings({
  clone: { git },
  snapshot,
  ownFiles,
}: RepositoryBlog): Promise<Finding[]> {
  const { site, tip } = snapshot;
  const ok = (message: string): Finding => ({ level: "ok", message });
  const warning = (message: string, fix?: string): Finding => ({ level: "warning", message, fix });
  const unknownAuthor = await missingIdentity(git);
  const obstacle = ownFiles && (await whyNotLevel(git, tip, []));
  const address = site.newAddress?.replace("/{folders}", "").replace(/\/{2,}/g, "/");
  return compact([
    ownFiles
      ? ok("The drafts are the site's own files, so they are pushed as they are.")
      : ok(`A new post is ${site.folder}/${site.filePattern}.`),
    address
      ? ok(`Its address is expected to be ${site.origin}${site.base}${address}.`)
      : warning(
          "The posts' addresses cannot be told, so links between posts show as text.",
          'Set "url" in draftwire.json.',
        ),
    !ownFiles &&
      (site.images
        ? ok(`Images go to ${site.images.folder}, and are served at ${site.images.url}/.`)
        : warning(
            "No folder is known that the site serves, so a post with local images cannot be published.",
            'Add "media" to draftwire.json, with a "folder" in the site and its "url".',
          )),
    !site.setup.markdown.html &&
      warning(
        "The site drops HTML, so formulas, highlights, players and the sizes of images are simplified.",
        "To keep them, set markup.goldmark.renderer.unsafe in its config.",
      ),
    tip.isNewBranch && ok(`The first push makes the branch ${tip.branch}, from the default one.`),
    unknownAuthor && { level: "problem", message: unknownAuthor },
    obstacle && { level: "problem", message: obstacle },
    (await signsCommits(git)) &&
      warning(
        "Your commits are signed, and Draftwire cannot ask for a passphrase.",
        "Keep the key unlocked in its agent.",
      ),
    ok("git can read the remote. Only a push shows whether it may write there."),
  ]);
}
