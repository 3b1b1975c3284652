// The files that the filters of Hugo's `module.mounts` keep out of a site.
import { posix } from "node:path";
import picomatch from "picomatch";
import { type HeaderValues, isTable } from "../header/values.ts";
import type { Exclusion } from "./exclusions.ts";

interface Filter {
  readonly admits: boolean;
  matches(path: string): boolean;
}

interface Mount {
  /** Where its files lie in the site, with a closing slash. Empty for the site's own folder. */
  readonly start: string;
  /** The first that matches decides. */
  readonly filters: readonly Filter[];
}

/** `source` is the name of the config's file. */
export function mountExclusions(config: HeaderValues, source: string): Exclusion[] {
  const mounts = [settingOf(settingOf(config, "module"), "mounts")].flat().filter(isTable).map(mountOf);
  if (mounts.every(({ filters }) => filters.length === 0)) return [];
  const covers = (path: string): boolean => {
    // One mount may take in what another leaves out, as for each language.
    const around = mounts.filter(({ start }) => path.startsWith(start));
    return around.length > 0 && !around.some((mount) => admits(mount, path));
  };
  const isAllowList = mounts.some(({ filters }) => filters.some((filter) => filter.admits));
  return [{ reason: `a mount in ${source} leaves it out`, covers, isAllowList }];
}

function mountOf(mount: HeaderValues): Mount {
  const globs = (key: string): string[] =>
    [settingOf(mount, key)].flat().filter((item) => typeof item === "string");
  const folder = posix.join(".", String(settingOf(mount, "source") ?? ""), "/");
  return {
    start: folder === "./" ? "" : folder.normalize("NFC"),
    filters: [
      ...globs("files").map((glob) => (glob.startsWith("! ") ? excluding(glob.slice(2)) : including(glob))),
      ...globs("excludefiles").map(excluding),
      ...globs("includefiles").map(including),
    ],
  };
}

function admits({ start, filters }: Mount, path: string): boolean {
  const deciding = filters.find(({ matches }) => matches(path.slice(start.length)));
  return deciding ? deciding.admits : !filters.some((filter) => filter.admits);
}

function including(glob: string): Filter {
  return { admits: true, matches: matcherOf(glob) };
}

/** Hugo does not enter a folder that is left out. */
function excluding(glob: string): Filter {
  const matches = matcherOf(glob);
  const withFolders = (path: string): string[] =>
    path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
  return { admits: false, matches: (path) => withFolders(path).some((each) => matches(each)) };
}

/** In Hugo's globs `**` crosses folders wherever it stands, which is what `bash` makes of any star. */
function matcherOf(glob: string): (path: string) => boolean {
  const pattern = glob.normalize("NFC").replace(/^\/|\/$/g, "");
  if (pattern === "") return () => false;
  return picomatch(pattern, { nocase: true, dot: true, nonegate: true, bash: pattern.includes("**") });
}

/** Hugo's keys have no letter case. */
function settingOf(table: unknown, lowerCaseKey: string): unknown {
  if (!isTable(table)) return undefined;
  return Object.entries(table).find(([key]) => key.toLowerCase() === lowerCaseKey)?.[1];
}
