import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import { POST_ARGUMENT } from "./arguments.ts";
import { change } from "./change.ts";
import type { Services } from "./services.ts";

export function unpublishPost(services: Services): Tool {
  return defineTool({
    name: "unpublish_post",
    title: "Unpublish a post",
    kind: "confirm",
    description:
      "Take a post off the blog when the person asks; they must confirm. Hides it and never deletes. To go back to its previous version use undo_publish. Returns id and status.",
    input: { post: POST_ARGUMENT },
    async run({ post }, context) {
      const { batchOf, planUnpublish } = await import("../publishing/plan/batch.ts");
      const command = { name: "unpublish", subjects: [post], flags: [] };
      return change(
        services,
        { command, plan: async (publisher) => batchOf(await planUnpublish(publisher, post)) },
        context,
      );
    },
  });
}
