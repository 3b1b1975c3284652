// Finds text that a change brings from a post's limited part to where anyone can read it.
import { parseJson } from "@draftwire/shared/text/json";
import { decodeHTML } from "entities/decode";
import { escapeUTF8 as escapeHtml } from "entities/escape";
import { once, windowed } from "es-toolkit";
import { GATE } from "../../blog/audience.ts";
import type { BodyFormat } from "../../blog/body-format.ts";
import { fieldNamed } from "../../blog/fields.ts";
import type { PostFields } from "../../blog/post.ts";

/** The end of a block, or of a line in one. */
const BLOCK_END = /<\/(?:p|li|h\d|pre|figure|td|th|div|blockquote)>|<br\b[^>]*>/i;
/** An address outside the post itself. */
const ADDRESS = /\s(?:href|src|poster)="([^"#][^"]*)"/g;
/** An opening shares single words with the rest, but not this many in a row. */
const PHRASE_LENGTH = 6;
/** It also finds the words of languages that are written without spaces. */
const segmenter = once(() => new Intl.Segmenter("und", { granularity: "word" }));

interface Passage {
  readonly text: string;
  readonly words: readonly string[];
  /** Each run of words, or all of a short passage. */
  readonly phrases: readonly string[];
  readonly addresses: readonly string[];
}

/** As HTML. */
interface Parts {
  readonly free: string;
  readonly limited: string;
}

/** The first free passage or address that was limited: copied, or moved however it was edited on its way. */
export function openedText(existing: PostFields, wanted: PostFields, format: BodyFormat): string | undefined {
  const former = partsOf(existing, format);
  if (former.limited === "") return undefined;
  const next = partsOf(wanted, format);
  if (next.free === former.free) return undefined;
  const freeBefore = termCounts(former.free);
  const limitedBefore = termCounts(former.limited);
  const limitedAfter = termCounts(next.limited);

  const wasSecret = (term: string): boolean => limitedBefore.has(term) && !freeBefore.has(term);
  const hasMoved = (word: string): boolean =>
    wasSecret(word) && (limitedAfter.get(word) ?? 0) < (limitedBefore.get(word) ?? 0);
  for (const { text, words, phrases, addresses } of passagesOf(next.free)) {
    if (words.some(hasMoved) || phrases.some(wasSecret)) return text;
    const address = addresses.find(wasSecret);
    if (address !== undefined) return address;
  }
  return undefined;
}

/** Whether some of the post's body is not for everyone. */
export function hasLimitedText(post: PostFields, format: BodyFormat): boolean {
  return partsOf(post, format).limited !== "";
}

/** The runs of words by which a text is known again. */
export function phrasesIn(html: string): Set<string> {
  return new Set(passagesOf(html).flatMap(({ phrases }) => phrases));
}

/** The excerpt, the cover and the settings are for everyone. Of a limited post without a gate, none of the body is. */
function partsOf(post: PostFields, format: BodyFormat): Parts {
  const { html = "", excerpt = "", cover = "", audience, extra } = post;
  const settings = Object.entries(extra).map(([name, value]) => {
    const { setting } = fieldNamed(name);
    if (setting === "image") return `<p><img src="${escapeHtml(value)}"></p>`;
    return setting === "text" ? `<p>${escapeHtml(value)}</p>` : "";
  });
  const gate = audience.kind === "public" ? html.length : Math.max(0, html.search(GATE));
  const opening = splitAtRestrictedBlocks(html.slice(0, gate), format);
  const rest = splitAtRestrictedBlocks(html.slice(gate), format);
  return {
    free: `<p>${escapeHtml(excerpt)}<img src="${escapeHtml(cover)}"></p>${settings.join("")}${opening.free}`,
    limited: opening.limited + rest.free + rest.limited,
  };
}

/** Sets apart the blocks that have an audience of their own. */
function splitAtRestrictedBlocks(html: string, format: BodyFormat): Parts {
  const { dataComments } = format;
  let free = "";
  let limited = "";
  let done = 0;
  for (const { 0: comment, 1: json = "{}", index } of dataComments
    ? html.matchAll(dataComments.pattern)
    : []) {
    const fields = parseJson(json);
    if (index < done || !fields || !dataComments?.elsewhere(comment, fields)?.isRestricted) continue;
    const [block] = format.markedBlocks(html.slice(index));
    const length = block?.start === 0 ? block.end : comment.length;
    const texts = Object.entries(fields).flatMap(([key, value]) =>
      key !== "type" && typeof value === "string" ? `<p>${value}</p>` : [],
    );
    // One that holds nothing limits all that follows it.
    const isGate = length === comment.length && texts.length === 0;
    const end = isGate ? html.length : index + length;
    free += html.slice(done, index);
    limited += texts.join("") + html.slice(index + comment.length, end);
    done = end;
  }
  return { free: free + html.slice(done), limited };
}

function passagesOf(html: string): Passage[] {
  return html.split(BLOCK_END).map((block) => {
    const text = decodeHTML(block.replace(/<[^>]*>/g, ""))
      .replace(/\s+/g, " ")
      .trim();
    const words: string[] = [];
    for (const { segment, isWordLike } of segmenter().segment(text.toLowerCase()))
      if (isWordLike) words.push(segment);
    const runs = words.length > 1 ? windowed(words, Math.min(words.length, PHRASE_LENGTH)) : [];
    const addresses = Array.from(block.matchAll(ADDRESS), ([, address = ""]) => decodeHTML(address));
    return { text, words, phrases: runs.map((run) => run.join(" ")), addresses };
  });
}

/** How often each word, phrase and address occurs. */
function termCounts(html: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { words, phrases, addresses } of passagesOf(html))
    for (const term of [...words, ...phrases, ...addresses]) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
