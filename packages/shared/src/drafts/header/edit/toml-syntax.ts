import type { Splice } from "../../../text/editable-text.ts";
import { nextLineStart } from "../../../text/lines.ts";
import type { KeyPath } from "../../draft.ts";
import { isTable, parseHeader } from "../values.ts";
import { bracketList } from "./bracket-list.ts";
import {
  doubleQuoted,
  firstQuoteIn,
  type HeaderSyntax,
  isIsoDate,
  type KeySpan,
  startsWithPath,
  withoutLines,
} from "./syntax.ts";

const TOKEN =
  /"""(?:[^\\]|\\[\s\S])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|[^\s"'#=[\]{}]+|\S|\n/g;

/** A `[table]` or the keys above the first, and the end of its last statement. */
interface Table {
  readonly path: KeyPath;
  end: number | undefined;
}

export class TomlSyntax implements HeaderSyntax {
  readonly spans: KeySpan[] = [];
  private readonly source: string;
  private readonly tables: Table[] = [{ path: [], end: undefined }];

  constructor(source: string) {
    this.source = source;
    let table = this.tables[0];
    for (const tokens of statementsIn(source)) {
      const [first, last] = [tokens[0], tokens.at(-1)];
      if (!first || !last) continue;
      const end = last.index + last[0].length;
      const equals = tokens.findIndex(([token]) => token === "=");
      if (equals < 0) {
        const typed = source.slice(first.index, end);
        // The keys of a list of tables have no path of names.
        table = typed.startsWith("[[") ? undefined : { path: keysOf(typed), end };
        if (table) this.tables.push(table);
      } else if (table) {
        const valueStart = tokens[equals + 1]?.index ?? end;
        const path = [...table.path, ...keysOf(`${source.slice(first.index, valueStart)}0`)];
        this.spans.push({ path, keyStart: first.index, valueStart, valueEnd: end });
        table.end = end;
      }
    }
  }

  /** Keeps the kind of quotes, and the layout of a list. */
  replace({ valueStart: start, valueEnd: end }: KeySpan, value: unknown, previous: unknown): Splice {
    const typed = this.source.slice(start, end);
    const quote = firstQuoteIn(typed);
    const list = bracketList(typed, previous, value, (item) => render(item, quote ?? '"'));
    return { start, end, text: list ?? render(value, quote) };
  }

  remove(span: KeySpan): Splice {
    return withoutLines(this.source, span);
  }

  add(path: KeyPath, value: unknown): Splice {
    const [table] = this.tables
      .filter((each) => each.path.length < path.length && startsWithPath(path, each.path))
      .sort((a, b) => b.path.length - a.path.length);
    const at = table?.end === undefined ? 0 : nextLineStart(this.source, table.end);
    const key = path.slice(table?.path.length).map(renderKey).join(".");
    return { start: at, end: at, text: `${key} = ${render(value, undefined)}\n` };
  }
}

/** The tokens of each key with its value, and of each table's name, without comments. */
function* statementsIn(source: string): Generator<RegExpExecArray[]> {
  let tokens: RegExpExecArray[] = [];
  let depth = 0;
  for (const token of source.matchAll(TOKEN)) {
    const [text] = token;
    if (text === "[" || text === "{") depth++;
    if (text === "]" || text === "}") depth--;
    if (text !== "\n" && !text.startsWith("#")) tokens.push(token);
    if (text !== "\n" || depth > 0) continue;
    yield tokens;
    tokens = [];
  }
}

/** The names in a statement's key, as the parser reads them. */
function keysOf(statement: string): string[] {
  const keys: string[] = [];
  for (let value: unknown = parseHeader("toml", statement); isTable(value); value = Object.values(value)[0]) {
    keys.push(...Object.keys(value));
  }
  return keys;
}

function renderKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : doubleQuoted(key);
}

function render(value: unknown, quote: string | undefined): string {
  if (Array.isArray(value)) return `[${value.map((item) => render(item, quote ?? '"')).join(", ")}]`;
  if (isTable(value)) {
    const pairs = Object.entries(value).map(([key, item]) => `${renderKey(key)} = ${render(item, '"')}`);
    return `{ ${pairs.join(", ")} }`;
  }
  if (typeof value !== "string") return value instanceof Date ? value.toISOString() : String(value);
  if (quote === undefined && isIsoDate(value)) return value;
  return quote === "'" && !/['\p{Cc}]/u.test(value) ? `'${value}'` : doubleQuoted(value);
}
