import type { Suite } from "../harness/suite.ts";
import { benchRoundTrips } from "../pull/round-trips.ts";
import { benchTypo } from "../pull/typo.ts";
import { benchWholeJobs } from "../pull/whole-jobs.ts";

export const run: Suite = async (inputs) => {
  await benchTypo(inputs);
  await benchWholeJobs(inputs);
  await benchRoundTrips(inputs);
};
