import { JEKYLL_CONFIG } from "@draftwire/shared/drafts/folder/sites";
import type { HeaderValues } from "@draftwire/shared/drafts/header/values";
import { uniq } from "es-toolkit";
import type { Tree } from "../git/tree.ts";
import { JEKYLL_LIQUID } from "../templates/liquid.ts";
import type { AddressRule, Generator, Setup } from "./generator.ts";
import { folderPath, settingAt, settingsIn, textAt, translated, UNREAD_FENCE_OPTIONS } from "./reading.ts";

const STYLES: Readonly<Record<string, string>> = {
  date: "/:categories/:year/:month/:day/:title:output_ext",
  pretty: "/:categories/:year/:month/:day/:title/",
  ordinal: "/:categories/:year/:y_day/:title:output_ext",
  none: "/:categories/:title:output_ext",
};

export const JEKYLL: Generator = {
  name: "Jekyll",
  sign: JEKYLL_CONFIG,
  headerFormats: ["yaml"],
  usual: {
    file: "{year}-{month}-{day}-{slug}.md",
    images: "assets/images",
    keys: { date: "date", excerpt: "description", cover: "image", tags: "tags", categories: "categories" },
  },
  addressKey: "permalink",
  spellSlug: (name) => name.replace(/[^\p{L}\p{N}\p{M}._~!$&'()+,;=@]+/gu, "-").replace(/^-|-$/g, ""),
  readsDate: /^\d{4}[-/]\d\d?[-/]\d\d?(?!\d)|^\w+ \w+,? \d{4}/,
  hidesFuture: true,
  needsDatedName: true,
  shiftsDays: true,
  splitsTerms: true,
  addsBaseToCover: true,
  skipsTemplates: (header) => header.render_with_liquid === false,
  headerKinds: {
    title: "text",
    description: "text",
    excerpt: "text",
    author: "text",
    image: "text",
    slug: "text",
    tags: "text",
    "tags[]": "text",
    category: "text",
    categories: "text",
    "categories[]": "text",
    date: "date",
    last_modified_at: "date",
    published: "flag",
    render_with_liquid: "flag",
    permalink: "path",
    layout: "layout",
  },
  fenceOptions: UNREAD_FENCE_OPTIONS,
  read,
};

async function read(tree: Tree): Promise<Setup> {
  const [[file, text] = ["_config.yml", ""]] = await tree.texts(
    tree.paths.filter((path) => JEKYLL_CONFIG.test(path)),
  );
  const config = settingsIn(file, text);
  const pages = folderPath(textAt(config, "source") ?? "");
  const usual = folderPath(pages, textAt(config, "collections_dir") ?? "", "_posts");
  const found = uniq(tree.paths.flatMap((path) => /^(?:.*\/)?_posts(?=\/)/.exec(path) ?? []));
  return {
    home: `${(textAt(config, "url") ?? "").replace(/\/$/, "")}/${folderPath(textAt(config, "baseurl") ?? "")}`,
    zone: textAt(config, "timezone"),
    pages,
    sections: found.length === 0 || found.includes(usual) ? [usual] : found,
    // The folders above `_posts` are categories of every post in it.
    sectionAt: (folder) => ({
      folder,
      address: addressRule(config, folder === usual ? "" : folderPath(folder.slice(pages.length), "..")),
    }),
    served: [{ folder: pages, url: "" }],
    markdown: {
      html: true,
      footnotes: true,
      taskLists: true,
      bareLinks: false,
      indentedCode: true,
      headingIds: false,
      autoIds: "github",
      isCommonMark: false,
    },
    templates: JEKYLL_LIQUID,
    hidingMark: ["published", false],
  };
}

function addressRule(config: HeaderValues, categories: string): AddressRule {
  const forPosts = [settingAt(config, "defaults")]
    .flat()
    .filter(
      (each) =>
        (textAt(each, "scope.type") ?? "posts") === "posts" &&
        /^(?:_posts\/?)?$/.test(textAt(each, "scope.path") ?? ""),
    );
  const handedDown = forPosts.map((each) => textAt(each, "values.permalink")).findLast(Boolean);
  const permalink =
    handedDown ?? textAt(config, "collections.posts.permalink") ?? textAt(config, "permalink") ?? "date";
  const tokens = {
    year: "{year}",
    month: "{month}",
    day: "{day}",
    title: "{slug}",
    slug: "{slug}",
    categories: `${categories}/{categories}`,
    collection: "posts",
    output_ext: ".html",
  };
  return {
    pattern: translated(`/${STYLES[permalink] ?? permalink}`, tokens),
    slugFrom: ["key", "undatedName"],
  };
}
