import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { resolveUserPath } from "@draftwire/shared/paths";
import { pick } from "es-toolkit";
import { siteAddress, siteName } from "../blog/site-address.ts";
import { describeTarget, parseTarget, resolveFrom, type Target } from "../database/target.ts";
import type { Settings } from "../settings.ts";
import { findConfig } from "./find.ts";
import type { GivenMapping } from "./format.ts";
import { type Refresh, refreshOf } from "./refresh.ts";

/** Which blog is meant: the flags, the environment and `draftwire.json` together. */
export interface Config {
  readonly file: string | undefined;
  /** What the person calls the blog. */
  readonly name: string | undefined;
  /** A WordPress or Ghost site's address. */
  readonly site?: string;
  /** The folder of a static site, in the person's clone. */
  readonly repository?: string;
  /** Undefined for a site, a repository and the embedded blog. */
  readonly target: Target | undefined;
  readonly refresh: Refresh | undefined;
  /** The file's content, with absolute paths for what is on this machine. */
  readonly given: GivenMapping;
}

export async function readConfig(settings: Settings): Promise<Config> {
  const file = findConfig(settings);
  return configOf(
    settings,
    file,
    file === undefined ? {} : (await import("./file.ts")).readMappingFile(file),
  );
}

function ownRepository(file: string | undefined, { repository }: GivenMapping): string | undefined {
  return repository === undefined ? undefined : resolveFrom(path.dirname(file ?? "."), repository);
}

/** Undefined where another kind of blog is meant. */
function repositoryOf(
  { repository, site, db }: Settings,
  file: string | undefined,
  given: GivenMapping,
): string | undefined {
  if (given.repository !== undefined && (given.site ?? given.database) !== undefined)
    throw new UserError(`${file} has "repository" beside "${given.site ? "site" : "database"}". Keep one.`);
  if ((site ?? db) === undefined)
    return repository === undefined ? ownRepository(file, given) : resolveUserPath(repository);
  if (repository !== undefined)
    throw new UserError(`Pass --repository or --${site ? "site" : "db"}, not both.`);
  return undefined;
}

export function configOf(settings: Settings, file: string | undefined, given: GivenMapping): Config {
  const { db, password } = settings;
  const refresh = refreshOf(settings, given.refresh);
  const repository = repositoryOf(settings, file, given);
  if (repository !== undefined) {
    const isOwn = !given.site && !given.database && (ownRepository(file, given) ?? repository) === repository;
    // What a file says of another blog, such as its branch or its images' folder, must not steer this one.
    const kept = isOwn ? given : pick(given, ["zone", "math"]);
    return {
      file,
      name: kept === given ? given.name : undefined,
      repository,
      target: undefined,
      refresh,
      given: kept,
    };
  }
  const site = settings.site ?? (db === undefined ? given.site : undefined);
  if (settings.site !== undefined && db !== undefined) throw new UserError("Pass --site or --db, not both.");
  if (given.site !== undefined && given.database !== undefined)
    throw new UserError(`${file} has both "site" and "database". Keep one; for WordPress and Ghost, "site".`);
  if (site !== undefined) {
    const address = siteAddress(site);
    const isOwn =
      given.site === undefined
        ? !given.database && !given.repository
        : siteName(siteAddress(given.site)) === siteName(address);
    return { file, name: isOwn ? given.name : undefined, site: address, target: undefined, refresh, given };
  }
  const folder = path.dirname(file ?? ".");
  const own = given.database === undefined ? undefined : parseTarget(given.database, password, folder);
  const target = db === undefined ? own : parseTarget(db, password);
  if (!target && (given.posts || given.body || given.tags || given.categories)) {
    throw new UserError(`${file} names no database. Add "database" to it, or pass --db or DRAFTWIRE_DB.`);
  }
  // A file's name for its own database must not be shown for the one that --db puts in its place.
  const isOwn =
    !given.site && !given.repository && (!own || !target || describeTarget(own) === describeTarget(target));
  const { media, ssh } = given;
  const isServer = target !== undefined && target.kind !== "sqlite";
  if (ssh && target?.kind === "sqlite" && !(media?.folder && existsSync(target.file))) {
    throw new UserError(
      `${file} has "ssh", which reaches a PostgreSQL or MySQL server and media.folder, but no SQLite file. Run Draftwire on ${ssh}, or remove "ssh".`,
    );
  }
  return {
    file,
    name: isOwn ? given.name : undefined,
    target: isServer && ssh ? { ...target, ssh } : target,
    refresh,
    given:
      media?.folder && !ssh
        ? { ...given, media: { ...media, folder: resolveFrom(folder, media.folder) } }
        : given,
  };
}
