// Helpers for reading a site's config. One that is code is searched as text.
import { posix } from "node:path";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import { HeaderError, type HeaderValues, parseHeader } from "@draftwire/shared/drafts/header/values";
import { UserError } from "@draftwire/shared/errors";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { uniq } from "es-toolkit";
import { headerEntry } from "../../../blog/header-keys.ts";

/** What people call the folder of a blog's posts. */
export const POSTS_NAME: RegExp = /^_?(?:posts?|blog|articles)$/;

/** The usual ones, for a generator that reads only a fence's language: `title="a.js" {1,3-4}`. */
export const UNREAD_FENCE_OPTIONS: RegExp = /^(?:(?:\w+(?:="[^"]*")?|\{[\d, -]+\})(?: |$))+$/;

/** A text in quotes, which stays, or a comment. */
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)|(?<!\\)\/\/.*|\/\*[\s\S]*?\*\//g;

export function settingsIn(file: string, text: string): HeaderValues {
  const format = posix.extname(file).slice(1).replace("yml", "yaml");
  try {
    return parseHeader(format, withLineFeeds(text.replace(/^\ufeff/, "")), { lastKeyWins: true });
  } catch (error) {
    if (error instanceof HeaderError)
      throw new UserError(`The site's ${file} cannot be read. ${error.message}`);
    throw error;
  }
}

/** `key` may have dots, and any case. */
export function settingAt(settings: unknown, key: string): unknown {
  return headerEntry(settings, key)?.value;
}

export function textAt(settings: unknown, key: string): string | undefined {
  const value = settingAt(settings, key);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function withoutCodeComments(code: string): string {
  return code.replace(STRING_OR_COMMENT, "$1");
}

/** The text that code gives a property, where it is written out: `site: "https://example.com"`. */
export function literalOf(code: string, property: string): string | undefined {
  return new RegExp(`\\b${property}["']?\\s*:\\s*(["'\`])((?:(?!\\1).)*)\\1`).exec(code)?.[2];
}

/** A path from the site's folder, without `./` or a final slash. Empty for that folder itself. */
export function folderPath(...parts: string[]): string {
  return posix.join("/", ...parts).replace(/^\/|\/$/g, "");
}

/** The part of a path that lies below a folder. Undefined for one that is elsewhere. */
export function below(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** The folders below `root` that hold markdown: each at the top, or the one within it that is named for posts. */
export function markdownFolders(paths: readonly string[], root: string): string[] {
  const folders = paths.flatMap((path) => {
    const names = below(root, path)?.split("/").slice(0, -1) ?? [];
    if (!MARKDOWN.test(path) || names.length === 0 || /^[._]|^node_modules$/.test(names[0] ?? "")) return [];
    const named = names.findIndex((name) => POSTS_NAME.test(name));
    // A folder with only its index is one page.
    if (named < 0 && names.length === 1 && posix.basename(path).startsWith("index.")) return [];
    return folderPath(root, ...names.slice(0, Math.max(named, 0) + 1));
  });
  return uniq(folders);
}

/** A generator's pattern in our placeholders. Undefined where it has a token that `tokens` lacks. */
export function translated(pattern: string, tokens: Readonly<Record<string, string>>): string | undefined {
  const used = Array.from(pattern.matchAll(/:([a-z_]+)/g), ([, name = ""]) => name);
  if (used.some((name) => !Object.hasOwn(tokens, name))) return undefined;
  return pattern.replace(/:([a-z_]+)/g, (_token, name: string) => tokens[name] ?? "");
}
