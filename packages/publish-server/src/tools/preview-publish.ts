import { cursorArgument } from "@draftwire/shared/mcp/arguments";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import { PUBLISH_ARGUMENTS } from "./arguments.ts";
import { planFor } from "./selection.ts";
import type { Services } from "./services.ts";

export function previewPublish(services: Services): Tool {
  return defineTool({
    name: "preview_publish",
    title: "Preview publishing",
    kind: "read",
    description:
      "Dry run of publish_draft; writes nothing and asks nobody. Use it when the person wonders what would happen or has not said to publish. Returns new or update, title, slug, status, date, tags, notices such as dead links, blockers and blog edits that would be lost.",
    input: { ...PUBLISH_ARGUMENTS, cursor: cursorArgument() },
    async run(options, { paging }) {
      const publisher = await services.publisher();
      const { viewPreview } = await import("./results/preview.ts");
      return viewPreview(await planFor(publisher, options), publisher, paging);
    },
  });
}
