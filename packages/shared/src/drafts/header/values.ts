import {
  CORE_SCHEMA,
  constructFromEvents,
  floatCoreTag,
  intCoreTag,
  mergeTag,
  NOT_RESOLVED,
  parseEvents,
  type ScalarTagDefinition,
  YAMLException,
} from "js-yaml";
import { parse as parseToml, TomlError } from "smol-toml";
import { messageOf, UserError } from "../../errors.ts";
import { lineAt } from "../../text/lines.ts";
import { oneLine } from "../../text/words.ts";
import type { KeyPath } from "../draft.ts";
import { mayHoldPassword } from "./secrets.ts";

export type HeaderValues = Readonly<Record<string, unknown>>;

/** One header key. */
export interface HeaderField {
  readonly key: string;
  readonly value: unknown;
  readonly path: KeyPath;
}

const MAX_HEADER_LENGTH = 100_000;
const MAX_EXPANDED_LENGTH = 1_000_000;
const MAX_DEPTH = 50;

/** A key of a plain header, and its text with any indented lines below. */
export const PLAIN_FIELD = /^([\w-]+):(.*(?:\n {4}.*)*)/gm;

export class HeaderError extends UserError {
  /** From 1, in the header's own source. */
  readonly line: number;

  constructor(message: string, line: number = 1) {
    super(message);
    this.line = line;
  }
}

/** A number that would not print as it was typed (`1.10`, `007`) stays text. */
function asTyped(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return {
    ...tag,
    resolve: (source, isExplicit, name) => {
      const value = tag.resolve(source, isExplicit, name);
      return isExplicit || String(value) === source ? value : NOT_RESOLVED;
    },
  };
}

const YAML_SCHEMA = CORE_SCHEMA.withTags(asTyped(intCoreTag), asTyped(floatCoreTag), mergeTag);

/** Pasted text has no-break spaces after a key's colon, where YAML takes only plain ones. Offsets stay. */
export function withPlainSpaces(yaml: string): string {
  return yaml.replace(/^([\w-]+:)[\u00a0\u3000]/gm, "$1 ");
}

export function isTable(value: unknown): value is HeaderValues {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(values: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (table, key) => (isTable(table) && Object.hasOwn(table, key) ? table[key] : undefined),
    values,
  );
}

/** Throws a `HeaderError` for a header that is broken, too large, or code. */
export function parseHeader(format: string, source: string, leniency: Leniency = {}): HeaderValues {
  if (source.length > MAX_HEADER_LENGTH) {
    throw new HeaderError(
      `The header has ${source.length} characters; the limit is ${MAX_HEADER_LENGTH}. Move the data to another file.`,
    );
  }
  const values = parseSource(format, source, leniency) ?? {};
  if (!isTable(values)) {
    throw new HeaderError(
      'The header holds no keys. Write "key: value" lines, with a space after the colon.',
    );
  }
  // JSON has no limit of its own, and TOML none on dotted keys.
  if (format !== "yaml" && isDeeperThan(values, MAX_DEPTH)) {
    throw new HeaderError(
      `The header is nested over ${MAX_DEPTH} levels deep. Move the data to another file.`,
    );
  }
  if (source.includes("*") && roomAfter(values, MAX_EXPANDED_LENGTH, 0) < 0) {
    throw new HeaderError(
      `The header's aliases expand past the limit of ${MAX_EXPANDED_LENGTH} characters. Remove them.`,
    );
  }
  return values;
}

interface Leniency {
  /** A YAML key may be repeated, as Jekyll allows in its config. */
  readonly lastKeyWins?: boolean;
}

function parseSource(format: string, source: string, { lastKeyWins = false }: Leniency): unknown {
  try {
    if (format === "yaml") {
      const spaced = withPlainSpaces(source);
      return constructFromEvents(parseEvents(spaced, { maxDepth: MAX_DEPTH }), {
        source: spaced,
        schema: YAML_SCHEMA,
        json: lastKeyWins,
      })[0];
    }
    if (format === "toml") return parseToml(source, { integersAsBigInt: "asNeeded", maxDepth: MAX_DEPTH });
    if (format === "json") return JSON.parse(source);
    if (format === "plain") return plainValues(source);
  } catch (error) {
    throw syntaxError(format, source, error);
  }
  throw new HeaderError(
    `The header is ${format} code, which is never run. Write it as YAML, TOML or JSON.`,
    0,
  );
}

/** Every value is text. A repeated key adds to it, as in Python-Markdown, so no `Status: draft` is lost. */
function plainValues(source: string): HeaderValues {
  const texts = new Map<string, string[]>();
  for (const [, key = "", typed = ""] of source.matchAll(PLAIN_FIELD)) {
    const lines = typed.split("\n").map((line) => line.trim());
    texts.set(key, [...(texts.get(key) ?? []), ...lines.filter((line) => line !== "")]);
  }
  return Object.fromEntries(Array.from(texts, ([key, lines]) => [key, lines.join("\n")]));
}

function syntaxError(format: string, source: string, error: unknown): HeaderError {
  const lines = source.trimEnd().split("\n");
  const line = Math.min(lineOfError(source, error), lines.length);
  // The parsers quote the text around a fault, and may place the fault on another line than its cause.
  if (mayHoldPassword(source)) {
    return new HeaderError(
      `The ${format.toUpperCase()} header is broken, and is not repeated here as it may hold a password. Put the password in quotes, and check that line and the one above.`,
      line,
    );
  }
  const typed = lines[line - 1] ?? "";
  const reason = error instanceof YAMLException ? error.reason : (messageOf(error).split("\n")[0] ?? "");
  const needsQuotes =
    format === "yaml" && /^[\w-]+: +(?:[^"'[].*:(?: |$)|[@`*%{]|["'[].*["'\]] *\w)/.test(typed);
  const cause = oneLine(reason.replace("Invalid TOML document: ", ""), 100);
  return new HeaderError(
    `The ${format.toUpperCase()} header is broken at \`${oneLine(typed, 100)}\` (${cause}). ${needsQuotes ? "Put the whole value in quotes." : "Correct that line or the one above."}`,
    line,
  );
}

function lineOfError(source: string, error: unknown): number {
  // The parser gives no place for a template's `{{date}}`, which it takes for a table used as a key.
  const template = messageOf(error).includes("complex keys") ? source.search(/[:-] +\{\{/) : -1;
  if (template >= 0) return lineAt(source, template);
  if (error instanceof YAMLException) return (error.mark?.line ?? 0) + 1;
  if (error instanceof TomlError) return error.line;
  return lineAt(source, Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0));
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(item, depth - 1));
}

/** What is left of `room` once a value is written out in full. Stops as soon as nothing is. */
function roomAfter(value: unknown, room: number, depth: number): number {
  if (depth > MAX_DEPTH) return -1;
  if (typeof value !== "object" || value === null) return room - String(value).length - 1;
  let left = room - 1;
  for (const [key, item] of Object.entries(value)) {
    left = roomAfter(item, left - key.length, depth + 1);
    if (left < 0) break;
  }
  return left;
}
