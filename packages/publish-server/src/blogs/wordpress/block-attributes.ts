// The comment that opens a block, which has the block's attributes as JSON.
import { isPlainObject } from "es-toolkit";
import * as z from "zod";
import type { DataComments, ForeignBlock } from "../../blog/body-format.ts";

/** As lax as the renderer is about which comments it keeps. The JSON never reaches into the next block. */
const OPENING_COMMENT = /<!--\s*wp:[a-z][\w/-]*(?:\s+(\{(?:(?!<!--\s*\/?wp:)[\s\S])*?\}))?\s*(?:\/ *)?-->/gi;
const BLOCK_NAME = /wp:([\w/-]*\w)/i;
/** Such a block has no HTML: WordPress makes that each time it shows the post. */
const SELF_CLOSING = /\/ *-->$/;
/** The blocks of Jetpack and of membership plugins, for what only some may read. */
const PAYWALL = /paywall|premium-content\/(?:container|subscriber-view)|membership|restrict|protected/;
/** Plugins add such attributes to any block, to show it only to some visitors or at some times. */
export const LIMITING_ATTRIBUTE: RegExp = /visibility|membership|restrict|protect/i;

/** What the editor's "Hide" sets. */
const hiddenSchema = z.object({ metadata: z.object({ blockVisibility: z.literal(false) }) });

export const BLOCK_ATTRIBUTES: DataComments = { pattern: OPENING_COMMENT, elsewhere };

function elsewhere(comment: string, attributes: unknown): ForeignBlock | undefined {
  const [, name = ""] = BLOCK_NAME.exec(comment) ?? [];
  const isRestricted = PAYWALL.test(name) || isLimited(attributes);
  if (!isRestricted && !SELF_CLOSING.test(comment)) return undefined;
  return { name: `WordPress's ${name} block`, isRestricted };
}

function isLimited(attributes: unknown): boolean {
  if (!isPlainObject(attributes)) return false;
  const isLimiting = ([key, value]: [string, unknown]): boolean =>
    Boolean(value) && LIMITING_ATTRIBUTE.test(key);
  return hiddenSchema.safeParse(attributes).success || Object.entries(attributes).some(isLimiting);
}
