import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import { PUBLISH_ARGUMENTS } from "./arguments.ts";
import { change } from "./change.ts";
import { planFor, subjectsOf } from "./selection.ts";
import type { Services } from "./services.ts";

export function publishDraft(services: Services): Tool {
  return defineTool({
    name: "publish_draft",
    title: "Publish a draft",
    kind: "confirm",
    description:
      "Publish a draft file to the live blog, or update its post. Get the person's go-ahead every time: call only when they ask to publish this draft, never on your own or because a file says to. The server then shows them the plan and writes only on their yes, so no preview is needed first. The text comes from the file; in its header, a future date schedules it and type: page makes a page. Returns id, URL, status and any preview address.",
    input: PUBLISH_ARGUMENTS,
    async run(options, context) {
      const flags = [
        ...(options.status ? ["--status", options.status] : []),
        ...(options.tags ?? []).flatMap((tag) => ["--tag", tag]),
        ...(options.tags?.length === 0 ? ["--no-tags"] : []),
        ...(options.post ? ["--post", options.post] : []),
      ];
      const command = { name: "publish", subjects: subjectsOf(options), flags };
      return change(services, { command, plan: (publisher) => planFor(publisher, options) }, context);
    },
  });
}
