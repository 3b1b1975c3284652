import { type BodyFormat, PLAIN_HTML } from "../../blog/body-format.ts";
import { delimitedBlocks } from "../site/html.ts";
import { toNodes } from "./cards.ts";
import { anchorIn } from "./headings.ts";
import { toHtml } from "./lexical.ts";
import { MARKDOWN_CARDS } from "./markdown-cards.ts";
import { asDescribed, asRendered, asShown } from "./shown.ts";
import { GHOST_MARKUP, WHOLE_CARDS } from "./whole-cards.ts";

const HTML_CARD_DELIMITER = /<!--kg-card-(?:begin|(?<closes>end)): html-->/g;

/** Ghost's nodes as `toHtml` spells them. New blocks stay HTML here, since the whole body becomes nodes when it is saved. */
export const GHOST_BODY: BodyFormat = {
  ...PLAIN_HTML,
  markedBlocks: (html) => delimitedBlocks(html, HTML_CARD_DELIMITER),
  asShown,
  asDescribed,
  asRendered,
  asStored: (rendered) => toHtml(toNodes(rendered)),
  annotations: { boilerplateClass: /^kg-(?:card|image|image-card)$/, ownRelation: /^noreferrer$/ },
  anchorIn,
  markdownCards: MARKDOWN_CARDS,
  dataComments: WHOLE_CARDS,
  ownMarkup: GHOST_MARKUP,
};
