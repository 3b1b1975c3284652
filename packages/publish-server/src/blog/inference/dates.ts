import { type Column, isRequired, type Table } from "../schema/schema.ts";
import { formatOfSample, SQL_TEXT } from "../values/dates.ts";
import type { Survey } from "./survey.ts";

const ISO = "YYYY-MM-DDTHH:mm:ss.SSSZ";
const WHEN = "(?:at|on|date|time|datetime|ts|timestamp|dt)";
const moment = (verbs: string): RegExp =>
  new RegExp(`^(?:(?:${WHEN}|gmt)_?)?(?:${verbs})(?:_?${WHEN})?(?:_(?:gmt|utc|ms))?$`);
const PUBLISHED = moment(
  "(?:first_|last_)?(?:publish(?:ed)?|pub|publication|posted|released?|(?:went_|go_)?live|issued)",
);
const UNSPECIFIED =
  /^(date|datetime|time|timestamp|display_date|date_(gmt|utc)|(written|authored)(_(at|on))?)$/;
const CREATED = moment("created?|creation|inserted|insert|added|add|c");
const UPDATED = moment(
  "(?:last_?)?(?:updated?|modified|modify|modification|edited|edit|changed|touched|mod)|m",
);
const OTHER = /expir|until|end|unpublish|delet|remov|read|view|comment|sync|sent|schedul|touch|last/;
/** Enough other tables to find one with dates, and few enough to stay quick. */
const NEIGHBOURS = 8;

function isNative({ type }: Column): boolean {
  return type === "date" || type === "datetime" || type === "instant";
}

function formatOfDefault({ default: text = "" }: Column): string | undefined {
  if (/unixepoch|'%s'|epoch|unix_timestamp|julianday/i.test(text))
    return /1000|86400000/.test(text) ? "milliseconds" : "seconds";
  if (/%dT%H|%FT/.test(text))
    return `YYYY-MM-DDTHH:mm:ss${text.includes("%f") ? ".SSS" : ""}${/Z['"]/.test(text) ? "Z" : ""}`;
  if (/current_date|\bdate\(/i.test(text)) return "YYYY-MM-DD";
  return /current_timestamp|now/i.test(text) ? SQL_TEXT : undefined;
}

export function isDate(survey: Survey, column: Column): boolean {
  if (isNative(column)) return true;
  if (!["text", "integer", "number"].includes(column.type) || column.choices.length > 0) return false;
  const values = survey.values(column).filter((cell) => cell !== 0 && cell !== "");
  if (values.length > 0) return values.every(formatOfSample);
  const isNamed = new RegExp(`(^|_)${WHEN}(_|$)|^(created|updated|modified|[cm]time|pubdate)$`).test(
    survey.nameOf(column),
  );
  return isNamed || formatOfDefault(column) !== undefined;
}

/** The post's own date, where one is named so; otherwise its creation time, which is then what the site shows. */
export function inferPostDate(survey: Survey): void {
  const accepts = (column: Column): boolean => isDate(survey, column);
  const isGiven = survey.holders("date").length > 0;
  const named = survey.pick("date", [PUBLISHED, UNSPECIFIED, CREATED], accepts);
  const unexplained = survey
    .free()
    .filter(
      (column) => accepts(column) && ![UPDATED, OTHER].some((pattern) => pattern.test(survey.nameOf(column))),
    );
  if (!named && unexplained.length === 1)
    survey.pick("date", [/^/], (column) => unexplained.includes(column));
  const twins = survey
    .free()
    .filter((column) => !isGiven && accepts(column) && PUBLISHED.test(survey.nameOf(column)));
  for (const column of [...survey.holders("date"), ...twins]) {
    const mayBeEmpty = column.isNullable && !CREATED.test(survey.nameOf(column));
    survey.assign(column, {
      holds: "date",
      ...(mayBeEmpty && { empty: null }),
      ...(isOverwritten(survey.table, column) && { setByDatabase: true }),
    });
  }
}

export function isPublicationDate(survey: Survey, column: Column): boolean {
  return PUBLISHED.test(survey.nameOf(column));
}

/** A trigger that only fills a gap leaves a given date alone. */
function isOverwritten({ triggers }: Table, { name }: Column): boolean {
  const column = `["\`]?${name.replace(/\W/g, "\\$&")}["\`]?`;
  const sets = new RegExp(`(?:(?:set|then|begin|else|;|,)\\s+)(?:new\\.)?${column}\\s*:?=`, "i");
  const defers = new RegExp(
    `(?<!old\\.["\`]?)${column}\\s+is\\s+null|(?:coalesce|ifnull)\\(\\s*(?:new\\.)?${column}`,
    "i",
  );
  return sets.test(triggers) && !defers.test(triggers);
}

export function inferTimeStamps(survey: Survey): void {
  for (const column of survey.free().filter((each) => isDate(survey, each))) {
    const name = survey.nameOf(column);
    if (CREATED.test(name)) survey.assign(column, { holds: "created" });
    else if (UPDATED.test(name)) survey.assign(column, { holds: "updated" });
  }
}

/** Settles how each date is stored, where the database has no type that does. */
export async function inferDateFormats(survey: Survey): Promise<void> {
  const columns = (["date", "created", "updated"] as const).flatMap((role) => survey.holders(role));
  for (const column of columns) {
    const { holds, format: given } = survey.ruleOf(column);
    if (!holds || given || (isNative(column) && survey.inquiry.store.kind !== "sqlite")) continue;
    const format = await formatOf(survey, column, columns);
    if (format) survey.assign(column, { holds, format });
    else {
      const choices =
        column.type === "integer" ? ["seconds", "milliseconds"] : ["milliseconds", ISO, SQL_TEXT, "seconds"];
      survey.ask(
        column,
        "format",
        `No row shows how the site stores ${survey.table.name}.${column.name}. Which format does it use?`,
        choices,
      );
    }
  }
}

async function formatOf(
  survey: Survey,
  column: Column,
  siblings: readonly Column[],
): Promise<string | undefined> {
  const { inquiry, table } = survey;
  const isLike = (other: Column): boolean => other.declared === column.declared;
  const own = commonest(survey.rows().map((row) => formatOfSample(row[column.name] ?? null)));
  if (own) return own;
  if (column.type === "date") return "YYYY-MM-DD";
  const kin = siblings.filter(isLike);
  const isWrittenByApplication = kin.some((other) => isRequired(other));
  const ownDefault = formatOfDefault(column);
  if (ownDefault && !(isWrittenByApplication && ownDefault === SQL_TEXT)) return ownDefault;
  const beside = commonest(
    kin.flatMap((other) => survey.rows().map((row) => formatOfSample(row[other.name] ?? null))),
  );
  const answered = kin.map((other) => survey.ruleOf(other).format).find(Boolean);
  if (beside ?? answered) return beside ?? answered;

  const isStamp = (other: Column): boolean =>
    isLike(other) && (isNative(other) || /(At|_at|date|time|created)$/.test(other.name));
  // Migration tools keep their own records in their own way.
  const neighbours = inquiry.schema.filter(
    (other) => other !== table && !/migration/i.test(other.name) && other.columns.some(isStamp),
  );
  for (const other of neighbours.slice(0, NEIGHBOURS)) {
    const rows = await inquiry.sample(other);
    const written = other.columns.filter(
      (each) => isStamp(each) && (!isWrittenByApplication || each.default === undefined),
    );
    const format = commonest(
      written.flatMap(({ name }) => rows.map((row) => formatOfSample(row[name] ?? null))),
    );
    if (format) return format;
  }
  const byDefault = kin.map(formatOfDefault).find(Boolean);
  // A default that the application never relies on says nothing about what the application writes.
  if (byDefault)
    return byDefault === SQL_TEXT && isWrittenByApplication && isNative(column) ? undefined : byDefault;
  if (column.type === "integer")
    return inquiry.store.kind !== "sqlite" && !column.declared.startsWith("big") ? "seconds" : undefined;
  // JavaScript's libraries, known by their camel case, put numbers or ISO text under the same declaration.
  const isInDoubt = column.type === "number" || (isNative(column) && /[a-z][A-Z]/.test(column.name));
  // SQL text sorts before ISO text of the same moment, so neither kind of comparison holds the post back.
  return isInDoubt ? undefined : SQL_TEXT;
}

/** Formats that differ only in the digits of a fraction count as one. */
function commonest(formats: readonly (string | undefined)[]): string | undefined {
  const seen = formats.filter((format) => format !== undefined);
  const family = (format: string): string => format.replace(/\.S+/, "");
  const votes = (format: string): number => seen.filter((other) => family(other) === family(format)).length;
  return [...new Set(seen)].sort((a, b) => votes(b) - votes(a) || b.length - a.length)[0];
}
