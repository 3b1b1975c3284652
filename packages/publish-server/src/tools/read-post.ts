import { cursorArgument } from "@draftwire/shared/mcp/arguments";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import * as z from "zod";
import { POST_ARGUMENT } from "./arguments.ts";
import type { Services } from "./services.ts";

export function readPost(services: Services): Tool {
  return defineTool({
    name: "read_post",
    title: "Read a post",
    kind: "read",
    description:
      "Read one post or page as the blog stores it: fields, body, editor's address, source draft, and who published it when. For the draft file use read_draft.",
    input: {
      post: POST_ARGUMENT,
      html: z.boolean().optional().describe("The HTML instead of the markdown"),
      cursor: cursorArgument(),
    },
    async run({ post, html = false }, { paging }) {
      const publisher = await services.publisher();
      return (await import("./results/post.ts")).viewPost(publisher, post, html, paging);
    },
  });
}
