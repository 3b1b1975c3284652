// What a plan would show to people who cannot read it now.
import { oneLine } from "@draftwire/shared/text/words";
import { decodeHTML } from "entities/decode";
import { once } from "es-toolkit";
import { GATE, isWider, readersOf } from "../../blog/audience.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";

/** The end of a block, or of a line in one. */
const BLOCK_END = /<\/(?:p|li|h\d|pre|figure|td|th|div|blockquote)>|<br\b[^>]*>/i;
/** An address outside the post itself. */
const ADDRESS = /\s(?:href|src|poster)="([^"#][^"]*)"/g;
/** It also finds the words of languages that are written without spaces. */
const segmenter = once(() => new Intl.Segmenter("und", { granularity: "word" }));

interface Passage {
  readonly text: string;
  readonly words: readonly string[];
  readonly addresses: readonly string[];
}

/** The remarks on a post that would have more readers, whole or in part. */
export function widenings(existing: PostFields | undefined, wanted: PostFields | undefined): Remark[] {
  if (!existing || !wanted || existing.audience.kind === "public") return [];
  const from = readersOf(existing.audience);
  if (isWider(wanted.audience, existing.audience))
    return [{ code: "widerAudience", from, to: readersOf(wanted.audience) }];
  const opened = openedPassage(existing.html ?? "", wanted.html ?? "");
  return opened === undefined ? [] : [{ code: "gateOpens", from, words: oneLine(opened, 100) }];
}

/** Without a gate, nothing is free. */
function partsOf(html: string): Record<"free" | "gated", string> {
  const gate = Math.max(0, html.search(GATE));
  return { free: html.slice(0, gate), gated: html.slice(gate) };
}

/** The first passage above the gate that brings something from below it, however that was edited on its way. */
function openedPassage(formerHtml: string, html: string): string | undefined {
  const [former, next] = [partsOf(formerHtml), partsOf(html)];
  if (next.free === "" || next.free === former.free) return undefined;
  const [wasFree, wasGated] = [passagesOf(former.free), passagesOf(former.gated)];
  const [freeBefore, gatedBefore] = [termCounts(wasFree), termCounts(wasGated)];
  const gatedAfter = termCounts(passagesOf(next.gated));
  const freeTexts = new Set(wasFree.map(({ text }) => text));
  const gatedWords = wasGated.map(({ words }) => new Set(words));

  const wasSecret = (term: string): boolean => gatedBefore.has(term) && !freeBefore.has(term);
  const hasMoved = (word: string): boolean =>
    wasSecret(word) && (gatedAfter.get(word) ?? 0) < (gatedBefore.get(word) ?? 0);
  const isCopied = ({ text, words }: Passage): boolean =>
    !freeTexts.has(text) &&
    gatedWords.some((gated) => words.filter((word) => gated.has(word)).length * 2 > words.length);
  for (const passage of passagesOf(next.free)) {
    if (passage.words.some(hasMoved) || isCopied(passage)) return passage.text;
    const address = passage.addresses.find(wasSecret);
    if (address !== undefined) return address;
  }
  return undefined;
}

function passagesOf(html: string): Passage[] {
  return html.split(BLOCK_END).map((block) => {
    const text = decodeHTML(block.replace(/<[^>]*>/g, ""))
      .replace(/\s+/g, " ")
      .trim();
    const words: string[] = [];
    for (const { segment, isWordLike } of segmenter().segment(text.toLowerCase()))
      if (isWordLike) words.push(segment);
    const addresses = Array.from(block.matchAll(ADDRESS), ([, address = ""]) => decodeHTML(address));
    return { text, words, addresses };
  });
}

/** How often each word and address occurs. */
function termCounts(passages: readonly Passage[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { words, addresses } of passages)
    for (const term of [...words, ...addresses]) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
