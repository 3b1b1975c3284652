import type { Token } from "markdown-it";
import { definitionsIn } from "./links.ts";
import type { Revision } from "./revision.ts";
import type { Span } from "./spans.ts";

/** The definition of a footnote, a link or an abbreviation that shows nowhere. */
export interface UnusedDefinition extends Span {
  /** In upper case. A footnote's starts with `^`, and an abbreviation's with `*`. */
  readonly label: string;
  /** `idle` is a web address. `repeated` is the very line that a link uses. `remark` is `[a note to self]: #`. */
  readonly kind: "idle" | "repeated" | "remark" | "other";
}

interface Footnote {
  readonly label: string;
  firstLine: number;
  endLine: number;
}

const WEB_ADDRESS = /^<?https?:/;
const NO_ADDRESS = /^(?:#|<>|\/\/)$/;

function unusedLinks(revision: Revision): UnusedDefinition[] {
  const unused = definitionsIn(revision, false);
  if (unused.length === 0) return [];
  const typed = ({ start, end }: Span): string => revision.markdown.slice(start, end);
  const used = new Set(definitionsIn(revision, true).map(typed));
  const kindOf = (line: string, address: string): UnusedDefinition["kind"] => {
    if (WEB_ADDRESS.test(address)) return used.has(line) ? "repeated" : "idle";
    return NO_ADDRESS.test(address) ? "remark" : "other";
  };
  return unused.map((definition) => {
    const { start, end, label, address } = definition;
    return { start, end, label, kind: kindOf(typed(definition), typed(address)) };
  });
}

/** The parser gives no lines for a footnote, only for the blocks in it. */
export function footnotesAmong(blocks: readonly Token[]): Footnote[] {
  const footnotes: Footnote[] = [];
  const open: Footnote[] = [];
  for (const { type, meta, map } of blocks) {
    if (type === "footnote_reference_open")
      open.push({ label: String(meta?.label), firstLine: Number.POSITIVE_INFINITY, endLine: 0 });
    for (const footnote of map ? open : []) {
      footnote.firstLine = Math.min(footnote.firstLine, map?.[0] ?? 0);
      footnote.endLine = Math.max(footnote.endLine, map?.[1] ?? 0);
    }
    const closed = type === "footnote_reference_close" ? open.pop() : undefined;
    if (closed && closed.endLine > 0) footnotes.push(closed);
  }
  return footnotes;
}

function unusedFootnotes({ markdown, parsed, survey }: Revision): UnusedDefinition[] {
  const references = parsed.footnotes?.refs;
  if (!references) return [];
  const footnotes = footnotesAmong(parsed.blocks);
  // Of several with one label, the last is shown.
  const shown = new Map(footnotes.map((footnote) => [footnote.label, footnote]));
  return footnotes.flatMap((footnote): UnusedDefinition | [] => {
    const { label, firstLine, endLine } = footnote;
    if (references[`:${label}`] !== -1 && shown.get(label) === footnote) return [];
    const lines = survey.locator().lines([firstLine, endLine]);
    // The label is on the first of these lines, or alone above them.
    const column = markdown.slice(lines.start, lines.end).search(/\[\^|\n|$/);
    const start = markdown.lastIndexOf(`[^${label}]:`, lines.start + column);
    const end = markdown[lines.end - 1] === "\n" ? lines.end - 1 : lines.end;
    return start < 0 ? [] : { start, end, label: `^${label.toUpperCase()}`, kind: "other" };
  });
}

function unusedAbbreviations({ markdown, parsed, survey }: Revision): UnusedDefinition[] {
  return parsed.blocks.flatMap(({ type, meta, map }): UnusedDefinition | [] => {
    if (type !== "abbreviation" || meta?.isUsed || !map) return [];
    const line = survey.locator().lines(map);
    const end = markdown[line.end - 1] === "\n" ? line.end - 1 : line.end;
    const label = `*${String(meta?.name).toUpperCase()}`;
    return { start: markdown.indexOf("*[", line.start), end, label, kind: "other" };
  });
}

export function unusedDefinitionsIn(revision: Revision): UnusedDefinition[] {
  return [...unusedLinks(revision), ...unusedFootnotes(revision), ...unusedAbbreviations(revision)];
}
