import { expect, test } from "vitest";
import { calendarDay, instantIn, parseDate, wallClock } from "../../src/drafts/dates.ts";
import { slugify, tagSlug } from "../../src/drafts/slug.ts";

test.each([
  ["2020-01-02", "2020-01-02T00:00:00.000Z", false],
  ["2020-01-02 10:00:00 -0800", "2020-01-02T18:00:00.000Z", true],
  ["2020-01-02T10:00:00.123+05:30", "2020-01-02T04:30:00.123Z", true],
  ["2020-01-02T23:00:00-00:30", "2020-01-02T23:30:00.000Z", true],
  ["2020/1/2 9:05", "2020-01-02T09:05:00.000Z", false],
  ["2020年1月2日", "2020-01-02T00:00:00.000Z", false],
  ["January 2nd, 2020 12:30 am", "2020-01-02T00:30:00.000Z", false],
  ["Thu, 2 Jan 2020 10:00:00 GMT", "2020-01-02T10:00:00.000Z", true],
  ["31.01.2020", "2020-01-31T00:00:00.000Z", false],
  ["27. 2. 2025", "2025-02-27T00:00:00.000Z", false],
  ["27.\u00a002.\u00a02025. 14:30", "2025-02-27T14:30:00.000Z", false],
  ["27 / 2 / 2025", "2025-02-27T00:00:00.000Z", false],
  ["2025. 2. 27.", "2025-02-27T00:00:00.000Z", false],
  ["2025.02.03. 9:05 +01:00", "2025-02-03T08:05:00.000Z", true],
  ["2025년 2월 27일", "2025-02-27T00:00:00.000Z", false],
  ["2025 年 2 月 27 日", "2025-02-27T00:00:00.000Z", false],
  ["01/31/2020", "2020-01-31T00:00:00.000Z", false],
])("%s", (text, iso, hasZone) => {
  expect(parseDate(text)).toMatchObject({ instant: new Date(iso), hasZone });
});

test.each([
  ["01/02/2024", /day or the month/],
  ["3. 2. 2025", /day or the month/],
  ["30. 2. 2025", /exist/],
  ["2025. 2. 27.5", /not a date/],
  ["2023-02-29", /exist/],
  ["2024-13-01", /exist/],
  ["2024-01-01 25:00", /exist/],
  ["Foo 1, 2024", /exist/],
  ["2024-01-01 10:00 CST", /not a date/],
  ["yesterday", /not a date/],
])("%s is refused", (text, reason) => {
  expect(parseDate(text)).toMatch(reason);
});

test.each([
  ["2024-07-01 10:00", "Europe/Paris", "2024-07-01T08:00Z"],
  ["2024-01-01", "-03:30", "2024-01-01T03:30Z"],
  ["2024-01-01 10:00Z", "Asia/Tokyo", "2024-01-01T10:00Z"],
  ["2024-11-03 01:30", "America/New_York", "2024-11-03T05:30Z"],
  ["2024-03-10 02:30", "America/New_York", "2024-03-10T07:30Z"],
  ["2024-03-10 12:00", "America/New_York", "2024-03-10T16:00Z"],
])("%s in %s", (text, zone, iso) => {
  expect(instantIn(parseDate(text), zone)).toEqual(new Date(iso));
});

test("clocks and days follow the zone", () => {
  expect(wallClock(new Date("2024-01-01T20:00Z"), "Asia/Kolkata")).toBe("2024-01-02 01:30:00");
  expect(calendarDay(parseDate("2020-01-02 23:00:00 -0800"))).toBe("2020-01-02");
  expect(() => wallClock(new Date(), "Mars/Olympus")).toThrow(/not a time zone/);
});

test("slugs keep other scripts, and distinct tags stay distinct", () => {
  expect(slugify("Crème brûlée — ガイド, हिंदी!")).toBe("creme-brulee-ガイド-हिंदी");
  const tags = ["C", "C++", "C#", ".NET", "NET", "år", "ar", "🔥", "🎉", "!!", "??"];
  expect(new Set(tags.map(tagSlug)).size).toBe(tags.length);
  expect(tags.map(tagSlug).map(tagSlug)).toEqual(tags.map(tagSlug));
  expect(new Set(["Web Dev", "web-dev", " web  dev", "#web_dev"].map(tagSlug))).toEqual(new Set(["web-dev"]));
});
