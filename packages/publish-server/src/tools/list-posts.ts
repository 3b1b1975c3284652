import { cursorArgument, limitArgument } from "@draftwire/shared/mcp/arguments";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import * as z from "zod";
import type { Services } from "./services.ts";

export function listPosts(services: Services): Tool {
  return defineTool({
    name: "list_posts",
    title: "List the blog's posts",
    kind: "read",
    description:
      "List or search the blog's posts or pages, whoever wrote them, newest first. Returns id, slug, status, any audience, date, title, tags, address and, with query, a snippet. For one post's text use read_post; for draft files use publish_status.",
    input: {
      query: z.string().optional().describe("Text in title, slug or body"),
      status: z.enum(["published", "scheduled", "draft"]).optional(),
      type: z.enum(["post", "page"]).optional().describe("Default: post"),
      tag: z.string().optional().describe("Slug from list_tags"),
      untagged: z.boolean().optional().describe("Only those with no tag"),
      limit: limitArgument(20),
      cursor: cursorArgument(),
    },
    async run({ query, status, type = "post", tag, untagged, limit }, { paging }) {
      const blog = await (await services.connections()).blog();
      if (type === "page" && !blog.holds.pages) return "This blog has no pages, only posts.";
      const visibility = status === "published" ? "live" : status;
      const filter = { text: query, visibility, tag, isUntagged: untagged } as const;
      const { searchPosts } = await import("../blog/search.ts");
      const page = await searchPosts(blog, { ...filter, type, after: paging.position, limit });
      if (page.total === 0 && tag !== undefined)
        await (await import("../publishing/tracking/tags.ts")).checkTagExists(blog, tag);
      const mayBePage = page.total === 0 && type === "post" && blog.holds.pages;
      if (mayBePage && (await searchPosts(blog, { ...filter, type: "page", limit: 1 })).total > 0)
        return 'No posts match, but pages do. For those, pass type: "page".';
      const snippets = query
        ? await (await import("./results/snippets.ts")).snippetsOf(blog, page, query)
        : undefined;
      return (await import("./results/post-list.ts")).viewPostList(page, type, paging, snippets);
    },
  });
}
