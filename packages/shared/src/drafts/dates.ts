import { tzOffset } from "@date-fns/tz/tzOffset";
import { UserError } from "../errors.ts";
import { quoted } from "../text/words.ts";
import type { DraftDate } from "./draft.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** In an Obsidian link to a daily note, or in the curly quotes of a word processor. */
const WRAPPED = /^(?:\[\[|[“‘])(.*)(?:\]\]|[”’])$/;
/** Go and JavaScript print the zone's name after its offset, which says it all. */
const ZONE_NAME = /(?<=[+-]\d\d:?\d\d) (?:[A-Z]{2,5}|\([^()]*\))$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const DAY_FORMS = [
  /^(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?) ?[-/.月월] ?(?<day>\d\d?)(?: ?[日일]|\.)?/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,9})[.,]?[ -](?<year>\d{4})/i,
  /^(?<first>\d\d?) ?[-/.] ?(?<second>\d\d?) ?[-/.] ?(?<year>\d{4})\.?/,
];
const TIME =
  /^(?:T|,? (?:at )?)(?<hour>\d\d?):(?<minute>\d\d?)(?::(?<second>\d\d?)(?<fraction>\.\d+)?)?(?: ?(?<half>[ap])\.?m\.?)?(?: ?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?))?$/i;

/**
 * The date that `typed` names, or why it names none: the end of a sentence that starts with the value.
 * `knownDay`, as `YYYY-MM-DD`, settles whether the day or the month comes first if one reading is that day.
 */
export function parseDate(typed: string, knownDay?: () => string | undefined): DraftDate | string {
  const text = typed.trim().replace(WRAPPED, "$1").replace(ZONE_NAME, "");
  const compact = text.replace(/\s+/g, " ").replace(WEEKDAY, "");
  const unreadable = "is not a date. Write it as 2024-01-31 or 2024-01-31 14:30:00 +01:00";
  const match = DAY_FORMS.find((form) => form.test(compact))?.exec(compact);
  if (!match?.groups) return unreadable;
  const rest = compact.slice(match[0].length);
  const time = rest === "" ? {} : TIME.exec(rest)?.groups;
  if (!time) return unreadable;

  const [first, second] = [Number(match.groups.first), Number(match.groups.second)];
  const year = Number(match.groups.year);
  let month = match.groups.month ? monthNumber(match.groups.month) : Math.min(first, second);
  let day = match.groups.day ? Number(match.groups.day) : Math.max(first, second);
  if (first <= 12 && second <= 12 && first !== second) {
    const known = knownDay?.()?.split("-").map(Number).join();
    if (known === [year, day, month].join()) [month, day] = [day, month];
    if (known !== [year, month, day].join()) {
      return "could have the day or the month first. Write it as year-month-day";
    }
  }
  const midnight = new Date(Date.UTC(year, month - 1, day));
  const sinceMidnight = millisecondsOf(time);
  const exists = midnight.getUTCFullYear() === year && midnight.getUTCMonth() === month - 1;
  if (!exists || Number.isNaN(sinceMidnight)) return "is not a day and time that exist. Correct it";
  return {
    instant: new Date(midnight.getTime() + sinceMidnight),
    text,
    hasZone: time.zone !== undefined,
    hasTime: rest !== "",
  };
}

function monthNumber(month: string): number {
  return Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
}

function millisecondsOf(time: Readonly<Record<string, string | undefined>>): number {
  const [hour, minute, second] = [Number(time.hour ?? 0), Number(time.minute ?? 0), Number(time.second ?? 0)];
  if (hour > (time.half ? 12 : 23) || minute > 59 || second > 59) return Number.NaN;
  const hours = time.half ? (hour % 12) + (time.half.toLowerCase() === "p" ? 12 : 0) : hour;
  const minutes = hours * 60 + minute - (fixedOffset(time.zone ?? "Z") ?? Number.NaN);
  return minutes * MINUTE + second * 1000 + Math.floor(Number(time.fraction ?? 0) * 1000 + 1e-6);
}

/** Minutes east of UTC, for a zone that is written as an offset. */
function fixedOffset(zone: string): number | undefined {
  if (/^(?:Z|UTC|GMT)$/i.test(zone)) return 0;
  const [, sign, hours, minutes = 0] = /^(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?$/i.exec(zone) ?? [];
  return sign === undefined ? undefined : (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function offsetAt(zone: string, time: number): number {
  const minutes = fixedOffset(zone) ?? tzOffset(zone, new Date(time));
  if (!Number.isNaN(minutes)) return minutes * MINUTE;
  throw new UserError(
    `${quoted(zone)} is not a time zone. Use a name like Europe/Paris or an offset like +01:00.`,
  );
}

/**
 * The instant that a date means on a blog in `zone`, an IANA name or an offset. A date with a zone of its
 * own keeps it. A time that the clocks repeat is its first occurrence; one that they skip moves forward.
 */
export function instantIn(date: DraftDate, zone: string): Date {
  if (date.hasZone) return date.instant;
  const wall = date.instant.getTime();
  const [before, after] = [offsetAt(zone, wall - DAY), offsetAt(zone, wall + DAY)];
  const offset = [before, after].find((each) => offsetAt(zone, wall - each) === each) ?? before;
  return new Date(wall - offset);
}

/** What the clocks in `zone` show at an instant, as `YYYY-MM-DD HH:MM:SS`. */
export function wallClock(instant: Date, zone: string): string {
  const shifted = new Date(instant.getTime() + offsetAt(zone, instant.getTime()));
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}

/** The same with the zone's offset, so that it means that instant on any blog: `2027-01-04T09:30:00+01:00`. */
export function zonedClock(instant: Date, zone: string): string {
  const minutes = Math.round(offsetAt(zone, instant.getTime()) / MINUTE);
  const offset = `${minutes < 0 ? "-" : "+"}${new Date(Math.abs(minutes) * MINUTE).toISOString().slice(11, 16)}`;
  return new Date(instant.getTime() + minutes * MINUTE).toISOString().slice(0, 19) + offset;
}

/** The day that the writer typed, as `YYYY-MM-DD`, whatever the zone. */
export function calendarDay(date: DraftDate): string {
  const offset = date.hasZone ? /[+-][\d:]+$/.exec(date.text)?.[0] : undefined;
  return wallClock(date.instant, offset ?? "Z").slice(0, 10);
}
