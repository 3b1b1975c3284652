import type { Suite } from "../harness/suite.ts";
import { benchBatch } from "../publish/batch.ts";
import { benchBesidePeer, benchTools } from "../publish/tools.ts";

export const run: Suite = async (inputs) => {
  await benchBesidePeer(inputs);
  await benchTools(inputs);
  await benchBatch(inputs);
};
