// Which markdown a site reads just as the writer's editor does. All that is not listed here is rewritten.
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { embedHtml } from "@draftwire/shared/drafts/markdown/syntax/embeds";
import type { Tokens } from "../../../blog/markdown-writer.ts";
import type { Abilities } from "../generators/generator.ts";
import { BARE_ADDRESS, hasOddScheme, isSoundAddress, isSoundBareAddress } from "../templates/go-url.ts";
import { flattened, type Run } from "./runs.ts";

type Token = Tokens[number];

export interface Reader extends Abilities {
  readonly dialect: Dialect;
  /** False where a definition of a link may be rewritten away. */
  readonly keepsDefinitions: boolean;
}

/** The marks that open a template tag in some generator. */
const TEMPLATE_MARK = /\{[{%#]|#\}/;
/** The labels of footnotes that every generator reads. */
export const PLAIN_LABEL: RegExp = /^\w[\w-]*$/;

const COMMON =
  /^(?:(?:paragraph|heading|blockquote|bullet_list|ordered_list|list_item|table|thead|tbody|tr|th|td|em|strong|s|link)_(?:open|close)|hr|hardbreak|reference_definition)$/;
/** A summary's end, which Hugo reads though it drops other HTML. */
const FOLD = /^<!--more-->\s*$/;
/** Text that some generator takes for more: `~struck~`, `{.class}`, a definition's colon, the `<T>` of `Vec<T>`. */
const LOADED_TEXT = /~.*~|\{[:.]|^[:~](?: |$)|<[a-z/!?]/i;
/** Emphasis beside the punctuation of a script without spaces, which CommonMark does not see. */
const TIGHT_EMPHASIS =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef]\*|\*[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/u;
/** What kramdown reads otherwise, outside a fence. */
const NOT_FOR_KRAMDOWN = /[|\\\t]|<<|>>|\$\$|^ +\S|^\d+\)|\]\(<|\]\([^)]*\(|\*\*\*|\w_\W|\*\S*\*\w/m;

export function isPlain(run: Run, reader: Reader): boolean {
  const tokens = flattened(run.tokens);
  if (TEMPLATE_MARK.test(run.text) || (tokens[0]?.type !== "fence" && TIGHT_EMPHASIS.test(run.text)))
    return false;
  if (tokens[0]?.type === "heading_open" && /\}\s*$/.test(run.text)) return false;
  return (
    tokens.every((token) => isPlainToken(token, reader)) && (reader.isCommonMark || isPlainKramdown(run))
  );
}

function isPlainToken(token: Token, reader: Reader): boolean {
  const { type, meta, markup, content, info } = token;
  if (meta?.extension !== undefined) return false;
  switch (type) {
    case "inline":
      return true;
    case "text":
      // kramdown pairs up signs that CommonMark has left over.
      if (!reader.isCommonMark && /[*`[<]|\b_|_\b/.test(content)) return false;
      if (reader.parsesAddresses && !(content.match(BARE_ADDRESS) ?? []).every(isSoundBareAddress))
        return false;
      return !LOADED_TEXT.test(content) && !(reader.formulas && /\$|\\/.test(content));
    case "code_inline":
      return reader.isCommonMark || isKramdownCode(content);
    case "softbreak":
      return !reader.dialect.breaksLines;
    case "fence":
      return /^[`~]/.test(markup) && (meta?.typedInfo ?? "") === info;
    case "code_block":
      return reader.indentedCode;
    case "html_block":
    case "html_inline":
      if (reader.transformsImages && /<img\b/i.test(content)) return false;
      return reader.html || FOLD.test(content);
    case "checkbox_input":
      return reader.taskLists;
    case "footnote_ref":
    case "footnote_reference_open":
      return reader.footnotes && PLAIN_LABEL.test(String(meta?.label ?? ""));
    case "footnote_reference_close":
      return reader.footnotes;
    case "link_open":
      return (markup !== "linkify" || reader.bareLinks) && isPlainAddress(token, "href", reader);
    case "image":
      return isPlainAddress(token, "src", reader) && isPlainImage(token, reader);
    default:
      return COMMON.test(type);
  }
}

/** A percent sign that starts no escape fails some builds. The parser has made `%25` of it. */
function isPlainAddress(token: Token, attribute: string, reader: Reader): boolean {
  const address = String(token.attrGet(attribute));
  if (reader.parsesAddresses && (!isSoundAddress(address) || hasOddScheme(address))) return false;
  if (reader.transformsImages && token.type === "image" && address.includes("#")) return false;
  return !address.includes("%25") && (reader.keepsDefinitions || !token.meta?.label);
}

/** kramdown shows the backslash before a bar in code, and has its own rules for backticks and outer spaces. */
export function isKramdownCode(code: string): boolean {
  return !/[|`]|^\s|\s$/.test(code);
}

/** One that has no size or caption, and is no video. */
function isPlainImage(token: Token, { dialect }: Reader): boolean {
  const address = String(token.attrGet("src"));
  const hasSize = token.content.includes("|") || (dialect.isVault && /^[\dx ]+$/.test(token.content));
  return !hasSize && !token.attrGet("title") && !embedHtml(address, address, { alt: "" });
}

function isPlainKramdown({ tokens, text }: Run): boolean {
  const [first] = tokens;
  if (first?.type === "fence")
    return /^(?:```|~~~)/.test(text) && text.trimEnd().endsWith(`\n${first.markup}`);
  if (first?.type === "html_block") return tokens.length === 1 && FOLD.test(first.content);
  // Lists and quotes that hold only paragraphs, and start at 1.
  const isFlat = tokens.every(
    ({ type, level }) => level === 0 || /^(?:paragraph|list_item|inline)/.test(type),
  );
  const isSpread = /_list_open$/.test(first?.type ?? "") && /\n\s*\n/.test(text.trimEnd());
  return isFlat && !isSpread && !first?.attrGet("start") && !NOT_FOR_KRAMDOWN.test(text);
}
