import { reporter } from "@draftwire/shared/drafts/body/body";
import type { Finding, Report } from "@draftwire/shared/drafts/body/findings";
import { isScriptUrl } from "@draftwire/shared/drafts/markdown/html/policy";
import { linksIn } from "@draftwire/shared/drafts/markdown/links";
import type { Edit, Revision } from "@draftwire/shared/drafts/markdown/revision";
import { reportDroppedAttributes } from "./dropped-attributes.ts";
import { lookalikeEdits } from "./lookalikes.ts";
import { rawHtmlEdits } from "./raw-html.ts";

const MAX_ROUNDS = 10;

function linkEdits(revision: Revision, report: Report): Edit[] {
  return linksIn(revision, isScriptUrl).map(({ address, token }) => {
    report("removed", "script URL", address.start);
    return { ...address, text: token.markup === "autolink" ? "" : "#" };
  });
}

/**
 * The markdown without scripts, event handlers and script URLs. A removal can join its neighbours into
 * something new, so only a revision in which a fresh parse finds nothing is returned. Undefined when
 * none is reached.
 */
export function sanitise(original: Revision, findings: Finding[]): Revision | undefined {
  let revision = original;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const report = reporter(revision, findings);
    const real = [...rawHtmlEdits(revision, report), ...linkEdits(revision, report)];
    const edits = real.length > 0 ? real : lookalikeEdits(revision, report);
    if (edits.length === 0) {
      reportDroppedAttributes(revision, report);
      return revision;
    }
    revision = revision.edited(edits);
  }
  return undefined;
}
