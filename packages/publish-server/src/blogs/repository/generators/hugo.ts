import { posix } from "node:path";
import { HUGO_CONFIG, HUGO_CONFIG_FOLDERS } from "@draftwire/shared/drafts/folder/sites";
import type { HeaderValues } from "@draftwire/shared/drafts/header/values";
import { toMerged } from "es-toolkit";
import type { Tree } from "../git/tree.ts";
import { SHORTCODES } from "../templates/shortcodes.ts";
import type { Abilities, AddressRule, Generator, Setup } from "./generator.ts";
import { below, folderPath, markdownFolders, settingAt, settingsIn, textAt, translated } from "./reading.ts";

/** In a folder of settings, a file may hold the one that it is named after. */
const SETTING_FILE = /^(markup|permalinks|languages|module)\.(?:toml|ya?ml|json)$/;

/** The tokens of a permalink that stand for the post itself. */
const SLUG_TOKENS: Readonly<Record<string, AddressRule["slugFrom"]>> = {
  slug: ["key", "title"],
  title: ["title"],
  filename: ["name"],
  contentbasename: ["name"],
  slugorfilename: ["key", "name"],
  slugorcontentbasename: ["key", "name"],
};

const LINES = String.raw`(?:\d+|"\d+(?:-\d+)?")`;
const FENCE_OPTION = String.raw`(?:linenos=(?:true|false|table|inline)|linenostart=\d+|hl_lines=\[${LINES}(?:, ?${LINES})*\]|(?:title|style|class)="[^"\\]*")`;

export const HUGO: Generator = {
  name: "Hugo",
  sign: /^(?:config\/_default\/)?(?:hugo|config)\.(?:toml|ya?ml|json)$/,
  headerFormats: ["yaml", "toml", "json"],
  usual: {
    file: "{slug}.md",
    images: "images",
    keys: { date: "date", excerpt: "description", tags: "tags", categories: "categories" },
  },
  addressKey: "url",
  spellSlug: (name) =>
    name
      .toLowerCase()
      .trim()
      .replace(/[^\p{L}\p{N}\p{M}\s._~+@#-]/gu, "")
      .replace(/[\s-]*\s[\s-]*/g, "-"),
  readsDate: /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?: ?(?:Z|[+-]\d\d:?\d\d))?)?$/,
  hidesFuture: true,
  redirectsKey: "aliases",
  headerKinds: {
    title: "text",
    linktitle: "text",
    description: "text",
    summary: "text",
    slug: "text",
    "tags[]": "text",
    "categories[]": "text",
    "keywords[]": "text",
    "images[]": "text",
    "cover.image": "text",
    "cover.alt": "text",
    "cover.caption": "text",
    "cover.relative": "flag",
    "cover.hidden": "flag",
    date: "date",
    lastmod: "date",
    modified: "date",
    publishdate: "date",
    pubdate: "date",
    published: "date",
    expirydate: "date",
    unpublishdate: "date",
    draft: "flag",
    weight: "number",
    url: "path",
    "aliases[]": "path",
    layout: "setting",
    type: "setting",
    markup: "setting",
    "outputs[]": "setting",
  },
  strictKeys:
    /^(?:cover|images?|authors?|series|editpost|params|menus?|_?build|cascade|resources|sitemap|path|lang|kind|headless)$/i,
  fenceOptions: new RegExp(`^\\{ ?${FENCE_OPTION}(?:(?:, ?| )${FENCE_OPTION})* ?\\}$`, "i"),
  read,
};

async function read(tree: Tree): Promise<Setup> {
  const config = await configOf(tree);
  const language = textAt(config, "defaultContentLanguage") ?? "en";
  const pages = folderPath(
    textAt(config, `languages.${language}.contentDir`) ??
      mountedAt(config, "content") ??
      textAt(config, "contentDir") ??
      "content",
  );
  const staticFolder = mountedAt(config, "static") ?? [settingAt(config, "staticDir") ?? "static"].flat()[0];
  const sections = markdownFolders(tree.paths, pages);
  const prefix = settingAt(config, "defaultContentLanguageInSubdir") === true ? `/${language}` : "";
  return {
    home: textAt(config, "baseURL") ?? "",
    zone: textAt(config, "timeZone"),
    pages,
    sections: sections.length > 0 ? sections : [folderPath(pages, "posts")],
    sectionAt: (folder) => ({ folder, address: addressRule(config, below(pages, folder) ?? folder, prefix) }),
    served: [{ folder: folderPath(String(staticFolder)), url: "" }],
    markdown: abilitiesOf(config),
    templates: SHORTCODES,
    hidingMark: ["draft", true],
  };
}

async function configOf(tree: Tree): Promise<HeaderValues> {
  const inFolder = (folder: string): string[] =>
    tree.paths.filter((path) => {
      const name = below(folder, path) ?? "";
      return HUGO_CONFIG.test(name) || (folder !== "" && SETTING_FILE.test(name));
    });
  let config: HeaderValues = {};
  for (const [file, text] of await tree.texts(["", ...HUGO_CONFIG_FOLDERS].flatMap(inFolder))) {
    const values = settingsIn(file, text);
    const setting = SETTING_FILE.exec(posix.basename(file))?.[1];
    config = toMerged(config, setting === undefined || setting in values ? values : { [setting]: values });
  }
  return config;
}

function mountedAt(config: HeaderValues, target: string): string | undefined {
  const mounts = [settingAt(config, "module.mounts")].flat();
  return textAt(
    mounts.find((mount) => textAt(mount, "target") === target),
    "source",
  );
}

/** `path` is that of the posts' folder within the content. */
function addressRule(config: HeaderValues, path: string, prefix: string): AddressRule {
  const [section = ""] = path.split("/");
  const permalink = textAt(config, `permalinks.page.${section}`) ?? textAt(config, `permalinks.${section}`);
  const ending = settingAt(config, "uglyURLs") === true ? ".html" : "/";
  if (permalink === undefined) {
    // Newer releases also take a list of rules, which is not read.
    const isListed = Array.isArray(settingAt(config, "permalinks"));
    const pattern = `${prefix}/${path.toLowerCase()}/{folders}/{slug}${ending}`;
    return { pattern: isListed ? undefined : pattern, slugFrom: ["key", "name"] };
  }
  const [, own = "slug"] =
    [...permalink.matchAll(/:([a-z]+)/g)].find(([, name = ""]) => name in SLUG_TOKENS) ?? [];
  const tokens = { year: "{year}", month: "{month}", day: "{day}", section, sections: path, [own]: "{slug}" };
  const pattern = translated(
    `${prefix}/${permalink.replace(/\/?$/, permalink.endsWith(".html") ? "" : ending)}`,
    tokens,
  );
  return { pattern, slugFrom: SLUG_TOKENS[own] ?? ["key"] };
}

function abilitiesOf(config: HeaderValues): Abilities {
  const goldmark = settingAt(config, "markup.goldmark");
  const has = (extension: string): boolean => settingAt(goldmark, `extensions.${extension}`) !== false;
  const marksOf = (kind: string): [string, string] | undefined => {
    const [pair] = [settingAt(goldmark, `extensions.passthrough.delimiters.${kind}`)].flat();
    return Array.isArray(pair) ? [String(pair[0]), String(pair[1])] : undefined;
  };
  const [inline, display] = [marksOf("inline"), marksOf("block")];
  const passesTex = settingAt(goldmark, "extensions.passthrough.enable") === true;
  return {
    html: settingAt(goldmark, "renderer.unsafe") === true,
    footnotes: has("footnote"),
    taskLists: has("taskList"),
    bareLinks: has("linkify"),
    indentedCode: true,
    headingIds: true,
    autoIds: "github",
    parsesAddresses: true,
    foldsInCode: true,
    isCommonMark: true,
    formulas: passesTex && inline && display ? { inline, display } : undefined,
  };
}
