import { difference, uniq } from "es-toolkit";
import { type Block, type Span, vocabularyOf, type Word, wordsOf } from "./blocks.ts";
import { type Hunk, hunksOf, keysOf } from "./hunks.ts";
import { type Pairing, pairUp } from "./pairing.ts";

export interface Run extends Pick<Span, "text" | "style"> {
  readonly mark: "same" | "added" | "removed";
}

/** One block, and what became of it. */
export interface Passage {
  readonly kind: Block["kind"];
  readonly change: Run["mark"] | "edited";
  readonly isMoved: boolean;
  readonly runs: readonly Run[];
  /** The tags that its edit took away and brought, which its words alone would not show. */
  readonly markup: { readonly gone: readonly string[]; readonly come: readonly string[] };
  /** The block's indexes in the two versions. */
  readonly before: number | undefined;
  readonly after: number | undefined;
  /** Equal for the same change, whoever made it. */
  readonly key: string;
}

/** Unrelated texts take quadratic time to align. Past this, a block counts as rewritten. */
const MAX_WORD_EDITS = 300;
/** A title or a table's row is replaced in place, even if no word of it stays. */
const SHORT = 60;
const NO_MARKUP: Passage["markup"] = { gone: [], come: [] };
const HEADING_ID = / id="[^"]*"/;

export function isChange({ change, isMoved }: Passage): boolean {
  return change !== "same" || isMoved;
}

export function isAddress({ style }: Run): boolean {
  return style.startsWith("address");
}

export function pairBlocks(before: readonly Block[], after: readonly Block[]): Pairing {
  const isShort = ({ spans }: Block): boolean =>
    spans.reduce((length, { text, source }) => length + (source === undefined ? text.length : 1), 0) < SHORT;
  return pairUp(before, after, {
    vocabularyOf: (block) => vocabularyOf(wordsOf(block)),
    isReplacement: (old, block) => old.kind === block.kind && isShort(old) && isShort(block),
  });
}

/** The later text in its order, with what only the earlier one had in between. */
export function passagesOf(before: readonly Block[], after: readonly Block[]): Passage[] {
  const { afterOf, beforeOf, moved } = pairBlocks(before, after);
  const passages: Passage[] = [];
  let nextOld = 0;
  const addRemoved = (): void => {
    for (let old = before[nextOld]; old; old = before[++nextOld]) {
      const partner = afterOf.get(nextOld);
      if (partner === undefined) passages.push({ ...whole(old, "removed"), before: nextOld });
      else if (!moved.has(partner)) return;
    }
  };
  addRemoved();
  for (const [index, block] of after.entries()) {
    const oldIndex = beforeOf.get(index);
    const old = before[oldIndex ?? -1];
    const isMoved = moved.has(index);
    const passage = old ? edited(old, block) : whole(block, "added");
    passages.push({ ...passage, isMoved, before: oldIndex, after: index });
    if (!old || isMoved) continue;
    nextOld++;
    addRemoved();
  }
  return passages;
}

function whole({ kind, spans, key }: Block, change: Run["mark"]): Passage {
  const runs = spans.map(({ text, style }): Run => ({ text, style, mark: change }));
  const places = { isMoved: false, before: undefined, after: undefined };
  return { kind, change, runs, markup: NO_MARKUP, ...places, key: `${change} ${key}` };
}

function edited(before: Block, after: Block): Passage {
  if (before.key === after.key) return whole(after, "same");
  const [old, words] = [wordsOf(before), wordsOf(after)];
  const runs: Run[][] = [];
  const markups: Passage["markup"][] = [];
  const as = (mark: Run["mark"], some: readonly Word[]): Run[] =>
    some.map(({ text, style }) => ({ text, style, mark }));
  let done = 0;
  for (const { start, end, from, to } of phrasesOf(
    hunksOf(keysOf(old), keysOf(words), MAX_WORD_EDITS),
    old,
  )) {
    const [went, came] = [old.slice(start, end), words.slice(from, to)];
    runs.push(as("same", words.slice(done, from)), as("removed", went), as("added", came));
    markups.push(markupBetween(went, came));
    done = to;
  }
  const all = joined([...runs.flat(), ...as("same", words.slice(done))]);
  const markup = {
    gone: uniq(markups.flatMap(({ gone }) => gone)),
    come: uniq(markups.flatMap(({ come }) => come)),
  };
  const isRetitled = after.kind === "heading" && all.some(({ mark }) => mark !== "same");
  return {
    ...whole(after, "same"),
    change: "edited",
    runs: all,
    markup: isRetitled ? withoutIds(markup) : markup,
    key: `${before.key}\n${after.key}`,
  };
}

/** A phrase reads better replaced whole than word by word around its spaces. */
function phrasesOf(hunks: readonly Hunk[], old: readonly Word[]): Hunk[] {
  const phrases: Hunk[] = [];
  for (const hunk of hunks) {
    const last = phrases.at(-1);
    if (last && hunk.start === last.end + 1 && old[last.end]?.text === " ") {
      last.end = hunk.end;
      last.to = hunk.to;
    } else phrases.push({ ...hunk });
  }
  return phrases;
}

/** Words that only come or only go need no word on their markup. Nor does an object whose own text differs. */
function markupBetween(went: readonly Word[], came: readonly Word[]): Passage["markup"] {
  if (went.length === 0 || came.length === 0) return NO_MARKUP;
  const tagsOf = (words: readonly Word[], others: readonly Word[]): string[] =>
    words.flatMap(({ text, markup, source }) =>
      source && others.some((other) => other.text === text)
        ? [...withDepths(markup), source]
        : withDepths(markup),
    );
  const [old, tags] = [tagsOf(went, came), tagsOf(came, went)];
  return { gone: difference(old, tags), come: difference(tags, old) };
}

/** A tag that is only nested deeper is on both sides, so the second of a kind is told from the first. */
function withDepths(tags: readonly string[]): string[] {
  return tags.map((tag, index) => {
    const depth = tags.slice(0, index).filter((outer) => outer === tag).length;
    return tag + " nested".repeat(depth);
  });
}

/** A heading's id follows its words. */
function withoutIds({ gone, come }: Passage["markup"]): Passage["markup"] {
  const bare = (tags: readonly string[]): string[] => tags.map((tag) => tag.replace(HEADING_ID, ""));
  return { gone: difference(bare(gone), bare(come)), come: difference(bare(come), bare(gone)) };
}

function joined(words: readonly Run[]): Run[] {
  const runs: Run[] = [];
  for (const word of words.filter(({ text }) => text !== "")) {
    const last = runs.at(-1);
    const isText = !isAddress(word) && word.style !== "object";
    if (isText && last?.mark === word.mark && last.style === word.style)
      runs[runs.length - 1] = { ...word, text: last.text + word.text };
    else runs.push(word);
  }
  return runs;
}
