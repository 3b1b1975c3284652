// The comment that opens a block, which has the block's attributes as JSON.
import * as z from "zod";
import type { DataComments, ForeignBlock } from "../../blog/body-format.ts";

/** As lax as the renderer is about which comments it keeps. The JSON never reaches into the next block. */
const OPENING_COMMENT = /<!--\s*wp:[a-z][\w/-]*(?:\s+(\{(?:(?!<!--\s*\/?wp:)[\s\S])*?\}))?\s*(?:\/ *)?-->/gi;
const BLOCK_NAME = /wp:([\w/-]*\w)/i;
/** Such a block has no HTML: WordPress makes that each time it shows the post. */
const SELF_CLOSING = /\/ *-->$/;
/** Jetpack's blocks for what only subscribers may read. */
const PAYWALL = /^(?:jetpack\/paywall|premium-content\/(?:container|subscriber-view))$/;

/** What the editor's "Hide" sets. */
const hiddenSchema = z.object({ metadata: z.object({ blockVisibility: z.literal(false) }) });

export const BLOCK_ATTRIBUTES: DataComments = { pattern: OPENING_COMMENT, elsewhere };

function elsewhere(comment: string, attributes: unknown): ForeignBlock | undefined {
  const [, name = ""] = BLOCK_NAME.exec(comment) ?? [];
  const isRestricted = PAYWALL.test(name) || hiddenSchema.safeParse(attributes).success;
  if (!isRestricted && !SELF_CLOSING.test(comment)) return undefined;
  return { name: `WordPress's ${name} block`, isRestricted };
}
