import type { Finding } from "@draftwire/shared/drafts/body/findings";
import type { Draft } from "@draftwire/shared/drafts/draft";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import type { BodyFormat } from "../../blog/body-format.ts";
import type { PostFields } from "../../blog/post.ts";
import { prepareBody } from "../../render/block-fields/prepare.ts";

/** A block's comment, or a shortcode. Most drafts have none, and are spared loading the editors' formats. */
const MAY_BE_A_BLOCK = /<!--(?:[^<>]*[{/]|kg-card|nextpage)|(?:\[|&#91;)(?:\/\w|audio |video )/;

export interface PreparedDraft {
  readonly draft: Draft;
  readonly findings: readonly Finding[];
}

/** The draft without what its blocks' fields must not carry to this blog. Undefined if they hold nothing of the kind. */
export async function preparedDraft(
  draft: Draft,
  dialect: Dialect,
  format: BodyFormat,
  pulledFrom: PostFields | undefined,
): Promise<PreparedDraft | undefined> {
  if (!MAY_BE_A_BLOCK.test(draft.body)) return undefined;
  const { EDITOR_FORMATS } = await import("../../blogs/body-formats.ts");
  const stored = [pulledFrom?.markdown, pulledFrom?.html].join("\n");
  const destination = { format, knownFormats: EDITOR_FORMATS, stored };
  const { body, findings } = prepareBody(Revision.of(draft.body, dialect, draft.bodyLine), destination);
  if (body === draft.body && findings.length === 0) return undefined;
  // A pulled post that opens with its own title is rendered from the file's whole text.
  const text = prepareBody(Revision.of(withLineFeeds(draft.text), dialect), destination).body;
  return { draft: { ...draft, body, text }, findings };
}
