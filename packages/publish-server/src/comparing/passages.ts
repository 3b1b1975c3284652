import { diffArrays } from "diff";
import { intersection, maxBy, memoize } from "es-toolkit";
import type { Block, Span } from "./blocks.ts";

export interface Run extends Span {
  readonly mark: "same" | "added" | "removed";
}

/** One block, and what became of it. An `edited` one with no marked run changed only in its formatting. */
export interface Passage {
  readonly kind: Block["kind"];
  readonly change: Run["mark"] | "edited" | "moved";
  readonly runs: readonly Run[];
  /** Equal for the same change, whoever made it. */
  readonly key: string;
}

/** Unrelated texts take quadratic time to align. Past these, they count as rewritten. */
const MAX_BLOCK_EDITS = 2000;
const MAX_WORD_EDITS = 300;
const LOOK_AHEAD = 30;
/** The share of the shorter block's words that the other has too, if one is a version of the other. */
const MIN_OVERLAP = 0.5;
/** A title or a status is replaced in place, even if no word of it stays. */
const SHORT = 120;
/** Scripts without spaces are compared by character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}'’\u200c])+|\s+|.[\p{M}\p{EMod}]*(?:\u200d.\p{M}*)*/gsu;

function wordsOf({ spans }: Block): Span[] {
  return spans.flatMap(({ text, style }) =>
    ["value", "address", "object"].includes(style)
      ? [{ text, style }]
      : (text.match(WORD) ?? []).map((word) => ({ text: word, style })),
  );
}

function whole({ kind, spans, key }: Block, change: Exclude<Passage["change"], "edited">): Passage {
  const mark = change === "moved" ? "same" : change;
  return { kind, change, runs: spans.map((span) => ({ ...span, mark })), key: `${change} ${key}` };
}

/** The later text in its order, with what the earlier one had in between. */
export function passagesOf(before: Block[], after: Block[]): Passage[] {
  const [old, block] = before.length === 1 && after.length === 1 ? [...before, ...after] : [];
  if (old && block && old.key.length + block.key.length < SHORT) return edited(old, block);
  const parts = diffArrays(before, after, {
    comparator: (a, b) => a.key === b.key,
    maxEditLength: MAX_BLOCK_EDITS,
  });
  if (!parts) return aligned(before, after, new Set());
  const keysOf = (side: "added" | "removed"): string[] =>
    parts
      .flatMap((part) => (part[side] ? part.value : []))
      .flatMap(({ kind, key }) => (kind === "code" ? [] : key));
  const onlyOnce = (keys: string[]): string[] =>
    [...new Set(keys)].filter((key) => keys.indexOf(key) === keys.lastIndexOf(key));
  const moved = new Set(intersection(onlyOnce(keysOf("removed")), onlyOnce(keysOf("added"))));
  return parts.flatMap(({ added, removed, value }, index) => {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    if (removed) return next?.added ? [] : aligned(value, [], moved);
    if (added) return aligned(previous?.removed ? previous.value : [], value, moved);
    return value.map((block) => whole(block, "same"));
  });
}

/** Pairs each block that went with the one that took its place, if there is one. */
function aligned(removed: readonly Block[], added: readonly Block[], moved: ReadonlySet<string>): Passage[] {
  const vocabulary = memoize(
    (block: Block) =>
      new Set(wordsOf(block).flatMap(({ text }) => (/[\p{L}\p{N}]/u.test(text) ? text.toLowerCase() : []))),
  );
  const likeness = (old: Block, block: Block): number => {
    const [a, b] = [vocabulary(old), vocabulary(block)];
    const shared = [...a].filter((word) => b.has(word)).length;
    return moved.has(block.key) || shared < MIN_OVERLAP * Math.min(a.size, b.size)
      ? 0
      : shared / (a.size + b.size || 1);
  };
  const arrived = (block: Block): Passage => whole(block, moved.has(block.key) ? "moved" : "added");
  let next = 0;
  const passages = removed.flatMap((old) => {
    if (moved.has(old.key)) return [];
    const match = maxBy(added.slice(next, next + LOOK_AHEAD), (block) => likeness(old, block));
    if (!match || likeness(old, match) === 0) return [whole(old, "removed")];
    const skipped = added.slice(next, added.indexOf(match, next));
    next += skipped.length + 1;
    return [...skipped.map(arrived), ...edited(old, match)];
  });
  return [...passages, ...added.slice(next).map(arrived)];
}

function edited(before: Block, after: Block): Passage[] {
  if (before.key === after.key) return [whole(after, "same")];
  const parts = diffArrays(wordsOf(before), wordsOf(after), {
    comparator: (a, b) => a.text === b.text && a.style === b.style,
    maxEditLength: MAX_WORD_EDITS,
  });
  if (!parts) return [whole(before, "removed"), whole(after, "added")];
  const runs: Run[][] = [];
  let [went, came]: [Run[], Run[]] = [[], []];
  for (const [index, { added, removed, value }] of parts.entries()) {
    const as = (mark: Run["mark"]): Run[] => value.map((word) => ({ ...word, mark }));
    // A phrase reads better replaced whole than word by word around its spaces.
    const isGap = index > 0 && index < parts.length - 1 && value.every(({ text }) => !text.trim());
    if (added || removed || isGap) {
      if (!added) went = went.concat(as("removed"));
      if (!removed) came = came.concat(as("added"));
    } else {
      runs.push(went, came, as("same"));
      [went, came] = [[], []];
    }
  }
  const key = `${before.key}\n${after.key}`;
  return [{ kind: after.kind, change: "edited", runs: joined([...runs, went, came].flat()), key }];
}

function joined(words: readonly Run[]): Run[] {
  const runs: Run[] = [];
  for (const word of words) {
    const last = runs.at(-1);
    if (last?.mark === word.mark && last.style === word.style)
      runs[runs.length - 1] = { ...word, text: last.text + word.text };
    else runs.push(word);
  }
  return runs;
}
