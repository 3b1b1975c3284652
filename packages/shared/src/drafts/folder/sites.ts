import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { mapValues, pick } from "es-toolkit";
import picomatch from "picomatch";
import { UserError } from "../../errors.ts";
import { decodeText } from "../../text/encoding.ts";
import { withLineFeeds } from "../../text/lines.ts";
import type { KeyPath } from "../draft.ts";
import { findHeader } from "../header/block.ts";
import { Header } from "../header/header.ts";
import { type Mark, marksIn } from "../header/marks.ts";
import { swallowedMarks } from "../header/swallowed.ts";
import { type HeaderValues, isTable, parseHeader } from "../header/values.ts";
import type { SettingsFile } from "../markdown/dialect.ts";
import {
  type Exclusion,
  hugoExclusions,
  jekyllExclusions,
  quartoExclusions,
  TEMPLATE_SETTINGS,
  templatesIn,
  zolaExclusions,
} from "./exclusions.ts";
import { readDraftFile } from "./file.ts";
import { mountExclusions } from "./hugo-mounts.ts";

/** Marks that a site generator hands down to the pages below a folder. */
export interface Bequest {
  /** For people: `the cascade of notes/_index.md`. */
  readonly source: string;
  readonly marks: readonly Mark[];
  appliesTo(file: string): boolean;
}

export interface Bundle {
  readonly folder: string;
  /** The absolute paths of its note in each language, and of the notes of bundles within it. */
  readonly notes: readonly string[];
}

/** What holds for the notes in one folder. */
export interface Place {
  readonly generator?: "hugo" | "zola" | "jekyll";
  /** Where Hugo's paths start. */
  readonly content: string;
  /** The nearest first. */
  readonly bequests: readonly Bequest[];
  /** Their `covers` takes an absolute path. */
  readonly exclusions: readonly Exclusion[];
  /** Hugo makes one page of a folder with an `index.md`, whatever other files it has. */
  readonly bundle?: Bundle;
  readonly whyAllHidden?: string;
  /** A site's file or setting that cannot be read, and that may keep any of these notes private. */
  readonly unreadable?: string;
  /** The public ones of Jekyll's config. */
  readonly siteValues?: HeaderValues;
  /** The files of a Quarto project that set options for these notes, folder by folder and the nearest first. */
  readonly quartoSettings?: readonly (readonly SettingsFile[])[];
}

/** Themes print these on every page. Any other key of Jekyll's config may hold a plugin's secret. */
const PUBLIC_KEYS = [
  "url",
  "baseurl",
  "title",
  "name",
  "tagline",
  "description",
  "author",
  "repository",
  "version",
];
/** Of a table such as `author`, which often has a mail address too. */
const PUBLIC_NESTED_KEYS = ["name", "url"];
const MAIL_ADDRESS = /[^\s@/]@[\p{L}\p{N}]/u;
export const HUGO_CONFIG: RegExp = /^(?:hugo|config|zola)\.(?:toml|ya?ml|json)$/;
/** The folders of settings that count when Hugo builds for production. */
export const HUGO_CONFIG_FOLDERS: readonly string[] = ["config/_default", "config/production"];
/** In those folders, a file may hold the one setting that it is named after. */
const HUGO_SETTING = /^(cascade|module)\.(?:toml|ya?ml|json)$/;
export const JEKYLL_CONFIG: RegExp = /^_config\.(?:ya?ml|toml)$/;
/** A project's, a profile's or a folder's options. */
const QUARTO_SETTINGS = /^_(?:quarto(?:-[\w.-]+)?|metadata)\.ya?ml$/;
const SECTION = /^_index(\.[\w-]+)?\.(?:md|markdown)$/;
const BUNDLE_NOTE = /^index(?:\.[\w-]+)?\.(?:md|markdown)$/;

function publicValuesOf(config: HeaderValues): HeaderValues {
  const ifPublic = (value: unknown): unknown =>
    typeof value === "object" || MAIL_ADDRESS.test(String(value)) ? undefined : value;
  return mapValues(pick(config, PUBLIC_KEYS), (value) =>
    isTable(value) ? mapValues(pick(value, PUBLIC_NESTED_KEYS), ifPublic) : ifPublic(value),
  );
}

/** Adds what a folder's own files say to what the folders above it do. `root` is the served folder. */
export function placeAt(folder: string, above: Place, root: string): Place {
  const names = namesIn(folder);
  const own = path.basename(folder);
  const bequests: Bequest[] = [];
  const excluded: Exclusion[] = [];
  let { generator, bundle, whyAllHidden, siteValues, unreadable } = above;
  const content = own === "content" ? folder : above.content;
  const bequeath = (source: string, values: unknown, appliesTo: Bequest["appliesTo"] = () => true): void => {
    const marks = isTable(values) ? marksIn(values) : [];
    if (marks.length > 0) bequests.push({ source, marks, appliesTo });
  };
  const cascade = (name: string, values: HeaderValues, base: string, language: string = ""): void => {
    for (const each of [values.cascade].flat().filter(isTable)) {
      const isTarget = targetOf(each.target ?? each._target, base);
      bequeath(
        `the cascade in ${own}/${name}`,
        each,
        (file) => file.includes(`${language}.`) && isTarget(file),
      );
    }
  };

  const checkHandedDown = (name: string): void => {
    const lost = swallowedIn(path.join(folder, name)).find(
      ([top]) => top === "cascade" || top === "defaults",
    );
    if (lost) whyAllHidden = `the value of ${lost.at(-1)} in ${own}/${name} needs quotes to be read`;
  };

  /** Nobody knows which notes such a file keeps private, so it keeps them all. */
  const settingsIn = (name: string): HeaderValues => {
    const values = valuesIn(path.join(folder, name));
    if (!values) unreadable = name;
    return values ?? {};
  };

  for (const name of names.includes("content") ? hugoConfigsIn(folder, names) : []) {
    const values = asWholeConfig(name, settingsIn(name));
    if (values.base_url !== undefined) generator = "zola";
    else if (name.includes("hugo") || Object.keys(values).some((key) => /^(?:baseurl|cascade)$/i.test(key)))
      generator = "hugo";
    const ignored = hugoExclusions(values, name, folder.replaceAll(path.sep, "/"));
    if (!ignored) unreadable = `ignoreFiles in ${name}`;
    excluded.push(...(ignored ?? []), ...mountExclusions(values, name), ...zolaExclusions(values, name));
    cascade(name, values, path.join(folder, "content"));
    if (values.cascade) checkHandedDown(name);
  }
  for (const name of names) {
    const file = (): string => path.join(folder, name);
    const section = SECTION.exec(name);
    if (section) {
      const values = valuesIn(file());
      if (values) cascade(name, values, content, section[1]);
      else whyAllHidden = `the cascade in ${own}/${name} cannot be read`;
      if (values?.cascade) checkHandedDown(name);
      // Zola leaves out all of a section that is a draft; Hugo only the section's own page.
      if (generator === "zola" && values?.draft === true) whyAllHidden = `${own}/${name} has draft: true`;
    } else if (BUNDLE_NOTE.test(name) && folder !== content) {
      // A lone index.md hides no other file, so most are never read.
      if (
        generator === "hugo" ||
        (names.filter((each) => each.endsWith(".md")).length > 1 && valuesIn(file())?.headless === true)
      )
        bundle = { folder: bundle?.folder ?? folder, notes: [...(bundle?.notes ?? []), file()] };
    } else if (JEKYLL_CONFIG.test(name)) {
      generator = "jekyll";
      const config = settingsIn(name);
      siteValues = publicValuesOf(config);
      excluded.push(...jekyllExclusions(config, name));
      if (config.defaults) checkHandedDown(name);
      const defaults = [config.defaults].flat().filter(isTable);
      const scoped = defaults.map(({ scope, values }) => ({ scope: isTable(scope) ? scope : {}, values }));
      // The longest path wins, and then the last.
      scoped.reverse().sort((a, b) => String(b.scope.path ?? "").length - String(a.scope.path ?? "").length);
      for (const { scope, values } of scoped)
        bequeath(`a default in ${name}`, values, scopeOf(scope, folder));
    } else if (name === ".obsidian") {
      for (const [settings, key] of TEMPLATE_SETTINGS)
        if (existsSync(path.join(folder, settings))) excluded.push(...templatesIn(settingsIn(settings)[key]));
    } else if (name === `${own}.json` || name === `${own}.11tydata.json`) {
      bequeath(`${own}/${name}`, name.endsWith(".11tydata.json") ? settingsIn(name) : valuesIn(file()));
    }
  }
  const quartoFiles = names
    .filter((name) => QUARTO_SETTINGS.test(name))
    .flatMap((name) => quartoFilesFrom(folder, name));
  for (const { name, values } of quartoFiles) {
    if (!values && QUARTO_SETTINGS.test(name)) unreadable = name;
    bequeath(`${own}/${name}`, values);
    excluded.push(...quartoExclusions(values ?? {}, name));
  }
  return {
    generator,
    quartoSettings:
      quartoFiles.length > 0 ? [quartoFiles, ...(above.quartoSettings ?? [])] : above.quartoSettings,
    content,
    bundle,
    whyAllHidden,
    unreadable,
    siteValues,
    bequests: [...bequests, ...above.bequests],
    exclusions: [...inForce(excluded, folder, root), ...above.exclusions],
  };
}

/** `names` are those in the site's folder. */
function hugoConfigsIn(site: string, names: readonly string[]): string[] {
  const split = (names.includes("config") ? HUGO_CONFIG_FOLDERS : []).flatMap((folder) =>
    namesIn(path.join(site, folder))
      .filter((name) => HUGO_CONFIG.test(name) || HUGO_SETTING.test(name))
      .map((name) => `${folder}/${name}`),
  );
  return [...names.filter((name) => HUGO_CONFIG.test(name)), ...split];
}

/** The file of one setting may repeat that setting's name at its top, or leave it out. */
function asWholeConfig(name: string, values: HeaderValues): HeaderValues {
  const setting = HUGO_SETTING.exec(path.basename(name))?.[1];
  return setting === undefined || setting in values ? values : { [setting]: values };
}

/** One of Quarto's files of options, and those that it takes in. */
function quartoFilesFrom(folder: string, name: string): SettingsFile[] {
  const read = (each: string): SettingsFile => ({ name: each, values: valuesIn(path.join(folder, each)) });
  const file = read(name);
  const included = [file.values?.["metadata-files"]].flat().filter((each) => typeof each === "string");
  return [file, ...included.filter((each) => /\.ya?ml$/.test(each)).map(read)];
}

/** Whoever serves a folder that its site leaves out, such as `drafts`, means its notes to be published. */
function inForce(exclusions: readonly Exclusion[], site: string, root: string): Exclusion[] {
  const isServedInside = root.length > site.length;
  const anyServedNote = `${slashed(site, root)}/*.md`.normalize("NFC");
  return exclusions
    .filter(({ covers, isAllowList }) => isAllowList || !(isServedInside && covers(anyServedNote)))
    .map(({ reason, covers }) => ({
      reason,
      covers: (file) =>
        covers(file.slice(site.length).replaceAll(path.sep, "/").replace(/^\//, "").normalize("NFC")),
    }));
}

/** Hugo's `target`. The pages of every language count, as built for production. */
function targetOf(target: unknown, content: string): Bequest["appliesTo"] {
  const { path: glob, kind, environment } = isTable(target) ? target : {};
  if (!matcher(kind)("page") || !matcher(environment)("production")) return () => false;
  const matches = matcher(glob);
  return (file) => {
    const page = `/${slashed(content, file)}`;
    return matches(page) || matches(page.replace(/(?:\/index)?(?:\.[a-z]{2})?\.\w+$/, ""));
  };
}

/** The `scope` of one of Jekyll's `defaults`. */
function scopeOf({ path: glob, type }: HeaderValues, site: string): Bequest["appliesTo"] {
  const start = String(glob ?? "").replace(/^\.?\/|^\.$|\/$/g, "");
  const matches = matcher(start && `{${start},${start}/**}`);
  return (file) => {
    const page = slashed(site, file);
    const collection = /(?:^|\/)_([^/]+)\//.exec(page)?.[1] ?? "pages";
    return matches(page) && (type ?? collection) === collection;
  };
}

/** In Hugo's globs `**` crosses folders wherever it stands, which is what `bash` makes of any star. */
function matcher(glob: unknown): (text: string) => boolean {
  if (typeof glob !== "string" || glob === "") return () => true;
  return picomatch(glob, { nocase: true, bash: glob.includes("**") });
}

function slashed(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, "/");
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Only for a file that `valuesIn` could read. */
function swallowedIn(file: string): KeyPath[] {
  const text = withLineFeeds(decodeText(readDraftFile(file).bytes));
  if (/\.ya?ml$/.test(file)) return swallowedMarks(text);
  const block = findHeader(text);
  return block?.format === "yaml" ? swallowedMarks(text.slice(block.start, block.end)) : [];
}

/** A markdown file's header, or all of a data file. Undefined if it cannot be read. */
function valuesIn(file: string): HeaderValues | undefined {
  try {
    const text = withLineFeeds(decodeText(readDraftFile(file).bytes));
    const format = path.extname(file).slice(1).replace("yml", "yaml");
    if (!format.startsWith("m")) return parseHeader(format, text, { lastKeyWins: true });
    const { isBroken, values } = new Header(text);
    return isBroken && /cascade/i.test(text) ? undefined : values;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
