import { instantIn, parseDate } from "@draftwire/shared/drafts/dates";
import { canonicalJson, parseJson } from "@draftwire/shared/text/json";
import type { Field } from "../mapping/layout.ts";
import { type Cell, canonical, isSame } from "../schema/schema.ts";
import { decodeDate, encodeDate } from "./dates.ts";
import { decodeList, encodeList } from "./lists.ts";
import { decodeText, encodeText } from "./text.ts";

type Kind = "date" | "list" | "json" | "boolean" | "number" | "text";

function kindOf({ column: { type }, rule }: Field): Kind {
  if (rule.format || type === "date" || type === "datetime" || type === "instant") return "date";
  if (rule.list || type === "array") return "list";
  if (type === "integer") return "number";
  return type === "json" || type === "boolean" || type === "number" ? type : "text";
}

/** Undefined when the column cannot take such a value. */
export function encodeHeader(field: Field, value: unknown, zone: string): Cell | undefined {
  const items = [value].flat().map((item) => (item instanceof Date ? item.toISOString() : item));
  const text = items.join(", ");
  const kind = kindOf(field);
  if (kind === "json") return JSON.stringify(value);
  if (items.some((item) => typeof item === "object")) return undefined;
  if (kind === "text") return encodeText(field, text);
  if (kind === "list") return encodeList(field, items.map(String));
  if (kind === "date") {
    const date = parseDate(text);
    return typeof date === "string" ? undefined : encodeDate(field, instantIn(date, zone), zone);
  }
  if (/^(true|yes|false|no)$/i.test(text)) return /^[ty]/i.test(text) ? 1 : 0;
  const pattern =
    kind === "boolean" ? /^[01]$/ : field.column.type === "integer" ? /^-?\d+$/ : /^-?\d+(\.\d+)?$/;
  return pattern.test(text) ? text : undefined;
}

/** One spelling for a value, however the database returns it. Empty for none. */
export function decodeHeader(field: Field, cell: Cell | undefined, zone: string): string {
  const text = canonical(cell);
  // The usual author is no news.
  if (text === null || (field.rule.users && isSame(cell, field.rule.value))) return "";
  const decoders: Record<Kind, () => string> = {
    date: () => decodeDate(field, cell, zone)?.toISOString() ?? "",
    list: () => decodeList(field, cell).join(", "),
    json: () => canonicalJson(parseJson(text) ?? text),
    boolean: () => String(text !== "0"),
    number: () => text.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, ""),
    text: () => decodeText(field, cell),
  };
  return decoders[kindOf(field)]();
}
