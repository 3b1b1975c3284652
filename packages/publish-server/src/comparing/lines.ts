import { oneLine } from "@draftwire/shared/text/words";
import { sortBy } from "es-toolkit";
import type { Comparison, Section } from "./compare.ts";
import { markupChange } from "./markup-words.ts";
import { isAddress, isChange, type Passage, type Run } from "./passages.ts";

/** How many characters stand on each side of the changed words. */
const CONTEXT = 30;

/** A line for each passage that the blog would lose, the body's first, with at most `room` characters in each quotation. */
export function lostLines({ lost, isMixed }: Comparison, room: number): string[] {
  return linesOf(sortBy(lost, [({ isBody }) => !isBody]), (passage) =>
    isMixed
      ? `Only on the blog: ${quotation(passage, "removed", room)}`
      : describe(passage, " on the blog", room),
  );
}

/** Likewise for the writer's own changes. */
export function changeLines({ changes }: Comparison, room: number): string[] {
  return linesOf(changes, (passage) => describe(passage, "", room));
}

/** Likewise for the passages of one field. */
export function passageLines(passages: readonly Passage[], room: number): string[] {
  return passages.filter(isTold).map((passage) => describe(passage, "", room));
}

/** Of blocks that moved together, the first stands for all. */
function isTold(passage: Passage, index: number, all: readonly Passage[]): boolean {
  const above = all[index - 1];
  const movesAlong = above?.isMoved && above.before === (passage.before ?? 0) - 1;
  return isChange(passage) && !(passage.change === "same" && movesAlong);
}

function linesOf(sections: readonly Section[], lineOf: (passage: Passage) => string): string[] {
  return sections.flatMap(({ label, isBody, passages }) =>
    passages.filter(isTold).map((passage) => lineOf(passage) + (isBody ? "" : ` (${label.toLowerCase()})`)),
  );
}

function describe(passage: Passage, where: string, room: number): string {
  const [before, after] = [quotation(passage, "added", room), quotation(passage, "removed", room)];
  if (passage.change === "removed") return `Removed${where}: ${before}`;
  if (passage.change === "added") return `Added${where}: ${after}`;
  if (passage.change === "same") return `Moved${where}: ${after}`;
  const markup = oneLine(markupChange(passage), 2 * room);
  const verb = before === after ? "Reformatted" : "Changed";
  const words = before === after ? after : `${before} to ${after}`;
  return `${passage.isMoved ? `Moved and ${verb.toLowerCase()}` : verb}${where}: ${words}${markup && ` (${markup})`}`;
}

/** One version of the passage: from just before its first change to just after its last. */
function quotation({ runs }: Passage, without: Run["mark"], room: number): string {
  const isMarked = ({ mark }: Run): boolean => mark !== "same";
  const [start, end] = [
    Math.max(runs.findIndex(isMarked), 0),
    runs.findLastIndex(isMarked) + 1 || runs.length,
  ];
  const textOf = (some: readonly Run[]): string =>
    some
      .filter((run) => run.mark !== without && (!isAddress(run) || isMarked(run)))
      .map((run) => (isAddress(run) ? ` (${run.text})` : run.text))
      .join("");
  const [lead, tail, context] = [
    textOf(runs.slice(0, start)),
    textOf(runs.slice(end)),
    Math.min(CONTEXT, room / 4),
  ];
  const before = lead.length > context ? `…${lead.slice(-context).replace(/^\S* |^\p{Cs}/u, "")}` : lead;
  const after = tail.length > context ? `${tail.slice(0, context).replace(/ \S*$|\p{Cs}$/u, "")}…` : tail;
  const text = oneLine(before + textOf(runs.slice(start, end)) + after, room);
  return text === "" ? "a blank line" : `“${text}”`;
}
