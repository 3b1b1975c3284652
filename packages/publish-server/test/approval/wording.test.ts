import { expect, test } from "vitest";
import { spokenTime } from "../../src/approval/wording.ts";

test.each([
  ["America/Los_Angeles", "Wednesday 4 March 2099 at 18:00 (Los Angeles time)"],
  ["+05:30", "Thursday 5 March 2099 at 07:30 (+05:30)"],
])("a time is said as the clocks in %s show it", (zone, said) => {
  expect(spokenTime(zone, "2099-03-05T02:00:00Z")).toBe(said);
});
