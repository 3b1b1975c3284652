import { UserError } from "../../../errors.ts";
import type { EditableText, Splice } from "../../../text/editable-text.ts";
import { canonicalJson } from "../../../text/json.ts";
import { quoted } from "../../../text/words.ts";
import type { KeyPath } from "../../draft.ts";
import { findHeader, misplacedHeader } from "../block.ts";
import { keyNamed, NESTING_KEYS } from "../keys.ts";
import { HeaderError, type HeaderValues, isTable, parseHeader, valueAt } from "../values.ts";
import { JsonSyntax } from "./json-syntax.ts";
import { asPlainText, PlainSyntax } from "./plain-syntax.ts";
import { type HeaderSyntax, startsWithPath } from "./syntax.ts";
import { TomlSyntax } from "./toml-syntax.ts";
import { YamlSyntax } from "./yaml-syntax.ts";

const FLAG_KEY = /^(?:draft|published?)$/i;

/** Splices one key of the header; null removes it. The result is parsed again, and refused if more changed. */
export function setKey(text: EditableText, key: string, value: unknown): void {
  if (!findHeader(text.source)) {
    if (misplacedHeader(text.source) !== undefined) {
      throw new UserError(
        "No key can be set until the header is first in the file, between lines of ---. Use edits.",
      );
    }
    if (value === null) return;
    text.apply({ start: 0, end: 0, text: "---\n---\n\n" });
  }
  const before = headerOf(text.source);
  if (before instanceof HeaderError) {
    throw new UserError(`No key can be set until the header is repaired, with edits. ${before.message}`);
  }
  const path = pathOf(before.values, key);
  const wanted = withValue(before.values, path, storedForm(value, before, path));
  if (canonicalJson(wanted) === canonicalJson(before.values)) return;

  const splice = spliceFor(syntaxOf(before.format, before.source), path, before.values, wanted);
  if (splice) text.apply({ ...splice, start: before.start + splice.start, end: before.start + splice.end });
  const after = headerOf(text.source);
  if (after instanceof HeaderError || !agrees(after.values, wanted, path)) {
    throw new UserError(
      `${quoted(key)} cannot be set to that without changing other keys. Name a key inside a table as "table.key", or use edits.`,
    );
  }
}

interface ParsedHeader {
  readonly format: string;
  readonly start: number;
  readonly source: string;
  readonly values: HeaderValues;
}

function headerOf(text: string): ParsedHeader | HeaderError {
  const block = findHeader(text);
  if (!block || block.missingFence) return new HeaderError("The header is never closed.");
  const source = text.slice(block.start, block.end);
  try {
    return { ...block, source, values: parseHeader(block.format, source) };
  } catch (error) {
    if (error instanceof HeaderError) return error;
    throw error;
  }
}

/** Generators take a quoted "false" for true, so a flag stays a flag. */
function storedForm(value: unknown, { format, values }: ParsedHeader, path: KeyPath): unknown {
  if (format === "plain" && value !== null) return asPlainText(value);
  const isFlag = typeof valueAt(values, path) === "boolean" || FLAG_KEY.test(path.join("."));
  return isFlag && (value === "true" || value === "false") ? value === "true" : value;
}

function syntaxOf(format: string, source: string): HeaderSyntax {
  if (format === "plain") return new PlainSyntax(source);
  if (format === "toml") return new TomlSyntax(source);
  return format === "json" ? new JsonSyntax(source) : new YamlSyntax(source);
}

/** The key that the reader would take for this one: `Title` for `title`, `taxonomies.tags` for `tags`. */
function pathOf(values: HeaderValues, key: string): KeyPath {
  const spelling = (table: unknown, name: string): string | undefined =>
    isTable(table) ? keyNamed(table, name) : undefined;
  const own = spelling(values, key);
  if (own !== undefined) return [own];
  const nest = /^(?:tags|categories)$/.test(key)
    ? NESTING_KEYS.find((name) => isTable(values[name]))
    : undefined;
  const path: string[] = [];
  for (const name of nest ? [nest, key] : key.split(".")) {
    if (name === "") throw new UserError(`${quoted(key)} is not a header key.`);
    path.push(spelling(valueAt(values, path), name) ?? name);
  }
  return path;
}

function spliceFor(
  syntax: HeaderSyntax,
  path: KeyPath,
  present: HeaderValues,
  wanted: HeaderValues,
): Splice | undefined {
  const { spans } = syntax;
  const hasSpansInside = (outer: KeyPath): boolean =>
    spans.some((span) => span.path.length > outer.length && startsWithPath(span.path, outer));
  const span = spans.find(
    (each) =>
      startsWithPath(path, each.path) && (each.path.length === path.length || !hasSpansInside(each.path)),
  );
  const value = valueAt(wanted, span?.path ?? path);
  if (span)
    return value === undefined
      ? syntax.remove(span)
      : syntax.replace(span, value, valueAt(present, span.path));
  return value === undefined ? undefined : syntax.add(path, value);
}

function withValue(values: HeaderValues, [key = "", ...inner]: KeyPath, value: unknown): HeaderValues {
  const { [key]: _replaced, ...others } = values;
  if (inner.length === 0) return value === null ? others : { ...others, [key]: value };
  const table = valueAt(values, [key]) ?? undefined;
  if (table === undefined && value === null) return values;
  if (table === undefined || isTable(table))
    return { ...others, [key]: withValue(table ?? {}, inner, value) };
  throw new UserError(`${quoted(key)} holds a value, not keys. Set it whole.`);
}

/** A date written without quotes comes back from TOML as a date, where it was given as text. */
function agrees(actual: HeaderValues, wanted: HeaderValues, path: KeyPath): boolean {
  const written = valueAt(actual, path);
  return (
    canonicalJson(actual) ===
    canonicalJson(written instanceof Date ? withValue(wanted, path, written) : wanted)
  );
}
