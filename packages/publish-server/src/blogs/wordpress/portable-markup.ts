// What readers see of WordPress's own shortcodes and block comments, as HTML for any other blog.
import { parser } from "@draftwire/shared/drafts/markdown/parser";
import { CODE_SHORTCODE } from "@draftwire/shared/drafts/markdown/syntax/templates";
import { parseJson } from "@draftwire/shared/text/json";
import { decodeHTML } from "entities/decode";
import type { OwnMarkup } from "../../blog/body-format.ts";
import { escaped, tag } from "../site/html.ts";
import { figureHtml, playerHtml } from "../site/portable.ts";
import { BLOCK_ATTRIBUTES } from "./block-attributes.ts";

/** A pull may have had to escape a shortcode's opening bracket. */
const OPEN = String.raw`(?:\\?\[|&#91;)`;
const CLOSE = String.raw`(?:\\?\]|&#93;)`;

/** Its groups are the attributes and what it encloses. */
function enclosing(names: string): RegExp {
  return new RegExp(
    `${OPEN}(?:${names})((?: [^\\]\\n]*?)?)${CLOSE}([^]{0,5000}?)${OPEN}/(?:${names})${CLOSE}`,
    "g",
  );
}

const PLAYER = new RegExp(`${OPEN}(audio|video)( [^\\]\\n]*?)${CLOSE}(?:${OPEN}/\\1${CLOSE})?`, "g");
const CODE = new RegExp(`${CODE_SHORTCODE.source}\\n?([^]{0,100000}?)\\n?\\[/\\1\\]$`, "gm");
const EMBED_ADDRESS = /(?<=<div class="wp-block-embed__wrapper">)\s*(https?:[^\s<>]+)\s*(?=<\/div>)/g;
const IMAGE_AND_WORDS = /^((?:<a [^<>]*>\s*)?<img [^<>]*>(?:\s*<\/a>)?)(.*)$/s;

export const WORDPRESS_MARKUP: readonly OwnMarkup[] = [
  { pattern: CODE, isShortcode: true, portable: codeSample },
  { pattern: enclosing("caption|wp_caption"), isShortcode: true, portable: captioned },
  { pattern: enclosing("embed"), isShortcode: true, portable: ([, , address = ""]) => player(address) },
  { pattern: PLAYER, isShortcode: true, portable: ([, , attributes = ""]) => player(attributes) },
  {
    pattern: /<!--nextpage-->/g,
    isShortcode: true,
    unshown: "WordPress's page break",
    portable: () => undefined,
  },
  { pattern: EMBED_ADDRESS, portable: ([, address = ""]) => playerHtml(decodeHTML(address)) },
  { pattern: /<!--\s*\/wp:[a-z][\w/-]*\s*-->/g, portable: () => "" },
  {
    pattern: BLOCK_ATTRIBUTES.pattern,
    portable: ([comment, json = "{}"]) =>
      BLOCK_ATTRIBUTES.elsewhere(comment, parseJson(json)) ? undefined : "",
  },
];

function inlineHtml(markdown: string): string {
  return parser().renderInline(markdown.trim(), {});
}

/** Early versions had the words in an attribute. */
function captioned([, attributes = "", content = ""]: RegExpExecArray): string | undefined {
  const [, image, words = ""] = IMAGE_AND_WORDS.exec(inlineHtml(content)) ?? [];
  const [, named = ""] = /\bcaption="([^"]*)"/.exec(attributes) ?? [];
  return image && figureHtml(image, words.trim() || inlineHtml(named));
}

function player(text: string): string | undefined {
  const [address] = /(?:https?:)?\/[^\s"'<>]+/.exec(decodeHTML(text.replaceAll("\\", ""))) ?? [];
  return address && playerHtml(address);
}

function codeSample([whole, name = "", sample = ""]: RegExpExecArray): string {
  const named = /^(?:code|sourcecode|source|cc|crayon)$/.test(name)
    ? /^[^\]]*\blang(?:uage)?=["']?([\w+#-]+)/.exec(whole)?.[1]
    : name;
  return `<pre>${tag("code", { class: named && `language-${named}` })}${escaped(decodeHTML(sample))}\n</code></pre>`;
}
