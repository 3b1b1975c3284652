import { snippetAt } from "@draftwire/shared/text/snippets";
import { escapeRegExp } from "es-toolkit";
import type { Blog, PostPage } from "../../blog/blog.ts";
import type { StoredPost } from "../../blog/post.ts";
import { blocksOfBody } from "../../comparing/field-blocks.ts";

/** By id: the words around the query, for each post whose body has it. */
export async function snippetsOf(
  blog: Blog,
  { posts }: PostPage,
  query: string,
): Promise<Map<string, string>> {
  // WordPress finds the words of a query wherever each stands.
  const patterns = [query, ...query.trim().split(/\s+/)].map((text) => new RegExp(escapeRegExp(text), "i"));
  const snippets = new Map<string, string>();
  for (const post of await blog.postsById(posts.map(({ id }) => id))) {
    const snippet = firstMatch(patterns, textsOf(post, blog));
    if (snippet) snippets.set(post.id, snippet);
  }
  return snippets;
}

/** The body as it reads, and then its source, which also has what readers do not see. */
function textsOf({ markdown, html = "" }: StoredPost, { holds }: Blog): string[] {
  if (markdown) return [markdown];
  const lines = blocksOfBody(html, holds.body).map(({ spans }) => spans.map(({ text }) => text).join(""));
  return [lines.join(" "), html];
}

function firstMatch(patterns: readonly RegExp[], texts: readonly string[]): string | undefined {
  for (const pattern of patterns) {
    const text = texts.find((each) => pattern.test(each));
    if (text !== undefined) return snippetAt(text, text.search(pattern));
  }
  return undefined;
}
