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
      "List or search the blog's posts, whoever wrote them, newest first. Returns id, slug, status, any audience, date, title and tags. For one post's text use read_post; for draft files use publish_status.",
    input: {
      query: z.string().optional().describe("Text in title, slug or body"),
      status: z.enum(["published", "scheduled", "draft"]).optional(),
      tag: z.string().optional().describe("Slug from list_tags"),
      limit: limitArgument(20),
      cursor: cursorArgument(),
    },
    async run({ query, status, tag, limit }, { paging }) {
      const blog = await (await services.connections()).blog();
      const visibility = status === "published" ? "live" : status;
      const page = await blog.listPosts({ text: query, visibility, tag, after: paging.position, limit });
      if (page.total === 0 && tag !== undefined)
        await (await import("../publishing/tracking/tags.ts")).checkTagExists(blog, tag);
      return (await import("./results/post-list.ts")).viewPostList(page, paging);
    },
  });
}
