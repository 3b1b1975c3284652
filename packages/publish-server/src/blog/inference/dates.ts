import { type Column, keyOf, type Table } from "../schema/schema.ts";
import { formatOfSample } from "../values/dates.ts";
import { writtenDayFormats } from "../values/written-days.ts";
import { formatOfDefault, isNative } from "./date-formats.ts";
import { isReference } from "./owners.ts";
import type { Survey } from "./survey.ts";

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
const NAMED = new RegExp(
  `(^|_)(${WHEN}|utc|gmt)(_|$)|^(created|(last_)?(updated|modified)|[cm]time|pubdate)$`,
);
const OTHER = /expir|until|end|unpublish|delet|remov|read|view|comment|sync|sent|schedul|touch|last/;

export function isDate(survey: Survey, column: Column): boolean {
  if (isNative(column)) return true;
  if (!["text", "integer", "number"].includes(column.type) || column.choices.length > 0) return false;
  if (column === keyOf(survey.table) || isReference(column)) return false;
  const values = survey.specimens(column);
  if (values.length > 0)
    return values.every(formatOfSample) || writtenDayFormats(values.map(String)).length > 0;
  const name = survey.nameOf(column);
  return (
    NAMED.test(name) || (name === "posted" && column.type === "text") || formatOfDefault(column) !== undefined
  );
}

/** Whether the site fills it with the post's time, by its name, in a form that we cannot write. */
export function isUnreadableDate(survey: Survey, column: Column): boolean {
  const name = survey.nameOf(column);
  const isOfPost =
    NAMED.test(name) && [PUBLISHED, UNSPECIFIED, CREATED].some((pattern) => pattern.test(name));
  const isLong = survey.specimens(column).some((cell) => /\d/.test(`${cell}`) && `${cell}`.length > 5);
  return isOfPost && isLong && !isDate(survey, column);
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
