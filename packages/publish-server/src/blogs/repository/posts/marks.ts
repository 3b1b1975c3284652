// A post's mark is a comment at the end of its header. No generator shows it, and a shallow clone has it too.
import { MARK_KEY, type Mark, parseMark, spellMark } from "../../../blog/mark.ts";
import type { PostText } from "../site/post-text.ts";

const COMMENT = new RegExp(`^# ${MARK_KEY}:([\\w.]+)\\n`, "gm");
const CLOSING_FENCE = /^(?=(?:---|\.\.\.|\+\+\+)\s*(?![\s\S]))/m;

export function markIn({ text, bodyStart }: PostText): Mark | undefined {
  return Array.from(text.slice(0, bodyStart).matchAll(COMMENT), ([, mark]) => parseMark(mark)).find(Boolean);
}

/** The file's text, with this mark in place of any that it has. A JSON header has no place for one. */
export function withMark({ text, bodyStart }: PostText, mark: Mark | undefined): string {
  const header = text.slice(0, bodyStart).replace(COMMENT, "");
  const comment = mark ? `# ${MARK_KEY}:${spellMark(mark)}\n` : "";
  return header.replace(CLOSING_FENCE, comment) + text.slice(bodyStart);
}
