import { UserError } from "../../../errors.ts";
import type { Splice } from "../../../text/editable-text.ts";
import type { KeyPath } from "../../draft.ts";
import { isTable, PLAIN_FIELD } from "../values.ts";
import { type HeaderSyntax, type KeySpan, withoutLines } from "./syntax.ts";

/** Pelican's header, in which every value is text. */
export class PlainSyntax implements HeaderSyntax {
  readonly spans: readonly KeySpan[];
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
    this.spans = Array.from(source.matchAll(PLAIN_FIELD), ({ 0: whole, 1: key = "", index }) => ({
      path: [key],
      keyStart: index,
      valueStart: index + key.length + 1,
      valueEnd: index + whole.length,
    }));
  }

  replace({ valueStart, valueEnd }: KeySpan, value: unknown): Splice {
    const space = /^[ \t]+(?=\S)/.exec(this.source.slice(valueStart, valueEnd))?.[0] ?? " ";
    return { start: valueStart, end: valueEnd, text: `${space}${value}` };
  }

  remove(span: KeySpan): Splice {
    return withoutLines(this.source, span);
  }

  add(path: KeyPath, value: unknown): Splice {
    const at = this.spans.at(-1)?.valueEnd ?? 0;
    return { start: at, end: at, text: `\n${path.join(".")}: ${value}` };
  }
}

/** A value as such a header holds it. */
export function asPlainText(value: unknown): string {
  const items = [value].flat();
  const text = items.join(", ").trim();
  if (!items.some(isTable) && !/[\r\n]/.test(text)) return text;
  throw new UserError("This header has no --- lines, so a value is one line of text or a list of names.");
}
