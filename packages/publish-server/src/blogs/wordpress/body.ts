import { decodeHTML } from "entities/decode";
import type { BodyFormat } from "../../blog/body-format.ts";
import { delimitedBlocks, isEmbeddable } from "../site/html.ts";
import { BLOCK_ATTRIBUTES, LIMITING_ATTRIBUTE } from "./block-attributes.ts";
import { toBlocks } from "./blocks.ts";
import { codeShortcodesIn, typedCode } from "./code-shortcodes.ts";
import { WORDPRESS_MARKUP } from "./portable-markup.ts";
import { asShown } from "./shown.ts";

const BLOCK_START = "<!-- wp:";
/** The comments around a stored block. Its attributes may hold a `>` that an old editor left unescaped. */
const STORED_DELIMITER = /<!--\s+(?<closes>\/)?wp:[a-z][\w/-]*\s(?:[^>]|(?<!--)>)*?(?<isVoid>\/)?-->/g;
/** The comments that `toBlocks` writes. */
const WRITTEN_DELIMITER = /<!-- \/?wp:.*?-->/g;
const PLAIN_BLOCKS =
  "paragraph|heading|list|list-item|quote|code|preformatted|image|table|separator|details|shortcode|more|nextpage";
/** The comment of a block that markdown can spell. One that limits who sees the block has to stay in the draft. */
const PLAIN_DELIMITER = new RegExp(`^ /?wp:(?:${PLAIN_BLOCKS}) (?!.*(?:${LIMITING_ATTRIBUTE.source}))`, "i");
/** An embed block with no caption. The group is its address. */
const BARE_EMBED =
  /^<!-- wp:(?:embed|core-embed\/\w+) .*\n<figure[^<>]*><div[^<>]*>\s*([^\s<>]+)\s*<\/div><\/figure>/;

/** A classic post has an embed as its address alone. */
const BARE_ADDRESS = /^(https?:[^\s<>]+)$/;

/** The block editor's markup, and classic posts, which have none. */
export const WORDPRESS_BODY: BodyFormat = {
  markedBlocks: (html) =>
    isClassic(html) ? codeShortcodesIn(html) : delimitedBlocks(html, STORED_DELIMITER),
  annotations: {
    ownClass:
      /^(?:wp-block-(?:heading|paragraph|code|quote|list|image|table|separator|details|embed-[\w-]+)|wp-image-\d+|wp-element-caption|callout-title|size-\w+|is-resized|is-(?:type|provider)-[\w-]+|wp-(?:embed-aspect-[\d-]+|has-aspect-ratio)|has-(?:alpha-channel|css)-opacity)$/,
    boilerplateClass:
      /^(?:wp-block-(?:heading|paragraph|code|preformatted|quote|list|image|table|separator|details)|wp-image-\d+|wp-element-caption|callout-title|size-\w+|alignnone|(?:wp-block-quote-)?is-layout-flow|has-(?:alpha-channel-opacity|css-opacity|fixed-layout))$/,
    boilerplateId: /^block-[\da-f-]{36}$/,
    boilerplateComment: PLAIN_DELIMITER,
    alignmentClass: /^has-text-align-(\w+)/,
    styleClass: /\bhas-/,
  },
  asShown,
  asStored: toBlocks,
  hasBareParagraphs: isClassic,
  showsLineBreaks: true,
  namesElements: (comment) => comment.startsWith(BLOCK_START),
  asTyped: (block) => embeddedAddress(block) ?? typedCode(block),
  newBlock,
  dataComments: BLOCK_ATTRIBUTES,
  ownMarkup: WORDPRESS_MARKUP,
  placeholders: /\\?\[gallery(?: [^\]\n]*)?\](?![(:[])|<!-- wp:block \{"ref":\d+\} \/-->/g,
};

/** WordPress makes paragraphs of a post that has no blocks as it shows it. */
function isClassic(html: string): boolean {
  return !html.includes(BLOCK_START);
}

/** An address on a line of its own is published as an embed again. */
function embeddedAddress(block: string): string | undefined {
  const [, url = ""] = BARE_EMBED.exec(block) ?? BARE_ADDRESS.exec(block) ?? [];
  return isEmbeddable(url) ? decodeHTML(url) : undefined;
}

function newBlock(rendered: string, body: string): string {
  // A body that has such a block shows that the site has it.
  const blocks = toBlocks(rendered, { hasDetails: body.includes("<!-- wp:details ") });
  // One block would keep WordPress from making paragraphs of the rest.
  const staysClassic = isClassic(body) && body.trim() !== "";
  return staysClassic ? blocks.replace(WRITTEN_DELIMITER, "").trim() : blocks;
}
