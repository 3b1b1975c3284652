// Ghost gives each of its own headings an id that it makes of the words.
import { attribute, type Element, isElement, isOnly, parse, textOf } from "../site/html.ts";
import { type LexicalNode, parent } from "./lexical.ts";
import { line } from "./text.ts";

/** The ids that a body's own links lead to. */
export function fragmentsIn(html: string): Set<string> {
  return new Set([...html.matchAll(/href="#([^"]+)"/g)].map(([, id = ""]) => id));
}

/** Undefined for one that stays HTML, as it does to keep an id which the writer chose or a link needs. */
export function heading(node: Element, fragments: ReadonlySet<string>): LexicalNode | undefined {
  const id = attribute(node, "id") ?? "";
  const isLinked = fragments.has(id) || fragments.has(encodeURIComponent(id));
  const keepsId = id !== ghostsId(node) && (isLinked || isChosen(id, textOf([node])));
  const text = isOnly(node, node.tagName, "id") && !keepsId ? line(node.childNodes) : undefined;
  return text && parent("extended-heading", text, { tag: node.tagName });
}

/** What readers get for this id, once the rendered body is on Ghost. */
export function anchorIn(html: string, id: string): string {
  const node = parse(html)
    .filter(isElement)
    .find((each) => /^h\d$/.test(each.tagName) && attribute(each, "id") === id);
  if (!node || !heading(node, fragmentsIn(html))) return id;
  // Both number a heading that repeats an earlier one.
  const [number = ""] = /\d\W*$/.test(textOf([node])) ? [] : (/-\d+$/.exec(id) ?? []);
  return ghostsId(node) + number;
}

function ghostsId(node: Element): string {
  return textOf([node])
    .trim()
    .toLowerCase()
    .replace(/[\][!"#$%&'()*+,./:;<=>?@\\^_{|}~]/g, "")
    .replace(/\s+/g, "-")
    .replace(/^-|-{2,}|-$/g, "");
}

/** An id that is made of the words has their letters. */
function isChosen(id: string, words: string): boolean {
  const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, "");
  return lettersOf(id) !== "" && lettersOf(id) !== lettersOf(words);
}
