// A post's mark is a comment in the code that Ghost puts at the foot of its page. The editor leaves that alone.
import { MARK_KEY, type Mark, parseMark, spellMark } from "../../blog/mark.ts";

const COMMENT = new RegExp(`\\n?<!--${MARK_KEY}:([\\w.]+)-->`, "g");

export function markIn(code: string | null | undefined): Mark | undefined {
  return Array.from(code?.matchAll(COMMENT) ?? [], ([, text]) => parseMark(text)).find(Boolean);
}

/** People keep code of their own there, and that stays. Null where nothing is left. */
export function withMark(code: string | null | undefined, mark: Mark | undefined): string | null {
  const own = code?.replace(COMMENT, "") ?? "";
  if (!mark) return own || null;
  return `${own}${own && "\n"}<!--${MARK_KEY}:${spellMark(mark)}-->`;
}
