const NAME = /[A-Za-z_][\w:.-]*/.source;
const ATTRIBUTE = new RegExp(`\\s+(${NAME})\\s*=\\s*(?:"[^"<]*"|'[^'<]*')`, "g");
const TAG = new RegExp(
  `<(?<closes>/)?(?<name>${NAME})(?<attributes>(?:${ATTRIBUTE.source})*)\\s*(?<isEmpty>/)?>`,
  "g",
);
/** Markup in which `<` and `&` mean nothing. */
const COMMENT_OR_CDATA = /<!--(?:(?!--).)*-->|<!\[CDATA\[.*?\]\]>/gs;
/** XML has only five named entities. */
const UNKNOWN_REFERENCE = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/;
const NUMBERED_REFERENCE = /&#(x[\da-f]+|\d+);/gi;
/** XML cannot hold these, even as references. */
export const FORBIDDEN_CHARACTERS: RegExp = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const LAST_CODE_POINT = 0x10ffff;

/** Whether an XML parser would take this as the content of an element. With `isCut`, elements may still be open. */
export function isWellFormed(html: string, isCut: boolean = false): boolean {
  if (html.search(FORBIDDEN_CHARACTERS) >= 0) return false;
  const markup = html.replace(COMMENT_OR_CDATA, " ");
  if (!hasOnlyXmlReferences(markup)) return false;
  const text = markup.replace(TAG, " ");
  if (text.includes("<") || text.includes("]]>")) return false;

  const open: string[] = [];
  for (const { groups } of markup.matchAll(TAG)) {
    const { closes, name = "", attributes = "", isEmpty } = groups ?? {};
    if (closes && (attributes || isEmpty || open.pop() !== name)) return false;
    if (!closes && !isEmpty) open.push(name);
    const names = Array.from(attributes.matchAll(ATTRIBUTE), ([, attribute]) => attribute);
    if (new Set(names).size < names.length) return false;
  }
  return isCut || open.length === 0;
}

function hasOnlyXmlReferences(text: string): boolean {
  if (UNKNOWN_REFERENCE.test(text)) return false;
  return Array.from(text.matchAll(NUMBERED_REFERENCE)).every(([, digits]) => {
    // The zero makes `x41` a number.
    const code = Number(`0${digits}`);
    return code <= LAST_CODE_POINT && String.fromCodePoint(code).search(FORBIDDEN_CHARACTERS) < 0;
  });
}
