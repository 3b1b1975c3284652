// A post's mark is in its first block's `metadata`, which readers never get, and which the editor keeps from 6.5 on.
import { MARK_KEY, type Mark, parseMark, spellMark } from "../../blog/mark.ts";

/** The groups are what comes before the attributes, those, and what comes after. */
const BLOCK_OPENING = /(<!-- wp:[\w/-]+ )(\{[^\n]*?\} )?(\/?-->)/;
const ALL_OPENINGS = new RegExp(BLOCK_OPENING, "g");
/** Earlier releases had this key among the attributes themselves. */
const ENTRY = new RegExp(`"${MARK_KEY}":"([\\w.-]+)"`);
const METADATA = '"metadata":{';

/** A classic post has no blocks. A comment is safe there only inside a paragraph or heading, since it would get one of its own. */
const CLASSIC_START = /^\s*(?:<(?:p|h\d)(?:\s[^<>]*)?>(?=[^\s[])|(?=[\p{L}\p{N}]))(?!https?:)/u;
const CLASSIC_MARK = new RegExp(`<!--${MARK_KEY}:([\\w.]+)-->`);

export function markIn(content: string): Mark | undefined {
  if (!content.includes(MARK_KEY)) return undefined;
  const inBlocks = Array.from(content.matchAll(ALL_OPENINGS), ([opening]) => ENTRY.exec(opening)?.[1]);
  return [...inBlocks, CLASSIC_MARK.exec(content)?.[1]].map(parseMark).find(Boolean);
}

/** The content, with this mark in place of any that it has. It gets none where it has no place for one. */
export function withMark(content: string, mark: Mark | undefined): string {
  const bare = withoutMark(content);
  if (!mark) return bare;
  if (!BLOCK_OPENING.test(bare))
    return bare.replace(CLASSIC_START, `$&<!--${MARK_KEY}:${spellMark(mark)}-->`);
  const entry = `"${MARK_KEY}":"${spellMark(mark)}"`;
  return bare.replace(BLOCK_OPENING, (_all, start: string, attributes: string | undefined, end: string) => {
    if (attributes?.includes(METADATA)) return start + withFirst(attributes, METADATA, entry) + end;
    return start + withFirst(attributes ?? "{} ", "{", `${METADATA}${entry}}`) + end;
  });
}

/** The editor copies a mark to both halves of a block that is split. */
export function withoutMark(content: string): string {
  if (!content.includes(MARK_KEY)) return content;
  return content
    .replace(new RegExp(CLASSIC_MARK, "g"), "")
    .replace(ALL_OPENINGS, (all, start: string, attributes: string | undefined, end: string) => {
      const entry = ENTRY.exec(attributes ?? "")?.[0];
      if (!attributes || !entry) return all;
      const others = without(without(attributes, entry), `${METADATA}}`);
      return start + (others === "{} " ? "" : others) + end;
    });
}

// The attributes are changed as text, since WordPress escapes JSON in a way of its own.

function withFirst(json: string, opening: string, entry: string): string {
  const at = json.indexOf(opening) + opening.length;
  return json.slice(0, at) + entry + (json[at] === "}" ? "" : ",") + json.slice(at);
}

function without(json: string, entry: string): string {
  const withComma = [`${entry},`, `,${entry}`].find((each) => json.includes(each));
  return json.replace(withComma ?? entry, "");
}
