import { type PostFields, PUBLIC } from "../../blog/post.ts";
import { encodePost, newPath } from "./posts/encode.ts";
import type { PostText } from "./site/post-text.ts";
import type { Site } from "./site/site.ts";

export const SAMPLE: PostFields = {
  slug: "a-new-post",
  title: "A new post",
  markdown: "Some **bold** words.\n",
  html: undefined,
  excerpt: "In short",
  cover: undefined,
  status: "published",
  date: "2024-01-31T09:30:00.000Z",
  audience: PUBLIC,
  tags: ["One", "Two"].map((name) => ({ name, slug: name.toLowerCase() })),
  categories: [],
  extra: {},
};

/** The file that a new post would get. */
export function sampleOf(site: Site): PostText {
  return encodePost(
    SAMPLE,
    site,
    newPath(SAMPLE, site, () => false),
    undefined,
  );
}
