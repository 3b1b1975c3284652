#!/usr/bin/env node
import { runProgram } from "@draftwire/shared/cli/run";
import manifest from "../package.json" with { type: "json" };

await runProgram({
  command: "draftwire-drafts",
  manifest,
  usage: "<folder>",
  flags: {},
  createServer: () => ({ tools: [] }),
  diagnose: async () => [],
});
