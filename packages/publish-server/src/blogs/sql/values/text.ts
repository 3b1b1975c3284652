import { tagSlug } from "@draftwire/shared/drafts/slug";
import { parseJson } from "@draftwire/shared/text/json";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { decodeHTMLStrict } from "entities/decode";
import type { Field } from "../mapping/layout.ts";
import { type Cell, type Column, literalDefault } from "../schema/schema.ts";
import { asXhtml } from "./xhtml.ts";

/** A site whose column defaults to empty text may never have met a null in it. */
export function emptyCell(column: Column): Cell {
  return column.isNullable && literalDefault(column) !== "" ? null : "";
}

export function encodeText({ column, rule }: Field, text: string | undefined): Cell {
  if (text === undefined) return emptyCell(column);
  if (rule.encoded) return encodeSlug(text);
  if (rule.slugged) return tagSlug(text);
  const spelt = rule.xhtml ? asXhtml(text) : text;
  const stored = rule.escaped
    ? spelt.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
    : spelt;
  const whole = `${rule.prefix ?? ""}${withoutStart(stored, rule.base)}${rule.suffix ?? ""}`;
  if (!rule.language) return whole;
  // Spaced as the database will give it back.
  return `{${JSON.stringify(rule.language)}:${column.declared.startsWith("json") ? " " : ""}${JSON.stringify(whole)}}`;
}

export function decodeText({ column, rule }: Field, cell: Cell | undefined): string {
  const padded = String(cell ?? "");
  const stored = column.declared.startsWith("character(") ? padded.trimEnd() : padded;
  const all = rule.language ? translationsIn(stored) : {};
  const rest = withoutStart(all[rule.language ?? ""] ?? Object.values(all)[0] ?? stored, rule.prefix);
  const text = rule.suffix && rest.endsWith(rule.suffix) ? rest.slice(0, -rule.suffix.length) : rest;
  if (rule.encoded) return decodedIfValid(text);
  if (rule.base && isRelative(text)) return rule.base + text;
  return rule.escaped ? decodeHTMLStrict(text) : text;
}

function withoutStart(text: string, start: string = ""): string {
  return text.startsWith(start) ? text.slice(start.length) : text;
}

export function isRelative(address: string): boolean {
  return /^(?!\/|\w+:)./.test(address);
}

/** The texts of `{"en": "News"}` by language; none for anything else. */
export function translationsIn(stored: string): Record<string, string> {
  const entries = Object.entries((stored.startsWith("{") && parseJson(stored)) || {});
  return Object.fromEntries(
    entries.filter(([key, text]) => /^[a-z]{2,3}([_-]\w+)?$/.test(key) && typeof text === "string"),
  );
}

/** As the text would be read back. */
export function throughColumn(field: Field, text: string): string {
  return decodeText(field, encodeText(field, text));
}

/** Sites that store encoded slugs look them up in lower case, and with no punctuation but dashes. */
function encodeSlug(slug: string): string {
  const plain = slug
    .toLowerCase()
    .replace(/[\s./-]+/g, "-")
    .replace(/[^\w\P{ASCII}-]|\p{Cs}|^-|-$/gu, "");
  return encodeURIComponent(plain).toLowerCase();
}
