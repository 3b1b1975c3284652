import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { launchCommand, shellLine } from "@draftwire/shared/cli/host-config";
import { UserError } from "@draftwire/shared/errors";
import { resolveUserPath } from "@draftwire/shared/paths";
import { counted } from "@draftwire/shared/text/words";
import { omit } from "es-toolkit";
import { siteAddress, siteName } from "../blog/site-address.ts";
import { findSite, openSite } from "../blogs/find-site.ts";
import { openBlog } from "../blogs/open.ts";
import { SiteDatabaseError } from "../blogs/sql/site-databases.ts";
import { configOf } from "../config/config.ts";
import { readMappingFile } from "../config/file.ts";
import { findConfig, placeForConfig } from "../config/find.ts";
import { DATABASE_KEYS, REPOSITORY_KEYS } from "../config/format.ts";
import { formatMapping } from "../config/writing.ts";
import { Connections } from "../connections.ts";
import { type Settings, sameBlogFlags } from "../settings.ts";
import { fileHead, printHostConfig, saveConfig } from "./init-output.ts";
import { Interview } from "./interview.ts";

/** `mayAsk` says that a person is at the terminal. */
export async function initSite(typed: Settings, address: string, mayAsk: boolean): Promise<number> {
  const found = await findSite(address, typed);
  console.log(`${found.kind} answers at ${found.address}`);
  const siteKey = typed.siteKey ?? (mayAsk ? await askForKey(found.keyAdvice) : undefined);
  if (!siteKey)
    throw new UserError(`${found.keyAdvice} Then run this again with the key in DRAFTWIRE_SITE_KEY.`);
  const settings = { ...typed, siteKey };
  const blog = await openSite(found, {}, settings);
  const { total } = await blog.listPosts({ limit: 1 });
  console.log(`The key works. Posts go to ${blog.destination}, which has ${counted(total, "post")}.`);
  for (const limit of blog.site.facts.limits) console.log(limit);

  // This may be a second blog, which must not take over a file that lies further up.
  const nearest = findConfig(settings);
  const holds =
    nearest !== undefined &&
    existsSync(nearest) &&
    (await whatItNames(nearest, settings, [found.address, blog.site.facts.home]));
  const config = nearest !== undefined && holds ? nearest : placeForConfig(settings);
  const existing = existsSync(config) ? readMappingFile(config) : undefined;
  const isCurrent = holds === "site";
  const mayWrite =
    !existing || holds === "its database" || (!isCurrent && mayAsk && (await agreesToReplace(config)));
  const file = {
    ...fileHead(config),
    site: found.address,
    ...omit(existing ?? {}, ["$schema", "site", ...DATABASE_KEYS, ...REPOSITORY_KEYS]),
  };
  if (mayWrite) saveConfig(config, `${formatMapping(file)}\n`);
  console.log(mayWrite ? `Wrote ${config}.` : `${config} is left as it is.`);

  const saved = { ...settings, config, site: mayWrite || isCurrent ? undefined : found.address };
  const connections = new Connections(saved, async () => blog);
  try {
    const publisher = await connections.publisher();
    await publisher.remember();
    const links = await publisher.ledger.links.all();
    if (links.length > 0)
      console.log(
        `The ledger links ${counted(links.length, "post")} there to drafts, with the history to undo.`,
      );
  } finally {
    await connections.close();
  }
  printHostConfig(saved, ["--config", config, ...(saved.site ? ["--site", saved.site] : [])], {
    DRAFTWIRE_SITE_KEY: "the key",
  });
  const { command, args } = launchCommand([
    "status",
    saved.folder ? resolveUserPath(saved.folder) : "<drafts folder>",
    ...sameBlogFlags(saved),
  ]);
  console.log(`\nNext, with DRAFTWIRE_SITE_KEY set, see how your drafts stand:\n${shellLine(command, args)}`);
  return 0;
}

/** Whether a file is about the site that has these addresses. One for its database is of no more use. */
async function whatItNames(
  file: string,
  typed: Settings,
  addresses: readonly string[],
): Promise<"site" | "its database" | undefined> {
  const isIt = (address: string | undefined): boolean =>
    addresses.map(siteName).includes(siteName(address ?? ""));
  const settings = { ...typed, site: undefined };
  const given = readMappingFile(file);
  if (given.database === undefined) return given.site && isIt(siteAddress(given.site)) ? "site" : undefined;
  const config = configOf(settings, file, given);
  const failure: unknown = await openBlog(config, settings, async () => undefined).then(
    (blog) => blog.close(),
    (error: unknown) => error,
  );
  return failure instanceof SiteDatabaseError && isIt(failure.home) ? "its database" : undefined;
}

function agreesToReplace(config: string): Promise<boolean> {
  const interview = new Interview();
  return interview
    .agrees(`Point ${config} at this site? What it says of another blog is dropped, and so are its comments.`)
    .finally(() => interview.close());
}

/** With no output, the terminal shows nothing of what is pasted. */
async function askForKey(advice: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, terminal: true });
  console.log(`${advice}\nPaste the key here; it is neither shown nor saved.`);
  for await (const line of terminal) {
    terminal.close();
    return line.trim();
  }
  return "";
}
