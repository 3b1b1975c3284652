import type { CommandLine, Flags } from "@draftwire/shared/cli/command-line";
import { DATA_FLAG, dataDirectory } from "@draftwire/shared/cli/data-directory";
import { SELECTION_FLAGS, type Selection, selectionOf } from "@draftwire/shared/drafts/folder/selection";
import { resolveUserPath } from "@draftwire/shared/paths";
import { siteAddress } from "./blog/site-address.ts";
import { parseTarget } from "./database/target.ts";

/** Under the 60 s after which many hosts give up on a call. */
const DEFAULT_WAIT_SECONDS = 50;
const DEFAULT_TIMEOUT_SECONDS = 20;

/** Which blog and which ledger. */
export const BLOG_FLAGS: Flags = {
  site: {
    value: "<URL>",
    help: "The address of a WordPress or Ghost site; its key goes in DRAFTWIRE_SITE_KEY",
    takesPassword: true,
  },
  repository: {
    value: "<folder>",
    help: "Your git clone of a Hugo, Jekyll, Astro or Eleventy site, or the site's folder in it",
    forHost: resolveUserPath,
  },
  db: {
    value: "<file or URL>",
    help: "The blog's SQLite file, or postgres:// or mysql:// URL (default: DRAFTWIRE_DB, else the embedded blog)",
    takesPassword: true,
    forHost: withoutPassword,
  },
  config: { value: "<file>", help: "The mapping file that init writes", forHost: resolveUserPath },
  data: DATA_FLAG,
  ledger: {
    value: "<URL>",
    help: "A PostgreSQL ledger for replicas to share (default: DRAFTWIRE_LEDGER, else in the data directory)",
    takesPassword: true,
    forHost: withoutPassword,
  },
  timeout: {
    value: "<seconds>",
    help: `Longest that the blog may take to answer (default: ${DEFAULT_TIMEOUT_SECONDS})`,
  },
};

export const FOLDER_FLAGS: Flags = { ...BLOG_FLAGS, ...SELECTION_FLAGS };

export const SERVER_FLAGS: Flags = {
  ...FOLDER_FLAGS,
  confirm: {
    value: "<auto|browser>",
    help: "auto: the host's form, else the review page; browser: always the page",
  },
  "confirm-wait": {
    value: "<seconds>",
    help: `How long a call waits for an answer (default: ${DEFAULT_WAIT_SECONDS})`,
  },
};

export interface Settings extends Selection {
  readonly folder: string | undefined;
  readonly site: string | undefined;
  readonly repository: string | undefined;
  readonly siteKey: string | undefined;
  readonly db: string | undefined;
  readonly password: string | undefined;
  readonly refreshAddress: string | undefined;
  readonly refreshToken: string | undefined;
  readonly config: string | undefined;
  readonly dataDirectory: string;
  readonly ledgerUrl: string | undefined;
  readonly timeoutMs: number;
  readonly prefersBrowser: boolean;
  readonly waitMs: number;
  /** True for every command but `doctor`, which must see what a host would. */
  readonly isTerminal: boolean;
  /** True under `doctor`, which must not make the site do anything. */
  readonly isProbe: boolean;
}

export function settingsOf(line: CommandLine, isTerminal: boolean): Settings {
  const { DRAFTWIRE_DB, DRAFTWIRE_DB_PASSWORD, DRAFTWIRE_LEDGER } = process.env;
  return {
    folder: line.operands[0],
    ...selectionOf(line),
    site: line.get("site"),
    siteKey: process.env.DRAFTWIRE_SITE_KEY?.trim() || undefined,
    repository: line.get("repository"),
    db: line.get("db") ?? ((!line.has("site") && !line.has("repository") && DRAFTWIRE_DB) || undefined),
    password: DRAFTWIRE_DB_PASSWORD || undefined,
    refreshAddress: process.env.DRAFTWIRE_REFRESH?.trim() || undefined,
    refreshToken: process.env.DRAFTWIRE_REFRESH_TOKEN?.trim() || undefined,
    config: line.get("config"),
    dataDirectory: dataDirectory(line),
    ledgerUrl: line.get("ledger") ?? (DRAFTWIRE_LEDGER || undefined),
    timeoutMs: (line.integer("timeout", 1) ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    prefersBrowser: line.choice("confirm", ["auto", "browser"]) === "browser",
    waitMs: (line.integer("confirm-wait", 1) ?? DEFAULT_WAIT_SECONDS) * 1000,
    isTerminal,
    isProbe: Boolean(process.env.DRAFTWIRE_PROBE),
  };
}

/** Flags with which a terminal reaches the same blog and ledger, whatever the host's environment had set. */
export function sameBlogFlags({
  site,
  repository,
  db,
  config,
  dataDirectory,
  ledgerUrl,
  ignore = [],
  only = [],
}: Settings): string[] {
  return [
    ...only.flatMap((glob) => ["--only", glob]),
    ...ignore.flatMap((glob) => ["--ignore", glob]),
    ...(site === undefined ? [] : ["--site", siteAddress(site)]),
    ...(repository === undefined ? [] : ["--repository", resolveUserPath(repository)]),
    ...(db === undefined ? [] : ["--db", withoutPassword(db)]),
    ...(config === undefined ? [] : ["--config", resolveUserPath(config)]),
    ...(ledgerUrl === undefined ? [] : ["--ledger", withoutPassword(ledgerUrl)]),
    ...["--data", dataDirectory],
  ];
}

/** The variables that a terminal has to be given besides those flags. */
export function secretsOf({ db, password, siteKey, refreshAddress, refreshToken }: Settings): string[] {
  const target = db === undefined ? undefined : parseTarget(db);
  const isSite = siteKey !== undefined && db === undefined;
  const secrets = {
    DRAFTWIRE_SITE_KEY: isSite,
    DRAFTWIRE_DB_PASSWORD: !isSite && (password ?? (target?.kind !== "sqlite" && target?.password)),
    DRAFTWIRE_REFRESH: refreshAddress,
    DRAFTWIRE_REFRESH_TOKEN: refreshToken,
  };
  return Object.entries(secrets).flatMap(([name, value]) => (value ? name : []));
}

function withoutPassword(fileOrUrl: string): string {
  const target = parseTarget(fileOrUrl);
  return target.kind === "sqlite" ? target.file : target.publicUrl;
}
