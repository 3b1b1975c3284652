import { posix } from "node:path";
import { slugify } from "@draftwire/shared/drafts/slug";
import type { Tree } from "../git/tree.ts";
import { ELEVENTY_LIQUID, NUNJUCKS } from "../templates/liquid.ts";
import type { AddressRule, Generator, Served, Setup } from "./generator.ts";
import {
  below,
  folderPath,
  literalOf,
  markdownFolders,
  UNREAD_FENCE_OPTIONS,
  withoutCodeComments,
} from "./reading.ts";

const CONFIG = /^(?:\.eleventy|eleventy\.config)\.[cm]?[jt]s$/;
/** Where sites keep their own address, and the plugins that their config takes in. */
const SITE_DATA = /(?:^|\/)_?data\/(?:metadata|meta|site)\.(?:json|[cm]?js)$/;
const CONFIG_PART = /(?:^|\/)(?:_?config|_?11ty)\/.*\.[cm]?js$/;
const PASSTHROUGH = /addPassthroughCopy\(\s*(?:["'`]([^"'`]+)["'`]|\{([^}]*)\})/g;
const PAIR = /["'`]?([^"'`\s:,]+)["'`]?\s*:\s*["'`]([^"'`]*)["'`]/g;
const FILE_SLUG = /\{\{\s*page\.fileSlug\s*(?:\|\s*slug(?:ify)?\s*)?\}\}/;
const TITLE_SLUG = /\{\{\s*title\s*\|\s*slug(?:ify)?\s*\}\}/;

export const ELEVENTY: Generator = {
  name: "Eleventy",
  sign: CONFIG,
  headerFormats: ["yaml"],
  usual: { file: "{slug}.md", images: "img", keys: { date: "date", excerpt: "description", tags: "tags" } },
  addressKey: "permalink",
  spellSlug: (name) => (name.includes(" ") ? slugify(name) : name),
  readsDate: /^\d{4}-\d\d-\d\d(?:(?:T\d\d:\d\d(?::\d\d)?| \d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)?$/,
  hidesFuture: false,
  needsFileName: true,
  shiftsDays: true,
  listsByTag: true,
  addsBaseToCover: true,
  skipsTemplates: (header) => header.templateEngineOverride === "md",
  headerKinds: {
    title: "text",
    description: "text",
    tags: "text",
    "tags[]": "text",
    date: "date",
    draft: "flag",
    eleventyexcludefromcollections: "flag",
    permalink: "path",
    layout: "layout",
    templateengineoverride: "setting",
  },
  strictKeys: /^(?:pagination|eleventy\w+)$/i,
  fenceOptions: UNREAD_FENCE_OPTIONS,
  read,
};

async function read(tree: Tree): Promise<Setup> {
  const codeOf = async (pattern: RegExp): Promise<string> => {
    const texts = await tree.texts(tree.paths.filter((path) => pattern.test(path)));
    return [...texts.values()].map(withoutCodeComments).join("\n");
  };
  const own = await codeOf(CONFIG);
  const config = `${own}\n${await codeOf(CONFIG_PART)}`;
  const pages = folderPath(
    literalOf(own, "input") ?? /setInputDirectory\(["'`]([^"'`]+)/.exec(own)?.[1] ?? "",
  );
  const sections = markdownFolders(tree.paths, pages);
  const folderData = await tree.texts(tree.paths.filter(isFolderData));
  const origin = /^https?:\/\/[^/]+/.exec(literalOf(await codeOf(SITE_DATA), "url") ?? "")?.[0] ?? "";
  const engine = literalOf(own, "markdownTemplateEngine");
  const runsTemplates = !/markdownTemplateEngine["']?\s*:\s*false/.test(own);
  const transformsImages = /eleventyImageTransformPlugin/.test(config);
  const language = engine === "njk" ? NUNJUCKS : ELEVENTY_LIQUID;
  return {
    home: `${origin}/${folderPath(literalOf(own, "pathPrefix") ?? "")}`,
    addsBase: /HtmlBasePlugin/.test(config),
    zone: undefined,
    pages,
    sections: sections.length > 0 ? sections : [folderPath(pages, "posts")],
    sectionAt: (folder) => {
      const data = [...folderData].filter(([path]) => posix.dirname(path) === folder).map(([, text]) => text);
      return {
        folder,
        address: addressRule(withoutCodeComments(data.join("\n")), below(pages, folder) ?? folder),
      };
    },
    served: copiedFolders(config, pages, tree),
    // That plugin takes an image's address for a path in the input folder.
    imageSource: transformsImages ? { folder: pages, url: "" } : undefined,
    markdown: {
      html: true,
      footnotes: /markdown-it-footnote/.test(config),
      taskLists: /markdown-it-task/.test(config),
      bareLinks: false,
      indentedCode: false,
      headingIds: false,
      autoIds: /IdAttributePlugin|markdown-it-anchor/.test(config) ? "latin" : "none",
      transformsImages,
      isCommonMark: true,
    },
    templates: runsTemplates ? language : undefined,
    hidingMark: /\.draft\b/.test(config + [...folderData.values()].join("")) ? ["draft", true] : undefined,
    needsUniqueIds: /IdAttributePlugin/.test(config),
    hasStrictTagPages: tree.paths.some((path) =>
      /(?:^|\/)tags?[\w-]*\.(?:njk|liquid|html|md|webc|11ty\.js)$/.test(path),
    ),
  };
}

/** `posts/posts.json` or `posts/posts.11tydata.js`, which give values to all that is in their folder. */
function isFolderData(path: string): boolean {
  return /(?:^|\/)([^/]+)\/\1\.(?:json|11tydata\.\w+)$/.test(path);
}

function addressRule(folderData: string, path: string): AddressRule {
  if (!/\bpermalink\b/.test(folderData)) return { pattern: `/${path}/{folders}/{slug}/`, slugFrom: ["name"] };
  const permalink = literalOf(folderData, "permalink") ?? "";
  const pattern = `/${permalink}`
    .replace(FILE_SLUG, "{slug}")
    .replace(TITLE_SLUG, "{slug}")
    .replace(/index\.html$/, "");
  const isUnderstood = pattern.includes("{slug}") && !/\{[{%]|\$\{/.test(pattern);
  return {
    pattern: isUnderstood ? pattern : undefined,
    slugFrom: [TITLE_SLUG.test(permalink) ? "title" : "undatedName"],
  };
}

/** The whole folders that the config copies to the site, those for images first. */
function copiedFolders(config: string, pages: string, tree: Tree): Served[] {
  const copies = [...config.matchAll(PASSTHROUGH)].flatMap(([, single, pairs = ""]): Served[] => {
    if (single === undefined)
      return Array.from(pairs.matchAll(PAIR), ([, from = "", to = ""]) =>
        servedAt(folderPath(from), folderPath(to)),
      );
    const folder = folderPath(single.replace(/\/\*\*(?:\/\*)?$/, ""));
    return [servedAt(folder, below(pages, folder) ?? folder)];
  });
  const folders = copies.filter(({ folder }) => !/[*{.]/.test(folder) && !tree.has(folder));
  const named = (pattern: RegExp): Served[] => folders.filter(({ folder }) => pattern.test(folder));
  return [...named(/(?:^|\/)(?:images?|img|media|uploads)$/), ...named(/(?:^|\/)(?:public|static|assets)$/)];
}

function servedAt(folder: string, path: string): Served {
  return { folder, url: path && `/${path}` };
}
