import { dump } from "js-yaml";
import type { Splice } from "../../../text/editable-text.ts";
import { lineStartOf, nextLineStart } from "../../../text/lines.ts";
import type { KeyPath } from "../../draft.ts";
import { isTable, withPlainSpaces } from "../values.ts";
import { bracketList } from "./bracket-list.ts";
import { bulletList } from "./bullet-list.ts";
import {
  childrenOf,
  doubleQuoted,
  firstQuoteIn,
  type HeaderSyntax,
  isIsoDate,
  type KeySpan,
  nested,
  placeFor,
  startsWithPath,
  withoutLines,
} from "./syntax.ts";
import { yamlSpans } from "./yaml-spans.ts";

export class YamlSyntax implements HeaderSyntax {
  readonly spans: readonly KeySpan[];
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
    this.spans = yamlSpans(withPlainSpaces(source));
  }

  /** Keeps the spacing, the kind of quotes, the layout of a list and the comment on the key's line. */
  replace({ valueStart: start, valueEnd: end }: KeySpan, value: unknown, previous: unknown): Splice {
    const whole = this.source.slice(start, end);
    const comment = /^[ \t]+#.*(?=\n)/.exec(whole)?.[0] ?? "";
    const typed = whole.slice(comment.length);
    const quote = firstQuoteIn(typed);
    const bullet = /^(?:[ \t]*(?:#.*)?\n)+( *-)(?=\s|$)/.exec(typed)?.[1];
    if (bullet && Array.isArray(value) && value.length > 0) {
      // The last item's comment stands after the value.
      const lineEnd = nextLineStart(this.source, end) - 1;
      const [keyLine, ...previousLines] = this.source.slice(start, lineEnd).split("\n");
      const lines = bulletList(previousLines, bullet, previous, value, (item) => render(item, quote, false));
      return { start, end: lineEnd, text: [keyLine, ...lines].join("\n") };
    }
    const list = bracketList(typed.trimStart(), previous, value, (item) => render(item, quote, true));
    if (list) return { start: end - typed.trimStart().length, end, text: list };
    const space = /^[ \t]+(?=\S)/.exec(typed)?.[0] ?? " ";
    return { start, end, text: space + render(value, quote, false) + comment };
  }

  remove(span: KeySpan): Splice {
    const parent = this.spans.find(
      ({ path }) => path.length === span.path.length - 1 && startsWithPath(span.path, path),
    );
    if (parent && childrenOf(this.spans, parent.path).length === 1)
      return this.replace(parent, {}, undefined);
    return withoutLines(this.source, span);
  }

  add(path: KeyPath, value: unknown): Splice {
    const { last, missing } = placeFor(this.spans, path);
    const indent = last ? this.source.slice(lineStartOf(this.source, last.keyStart), last.keyStart) : "";
    const at = last && last.path.length > 1 ? nextLineStart(this.source, last.valueEnd) : this.source.length;
    const [key = "", ...inner] = missing;
    const text = `${indent}${render(key, undefined, false)}: ${render(nested(inner, value), undefined, false)}\n`;
    return { start: at, end: at, text };
  }
}

function render(value: unknown, quote: string | undefined, isInFlow: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => render(item, quote, true)).join(", ")}]`;
  if (isTable(value)) {
    const pairs = Object.entries(value).map(
      ([key, item]) => `${render(key, undefined, true)}: ${render(item, quote, true)}`,
    );
    return `{${pairs.join(", ")}}`;
  }
  if (typeof value !== "string") return String(value);
  const quoted = doubleQuoted(value);
  if (/\\[^"\\]/.test(quoted) || quote === '"') return quoted;
  if (quote === "'") return `'${value.replaceAll("'", "''")}'`;
  const isPlain = dump(value, { lineWidth: -1 }) === `${value}\n` && !(isInFlow && /[,:?[\]{}]/.test(value));
  return isPlain || isIsoDate(value) ? value : quoted;
}
