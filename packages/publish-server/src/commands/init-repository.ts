import path from "node:path";
import { launchCommand, shellLine } from "@draftwire/shared/cli/host-config";
import { resolveUserPath } from "@draftwire/shared/paths";
import { counted } from "@draftwire/shared/text/words";
import { isEqual, omit } from "es-toolkit";
import { repositoryFindings } from "../blogs/repository/diagnose.ts";
import { RepositoryBlog } from "../blogs/repository/repository-blog.ts";
import { sampleOf } from "../blogs/repository/sample.ts";
import { SeveralSectionsError } from "../blogs/repository/site/site.ts";
import { checkMapping } from "../config/file.ts";
import type { GivenMapping } from "../config/format.ts";
import { formatMapping } from "../config/writing.ts";
import { type Settings, sameBlogFlags } from "../settings.ts";
import { beside, fileHead, printHostConfig, saveConfig } from "./init-output.ts";
import { Interview } from "./interview.ts";

interface Start {
  readonly repository: string;
  /** What of the file holds for this repository. */
  readonly given: GivenMapping;
  readonly existing: GivenMapping | undefined;
}

/** `mayAsk` says that a person is at the terminal. */
export async function initRepository(
  settings: Settings & { readonly config: string },
  start: Start,
  mayAsk: boolean,
): Promise<number> {
  const { config, folder } = settings;
  const interview = mayAsk ? new Interview() : undefined;
  try {
    const { blog, given } = await investigate(settings, start, interview);
    await describe(blog);
    const { existing, repository } = start;
    const file = {
      ...fileHead(config),
      ...omit(given, ["$schema"]),
      repository: beside(config, repository) || ".",
      postsFolder: blog.snapshot.site.folder,
    };
    const isCurrent = existing !== undefined && isEqual(omit(existing, ["$schema"]), omit(file, ["$schema"]));
    const question = `Replace ${config}? What it says of another blog is dropped, and so are its comments.`;
    const mayWrite = !existing || (!isCurrent && (await interview?.agrees(question)));
    if (mayWrite) saveConfig(config, `${formatMapping(file)}\n`);
    console.log(mayWrite ? `\nWrote ${config}.` : `\n${config} is left as it is.`);

    const saved = { ...settings, repository: mayWrite || isCurrent ? undefined : settings.repository };
    printHostConfig(
      saved,
      ["--config", config, ...(saved.repository ? ["--repository", repository] : [])],
      {},
    );
    const drafts = folder ? resolveUserPath(folder) : "<drafts folder>";
    const { command, args } = launchCommand(["status", drafts, ...sameBlogFlags(saved)]);
    console.log(`\nNext, see how your drafts stand:\n${shellLine(command, args)}`);
    return 0;
  } finally {
    interview?.close();
  }
}

/** Asks only what the site does not show. */
async function investigate(
  { folder, timeoutMs }: Settings,
  { repository, given: typed }: Start,
  interview: Interview | undefined,
): Promise<{ blog: RepositoryBlog; given: GivenMapping }> {
  let given = typed;
  const openWith = (more: GivenMapping): Promise<RepositoryBlog> => {
    given = checkMapping({ ...given, ...more }, "That answer");
    return RepositoryBlog.open({ repository, given, drafts: folder, timeoutMs });
  };
  let blog = await openWith({}).catch(async (error: unknown) => {
    if (!(error instanceof SeveralSectionsError)) throw error;
    const choices = error.folders.map((value) => ({ value }));
    const answer = await interview?.answer({ text: "Which folder do new posts go to?", choices });
    if (!answer) throw error;
    return openWith({ postsFolder: String(answer.value) });
  });
  if (blog.snapshot.site.newAddress === undefined) {
    const url = await interview?.optional("A post's address, such as https://example.com/blog/{slug}/");
    if (url) blog = await openWith({ url });
  }
  if (!blog.media && !blog.ownFiles) {
    const served = await interview?.optional("A folder of the site that is served as it is, for images");
    const url = served && (await interview?.optional(`Its address, such as /${path.posix.basename(served)}`));
    if (served && url) blog = await openWith({ media: { folder: served, url } });
  }
  return { blog, given };
}

async function describe(blog: RepositoryBlog): Promise<void> {
  const { site, files, posts } = blog.snapshot;
  console.log(`Posts go to the ${blog.destination}, which has ${counted(posts.length, "post")}.`);
  for (const { message, fix } of await repositoryFindings(blog))
    console.log(fix ? `${message} ${fix}` : message);
  if (blog.ownFiles) return;
  const real = files.get(site.example ?? "");
  const sample = sampleOf(site);
  const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, "  ");
  if (real) console.log(`\nOne of its posts, ${real.path}:\n${indented(real.text.slice(0, real.bodyStart))}`);
  console.log(`\nA new one would be ${sample.path}:\n${indented(sample.text)}`);
  const needed = site.keys.own.filter(({ key, isRequired }) => isRequired && !(key in site.keys.constants));
  if (needed.length > 0)
    console.log(
      `\nThe site needs ${needed.map(({ key }) => key).join(", ")}. Give that in each draft, or once under "header" in draftwire.json.`,
    );
}
