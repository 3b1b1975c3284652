import path from "node:path";
import { generatedRepository } from "../git/generate.ts";
import { printGrowth } from "../git/growth.ts";
import { printHugeDiffs } from "../git/huge-diff.ts";
import { printTargets } from "../git/targets.ts";
import type { Suite } from "../harness/suite.ts";

export const run: Suite = async ({ repositories, scratch }) => {
  const [small, large] = [generatedRepository(scratch, 1), generatedRepository(scratch, 10)];
  for (const root of repositories) await printTargets(root, path.basename(root), scratch);
  if (repositories.length === 0) await printTargets(large, "a generated stand-in (no --repo given)", scratch);
  await printGrowth(
    new Map([
      [1, small],
      [10, large],
    ]),
  );
  await printHugeDiffs(scratch);
};
