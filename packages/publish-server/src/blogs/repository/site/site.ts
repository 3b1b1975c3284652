// All that is learnt of a site, from its config and its own posts.
import { posix } from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { sortBy } from "es-toolkit";
import type { GivenMapping } from "../../../config/format.ts";
import { generatorOf } from "../generators/detect.ts";
import type { Generator, Section, Served, Setup } from "../generators/generator.ts";
import { folderPath } from "../generators/reading.ts";
import type { Tree } from "../git/tree.ts";
import { type Keys, learnKeys } from "./keys.ts";
import { filePattern, imagesPlace, isPostFile, likelySections, ownAddressPattern } from "./places.ts";
import { commonest, dateOf, type PostText, postTextOf, textIn } from "./post-text.ts";

export interface Site extends Section {
  readonly generator: Generator;
  readonly setup: Setup;
  /** Empty where the config does not say. */
  readonly origin: string;
  /** The path below which the site is served, with no final slash. */
  readonly base: string;
  /** In which a draft's date without a zone is meant, and a new post's is written. */
  readonly zone: string;
  readonly format: string;
  readonly filePattern: string;
  /** The pattern of a new post's address. Where the generator's own gives another, the header has to say so. */
  readonly newAddress: string | undefined;
  readonly keys: Keys;
  /** How a header names an image: `/img/a.png`, `img/a.png`, or by the way from the post's file. */
  readonly coverStyle: "rooted" | "unrooted" | "relative";
  /** Their `url` is as a post has it. Undefined where the site is not known to serve any folder. */
  readonly images: Served | undefined;
  readonly otherFiles: Served | undefined;
  /** The path of a recent post, to show beside a sample. */
  readonly example: string | undefined;
}

/** Thrown where only the person knows which folder is for posts. */
export class SeveralSectionsError extends UserError {
  readonly folders: readonly string[];

  constructor(folders: readonly string[]) {
    super(
      `New posts could go to ${folders.join(" or ")}. Run \`draftwire-publish init\`, or set "postsFolder" in draftwire.json.`,
    );
    this.folders = folders;
  }
}

/** The newest posts say how the site is today. */
const SAMPLE = 20;

/** `place` names the site's folder for people. */
export async function learnSite(tree: Tree, given: GivenMapping, place: string): Promise<Site> {
  const generator = await generatorOf(tree, place);
  const setup = await generator.read(tree);
  const folder = postsFolder(setup, given);
  const own = setup.sectionAt(folder);
  const posts = await newestPosts(tree, folder);
  const keys = learnKeys(posts, generator, own, given.header ?? {});
  const { origin, base, pattern } = homeOf(setup, given.url);
  const address = { ...own.address, pattern: pattern ?? own.address.pattern };
  const coverStyle = coverStyleOf(tree, posts, keys, own);
  const format = commonest(
    posts.map((post) => post.format).filter((each) => generator.headerFormats.includes(each ?? "")),
  );

  const inPost = (served: Served | undefined): Served | undefined =>
    served && { ...served, url: (setup.addsBase ? "" : base) + served.url };
  const chosen = given.media?.folder && {
    folder: folderPath(given.media.folder),
    url: given.media.url.replace(/\/$/, ""),
  };
  const otherFiles = chosen || inPost(imagesPlace(tree, posts, setup.served, generator));
  const images =
    setup.imageSource && !chosen
      ? inPost(imagesPlace(tree, posts, [setup.imageSource], generator))
      : otherFiles;
  return {
    ...own,
    generator,
    setup,
    address,
    origin,
    base,
    zone: given.zone ?? setup.zone ?? "UTC",
    format: format?.value ?? "yaml",
    filePattern: filePattern(posts, folder, keys.date, generator),
    newAddress: pattern ?? ownAddressPattern(posts, generator.addressKey, keys.date) ?? address.pattern,
    keys: coverStyle ? keys : { ...keys, cover: undefined },
    coverStyle: coverStyle ?? "rooted",
    images,
    otherFiles,
    example: posts[0]?.path,
  };
}

function postsFolder(setup: Setup, given: GivenMapping): string {
  if (given.postsFolder !== undefined) return folderPath(given.postsFolder);
  const likely = likelySections(setup);
  const [only, other] = likely;
  if (only === undefined || other !== undefined) throw new SeveralSectionsError(likely);
  return only;
}

async function newestPosts(tree: Tree, folder: string): Promise<PostText[]> {
  const texts = await tree.texts(tree.paths.filter((path) => isPostFile(tree, folder, path)));
  const posts = Array.from(texts, ([path, text]) => postTextOf(path, text)).filter(
    ({ format }) => format !== undefined,
  );
  const timeOf = (post: PostText): number =>
    dateOf(
      post,
      Object.keys(post.values).find((key) => /^(?:pub\w*)?date(?:time)?$/i.test(key)),
    )?.instant.getTime() ?? 0;
  const timed = posts.map((post) => ({ post, time: timeOf(post) }));
  return sortBy(timed, ["time"])
    .slice(-SAMPLE)
    .reverse()
    .map(({ post }) => post);
}

/** `given` is the person's own pattern, which says what the site's code does. */
function homeOf(
  { home }: Setup,
  given: string | undefined,
): { origin: string; base: string; pattern: string | undefined } {
  const parted = (address: string): [origin: string, path: string] => {
    const origin = /^https?:\/\/[^/]+/.exec(address)?.[0] ?? "";
    return [origin, `/${address.slice(origin.length).replace(/^\/+/, "")}`];
  };
  const [origin, path] = parted(home);
  const base = path.replace(/\/+$/, "");
  if (given === undefined) return { origin, base, pattern: undefined };
  const [givenOrigin, pattern] = parted(given);
  const isBelowBase = pattern.startsWith(`${base}/`);
  return {
    origin: givenOrigin || origin,
    base: isBelowBase ? base : "",
    pattern: pattern.slice(isBelowBase ? base.length : 0),
  };
}

/** Undefined where the theme looks for a cover beside its post, and might fail on one that is elsewhere. */
function coverStyleOf(
  tree: Tree,
  posts: readonly PostText[],
  { cover }: Keys,
  { schema }: Section,
): Site["coverStyle"] | undefined {
  const rule = schema?.find(({ key }) => key === cover);
  if (rule) return rule.type === "image" || rule.type === "choice" ? "relative" : "rooted";
  const styles = posts.map((post) => {
    const path = textIn(post, cover);
    if (path === undefined || path.includes("//")) return undefined;
    if (path.startsWith("/")) return "rooted";
    return tree.has(posix.join(post.path, "..", path)) ? "beside" : "unrooted";
  });
  const style = commonest(styles)?.value ?? "rooted";
  if (style !== "beside") return style;
  return schema ? "relative" : undefined;
}
