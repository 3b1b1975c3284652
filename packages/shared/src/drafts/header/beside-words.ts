// A title and an excerpt are stored as plain text, so what else their markdown holds has to be named.
import { uniq } from "es-toolkit";
import type { Token } from "markdown-it";
import { quoted } from "../../text/words.ts";
import { withoutComments } from "../markdown/comments.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { textOf } from "../markdown/syntax/text.ts";

const MAY_HOLD_MORE = /[[<{]/;
const ADDRESS_ATTRIBUTE = /\s(?:href|src|srcset|poster|data|cite)\s*=/i;

/**
 * The sentence that names what one line of markdown loses as plain text. Undefined if it loses nothing.
 * `body` may define its links and footnotes.
 */
export function lossesOf(
  subject: string,
  line: string,
  dialect: Dialect,
  body: string = "",
): string | undefined {
  if (!MAY_HOLD_MORE.test(line)) return undefined;
  const definitions = line.includes("[") && body.includes("]:") ? body : "";
  // After a letter, the text starts no block.
  const markdown = `x ${line.replaceAll("\n", " ")}\n\n${definitions}`;
  const tokens = withoutComments(markdown, dialect).revision.parsed.blocks[1]?.children ?? [];
  const lost = uniq(tokens.flatMap((token) => nameOfLoss(token) ?? []));
  if (lost.length === 0) return undefined;
  return `${subject} is stored as plain text, which leaves out ${lost.join(", ")}. Move what readers need into the text.`;
}

function nameOfLoss(token: Token): string | undefined {
  const { type, markup, content, meta } = token;
  // A bare address is its own words.
  if (type === "link_open" && markup !== "linkify" && markup !== "autolink")
    return `the link to ${quoted(String(token.attrGet("href")))}`;
  if (type === "image") return `the image ${quoted(String(token.attrGet("src")))}`;
  if (type === "wikilink") return `the ${meta?.isEmbed ? "embed" : "link"} ${quoted(content)}`;
  if (type === "footnote_ref")
    return meta?.label ? `the footnote ${quoted(`[^${meta.label}]`)}` : "a footnote";
  const isLostTag =
    type === "html_inline" ? ADDRESS_ATTRIBUTE.test(content) : type === "template" && textOf([token]) === "";
  return isLostTag ? `the tag ${quoted(content)}` : undefined;
}
