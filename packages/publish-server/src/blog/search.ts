// Blogs search their stored HTML, each by rules of its own. These give the posts that really have the text.
import { decodeHTML } from "entities/decode";
import { maxBy } from "es-toolkit";
import { allPosts } from "./all-posts.ts";
import type { Blog, PostPage, PostQuery } from "./blog.ts";
import { MARK_KEY } from "./mark.ts";
import { numberedPage } from "./numbered-page.ts";
import type { StoredPost } from "./post.ts";

/** HTML spells these signs otherwise, and WordPress takes a word after a hyphen for one to leave out. */
const MISREAD = /[&"<>]|(?<=^|\s)-+/;

/** As `listPosts`, also for a text that the blog's own search would misread. */
export async function searchPosts(blog: Blog, query: PostQuery): Promise<PostPage> {
  const { text, after, limit, ...filter } = query;
  const isPlain = !text || !(MISREAD.test(text) || text.trim().toLowerCase() === MARK_KEY);
  if (isPlain) return blog.listPosts(query);
  const found = await postsHaving(blog, text, filter);
  const start = Number(after) || 0;
  return numberedPage(found.slice(start, start + limit), start, found.length);
}

/** Those with the text in their title, slug or body, in any letter case. */
export async function postsHaving(
  blog: Blog,
  text: string,
  filter: Omit<PostQuery, "text" | "after" | "limit"> = {},
): Promise<StoredPost[]> {
  const plainPart = maxBy(text.split(MISREAD), ({ length }) => length)?.trim();
  const wanted = folded(text);
  return (await allPosts(blog, { ...filter, text: plainPart || undefined })).filter(
    ({ title, slug = "", markdown = "", html = "" }) => {
      const words = html.replace(/<[^<>]*>/g, "");
      return [title, slug, markdown, html, decodeHTML(html), decodeHTML(words)].some((each) =>
        folded(each).includes(wanted),
      );
    },
  );
}

function folded(text: string): string {
  return text.toLowerCase().replace(/\s+/g, " ").trim();
}
