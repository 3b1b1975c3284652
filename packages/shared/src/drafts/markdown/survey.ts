import { once } from "es-toolkit";
import type { Token } from "markdown-it";
import { type Markup, readMarkup } from "./html/markup.ts";
import { type Locate, Locator } from "./locator.ts";
import type { ParsedMarkdown } from "./parser.ts";
import { matchAt, merged, type Span } from "./spans.ts";

/** A token, and the block that holds it or that it is. */
export interface Sited {
  readonly token: Token;
  readonly block: Token;
  /** The text that an inline token's `map` is in. */
  readonly text: string;
  readonly locate: Locate;
}

export type Placed = Sited & Span;

/** HTML that the parser passes through: a whole block, or one tag in a paragraph. */
export interface RawHtml extends Span {
  readonly text: string;
  /** Its offsets are in `text`. */
  readonly markup: readonly Markup[];
  readonly locate: Locate;
  readonly block: Token;
}

const BACKTICKS = /`+/g;
const CODE_ELEMENT = /^(?:code|pre|kbd|samp|tt|script|style|textarea)$/;

/** Where the parts of a parsed document stand in its source. Each list is in order, and made when first asked for. */
export class Survey {
  readonly locator: () => Locator;
  /** The tokens on which a rule has noted text that it did not use. */
  readonly partlyUnused: Sited[] = [];
  private readonly byType: Map<string, Sited[]> = new Map();
  private readonly footnotes: ParsedMarkdown["footnotes"];

  constructor(source: string, { blocks, footnotes }: ParsedMarkdown) {
    this.locator = once(() => new Locator(source));
    this.footnotes = footnotes;
    let cell: ((content: string) => Locate) | undefined;
    for (const block of blocks) {
      const { type, map, content, nesting } = block;
      if (type === "tr_open" && map) cell = this.locator().row(map[0]);
      if (nesting !== 0) continue;
      let found = map ? undefined : cell?.(content);
      const locate: Locate = (offset) => {
        found ??= this.locator().block(content, map?.[0] ?? 0);
        return found(offset);
      };
      this.add({ token: block, block, text: content, locate });
    }
  }

  sited(type: string): readonly Sited[] {
    return this.byType.get(type) ?? [];
  }

  /** For blocks, code spans and the dialect's own tokens, whose ends are known. */
  placed(...types: string[]): Placed[] {
    if (!types.some((type) => this.byType.has(type))) return [];
    const all = types.flatMap((type) =>
      this.sited(type).map((sited) => ({ ...sited, ...this.spanOf(sited) })),
    );
    return all.sort((a, b) => a.start - b.start);
  }

  /** Markdown's own code blocks and spans. */
  readonly code: () => readonly Placed[] = once(() => this.placed("fence", "code_block", "code_inline"));

  readonly html: () => readonly RawHtml[] = once(() =>
    [...this.sited("html_block"), ...this.sited("html_inline")]
      .map(({ token, block, locate: inBlock }) => {
        const [text, shift] = [token.content, token === block ? 0 : (token.map?.[0] ?? 0)];
        const locate: Locate = (offset) => inBlock(shift + offset);
        const span = located({ start: 0, end: text.trimEnd().length }, locate);
        return { ...span, text, markup: readMarkup(text), locate, block };
      })
      .sort((a, b) => a.start - b.start),
  );

  /** Code, and the inside of `<code>`, `<pre>` and their like. */
  readonly verbatim: () => readonly Span[] = once(() => {
    const spans: Span[] = [...this.code()];
    const open = new Map<string, { start: number; block: Token }>();
    for (const { markup, locate, block } of this.html()) {
      for (const tag of markup) {
        if ((tag.kind !== "open" && tag.kind !== "close") || !CODE_ELEMENT.test(tag.name)) continue;
        const opener = open.get(tag.name);
        if (tag.kind === "open") open.set(tag.name, { start: locate(tag.end - 1), block });
        else if (opener?.block === block) spans.push({ start: opener.start, end: locate(tag.start) });
        if (tag.kind === "close") open.delete(tag.name);
      }
    }
    return merged(spans);
  });

  private add(sited: Sited): void {
    const { token, block, text, locate } = sited;
    const list = this.byType.get(token.type);
    if (list) list.push(sited);
    else this.byType.set(token.type, [sited]);
    if (token.meta?.unused) this.partlyUnused.push(sited);
    if (token === block && token.children) this.addAll(token.children, sited);
    const note = token.type === "footnote_ref" && this.footnotes?.list?.[Number(token.meta?.id)]?.tokens;
    if (!note || note.includes(token)) return;
    // The text of `^[a note]` is parsed on its own.
    const shift = (token.map?.[0] ?? 0) + 2;
    this.addAll(note, { token, block, text: text.slice(shift), locate: (offset) => locate(shift + offset) });
  }

  private addAll(tokens: readonly Token[], { block, text, locate }: Sited): void {
    for (const token of tokens) {
      if (token.map && token.type !== "text") this.add({ token, block, text, locate });
    }
  }

  private spanOf({ token, block, text, locate }: Sited): Span {
    const [start, end] = token.map ?? [0, 0];
    if (token === block) return this.locator().lines([start, end]);
    return located(
      { start, end: token.type === "code_inline" ? endOfCode(text, start, token.markup) : end },
      locate,
    );
  }
}

export function located({ start, end }: Span, locate: Locate): Span {
  return { start: locate(start), end: end > start ? locate(end - 1) + 1 : locate(start) };
}

function endOfCode(content: string, start: number, marker: string): number {
  for (let run = matchAt(BACKTICKS, content, start + marker.length); run; run = BACKTICKS.exec(content)) {
    if (run[0].length === marker.length) return BACKTICKS.lastIndex;
  }
  return content.length;
}
