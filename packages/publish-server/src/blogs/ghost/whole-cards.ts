// The cards that a draft has as JSON in a comment, because HTML cannot spell them.
import { parseJson } from "@draftwire/shared/text/json";
import * as z from "zod";
import type { DataComments, ForeignBlock, OwnMarkup } from "../../blog/body-format.ts";
import { portableCard } from "./portable-cards.ts";

/** As lax as the renderer is about which comments it keeps. The JSON never reaches into the next card. */
const CARD_COMMENT = /<!-- *kg-card (\{(?:(?!<!-- *kg-card)[\s\S])*?\}) *-->/gi;
const EMAIL_ONLY = /^email(?:-cta)?$/;

const cardSchema = z.object({
  type: z.string(),
  visibility: z
    .object({
      web: z.object({ nonMember: z.boolean() }).optional(),
      // Earlier versions of Ghost stored these two.
      showOnWeb: z.boolean().optional(),
      emailOnly: z.boolean().optional(),
    })
    .nullish(),
});

export const WHOLE_CARDS: DataComments = { pattern: CARD_COMMENT, elsewhere };

export const GHOST_MARKUP: readonly OwnMarkup[] = [
  {
    pattern: CARD_COMMENT,
    portable: ([comment, json = ""]) => {
      const fields = parseJson(json);
      return elsewhere(comment, fields).isRestricted ? undefined : portableCard(fields);
    },
  },
  { pattern: /<!--kg-card-(?:begin|end): \w+-->/g, portable: () => "" },
];

function elsewhere(_comment: string, fields: unknown): ForeignBlock {
  const card = cardSchema.safeParse(fields).data;
  if (!card) return { name: "a Ghost card that cannot be read", isRestricted: true };
  const { web, showOnWeb, emailOnly } = card.visibility ?? {};
  const isRestricted =
    EMAIL_ONLY.test(card.type) || web?.nonMember === false || showOnWeb === false || emailOnly === true;
  return { name: `Ghost's ${card.type} card`, isRestricted };
}
