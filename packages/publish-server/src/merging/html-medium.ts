// Finds the lines of a draft that make each block of its HTML.
import { typesetter } from "@draftwire/shared/drafts/body/formulas";
import type { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { lastAtOrBefore, matchesOf, merged, type Span } from "@draftwire/shared/drafts/markdown/spans";
import { located } from "@draftwire/shared/drafts/markdown/survey";
import { footnotesAmong } from "@draftwire/shared/drafts/markdown/unused-definitions";
import { memoize, noop } from "es-toolkit";
import type { BodyFormat } from "../blog/body-format.ts";
import { split } from "../comparing/slices.ts";
import type { LinkedBody } from "../render/renderer.ts";
import { CONTENTS, type HtmlSetting, htmlPart, htmlParts } from "./html-parts.ts";
import type { Medium, Part, Unit } from "./parts.ts";
import { SKETCH_STYLES } from "./sketches.ts";
import { blockStarts, typedLines } from "./typed-lines.ts";

type Token = Revision["parsed"]["blocks"][number];

/** Some HTML, and the lines of the revision that it was made from. */
interface Fragment extends Span {
  readonly html: string;
}

export function htmlMedium(read: (body: string) => Promise<LinkedBody>, setting: HtmlSetting): Medium {
  const { format } = setting;
  // Taken alone, a blank paragraph ends the body, where a site drops it.
  const asStored = (html: string): string => format.asStored(html) || html;
  // A merge views its draft again and again, and most blocks stay the same.
  const knownParts = memoize((html: string): Part[] =>
    cardsIn(html, format)[0]?.start === 0
      ? [htmlPart({ source: html, shown: html }, setting)]
      : htmlParts(asStored(html), setting),
  );
  // Parts are told apart by identity, so two equal blocks must not share them.
  const partsOfRendered = (html: string): Part[] => knownParts(html).map((part) => ({ ...part }));
  return {
    styles: SKETCH_STYLES,
    partsOf: (stored) => htmlParts(stored, setting),
    async view(body) {
      const { revision, hidden, leftOut, waitingLinks, typedAddresses, math } = await read(body);
      const typeset = await typesetter(revision, math, noop);
      const groups = tokenGroups(revision.parsed.tokens);
      const notes = groups.at(-1)?.[0]?.type === "footnote_block_open" ? groups.pop() : undefined;
      const render = (tokens: Token[]): string =>
        tokens[0]?.type === "contents" ? CONTENTS : revision.parsed.toHtml(typeset, tokens);
      const linesOf = (span: Span): Span => typedLines(body, revision, hidden, span);

      const fragments = wholeBlocks(fragmentsOf(revision, groups, render), format);
      const units = fragments.map((each): Unit => ({ ...linesOf(each), parts: partsOfRendered(each.html) }));
      const typedNotes = notesOf(revision, body, linesOf);
      const notesHtml = notes ? render(notes) : "";
      const noteUnits = (notes ? partsOfRendered(notesHtml) : []).flatMap((part): Unit[] => {
        const note = typedNotes.get(part.noteNumber ?? 0);
        return note ? [{ ...note.span, isInline: note.isInline, parts: [part] }] : [];
      });
      const marks = new Map([...typedNotes].map(([number, { mark }]) => [number, mark]));
      return {
        units: [...units.filter(({ parts }) => parts.length > 0), ...noteUnits],
        hidden,
        leftOut,
        waitingLinks,
        html: fragments.map(({ html }) => html).join("") + notesHtml,
        spelling: { addresses: typedAddresses, notes: marks },
      };
    },
  };
}

/** The tokens of each outermost block. */
function tokenGroups(tokens: readonly Token[]): Token[][] {
  const groups: Token[][] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0) groups.push([]);
    groups.at(-1)?.push(token);
    depth += token.nesting;
  }
  return groups;
}

function fragmentsOf(
  revision: Revision,
  groups: readonly Token[][],
  render: (tokens: Token[]) => string,
): Fragment[] {
  const starts = blockStarts(revision);
  const fragments: Fragment[] = [];
  for (const group of groups) {
    const html = render(group);
    const first = group.find(({ map }) => map)?.map?.[0];
    const last = fragments.at(-1);
    if (html.trim() === "") continue;
    // A callout's tokens do not say where it ends.
    const nextStart = starts[lastAtOrBefore(starts, first ?? 0, Number) + 1] ?? Number.MAX_SAFE_INTEGER;
    const lines = revision.survey.locator().lines([first ?? 0, group[0]?.map?.[1] ?? nextStart]);
    const sharesLines = last && (first === undefined || lines.start < last.end);
    if (sharesLines) fragments[fragments.length - 1] = { ...last, html: last.html + html };
    else fragments.push({ ...lines, html });
  }
  return fragments;
}

/** Joins the fragments that are one block on the blog, such as the markdown between `<details>` and `</details>`. */
function wholeBlocks(fragments: readonly Fragment[], format: BodyFormat): Fragment[] {
  const html = fragments.map((fragment) => fragment.html).join("");
  let offset = 0;
  const slices = split(html, format).map(({ before, source }) => {
    offset += before.length + source.length;
    return { start: offset - source.length, end: offset };
  });
  const blocks = merged([...slices, ...cardsIn(html, format)]);
  const whole: Fragment[] = [];
  let start = 0;
  for (const fragment of fragments) {
    const last = whole.at(-1);
    const isInsideBlock = start < (blocks[lastAtOrBefore(blocks, start - 1, (each) => each.start)]?.end ?? 0);
    if (last && isInsideBlock)
      whole[whole.length - 1] = { ...last, end: fragment.end, html: last.html + fragment.html };
    else whole.push(fragment);
    start += fragment.html.length;
  }
  return whole;
}

function cardsIn(html: string, { markdownCards }: BodyFormat): Span[] {
  const cards = markdownCards ? matchesOf(new RegExp(markdownCards.fencedPattern, "g"), html) : [];
  return cards.map(({ 0: card, index }) => ({ start: index, end: index + card.length }));
}

interface TypedNote {
  /** What refers to it. */
  readonly mark: string;
  readonly span: Span;
  readonly isInline: boolean;
}

/** By their numbers. */
function notesOf(revision: Revision, body: string, linesOf: (span: Span) => Span): Map<number, TypedNote> {
  const { parsed, survey, origin } = revision;
  const definitions = new Map(footnotesAmong(parsed.blocks).map((each) => [each.label, each]));
  const notes = new Map<number, TypedNote>();
  for (const { token, locate } of survey.sited("footnote_ref")) {
    const index = Number(token.meta?.id);
    const { label, content } = parsed.footnotes?.list?.[index] ?? {};
    const definition = definitions.get(label ?? "");
    if (definition) {
      const lines = survey.locator().lines([definition.firstLine, definition.endLine]);
      notes.set(index + 1, { mark: `[^${label}]`, span: linesOf(lines), isInline: false });
    } else if (content !== undefined && token.map) {
      const start = token.map[0] + "^[".length;
      const span = located(located({ start, end: start + content.length }, locate), origin.offsetOf);
      notes.set(index + 1, { mark: `^[${body.slice(span.start, span.end)}]`, span, isInline: true });
    }
  }
  return notes;
}
