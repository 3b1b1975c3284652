import { retellSite } from "../publishing/apply/refresh.ts";
import type { DRAFT_STATES } from "../publishing/states.ts";
import { statusOfDrafts } from "../publishing/status.ts";
import { linesOf } from "../remarks/remark.ts";
import type { Settings } from "../settings.ts";
import { statusLine, viewStatus } from "../tools/results/status.ts";
import { withPublisher } from "./terminal.ts";

export function runStatus(
  settings: Settings,
  { state }: { readonly state: (typeof DRAFT_STATES)[number] | undefined },
): Promise<number> {
  return withPublisher(settings, async (publisher) => {
    const { summary, items } = viewStatus(await statusOfDrafts(publisher), state);
    console.log(
      [
        `${publisher.destination}: ${summary}.`,
        ...linesOf(await retellSite(publisher), "terminal"),
        ...items.map((item) => statusLine(item, "terminal")),
      ].join("\n"),
    );
    return 0;
  });
}
