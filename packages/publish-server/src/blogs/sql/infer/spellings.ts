import { tagSlug } from "@draftwire/shared/drafts/slug";
import { parseJson } from "@draftwire/shared/text/json";
import { uniq } from "es-toolkit";
import type { GivenRule } from "../../../config/format.ts";
import type { Field } from "../mapping/layout.ts";
import type { Column } from "../schema/schema.ts";
import { formatOfSample, writtenDayFormats } from "../values/dates.ts";
import { decodeList, encodeList, listFormat } from "../values/lists.ts";
import { decodeText, encodeText, translationsIn } from "../values/text.ts";
import { isWellFormed } from "../values/well-formed.ts";
import { showsXhtml } from "../values/xhtml.ts";
import { formOf } from "./body.ts";
import { isKeptAsDate } from "./date-formats.ts";
import { SAMPLED_CHARACTERS } from "./samples.ts";
import { AGREEING_ROWS, type TableRoles } from "./table-roles.ts";

const DATES = ["date", "created", "updated"];
const STRUCTURED = /^(\{\s*"|\[\s*[{"]|a:\d+:\{|---\n)/;

/** The ways in which a site may spell what this column holds, the plainest first. None where there is only one. */
export function spellingsOf(roles: TableRoles, column: Column, texts: readonly string[]): GivenRule[] {
  const { holds = "ignore" } = roles.ruleOf(column);
  const [first = ""] = texts;
  if (DATES.includes(holds)) {
    if (isKeptAsDate(roles, column)) return [];
    const formats = texts.flatMap((text) => formatOfSample(text) ?? []).sort((a, b) => b.length - a.length);
    return uniq([...formats, ...writtenDayFormats([first])]).map((format) => ({ format }));
  }
  if (holds === "tags" || holds === "categories") {
    if (column.type !== "text") return [{}];
    const seen = [", ", ",", "; ", ";", "|"].filter((each) => texts.some((text) => text.includes(each)));
    const split = [...seen, ",", " "].map((separator): GivenRule => ({ list: "delimited", separator }));
    const plain: GivenRule[] = /^category/.test(roles.nameOf(column)) ? [{ list: "single" }] : split;
    const wrapped = split.map((rule) => ({ ...rule, wrapped: true }));
    return [{ list: "json" }, { list: "array" }, ...plain, ...(plain === split ? wrapped : [])];
  }
  // An update of a post would overwrite its other languages; a tag is only ever made.
  const languages = roles.isOfPosts
    ? []
    : Object.keys(translationsIn(first)).map((language) => ({ language }));
  const [, prefix, suffix] = /^((?:https?:\/)?\/?(?:[a-z][\w.-]*\/)*)[^/]+?(\/|\.html?)?$/.exec(first) ?? [];
  const affixes = texts.length > 1 || first.startsWith("/") ? [{ prefix: prefix || undefined, suffix }] : [];
  if (holds === "slug") return [{}, ...languages, { encoded: true }, ...affixes];
  if (holds === "excerpt") return [{}, { escaped: true }, { escaped: true, prefix: "<p>", suffix: "</p>" }];
  // Names that are all slugs, and stand in for them, are in the site's addresses.
  const isAddress =
    holds === "name" && roles.holders("slug").length === 0 && texts.some((text) => /-/.test(text));
  if (isAddress && texts.length >= AGREEING_ROWS && texts.every((text) => text === tagSlug(text)))
    return [{ slugged: true }];
  if (holds === "title" || holds === "name") return [{}, ...languages, { escaped: true }];
  return holds === "html" ? [{}, { escaped: true }] : holds === "markdown" || holds === "cover" ? [{}] : [];
}

/** What a stored text says by this rule. Undefined if no draft would have been written so. */
export function readingOf(field: Field, stored: string): string | undefined {
  const { holds, format = "", language, escaped, prefix } = field.rule;
  if (DATES.includes(holds)) {
    const family = (each: string = ""): string => each.replace(/\.S+/, "");
    const fits =
      family(formatOfSample(stored)) === family(format) || writtenDayFormats([stored]).includes(format);
    // 03/04/2025 may be in March or in April.
    return fits ? `${format.startsWith("MM/")}` : undefined;
  }
  if (holds === "tags" || holds === "categories") return listReadingOf(field, stored);
  const text = decodeText(field, stored);
  if (holds === "markdown") return (formOf(text) ?? holds) === holds ? "" : undefined;
  if (holds === "html") return formOf(text) === "markdown" || /^&lt;/.test(text) ? undefined : "";
  // Sites escape more characters than they must, so only an unescaped one tells.
  const isEscaped = !/&(?![#\w]+;)/.test(stored) && (prefix ? stored.startsWith(prefix) : !/</.test(stored));
  const isSame = escaped ? isEscaped : `${encodeText(field, text)}`.trim() === stored.trim();
  const foreign = holds === "slug" ? /[/@]|\.html?$|%[\da-f]{2}/ : /^<p>|&(amp|lt|gt|quot|#\d+);/;
  const isForeign = STRUCTURED.test(text) || (holds === "cover" ? /^\d+$/ : foreign).test(text);
  return (language ? language in translationsIn(stored) : isSame) && !isForeign ? text : undefined;
}

/** Whether every body is well-formed, and some show that this is meant. The site may then parse them as XML. */
export function areXhtml(field: Field, stored: readonly string[]): boolean {
  const isXml = (cell: string): boolean => {
    const html = decodeText(field, cell);
    const isCut = cell.length >= SAMPLED_CHARACTERS;
    return isWellFormed(isCut ? html.slice(0, html.lastIndexOf("<")) : html, isCut);
  };
  return stored.some((cell) => showsXhtml(decodeText(field, cell))) && stored.every(isXml);
}

function listReadingOf(field: Field, stored: string): string | undefined {
  const [names, list] = [decodeList(field, stored), listFormat(field)];
  const bare = (text: unknown): string => `${text}`.replace(/["\s]/g, "");
  const own = list === "json" ? JSON.stringify(parseJson(stored)) : stored;
  // Small numbers are ids, which say more than names can.
  const foreign = list === "delimited" ? /[,;|[\]{}]|^---|^\d{1,3}$/ : /^[[{]|^\d{1,3}$/;
  const fits = bare(encodeList(field, names)) === bare(own) && !names.some((name) => foreign.test(name));
  return fits ? names.join("\n") : undefined;
}
