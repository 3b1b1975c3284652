#!/usr/bin/env node
import { runProgram } from "@draftwire/shared/cli/run";
import { UserError } from "@draftwire/shared/errors";
import manifest from "../package.json" with { type: "json" };
import { createServer } from "./server.ts";
import { FLAGS, settingsOf } from "./settings.ts";

const TERMINAL_FLAGS = ["yes", "overwrite", "status", "tag", "no-tags", "post", "state"];

void runProgram({
  command: "draftwire-publish",
  manifest,
  usage: "<folder> [--db <file or URL>] [--config <file>]",
  flags: FLAGS,
  opensBrowser: true,
  subcommands: {
    init: {
      usage: "[folder] --db <file or URL> [--yes]",
      summary: "Work out how to write to your blog's database, and save that as draftwire.json",
      run: async (line) => (await import("./commands/init.ts")).runInit(line),
    },
    status: {
      usage: "<folder> [--state <state>]",
      summary: "Compare every draft with the blog",
      run: async (line) => (await import("./commands/status.ts")).runStatus(line),
    },
    publish: {
      usage: "<folder> <path or glob>... [--yes]",
      summary: "Show the plan, ask, and publish",
      run: async (line) => (await import("./commands/publish.ts")).runPublish(line),
    },
    unpublish: {
      usage: "<folder> <slug or id> [--yes]",
      summary: "Ask, and hide a post",
      run: async (line) => (await import("./commands/change.ts")).runUnpublish(line),
    },
    undo: {
      usage: "<folder> <path> [--yes]",
      summary: "Ask, and take back the last change to a draft's post",
      run: async (line) => (await import("./commands/change.ts")).runUndo(line),
    },
  },
  createServer(line) {
    const misplaced = TERMINAL_FLAGS.find((name) => line.has(name));
    if (misplaced)
      throw new UserError(`--${misplaced} is for the terminal commands. The server always asks the person.`);
    return createServer(settingsOf(line));
  },
  diagnose: async (line) => (await import("./commands/diagnose.ts")).diagnose(settingsOf(line)),
});
