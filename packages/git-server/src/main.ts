#!/usr/bin/env node
import { runProgram } from "@draftwire/shared/cli/run";
import manifest from "../package.json" with { type: "json" };

await runProgram({
  command: "draftwire-git",
  manifest,
  usage: "<repository>...",
  flags: {},
  createServer: () => ({ tools: [] }),
  diagnose: async () => [],
});
