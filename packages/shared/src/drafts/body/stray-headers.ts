// Header keys that stand in the text. They hide nothing there, and would be published, a password too.
import { isLimiting, isMarkKey, type Mark, marksIn } from "../header/marks.ts";
import type { Revision } from "../markdown/revision.ts";
import { covers, lineStartsOf, matchesOf } from "../markdown/spans.ts";
import type { Report } from "./findings.ts";

/** `key: value` in YAML or JSON, or `key = value` in TOML. Two colons make a field of Dataview's. */
const KEY_LINE = /^[ \t>{]*["']?([\w-]+(?: [\w-]+)?)["']?[ \t]*(?::(?!:)|=)(.*)$/gm;
const QUOTE_MARKS = /^[ \t]*(?:> ?)+/;
/** Also as smart punctuation respells the dashes. */
const FENCE = /^\s*(?:-{2,}[a-z]*|[—–][—–-]*|\+\+\+|;;;|\.\.\.|[{}])\s*$/;
/** What may stand between the keys of a header: an indented line, a list's item or a table's name. */
const CONTINUATION = /^(?:\s+\S|- |\[[\w.]+\]\s*$)/;
const LIST_ITEM = /^\s*- +(.*)/;
const HEADING = /^#{1,6} /;

type Edge = "fence" | "gap" | "prose";

export function reportStrayHeaders(revision: Revision, report: Report): void {
  const { markdown } = revision;
  const candidates = matchesOf(KEY_LINE, markdown).filter(
    ({ 0: line, 1: key = "", index }) =>
      isMarkKey(key) && !covers(revision.survey.verbatim(), index + line.indexOf(key)),
  );
  if (candidates.length === 0) return;
  const lines = markdown.split("\n").map((line) => line.replace(QUOTE_MARKS, ""));
  const numbers = new Map(lineStartsOf(markdown).map((start, number) => [start, number]));
  const [above, below] = [edgesBefore(lines), edgesBefore(lines.toReversed()).toReversed()];
  for (const { 1: key = "", 2: typed = "", index } of candidates) {
    const number = numbers.get(index) ?? 0;
    const edges = [above[number], below[number]];
    const [mark] = marksIn({ [key]: valueIn(typed, lines[number + 1]) }).filter(isLimiting);
    if (!mark) continue;
    const isFenced = edges.every((edge) => edge === "fence");
    const standsApart = !edges.includes("prose");
    if (isFenced || (standsApart && isUnmistakable(mark))) report("strayHeader", mark.typed, index);
  }
}

/** For each line, what comes before the run of keys that it may belong to. */
function edgesBefore(lines: readonly string[]): Edge[] {
  let edge: Edge = "gap";
  return lines.map((line) => {
    const before = edge;
    if (FENCE.test(line)) edge = "fence";
    else if (line.trim() === "" || HEADING.test(line)) edge = edge === "fence" ? "fence" : "gap";
    else if (line.search(KEY_LINE) < 0 && !CONTINUATION.test(line)) edge = "prose";
    return before;
  });
}

/** Without its quotes and what follows it. Obsidian puts a chosen value on the next line, as a list. */
function valueIn(typed: string, nextLine: string = ""): string {
  const value = typed.trim() || (LIST_ITEM.exec(nextLine)?.[1] ?? "");
  return value.replace(/\s#.*/, "").replace(/^["'[]+|["'\],} ]{1,9}$/g, "");
}

/** Without fences, `Status: pending` and `access: by stairs` may be a writer's own words. */
function isUnmistakable({ key, fix, audiences }: Mark): boolean {
  return /^[a-z]/.test(key) && fix === undefined && audiences.every(({ kind }) => kind !== "tiers");
}
