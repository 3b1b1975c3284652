import type { CommandLine, Flag } from "@draftwire/shared/cli/command-line";
import { DATA_FLAG, dataDirectory } from "@draftwire/shared/cli/data-directory";
import { IGNORE_FLAG } from "@draftwire/shared/drafts/ignore-flag";
import { resolveUserPath } from "@draftwire/shared/paths";
import type { BlogSettings } from "./blog/blog.ts";
import { parseTarget } from "./database/target.ts";

/** Under the 60 s after which many hosts give up on a call. */
const DEFAULT_WAIT_SECONDS = 50;

export const FLAGS: Record<string, Flag> = {
  db: {
    value: "<file or URL>",
    help: "The blog's SQLite file, or postgres:// or mysql:// URL (default: DRAFTWIRE_DB, else the embedded blog)",
    forHost: withoutPassword,
  },
  config: { value: "<file>", help: "The mapping file that init writes", forHost: resolveUserPath },
  data: DATA_FLAG,
  ledger: {
    value: "<URL>",
    help: "A PostgreSQL ledger for replicas to share (default: DRAFTWIRE_LEDGER, else in the data directory)",
    forHost: withoutPassword,
  },
  ignore: IGNORE_FLAG,
  confirm: {
    value: "<auto|browser>",
    help: "auto: the host's form, else the review page; browser: always the page",
  },
  "confirm-wait": {
    value: "<seconds>",
    help: `How long a call waits for an answer (default: ${DEFAULT_WAIT_SECONDS})`,
  },
  yes: { short: "y", help: "Terminal commands: agree without being asked" },
  overwrite: { help: "With --yes: agree also where the post was edited on the blog" },
  status: { value: "<published|draft>", help: "publish: show or hide the posts" },
  tag: { value: "<slug>", help: "publish: add one of the blog's tags; repeatable" },
  "no-tags": { help: "publish: drop the tags that --tag added before" },
  post: { value: "<slug or id>", help: "publish: the existing post that one draft replaces" },
  state: { value: "<state>", help: "status: list only the drafts in this state" },
};

export interface Settings {
  readonly folder: string | undefined;
  readonly ignore: readonly string[];
  readonly blog: BlogSettings;
  readonly ledgerUrl: string | undefined;
  readonly prefersBrowser: boolean;
  readonly waitMs: number;
}

export function settingsOf(line: CommandLine): Settings {
  const { DRAFTWIRE_DB, DRAFTWIRE_DB_PASSWORD, DRAFTWIRE_LEDGER } = process.env;
  return {
    folder: line.positionals[0],
    ignore: line.all("ignore"),
    blog: {
      db: line.get("db") ?? (DRAFTWIRE_DB || undefined),
      password: DRAFTWIRE_DB_PASSWORD || undefined,
      config: line.get("config"),
      dataDirectory: dataDirectory(line),
    },
    ledgerUrl: line.get("ledger") ?? (DRAFTWIRE_LEDGER || undefined),
    prefersBrowser: line.choice("confirm", ["auto", "browser"]) === "browser",
    waitMs: (line.integer("confirm-wait", 1) ?? DEFAULT_WAIT_SECONDS) * 1000,
  };
}

/** Flags with which a terminal reaches the same blog and ledger, whatever the host's environment had set. */
export function sameBlogFlags({ blog, ledgerUrl, ignore }: Settings): string[] {
  return [
    ...ignore.flatMap((glob) => ["--ignore", glob]),
    ...(blog.db === undefined ? [] : ["--db", withoutPassword(blog.db)]),
    ...(blog.config === undefined ? [] : ["--config", resolveUserPath(blog.config)]),
    ...(ledgerUrl === undefined ? [] : ["--ledger", withoutPassword(ledgerUrl)]),
    ...["--data", blog.dataDirectory],
  ];
}

export function needsPassword({ blog }: Settings): boolean {
  const target = blog.db === undefined ? undefined : parseTarget(blog.db);
  return (
    blog.password !== undefined ||
    (target !== undefined && target.kind !== "sqlite" && Boolean(target.password))
  );
}

function withoutPassword(fileOrUrl: string): string {
  const target = parseTarget(fileOrUrl);
  return target.kind === "sqlite" ? target.file : target.publicUrl;
}
