import { cursorArgument, limitArgument } from "@draftwire/shared/mcp/arguments";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import { listPage } from "@draftwire/shared/text/paging";
import * as z from "zod";
import { DRAFT_STATES } from "../publishing/states.ts";
import type { Services } from "./services.ts";

export function publishStatus(services: Services): Tool {
  return defineTool({
    name: "publish_status",
    title: "Compare drafts with the blog",
    kind: "read",
    description:
      "Compare every draft file with the blog. States: new (has no post); live, scheduled, unpublished (its post is up to date); changed (publishing would update it); changed_on_blog (edited there; pull_post merges that). Also tells how a browser review ended. Returns path, state, post id and URL. For all posts use list_posts.",
    input: { state: z.enum(DRAFT_STATES).optional(), limit: limitArgument(50), cursor: cursorArgument() },
    async run({ state, limit }, { paging }) {
      const { statusLine, viewStatus } = await import("./results/status.ts");
      const { linesOf } = await import("../remarks/remark.ts");
      const { statusOfDrafts } = await import("../publishing/status.ts");
      const publisher = await services.publisher();
      const view = viewStatus(await statusOfDrafts(publisher), state);
      const isFirst = paging.position === undefined;
      const { retellSite } = await import("../publishing/apply/refresh.ts");
      const notes = isFirst
        ? [...linesOf(await retellSite(publisher), "model"), ...(await services.approvals()).reviews.report()]
        : [];
      return listPage(
        {
          ...view,
          summary: publisher.name === undefined ? view.summary : `${publisher.name}: ${view.summary}`,
          notes,
          limit,
          key: ({ path }) => path,
          render: (item) => statusLine(item, "model"),
        },
        paging,
      );
    },
  });
}
