// Makes the change between two versions of a sketch's line in the typed line.
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import type { Splice } from "@draftwire/shared/text/editable-text";
import { type Hunk, hunksOf } from "../comparing/hunks.ts";
import { commentsOf, type Typed, typedIn } from "./comments.ts";
import { isSpace, type Token } from "./sketch-lines.ts";

const LINK_END = /^\](?:\]|\([^()]*\)|\[[^\]]*\])/;

/** `content` is the typed line after its prefix. If `takesWholeWords`, each change reaches from space to space. */
export function wordSplices(
  from: readonly Token[],
  to: readonly Token[],
  { typed, content, takesWholeWords }: { typed: Typed; content: Span; takesWholeWords: boolean },
): Splice[] {
  const textsOf = (tokens: readonly Token[]): string[] => tokens.map(({ text }) => text);
  const isAnchor = (token: Token | undefined): boolean =>
    token === undefined || (token.place !== undefined && (!takesWholeWords || isSpace(token)));
  const splice = ({ start, end }: Span, hunk: Hunk): Splice => {
    const comments = commentsOf(typedIn(typed, { start, end }));
    return { start, end, text: [textsOf(to.slice(hunk.from, hunk.to)).join(""), ...comments].join(" ") };
  };

  const hunks = hunksOf(textsOf(from), textsOf(to)).map((hunk) => besideLineBreak(hunk, from, to, typed));
  const splices: Splice[] = [];
  for (const group of betweenAnchors(hunks, (index) => isAnchor(from[index]))) {
    const exact = group.hunks.flatMap((hunk) => {
      const place = takesWholeWords ? undefined : exactPlace(hunk, from, typed);
      return place ? splice(place, hunk) : [];
    });
    if (exact.length === group.hunks.length) splices.push(...exact);
    else {
      const start = from[group.whole.start - 1]?.place?.end ?? content.start;
      splices.push(splice({ start, end: from[group.whole.end]?.place?.start ?? content.end }, group.whole));
    }
  }
  return splices;
}

/** A word that comes or goes at a line's end does so with the space before it, so that the next line stays as it is. */
function besideLineBreak(hunk: Hunk, from: readonly Token[], to: readonly Token[], { text }: Typed): Hunk {
  const breaksLine = (token: Token | undefined): boolean =>
    token?.place !== undefined && text.slice(token.place.start, token.place.end).includes("\n");
  const isPlainSpace = (token: Token | undefined): boolean => token?.text === " " && !breaksLine(token);
  const shifted = (by: number): Hunk => ({
    start: hunk.start + by,
    end: hunk.end + by,
    from: hunk.from + by,
    to: hunk.to + by,
  });
  if (hunk.start === hunk.end)
    return breaksLine(from[hunk.start - 1]) && to[hunk.to - 1]?.text === " " ? shifted(-1) : hunk;
  if (hunk.from !== hunk.to) return hunk;
  if (breaksLine(from[hunk.end - 1]) && isPlainSpace(from[hunk.start - 1])) return shifted(-1);
  return breaksLine(from[hunk.start]) && isPlainSpace(from[hunk.end]) ? shifted(1) : hunk;
}

/** Widens each hunk to the nearest anchors. Those that then meet are one group. */
function betweenAnchors(
  hunks: readonly Hunk[],
  isAnchor: (index: number) => boolean,
): { whole: Hunk; hunks: Hunk[] }[] {
  const groups: { whole: Hunk; hunks: Hunk[] }[] = [];
  for (const hunk of hunks) {
    let [start, end] = [hunk.start, hunk.end];
    const last = groups.at(-1);
    while (start > (last?.whole.end ?? 0) && !isAnchor(start - 1)) start--;
    while (!isAnchor(end)) end++;
    const to = hunk.to + end - hunk.end;
    if (last && start <= last.whole.end) {
      last.whole = { ...last.whole, end, to };
      last.hunks.push(hunk);
    } else groups.push({ whole: { start, end, from: hunk.from - (hunk.start - start), to }, hunks: [hunk] });
  }
  return groups;
}

/** Undefined where the typed text spells what the hunk removes, or both its neighbours, in another way. */
function exactPlace({ start, end }: Hunk, from: readonly Token[], { text }: Typed): Span | undefined {
  if (start === end) {
    const above = from[start - 1]?.place?.end;
    const below = from[start]?.place?.start;
    // The sketch has only the words of a link that has no address. What is added after them goes after the link.
    const linkEnd = above === undefined ? "" : (LINK_END.exec(text.slice(above, below))?.[0] ?? "");
    const offset = above === undefined ? below : above + linkEnd.length;
    return offset === undefined ? undefined : { start: offset, end: offset };
  }
  const [first, last] = [from[start]?.place, from[end - 1]?.place];
  return first && last && { start: first.start, end: last.end };
}
