import { type Node, parseTree } from "jsonc-parser";
import type { Splice } from "../../../text/editable-text.ts";
import type { KeyPath } from "../../draft.ts";
import { bracketList } from "./bracket-list.ts";
import { childrenOf, type HeaderSyntax, type KeySpan, nested, placeFor } from "./syntax.ts";

export class JsonSyntax implements HeaderSyntax {
  readonly spans: readonly KeySpan[];
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
    this.spans = spansIn(parseTree(source), []);
  }

  replace({ valueStart: start, valueEnd: end }: KeySpan, value: unknown, previous: unknown): Splice {
    const list = bracketList(this.source.slice(start, end), previous, value, JSON.stringify);
    return { start, end, text: list ?? JSON.stringify(value) };
  }

  /** Takes one comma along: the one after the key, or before the last. */
  remove(span: KeySpan): Splice {
    const siblings = childrenOf(this.spans, span.path.slice(0, -1));
    const index = siblings.indexOf(span);
    const [previous, next] = [siblings[index - 1], siblings[index + 1]];
    if (next) return { start: span.keyStart, end: next.keyStart, text: "" };
    return { start: previous?.valueEnd ?? span.keyStart, end: span.valueEnd, text: "" };
  }

  add(path: KeyPath, value: unknown): Splice {
    const {
      last,
      missing: [key, ...inner],
    } = placeFor(this.spans, path);
    const pair = `${JSON.stringify(key)}: ${JSON.stringify(nested(inner, value))}`;
    const at = last?.valueEnd ?? this.source.indexOf("{") + 1;
    const lead = this.source.slice(0, last?.keyStart);
    return { start: at, end: at, text: last ? `,${lead.slice(lead.trimEnd().length)}${pair}` : pair };
  }
}

function spansIn(node: Node | undefined, parent: KeyPath): KeySpan[] {
  return (node?.type === "object" ? (node.children ?? []) : []).flatMap(({ children: [key, value] = [] }) => {
    if (!key || !value) return [];
    const path = [...parent, key.value];
    const span = {
      path,
      keyStart: key.offset,
      valueStart: value.offset,
      valueEnd: value.offset + value.length,
    };
    return [span, ...spansIn(value, path)];
  });
}
