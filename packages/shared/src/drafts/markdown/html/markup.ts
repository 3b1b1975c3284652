import { decodeHTMLAttribute } from "entities/decode";
import { noop } from "es-toolkit";
import { QuoteType, Tokenizer } from "htmlparser2";
import type { Span } from "../spans.ts";

/** The span includes the space before the attribute. */
export interface Attribute extends Span {
  /** In lower case. */
  readonly name: string;
  /** Decoded. Undefined when the attribute has no `=`. */
  readonly value: string | undefined;
  /** Where the value starts, with its quote. */
  readonly valueStart: number;
}

export interface HtmlTag extends Span {
  readonly kind: "open" | "close";
  /** In lower case. */
  readonly name: string;
  readonly attributes: readonly Attribute[];
}

/** An `unfinished` tag runs to the text's end. An `aside` is a comment, `<!DOCTYPE` or `<?php`. */
export type Markup = HtmlTag | (Span & { readonly kind: "aside" }) | (Span & { readonly kind: "unfinished" });

/** Every tag and comment with its offsets, so that a draft can be changed in place. */
export function readMarkup(text: string): Markup[] {
  const found: Markup[] = [];
  let cursor = 0;
  let name = "";
  let attributes: Attribute[] = [];
  let key: Span = { start: 0, end: 0 };
  const next = (last: number): Span => {
    const start = text.indexOf("<", cursor);
    cursor = text.indexOf(">", last) + 1;
    if (cursor === 0) found.push({ kind: "unfinished", start, end: text.length });
    return { start, end: cursor };
  };
  const add = (markup: Markup): void => {
    if (markup.end > 0) found.push(markup);
    else cursor = text.length;
  };
  const open = (last: number): void => add({ kind: "open", name, attributes, ...next(last) });
  const aside = (_start: number, last: number): void => add({ kind: "aside", ...next(last) });
  const tokenizer = new Tokenizer(
    { decodeEntities: false, recognizeSelfClosing: true },
    {
      ontext: (start, end) => {
        if (start >= cursor) cursor = end;
      },
      onopentagname: (start, end) => {
        [name, attributes, cursor] = [text.slice(start, end).toLowerCase(), [], start - 1];
      },
      onattribname: (start, end) => {
        key = { start, end };
      },
      onattribend: (quote, last) => {
        const end = quote === QuoteType.NoValue ? key.end : last;
        const typed = text.slice(key.end, end).replace(/^\s*=\s*/, "");
        const value = decodeHTMLAttribute(quote === QuoteType.Unquoted ? typed : typed.slice(1, -1));
        attributes.push({
          name: text.slice(key.start, key.end).toLowerCase(),
          value: quote === QuoteType.NoValue ? undefined : value,
          start: attributes.at(-1)?.end ?? cursor + 1 + name.length,
          valueStart: end - typed.length,
          end,
        });
      },
      onopentagend: open,
      onselfclosingtag: open,
      onclosetag: (start, end) =>
        add({ kind: "close", name: text.slice(start, end).toLowerCase(), attributes: [], ...next(end) }),
      ...{ oncomment: aside, oncdata: aside, ondeclaration: aside, onprocessinginstruction: aside },
      ...{ onattribdata: noop, onattribentity: noop, ontextentity: noop, onend: noop },
    },
  );
  tokenizer.write(text);
  tokenizer.end();
  const rest = text.indexOf("<", cursor);
  if (rest >= 0) found.push({ kind: "unfinished", start: rest, end: text.length });
  return found;
}

/** A tag's name in its own case. `text` is what the tag was read from. */
export function typedNameOf(tag: HtmlTag, text: string): string {
  const start = tag.start + (tag.kind === "open" ? "<" : "</").length;
  return text.slice(start, start + tag.name.length);
}

export function attributeOf(tag: HtmlTag, name: string): Attribute | undefined {
  return tag.attributes.find((attribute) => attribute.name === name);
}
