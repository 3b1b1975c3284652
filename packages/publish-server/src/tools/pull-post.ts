import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import * as z from "zod";
import type { ChangeRequest } from "../approval/approvals.ts";
import { POST_ARGUMENT } from "./arguments.ts";
import { change } from "./change.ts";
import type { Services } from "./services.ts";

export function pullPost(services: Services): Tool {
  return defineTool({
    name: "pull_post",
    title: "Pull a post into a draft",
    kind: "confirm",
    description:
      "To edit a post that has no draft, or keep edits made on the blog: writes it as a draft, or merges into its draft. The person must confirm. Never retype a post. Returns path and version, for edit_draft, then publish_draft.",
    input: {
      post: POST_ARGUMENT,
      path: z.string().optional().describe("For a new draft; default <slug>.md"),
    },
    async run({ post: reference, path }, context) {
      const { planPulls } = await import("../publishing/plan/pull.ts");
      const { findPost } = await import("../publishing/tracking/track.ts");
      const plan: ChangeRequest["plan"] = async (publisher) =>
        planPulls(publisher, [await findPost(publisher.blog, reference)], path);
      const command = {
        name: "pull",
        subjects: [reference],
        flags: path === undefined ? [] : ["--path", path],
      };
      return change(services, { command, plan }, context);
    },
  });
}
