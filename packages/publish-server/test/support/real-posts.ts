// Posts from a folder of real blogs, for the long forms of tests.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { sortBy, zip } from "es-toolkit";

const FEATURES = [/!\[/, /^\|.*-{3}/m, /^\[\^/m, /^```/m];
const LOCAL_IMAGE = /(?<=!\[[^\]]*\]\()(?!https?:)[^\s)]+|(?<=!\[\[)[^\]|]+\.(?:png|jpe?g|gif|svg|webp)/g;

/** Of each blog in turn, the posts that have most of the features. Their local images become one of ours. */
export function realPosts(root: string): string[] {
  const blogs = readdirSync(root).map((blog) => {
    const texts = readdirSync(path.join(root, blog), { recursive: true })
      .filter((file) => /\.(?:md|markdown)$/.test(file))
      .sort()
      .map((file) => readFileSync(path.join(root, blog, file), "utf8"));
    return sortBy(texts, [(text) => -FEATURES.filter((feature) => feature.test(text)).length]);
  });
  return zip(...blogs)
    .flat()
    .filter(Boolean)
    .map((text) => text.replace(LOCAL_IMAGE, "wide.png"));
}

/** The words that stand only once in the file and once in what is shown of it, so that the right result is plain. */
export function uniqueWords(text: string, shown: string): string[] {
  const words = shown.match(/(?<=^| )[a-z]{5,}(?=[ ,.])/g) ?? [];
  const isOnceIn = (whole, word) => whole.toLowerCase().split(word).length === 2;
  return words.filter((word) => isOnceIn(text, word) && isOnceIn(shown, word));
}
