import { UserError } from "@draftwire/shared/errors";
import { quoted } from "@draftwire/shared/text/words";

const CALENDAR =
  /^(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[t ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(z|[+-]\d\d:?\d\d)?)?)?)?$/;
const RELATIVE = /^(\d{1,4}|an?|last)[ .]*(second|minute|hour|day|week|month|year)s?(?:[ .]ago)?$/;
const SECONDS: Readonly<Record<string, number>> = { second: 1, minute: 60, hour: 3600 };

/** The first and last second of a period, since the epoch. */
type Span = readonly [number, number];

export interface Period {
  readonly since: number | undefined;
  readonly until: number | undefined;
}

/** Git takes any text for a date, and a day for its present time of day; so dates are read here. */
export function parsePeriod(since: string | undefined, until: string | undefined, now: Date): Period {
  const first = since === undefined ? undefined : parseSpan("since", since, now)[0];
  const last = until === undefined ? undefined : parseSpan("until", until, now)[1];
  if (first !== undefined && last !== undefined && first > last) {
    throw new UserError(`since (${since}) is later than until (${until}). Swap them.`);
  }
  return { since: first, until: last };
}

function parseSpan(argument: string, typed: string, now: Date): Span {
  const text = typed.trim().toLowerCase();
  const span = calendarSpan(text) ?? relativeSpan(text, now);
  if (span) return [Math.max(0, span[0]), Math.max(0, span[1])];
  throw new UserError(
    `Argument ${argument}: ${quoted(typed)} is not a date. Use 2026-03-01, 2026-03, 2026-03-01T14:30Z, yesterday or "2 weeks ago".`,
  );
}

function calendarSpan(text: string): Span | undefined {
  const [, yearText, monthText, dayText, hour, minute, second = "00", zone = ""] = CALENDAR.exec(text) ?? [];
  const [year, month, day] = [Number(yearText), Number(monthText ?? 1) - 1, Number(dayText ?? 1)];
  const start = new Date(year, month, day);
  if (start.getMonth() !== month || start.getDate() !== day || year < 1900) return undefined;
  if (hour !== undefined) {
    const date = new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);
    const instant = Date.parse(`${date}T${hour.padStart(2, "0")}:${minute}:${second}${zone.toUpperCase()}`);
    return Number.isNaN(instant) ? undefined : [instant / 1000, instant / 1000];
  }
  if (dayText) return wholeDay(start);
  return spanBefore(start, monthText ? new Date(year, month + 1) : new Date(year + 1, 0));
}

function relativeSpan(text: string, now: Date): Span | undefined {
  const spelled = { now: "0 seconds", today: "0 days", yesterday: "1 day" }[text] ?? text;
  const [, countText, unit] = RELATIVE.exec(spelled) ?? [];
  if (unit === undefined) return undefined;
  const count = Number.isNaN(Number(countText)) ? 1 : Number(countText);
  const seconds = SECONDS[unit];
  if (seconds !== undefined) {
    const instant = Math.floor(now.getTime() / 1000) - count * seconds;
    return [instant, instant];
  }
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  if (unit === "day" || unit === "week") {
    return wholeDay(new Date(year, month, day - count * (unit === "week" ? 7 : 1)));
  }
  const earlierMonth = month - count * (unit === "year" ? 12 : 1);
  const lastDay = new Date(year, earlierMonth + 1, 0).getDate();
  return wholeDay(new Date(year, earlierMonth, Math.min(day, lastDay)));
}

function wholeDay(start: Date): Span {
  return spanBefore(start, new Date(start.getFullYear(), start.getMonth(), start.getDate() + 1));
}

function spanBefore(start: Date, next: Date): Span {
  return [start.getTime() / 1000, next.getTime() / 1000 - 1];
}
