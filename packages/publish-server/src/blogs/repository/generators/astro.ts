import { posix } from "node:path";
import type { Tree } from "../git/tree.ts";
import { type Collection, collectionsIn } from "./astro-collections.ts";
import type { AddressRule, Generator, Setup } from "./generator.ts";
import {
  below,
  folderPath,
  literalOf,
  markdownFolders,
  POSTS_NAME,
  UNREAD_FENCE_OPTIONS,
  withoutCodeComments,
} from "./reading.ts";

const CONFIG = /^astro\.config\.[cm]?[jt]s$/;
const CONTENT_CONFIG = /^src\/content[./]config\.[cm]?[jt]s$/;
const PAGES = "src/pages";
/** A page for each post. The group is the folder of its address. */
const ROUTE = /^src\/pages\/([^[]*)\[(?:\.\.\.)?(?:slug|id|post)\](?:\/index)?\.astro$/;

export const ASTRO: Generator = {
  name: "Astro",
  sign: CONFIG,
  headerFormats: ["yaml", "toml"],
  usual: {
    file: "{slug}.md",
    images: "images",
    keys: { date: "pubDate", excerpt: "description", tags: "tags" },
  },
  addressKey: undefined,
  spellSlug: (name) =>
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M} _-]/gu, "")
      .replaceAll(" ", "-"),
  readsDate: /\d{4}/,
  hidesFuture: false,
  importsImages: true,
  needsText: true,
  readsSecondHeader: true,
  headerKinds: {
    title: "text",
    description: "text",
    slug: "path",
    pubdate: "date",
    "tags[]": "text",
    layout: "setting",
  },
  fenceOptions: UNREAD_FENCE_OPTIONS,
  read,
};

async function read(tree: Tree): Promise<Setup> {
  const textsOf = (pattern: RegExp): Promise<Map<string, string>> =>
    tree.texts(tree.paths.filter((path) => pattern.test(path)));
  const codeOf = async (pattern: RegExp): Promise<string> =>
    withoutCodeComments([...(await textsOf(pattern)).values()].join("\n"));
  const config = await codeOf(CONFIG);
  const contentConfig = await codeOf(CONTENT_CONFIG);
  const collections = collectionsIn(contentConfig);
  const routes = await textsOf(ROUTE);
  const defined = collections.map(({ folder }) => folder);
  const sections =
    defined.length > 0
      ? defined
      : [PAGES, "src/content"].flatMap((root) => markdownFolders(tree.paths, root));
  const ending = literalOf(config, "trailingSlash") === "never" ? "" : "/";
  const suffix = /\bformat\s*:\s*["']file["']/.test(config) ? ".html" : ending;
  const origin = /^https?:\/\/[^/]+/.exec(literalOf(config, "site") ?? "")?.[0] ?? "";
  return {
    home: `${origin}/${folderPath(literalOf(config, "base") ?? "")}`,
    zone: undefined,
    pages: PAGES,
    sections: sections.length > 0 ? sections : ["src/content/blog"],
    sectionAt: (folder) => {
      const collection = collections.find((each) => each.folder === folder);
      const address = addressRule(collection ?? { name: posix.basename(folder), folder }, routes, suffix);
      const ignoresOtherKeys =
        collection?.schema !== undefined && !/\.(?:strict|catchall)/.test(contentConfig);
      return { folder, address, schema: collection?.schema, ignoresOtherKeys };
    },
    served: [{ folder: folderPath(literalOf(config, "publicDir") ?? "public"), url: "" }],
    markdown: {
      html: true,
      footnotes: true,
      taskLists: true,
      bareLinks: true,
      indentedCode: true,
      headingIds: false,
      autoIds: "github",
      isCommonMark: true,
      formulas: /remark-math/.test(config) ? { inline: ["$", "$"], display: ["$$", "$$"] } : undefined,
    },
    templates: undefined,
    hidingMark: /\bdraft\s*:/.test(contentConfig) ? ["draft", true] : undefined,
  };
}

/** Code decides it, so this goes by the one route that asks for the collection, or else is named for posts. */
function addressRule(
  { name, folder }: Pick<Collection, "name" | "folder">,
  routes: ReadonlyMap<string, string>,
  suffix: string,
): AddressRule {
  const ownPage = below(PAGES, folder);
  if (ownPage !== undefined) return { pattern: `/${ownPage}/{folders}/{slug}${suffix}`, slugFrom: ["name"] };
  const places = [...routes].map(([path, code]) => ({
    place: folderPath(ROUTE.exec(path)?.[1] ?? ""),
    code,
  }));
  const asking = places.filter(({ code }) =>
    new RegExp(`getCollection\\(\\s*["'\`]${name}["'\`]`).test(code),
  );
  const named = (asking.length > 0 ? asking : places).filter(
    ({ place }) => place === name || POSTS_NAME.test(place),
  );
  const [route] = [asking, named].find(({ length }) => length === 1) ?? [];
  return {
    pattern: route && `/${route.place}/{folders}/{slug}${suffix}`,
    slugFrom: ["key", "name"],
    keyReplacesFolders: true,
  };
}
