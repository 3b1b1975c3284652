import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { Parser } from "htmlparser2";
import { FORBIDDEN_CHARACTERS, isWellFormed } from "./well-formed.ts";

const VOID_NAMES = "area base br col embed hr img input link meta param source track wbr".split(" ");
const CLOSED_VOID_TAG = new RegExp(`<(?:${VOID_NAMES.join("|")})(?:\\s[^<>]*)?/>`);
/** An HTML parser knows these by their names, and an XML parser only by a namespace. */
const NAMESPACES: ReadonlyMap<string, string> = new Map([
  ["svg", "http://www.w3.org/2000/svg"],
  ["math", "http://www.w3.org/1998/Math/MathML"],
]);
const LACKS_NAMESPACE = /<(?:svg|math)(?=[\s>])(?![^<>]*\sxmlns\s*=)/;
const XLINK = "http://www.w3.org/1999/xlink";
const TAG_NAME = /<([^\s/>]+)/y;
/** With the `=` after it, which tells `?a&copy=1` from an entity. */
const REFERENCE = /&#?\w*[;=]?/g;
const CODE_TYPE = /^$|^module$|script$|css$/i;
const REPLACEMENT = "\ufffd";

/** Whether it closes an element such as `<br />`. A text with none is written the same in HTML and XHTML. */
export function showsXhtml(html: string): boolean {
  return CLOSED_VOID_TAG.test(html);
}

/**
 * The same content, spelt so that both an HTML and an XML parser read it. It rewrites tag by tag and builds no
 * tree, as that would undo the references that keep a site from running a shortcode.
 */
export function asXhtml(html: string): string {
  if (isWellFormed(html) && !LACKS_NAMESPACE.test(html)) return html;
  const written: string[] = [];
  /** Each open element's name as it was spelt, since SVG's have capitals. */
  const open: { readonly name: string; readonly holdsCode: boolean }[] = [];
  const parser: Parser = new Parser(
    {
      onopentag: (lowerCaseName, attributes, isImplied) => {
        const isInSvg = open.some(({ name }) => name === "svg");
        const name = isInSvg && !isImplied ? tagNameAt(html, parser.startIndex) : lowerCaseName;
        const holdsCode = (name === "script" || name === "style") && CODE_TYPE.test(attributes.type ?? "");
        open.push({ name, holdsCode });
        written.push(openingTag(name, attributes));
      },
      onclosetag: () => {
        const name = open.pop()?.name;
        if (name && !VOID_NAMES.includes(name)) written.push(`</${name}>`);
      },
      ontext: (text) => {
        const { name, holdsCode } = open.at(-1) ?? {};
        // Data in a script, such as JSON, has no spelling that both parsers read.
        if (holdsCode) written.push(asCode(text));
        else written.push(name === "script" ? text : asText(text, decodeHTML));
      },
      oncomment: (text) => written.push(`<!--${text.replace(/-(?=-|$)/g, "- ")}-->`),
    },
    { decodeEntities: false, lowerCaseAttributeNames: false },
  );
  parser.end(html);
  return written.join("").replace(FORBIDDEN_CHARACTERS, REPLACEMENT);
}

function tagNameAt(html: string, start: number): string {
  TAG_NAME.lastIndex = html.indexOf("<", start);
  return TAG_NAME.exec(html)?.[1] ?? "";
}

function openingTag(name: string, given: Readonly<Record<string, string>>): string {
  const attributes = { ...given };
  const namespace = NAMESPACES.get(name);
  if (namespace) attributes.xmlns ??= namespace;
  if (Object.keys(given).some((key) => key.startsWith("xlink:"))) attributes["xmlns:xlink"] ??= XLINK;
  const spelt = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${asText(value, decodeHTMLAttribute).replaceAll('"', "&quot;")}"`,
  );
  return `<${name}${spelt.join("")}${VOID_NAMES.includes(name) ? " />" : ">"}`;
}

function asText(typed: string, decode: (text: string) => string): string {
  const asXmlReference = (reference: string): string => {
    if (isWellFormed(reference)) return reference;
    const meaning = decode(reference).replace(FORBIDDEN_CHARACTERS, REPLACEMENT);
    // By number, since the column's character set may lack what the entity stands for.
    return meaning.replaceAll("&", "&amp;").replace(/[^\w&#;=]/gu, (each) => `&#${each.codePointAt(0)};`);
  };
  return typed.replace(REFERENCE, asXmlReference).replaceAll("<", "&lt;").replaceAll("]]>", "]]&gt;");
}

/** An HTML parser decodes nothing in a script or a style sheet, so the marks for XML go into its comments. */
function asCode(code: string): string {
  return !/[<&]/.test(code) || code.includes("<![CDATA[") ? code : `/*<![CDATA[*/${code}/*]]>*/`;
}
