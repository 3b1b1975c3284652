// The places that a site's or a vault's own settings keep from readers.
import { attempt } from "es-toolkit";
import picomatch from "picomatch";
import { type HeaderValues, isTable, valueAt } from "../header/values.ts";

export interface Exclusion {
  /** A clause: `it is a template`. */
  readonly reason: string;
  /** The path starts at the site or the vault, and has forward slashes. */
  covers(path: string): boolean;
  /** It names what to keep, so it may cover the served folder's own notes and spare a folder below. */
  readonly isAllowList?: boolean;
}

/** Where Obsidian and its Templater plugin name the folder of templates. */
export const TEMPLATE_SETTINGS: readonly (readonly [file: string, key: string])[] = [
  [".obsidian/templates.json", "folder"],
  [".obsidian/plugins/templater-obsidian/data.json", "templates_folder"],
];

export function templatesIn(setting: unknown): Exclusion[] {
  const [folder] = pathsIn(setting);
  if (folder === undefined) return [];
  const start = `${folder.replace(/\/$/, "").toLowerCase()}/`;
  return [{ reason: "it is a template", covers: (path) => path.toLowerCase().startsWith(start) }];
}

/** `source` is the name of the config's file. */
export function jekyllExclusions(config: HeaderValues, source: string): Exclusion[] {
  const included = new Set(pathsIn(config.include));
  const excluded = pathsIn(config.exclude)
    .filter((pattern) => !included.has(pattern))
    .map((pattern): Exclusion => {
      // To Jekyll a pattern is also a prefix, and its stars cross folders.
      const matches = picomatch([pattern, `${pattern.replace(/\/$/, "")}/**`], {
        bash: true,
        nonegate: true,
      });
      return {
        reason: `${source} lists ${pattern} under exclude`,
        covers: (path) => !included.has(path) && (path.startsWith(pattern) || matches(path)),
      };
    });
  const [parent] = pathsIn(config.collections_dir);
  const unwritten = unwrittenCollections(config.collections).map((name): Exclusion => {
    const start = parent === undefined ? `_${name}/` : `${parent.replace(/\/$/, "")}/_${name}/`;
    return {
      reason: `the collection ${name} does not have output: true in ${source}`,
      covers: (path) => path.startsWith(start),
    };
  });
  return [...excluded, ...unwritten, unreadFolders(config, source)];
}

/** Jekyll passes over a folder that starts with `_`, unless it holds posts, is a collection or is included. */
function unreadFolders(config: HeaderValues, source: string): Exclusion {
  const collections = isTable(config.collections)
    ? Object.keys(config.collections)
    : pathsIn(config.collections);
  // The plugin for several languages keeps its posts in `_i18n`.
  const known = ["posts", "drafts", ...collections, ...(config.languages ? ["i18n"] : [])];
  const named = pathsIn([config.include, config.collections_dir, config.source].flat());
  const read = [...known.map((name) => `_${name}`), ...named.flatMap((path) => path.split("/"))];
  const isRead = picomatch(read.filter((name) => name.startsWith("_")));
  const isPassedOver = (folder: string): boolean => folder.startsWith("_") && !isRead(folder);
  return {
    reason: `its folder starts with _, and ${source} lists it under neither collections nor include`,
    covers: (path) => path.split("/").slice(0, -1).some(isPassedOver),
  };
}

/** What a Quarto project does not render, and what its website lists as drafts. */
export function quartoExclusions(config: HeaderValues, source: string): Exclusion[] {
  const unrendered = pathsIn(valueAt(config, ["project", "render"]))
    .filter((target) => target.startsWith("!"))
    .flatMap((target) => pathsIn(target.slice(1)));
  const listed = (pattern: string, list: string): Exclusion => ({
    reason: `${source} lists ${pattern} ${list}`,
    covers: picomatch([pattern, `${pattern.replace(/\/$/, "")}/**`], { nonegate: true }),
  });
  return [
    ...unrendered.map((pattern) => listed(pattern, "as not to be rendered")),
    ...pathsIn(valueAt(config, ["website", "drafts"])).map((pattern) => listed(pattern, "under drafts")),
  ];
}

/** Hugo matches each of `ignoreFiles` against a file's absolute path. Undefined if one is no expression that can be read. */
export function hugoExclusions(config: HeaderValues, source: string, site: string): Exclusion[] | undefined {
  const setting = Object.entries(config).find(([key]) => key.toLowerCase() === "ignorefiles")?.[1];
  const patterns = [setting].flat().filter((item) => typeof item === "string");
  const [, exclusions] = attempt(() =>
    patterns.map((pattern): Exclusion => {
      // Go sets a flag inside the expression.
      const expression = new RegExp(pattern.replace(/^\(\?i\)/, ""), pattern.startsWith("(?i)") ? "i" : "");
      return {
        reason: `${source} lists ${pattern} under ignoreFiles`,
        covers: (path) => expression.test(`${site}/${path}`),
      };
    }),
  );
  return exclusions ?? undefined;
}

/** Zola's `ignored_content` has globs. */
export function zolaExclusions(config: HeaderValues, source: string): Exclusion[] {
  return pathsIn(config.ignored_content).map((pattern): Exclusion => {
    const matches = picomatch(pattern, { bash: true, nonegate: true });
    return {
      reason: `${source} lists ${pattern} under ignored_content`,
      covers: (path) => matches(path) || matches(path.replace(/^content\//, "")),
    };
  });
}

/** Jekyll always writes its posts, and has its own rule for drafts. */
function unwrittenCollections(collections: unknown): string[] {
  const isWritten = (settings: unknown): boolean =>
    isTable(settings) && /^(?:true|yes|on)$/i.test(String(settings.output));
  const names = isTable(collections)
    ? Object.keys(collections).filter((name) => !isWritten(collections[name]))
    : pathsIn(collections);
  return names.filter((name) => name !== "posts" && name !== "drafts");
}

function pathsIn(setting: unknown): string[] {
  return [setting]
    .flat()
    .filter((item) => typeof item === "string" || typeof item === "number")
    .map((item) =>
      String(item)
        .normalize("NFC")
        .replace(/^\.?\/|^\.$/, ""),
    )
    .filter((path) => path !== "");
}
